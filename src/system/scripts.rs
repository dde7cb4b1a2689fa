//! Looks at an ancestor's script without touching a mount whose server may have stopped.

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
    let is_remote = |mount: &Mount| !LOCAL_FILE_SYSTEMS.contains(&&*mount.file_system);
    let mounts = processes::mounts()?.into_iter();
    Some(mounts.filter(is_remote).map(|mount| mount.folder).collect())
}

/// The file at an absolute `path`, or for a link its target. `None` for a folder, and below a `remote` one.
pub fn file_or_target(path: &str, remote: &[String]) -> Option<String> {
    let reversed = |path: &str| -> Vec<String> { path.rsplit('/').map(String::from).collect() };
    let (mut reached, mut rest) = (Vec::new(), reversed(path));
    let (mut target, mut links) = (None, 0);
    let joined = |parts: &[String]| ["/", &parts.join("/")].concat();
    // The system would follow a link into any mount, so each step is taken here.
    while let Some(part) = rest.pop() {
        match &*part {
            "" | "." => continue,
            ".." => drop(reached.pop()),
            _ => reached.push(part),
        }
        let here = joined(&reached);
        if links > MAX_LINKS
            || (here != "/" && remote.iter().any(|it| it.eq_ignore_ascii_case(&here)))
        {
            return None;
        }
        if let Ok(link) = os::read_link(&here) {
            reached.truncate(if link.starts_with('/') {
                0
            } else {
                reached.len() - 1
            });
            target = target.or_else(|| rest.is_empty().then(|| link.clone()));
            rest.extend(reversed(&link));
            links += 1;
        }
    }
    os::is_file(&joined(&reached)).then(|| target.unwrap_or_else(|| path.into()))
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
