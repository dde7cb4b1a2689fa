//! Where the state lives.

use super::lock::Deadline;
use super::remote;
use crate::input::Fallible;
use crate::snapshot::Platform;
use crate::system::{Variables, files::Mounts};
use std::path::{Path, PathBuf};

pub const ID_FILE: &str = "cli-id.txt";

/// Locate it anew for each call, because that starts the call's deadline.
pub struct State {
    folder: Fallible<PathBuf>,
    pub(super) audit_log: Fallible<PathBuf>,
    /// Lintel's declaration, which is only ever read.
    pub(super) lintel_file: Option<Fallible<PathBuf>>,
    pub(super) deadline: Deadline,
}

impl State {
    pub fn locate(folder: Option<&str>, audit_log: Option<&str>, variables: &Variables) -> Self {
        let mounts = Mounts::default();
        let usable = |path: PathBuf| {
            // Node puts this character in place of bytes that are not UTF-8, which names another folder.
            if path.to_str().is_some_and(|it| it.contains('\u{fffd}')) {
                return Err(format!("{} is not UTF-8", path.display()));
            }
            remote::check(&path, &mounts).map_err(|error| error.to_string())?;
            Ok(path)
        };
        let folder = folder
            .map(PathBuf::from)
            .or_else(|| path_in("DETECT_AGENT_HOME", variables))
            .or_else(|| Some(per_user_state(variables)?.join(env!("CARGO_PKG_NAME"))))
            .ok_or_else(|| "there is no home folder; set DETECT_AGENT_HOME".into())
            .and_then(usable);
        Self {
            audit_log: match audit_log {
                Some(path) => usable(path.into()),
                None => folder
                    .clone()
                    .map(|it| it.join("audit").join("cli-detect.jsonl")),
            },
            lintel_file: home(variables).map(|home| usable(home.join(".lintel").join(ID_FILE))),
            folder,
            deadline: Deadline::start(),
        }
    }

    pub(super) fn folder(&self) -> Fallible<&Path> {
        self.folder.as_deref().map_err(String::clone)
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
