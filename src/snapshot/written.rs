//! A snapshot as written: bare, with a corpus case's keys added, or under a case's `snapshot`.

use super::{Platform, Process, Snapshot, Table};
use crate::input::FormatVersion;
use serde::Deserialize;
use serde::de::IgnoredAny;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[serde(expecting = "a snapshot")]
pub struct WrittenSnapshot {
    version: Option<FormatVersion>,
    platform: Option<Platform>,
    env: Option<Table>,
    ancestors: Option<Vec<Process>>,
    #[serde(default)]
    incomplete: bool,
    #[serde(default)]
    unread_variables: bool,
    #[serde(default)]
    unread_files: bool,
    #[serde(default)]
    added_by_self: Vec<String>,
    #[serde(default)]
    gone_pids: Vec<String>,
    #[serde(default)]
    from_sandbox: Vec<String>,
    files: Option<Vec<String>>,
    stdin_tty: Option<bool>,
    stdout_tty: Option<bool>,
    snapshot: Option<Box<Snapshot>>,
    #[serde(default, rename = "about")]
    _about: IgnoredAny,
    #[serde(default, rename = "source")]
    _source: IgnoredAny,
    #[serde(default, rename = "expect")]
    _expect: IgnoredAny,
}

impl TryFrom<WrittenSnapshot> for Snapshot {
    type Error = &'static str;

    fn try_from(written: WrittenSnapshot) -> Result<Self, Self::Error> {
        let is_bare = written.platform.is_some()
            || written.env.is_some()
            || written.ancestors.is_some()
            || written.files.is_some()
            || written.stdin_tty.or(written.stdout_tty).is_some();
        match (written.snapshot, is_bare) {
            (Some(snapshot), false) => return Ok(*snapshot),
            (Some(_), true) => return Err("a snapshot's keys stand both in and beside `snapshot`"),
            (None, false) => {
                return Err("not a snapshot: it has no `platform`, `env`, `ancestors` or `files`");
            }
            (None, true) => {}
        }
        let platform = written.platform.unwrap_or_default();
        let mut ancestors = written.ancestors;
        // Only the command writes a version unasked.
        if written.version.is_some() {
            ancestors.iter_mut().flatten().for_each(restore_script);
        }
        Ok(Self {
            version: FormatVersion,
            platform,
            env: by_key(&written.env.unwrap_or_default(), platform),
            ancestors,
            incomplete: written.incomplete,
            unread_variables: written.unread_variables,
            unread_files: written.unread_files,
            added_by_self: written.added_by_self,
            gone_pids: written.gone_pids,
            from_sandbox: written.from_sandbox,
            files: written.files.unwrap_or_default(),
            stdin_tty: written.stdin_tty,
            stdout_tty: written.stdout_tty,
        })
    }
}

/// Some stored snapshots have an agent's script as a bare name, which would pass for a package script.
/// They are known by an executable without a folder, which no live process has.
fn restore_script(process: &mut Process) {
    let is_bare = |path: &String| !path.contains(['/', '\\']);
    if let [_, script] = &*process.argv
        && is_bare(script)
        && !script.starts_with('-')
        && process.exe.as_ref().is_some_and(is_bare)
    {
        process.script.get_or_insert_with(|| script.clone());
    }
}

fn by_key(env: &Table, platform: Platform) -> Table {
    let spellings = platform.spellings(env.iter().map(|(name, _)| name.into()).collect());
    let entries = spellings.iter();
    entries
        .filter_map(|(key, name)| Some((key, env.get(name)?)))
        .collect()
}
