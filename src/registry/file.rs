//! A file of definitions, as `--agents` and JavaScript's `agents` take it.

use super::written::Note;
use super::{Agent, Expression, Pattern, Registry, Value};
use crate::input::{self, Fallible, FormatVersion};
use regex_lite::{Regex, RegexBuilder};
use serde::de::{self, DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

const MAX_DEFINITIONS: usize = 1000;
const TOO_MANY_DEFINITIONS: &str = "more than the limit of 1,000 definitions";
/// The engine does not tell a compiled pattern's size, only whether it fits a limit.
/// A pattern is charged the first of these that it fits.
const PATTERN_SIZES: [usize; 4] = [1 << 10, 4 << 10, 16 << 10, 64 << 10];
const MAX_BYTES_OF_ALL_PATTERNS: usize = 16 << 20;
/// Each one is tried on each ancestor or variable.
const MAX_SIGNALS: usize = 50_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "a list of agents, or an object with `agents`")]
struct File<List> {
    #[serde(default, rename = "$schema")]
    _schema: Note,
    #[serde(default, rename = "updated")]
    _updated: Note,
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    agents: List,
}

#[derive(Default)]
struct Definitions {
    agents: Vec<Agent>,
    pattern_bytes: usize,
}

#[derive(Debug)]
struct Charged {
    regex: Regex,
    bytes: usize,
}

impl Expression for Charged {
    fn find(&self, text: &str) -> Option<Range<usize>> {
        self.regex.find(text).map(|found| found.range())
    }

    fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Registry {
    /// This registry with a file's definitions: `{ "agents": [...] }` or the bare list.
    ///
    /// # Errors
    /// Names the position and the cause, or the limit that the files together are past.
    pub fn with_file(&self, bytes: &[u8]) -> Fallible<Self> {
        let added: Definitions = parse(&input::decode(bytes)?)?;
        let all = Self::new(self.agents().iter().cloned().chain(added.agents));
        check_pattern_bytes(all.agents().iter().map(pattern_bytes).sum())?;
        all.within_signal_limit()
    }

    /// These definitions alone. JavaScript has replaced each expression in them with a callback.
    pub fn from_javascript(json: &str) -> Fallible<Self> {
        let agents: Vec<Agent> = parse(json)?;
        if agents.len() > MAX_DEFINITIONS {
            return Err(TOO_MANY_DEFINITIONS.into());
        }
        Self::new(agents).within_signal_limit()
    }

    fn within_signal_limit(self) -> Fallible<Self> {
        let count = |agent: &Agent| agent.env.len() + agent.process.len() + agent.files.len();
        if self.agents().iter().map(count).sum::<usize>() > MAX_SIGNALS {
            return Err("more than the limit of 50,000 signals".into());
        }
        Ok(self)
    }
}

fn parse<List: DeserializeOwned>(text: &str) -> Fallible<List> {
    if text.trim_start().starts_with('[') {
        return input::parse_json(text);
    }
    Ok(input::parse_json::<File<List>>(text)?.agents)
}

fn pattern_bytes(agent: &Agent) -> usize {
    let sizes = agent.process.iter().map(|signal| match &signal.pattern {
        Pattern::Compiled(expression) => expression.bytes(),
        _ => 0,
    });
    sizes.sum()
}

fn check_pattern_bytes(bytes: usize) -> Fallible<()> {
    if bytes > MAX_BYTES_OF_ALL_PATTERNS {
        return Err("the patterns together compile to more than the limit of 16 MiB".into());
    }
    Ok(())
}

fn compile(source: &str) -> Fallible<Charged> {
    let mut cause = String::new();
    for bytes in PATTERN_SIZES {
        let mut builder = RegexBuilder::new(source);
        match builder.case_insensitive(true).size_limit(bytes).build() {
            Ok(regex) => return Ok(Charged { regex, bytes }),
            Err(error) => cause = error.to_string(),
        }
    }
    Err(cause)
}

impl Definitions {
    fn add(&mut self, mut agent: Agent) -> Fallible<()> {
        const NO_CALLBACKS: &str = "in a file, `value` and `pattern` are strings";
        let position = self.agents.len();
        if position == MAX_DEFINITIONS {
            return Err(TOO_MANY_DEFINITIONS.into());
        }
        let mut values = agent.env.iter().map(|signal| &signal.value);
        if values.any(|value| matches!(value, Some(Value::Callback(_)))) {
            return Err(NO_CALLBACKS.into());
        }
        for (index, signal) in agent.process.to_mut().iter_mut().enumerate() {
            let source = match &signal.pattern {
                Pattern::Source(source) => source,
                Pattern::Callback(_) => return Err(NO_CALLBACKS.into()),
                _ => continue,
            };
            let compiled = compile(source).map_err(|cause| {
                format!("[{position}].process[{index}].pattern: invalid pattern: {cause}")
            })?;
            self.pattern_bytes += compiled.bytes;
            check_pattern_bytes(self.pattern_bytes)?;
            signal.pattern = Pattern::Compiled(Arc::new(compiled));
        }
        self.agents.push(agent);
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Definitions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Definitions {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of agents")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(agent) = items.next_element()? {
            self.add(agent).map_err(de::Error::custom)?;
        }
        Ok(self)
    }
}
