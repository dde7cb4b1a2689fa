//! What ties a group of markers to a living agent.

use super::group::{Group, Pid};
use super::origin::{Origin, Placed};
use crate::evidence::Inheritance;
use crate::registry::{Level, Role};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tie {
    Ancestor,
    Name,
    Ended,
    Orphan,
    Setting,
    Free,
    Run,
}

impl Tie {
    pub fn of(group: &Group) -> Self {
        if group.is_below_agent() && lacks_its_variables(group) {
            Self::Name
        } else if group.is_below_agent() {
            Self::Ancestor
        } else if group.is_inherited_as(Inheritance::Anywhere) {
            Self::Free
        } else if group.pid() == Pid::Gone {
            Self::Ended
        } else if is_cut_off(group) {
            Self::Orphan
        } else if group.is_alone() && group.first.traits.is_weak_alone {
            Self::Setting
        } else if group.may_be_set_inside() {
            Self::Free
        } else {
            Self::Run
        }
    }
}

/// The agent has a sure variable for what it runs, and none of its variables is set.
fn lacks_its_variables(group: &Group) -> bool {
    let signals = group.listed.iter().flat_map(|agent| agent.env.iter());
    let mut markers = signals.filter(|it| it.meaning.role == Role::Marker);
    let is_set =
        |it: &&Placed| it.variable().is_some() && (it.role == Role::Marker || it.traits.is_pid);
    markers.any(|it| it.meaning.score >= f64::from(Level::High))
        && !group.related.iter().any(is_set)
}

/// Whether the chain shows that the setter is no ancestor any more.
fn is_cut_off(group: &Group) -> bool {
    let (chain, origin) = (group.chain, group.origin);
    let count = chain.ancestors.len();
    // A hidden shell sets no marker, so it cannot be the setter.
    let could_be_setter = |at: &usize| {
        !chain.is_shell(*at) || chain.has_adopted(*at) || group.trail.first_without == Some(*at)
    };
    let next = (0..count).find(|at| !group.trail.reaches(*at) && could_be_setter(at));
    let is_whole = count > 0 && chain.is_init(count - 1);
    matches!(origin, Origin::Gone(_))
        || (origin != Origin::Outside && next.is_some_and(|at| chain.has_adopted(at)))
        || (is_whole && group.pid() == Pid::Alive)
}
