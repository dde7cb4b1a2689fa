//! Who could be typing. The nearest terminal or editor tells, and failing that the streams do.

use super::group::{Group, Pid, Place, TERM};
use super::origin::Origin;
use crate::registry::{Tells, programs};
use crate::snapshot::Child;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Keyboard {
    /// No terminal takes typing.
    Nobody,
    /// Whoever set the markers: it is their own terminal, or a multiplexer with no client.
    Setter,
    /// There is a terminal, and nothing shows whose it is.
    Unclear,
    /// The streams are a terminal that the agent did not open for this command.
    Foreign,
    /// A terminal or an editor for people has inherited the markers.
    Shared,
}

impl Keyboard {
    pub fn of(group: &Group) -> Self {
        if let Some(keyboard) = on_agents_own_terminal(group) {
            return keyboard;
        }
        if let Some(keyboard) = group.places().find_map(|it| at_place(it, group)) {
            return keyboard;
        }
        let is_typed = |at| group.chain.is_interactive_shell(at) && !group.is_below_agent();
        match group.setter() {
            Some(at) if is_typed(at) => Self::Setter,
            None if group.places().next().is_none() => at_streams(group),
            _ => Self::Nobody,
        }
    }
}

/// Both streams are terminals, and it could not be read whether the agent handed over its own.
/// Sessions can still show that no other terminal was opened in between.
fn on_agents_own_terminal(group: &Group) -> Option<Keyboard> {
    let (chain, agent) = (group.chain, group.agent_process()?);
    let is_unknown = chain.snapshot.processes()[agent].shares_terminal.is_none();
    (is_unknown && group.count_streams(true) == 2 && chain.is_in_terminal_of(agent))
        .then_some(Keyboard::Foreign)
}

/// Who could be typing in one terminal or editor.
/// `None` where it only runs a command, so that the next one up decides.
fn at_place(place: Place, group: &Group) -> Option<Keyboard> {
    let has_client = group.has_client(place.index);
    if has_client == Some(false) {
        // No person can type into a multiplexer without a client.
        Some(Keyboard::Setter)
    } else if belongs_to_setter(place.index, group) {
        place.has_shell.then_some(Keyboard::Setter)
    } else if place.has_shell || has_client == Some(true) {
        Some(in_someone_elses_terminal(place.index, group))
    } else {
        without_shell(place.index, group)
    }
}

/// Whether the terminal or editor at `index` is where the markers were set, and so the setter works in it.
/// Where its variables are unknown this is a guess, which `hidden.rs` marks as unsure.
fn belongs_to_setter(index: usize, group: &Group) -> bool {
    if group.is_agents_process(index) {
        return true;
    }
    let set_inside = || {
        let is_setter = group.setter() == Some(index);
        // A program that is on no list can be the agent, under a new name.
        let could_be_agent =
            !group.chain.ancestors[index].is_listed_terminal() && group.pid() == Pid::NotGiven;
        let is_piped = group.count_streams(false) == 2;
        (is_setter && could_be_agent) || ((is_setter || is_piped) && group.may_be_set_inside())
    };
    match group.has_inherited(index) {
        Some(true) => group.uses_terminals() && is_helper_of_setter(index, group),
        Some(false) => group.uses_terminals() || set_inside(),
        // A multiplexer outlives whoever started it, so it has most likely inherited the markers.
        None => (group.uses_terminals() && !group.is_multiplexer(index)) || set_inside(),
    }
}

/// An editor hands its own markers to the helper process in which its agent works.
fn is_helper_of_setter(index: usize, group: &Group) -> bool {
    let is_editor = |at: usize| group.chain.ancestors[at].is_editor();
    is_editor(index) && group.setter().is_some_and(is_editor)
}

/// A terminal takes typing, and the markers were not set in it.
fn in_someone_elses_terminal(index: usize, group: &Group) -> Keyboard {
    let is_left_behind = group.has_inherited(index) == Some(true)
        && matches!(group.origin, Origin::Gone(_) | Origin::Above(_));
    match group.chain.ancestors[index].is_listed_terminal() || is_left_behind {
        true => Keyboard::Shared,
        false => Keyboard::Unclear,
    }
}

/// An editor runs a task or a hook, or a terminal runs one command.
fn without_shell(index: usize, group: &Group) -> Option<Keyboard> {
    let (ancestor, has_ended) = (&group.chain.ancestors[index], group.pid() == Pid::Gone);
    if ancestor.is_editor() && (group.has_inherited(index) == Some(true) || has_ended) {
        // In the agent's own application, the agent starts commands this way too.
        let setter_depth = group.setter().map(|at| at + 1);
        let is_agents_application = is_helper_of_setter(index, group)
            && group.related.iter().any(|it| it.depth == setter_depth);
        return Some(match is_agents_application {
            true => Keyboard::Unclear,
            false => Keyboard::Shared,
        });
    }
    let opens_terminal = group.chain.child(index) == Some(Child::Terminal);
    (opens_terminal && (ancestor.is_listed_terminal() || has_ended)).then_some(Keyboard::Unclear)
}

/// No process shows a terminal, so the streams and the variables must tell.
/// `src/js/env/keyboard.mjs` asks the same.
fn at_streams(group: &Group) -> Keyboard {
    let snapshot = group.chain.snapshot;
    let terminals = group.count_streams(true);
    if terminals == 0 {
        return Keyboard::Nobody;
    }
    let is_outside = group.origin == Origin::Outside;
    // A chain that breaks off can hide a person's terminal.
    let is_broken = !group.chain.ancestors.is_empty() && !is_outside;
    let is_set = |name: &&str| {
        let is_marker = group.related.iter().any(|it| it.variable() == Some(name));
        !is_marker && snapshot.raw_variable(name).is_some_and(|it| !it.is_empty())
    };
    let in_multiplexer = programs::MULTIPLEXER_VARIABLES.iter().any(is_set);
    // An agent that opens a terminal inside a multiplexer replaces the multiplexer's TERM.
    let term = snapshot.variable(TERM);
    let in_pane = in_multiplexer && term.is_none_or(|it| programs::multiplexer_term(it).is_some());
    let is_for_people =
        in_pane || programs::TERMINAL_VARIABLES.iter().any(is_set) || group.is_marked_for_people();
    let gives_terminal = group.listed.and_then(|it| it.gives_terminal);
    let in_vscode = group.is_vscode_announced();
    if terminals == 1 && !is_broken && gives_terminal != Some(false) {
        // A person pipes the output into `less`, but some agents leave their own stdin to a command too.
        return match is_for_people || in_vscode {
            true => Keyboard::Unclear,
            false => Keyboard::Nobody,
        };
    }
    if is_for_people {
        return Keyboard::Foreign;
    }
    let is_usual = gives_terminal == Some(true) || group.may_be_typed();
    let is_setters = group.uses_terminals() || (is_usual && !in_multiplexer && !in_vscode);
    // An agent that does not give its pid could still be running, and have opened this terminal with `script`.
    let mut signals = group.listed.iter().flat_map(|agent| agent.env.iter());
    let tells_pid = signals.any(|it| it.meaning.tells == Some(Tells::Pid));
    let may_live = is_outside || !tells_pid || matches!(group.pid(), Pid::Alive | Pid::Unknown);
    let is_never_given = gives_terminal == Some(false) && (in_vscode || !may_live);
    match is_setters {
        true if !is_broken => Keyboard::Setter,
        false if is_never_given || (in_vscode && is_broken) => Keyboard::Foreign,
        _ => Keyboard::Unclear,
    }
}
