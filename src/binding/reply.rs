//! A reply has a `kind`, and a `value` of that kind.

use serde::Serialize;
use std::collections::BTreeMap;

/// The reply that carries an operation's result, or why there is none.
pub type Outcome = Result<String, Stop>;

/// For each text, the numbers of the callbacks that test it, each with "true" or "false".
/// A text can be long, so it is stored once however many callbacks there are.
/// Every other type of map would add a kilobyte to the WebAssembly module, so this is the one inside `Table`.
pub type Tests = BTreeMap<String, BTreeMap<String, String>>;

#[derive(Default, Serialize)]
pub struct Questions {
    /// The names whose values are needed.
    pub variables: Vec<String>,
    /// Every result is empty until JavaScript fills it in.
    pub tests: Tests,
}

pub enum Stop {
    /// JavaScript answers these, and repeats the request.
    Questions(Questions),
    /// The caller's mistake, which becomes a `TypeError`.
    Wrong(String),
    /// The request was sound, but cannot be met.
    Refused(String),
    /// Our own failure. Detection turns it into a warning.
    Failed(String),
}

impl Stop {
    pub fn to_json(&self) -> String {
        match self {
            Self::Questions(questions) => reply("questions", questions),
            Self::Wrong(message) => reply("wrong", message),
            Self::Refused(message) => reply("refused", message),
            Self::Failed(message) => reply("failed", message),
        }
    }
}

pub fn result(value: &impl Serialize) -> String {
    reply("result", value)
}

#[derive(Serialize)]
struct Reply<'a, T> {
    kind: &'a str,
    value: T,
}

fn reply(kind: &str, value: &impl Serialize) -> String {
    serde_json::to_string(&Reply { kind, value }).expect("replies have string keys only")
}
