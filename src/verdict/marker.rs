//! The questions that the rows ask about one marker: what lies between its origin and us.

use super::chain::{Chain, Terminal, Trail};
use super::origin::{Origin, Placed};
use super::overrides;
use crate::evidence::Inheritance;
use crate::registry::programs::{self, Program};
use crate::registry::{Agent, Level, Registry, Role};
use crate::snapshot::Child;

pub const TERM: &str = "TERM";
pub const TERM_PROGRAM: &str = "TERM_PROGRAM";

pub struct Marker<'a> {
    pub item: &'a Placed,
    pub chain: &'a Chain<'a>,
    pub listed: Option<&'a Agent>,
    all: &'a [Placed],
    trail: Trail,
}

impl<'a> Marker<'a> {
    pub fn new(item: &'a Placed, all: &'a [Placed], chain: &'a Chain, of: &'a Registry) -> Self {
        Self {
            item,
            chain,
            listed: item.agent_id().and_then(|id| of.get(id)),
            all,
            trail: item
                .variable()
                .map(|it| chain.trail(it))
                .unwrap_or_default(),
        }
    }

    /// The signals of its agent, and of a fork that sets it too.
    pub fn family(&self) -> impl Iterator<Item = &'a Placed> + use<'a> {
        let item = self.item;
        let is_fork = move |it: &Placed| item.variable().is_some_and(|name| it.also_sets(name));
        let is_related = move |it: &&Placed| it.agent_id() == item.agent_id() || is_fork(it);
        self.all.iter().filter(is_related)
    }

    /// Its agent's markers and pid that entered the chain where it did, itself included.
    fn companions(&self) -> impl Iterator<Item = &'a Placed> + use<'a> {
        let origin = self.item.origin;
        let tells_of_run = |it: &Placed| it.role == Role::Marker || it.traits.is_pid;
        self.family()
            .filter(move |it| it.origin == origin && tells_of_run(it))
    }

    pub fn is_alone(&self) -> bool {
        self.companions().count() == 1
    }

    /// Nobody types a session id, a pid or several markers, except beside a name in `AI_AGENT`.
    pub fn could_be_typed(&self) -> bool {
        let traits = &self.item.traits;
        (self.is_alone() && !traits.is_session && !traits.is_pid)
            || self.companions().any(|it| it.declared)
    }

    pub fn is_for_descendants(&self) -> bool {
        self.item.traits.inheritance == Inheritance::Descendants
    }

    fn is_own_process(&self, index: usize) -> bool {
        index < self.chain.ancestors.len() && self.family().any(|it| it.process == Some(index))
    }

    /// Its origin, where that is a process of its agent.
    fn agent(&self) -> Option<usize> {
        match self.item.origin {
            Origin::At(index) if self.is_own_process(index) => Some(index),
            _ => None,
        }
    }

    /// Whether a process of its agent is its origin, or lies above that.
    pub fn is_below_agent(&self) -> bool {
        let mut processes = self.family().filter_map(|it| it.process);
        matches!(self.item.origin, Origin::At(origin) if processes.any(|at| at >= origin))
    }

    /// Only a name shows the agent, although it has a sure marker that it sets for what it runs.
    pub fn is_name_only(&self) -> bool {
        let signals = self.listed.iter().flat_map(|agent| agent.env.iter());
        let mut markers = signals.filter(|it| it.meaning.role == Role::Marker);
        let is_variable = |it: &Placed| it.variable().is_some() && it.role == Role::Marker;
        markers.any(|it| it.meaning.score >= f64::from(Level::High))
            && !self.family().any(|it| is_variable(it) || it.traits.is_pid)
    }

    /// Whether an ancestor is its origin or lies below that.
    fn came_through(&self, index: usize) -> bool {
        match self.item.origin {
            Origin::At(origin) => index <= origin,
            _ => !self.trail.starts_below(index),
        }
    }

    /// Whether it came through a terminal of this kind.
    pub fn in_terminal(&self, is_wanted: impl Fn(&Terminal) -> bool) -> bool {
        let mut terminals = self.chain.terminals.iter();
        terminals.any(|it| self.came_through(it.owner) && is_wanted(it))
    }

    /// Whether it came through an editor of this kind. An agent that runs on an editor's runtime is none.
    pub fn in_editor(&self, is_wanted: impl Fn(usize) -> bool) -> bool {
        let mut editors = self.chain.editors();
        editors.any(|at| self.came_through(at) && !self.is_own_process(at) && is_wanted(at))
    }

    pub fn is_listed(&self, terminal: &Terminal) -> bool {
        self.chain.ancestors[terminal.owner].is_listed_terminal()
    }

    /// Without sessions, a shell that reads a pipe looks interactive too, so a stream must confirm it.
    fn takes_typing(&self, terminal: &Terminal) -> bool {
        let is_known = self.chain.child(terminal.owner) == Some(Child::Terminal);
        terminal.has_shell && (is_known || self.chain.snapshot.has_a_terminal_stream())
    }

    pub fn is_marked_for_people(&self) -> bool {
        self.family()
            .any(|it| it.role == Role::Host && it.traits.for_people)
    }

    pub fn in_shell_of_agent(&self) -> bool {
        self.in_terminal(|it| self.takes_typing(it) && self.is_own_process(it.owner))
    }

    /// Whether some program between its setter and us runs an interactive shell.
    pub fn in_shell_of_application(&self) -> bool {
        let is_setter = |index| self.item.origin == Origin::At(index) || self.is_own_process(index);
        matches!(self.item.origin, Origin::At(_))
            && self.in_terminal(|it| self.takes_typing(it) && !is_setter(it.owner))
    }

    pub fn is_from_interactive_shell(&self) -> bool {
        matches!(self.item.origin, Origin::At(setter) if self.chain.is_interactive_shell(setter))
    }

    /// Its agent's process, and whether that shares its terminal with us.
    fn agent_with_terminal(&self) -> Option<(usize, Option<bool>)> {
        // `CLAUDE_PID=$$` names the shell of whoever typed it.
        let is_shell = |at: &usize| self.chain.ancestors[*at].description.looks_interactive;
        let at = self.agent().filter(|at| !is_shell(at))?;
        Some((at, self.chain.snapshot.processes()[at].shares_terminal))
    }

    pub fn is_handed_over(&self) -> bool {
        matches!(self.agent_with_terminal(), Some((_, Some(true))))
    }

    /// Only sessions show that the terminal is the agent's, so it may have been opened as `/dev/tty`.
    pub fn is_in_agents_terminal(&self) -> bool {
        self.chain.snapshot.has_terminal_streams()
            && matches!(self.agent_with_terminal(), Some((at, None)) if self.chain.is_in_terminal_of(at))
    }

    /// Whether a process of the agent's name acts as another program would.
    pub fn acts_as_namesake(&self) -> bool {
        let has_keyboard =
            self.chain.snapshot.stdin_tty == Some(true) && !self.in_terminal(|_| true);
        let is_script = |at| self.chain.program(at) == Some(Program::PosixShell);
        self.is_name_only() && (has_keyboard || self.agent().is_some_and(is_script))
    }

    /// Whether the multiplexer that it came through has a client. `None` where that is unknown.
    pub fn is_attached(&self) -> Option<bool> {
        let processes = self.chain.snapshot.processes().iter().enumerate();
        let mut passed = processes.take_while(|(index, _)| self.came_through(*index));
        passed.find_map(|(_, process)| process.attached)
    }

    fn is_gone_pid(&self, item: &Placed) -> bool {
        let snapshot = self.chain.snapshot;
        item.variable()
            .is_some_and(|name| snapshot.lists(&snapshot.gone_pids, name))
    }

    /// In a sandbox, every pid from outside looks gone.
    pub fn is_agent_gone(&self) -> bool {
        let is_sandbox =
            |at| self.chain.program(at) == Some(Program::Sandbox) && self.chain.is_init(at);
        self.companions().any(|it| self.is_gone_pid(it))
            && self.item.origin != Origin::Outside
            && !self.all.iter().any(|it| it.sandboxed)
            && !(0..self.chain.ancestors.len()).any(is_sandbox)
    }

    pub fn came_through_another_agent(&self) -> bool {
        let mut processes = self.all.iter().filter_map(|it| it.process);
        processes.any(|at| self.came_through(at) && !self.is_own_process(at))
    }

    /// Whether the chain tells nothing, and the markers of an agent that has not ended are set too.
    pub fn is_beside_live_agent(&self) -> bool {
        let is_live = |other: &Placed| {
            let is_borrowed = other
                .variable()
                .is_some_and(|name| self.item.also_sets(name));
            let is_own = self.family().any(|it| it.agent_id() == other.agent_id());
            let has_ended = self
                .all
                .iter()
                .any(|it| it.agent_id() == other.agent_id() && self.is_gone_pid(it));
            other.role == Role::Marker
                && !other.traits.is_weak_alone
                && !(is_own || is_borrowed || has_ended)
        };
        self.is_blind() && self.all.iter().any(is_live)
    }

    /// Whether an ancestor got the marker from an agent that does not work through it.
    pub fn is_inherited_by(&self, index: usize) -> bool {
        let ancestors = self.chain.ancestors;
        let is_abandoned = match self.item.origin {
            Origin::Gone(_) | Origin::Above(_) => true,
            Origin::Outside | Origin::Unknown => false,
            // An editor sets markers for the helper in which its own agent works.
            Origin::At(setter) if ancestors[setter].is_editor() => self.is_for_descendants(),
            // An unlisted program that set it can be the agent, under a new name.
            Origin::At(_) => ancestors[index].is_listed_terminal(),
        };
        self.trail.reaches(index) && is_abandoned
    }

    /// Whether a terminal's shell has had it from the start, so that nobody typed it there.
    pub fn was_given_to_shell(&self, terminal: &Terminal) -> bool {
        let chain = self.chain;
        let may_be_typed = chain.is_windows() && self.trail.first_without == Some(terminal.owner);
        let is_seen = self.trail.last_holder.is_some() && !may_be_typed;
        // A hidden program below the shell could be the agent that set it.
        let mut below = (0..terminal.owner).take_while(|at| !chain.is_interactive_shell(*at));
        let is_only_way = below.all(|at| self.trail.reaches(at) || chain.is_shell(at));
        is_seen || (is_only_way && !self.could_be_typed())
    }

    /// The setter is out of sight, and no process shows a terminal or an editor.
    pub fn is_blind(&self) -> bool {
        !matches!(self.item.origin, Origin::At(_))
            && !self.in_terminal(|_| true)
            && !self.in_editor(|_| true)
            // A test that hides the ancestors and sets markers must pass in any terminal.
            && !overrides::is_walk_off(self.chain.snapshot)
    }

    /// Only the streams show that someone may be typing.
    pub fn is_blind_on_terminal(&self) -> bool {
        self.chain.snapshot.has_terminal_streams() && self.is_blind()
    }

    pub fn in_editors_shell(&self) -> bool {
        self.in_terminal(|it| it.has_shell && self.chain.ancestors[it.owner].is_editor())
    }

    /// `TERM_PROGRAM` shows an editor's terminal where the chain is broken or unknown, and in a task.
    pub fn is_editor_announced(&self) -> bool {
        let (chain, snapshot) = (self.chain, self.chain.snapshot);
        let term_program = snapshot.variable(TERM_PROGRAM).unwrap_or_default();
        programs::VSCODE_TERM_PROGRAMS.contains(&term_program)
            && snapshot.has_a_terminal_stream()
            && !overrides::is_walk_off(snapshot)
            && self
                .trail
                .first_without
                .is_none_or(|at| chain.ancestors[at].is_editor())
    }

    fn is_any_set(&self, names: &[&str]) -> bool {
        let value = |name| self.chain.snapshot.raw_variable(name).unwrap_or_default();
        names.iter().any(|name| !value(name).is_empty())
    }

    /// Whether variables show a multiplexer or an editor's terminal around us.
    pub fn is_terminal_announced(&self) -> bool {
        self.is_any_set(programs::MULTIPLEXER_VARIABLES)
            || self.is_any_set(programs::TERMINAL_VARIABLES)
    }

    /// Whether the terminal is none that the agent would have opened for a command.
    pub fn is_terminal_foreign(&self) -> bool {
        // An agent that opens a terminal inside a multiplexer replaces the multiplexer's TERM.
        let term = self.chain.snapshot.variable(TERM);
        let is_pane = term.is_none_or(|term| programs::multiplexer_term(term).is_some());
        self.never_gives_terminal()
            || self.is_any_set(programs::TERMINAL_VARIABLES)
            || (self.is_any_set(programs::MULTIPLEXER_VARIABLES) && is_pane)
    }

    pub fn never_gives_terminal(&self) -> bool {
        self.is_for_descendants()
            && self
                .listed
                .is_some_and(|it| it.gives_terminal == Some(false))
    }

    /// Whether it was inherited by a program, not just a script, whose parent has gone.
    pub fn is_in_daemon(&self) -> bool {
        let is_program = |at| !self.chain.is_shell(at);
        let is_orphan =
            matches!(self.item.origin, Origin::Gone(holder) if (0..=holder).any(is_program));
        is_orphan && self.is_for_descendants() && !self.companions().any(|it| it.declared)
    }

    /// An interactive shell runs us, and nothing shows whether it started with the marker.
    pub fn is_shell_unread(&self) -> bool {
        let (chain, snapshot) = (self.chain, self.chain.snapshot);
        // On Windows a terminal's owner can have exited and left the shell running.
        let top = chain.ancestors.len().checked_sub(1);
        let is_ownerless = chain.is_windows()
            && snapshot.has_a_terminal_stream()
            && top.is_some_and(|top| chain.is_interactive_shell(top));
        let is_piped = snapshot.stdin_tty == Some(false) && snapshot.stdout_tty == Some(false);
        (self.in_terminal(|it| it.has_shell) && !is_piped || is_ownerless)
            && self.is_for_descendants()
            && self.trail.first_without.is_none()
            && self.item.origin != Origin::Outside
    }
}
