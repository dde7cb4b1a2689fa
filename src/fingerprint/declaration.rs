//! The CLI that a person has named for when nothing else decides.

use super::audit::{self, Event};
use super::state::ID_FILE;
use super::{Source, State, cache, files, lock};
use crate::input::Fallible;
use crate::registry::Registry;
use crate::registry::tiers;
use serde::Serialize;
use std::fs;
use std::io::{self, ErrorKind::*};
use std::path::Path;

const MAX_REASON_CHARS: usize = 1000;

#[derive(Serialize)]
pub struct Declared<'a> {
    pub id: &'a str,
    pub tier: &'static str,
    pub source: Source,
    pub file: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Forgotten {
    /// Whether there was a declaration.
    pub forgotten: bool,
    /// Lintel's declaration, where there is one. It still applies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_alone: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// Ours, else Lintel's. A file that names no listed id is passed over with a warning, and left as it is.
pub fn read<'a>(
    state: &State,
    registry: &'a Registry,
    warnings: &mut Vec<String>,
) -> Option<&'a str> {
    // The audit log warns of a state folder that cannot be used.
    let own_file = state.folder().is_ok().then(|| state.path(ID_FILE));
    let places = [("the", own_file), ("Lintel's", state.lintel_file())];
    places.into_iter().find_map(|(whose, path)| {
        let skip = |cause| warnings.push(format!("{whose} declaration was not read: {cause}"));
        let path = path?.map_err(skip).ok()?;
        let id = match files::read_small(&path) {
            Ok(text) => tiers::listed_id(&text, registry),
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return None,
            Err(error) => Err(error.to_string()),
        };
        id.map_err(|cause| warnings.push(format!("{} was ignored: {cause}", path.display())))
            .ok()
    })
}

/// `id` is one that [`tiers::listed_id`] gave.
///
/// # Errors
/// The reason is too long, or the folder cannot be written. An earlier declaration then stays.
pub fn declare<'a>(
    id: &'a str,
    reason: Option<&str>,
    state: &State,
    registry: &Registry,
) -> Fallible<Declared<'a>> {
    if reason.is_some_and(|reason| reason.chars().count() > MAX_REASON_CHARS) {
        return Err("the reason is longer than the limit of 1,000 characters".into());
    }
    let folder = &state.folder()?;
    let path = state.path(ID_FILE)?;
    let file = path.display().to_string();
    let mut warnings = Vec::new();
    let written = lock::folder(folder, state.deadline).and_then(|_lock| {
        if files::is_taken(&path) && !is_declaration(&path, state, registry) {
            warnings.push(keep_under_another_name(&path)?);
        }
        files::replace(folder, ID_FILE, &format!("{id}\n"))?;
        cache::void_declared(state);
        Ok(())
    });
    written.map_err(|error| format!("cannot write {file}: {error}"))?;
    warnings.extend(audit::record(&[Event::Declaration { id, reason }], state));
    Ok(Declared {
        id,
        tier: tiers::tier_of(id, registry).id,
        source: Source::Declared,
        file,
        warnings,
    })
}

/// An id from a file of agents is listed only while that file is given, but the log remembers it.
fn is_declaration(path: &Path, state: &State, registry: &Registry) -> bool {
    files::read_small(path).is_ok_and(|text| {
        tiers::listed_id(&text, registry).is_ok() || audit::has_declared(text.trim(), state)
    })
}

/// Returns a warning that gives the new name.
fn keep_under_another_name(path: &Path) -> io::Result<String> {
    let kept = (1..1000)
        .map(|number| path.with_added_extension(format!("kept-{number}")))
        .find(|kept| !files::is_taken(kept))
        .filter(|_| !path.is_dir())
        .ok_or_else(|| io::Error::other("something else is in its place"))?;
    fs::rename(path, &kept)?;
    Ok(format!(
        "{ID_FILE} named no listed id; it is kept as {}",
        kept.display()
    ))
}

/// Removes the declaration, unless it is Lintel's. A file that names no listed id stays too.
///
/// # Errors
/// The declaration is there and cannot be removed.
pub fn forget(state: &State, registry: &Registry) -> Fallible<Forgotten> {
    let folder = &state.folder()?;
    let file = state.path(ID_FILE)?;
    let lintel_file = state
        .lintel_file()
        .into_iter()
        .flatten()
        .find(|it| it.exists());
    let is_lintels = lintel_file
        .as_ref()
        .is_some_and(|path| is_same_folder(files::parent(path), folder));
    let is_removable = || !is_lintels && is_declaration(&file, state, registry);
    let removed = lock::folder(folder, state.deadline).and_then(|_lock| {
        cache::void_declared(state);
        is_removable().then(|| fs::remove_file(&file)).transpose()
    });
    let forgotten = match removed {
        Ok(removed) => removed.is_some(),
        Err(_) if !is_removable() => false,
        Err(error) => return Err(format!("cannot remove {}: {error}", file.display())),
    };
    let mut warnings = Vec::new();
    if !forgotten && !is_lintels && files::is_taken(&file) {
        warnings.push(format!(
            "{} was left alone: it names no listed id",
            file.display()
        ));
    }
    warnings.extend(audit::record(&[Event::Forget], state));
    Ok(Forgotten {
        forgotten,
        left_alone: lintel_file.map(|path| path.display().to_string()),
        warnings,
    })
}

fn is_same_folder(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}
