//! The JavaScript caller, as the core's environment and callbacks.

use super::failure::{Failure, Outcome};
use super::value::{Keys, Kind, Value};
use crate::registry::{Callback, Callbacks};
use crate::system::Environment;
use serde::Serialize;
use std::cell::{Cell, RefCell};

/// The caller's `process` and `JSON`. Under Jest they are not the global ones.
#[derive(Clone, Copy)]
pub struct Realm(Value);

impl Realm {
    /// The global object where none is given.
    pub fn new(given: Value) -> Self {
        let global = given.is_undefined().then(|| given.global()).flatten();
        Self(global.unwrap_or(given))
    }

    /// `env` is the option of that name.
    pub fn environment(self, env: Option<Value>) -> ScriptEnvironment {
        let own = self.0.get("process").and_then(|process| process.get("env"));
        ScriptEnvironment {
            is_own: env.is_none_or(|env| own.is_some_and(|own| own.is(env))),
            object: env.or(own).filter(|object| object.is_object()),
            fault: Cell::new(None),
        }
    }

    /// As objects of this realm.
    pub fn reply(self, value: &impl Serialize) -> Outcome<Value> {
        self.parse(&serde_json::to_vec(value).unwrap_or_default())
    }

    fn parse(self, json: &[u8]) -> Outcome<Value> {
        let parse = || {
            let json = self.0.new_text(str::from_utf8(json).ok()?)?;
            self.0.get("JSON")?.get("parse")?.call(&[json])
        };
        parse().ok_or_else(|| Failure::internal("JSON.parse failed"))
    }
}

pub struct ScriptEnvironment {
    object: Option<Value>,
    is_own: bool,
    fault: Cell<Option<&'static str>>,
}

impl ScriptEnvironment {
    fn note(&self, fault: &'static str) {
        self.fault.set(Some(fault));
    }
}

impl Environment for ScriptEnvironment {
    fn names(&self) -> Vec<String> {
        let keys = if self.is_own {
            Keys::Own
        } else {
            Keys::Inherited
        };
        let names = self.object.and_then(|object| object.keys(keys)?.texts());
        names.unwrap_or_else(|| {
            self.note("variables were not read: the runtime denies it");
            Vec::new()
        })
    }

    fn value(&self, name: &str) -> Option<String> {
        let Some(value) = self.object?.get(name) else {
            self.note("variables were not all read: one is denied, or looking it up threw");
            return None;
        };
        match value.kind() {
            Kind::Text(text) => Some(text),
            Kind::Flag(_) | Kind::Number(_) => value.to_text()?.as_text(),
            _ => None,
        }
    }

    fn is_own(&self) -> bool {
        self.is_own
    }

    fn fault(&self) -> Option<&'static str> {
        self.fault.get()
    }
}

/// What `src/js/` passes along for the options that hold code. An exception from one fails the call.
pub struct Caller {
    hooks: Option<Value>,
    tests: RefCell<Vec<Value>>,
    has_thrown: Cell<bool>,
    exception: Cell<Option<Value>>,
}

impl Caller {
    pub fn new(hooks: Option<Value>) -> Self {
        Self {
            hooks: hooks.filter(|hooks| hooks.is_object()),
            tests: RefCell::default(),
            has_thrown: Cell::new(false),
            exception: Cell::new(None),
        }
    }

    pub fn hook(&self, name: &str) -> Option<Value> {
        let hook = self.watch(self.hooks?.get(name));
        hook.filter(|hook| !hook.is_undefined())
    }

    /// Notes where JavaScript first threw.
    pub fn watch<T>(&self, result: Option<T>) -> Option<T> {
        if result.is_none() && !self.has_thrown.replace(true) {
            self.exception.set(Value::take_exception());
        }
        result
    }

    pub fn check(&self) -> Outcome<()> {
        if !self.has_thrown.get() {
            return Ok(());
        }
        if let Some(exception) = self.exception.get() {
            exception.keep_as_exception();
        }
        Err(Failure::exception())
    }

    /// A signal's `value` or `pattern`, with a RegExp or a predicate as a function that we can call.
    pub fn matcher(&self, signal: Value, key: &str) -> Option<Value> {
        match self.hook("matcher") {
            Some(matcher) => matcher.call(&[signal, signal.new_text(key)?]),
            None => signal.get(key),
        }
    }

    /// Gives a function its number.
    pub fn keep_test(&self, function: Value) -> Option<u32> {
        let mut tests = self.tests.borrow_mut();
        let number = u32::try_from(tests.len()).ok();
        tests.push(function);
        number.filter(|_| matches!(function.kind(), Kind::Function))
    }
}

impl Callbacks for Caller {
    fn test(&self, Callback(number): Callback, text: &str) -> bool {
        let test = self.tests.borrow().get(number as usize).copied();
        let run = || test?.call(&[test?.new_text(text)?])?.as_flag();
        self.check().is_ok() && self.watch(run()) == Some(true)
    }
}
