//! What only `snapshot --unlisted` shows: an unlisted agent's name, and the names, never the values,
//! of the variables that each ancestor added.

use super::variables::UNLISTED_NAME;
use crate::evidence::{labels::PLACEHOLDER, variables::AI_AGENT};
use crate::snapshot::{Snapshot, Table};
use crate::system::{Live, Variables};
use crate::text;
use crate::verdict::Judgement;
use crate::verdict::overrides::{DETECT_AGENT, FORCED_NAME};

const MAX_NAME_BYTES: usize = 64;

/// Anything can stand in a variable that names an agent, a credential too.
pub fn hide_unlisted_agents(redacted: &mut Snapshot, judgement: &Judgement) {
    let unlisted = judgement.evidence.iter().filter(|it| it.traits.is_unlisted);
    let ids: Vec<_> = unlisted.filter_map(|it| it.agent_id()).collect();
    let entries = redacted.env.iter().map(|(name, value)| {
        let id = value.trim_end_matches("@0");
        match [AI_AGENT, DETECT_AGENT, FORCED_NAME].contains(&name) && ids.contains(&id) {
            true => (name, value.replacen(id, UNLISTED_NAME, 1)),
            false => (name, value.into()),
        }
    });
    redacted.env = entries.collect();
}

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
