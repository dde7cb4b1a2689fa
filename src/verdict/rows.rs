//! Who is at the keyboard. For each marker, the first row that applies says whether it counts.
//! A test holds the table in `docs/detection.md` equal to this one.

use super::marker::Marker;
use super::origin::Origin;
use super::reasons::Doubt::{self, *};
use super::reasons::Reason::{self, ForPeople, Leftover, PersonAtKeyboard};
use crate::evidence::Inheritance;

#[derive(Debug)]
pub struct Row {
    pub name: &'static str,
    pub when: &'static str,
    /// `None` where the marker counts.
    pub sets_aside: Option<Reason>,
    pub doubt: Option<Doubt>,
    pub applies: fn(&Marker) -> bool,
}

pub const UNREAD: &str = "unread-terminal";

pub static ROWS: &[Row] = &[
    Row {
        name: "own-machine",
        when: "The agent has a machine or a multiplexer of its own, or its definition does not say where it works.",
        sets_aside: None,
        doubt: None,
        applies: |it| it.item.traits.inheritance == Inheritance::Anywhere,
    },
    Row {
        name: "handed-over",
        when: "The agent has handed its own terminal to this command, or to an editor that runs it.",
        sets_aside: Some(PersonAtKeyboard),
        doubt: None,
        applies: |it| it.is_handed_over(),
    },
    Row {
        name: "agents-terminal",
        when: "Both streams are the agent's own terminal, but the command may have opened it by itself, as `/dev/tty`.",
        sets_aside: Some(PersonAtKeyboard),
        doubt: Some(SharedTerminal),
        applies: |it| it.is_in_agents_terminal(),
    },
    Row {
        name: "opened-for-people",
        when: "The agent opened an interactive shell, and marked it as a person's.",
        sets_aside: Some(PersonAtKeyboard),
        doubt: None,
        applies: |it| it.is_marked_for_people() && it.in_shell_of_agent(),
    },
    Row {
        name: "opened-unmarked",
        when: "The agent opened an interactive shell, and left its usual markers off.",
        sets_aside: Some(PersonAtKeyboard),
        doubt: Some(SharedTerminal),
        applies: |it| it.in_shell_of_agent() && it.is_name_only(),
    },
    Row {
        name: "namesake",
        when: "A process has the agent's name but sets none of its markers. It is a shell script, or gives this command its terminal as stdin.",
        sets_aside: None,
        doubt: Some(NameOnly),
        applies: |it| it.acts_as_namesake(),
    },
    Row {
        name: "shell-escape",
        when: "The agent's variables show a command that was typed into its prompt, and no terminal.",
        sets_aside: None,
        doubt: Some(ShellEscape),
        applies: |it| {
            it.family().any(|own| own.traits.shows_escape)
                && it.chain.snapshot.stdout_tty == Some(false)
                && (it.is_below_agent() || it.is_blind())
        },
    },
    Row {
        name: "application",
        when: "The agent is an ancestor, and a program that it started runs an interactive shell or is an editor.",
        sets_aside: None,
        doubt: Some(SharedTerminal),
        applies: |it| {
            it.is_below_agent() && (it.in_shell_of_application() || it.in_editor(|_| true))
        },
    },
    Row {
        name: "ancestor",
        when: "The agent is an ancestor, by its name or its pid, and the marker was set there or below.",
        sets_aside: None,
        doubt: None,
        applies: |it| it.is_below_agent(),
    },
    Row {
        name: "ended-unattended",
        when: "The agent's pid is gone, and no person is seen at its multiplexer or terminal.",
        sets_aside: Some(Leftover),
        doubt: Some(Detached),
        applies: |it| {
            let is_unused =
                || !it.in_terminal(|terminal| terminal.has_shell) && !it.in_editor(|_| true);
            it.is_agent_gone()
                && it.in_terminal(|_| true)
                && it
                    .is_attached()
                    .map_or_else(is_unused, |is_attached| !is_attached)
        },
    },
    Row {
        name: "ended",
        when: "The agent's pid is gone, and there is a terminal, an editor or another agent.",
        sets_aside: Some(Leftover),
        doubt: None,
        applies: |it| {
            it.is_agent_gone()
                && (it.in_terminal(|_| true)
                    || it.in_editor(|_| true)
                    || it.is_blind_on_terminal()
                    || it.came_through_another_agent()
                    || it.is_beside_live_agent())
        },
    },
    Row {
        name: "nobody-attached",
        when: "The marker came through tmux or screen, and no client is attached.",
        sets_aside: None,
        doubt: None,
        applies: |it| it.is_attached() == Some(false),
    },
    Row {
        name: "set-for-people",
        when: "The marker is alone in an editor's terminal, where the editor sets it for people.",
        sets_aside: Some(ForPeople),
        doubt: None,
        applies: |it| {
            let is_seen = it.in_editors_shell() || it.chain.snapshot.has_terminal_streams();
            is_set_by_editor(it) && it.is_for_descendants() && is_seen
        },
    },
    Row {
        name: "set-for-both",
        when: "The marker is alone in an editor's terminal, where the editor sets it for people. But the agent works in such terminals too, or a stream is piped.",
        sets_aside: Some(ForPeople),
        doubt: Some(SharedTerminal),
        applies: is_set_by_editor,
    },
    Row {
        name: "inherited",
        when: "The marker was inherited by an editor, a multiplexer with a client, or a terminal that runs an interactive shell.",
        sets_aside: Some(Leftover),
        doubt: Some(SharedTerminal),
        applies: |it| {
            let is_in_use = it.is_attached() == Some(true);
            it.in_editor(|editor| it.is_inherited_by(editor))
                || it.in_terminal(|at| (at.has_shell || is_in_use) && it.is_inherited_by(at.owner))
        },
    },
    Row {
        name: "not-typed",
        when: "A listed terminal's shell started with the marker. If the shell is hidden, a session id, a pid or a second marker shows that nobody typed it.",
        sets_aside: Some(Leftover),
        doubt: Some(SharedTerminal),
        applies: |it| {
            it.is_for_descendants()
                && it
                    .in_terminal(|at| at.has_shell && it.is_listed(at) && it.was_given_to_shell(at))
        },
    },
    Row {
        name: "passed-on",
        when: "A terminal passed the marker on to a command, or an unlisted program passed it to an interactive shell.",
        sets_aside: None,
        doubt: Some(SharedTerminal),
        applies: |it| {
            let is_untyped = it.is_for_descendants() && !it.could_be_typed();
            (it.is_for_descendants() && it.in_shell_of_application())
                || it.in_terminal(|at| {
                    !at.has_shell
                        && it.is_listed(at)
                        && (is_untyped || it.is_inherited_by(at.owner))
                })
        },
    },
    Row {
        name: "foreign-terminal",
        when: "The processes are unknown, and both streams are a terminal that the agent opens for people or would not have opened. A session id, a pid or a second signal shows that nobody typed it.",
        sets_aside: Some(Leftover),
        doubt: Some(ProcessesUnknown),
        applies: |it| {
            it.is_blind_on_terminal()
                && it.item.origin != Origin::Outside
                && (it.is_marked_for_people() || (it.is_terminal_foreign() && !it.could_be_typed()))
        },
    },
    Row {
        name: "doubtful-terminal",
        when: "The processes are unknown and both streams are a terminal, which is a multiplexer's or an editor's, or lies in a sandbox.",
        sets_aside: None,
        doubt: Some(ProcessesUnknown),
        applies: |it| {
            it.is_blind_on_terminal()
                && (it.is_terminal_announced()
                    || (it.never_gives_terminal() && !it.could_be_typed()))
        },
    },
    Row {
        name: UNREAD,
        when: "An interactive shell runs the command, and neither it nor its terminal can be read.",
        sets_aside: None,
        doubt: Some(ProcessesUnknown),
        applies: |it| it.is_shell_unread(),
    },
    Row {
        name: "lone-marker",
        when: "The marker is alone, people have it too, and there is an interactive shell or a terminal.",
        sets_aside: None,
        doubt: Some(LoneMarker),
        applies: |it| {
            let in_shell = it.in_terminal(|at| at.has_shell) || it.is_from_interactive_shell();
            it.item.traits.is_weak_alone && it.is_alone() && (in_shell || it.is_blind_on_terminal())
        },
    },
    Row {
        name: "outlived",
        when: "There is no terminal, and the agent's pid is gone or a daemon has inherited the marker.",
        sets_aside: None,
        doubt: Some(Detached),
        applies: |it| it.is_agent_gone() || it.is_in_daemon(),
    },
    Row {
        name: "otherwise",
        when: "Nothing shows a person. The marker was typed by hand, or set by an agent that is known by its markers alone.",
        sets_aside: None,
        doubt: None,
        applies: |_| true,
    },
];

fn is_set_by_editor(it: &Marker) -> bool {
    it.item.traits.for_people
        && it.is_alone()
        && (it.in_editors_shell() || it.is_editor_announced())
}
