//! A signal with what the rows have made of it.

use super::chain::Chain;
use super::marker::Marker;
use super::origin::{Origin, Placed};
use super::reasons::{Doubt, Reason};
use super::rows::Row;
use crate::registry::{Registry, Role};
use std::ops::Deref;

#[derive(Clone, Debug, Default)]
pub struct Weighed {
    pub placed: Placed,
    /// The row that decided for a marker, or that set aside the markers beside a detail.
    pub row: Option<&'static Row>,
    /// Its process is the parent of a fork of itself, which counts for both.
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

pub fn weigh(
    all: Vec<Placed>,
    rows: &'static [Row],
    chain: &Chain,
    registry: &Registry,
) -> Vec<Weighed> {
    let row_for = |item: &Placed| {
        let is_marker = item.role == Role::Marker || item.process.is_some();
        let marker = is_marker.then(|| Marker::new(item, &all, chain, registry))?;
        rows.iter().find(|row| (row.applies)(&marker))
    };
    let applying: Vec<_> = all.iter().map(row_for).collect();
    let weigh = |(placed, row)| Weighed {
        placed,
        row,
        ..Weighed::default()
    };
    let mut weighed: Vec<_> = all.into_iter().zip(applying).map(weigh).collect();
    for at in 0..weighed.len() {
        let item = &weighed[at];
        weighed[at].is_repeat = weighed.iter().any(|other| is_fork_of(other, item, chain));
        if weighed[at].role == Role::Detail && weighed[at].row.is_none() {
            weighed[at].row = row_that_sets_aside(weighed[at].origin, &weighed);
        }
    }
    weighed
}

fn is_fork_of(child: &Weighed, parent: &Weighed, chain: &Chain) -> bool {
    let by_name = |item: &Weighed| item.process.filter(|_| item.depth.is_some());
    let Some((below, above)) = by_name(child).zip(by_name(parent)) else {
        return false;
    };
    above == below + 1
        && child.agent_id() == parent.agent_id()
        && child.set_aside().is_none()
        && chain
            .ancestors
            .get(above)
            .is_some_and(|it| it.runs_same_as(&chain.ancestors[below]))
}

/// A detail or a session id goes with the markers that came from the same place.
pub fn row_that_sets_aside(origin: Origin, all: &[Weighed]) -> Option<&'static Row> {
    let mut beside = all
        .iter()
        .filter(|it| it.role == Role::Marker && it.origin == origin);
    let first = beside.next().filter(|it| !it.is_kept())?;
    first.row.filter(|_| !beside.any(Weighed::is_kept))
}

impl Weighed {
    pub fn set_aside(&self) -> Option<Reason> {
        self.row?.sets_aside
    }

    /// Why this marker cannot tell a person from its agent.
    pub fn doubt(&self) -> Option<Doubt> {
        self.row.filter(|_| self.role == Role::Marker)?.doubt
    }

    /// A marker that no row has set aside.
    pub fn is_kept(&self) -> bool {
        self.role == Role::Marker && self.set_aside().is_none()
    }

    /// Whether the verdict names its agent.
    pub fn is_in_verdict(&self) -> bool {
        matches!(
            self.uncounted,
            None | Some(Reason::Outer | Reason::Ambiguous)
        )
    }

    /// A marker that was set aside counts as a hint does.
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
