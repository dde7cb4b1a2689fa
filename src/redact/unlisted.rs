//! `snapshot --unlisted`: the names, never the values, of the variables that each ancestor added.

use crate::evidence::labels::PLACEHOLDER;
use crate::snapshot::{Snapshot, Table};
use crate::system::{Live, Variables};
use crate::text;

const MAX_NAME_BYTES: usize = 64;

/// What an ancestor with a hidden environment added shows at the next one that can be read.
pub fn note_added_variables(snapshot: &mut Snapshot, live: &mut Live, own: &Variables) {
    let mut below = own.read(&["*"]);
    for process in snapshot.ancestors.iter_mut().flatten() {
        if let Some(started) = live.starting_environment(process) {
            process.added = Some(added_names(&started, &below));
            below = started;
        }
    }
}

/// The variables that are new below, or have another value there.
fn added_names(started: &Table, below: &Table) -> Vec<String> {
    let changed = below
        .iter()
        .filter(|(name, value)| started.get(name) != Some(value));
    let shown = changed.map(|(name, _)| {
        let is_plain = name.len() <= MAX_NAME_BYTES && text::is_made_of(name, b"_");
        if is_plain { name } else { PLACEHOLDER }
    });
    shown.map(String::from).collect()
}
