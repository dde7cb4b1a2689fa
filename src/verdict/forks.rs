//! An agent that was forked from another often sets the original's markers too, as Kilo Code sets
//! `OPENCODE`. Beside the fork's own markers, those count for the fork.

use super::origin::Origin;
use super::weighed::Weighed;
use crate::evidence::Identity;
use crate::registry::{Agent, Registry, Role};

/// Markers that count and markers that were set aside are handled separately, so that the leftovers of
/// a fork cannot claim the marker of an original that is running.
pub fn reassign(evidence: &mut Vec<Weighed>, registry: &Registry) {
    let agents = registry.agents().iter();
    for fork in agents.filter(|it| !it.also_sets.is_empty()) {
        for is_kept in [true, false] {
            let takes_part = |it: &Weighed| it.role == Role::Marker && it.is_kept() == is_kept;
            take_borrowed(evidence, fork, &takes_part);
        }
    }
}

fn take_borrowed(evidence: &mut Vec<Weighed>, fork: &Agent, takes_part: &dyn Fn(&Weighed) -> bool) {
    let is_own = |it: &Weighed| takes_part(it) && it.agent_id() == Some(&fork.id);
    let own: Vec<_> = evidence.iter().filter(|it| is_own(it)).cloned().collect();
    let is_borrowed = |item: &Weighed| {
        let is_also_set = |name| own.iter().any(|it| it.also_sets(name));
        takes_part(item) && !is_own(item) && item.variable().is_some_and(is_also_set)
    };
    let borrowed = evidence.iter().filter(|item| is_borrowed(item));
    for mut item in borrowed.cloned().collect::<Vec<_>>() {
        // If the original has other evidence, it is there too, and keeps the variable as well.
        let is_originals =
            |it: &Weighed| takes_part(it) && it.agent_id() == item.agent_id() && !is_borrowed(it);
        let is_set_by_fork =
            matches!(item.origin, Origin::At(_)) && own.iter().any(|it| it.origin == item.origin);
        let is_shared = evidence.iter().any(is_originals) && !is_set_by_fork;
        evidence.retain(|it| is_shared || it.signal != item.signal || it.agent != item.agent);
        let is_taken = |it: &Weighed| it.signal == item.signal && is_own(it);
        if !evidence.iter().any(is_taken) {
            // The borrowed marker only adds to the fork's score. Its origin and doubt become the fork's.
            item.placed.evidence.agent = Some(Identity::of(fork, None));
            (item.placed.origin, item.ruling) = (own[0].origin, own[0].ruling);
            item.forwarded_doubt = own[0].forwarded_doubt;
            evidence.push(item);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::cases::Case;

    #[test]
    fn a_borrowed_marker_belongs_to_the_fork() {
        let with_pid = "KILO=1 OPENCODE=1 OPENCODE_PID=7";
        for (env, chain, expected) in [
            ("KILO=1 OPENCODE=1", "", "kilocode"),
            ("CLAUDECODE=1", "amp", "amp"),
            ("CLAUDE_CODE=1 GROK_PLUGIN_DATA=/d", "", "grok"),
            (with_pid, "", "kilocode | opencode"),
            ("OPENCODE=1", "", "opencode"),
        ] {
            assert_eq!(Case::new(env, chain).summary(), expected, "{env}");
        }
    }
}
