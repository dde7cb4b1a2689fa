//! One session's folder on disk. The user can have chosen a state folder that holds other things,
//! so nothing here replaces or removes a file until the folder is shown to be ours.

use super::state::ID_FILE;
use super::{Source, files};
use crate::input::FormatVersion;
use serde::{Deserialize, Serialize};
use std::fs;
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

const ENTRY_FILE: &str = "entry.json";
/// The entry is the proof of ownership, so it is removed last.
const OUR_FILES: [&str; 3] = [files::PENDING_FILE, ID_FILE, ENTRY_FILE];

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_AGE: Duration = DAY.saturating_mul(30);
/// A file server's clock can be ahead of ours.
const MAX_CLOCK_SKEW: Duration = DAY;

#[derive(Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub version: FormatVersion,
    pub id: String,
    pub source: Source,
    /// The session's digest: two keys can share a folder where file names ignore case.
    pub key: String,
    /// The digest of the agent's own session id, which tells a nested agent from the outer one.
    pub agent_session: Option<String>,
}

/// Sorts from the most to the least worth keeping.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub enum Age {
    Past(Duration),
    /// Dated a little in the future, so its real age is unknown.
    Ahead,
    Expired,
}

pub fn age(folder: &Path) -> Age {
    let now = SystemTime::now();
    let age_of = |path: &Path| {
        let written = fs::symlink_metadata(path).ok()?.modified().ok()?;
        Some(match now.duration_since(written) {
            Ok(age) if age <= MAX_AGE => Age::Past(age),
            Err(ahead) if ahead.duration() <= MAX_CLOCK_SKEW => Age::Ahead,
            _ => Age::Expired,
        })
    };
    // Copying or restoring a folder can renew one date and keep the other.
    age_of(folder)
        .max(age_of(&folder.join(ENTRY_FILE)))
        .unwrap_or(Age::Expired)
}

fn is_real_folder(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_dir())
}

fn is_digest(text: &str) -> bool {
    text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn read_entry_file(folder: &Path) -> Option<Entry> {
    let path = folder.join(ENTRY_FILE);
    if !is_real_folder(folder) || !files::is_plain_file(&path) {
        return None;
    }
    let entry: Entry = serde_json::from_str(&files::read_small(&path).ok()?).ok()?;
    is_digest(&entry.key).then_some(entry)
}

/// The proof is an entry in our format, or a `~<digest>` name, which only we give.
pub fn is_ours(folder: &Path) -> bool {
    let has_our_name = folder
        .file_name()
        .and_then(|name| name.to_str()?.strip_prefix('~'))
        .is_some_and(is_digest);
    (has_our_name && is_real_folder(folder)) || read_entry_file(folder).is_some()
}

/// Whether an entry can be written here without replacing anything of someone else's.
pub fn has_room(folder: &Path) -> bool {
    if !is_real_folder(folder) {
        return !files::is_taken(folder);
    }
    // Listed before the proof is read, since a writer adds the proof first.
    let taken: Vec<_> = [ID_FILE, ENTRY_FILE]
        .map(|name| folder.join(name))
        .into_iter()
        .filter(|path| files::is_taken(path))
        .collect();
    taken.is_empty() || (is_ours(folder) && taken.iter().all(|path| files::is_plain_file(path)))
}

/// `None` where the entry is missing or damaged.
pub fn read(folder: &Path) -> Option<Entry> {
    let entry = read_entry_file(folder)?;
    // A link could lead into a mount that does not answer.
    let path = Some(folder.join(ID_FILE)).filter(|path| files::is_plain_file(path))?;
    let id = files::read_small(&path).ok()?;
    (id.trim() == entry.id).then_some(entry)
}

/// The caller holds the lock.
pub fn write(folder: &Path, entry: &Entry) -> io::Result<()> {
    if !has_room(folder) {
        let cause = format!("{} holds something else", folder.display());
        return Err(io::Error::other(cause));
    }
    let is_new = !files::is_taken(folder);
    files::create_folder(folder)?;
    let written = files::replace(folder, ENTRY_FILE, &(crate::text::to_json(entry) + "\n"))
        .and_then(|()| files::replace(folder, ID_FILE, &format!("{}\n", entry.id)));
    if written.is_err() {
        remove(folder);
        if is_new {
            let _ = fs::remove_dir(folder);
        }
    }
    written
}

/// Removes our files, and the folder if that empties it. The caller holds the lock.
pub fn remove(folder: &Path) {
    if !is_ours(folder) {
        return;
    }
    for path in OUR_FILES.map(|name| folder.join(name)) {
        if files::is_plain_file(&path) {
            let _ = fs::remove_file(path);
        }
    }
    let _ = fs::remove_dir(folder);
}
