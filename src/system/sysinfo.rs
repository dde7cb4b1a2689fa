//! Processes through sysinfo: on systems without a reader of their own, as the last resort on macOS,
//! and as a cross-check in tests. `procfs.rs` has the same functions.

use super::{Entry, ProcessTable};
use crate::snapshot::Process;
use std::ffi::OsString;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

#[cfg(not(any(target_os = "macos", windows)))]
pub use super::os::own_pid as listed_pid;

pub struct Processes(Option<System>);

impl Processes {
    pub fn open() -> Self {
        Self(System::new().ok())
    }

    fn refresh(&mut self, pid: u32, wanted: ProcessRefreshKind) -> Option<&sysinfo::Process> {
        let (system, pid) = (self.0.as_mut()?, Pid::from_u32(pid));
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[pid]),
            false,
            wanted.without_tasks(),
        );
        system.process(pid)
    }
}

impl ProcessTable for Processes {
    fn read(&mut self, pid: u32) -> Option<Entry> {
        let wanted = ProcessRefreshKind::nothing()
            .with_exe(UpdateKind::Always)
            .with_cmd(UpdateKind::Always);
        let found = self.refresh(pid, wanted)?;
        let process = Process {
            name: found.name().to_string_lossy().into(),
            exe: found
                .exe()
                .map(|exe| exe.to_string_lossy().into_owned())
                .filter(|exe| !exe.is_empty()),
            argv: found
                .cmd()
                .iter()
                .take(super::MAX_ARGUMENTS)
                .map(lossy)
                .collect(),
            pid: Some(pid),
            ..Process::default()
        };
        Some(Entry {
            process,
            parent: found.parent().map(Pid::as_u32),
            started: Some(found.start_time()).filter(|started| *started != 0),
            session: None,
        })
    }
}

/// The `NAME=value` entries that a process started with.
#[cfg(any(not(target_os = "macos"), test))]
pub fn starting_environment(pid: u32) -> Option<Vec<String>> {
    let wanted = ProcessRefreshKind::nothing().with_environ(UpdateKind::Always);
    let entries: Vec<_> = Processes::open()
        .refresh(pid, wanted)?
        .environ()
        .iter()
        .map(lossy)
        .collect();
    // sysinfo gives an empty list for what it cannot read.
    (!entries.is_empty()).then_some(entries)
}

// sysinfo tells nothing of open files or mounts.
#[cfg(not(any(target_os = "macos", windows)))]
pub use unknown::*;

#[cfg(not(any(target_os = "macos", windows)))]
mod unknown {
    pub fn descriptors(_pid: u32) -> Option<Vec<u32>> {
        None
    }

    pub fn open_file(_pid: u32, _descriptor: u32) -> Option<String> {
        None
    }

    pub fn mounts() -> Option<Vec<crate::system::scripts::Mount>> {
        None
    }
}

fn lossy(text: &OsString) -> String {
    text.to_string_lossy().into()
}
