//! A home folder can be on a server, which must hold the state while it runs and block no call once it stops.

use crate::system::files::Mounts;
use std::path::{self, Path};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;
use std::{fs, io};

const MAX_WAIT: Duration = Duration::from_secs(2);

/// The mounts that have not answered, each with the thread that still waits for it.
static SILENT: Mutex<Vec<(String, JoinHandle<()>)>> = Mutex::new(Vec::new());

/// # Errors
/// The path is on a remote mount that does not answer.
pub fn check(path: &Path, mounts: &Mounts) -> io::Result<()> {
    let path = path::absolute(path)?;
    let text = path.to_string_lossy().into_owned();
    let Some(mount) = mounts.remote_folder_of(&text) else {
        return Ok(());
    };
    let mut silent = SILENT.lock().unwrap_or_else(PoisonError::into_inner);
    silent.retain(|(_, thread)| !thread.is_finished());
    if silent.iter().all(|(folder, _)| folder != mount) {
        let (answer, answered) = mpsc::channel();
        // Opening a folder asks the server, where a cache could answer a `stat`.
        let ask = move || _ = answer.send(path.ancestors().any(|it| fs::read_dir(it).is_ok()));
        let thread = Builder::new().spawn(ask)?;
        if answered.recv_timeout(MAX_WAIT).is_ok() {
            return Ok(());
        }
        silent.push((mount.into(), thread));
    }
    Err(io::Error::other(format!("{mount} does not answer")))
}
