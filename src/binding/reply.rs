//! A reply is a pair: its kind, and what it carries.

use super::answers::Questions;
use serde::Serialize;

/// The reply that carries an operation's result, or why there is none.
pub type Outcome = Result<String, Stop>;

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
            Self::Questions(questions) => pair("questions", questions),
            Self::Wrong(message) => pair("wrong", message),
            Self::Refused(message) => pair("refused", message),
            Self::Failed(message) => pair("failed", message),
        }
    }
}

pub fn result(value: &impl Serialize) -> String {
    pair("result", value)
}

fn pair(kind: &str, value: &impl Serialize) -> String {
    serde_json::to_string(&(kind, value)).expect("replies have string keys only")
}
