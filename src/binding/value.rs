//! A JavaScript value. Each engine supplies the few primitives, and the rest is built on them here.
//!
//! Whatever can run JavaScript returns `None` where that throws. The exception is kept unread:
//! looking at it could run more JavaScript, and throw again without end.

pub use super::engine::Value;
use super::failure::Failure;
use std::cell::Cell;

thread_local! {
    /// The present call's latest exception.
    static EXCEPTION: Cell<Option<Value>> = const { Cell::new(None) };
}

pub enum Kind {
    Undefined,
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List,
    Object,
    Function,
    Other,
}

/// Which of an object's keys to list. Symbols never are.
#[derive(Clone, Copy)]
pub enum Keys {
    /// As `Object.keys`.
    Enumerable,
    /// As `Object.getOwnPropertyNames`, which on `process.env` saves a look-up for each.
    Own,
    /// As `for…in`.
    Inherited,
}

/// A proxy's chain of prototypes can be endless.
const MAX_PROTOTYPES: usize = 16;

impl Value {
    pub fn keep_as_exception(self) {
        EXCEPTION.set(Some(self));
    }

    /// Each engine also calls it as a call ends, since no value outlives that.
    pub fn take_exception() -> Option<Self> {
        EXCEPTION.take()
    }

    /// The `code` and the `cause` that JavaScript gets for a failure.
    pub fn code_and_cause(failure: &Failure) -> (&'static str, Option<Self>) {
        match Self::take_exception().filter(|_| *failure == Failure::exception()) {
            None => (failure.code, None),
            cause => ("Thrown", cause),
        }
    }

    pub fn is_undefined(self) -> bool {
        matches!(self.kind(), Kind::Undefined)
    }

    pub fn is_object(self) -> bool {
        matches!(self.kind(), Kind::Object)
    }

    pub fn as_text(self) -> Option<String> {
        match self.kind() {
            Kind::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_flag(self) -> Option<bool> {
        match self.kind() {
            Kind::Flag(flag) => Some(flag),
            _ => None,
        }
    }

    pub fn as_number(self) -> Option<f64> {
        match self.kind() {
            Kind::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_u32(self) -> Option<u32> {
        let number = self.as_number()?;
        Some(number as u32).filter(|whole| f64::from(*whole) == number)
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.property(self.new_text(key)?)
    }

    /// `None` for what is no list. A proxy of an array is one.
    pub fn length(self) -> Option<u32> {
        let could_be_list = matches!(self.kind(), Kind::List | Kind::Object);
        could_be_list.then(|| self.get("length")?.as_u32())?
    }

    pub fn texts(self) -> Option<Vec<String>> {
        let mut texts = Vec::new();
        for index in 0..self.length()? {
            texts.push(self.item(index)?.as_text()?);
        }
        Some(texts)
    }

    /// Its own keys, and those of `known` that it has in another way, as from its class.
    /// What someone has added to `Object.prototype` is none of them.
    pub fn fields(self, known: &dyn Fn(&str) -> bool) -> Option<Vec<String>> {
        let mut fields = self.keys(Keys::Enumerable)?.texts()?;
        let mut class = self.prototype()?;
        for _ in 0..MAX_PROTOTYPES {
            let above = class.is_object().then(|| class.prototype()).flatten();
            let Some(above) = above.filter(|above| above.is_object()) else {
                break;
            };
            for name in class.keys(Keys::Own)?.texts()? {
                if known(&name) && !fields.contains(&name) {
                    fields.push(name);
                }
            }
            class = above;
        }
        Some(fields)
    }

    /// What every object inherits under this key, because someone has added it to `Object.prototype`.
    pub fn added_to_all(self, key: &str) -> Option<Self> {
        let above = |object: &Self| object.prototype().filter(|above| above.is_object());
        let prototypes = std::iter::successors(above(&self), above);
        prototypes.take(MAX_PROTOTYPES).last()?.get(key)
    }
}
