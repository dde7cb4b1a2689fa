//! Doubts that need no marker. Each stops a guard, and none detects.

pub mod shapes;

use crate::evidence::agent_name::UNKNOWN;
use crate::evidence::variables::AGENT;
use crate::registry::{Registry, Role, programs};
use crate::snapshot::Snapshot;
use crate::text;
use crate::verdict::{Doubt, Judgement, Reason, Unsure, Weighed, chain::Chain, overrides};

/// Whether the markers have left a sure "no agent", which has yet to be earned.
pub fn is_open(judgement: &Judgement, snapshot: &Snapshot) -> bool {
    let verdict = &judgement.verdict;
    !verdict.detected && verdict.unsure.is_none() && overrides::switched_off_by(snapshot).is_none()
}

pub fn find(judgement: &Judgement, snapshot: &Snapshot, registry: &Registry) -> Option<Unsure> {
    let chain = &judgement.chain(snapshot);
    let weak = weak_sign(&judgement.evidence, chain, registry).map(|id| (id, Doubt::WeakSign));
    let (id, reason) = weak
        .or_else(|| Some((UNKNOWN, shapes::find(chain)?.0)))
        .or(snapshot
            .incomplete
            .then_some((UNKNOWN, Doubt::CouldNotLook)))?;
    Some(Unsure::new(id, reason, registry))
}

/// The id of the agent that it points at.
fn weak_sign<'a>(
    evidence: &'a [Weighed],
    chain: &Chain,
    registry: &'a Registry,
) -> Option<&'a str> {
    // A marker that still counts here has missed the caller's minimum confidence.
    let is_sign = |it: &&Weighed| {
        it.traits.is_weak_sign
            || (it.traits.has_own_agent && runs_a_command(it, chain))
            || (it.role != Role::Host && it.is_kept())
    };
    if let Some(item) = evidence.iter().find(is_sign) {
        return item.agent_id();
    }
    let name = chain
        .snapshot
        .variable(AGENT)
        .filter(|value| is_name(value))?;
    // An agent that opens a terminal for a person leaves its own `AGENT=1` in it.
    let is_persons = |it: &Weighed| it.set_aside() == Some(Reason::PersonAtKeyboard);
    let is_left_over = text::is_yes(name) && evidence.iter().any(is_persons);
    (!is_left_over).then(|| registry.resolve(name.trim()).map_or(UNKNOWN, |it| &it.id))
}

/// Whether an application with its own agent has started a shell with a command and no terminal.
/// Its terminal is a person's, and so is the Git hook behind its commit button.
fn runs_a_command(host: &Weighed, chain: &Chain) -> bool {
    let (snapshot, reach) = (chain.snapshot, shapes::reach(chain));
    let is_application = |at: usize| {
        let mut matches = chain.ancestors[at].matches.iter();
        matches.any(|it| Some(&*it.agent.id) == host.agent_id())
    };
    let starts_commands =
        |at: &usize| chain.is_shell(*at) || chain.is_one_of(*at, programs::VERSION_CONTROL);
    let outermost = (0..reach).rfind(starts_commands);
    [snapshot.stdin_tty, snapshot.stdout_tty] == [Some(false); 2]
        && !overrides::is_walk_off(snapshot)
        && (reach == chain.ancestors.len() || is_application(reach))
        && (snapshot.ancestors.is_none() || outermost.is_some_and(|at| chain.is_shell(at)))
}

/// A name of one or two words, which a release such as `@1.2.3` may follow. `AGENT` also holds
/// paths, logins and labels, such as `/run/ssh.sock`, `pi@10.0.0.2` and `build runner 7`.
pub fn is_name(value: &str) -> bool {
    let is_release = |text: &str| {
        let is_number = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
        matches!(text.split('.').count(), 2 | 3) && text.split('.').all(is_number)
    };
    let split = value.trim().rsplit_once(['@', '/']);
    let name = split
        .filter(|it| is_release(it.1))
        .map_or(value.trim(), |it| it.0);
    !name.is_empty()
        && name.matches(' ').count() < 2
        && !name.contains(['/', '\\', '@', ':', '~', '<'])
        && !text::is_nobody(value)
}
