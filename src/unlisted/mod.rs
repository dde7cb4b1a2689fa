//! Looks for an agent that no marker has shown. What it finds stops a guard, but never detects.

pub mod ci;
pub mod signs;

use crate::evidence::agent_name::UNKNOWN;
use crate::evidence::variables::AGENT;
use crate::registry::{Registry, Role};
use crate::snapshot::Snapshot;
use crate::text;
use crate::verdict::{Doubt, Judgement, Unsure, Weighed, chain::Chain, gate, overrides, suspicion};

/// A doubt, and the signal that caused it.
pub struct Finding {
    pub unsure: Unsure,
    pub signal: String,
}

/// True if no agent was found or suspected, so the weaker checks of this module must still run.
pub fn is_needed(judgement: &Judgement, snapshot: &Snapshot) -> bool {
    let verdict = &judgement.verdict;
    !verdict.detected && verdict.unsure.is_none() && overrides::switched_off_by(snapshot).is_none()
}

/// The first reason to doubt that a person runs the command.
pub fn find(judgement: &Judgement, snapshot: &Snapshot, registry: &Registry) -> Option<Finding> {
    let chain = &judgement.chain(snapshot);
    let finding = |id: &str, reason, signal: String| {
        let unsure = Unsure::new(id, reason, registry);
        Some(Finding { unsure, signal })
    };
    if let Some(item) = judgement.evidence.iter().find(|it| is_weak_sign(it, chain)) {
        let signal = suspicion::safe_signal(item, &judgement.ancestors, registry);
        return finding(item.agent_id()?, Doubt::WeakSign, signal);
    }
    let could_be_read_by_agent = !gate::output_goes_to_person(chain);
    if could_be_read_by_agent {
        if let Some(name) = name_in_agent_variable(chain) {
            let id = registry.resolve(name.trim()).map_or(UNKNOWN, |it| &it.id);
            return finding(id, Doubt::WeakSign, ["env:", AGENT].concat());
        }
        if let Some((reason, signal)) = signs::find(chain) {
            return finding(UNKNOWN, reason, signal);
        }
    }
    // An agent that types into tmux reads the screen, so where the output goes does not matter.
    if let Some(signal) = signs::nobody_attached(chain) {
        return finding(UNKNOWN, Doubt::NobodyAttached, signal);
    }
    if snapshot.unread_variables {
        return finding(UNKNOWN, Doubt::CouldNotLook, "unread:variables".into());
    }
    if could_be_read_by_agent && gate::has_unread_processes(chain) {
        return finding(UNKNOWN, Doubt::CouldNotLook, "unread:processes".into());
    }
    if could_be_read_by_agent && snapshot.unread_files {
        return finding(UNKNOWN, Doubt::CouldNotLook, "unread:files".into());
    }
    None
}

/// Whether a signal points at a listed agent, but is too weak to detect it.
fn is_weak_sign(item: &Weighed, chain: &Chain) -> bool {
    // A marker that still counts here has missed the caller's minimum confidence.
    item.traits.is_weak_sign
        || (item.traits.has_own_agent && application_runs_a_command(item, chain))
        || (item.role != Role::Host && item.is_kept())
}

/// Whether an application with its own agent has started a shell with a command and no terminal.
/// Its terminal is a person's, and so is the Git hook behind its commit button.
fn application_runs_a_command(host: &Weighed, chain: &Chain) -> bool {
    let (snapshot, workplace) = (chain.snapshot, chain.persons_workplace());
    let is_application = |at: usize| {
        let mut matches = chain.ancestors[at].matches.iter();
        matches.any(|it| Some(&*it.agent.id) == host.agent_id())
    };
    let starts_commands = |at: &usize| chain.is_shell(*at) || chain.is_version_control(*at);
    let outermost = chain.below_workplace().rfind(starts_commands);
    chain.streams() == [Some(false); 2]
        && workplace.is_none_or(is_application)
        && (snapshot.ancestors.is_none() || outermost.is_some_and(|at| chain.is_shell(at)))
}

/// The name in `AGENT`, unless a person, this process or a CI job has set it.
fn name_in_agent_variable<'a>(chain: &Chain<'a>) -> Option<&'a str> {
    let snapshot = chain.snapshot;
    let name = snapshot.variable(AGENT).filter(|value| is_name(value))?;
    let mut setters = chain
        .programs()
        .filter(|at| chain.has_added(*at, AGENT) != Some(false))
        .peekable();
    let is_persons = match snapshot.ancestors {
        Some(_) => chain.persons_workplace().is_some() && setters.peek().is_none(),
        None => chain.streams().contains(&Some(true)),
    };
    let is_ours = snapshot.lists(&snapshot.added_by_self, AGENT);
    let is_ci_job = ci::has_vendor_variable(snapshot)
        || (snapshot.variable(ci::CI).is_some()
            && !setters.any(|at| chain.has_added(at, ci::CI) == Some(true)));
    (!is_persons && !is_ours && !is_ci_job).then_some(name)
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
