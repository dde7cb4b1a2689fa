//! A group is one agent's markers and pid that were all set in the same place. They are judged together.

use super::chain::{Chain, Trail};
use super::origin::{Origin, Placed};
use crate::evidence::Inheritance;
use crate::registry::programs::{self, Program};
use crate::registry::{Agent, Registry, Role};
use crate::snapshot::Platform;

pub const TERM: &str = "TERM";
pub const TERM_PROGRAM: &str = "TERM_PROGRAM";

#[derive(Clone)]
pub struct Group<'a> {
    /// The signal that the group was built around.
    pub first: &'a Placed,
    pub origin: Origin,
    pub listed: Option<&'a Agent>,
    /// The agent's markers and pid from this origin, and those of another agent that sets the same ones.
    pub members: Vec<&'a Placed>,
    /// Every signal of those agents, whatever its role and origin.
    pub related: Vec<&'a Placed>,
    pub all: &'a [Placed],
    pub chain: &'a Chain<'a>,
    /// The trail of the member that reaches farthest up the chain.
    pub trail: Trail,
    /// Whether stdin and stdout are terminals. `None` is unknown.
    pub streams: [Option<bool>; 2],
    /// Stands in for the clients of a multiplexer that could not be read, while `hidden.rs` tries both answers.
    pub assumed_client: Option<bool>,
}

/// An ancestor in which someone could be working: the owner of a terminal, or an editor.
pub struct Place {
    pub index: usize,
    /// It runs an interactive shell, into which someone types.
    pub has_shell: bool,
}

#[derive(PartialEq)]
pub enum Pid {
    NotGiven,
    Alive,
    Gone,
    /// It may belong to another pid namespace, where it proves nothing.
    Unknown,
}

impl<'a> Group<'a> {
    pub fn of(first: &'a Placed, all: &'a [Placed], chain: &'a Chain, known: &'a Registry) -> Self {
        let is_own = |it: &Placed| it.agent_id() == first.agent_id();
        let is_member = |it: &Placed| {
            it.origin == first.origin && (it.role == Role::Marker || it.traits.is_pid)
        };
        let own = all.iter().filter(|it| is_own(it) && is_member(it));
        let variables: Vec<_> = own.filter_map(|it| it.variable()).collect();
        let is_related = |it: &&Placed| is_own(it) || variables.iter().any(|v| it.also_sets(v));
        let related: Vec<_> = all.iter().filter(is_related).collect();
        let trails = variables.iter().map(|name| chain.trail(name));
        Self {
            first,
            origin: first.origin,
            assumed_client: None,
            listed: first.agent_id().and_then(|id| known.get(id)),
            members: related.iter().copied().filter(|it| is_member(it)).collect(),
            related,
            all,
            chain,
            trail: trails.max_by_key(|it| it.last_holder).unwrap_or_default(),
            streams: chain.streams(),
        }
    }

    /// The ancestor that set the markers.
    pub fn setter(&self) -> Option<usize> {
        match self.origin {
            Origin::At(index) if index < self.chain.ancestors.len() => Some(index),
            _ => None,
        }
    }

    pub fn is_agents_process(&self, index: usize) -> bool {
        self.related.iter().any(|it| it.process == Some(index))
    }

    /// Whether the agent's process is the origin, or lies above it.
    pub fn is_below_agent(&self) -> bool {
        let mut processes = self.related.iter().filter_map(|it| it.process);
        matches!(self.origin, Origin::At(origin) if processes.any(|at| at >= origin))
    }

    /// The setter, if it is the agent's own process. A shell is not, even after someone types `CLAUDE_PID=$$`.
    pub fn agent_process(&self) -> Option<usize> {
        let is_shell = |at: usize| self.chain.ancestors[at].description.looks_interactive();
        self.setter()
            .filter(|at| self.is_agents_process(*at) && !is_shell(*at))
    }

    /// Whether the ancestor at `index` got the markers from above. `None` is unknown.
    pub fn has_inherited(&self, index: usize) -> Option<bool> {
        match self.setter() {
            // Everything below the agent has, even where its variables are hidden.
            Some(setter) if self.is_below_agent() || index == setter => Some(index < setter),
            _ if self.trail.reaches(index) => Some(true),
            _ => self.trail.starts_below(index + 1).then_some(false),
        }
    }

    pub fn is_multiplexer(&self, index: usize) -> bool {
        self.chain.program(index) == Some(Program::Multiplexer)
    }

    /// Whether anyone is attached to the multiplexer at `index`. `None` is unknown, or no multiplexer.
    pub fn has_client(&self, index: usize) -> Option<bool> {
        let assumed = self.assumed_client.filter(|_| self.is_multiplexer(index));
        self.chain.snapshot.processes()[index].attached.or(assumed)
    }

    /// The terminals and editors between the command and the origin, nearest first.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let (chain, last) = (self.chain, self.setter().or(self.trail.first_without));
        (0..last.map_or(chain.ancestors.len(), |at| at + 1)).filter_map(|index| {
            let ancestor = &chain.ancestors[index];
            let terminal = chain.terminal_of(index);
            // Where that is unknown, a shell that inherited the markers of an absent agent counts as on a terminal.
            let is_confirmed = || {
                let by_markers =
                    || self.has_inherited(index) == Some(true) && !self.is_below_agent();
                chain
                    .gives_shell_a_terminal(index)
                    .unwrap_or_else(by_markers)
            };
            let has_shell = terminal.is_some_and(|it| it.has_shell) && is_confirmed();
            (terminal.is_some() || ancestor.is_editor()).then_some(Place { index, has_shell })
        })
    }

    /// Whether the markers could have been set after the nearest shell, terminal or editor started:
    /// typed, or set by a process that we cannot read.
    pub fn may_be_set_inside(&self) -> bool {
        let (chain, place) = (self.chain, self.places().next().map(|it| it.index));
        let may_lack_them = |at| self.has_inherited(at) != Some(true);
        // Windows shows a shell's present variables, so what was typed there seems to be inherited.
        let shells_tell = !(chain.is_windows() && self.setter().is_some());
        let is_shell = |at| shells_tell && chain.is_interactive_shell(at);
        let nearest = (0..chain.ancestors.len()).find(|at| is_shell(*at) || place == Some(*at));
        let could_set_them = |at| may_lack_them(at) && !chain.is_shell(at);
        nearest.is_none_or(may_lack_them)
            && (self.may_be_typed() || (0..nearest.unwrap_or(0)).any(could_set_them))
    }

    pub fn is_inherited_as(&self, kind: Inheritance) -> bool {
        let is_own = |it: &Placed| it.agent_id() == self.first.agent_id();
        let mut members = self.members.iter();
        members.any(|it| is_own(it) && it.traits.inheritance == kind)
    }

    /// Whether the agent types into terminals, instead of only starting commands.
    pub fn uses_terminals(&self) -> bool {
        self.is_inherited_as(Inheritance::Terminals) || self.is_inherited_as(Inheritance::Anywhere)
    }

    pub fn is_alone(&self) -> bool {
        self.members.len() == 1
    }

    pub fn is_marked_for_people(&self) -> bool {
        self.mark_for_people().is_some()
    }

    /// The variable with which this agent marks a terminal that it opens for a person.
    pub fn mark_for_people(&self) -> Option<&str> {
        let mut related = self.related.iter();
        let mark = related.find(|it| it.traits.marks_persons_terminal)?;
        Some(mark.variable().unwrap_or_default())
    }

    /// Whether a person could have typed these markers. People type one switch, or a name in `AI_AGENT`,
    /// but not a session id, a pid or several markers.
    pub fn may_be_typed(&self) -> bool {
        let is_of_a_run = self.first.traits.is_session || self.first.traits.is_pid;
        (self.is_alone() && !is_of_a_run && !self.is_marked_for_people())
            || self.members.iter().any(|it| it.declared)
    }

    pub fn pid(&self) -> Pid {
        let chain = self.chain;
        let is_sandbox = |at| chain.program(at) == Some(Program::Sandbox) && chain.is_init(at);
        let is_in_own_namespace = self.origin == Origin::Outside
            || chain.snapshot.ancestors.as_ref().is_some_and(Vec::is_empty)
            || self.has_entered_container()
            || self.all.iter().any(|it| it.sandboxed)
            || (0..chain.ancestors.len()).any(is_sandbox);
        if !self.members.iter().any(|it| it.traits.is_pid) {
            Pid::NotGiven
        } else if is_in_own_namespace {
            Pid::Unknown
        } else if self.members.iter().any(|it| chain.is_gone_pid(it)) {
            Pid::Gone
        } else {
            Pid::Alive
        }
    }

    /// Under `docker exec`, the chain ends at a process that has the markers and no parent, yet is not PID 1.
    fn has_entered_container(&self) -> bool {
        let chain = self.chain;
        let is_top = |at: usize| at + 1 == chain.ancestors.len() && chain.child(at).is_some();
        chain.snapshot.platform == Platform::Linux
            && matches!(self.origin, Origin::Above(at) if is_top(at))
            && self.places().next().is_none()
    }

    pub fn count_streams(&self, is_terminal: bool) -> usize {
        let streams = self.streams.iter();
        streams.filter(|it| **it == Some(is_terminal)).count()
    }

    /// Whether `TERM_PROGRAM` says that this is a terminal of VS Code.
    pub fn is_vscode_announced(&self) -> bool {
        let term_program = self.chain.snapshot.variable(TERM_PROGRAM);
        term_program.is_some_and(|name| programs::VSCODE_TERM_PROGRAMS.contains(&name))
    }

    /// Whether an interactive shell runs us, and no ancestor's variables show who set the markers.
    pub fn is_in_unread_shell(&self) -> bool {
        matches!(self.origin, Origin::Unknown | Origin::Above(_))
            && !self.uses_terminals()
            && self.count_streams(false) < 2
            && self.chain.terminals.iter().any(|it| it.has_shell)
    }
}
