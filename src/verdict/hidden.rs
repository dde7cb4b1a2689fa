//! A fact that could not be read is unknown, not false. This lists each way that such facts could be,
//! and an answer is sure only if it holds for all of them.

use super::chain::Trail;
use super::gate;
use super::group::Group;
use super::origin;
use crate::registry::programs::Program;

/// The group as it would be for each possible setter of its markers, with and without a client on
/// each multiplexer whose clients are unknown. It is empty where nothing is hidden.
pub fn possibilities<'a>(group: &Group<'a>, is_guess_a_person: bool) -> Vec<Group<'a>> {
    let setters = possible_setters(group, is_guess_a_person).into_iter();
    let mut all: Vec<_> = setters.map(|at| with_setter(group, at)).collect();
    let is_unknown = |at| group.is_multiplexer(at) && group.has_client(at).is_none();
    if (0..group.chain.ancestors.len()).any(is_unknown) {
        if all.is_empty() {
            all.push(group.clone());
        }
        let with_clients = |each: Group<'a>| {
            [true, false].map(|has_client| Group {
                assumed_client: Some(has_client),
                ..each.clone()
            })
        };
        all = all.into_iter().flat_map(with_clients).collect();
    }
    all
}

/// The ancestors between the last that is known to have the markers and the first that is known to
/// lack them. The index past the last ancestor stands for someone outside the chain.
fn possible_setters(group: &Group, is_guess_a_person: bool) -> Vec<usize> {
    let (chain, trail) = (group.chain, group.trail);
    let has_variable = group.members.iter().any(|it| it.variable().is_some());
    let count = chain.ancestors.len();
    let nearest = trail.last_holder.map_or(0, |at| at + 1);
    let farthest = trail.first_without.unwrap_or(count);
    // An agent that is an ancestor is at work, wherever its variables came from.
    if !has_variable || group.is_below_agent() || nearest >= farthest {
        return Vec::new();
    }
    // Only root can read a machine's first process, and no agent has started that.
    let is_machine = chain.is_init(count - 1) && chain.program(count - 1) == Some(Program::Adopter);
    // A marker that a person has typed must not stop that person at a guard.
    let is_harmless = |at: usize| is_guess_a_person && at < count && gate::is_by_hand(at, chain);
    (nearest..=farthest)
        .filter(|at| (*at < count || !is_machine) && !is_harmless(*at))
        .collect()
}

fn with_setter<'a>(group: &Group<'a>, setter: usize) -> Group<'a> {
    let trail = Trail {
        last_holder: setter.checked_sub(1),
        first_without: Some(setter).filter(|at| *at < group.chain.ancestors.len()),
    };
    Group {
        origin: origin::of_trail(trail, &[], group.chain),
        trail,
        ..group.clone()
    }
}
