//! Where the state lives.

use super::lock::Deadline;
use super::remote;
use crate::input::Fallible;
use crate::snapshot::Platform;
use crate::system::{Variables, files::Mounts};
use crate::text;
use std::path::{Path, PathBuf};

pub const ID_FILE: &str = "cli-id.txt";

/// `off` keeps the cache from being read or written.
const CACHE: &str = "DETECT_AGENT_CACHE";

/// Locate it anew for each call, because that starts the call's deadline.
/// No file is touched until one of its paths is asked for.
pub struct State {
    folder: Fallible<PathBuf>,
    audit_log: Option<PathBuf>,
    home: Option<PathBuf>,
    mounts: Mounts,
    pub(super) is_cache_off: bool,
    pub(super) deadline: Deadline,
}

impl State {
    pub fn locate(folder: Option<&str>, audit_log: Option<&str>, variables: &Variables) -> Self {
        let folder = folder
            .map(PathBuf::from)
            .or_else(|| path_in("DETECT_AGENT_HOME", variables))
            .or_else(|| Some(per_user_state(variables)?.join(env!("CARGO_PKG_NAME"))))
            .ok_or_else(|| "there is no home folder; set DETECT_AGENT_HOME".into());
        Self {
            folder,
            audit_log: audit_log.map(PathBuf::from),
            home: home(variables),
            mounts: Mounts::default(),
            is_cache_off: variables.get(CACHE).is_some_and(|it| text::is_nobody(&it)),
            deadline: Deadline::start(),
        }
    }

    pub(super) fn folder(&self) -> Fallible<PathBuf> {
        self.usable(self.folder.clone()?)
    }

    /// Anything in the folder can be a link into another mount, so each path is checked by itself.
    pub(super) fn path(&self, name: impl AsRef<Path>) -> Fallible<PathBuf> {
        self.usable(self.folder()?.join(name))
    }

    pub(super) fn audit_log(&self) -> Fallible<PathBuf> {
        match &self.audit_log {
            Some(path) => self.usable(path.clone()),
            None => self.path(Path::new("audit").join("cli-detect.jsonl")),
        }
    }

    /// Lintel's declaration, which is only ever read.
    pub(super) fn lintel_file(&self) -> Option<Fallible<PathBuf>> {
        Some(self.usable(self.home.as_ref()?.join(".lintel").join(ID_FILE)))
    }

    fn usable(&self, path: PathBuf) -> Fallible<PathBuf> {
        // Node puts this character in place of bytes that are not UTF-8, which names another folder.
        if path.to_str().is_some_and(|it| it.contains('\u{fffd}')) {
            return Err(format!("{} is not UTF-8", path.display()));
        }
        remote::check(&path, &self.mounts).map_err(|error| error.to_string())?;
        Ok(path)
    }
}

/// Variables reach us as text, but the process's own copy has the path's real bytes.
fn path_in(name: &str, variables: &Variables) -> Option<PathBuf> {
    let text = variables.get(name)?;
    let bytes = std::env::var_os(name).filter(|own| own.to_string_lossy() == text);
    Some(bytes.unwrap_or(text.into()).into())
}

fn home(variables: &Variables) -> Option<PathBuf> {
    let is_windows = variables.platform() == Platform::Win32;
    let profile = is_windows.then(|| path_in("USERPROFILE", variables));
    profile.flatten().or_else(|| path_in("HOME", variables))
}

fn per_user_state(variables: &Variables) -> Option<PathBuf> {
    let absolute = |name| path_in(name, variables).filter(|path| path.is_absolute());
    let in_home = |rest| Some(home(variables)?.join(rest));
    match variables.platform() {
        Platform::Win32 => absolute("LOCALAPPDATA").or_else(|| in_home(r"AppData\Local")),
        Platform::Darwin => in_home("Library/Application Support"),
        Platform::Linux | Platform::Other => {
            absolute("XDG_STATE_HOME").or_else(|| in_home(".local/state"))
        }
    }
}
