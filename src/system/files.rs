//! Marker files, and which paths are safe to touch.

use super::{Variables, os, scripts};
use crate::registry::{Registry, Role};
use std::cell::OnceCell;
use std::io::ErrorKind;

/// The system's mounts, read on first use.
#[derive(Default)]
pub struct Mounts(OnceCell<Vec<String>>);

impl Mounts {
    /// The network or FUSE mount that an absolute `path` leads into. Touching that can block for ever.
    /// Where the mounts cannot be listed, as on Windows, none is known.
    pub fn remote_folder_of(&self, path: &str) -> Option<&str> {
        let listed = || scripts::remote_folders().unwrap_or_default();
        let remote = Some(self.0.get_or_init(listed)).filter(|it| !it.is_empty())?;
        scripts::follow(path, remote).err()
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
