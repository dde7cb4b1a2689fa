//! Processes on macOS, asked for one by one. `procfs.rs` has the same functions.
//!
//! sysinfo lists every pid for each process that it is asked about, and misreads a rewritten title,
//! so it only answers where the kernel refuses both direct calls.

use super::layouts::macos_arguments::Arguments;
use super::layouts::macos_descriptors::{
    self, FILE_INFO_BYTES, LIST_ITEM_BYTES, PROC_PIDFDVNODEPATHINFO,
};
use super::layouts::macos_record::{KINFO_PROC_BYTES, Record, c_string};
use super::scripts::Mount;
use super::{Entry, ProcessTable, sysinfo};
use libc::{CTL_KERN, KERN_PROC, KERN_PROC_PID, KERN_PROCARGS2, c_int};
use std::ptr::null_mut;

pub use super::os::own_pid as listed_pid;

const MAX_DESCRIPTORS: usize = 2048;

pub struct Processes;

impl Processes {
    pub fn open() -> Self {
        Self
    }
}

impl ProcessTable for Processes {
    fn read(&mut self, pid: u32) -> Option<Entry> {
        let signed_pid = c_int::try_from(pid).ok()?;
        // This fails only for a process that has ended, whoever owns it.
        let leader = session_leader(signed_pid);
        let Some(record) = own_users_record(signed_pid).or_else(|| any_users_record(signed_pid))
        else {
            return leader.and_then(|_| sysinfo::Processes::open().read(pid));
        };
        let stack = top_of_stack(signed_pid);
        let arguments = stack.as_deref().and_then(Arguments::parse);
        record.into_entry(leader, executable(signed_pid), arguments)
    }
}

/// The `NAME=value` entries that a process started with. `None` where they are hidden.
pub fn starting_environment(pid: u32) -> Option<Vec<String>> {
    Arguments::parse(&top_of_stack(pid.try_into().ok()?)?)?.environment()
}

pub fn descriptors(pid: u32) -> Option<Vec<u32>> {
    let mut list = vec![0_u8; MAX_DESCRIPTORS * LIST_ITEM_BYTES];
    let (pid, start, room) = (
        pid.try_into().ok()?,
        list.as_mut_ptr().cast(),
        list.len() as c_int,
    );
    // SAFETY: the call writes at most `room` bytes, and `list` holds that many.
    let written = unsafe { libc::proc_pidinfo(pid, libc::PROC_PIDLISTFDS, 0, start, room) };
    (1..room)
        .contains(&written)
        .then(|| macos_descriptors::files_in_list(&list[..written as usize]))
}

/// The path of a file that a process has open. `None` for a pipe too.
pub fn open_file(pid: u32, descriptor: u32) -> Option<String> {
    let (pid, descriptor) = (pid.try_into().ok()?, descriptor.try_into().ok()?);
    let mut info = [0_u8; FILE_INFO_BYTES];
    let (start, room) = (info.as_mut_ptr().cast(), info.len() as c_int);
    // SAFETY: the call writes at most `room` bytes, and `info` holds that many.
    let written =
        unsafe { libc::proc_pidfdinfo(pid, descriptor, PROC_PIDFDVNODEPATHINFO, start, room) };
    macos_descriptors::path(info.get(..written.try_into().ok()?)?)
}

/// `MNT_NOWAIT` answers from the kernel's own records, and asks no server.
pub fn mounts() -> Option<Vec<Mount>> {
    // SAFETY: without a buffer, the call only counts.
    let count =
        usize::try_from(unsafe { libc::getfsstat(null_mut(), 0, libc::MNT_NOWAIT) }).ok()?;
    // SAFETY: the structure holds only numbers.
    let mut all: Vec<libc::statfs> = vec![unsafe { std::mem::zeroed() }; count];
    let room = size_of_val(&*all).try_into().ok()?;
    // SAFETY: the call writes at most `room` bytes, and `all` holds that many.
    let written = unsafe { libc::getfsstat(all.as_mut_ptr(), room, libc::MNT_NOWAIT) };
    let mount = |it: &libc::statfs| Mount {
        folder: c_string(&it.f_mntonname.map(i8::cast_unsigned)),
        file_system: c_string(&it.f_fstypename.map(i8::cast_unsigned)),
    };
    Some(
        all.get(..written.try_into().ok()?)?
            .iter()
            .map(mount)
            .collect(),
    )
}

fn own_users_record(pid: c_int) -> Option<Record> {
    // SAFETY: the structure holds only numbers.
    let mut info: libc::proc_bsdinfo = unsafe { std::mem::zeroed() };
    let (start, size) = ((&raw mut info).cast(), size_of_val(&info) as c_int);
    // SAFETY: the call writes at most `size` bytes, and `info` holds that many.
    let written = unsafe { libc::proc_pidinfo(pid, libc::PROC_PIDTBSDINFO, 0, start, size) };
    (written == size).then(|| Record {
        pid: info.pbi_pid,
        parent: info.pbi_ppid,
        group: info.pbi_pgid,
        status: info.pbi_status,
        terminal: info.e_tdev,
        foreground_group: info.e_tpgid,
        started: info.pbi_start_tvsec,
        short_name: c_string(&info.pbi_comm.map(i8::cast_unsigned)),
    })
}

/// For root's `login` and `sudo`, and for what is outside an agent's sandbox.
fn any_users_record(pid: c_int) -> Option<Record> {
    let name = &mut [CTL_KERN, KERN_PROC, KERN_PROC_PID, pid];
    Record::parse(&sysctl(name, KINFO_PROC_BYTES)?, pid.cast_unsigned())
}

fn session_leader(pid: c_int) -> Option<u32> {
    // SAFETY: the call takes no pointer.
    unsafe { libc::getsid(pid) }.try_into().ok()
}

fn executable(pid: c_int) -> Option<String> {
    let mut path = [0_u8; libc::PROC_PIDPATHINFO_MAXSIZE as usize];
    // SAFETY: the call writes at most as many bytes as `path` holds.
    let length = unsafe { libc::proc_pidpath(pid, path.as_mut_ptr().cast(), path.len() as u32) };
    (length > 0).then(|| c_string(&path))
}

fn top_of_stack(pid: c_int) -> Option<Vec<u8>> {
    let name = &mut [CTL_KERN, KERN_PROCARGS2, pid];
    // Given too little room, the kernel fills it with the wrong end and reports no error.
    let room = sysctl_into(name, None)? + 1;
    sysctl(name, room).filter(|bytes| bytes.len() < room)
}

fn sysctl(name: &mut [c_int], room: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; room];
    let length = sysctl_into(name, Some(&mut bytes))?;
    bytes.truncate(length);
    Some(bytes)
}

/// The length of the answer. Without a buffer, only that is asked for.
fn sysctl_into(name: &mut [c_int], buffer: Option<&mut [u8]>) -> Option<usize> {
    let (start, mut length) = match buffer {
        Some(buffer) => (buffer.as_mut_ptr().cast(), buffer.len()),
        None => (null_mut(), 0),
    };
    let (parts, count) = (name.as_mut_ptr(), name.len() as u32);
    // SAFETY: `parts` holds `count` numbers, and `start` is null or holds `length` bytes.
    let status = unsafe { libc::sysctl(parts, count, start, &mut length, null_mut(), 0) };
    (status == 0).then_some(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_records_agree() {
        let pid = listed_pid().cast_signed();
        let (typed, parsed) = (own_users_record(pid), any_users_record(pid));
        let (typed, mut parsed) = (typed.unwrap(), parsed.unwrap());
        // One of them has room for a letter more.
        parsed.short_name.truncate(typed.short_name.len());
        assert_eq!(typed, parsed);
    }

    #[test]
    fn launchd_is_read_though_root_owns_it() {
        let launchd = Processes::open().read(1).unwrap();
        assert_eq!(launchd.process.name, "launchd");
        assert_eq!(launchd.parent, Some(0));
        assert!(!launchd.session.unwrap().has_terminal);
    }
}
