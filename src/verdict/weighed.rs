//! A signal together with the rule that was applied to it.

use super::chain::Chain;
use super::group::Group;
use super::origin::{Origin, Placed};
use super::overrides;
use super::reasons::{Doubt, Reason};
use super::table::Ruling;
use crate::evidence::variables::AI_AGENT;
use crate::registry::{Registry, Role};
use std::ops::Deref;

#[derive(Clone, Debug, Default)]
pub struct Weighed {
    pub placed: Placed,
    /// The rule for a marker. A detail has one only if the markers from the same origin were set aside.
    pub ruling: Option<Ruling>,
    /// The marker was forwarded, as into a container, together with this doubt.
    pub(super) forwarded_doubt: Option<Doubt>,
    /// Its process has forked itself, and only the fork counts.
    is_repeat: bool,
    /// `None` for a signal that counts for the detected agent.
    pub uncounted: Option<Reason>,
}

impl Deref for Weighed {
    type Target = Placed;

    fn deref(&self) -> &Placed {
        &self.placed
    }
}

/// Applies a rule to each marker. `rule_on` is `None` where an override decides instead.
pub fn weigh(
    all: Vec<Placed>,
    rule_on: Option<&dyn Fn(&Group) -> Ruling>,
    chain: &Chain,
    registry: &Registry,
) -> Vec<Weighed> {
    let forwarded = overrides::forwarded_doubt(chain.snapshot, registry);
    let mut weighed: Vec<Weighed> = Vec::new();
    for item in &all {
        let is_marker = item.role == Role::Marker || item.process.is_some();
        let in_group = |it: &&Weighed| it.agent_id() == item.agent_id() && it.origin == item.origin;
        let decide = |rule_on: &dyn Fn(&Group) -> Ruling| {
            let earlier = weighed.iter().filter(in_group).find_map(|it| it.ruling);
            earlier.unwrap_or_else(|| rule_on(&Group::of(item, &all, chain, registry)))
        };
        // Only these two are forwarded. An agent that really runs here sets other markers, and stays sure.
        let can_be_forwarded = item.variable() == Some(AI_AGENT) || item.traits.is_session;
        let is_named = |id| item.traits.is_unlisted || item.agent_id() == Some(id);
        let doubt = forwarded
            .iter()
            .find(|it| can_be_forwarded && is_named(&*it.id));
        weighed.push(Weighed {
            placed: item.clone(),
            ruling: rule_on.filter(|_| is_marker).map(decide),
            forwarded_doubt: doubt.map(|it| it.reason),
            ..Weighed::default()
        });
    }
    for at in 0..weighed.len() {
        let item = &weighed[at];
        weighed[at].is_repeat = weighed.iter().any(|other| is_fork_of(other, item, chain));
        if weighed[at].role == Role::Detail && weighed[at].ruling.is_none() {
            weighed[at].ruling = ruling_that_sets_aside(weighed[at].origin, &weighed);
        }
    }
    weighed
}

fn is_fork_of(child: &Weighed, parent: &Weighed, chain: &Chain) -> bool {
    let by_name = |item: &Weighed| item.process.filter(|_| item.depth.is_some());
    let Some((below, above)) = by_name(child).zip(by_name(parent)) else {
        return false;
    };
    let process = chain.ancestors.get(above);
    above == below + 1
        && child.agent_id() == parent.agent_id()
        && child.set_aside().is_none()
        && process.is_some_and(|it| it.runs_same_as(&chain.ancestors[below]))
}

/// The rule that set aside every marker from this origin, if one did. A detail or a session id from
/// there is then set aside too.
pub fn ruling_that_sets_aside(origin: Origin, all: &[Weighed]) -> Option<Ruling> {
    let is_beside = |it: &&Weighed| it.role == Role::Marker && it.origin == origin;
    let mut beside = all.iter().filter(is_beside);
    let first = beside.next().filter(|it| !it.is_kept())?;
    first.ruling.filter(|_| !beside.any(Weighed::is_kept))
}

impl Weighed {
    pub fn set_aside(&self) -> Option<Reason> {
        self.ruling?.rule.set_aside
    }

    /// Why this marker cannot tell a person from its agent.
    pub fn doubt(&self) -> Option<Doubt> {
        let ruling = self.ruling.filter(|_| self.role == Role::Marker)?;
        ruling.rule.unsure.or(self.forwarded_doubt)
    }

    /// A marker that no rule has set aside.
    pub fn is_kept(&self) -> bool {
        self.role == Role::Marker && self.set_aside().is_none()
    }

    /// Whether its agent appears in the verdict, as the winner, an outer agent or an ambiguous one.
    pub fn is_in_verdict(&self) -> bool {
        let is_named = |reason| matches!(reason, Reason::Outer | Reason::Ambiguous);
        self.uncounted.is_none_or(is_named)
    }

    /// A marker that was set aside counts only as a hint does, with `include_hints`.
    pub fn can_count(&self, include_hints: bool) -> bool {
        let is_hint = self.role != Role::Detail && self.agent.is_some();
        !self.is_repeat && (self.is_kept() || (include_hints && is_hint))
    }

    pub fn why_it_cannot_count(&self) -> Reason {
        self.set_aside().unwrap_or(match self.role {
            _ if self.agent.is_none() => Reason::Stdio,
            Role::Marker => Reason::Repeat,
            Role::Host => Reason::Host,
            Role::Hint => Reason::Hint,
            Role::Detail => Reason::Detail,
        })
    }
}
