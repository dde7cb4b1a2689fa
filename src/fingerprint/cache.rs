//! Each session's remembered answer, in `sessions/<key>/`.

use super::Source;
use super::lock::{self, Deadline};
use super::state::ID_FILE;
use super::stored::{self, Age, Entry};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

const SESSIONS: &str = "sessions";

const MAX_SESSIONS: usize = 256;
/// Spreads a huge backlog over a few calls.
const MAX_REMOVALS_PER_CALL: usize = 2500;

/// The place of one session's entry.
pub struct Slot {
    state_folder: PathBuf,
    folder: PathBuf,
    deadline: Deadline,
    pub key: String,
}

impl Slot {
    pub fn new(state_folder: &Path, session: &str, deadline: Deadline) -> Self {
        let key = digest(session);
        let sessions = state_folder.join(SESSIONS);
        let folder = is_safe_name(session)
            .then(|| sessions.join(session))
            .filter(|folder| stored::has_room(folder))
            .unwrap_or_else(|| sessions.join(format!("~{key}")));
        Self {
            state_folder: state_folder.into(),
            folder,
            deadline,
            key,
        }
    }

    pub fn file(&self) -> PathBuf {
        self.folder.join(ID_FILE)
    }

    /// A damaged or expired entry is deleted.
    pub fn read(&self) -> Option<Entry> {
        let usable =
            || stored::read(&self.folder).filter(|_| stored::age(&self.folder) != Age::Expired);
        if let Some(entry) = usable() {
            return Some(entry).filter(|entry| entry.key == self.key);
        }
        // It may only be half replaced, so look again under the lock.
        self.remove_if(|| usable().is_none());
        None
    }

    pub fn write(&self, entry: &Entry) -> io::Result<()> {
        let _lock = lock::folder(&self.state_folder, self.deadline)?;
        stored::write(&self.folder, entry)
    }

    pub fn clear(&self) {
        self.remove_if(|| true);
    }

    fn remove_if(&self, is_unwanted: impl Fn() -> bool) {
        if stored::is_ours(&self.folder)
            && let Ok(_lock) = lock::folder(&self.state_folder, self.deadline)
            && is_unwanted()
        {
            stored::remove(&self.folder);
        }
    }
}

/// 128-bit FNV-1a. It only has to keep honest sessions apart.
pub fn digest(text: &str) -> String {
    format!("{:032x}", const_fnv1a_hash::fnv1a_hash_str_128(text))
}

fn is_safe_name(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_windows_device =
        crate::text::is_any_of(stem, &["con", "prn", "aux", "nul", "com", "lpt"]);
    let is_plain = name
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    (1..=80).contains(&name.len()) && is_plain && !is_windows_device
}

/// Everything in `sessions`, ours or not.
fn list(state_folder: &Path, deadline: Deadline) -> Vec<PathBuf> {
    let entries = fs::read_dir(state_folder.join(SESSIONS))
        .into_iter()
        .flatten();
    entries
        .take_while(|_| !deadline.has_passed())
        .filter_map(|entry| Some(entry.ok()?.path()))
        .collect()
}

/// The caller holds the lock. An entry that the deadline spares still answers only while the same
/// id is declared.
pub fn void_declared(state_folder: &Path, deadline: Deadline) {
    list(state_folder, deadline)
        .iter()
        .take_while(|_| !deadline.has_passed())
        .filter(|folder| stored::read(folder).is_some_and(|entry| entry.source == Source::Declared))
        .for_each(|folder| stored::remove(folder));
}

/// Removes expired sessions, and the oldest of too many. It never removes the entry that was just
/// `written`, and without one it looks at ages only when there are too many.
pub fn prune(state_folder: &Path, written: Option<&Slot>, deadline: Deadline) {
    let listed = list(state_folder, deadline);
    if listed.len() <= MAX_SESSIONS && written.is_none() {
        return;
    }
    let mut newest_first: Vec<(Age, &PathBuf)> = listed
        .iter()
        .take_while(|_| !deadline.has_passed())
        .filter(|folder| written.is_none_or(|slot| slot.folder != **folder))
        .filter(|folder| stored::is_ours(folder))
        .map(|folder| (stored::age(folder), folder))
        .collect();
    newest_first.sort_unstable_by_key(|(age, _)| *age);
    let unexpired = newest_first.partition_point(|(age, _)| *age != Age::Expired);
    let room = MAX_SESSIONS - usize::from(written.is_some());
    let unwanted = &newest_first[unexpired.min(room)..];
    if !unwanted.is_empty()
        && let Ok(_lock) = lock::folder(state_folder, deadline)
    {
        unwanted
            .iter()
            .rev()
            .take(MAX_REMOVALS_PER_CALL)
            .take_while(|_| !deadline.has_passed())
            .for_each(|(_, folder)| stored::remove(folder));
    }
}
