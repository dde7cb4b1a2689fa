//! The few situations in which another rule applies than the one in the table's cell.

use super::agent_link::AgentLink;
use super::gate;
use super::group::Group;
use super::keyboard::Keyboard;
use super::origin::Placed;
use super::reasons::Rule;
use crate::evidence::variables::AGENT;
use crate::registry::{Role, programs::Program};
use crate::snapshot::Platform;

/// The name of the rule that applies instead of `cell`.
pub fn find(
    group: &Group,
    link: AgentLink,
    keyboard: Keyboard,
    cell: Rule,
) -> Option<&'static str> {
    if let Some(rule) = given_to_a_person(group, keyboard) {
        Some(rule)
    } else if cell.set_aside.is_some() {
        (cell.unsure.is_none() && may_be_in_container(group)).then_some("hidden-setter")
    } else if link == AgentLink::Ended && has_living_rival(group) {
        Some("ended")
    } else if let Some(rule) = only_named_in_agent_variable(group) {
        Some(rule)
    } else if cell.unsure.is_none() {
        doubt_on_a_sure_yes(group, link)
    } else {
        None
    }
}

/// Inside a container, a living agent's pid looks gone. Only the ancestors show whether we are in one.
fn may_be_in_container(group: &Group) -> bool {
    let snapshot = group.chain.snapshot;
    snapshot.platform == Platform::Linux && snapshot.ancestors.is_none()
}

/// `AGENT` is a common word, and people set it to choose an agent, as in `make AGENT=codex`.
fn only_named_in_agent_variable(group: &Group) -> Option<&'static str> {
    let chain = group.chain;
    if !group.is_alone() || group.first.variable() != Some(AGENT) || group.is_below_agent() {
        return None;
    }
    // Our own process has added it where it comes from a `.env` file.
    let is_ours = chain.snapshot.lists(&chain.snapshot.added_by_self, AGENT);
    let setters = || chain.programs().filter(|_| !is_ours);
    let is_from_program = setters().any(|at| group.setter() == Some(at));
    let could_be_from_program =
        is_from_program || setters().any(|at| group.has_inherited(at).is_none());
    let has_terminal = group.count_streams(true) > 0;
    if is_from_program && !gate::output_goes_to_person(chain) {
        None
    } else if has_terminal || (chain.persons_workplace().is_some() && !could_be_from_program) {
        Some("chosen-by-person")
    } else {
        (!chain.ancestors.is_empty()).then_some("lone-marker")
    }
}

/// The rules for a terminal that the agent or its editor has given to a person.
fn given_to_a_person(group: &Group, keyboard: Keyboard) -> Option<&'static str> {
    let chain = group.chain;
    let shares_terminal = |at: usize| chain.snapshot.processes()[at].shares_terminal == Some(true);
    if group.agent_process().is_some_and(shares_terminal) {
        return Some("handed-over");
    }
    if let Some((mark, setter)) = group.mark_for_people().zip(group.setter())
        && group.is_below_agent()
        && keyboard == Keyboard::Setter
    {
        // An agent that was itself started in such a terminal passes the mark on to its own shells.
        return Some(match chain.got_from_above(setter, mark) {
            Some(false) => "opened-for-people",
            Some(true) => "application",
            None => "hidden-setter",
        });
    }
    if !is_lone_editor_marker(group) {
        return None;
    }
    let is_editor = |at: usize| chain.ancestors[at].is_editor();
    let in_editors_shell = group.places().any(|it| it.has_shell && is_editor(it.index));
    let is_announced = group.is_vscode_announced()
        && group.count_streams(true) > 0
        && group.trail.first_without.is_none_or(is_editor);
    let is_typed_at = in_editors_shell || group.count_streams(true) == 2;
    (in_editors_shell || is_announced).then_some(match is_typed_at && !group.uses_terminals() {
        true => "set-for-people",
        false => "set-for-both",
    })
}

fn is_lone_editor_marker(group: &Group) -> bool {
    group.is_alone() && group.first.traits.is_also_set_for_people
}

/// Whether another agent's marker is here too, and that agent is not known to have ended.
fn has_living_rival(group: &Group) -> bool {
    group.all.iter().any(|other| {
        let is_same_agent = |it: &Placed| it.agent_id() == other.agent_id();
        let is_borrowed = |name| group.first.also_sets(name);
        let mut pids = group.all.iter().filter(|it| group.chain.is_gone_pid(it));
        other.role == Role::Marker
            && !other.traits.is_weak_alone
            && !group.related.iter().any(|it| is_same_agent(it))
            && !other.variable().is_some_and(is_borrowed)
            && !pids.any(is_same_agent)
    })
}

/// The rules that keep the agent as the answer, but make that answer unsure.
fn doubt_on_a_sure_yes(group: &Group, link: AgentLink) -> Option<&'static str> {
    let [stdin, stdout] = group.streams;
    let is_script = |at| group.chain.program(at) == Some(Program::PosixShell);
    let has_keyboard = || stdin == Some(true) && group.places().next().is_none();
    let shows_escape = group.related.iter().any(|it| it.traits.shows_escape);
    let is_piped_in_vscode = group.count_streams(false) == 2 && group.is_vscode_announced();
    if link == AgentLink::UnmarkedAncestor
        && (has_keyboard() || group.agent_process().is_some_and(is_script))
    {
        Some("namesake")
    } else if shows_escape && stdout == Some(false) {
        Some("shell-escape")
    } else if is_lone_editor_marker(group) && is_piped_in_vscode && group.setter().is_none() {
        Some("lone-marker")
    } else {
        None
    }
}
