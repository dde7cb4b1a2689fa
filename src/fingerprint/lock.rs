//! Locks, and the one deadline that all the waits of a call share.

use super::files;
use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

/// A stopped process can hold a lock for ever.
const MAX_CALL_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
pub struct Deadline(Instant);

impl Deadline {
    pub fn start() -> Self {
        Self(Instant::now() + MAX_CALL_TIME)
    }

    /// For work that is not worth a wait.
    pub fn now() -> Self {
        Self(Instant::now())
    }

    pub fn has_passed(self) -> bool {
        Instant::now() >= self.0
    }
}

/// Creates the state folder and keeps other writers out of it until the result is dropped.
pub fn folder(path: &Path, deadline: Deadline) -> io::Result<File> {
    files::create_folder(path)?;
    // Windows cannot lock a folder.
    let handle = if cfg!(unix) {
        File::open(path)?
    } else {
        files::open_or_create(&path.join(".lock"))?
    };
    file(&handle, deadline)?;
    Ok(handle)
}

/// A free lock is taken even after the deadline.
pub fn file(file: &File, deadline: Deadline) -> io::Result<()> {
    // Some network file systems have no locks; writes there are still atomic one by one.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if deadline.has_passed() {
            return Err(io::Error::other("another process holds the lock"));
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(())
}
