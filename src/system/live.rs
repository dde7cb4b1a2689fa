//! This machine's processes. The walk comes first; each other fact is read only when asked for.

use super::packages::{self, Disk, InstalledAs, OnRemoteMount, Package};
use super::processes::{self, Processes};
use super::walk::{Session, walk};
use super::{Entry, ProcessTable, os, scripts, terminals};
use crate::snapshot::{Platform, Process, Snapshot, Table};
use std::cell::OnceCell;

pub struct Live {
    table: Processes,
    /// Our own pid, as the table numbers it.
    caller: u32,
    /// The session of the first process that was read, which can have none.
    first_session: Option<Option<Session>>,
    may_read_memory: bool,
    remote_folders: OnceCell<Option<Vec<String>>>,
}

impl ProcessTable for Live {
    fn read(&mut self, pid: u32) -> Option<Entry> {
        let entry = self.table.read(pid)?;
        self.first_session.get_or_insert(entry.session);
        Some(entry)
    }

    fn read_ended(&mut self, pid: u32) -> Option<Entry> {
        self.table.read_ended(pid)
    }

    fn keep_out_of_memory(&mut self) {
        self.may_read_memory = false;
        self.table.keep_out_of_memory();
    }
}

impl Live {
    pub fn open() -> Self {
        Self {
            table: Processes::open(),
            caller: processes::listed_pid(),
            first_session: None,
            may_read_memory: true,
            remote_folders: OnceCell::new(),
        }
    }

    /// One process outside any walk. No setting is at hand there, so its memory is never read.
    #[cfg(any(feature = "cli", target_family = "wasm"))]
    pub fn entry(pid: u32) -> Option<Entry> {
        let mut table = Processes::open();
        table.keep_out_of_memory();
        table.read(pid)
    }

    /// In a pid namespace that kept the outer `/proc`, the table's pids are not the ones we know.
    fn shares_our_pids(&self) -> bool {
        self.caller == os::own_pid()
    }

    /// The process `pid` and its ancestors, or the caller's ancestors. `None` where none can be read.
    pub fn ancestors(
        &mut self,
        pid: Option<u32>,
        depth: usize,
        warnings: &mut Vec<String>,
    ) -> Option<Vec<Process>> {
        let other = pid.filter(|pid| *pid != os::own_pid());
        let parent = || os::parent_pid().filter(|_| self.shares_our_pids());
        let first = other.or_else(parent).unwrap_or(self.caller);
        let caller = self.caller;
        let (ancestors, unread) = walk(self, first, caller, depth);
        let unread =
            unread.filter(|pid| other == Some(*pid) || !self.is_hidden_as_another_users(*pid));
        warnings.extend(match unread {
            Some(pid) if pid == self.caller && cfg!(target_family = "wasm") => Some(
                "ancestors were not read: without the native addon that takes a readable /proc"
                    .into(),
            ),
            // On Windows every chain ends at a parent that has exited.
            Some(pid) if pid == first || os::platform() != Platform::Win32 => Some(format!(
                "ancestors were not all read: process {pid} is hidden, gone or unreadable"
            )),
            _ => None,
        });
        (unread != Some(first)).then_some(ancestors)
    }

    /// With `hidepid`, Linux hides other users' processes, such as the `sshd` above a person's shell.
    /// Our own entry must be readable, or else something other than `hidepid` is in the way.
    fn is_hidden_as_another_users(&mut self, pid: u32) -> bool {
        os::platform() == Platform::Linux
            && self.shares_our_pids()
            && os::is_another_users(pid)
            && self.table.read(self.caller).is_some()
    }

    /// Reads what this process is to its parent. The walk left that out, since it starts at the parent.
    pub fn read_own_relation(&mut self, snapshot: &mut Snapshot) {
        let parent = snapshot.ancestors.iter_mut().flatten().next();
        if let Some(parent) = parent.filter(|it| it.child.is_none())
            && let Some(pid) = parent.pid
            && let Some(own) = self.table.read_relations(self.caller)
            && own.parent == Some(pid)
            && let Some((own, parents)) = own.session.zip(self.first_session.flatten())
        {
            parent.child = Some(own.relation(self.caller, parents));
        }
    }

    /// Notes whether the process whose pid `variable` holds is an ancestor, or is gone.
    pub fn read_pid(&self, snapshot: &mut Snapshot, variable: &str) {
        let Some(pid) = snapshot.pid_in(variable).filter(|_| self.shares_our_pids()) else {
            return;
        };
        let mut ancestors = snapshot.ancestors.iter_mut().flatten();
        match ancestors.find(|process| process.pid == Some(pid)) {
            Some(process) => process.pid_in.push(variable.into()),
            None if os::is_alive(pid) == Some(false) => snapshot.gone_pids.push(variable.into()),
            None => {}
        }
    }

    /// The variables that a process started with, by the platform's keys. `None` is unknown.
    pub fn starting_environment(&mut self, process: &Process) -> Option<Table> {
        self.starting_variables(process, &|_| true)
    }

    /// A table of all would cost more than reading them, so it holds only the wanted keys.
    fn starting_variables(
        &mut self,
        process: &Process,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Option<Table> {
        let pid = process.pid.filter(|_| self.may_read_memory)?;
        let (platform, entries) = (os::platform(), processes::starting_environment(pid));
        // Security software on Windows reports a program that goes on after a refusal.
        self.may_read_memory = entries.is_some() || platform != Platform::Win32;
        let entries = entries?;
        let pairs = entries.iter().filter_map(|entry| entry.split_once('='));
        let keyed = pairs.map(|(name, value)| (platform.variable_key(name), value));
        Some(keyed.filter(|(key, _)| is_wanted(key)).collect())
    }

    /// Notes which of `names` each ancestor started with, as far up as any of them reaches.
    /// Nothing else of an environment is kept. `names` are sorted.
    pub fn read_trails(&mut self, snapshot: &mut Snapshot, mut names: Vec<String>) {
        for process in snapshot.ancestors.iter_mut().flatten() {
            if names.is_empty() {
                break;
            }
            let Some(started) = self.starting_variables(process, &is_among(&names)) else {
                continue;
            };
            let is_held = |name: &String| started.get(name) == snapshot.env.get(name);
            // Git Bash's programs pass most variables on where Windows does not see them.
            if !process.is_from_git_bash() || names.iter().all(is_held) {
                names.retain(is_held);
                let started_with = process.started_with.get_or_insert_default();
                started_with.extend(names.iter().cloned());
            }
        }
    }

    /// Notes which of the sorted `names` this process has set or changed since it started.
    /// Windows does not keep the variables that a process started with.
    pub fn read_added_by_self(&mut self, snapshot: &mut Snapshot, names: &[String]) {
        let own = Process {
            pid: Some(self.caller).filter(|_| snapshot.platform != Platform::Win32),
            ..Process::default()
        };
        if let Some(started) = self.starting_variables(&own, &is_among(names)) {
            let is_added = |name: &&String| {
                started.get(name) != snapshot.env.get(name) && !snapshot.from_sandbox.contains(name)
            };
            let added: Vec<_> = names.iter().filter(is_added).cloned().collect();
            snapshot.added_by_self.extend(added);
        }
    }

    /// Whether our stdout is the terminal of this shell. `None` is unknown.
    pub fn shows_our_output(&self, shell: &Process) -> Option<bool> {
        terminals::shows_output_of(self.caller, shell.pid?)
    }

    /// Whether our stdout is `/dev/null`.
    pub fn discards_our_output(&self) -> bool {
        terminals::discards_output(self.caller)
    }

    /// Whether `user`, or else the caller, has the terminal of `owner` on stdin and stdout.
    pub fn has_terminal_of(&self, user: Option<&Process>, owner: &Process) -> Option<bool> {
        let user = user.map_or(Some(self.caller), |process| process.pid)?;
        terminals::has_terminal_of(user, owner.pid?)
    }

    pub fn has_client(&self, multiplexer: &Process) -> Option<bool> {
        terminals::has_client(multiplexer.pid?)
    }

    /// The file at `path`, or for a link its target. `None` for a folder, and where looking could block.
    pub fn script_file(&self, path: &str) -> Option<String> {
        scripts::file_or_target(path, self.remote_folders()?)
    }

    /// The installed npm or Python package that a process runs.
    pub fn package_of(&self, process: &InstalledAs) -> Result<Option<Package>, OnRemoteMount> {
        if !process.could_be_package() {
            return Ok(None);
        }
        let remote_folders = self.remote_folders();
        packages::find(process, &Disk { remote_folders })
    }

    fn remote_folders(&self) -> Option<&[String]> {
        let remote = self.remote_folders.get_or_init(scripts::remote_folders);
        remote.as_deref()
    }
}

fn is_among(sorted: &[String]) -> impl Fn(&str) -> bool {
    |key| sorted.binary_search_by(|it| it.as_str().cmp(key)).is_ok()
}
