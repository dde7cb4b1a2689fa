//! Follows a path without touching a mount whose server may have stopped.

use super::{os, processes};
use crate::registry::programs::LOCAL_FILE_SYSTEMS;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub struct Mount {
    pub folder: String,
    pub file_system: String,
}

/// The folders where something other than a local disk is mounted. `None` is unknown.
pub fn remote_folders() -> Option<Vec<String>> {
    let mut remote = Vec::new();
    for mount in processes::mounts()? {
        // A later mount covers an earlier one, as a disk covers its automounter.
        remote.retain(|folder| *folder != mount.folder);
        if !LOCAL_FILE_SYSTEMS.contains(&&*mount.file_system) && mount.folder != "/" {
            remote.push(mount.folder);
        }
    }
    Some(remote)
}

pub struct Followed {
    /// It has no link in it.
    #[cfg_attr(windows, expect(dead_code, reason = "Windows follows links by itself"))]
    pub real_path: String,
    /// What the last part of the path holds, if that is a link.
    pub link_target: Option<String>,
}

/// Follows an absolute `path`. The error is the `remote` folder that it leads into.
pub fn follow<'a>(path: &str, remote: &'a [String]) -> Result<Followed, &'a str> {
    follow_from("", path, remote)
}

/// Like [`follow`], from a `folder` that is known to be local and to have no link in it.
pub fn follow_from<'a>(
    folder: &str,
    path: &str,
    remote: &'a [String],
) -> Result<Followed, &'a str> {
    let reversed = |path: &str| -> Vec<String> { path.rsplit('/').map(String::from).collect() };
    let mut reached: Vec<_> = folder.split('/').skip(1).map(String::from).collect();
    let mut rest = reversed(path);
    let (mut target, mut links) = (None, 0);
    // The system would follow a link into any mount, so each step is taken here.
    while let Some(part) = rest.pop().filter(|_| links <= MAX_LINKS) {
        match &*part {
            "" | "." => continue,
            ".." => drop(reached.pop()),
            _ => reached.push(part),
        }
        let here = ["/", &reached.join("/")].concat();
        if let Some(folder) = remote.iter().find(|it| it.eq_ignore_ascii_case(&here)) {
            return Err(folder);
        }
        if let Ok(link) = os::read_link(&here) {
            reached.pop();
            if link.starts_with('/') {
                reached.clear();
            }
            target = target.or_else(|| rest.is_empty().then(|| link.clone()));
            rest.extend(reversed(&link));
            links += 1;
        }
    }
    Ok(Followed {
        real_path: ["/", &reached.join("/")].concat(),
        link_target: target,
    })
}

/// The file at an absolute `path`, or for a link its target. `None` for a folder, and below a `remote` one.
pub fn file_or_target(path: &str, remote: &[String]) -> Option<String> {
    let target = follow(path, remote).ok()?.link_target;
    os::is_file(path).then(|| target.unwrap_or_else(|| path.into()))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::{fs, os::unix::fs::symlink};

    #[test]
    fn no_path_or_link_leads_into_a_remote_folder() {
        let scratch = std::env::temp_dir().join(format!("detector-scripts-{}", os::own_pid()));
        fs::create_dir_all(scratch.join("far/bin")).unwrap();
        let root = scratch
            .canonicalize()
            .unwrap()
            .to_string_lossy()
            .into_owned();
        let at = |path: &str| format!("{root}/{path}");
        for file in ["far/bin/tool", "near.js"] {
            fs::write(at(file), "").unwrap();
        }
        for (link, target) in [
            ("near", "far/../near.js"),
            ("direct", "near.js"),
            ("folder", &*at("far")),
            ("loop", "loop"),
        ] {
            symlink(target, at(link)).unwrap();
        }
        for (path, if_local, if_remote) in [
            ("near.js", Some(at("near.js")), true),
            ("direct", Some("near.js".into()), true),
            ("near", Some("far/../near.js".into()), false),
            ("far/bin/tool", Some(at("far/bin/tool")), false),
            ("./folder//bin/tool", Some(at("./folder//bin/tool")), false),
            ("far/bin", None, false),
            ("loop", None, false),
            ("missing", None, false),
        ] {
            assert_eq!(file_or_target(&at(path), &[]), if_local, "{path}");
            let found = file_or_target(&at(path), &[at("far")]);
            assert_eq!(found, if_local.filter(|_| if_remote), "{path}");
        }
        fs::remove_dir_all(scratch).unwrap();
    }
}
