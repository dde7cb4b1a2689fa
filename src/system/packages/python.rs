//! The `METADATA` of the Python distribution that installed a command.

use super::{Disk, Package};
use crate::registry::programs;

/// Only a distribution's `entry_points.txt` says which commands it installed, and a large
/// environment has hundreds. So those with a fitting name are tried first, and this many in all.
const MAX_DISTRIBUTIONS_TRIED: usize = 48;

/// `script` is a real path, and `python` is the interpreter's path as it was given.
pub fn find(
    script: Option<&str>,
    module: Option<&str>,
    python: &str,
    disk: &Disk,
) -> Option<Package> {
    let script = script.and_then(|path| path.rsplit_once('/'));
    let script = script.filter(|(folder, _)| is_command_folder(folder));
    let command = script.map(|(_, name)| name.strip_suffix(".exe").unwrap_or(name));
    let wanted = command.or(module.and_then(|it| it.split('.').next()))?;

    // On Windows, uv copies a tool's launcher out of its environment. The interpreter is still inside.
    let interpreters = python.rsplit_once(['/', '\\']).map(|(folder, _)| folder);
    let interpreters = interpreters.and_then(|folder| disk.real_path(folder).ok()?);
    let mut folders: Vec<_> = script.map(|(folder, _)| folder).into_iter().collect();
    folders.extend(interpreters.as_deref());
    folders.dedup();
    folders.into_iter().find_map(|folder| {
        let (prefix, _) = folder.rsplit_once('/')?;
        let mut libraries = libraries(prefix, disk).into_iter();
        libraries.find_map(|it| in_library(prefix, &it, wanted, command.is_some(), disk))
    })
}

fn is_command_folder(folder: &str) -> bool {
    folder.ends_with("/bin") || folder.to_ascii_lowercase().ends_with("/scripts")
}

/// The folders below a prefix where distributions can be installed.
fn libraries(prefix: &str, disk: &Disk) -> Vec<String> {
    // An environment on Windows, and what `pip install --user` makes there.
    let mut folders = vec!["Lib/site-packages".into(), "site-packages".into()];
    let (_, names) = disk.list(prefix, "lib").unwrap_or_default();
    for version in names.iter().filter(|it| it.starts_with("py")) {
        folders.extend(["site", "dist"].map(|kind| format!("lib/{version}/{kind}-packages")));
    }
    folders
}

/// The distribution that installed the command `wanted`, or that is named like the module `wanted`.
fn in_library(
    prefix: &str,
    library: &str,
    wanted: &str,
    is_command: bool,
    disk: &Disk,
) -> Option<Package> {
    let (folder, names) = disk.list(prefix, library)?;
    let own_name = normal_name(wanted);
    // pipx and uv name an environment after its distribution.
    let environment = normal_name(prefix.rsplit('/').next()?);
    let distributions: Vec<_> = (names.iter())
        .filter_map(|entry| {
            let (name, _version) = entry.strip_suffix(".dist-info")?.split_once('-')?;
            Some((normal_name(name), entry))
        })
        .collect();
    let has_fitting_name = |(name, _): &&(String, &String)| {
        *name == environment || name.contains(&own_name) || own_name.contains(name)
    };
    let fitting = distributions.iter().filter(has_fitting_name);
    let others = distributions.iter().filter(|it| !has_fitting_name(it));
    let mut tried = fitting.chain(others).take(MAX_DISTRIBUTIONS_TRIED);

    let read = |entry: &str, file: &str| disk.read(&folder, &[entry, "/", file].concat());
    let (name, entry) = tried.find(|(name, entry)| match is_command {
        true => read(entry, "entry_points.txt").is_some_and(|it| installs(&it, wanted)),
        false => *name == own_name,
    })?;
    // What was installed from a folder, as by `pip install -e .`, is a person's own project.
    if read(entry, "direct_url.json").is_some_and(|it| it.contains("\"dir_info\"")) {
        return None;
    }
    let metadata = read(entry, "METADATA")?;
    let model_sdk = requirements(&metadata).find_map(|it| programs::model_sdk(&it));
    Some(Package {
        name: name.clone(),
        model_sdk,
    })
}

fn installs(entry_points: &str, command: &str) -> bool {
    let lines = entry_points.lines().map(str::trim);
    let section = lines
        .skip_while(|line| *line != "[console_scripts]")
        .skip(1);
    let mut entries = section.take_while(|line| !line.starts_with('['));
    entries.any(|line| line.split('=').next().map(str::trim) == Some(command))
}

/// The names that a distribution always requires. An extra is installed only on request.
fn requirements(metadata: &str) -> impl Iterator<Item = String> {
    // The description follows the first empty line.
    let headers = metadata.lines().take_while(|line| !line.is_empty());
    headers.filter_map(|line| {
        let requirement = line.strip_prefix("Requires-Dist:")?.trim();
        let (_, condition) = requirement.split_once(';').unwrap_or_default();
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
        let name = requirement.split(|c| !is_in_name(c)).next()?;
        (!condition.contains("extra")).then(|| normal_name(name))
    })
}

/// PyPI ignores letter case, and takes `_`, `.` and `-` for the same.
fn normal_name(name: &str) -> String {
    name.to_ascii_lowercase().replace(['_', '.'], "-")
}
