//! Doubts that need no marker. Each stops a guard, and none detects.

use crate::evidence::agent_name::UNKNOWN;
use crate::evidence::variables::AGENT;
use crate::registry::Registry;
use crate::snapshot::Snapshot;
use crate::text;
use crate::verdict::{Doubt, Judgement, Reason, Unsure, Weighed, overrides};

/// Gives a doubt to a sure "no agent" that has not been earned.
pub fn add_doubt(judgement: &mut Judgement, snapshot: &Snapshot, registry: &Registry) {
    let verdict = &judgement.verdict;
    if verdict.detected
        || verdict.unsure.is_some()
        || overrides::switched_off_by(snapshot).is_some()
    {
        return;
    }
    let weak = weak_sign(&judgement.evidence, snapshot, registry).map(|id| (id, Doubt::WeakSign));
    let unseen = snapshot
        .incomplete
        .then_some((UNKNOWN, Doubt::CouldNotLook));
    judgement.verdict.unsure = weak
        .or(unseen)
        .map(|(id, reason)| Unsure::new(id, reason, registry));
}

/// The id of the agent that it points at.
fn weak_sign<'a>(
    evidence: &'a [Weighed],
    snapshot: &Snapshot,
    registry: &'a Registry,
) -> Option<&'a str> {
    // A marker that still counts here has missed the caller's minimum confidence.
    if let Some(item) = evidence
        .iter()
        .find(|it| it.is_kept() || it.traits.is_weak_sign)
    {
        return item.agent_id();
    }
    let name = snapshot.variable(AGENT).filter(|value| is_name(value))?;
    // An agent that opens a terminal for a person leaves its own `AGENT=1` in it.
    let is_persons = |it: &Weighed| it.set_aside() == Some(Reason::PersonAtKeyboard);
    let is_left_over = text::is_yes(name) && evidence.iter().any(is_persons);
    (!is_left_over).then(|| registry.resolve(name.trim()).map_or(UNKNOWN, |it| &it.id))
}

/// `AGENT` also holds paths and logins, such as `/run/ssh.sock` and `pi@raspberrypi`.
pub fn is_name(value: &str) -> bool {
    text::fits_id(&value.trim().to_ascii_lowercase()) && !text::is_nobody(value)
}
