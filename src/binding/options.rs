//! Reads and checks a JavaScript options object.

use super::caller::Caller;
use super::failure::{Failure, Outcome};
use super::reading;
use super::value::Value;
use crate::options::{Options, Processes};
use crate::registry::{self, Agent, Level, Pattern, Registry};

pub const DETECTION: &[&str] = &[
    "env",
    "snapshot",
    "pid",
    "maxProcessDepth",
    "includeProcessTree",
    "experimentalProcessTree",
    "processes",
    "parentProcessName",
    "checkFilesystem",
    "includeHints",
    "minConfidence",
    "agents",
    "strategies",
];

/// Only `canPrompt` has these.
pub const STREAMS: &[&str] = &["input", "output"];

/// The options that were given, each of them known.
pub struct Fields(Vec<(&'static str, Value)>);

impl Fields {
    pub fn read(object: Value, known: &[&[&'static str]]) -> Outcome<Self> {
        let mut fields = Vec::new();
        if object.is_undefined() {
            return Ok(Self(fields));
        }
        if !object.is_object() {
            return Err(Failure::option("options", "expected an object"));
        }
        let is_known = |name: &str| known.iter().any(|names| names.contains(&name));
        let listed = object.fields(&is_known).ok_or_else(Failure::exception)?;
        if let Some(name) = listed.iter().find(|name| !is_known(name)) {
            let cause = ["no such option; there are ", &known.concat().join(", ")].concat();
            return Err(Failure::option(name, &cause));
        }
        // An option need not be listed: it can be hidden, or come from a proxy.
        for name in known.concat() {
            let value = object.get(name).ok_or_else(Failure::exception)?;
            let is_given = || {
                listed.iter().any(|key| key == name)
                    || !object
                        .added_to_all(name)
                        .is_some_and(|added| added.is(value))
            };
            if !value.is_undefined() && is_given() {
                fields.push((name, value));
            }
        }
        Ok(Self(fields))
    }

    fn value(&self, name: &str) -> Option<Value> {
        let field = self.0.iter().find(|(given, _)| *given == name);
        field.map(|(_, value)| *value)
    }

    fn take<T>(
        &self,
        name: &str,
        expected: &str,
        read: fn(Value) -> Option<T>,
    ) -> Outcome<Option<T>> {
        let refuse = || Failure::option(name, &["expected ", expected].concat());
        let value = self.value(name);
        value
            .map(|value| read(value).ok_or_else(refuse))
            .transpose()
    }

    pub fn flag(&self, name: &str) -> Outcome<Option<bool>> {
        self.take(name, "true or false", Value::as_flag)
    }

    pub fn text(&self, name: &str) -> Outcome<Option<String>> {
        self.take(name, "a string", Value::as_text)
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn filled_text(&self, name: &str) -> Outcome<Option<String>> {
        let read = |value: Value| value.as_text().filter(|text| !text.is_empty());
        self.take(name, "a string that is not empty", read)
    }

    pub fn object(&self, name: &str) -> Outcome<Option<Value>> {
        self.take(name, "an object", |value| {
            value.is_object().then_some(value)
        })
    }

    fn is_terminal(&self, name: &str) -> Outcome<Option<bool>> {
        let as_stream = |value: Value| value.is_object().then_some(value);
        let Some(stream) = self.take(name, "a stream", as_stream)? else {
            return Ok(None);
        };
        let flag = stream.get("isTTY").ok_or_else(Failure::exception)?;
        Ok(Some(flag.as_flag() == Some(true)))
    }

    /// All but `env`, which stays a JavaScript object, so that only listed variables are looked up.
    pub fn detection(&self, caller: &Caller) -> Outcome<Options> {
        const CONFIDENCE: &str = r#"a score from 0 to 1, "low", "medium" or "high""#;
        if self.value("strategies").is_some() && caller.hook("evidence").is_none() {
            return Err(Failure::option("strategies", NEEDS_ENTRY));
        }
        let snapshot = self.object("snapshot")?;
        let snapshot = snapshot.map(|value| reading::read("snapshot", value, caller));
        let agents = self.value("agents").map(|value| registry_of(value, caller));
        let by_other_name = self.flag("experimentalProcessTree")?;
        let min_confidence = self.take("minConfidence", CONFIDENCE, as_score)?;
        let processes = self.take("processes", r#""all" or "names""#, as_processes)?;
        Ok(Options {
            env: None,
            snapshot: snapshot.transpose()?,
            pid: self.take("pid", "a process id", Value::as_u32)?,
            max_process_depth: self.take("maxProcessDepth", "a whole number from 0", as_depth)?,
            include_process_tree: self.flag("includeProcessTree")?.or(by_other_name),
            parent_process_name: self.text("parentProcessName")?,
            check_filesystem: self.flag("checkFilesystem")?,
            include_hints: self.flag("includeHints")?.unwrap_or_default(),
            min_confidence: min_confidence.unwrap_or_default(),
            agents: agents.transpose()?,
            processes: processes.unwrap_or_default(),
            input_is_terminal: self.is_terminal("input")?,
            output_is_terminal: self.is_terminal("output")?,
        })
    }
}

const NEEDS_ENTRY: &str = "the bare addon cannot run this; import the package instead";

fn as_score(value: Value) -> Option<f64> {
    match value.as_text() {
        Some(name) => Level::named(&name).map(f64::from),
        None => registry::checked_score(value.as_number()?).ok(),
    }
}

fn as_processes(value: Value) -> Option<Processes> {
    match &*value.as_text()? {
        "all" => Some(Processes::All),
        "names" => Some(Processes::Names),
        _ => None,
    }
}

fn as_depth(value: Value) -> Option<usize> {
    let is_endless = value.as_number()? > f64::from(u32::MAX);
    let whole = value.as_u32().or(is_endless.then_some(u32::MAX));
    whole.map(|depth| depth as usize)
}

fn registry_of(list: Value, caller: &Caller) -> Outcome<Registry> {
    let agents: Vec<Agent> = reading::read("agents", list, caller)?;
    let mut signals = agents.iter().flat_map(|agent| agent.process.iter());
    if signals.any(|signal| matches!(signal.pattern, Pattern::Source(_))) {
        return Err(Failure::option("agents", NEEDS_ENTRY));
    }
    Ok(Registry::new(agents))
}
