//! Why a signal does not count, and why an answer is unsure.

use crate::evidence::agent_name::UNKNOWN;
use crate::registry::Registry;
use serde::{Deserialize, Serialize};

/// An agent that may or may not be running this process.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Unsure {
    /// The agent's id, or `unknown` for one that no definition lists.
    pub id: String,
    /// Why the answer is unsure.
    pub reason: Doubt,
}

impl Unsure {
    /// An unlisted name becomes `unknown`, since it is free text and this type has no flag to say so.
    pub(crate) fn new(id: &str, reason: Doubt, registry: &Registry) -> Self {
        let id = registry.get(id).map_or(UNKNOWN, |it| &it.id).into();
        Self { id, reason }
    }
}

/// Why the facts fit a person and an agent alike.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Doubt {
    /// Both can use this terminal or editor.
    SharedTerminal,
    /// A job, a daemon or a terminal has outlived the command that started it.
    Detached,
    /// A person seems to have typed the command into the agent's own prompt.
    ShellEscape,
    /// Only a process's name shows the agent, and it acts like another program.
    NameOnly,
    /// The only marker is one that people have too.
    LoneMarker,
    /// The processes that would show who is typing could not be read.
    ProcessesUnknown,
    /// A variable or a process suggests an agent, but is too weak to detect one.
    WeakSign,
    /// Some variables, processes or files could not be read.
    CouldNotLook,
    /// A program that no list knows gave the command a session variable that is named after it.
    OwnSession,
    /// A program that no list knows turned off the command's pager, editor, prompts or colour.
    QuietSettings,
    /// The installed package of a program that no list knows depends on a model SDK.
    ModelSdk,
    /// A full-screen program started the command, and kept the terminal from it.
    CutOff,
    /// An interactive shell ran the command, in a multiplexer that nobody is attached to.
    NobodyAttached,
}

impl Doubt {
    /// As JSON spells it, such as `shared-terminal`.
    pub(crate) fn word(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }
}

/// An answer that the table can give for a group of markers.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Rule {
    /// `None` where the markers count.
    pub set_aside: Option<Reason>,
    pub unsure: Option<Doubt>,
    /// No agent is detected, but one could be left waiting at a prompt.
    #[serde(default)]
    pub forbids_prompt: bool,
    pub says: &'static str,
}

/// Why a signal did not count.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Host,
    Hint,
    Stdio,
    Detail,
    Leftover,
    ForPeople,
    ChosenByPerson,
    PersonAtKeyboard,
    Repeat,
    Outer,
    Ambiguous,
    Outranked,
    Unnamed,
    Overridden,
    SwitchedOff,
    BelowMinimum,
}

impl Reason {
    pub fn text(self) -> &'static str {
        match self {
            Self::Host => "a host: people get it too",
            Self::Hint => "only a hint: installed or configured is not running",
            Self::Stdio => "people pipe too, and agents often have a terminal",
            Self::Detail => "a detail: it describes, but never detects",
            Self::Leftover => "a leftover: a person's terminal or editor inherited it",
            Self::ForPeople => "the editor sets it in people's terminals too",
            Self::ChosenByPerson => "people set it too, to choose an agent",
            Self::PersonAtKeyboard => "the agent has given its terminal to a person",
            Self::Repeat => "a process and its own forks count once",
            Self::Outer => "from an outer agent",
            Self::Ambiguous => "fits too; nothing shows which is innermost",
            Self::Outranked => "another agent has stronger evidence",
            Self::Unnamed => "names no agent, and other evidence does",
            Self::Overridden => "an override decides",
            Self::SwitchedOff => "it switches detection off",
            Self::BelowMinimum => "below the minimum confidence",
        }
    }
}
