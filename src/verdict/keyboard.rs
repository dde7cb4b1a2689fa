//! Who could be typing: the nearest terminal or editor tells, and failing that the streams.

use super::group::{Group, Pid, Place, TERM};
use super::origin::Origin;
use crate::registry::{Tells, programs};
use crate::snapshot::Child;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Keyboard {
    Nobody,
    Setter,
    Unclear,
    Foreign,
    Shared,
}

impl Keyboard {
    pub fn of(group: &Group) -> Self {
        let chain = group.chain;
        // Sessions show that the terminal is the agent's, but not who passed it on.
        let is_agents_terminal = group.agent_process().is_some_and(|at| {
            chain.snapshot.processes()[at].shares_terminal.is_none() && chain.is_in_terminal_of(at)
        });
        if is_agents_terminal && group.count_streams(true) == 2 {
            return Self::Foreign;
        }
        if let Some(keyboard) = group.places().find_map(|it| at_place(it, group)) {
            return keyboard;
        }
        match group.setter() {
            Some(at) if chain.is_interactive_shell(at) && !group.is_below_agent() => Self::Setter,
            None if group.places().next().is_none() => at_streams(group),
            _ => Self::Nobody,
        }
    }
}

/// `None` where the place only runs a command, so that the next one decides.
fn at_place(Place { index, has_shell }: Place, group: &Group) -> Option<Keyboard> {
    let (chain, setter) = (group.chain, group.setter());
    let ancestor = &chain.ancestors[index];
    let has_client = chain.snapshot.processes()[index].attached;
    // An editor hands its own markers to the helper in which its agent works.
    let is_helper =
        ancestor.is_editor() && setter.is_some_and(|at| chain.ancestors[at].is_editor());
    let has_inherited = group.has_inherited(index) && !(is_helper && group.uses_terminals());
    let is_origin = setter == Some(index);
    let belongs_to_setter = group.is_agents_process(index)
        || (group.uses_terminals() && !has_inherited)
        || ((is_origin || group.count_streams(false) == 2) && group.may_start_below_shell())
        // An unlisted program that set the markers can be the agent, under a new name.
        || (is_origin && !ancestor.is_listed_terminal() && group.pid() == Pid::NotGiven);

    if has_client == Some(false) {
        Some(Keyboard::Setter)
    } else if belongs_to_setter {
        has_shell.then_some(Keyboard::Setter)
    } else if has_shell || has_client == Some(true) {
        let is_left_behind = matches!(group.first.origin, Origin::Gone(_) | Origin::Above(_));
        let is_for_people = ancestor.is_listed_terminal() || (has_inherited && is_left_behind);
        Some(shared_if(is_for_people))
    } else if ancestor.is_editor() && (has_inherited || group.pid() == Pid::Gone) {
        let mut related = group.related.iter();
        let is_agents_application =
            is_helper && related.any(|it| it.depth == setter.map(|at| at + 1));
        Some(shared_if(!is_agents_application))
    } else {
        let may_be_persons = ancestor.is_listed_terminal() || group.pid() == Pid::Gone;
        (may_be_persons && chain.child(index) == Some(Child::Terminal)).then_some(Keyboard::Unclear)
    }
}

fn shared_if(is_shared: bool) -> Keyboard {
    match is_shared {
        true => Keyboard::Shared,
        false => Keyboard::Unclear,
    }
}

/// No process shows a terminal. `src/js/env/keyboard.mjs` asks the same.
fn at_streams(group: &Group) -> Keyboard {
    let snapshot = group.chain.snapshot;
    let is_outside = group.first.origin == Origin::Outside;
    // A chain that breaks off can hide a person's terminal, even where one stream is piped.
    let is_broken = !group.chain.ancestors.is_empty() && !is_outside;
    if group.count_streams(true) < if is_broken { 1 } else { 2 } {
        return Keyboard::Nobody;
    }
    let is_set = |name: &&str| {
        let is_marker = group.related.iter().any(|it| it.variable() == Some(name));
        !is_marker && snapshot.raw_variable(name).is_some_and(|it| !it.is_empty())
    };
    let in_multiplexer = programs::MULTIPLEXER_VARIABLES.iter().any(is_set);
    // An agent that opens a terminal inside a multiplexer replaces the multiplexer's TERM.
    let term = snapshot.variable(TERM);
    let in_pane = in_multiplexer && term.is_none_or(|it| programs::multiplexer_term(it).is_some());
    if in_pane || programs::TERMINAL_VARIABLES.iter().any(is_set) || group.is_marked_for_people() {
        return Keyboard::Foreign;
    }
    let gives_terminal = group.listed.and_then(|it| it.gives_terminal);
    let in_vscode = group.is_vscode_announced();
    let is_usual = gives_terminal == Some(true) || group.may_be_typed();
    let is_setters = group.uses_terminals() || (is_usual && !in_multiplexer && !in_vscode);
    // An agent that never tells its pid may always be alive, and have run `script` or `expect`.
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
