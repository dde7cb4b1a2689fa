//! Each session's remembered answer, in `sessions/<key>/`.

use super::lock::{self, Deadline};
use super::state::ID_FILE;
use super::stored::{self, Age, Entry};
use super::{Source, State, files};
use crate::input::Fallible;
use crate::text;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

const SESSIONS: &str = "sessions";

const MAX_SESSIONS: usize = 256;
/// These two spread a huge backlog over many calls, so that none of them is slow.
const MAX_LISTED_PER_CALL: usize = 1024;
const MAX_REMOVALS_PER_CALL: usize = 4;

/// The state folder, if the sessions in it can be reached too.
pub fn state_folder(state: &State) -> Fallible<PathBuf> {
    state.path(SESSIONS).and_then(|_| state.folder())
}

/// The place of one session's entry.
pub struct Slot {
    state_folder: PathBuf,
    folder: PathBuf,
    deadline: Deadline,
    pub key: String,
}

impl Slot {
    /// A session that `is_private` gives its name to no new folder.
    pub fn new(state_folder: &Path, session: &str, is_private: bool, deadline: Deadline) -> Self {
        let key = text::digest(session.as_bytes());
        let sessions = state_folder.join(SESSIONS);
        let nameless = sessions.join(format!("~{key}"));
        let may_be_named = !is_private && !files::is_taken(&nameless);
        let folder = is_safe_name(session)
            .then(|| sessions.join(session))
            .filter(|folder| stored::has_room(folder) && (may_be_named || stored::is_ours(folder)))
            .unwrap_or(nameless);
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

fn is_safe_name(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_windows_device = text::is_any_of(stem, &["con", "prn", "aux", "nul", "com", "lpt"]);
    let is_plain = name
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    (1..=80).contains(&name.len()) && is_plain && !is_windows_device
}

/// What is in `sessions`, ours or not.
fn list(state_folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(state_folder.join(SESSIONS)).into_iter();
    let first = entries.flatten().take(MAX_LISTED_PER_CALL);
    first.filter_map(|entry| Some(entry.ok()?.path())).collect()
}

/// The caller holds the lock. An entry that the limits spare still answers only while the same
/// id is declared.
pub fn void_declared(state: &State) {
    let listed = state_folder(state).map(|folder| list(&folder));
    listed
        .iter()
        .flatten()
        .take_while(|_| !state.deadline.has_passed())
        .filter(|folder| stored::read(folder).is_some_and(|entry| entry.source == Source::Declared))
        .for_each(|folder| stored::remove(folder));
}

/// Removes a few expired sessions, or the oldest of too many. It never removes the entry `in_use`,
/// and unless that one `is_new`, it looks at ages only when there are too many.
pub fn prune(state_folder: &Path, in_use: Option<&Slot>, is_new: bool, deadline: Deadline) {
    let listed = list(state_folder);
    if listed.len() <= MAX_SESSIONS && !is_new {
        return;
    }
    let in_use = in_use.map(|it| &it.folder).filter(|it| files::is_taken(it));
    let room = MAX_SESSIONS - usize::from(in_use.is_some());
    let mut newest_first: Vec<(Age, &PathBuf)> = listed
        .iter()
        .take_while(|_| !deadline.has_passed())
        .filter(|folder| in_use != Some(folder) && stored::is_ours(folder))
        .take(room + MAX_REMOVALS_PER_CALL)
        .map(|folder| (stored::age(folder), folder))
        .collect();
    newest_first.sort_unstable_by_key(|(age, _)| *age);
    let unexpired = newest_first.partition_point(|(age, _)| *age != Age::Expired);
    let unwanted = &newest_first[unexpired.min(room)..];
    if !unwanted.is_empty()
        && let Ok(_lock) = lock::folder(state_folder, Deadline::now())
    {
        let oldest = unwanted.iter().rev().take(MAX_REMOVALS_PER_CALL);
        oldest.for_each(|(_, folder)| stored::remove(folder));
    }
}
