//! Marker files, and which paths are safe to touch.

use super::{Variables, os, scripts};
use crate::registry::{Registry, Role};
use crate::snapshot::Platform;
use std::cell::OnceCell;
use std::io::ErrorKind;

/// The system's mounts, read on first use.
#[derive(Default)]
pub struct Mounts(OnceCell<Option<Vec<String>>>);

impl Mounts {
    /// The network or FUSE mount that an absolute `path` leads into. Touching that can block for ever.
    /// Where listing the mounts has failed, any path could be on one, and this gives the path itself.
    pub fn remote_folder_of<'a>(&'a self, path: &'a str) -> Option<&'a str> {
        match self.remote_folders() {
            None => Some(path),
            Some([]) => None,
            Some(remote) => scripts::follow(path, remote).err(),
        }
    }

    /// `None` where listing them has failed. A system where we have no way to list them counts as having none.
    fn remote_folders(&self) -> Option<&[String]> {
        let can_list = os::platform() == Platform::Linux || cfg!(target_os = "macos");
        let list = || match can_list {
            true => scripts::remote_folders(),
            false => Some(Vec::new()),
        };
        self.0.get_or_init(list).as_deref()
    }
}

/// The listed files of the wanted roles that exist.
pub fn existing_files(
    registry: &Registry,
    wanted: &dyn Fn(Role) -> bool,
    variables: &Variables,
    warnings: &mut Vec<String>,
) -> Vec<String> {
    let mounts = Mounts::default();
    let mut found = Vec::new();
    let listed = registry.agents().iter().flat_map(|it| it.files.iter());
    for file in listed.filter(|file| wanted(file.meaning.role)) {
        let home = || variables.home().or_else(os::home);
        let path = match file.path.strip_prefix("~/") {
            Some(rest) => home().map(|home| [&home, "/", rest].concat()),
            None => Some(file.path.to_string()),
        };
        match path.map_or(Ok(false), |path| exists(&path, &mounts)) {
            Ok(is_there) => found.extend(is_there.then(|| file.path.to_string())),
            Err(cause) => {
                let warning = ["marker files were not checked", cause].concat();
                warnings.extend(Some(warning).filter(|it| !warnings.contains(it)));
            }
        }
    }
    found
}

fn exists(path: &str, mounts: &Mounts) -> Result<bool, &'static str> {
    if mounts.remote_folders().is_none() {
        return Err(": the mounts could not be listed, and a network mount could block");
    }
    if mounts.remote_folder_of(path).is_some() {
        return Err(" on a network or FUSE mount, which could block");
    }
    if path.contains(char::REPLACEMENT_CHARACTER) {
        return Err(": the home folder's name is not UTF-8");
    }
    match os::exists(path) {
        Err(error) if error.kind() == ErrorKind::Unsupported => {
            Err(": the runtime denies reading them")
        }
        answer => Ok(answer.unwrap_or_default()),
    }
}
