//! How a group of markers is linked to an agent that is still running.

use super::group::{Group, Pid};
use super::origin::{Origin, Placed};
use crate::evidence::Inheritance;
use crate::registry::{Level, Role};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AgentLink {
    /// The agent is an ancestor, by its name or its pid.
    Ancestor,
    /// The agent is an ancestor, but the variables that it usually sets are missing.
    UnmarkedAncestor,
    /// The agent's pid is gone.
    Ended,
    /// Whoever set the markers is no longer an ancestor.
    LeftBehind,
    /// The marker is alone, and people have it too.
    AlsoSetByPeople,
    /// Someone could have typed the markers, or the agent has a whole machine to itself.
    CouldBeTyped,
    /// Nobody types these markers, so an agent that we cannot see has set them.
    SetByAgent,
}

impl AgentLink {
    pub fn of(group: &Group) -> Self {
        if group.is_below_agent() && lacks_its_variables(group) {
            Self::UnmarkedAncestor
        } else if group.is_below_agent() {
            Self::Ancestor
        } else if group.is_inherited_as(Inheritance::Anywhere) {
            Self::CouldBeTyped
        } else if group.pid() == Pid::Gone {
            Self::Ended
        } else if is_left_behind(group) {
            Self::LeftBehind
        } else if group.is_alone() && group.first.traits.is_weak_alone {
            Self::AlsoSetByPeople
        } else if group.may_be_set_inside() {
            Self::CouldBeTyped
        } else {
            Self::SetByAgent
        }
    }
}

/// Whether the agent normally sets a strong marker, yet none of its variables is here.
fn lacks_its_variables(group: &Group) -> bool {
    let signals = group.listed.iter().flat_map(|agent| agent.env.iter());
    let mut markers = signals.filter(|it| it.meaning.role == Role::Marker);
    let is_set =
        |it: &&Placed| it.variable().is_some() && (it.role == Role::Marker || it.traits.is_pid);
    markers.any(|it| it.meaning.score >= f64::from(Level::High))
        && !group.related.iter().any(is_set)
}

/// Whether the chain shows that the setter is no ancestor any more.
fn is_left_behind(group: &Group) -> bool {
    let (chain, origin) = (group.chain, group.origin);
    let count = chain.ancestors.len();
    // Shells do not set markers by themselves, so one whose variables are hidden is passed over.
    let could_be_setter = |at: &usize| {
        !chain.is_shell(*at) || chain.has_adopted(*at) || group.trail.first_without == Some(*at)
    };
    let next = (0..count).find(|at| !group.trail.reaches(*at) && could_be_setter(at));
    let is_whole = count > 0 && chain.is_init(count - 1);
    matches!(origin, Origin::Gone(_))
        || (origin != Origin::Outside && next.is_some_and(|at| chain.has_adopted(at)))
        || (is_whole && group.pid() == Pid::Alive)
}
