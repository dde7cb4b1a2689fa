//! Tells a CI job from an agent that sets `CI` to keep its commands from prompting.

use crate::registry::programs;
use crate::snapshot::Snapshot;
use crate::verdict::chain::Chain;

pub const CI: &str = "CI";

/// The groups of names that show a CI job. Spaces separate the names of one group.
pub fn set_variables(is_set: &dyn Fn(&str) -> bool) -> impl Iterator<Item = &'static str> {
    let groups = programs::CI_VARIABLES.iter().copied();
    groups.filter(move |names| names.split(' ').all(is_set))
}

pub fn has_vendor_variable(snapshot: &Snapshot) -> bool {
    set_variables(&|name| snapshot.variable(name).is_some()).any(|names| names != CI)
}

/// Whether the ancestor at `index` runs inside a CI job.
pub fn is_in_job(index: usize, chain: &Chain) -> bool {
    has_vendor_variable(chain.snapshot)
        || (chain.snapshot.variable(CI).is_some() && chain.got_from_above(index, CI) == Some(true))
}
