//! Finds the registry's signals in a snapshot.

pub mod agent_name;
pub mod ancestor;
mod command_line;
mod description;
pub mod labels;
pub mod own_name;
mod paths;
mod supplied;
pub mod variables;

use crate::registry::{
    Agent, Callbacks, Invocation, Meaning, Registry, Role, Surface, Tells, Text,
};
use crate::snapshot::Snapshot;
use ancestor::Ancestor;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

pub use command_line::ShellMode;
pub use supplied::restore_traits;

const STDIO_SCORE: f64 = 0.20;
/// The built-in registry stays far below this. It bounds the work that custom definitions cause.
pub const MAX_EVIDENCE: usize = 4096;

/// An agent or a host.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(expecting = "an agent's id and name")]
#[non_exhaustive]
pub struct Identity {
    /// Stable from release to release, such as `claude-code`.
    pub id: String,
    /// For people, such as `Claude Code`.
    pub name: String,
}

impl Identity {
    pub(crate) fn new(id: &str, name: &str) -> Self {
        let (id, name) = (id.into(), name.into());
        Self { id, name }
    }

    pub(crate) fn unknown() -> Self {
        Self::new(agent_name::UNKNOWN, "Unknown agent")
    }

    pub(crate) fn of(agent: &Agent, surface: Option<Surface>) -> Self {
        Self::new(&agent.id, agent.name_on(surface))
    }
}

/// One signal that was seen. Strategies exchange it in this form.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(try_from = "supplied::SuppliedEvidence")]
pub struct Evidence {
    /// `env:NAME`, `process:name`, `file:path` or `stdio:…`. Never a value, or a process's path.
    pub signal: String,
    /// `None` for what points at no agent in particular.
    pub agent: Option<Identity>,
    pub role: Role,
    pub score: f64,
    /// A process's distance; the parent's is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<usize>,
    /// Someone wrote the agent's name into `AI_AGENT`; the agent does not set that value itself.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub declared: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surface: Option<Surface>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sandboxed: bool,
    #[serde(skip)]
    pub traits: Traits,
}

/// What the rules know of a signal beyond what strategies exchange.
#[derive(Clone, Debug, Default)]
pub struct Traits {
    pub inheritance: Inheritance,
    /// An editor sets this marker in people's terminals too.
    pub is_also_set_for_people: bool,
    /// An agent sets this host variable in the terminals that it opens for a person.
    pub marks_persons_terminal: bool,
    /// The variable holds the agent's pid.
    pub is_pid: bool,
    pub is_session: bool,
    /// People can have this marker too.
    pub is_weak_alone: bool,
    /// An agent may be acting, but this does not detect it.
    pub is_weak_sign: bool,
    /// This host has an agent of its own, which gets the same variables as its people.
    pub has_own_agent: bool,
    /// A person has typed the command into the agent's prompt.
    pub shows_escape: bool,
    /// Other agents' markers that this signal's agent sets too.
    pub also_sets: Cow<'static, [Text]>,
    pub is_unlisted: bool,
    pub invocation: Option<Invocation>,
    pub model: Option<String>,
}

/// How an agent hands a marker to what it runs. That decides when the marker can be a leftover.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Inheritance {
    /// Anything on the agent's machine can have it.
    #[default]
    Anywhere,
    /// It is set for terminals that the agent types into.
    Terminals,
    /// It is set for the agent's own descendants only.
    Descendants,
}

impl Inheritance {
    fn of(agent: &Agent, meaning: Meaning) -> Self {
        let is_cli = matches!(meaning.surface, None | Some(Surface::Cli));
        if meaning.descendants.unwrap_or(agent.descendants && is_cli) {
            Self::Descendants
        } else if agent.editor_terminals && meaning.surface != Some(Surface::Cloud) {
            Self::Terminals
        } else {
            Self::Anywhere
        }
    }
}

impl Evidence {
    pub fn new(signal: String, agent: &Agent, meaning: Meaning) -> Self {
        let tells_agent = meaning.tells == Some(Tells::Agent);
        Self {
            agent: Some(Identity::of(agent, meaning.surface)),
            surface: meaning.surface,
            sandboxed: meaning.tells == Some(Tells::Sandboxed),
            traits: Traits {
                inheritance: Inheritance::of(agent, meaning),
                is_also_set_for_people: meaning.for_people && meaning.role != Role::Host,
                marks_persons_terminal: meaning.for_people && meaning.role == Role::Host,
                is_pid: meaning.tells == Some(Tells::Pid),
                is_weak_alone: meaning.weak_alone,
                is_weak_sign: tells_agent && meaning.role != Role::Host,
                has_own_agent: tells_agent && meaning.role == Role::Host,
                shows_escape: meaning.tells == Some(Tells::Escape),
                also_sets: agent.also_sets.clone(),
                invocation: meaning.invocation,
                ..Traits::default()
            },
            ..Self::anonymous(signal, meaning.role, meaning.score)
        }
    }

    pub fn anonymous(signal: String, role: Role, score: f64) -> Self {
        Self {
            signal,
            role,
            score,
            ..Self::default()
        }
    }

    pub fn agent_id(&self) -> Option<&str> {
        self.agent.as_ref().map(|agent| &*agent.id)
    }

    pub fn variable(&self) -> Option<&str> {
        self.signal.strip_prefix("env:")
    }

    /// Whether this is a marker of an agent that sets another agent's `variable` too.
    pub fn also_sets(&self, variable: &str) -> bool {
        let mut names = self.traits.also_sets.iter();
        self.role == Role::Marker && names.any(|name| name.eq_ignore_ascii_case(variable))
    }

    fn has_subject_of(&self, other: &Self) -> bool {
        self.depth == other.depth
            && (self.depth.is_some() || self.signal == other.signal)
            && self.agent_id() == other.agent_id()
    }

    /// Keeps the stronger of two signals, and what either of them tells.
    fn merge(&mut self, mut other: Self) {
        if other.role < self.role || (other.role == self.role && other.score > self.score) {
            std::mem::swap(self, &mut other);
        }
        self.sandboxed |= other.sandboxed;
        self.version = self.version.take().or(other.version);
        self.surface = self.surface.or(other.surface);
        self.traits.invocation = self.traits.invocation.or(other.traits.invocation);
        self.traits.model = self.traits.model.take().or(other.traits.model);
        self.traits.is_also_set_for_people |= other.traits.is_also_set_for_people;
        self.traits.marks_persons_terminal |= other.traits.marks_persons_terminal;
        self.traits.is_weak_sign |= other.traits.is_weak_sign;
        self.traits.has_own_agent |= other.traits.has_own_agent;
        self.traits.shows_escape |= other.traits.shows_escape;
        self.traits.is_weak_alone &= other.traits.is_weak_alone || other.role != Role::Marker;
    }
}

fn has_second_fact(variable: Option<&str>, snapshot: &Snapshot) -> bool {
    variable.is_none_or(|name| snapshot.variables(name).next().is_some())
}

/// Variables and files.
pub fn from_environment(
    snapshot: &Snapshot,
    registry: &Registry,
    callbacks: &dyn Callbacks,
) -> Vec<Evidence> {
    let mut evidence = variables::collect(snapshot, registry, callbacks);
    for agent in registry.agents() {
        for file in agent.files.iter() {
            if snapshot.files.iter().any(|path| *path == file.path) {
                let signal = ["file:", &file.path].concat();
                evidence.push(Evidence::new(signal, agent, file.meaning));
            }
        }
    }
    evidence
}

pub fn from_ancestors(ancestors: &[Ancestor], snapshot: &Snapshot) -> Vec<Evidence> {
    let mut evidence = Vec::new();
    for (index, (ancestor, process)) in ancestors.iter().zip(snapshot.processes()).enumerate() {
        for found in ancestor.matches.iter().take(MAX_EVIDENCE - evidence.len()) {
            let signal = ["process:", &ancestor.name_for(found, process)].concat();
            let mut item = Evidence::new(signal, found.agent, found.signal.meaning);
            item.depth = Some(index + 1);
            evidence.push(item);
        }
    }
    evidence
}

pub fn from_streams(snapshot: &Snapshot) -> impl Iterator<Item = Evidence> {
    let streams = [
        ("stdio:stdin-not-tty", snapshot.stdin_tty),
        ("stdio:stdout-not-tty", snapshot.stdout_tty),
    ];
    let piped = streams.into_iter().filter(|stream| stream.1 == Some(false));
    piped.map(|(signal, _)| Evidence::anonymous(signal.into(), Role::Hint, STDIO_SCORE))
}

/// Each variable, file and process counts once for an agent, as its strongest signal.
pub fn strongest_of_each(evidence: Vec<Evidence>) -> Vec<Evidence> {
    let mut kept: Vec<Evidence> = Vec::with_capacity(evidence.len());
    for item in evidence {
        match kept.iter_mut().rfind(|each| each.has_subject_of(&item)) {
            Some(earlier) => earlier.merge(item),
            None => kept.push(item),
        }
    }
    kept
}
