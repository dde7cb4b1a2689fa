//! Finds each signal's origin, which is the place in the chain of ancestors where it was set.

use super::chain::{Chain, Trail};
use crate::evidence::Evidence;
use crate::registry::Role;
use std::ops::Deref;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    /// This ancestor is the signal's process, or has set the variable.
    At(usize),
    /// This ancestor started with it, and nothing shows who set it.
    Above(usize),
    /// This ancestor started with it, and the process that gave it has ended or is no ancestor any more.
    Gone(usize),
    /// PID 1 has it, so it came from outside this sandbox or container.
    Outside,
    #[default]
    Unknown,
}

/// A signal with its origin.
#[derive(Clone, Debug, Default)]
pub struct Placed {
    pub evidence: Evidence,
    pub origin: Origin,
    /// The ancestor that this signal shows to be its agent, by name or by pid.
    pub process: Option<usize>,
}

impl Deref for Placed {
    type Target = Evidence;

    fn deref(&self) -> &Evidence {
        &self.evidence
    }
}

pub fn place(found: Vec<Evidence>, chain: &Chain) -> Vec<Placed> {
    let locate = |evidence| Placed {
        process: process_of(&evidence, chain),
        origin: Origin::Unknown,
        evidence,
    };
    let mut placed: Vec<_> = found.into_iter().map(locate).collect();
    for at in 0..placed.len() {
        let item = &placed[at];
        placed[at].origin = match (item.process, item.variable()) {
            (Some(index), _) => Origin::At(index),
            (None, Some(variable)) => of_variable(variable, item.agent_id(), placed.iter(), chain),
            (None, None) => Origin::Unknown,
        };
    }
    placed
}

fn process_of(item: &Evidence, chain: &Chain) -> Option<usize> {
    let Some(variable) = item.variable().filter(|_| item.traits.is_pid) else {
        let depth = item.depth.filter(|_| item.role == Role::Marker)?;
        return Some(depth.saturating_sub(1));
    };
    let mut processes = chain.snapshot.processes().iter();
    let index = processes.position(|it| chain.snapshot.lists(&it.pid_in, variable))?;
    // The agent cannot have inherited its own pid. A process that has is another one with a reused number.
    let is_reused = !chain.is_windows() && chain.started_with(index, variable) == Some(true);
    (!is_reused).then_some(index)
}

/// A variable was set by the first ancestor that did not start with it, or by one below that whose
/// variables are hidden. Among those, the agent's own process is taken for the setter.
pub fn of_variable<'a>(
    variable: &str,
    agent: Option<&str>,
    all: impl Iterator<Item = &'a Placed> + Clone,
    chain: &Chain,
) -> Origin {
    if chain.snapshot.lists(&chain.snapshot.from_sandbox, variable) {
        return Origin::Outside;
    }
    let trail = chain.trail(variable);
    let processes_of = |is_wanted: &dyn Fn(&Placed) -> bool| -> Vec<usize> {
        let wanted = all
            .clone()
            .filter(|it| it.process.is_some() && is_wanted(it));
        wanted.filter_map(|it| it.process).collect()
    };
    let nearest_setter = |processes: &[usize]| {
        let could_have_set = |at: &usize| !trail.reaches(*at) && !trail.starts_below(*at);
        processes.iter().copied().filter(could_have_set).min()
    };
    let own = processes_of(&|it| it.agent_id() == agent);
    let forks = || processes_of(&|it| it.also_sets(variable));
    if let Some(setter) = nearest_setter(&own).or_else(|| nearest_setter(&forks())) {
        return Origin::At(setter);
    }
    match of_trail(trail, &own, chain) {
        // Among hidden ancestors, another agent is the likeliest setter.
        Origin::At(first) if trail.first_without == Some(first) => {
            Origin::At(nearest_setter(&processes_of(&|_| true)).unwrap_or(first))
        }
        origin => origin,
    }
}

/// Where a variable came from, by the ancestors that had it. `own` are the processes of its agent.
pub fn of_trail(trail: Trail, own: &[usize], chain: &Chain) -> Origin {
    // PID 1 adopts orphans even when it is an ordinary program, such as the shell of a container.
    let is_new_parent = |index| chain.has_adopted(index) || chain.is_init(index);
    // Windows shows present variables, so an agent that marks itself seems to have started so.
    let may_mark_itself = |holder: usize| {
        let is_piped_program = !chain.snapshot.has_a_terminal_stream() && !chain.is_shell(holder);
        own.contains(&holder) || (is_piped_program && chain.is_interactive_shell(holder + 1))
    };
    match (trail.last_holder, trail.first_without) {
        (Some(holder), _) if chain.is_windows() && may_mark_itself(holder) => Origin::At(holder),
        (Some(holder), _) if chain.is_init(holder) => Origin::Outside,
        (Some(holder), Some(first)) if is_new_parent(first) => Origin::Gone(holder),
        // A variable that a launcher gives directly to the agent counts as set by the agent.
        (Some(holder), Some(first)) if first == holder + 1 && own.contains(&holder) => {
            Origin::At(holder)
        }
        (_, Some(first)) => Origin::At(first),
        (Some(holder), None) if chain.is_orphan(holder) => Origin::Gone(holder),
        (Some(holder), None) => Origin::Above(holder),
        (None, None) => Origin::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use super::Origin::*;
    use crate::tests::cases::Case;

    #[test]
    fn a_marker_comes_from_whoever_set_it() {
        for (chain, expected) in [
            ("a [had] < b [lacked] < c [had]", At(1)),
            ("a < b [lacked]", At(1)),
            ("a < crush < claude < b [lacked]", At(2)),
            ("a < crush < b [lacked]", At(1)),
            ("a < amp", At(1)),
            ("claude [had] < code [lacked]", At(0)),
            ("renamed [pid=CLAUDE_PID] < b", At(0)),
            ("a [had] < b", Above(0)),
            ("a [had pid=CLAUDE_PID] < b", Above(0)),
            ("a [had] < b [lacked init]", Gone(0)),
            ("a [had] < systemd [lacked] < systemd", Gone(0)),
            ("a [had] < b [lacked adopted]", Gone(0)),
            ("a [had] < launchd", Gone(0)),
            ("a [had] < b [had init]", Outside),
            ("a [had] < tini [had]", Outside),
            ("a < b", Unknown),
        ] {
            let evidence = Case::new("CLAUDECODE=1 CLAUDE_PID=7", chain)
                .judgement()
                .evidence;
            let marker = evidence.iter().find(|it| it.signal == "env:CLAUDECODE");
            assert_eq!(marker.unwrap().origin, expected, "{chain}");
        }
    }
}
