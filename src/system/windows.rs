//! Processes on Windows, opened one by one. `procfs.rs` has the same functions.
//!
//! Only the user's own processes are read. From the first that is another's or refuses to be opened,
//! the walk goes on by name and parent from the list of all processes: an agent's sandbox can run its
//! commands as another user.

use super::layouts::windows_parameters::{Memory, Parameters};
use super::layouts::{windows_command_line, windows_table};
use super::scripts::Mount;
use super::{Entry, ProcessTable};
use crate::snapshot::Process;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr::{null_mut, without_provenance};
use windows_sys::Wdk::System::SystemInformation::{
    NtQuerySystemInformation, SystemProcessInformation,
};
use windows_sys::Wdk::System::Threading::{
    NtQueryInformationProcess, PROCESSINFOCLASS, ProcessBasicInformation,
    ProcessCommandLineInformation, ProcessWow64Information,
};
use windows_sys::Win32::Foundation::{
    ERROR_INVALID_PARAMETER, FILETIME, HANDLE, STATUS_INFO_LENGTH_MISMATCH, STATUS_SUCCESS,
    STILL_ACTIVE, UNICODE_STRING,
};
use windows_sys::Win32::Security::{
    EqualSid, GetTokenInformation, TOKEN_QUERY, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::System::Diagnostics::Debug::ReadProcessMemory;
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetProcessTimes, OpenProcess, OpenProcessToken, PROCESS_ACCESS_RIGHTS,
    PROCESS_BASIC_INFORMATION, PROCESS_NAME_WIN32, PROCESS_QUERY_LIMITED_INFORMATION,
    PROCESS_VM_READ, QueryFullProcessImageNameW,
};

pub use super::os::own_pid as listed_pid;

/// Windows allows no longer path or command line.
const MAX_CHARS: usize = 1 << 15;
const USUAL_TABLE_BYTES: u32 = 1 << 20;
const MAX_TABLE_BYTES: u32 = 256 << 20;

pub struct Processes {
    table: Option<Vec<u8>>,
    may_read_memory: bool,
    /// Security software reports a program that goes on opening processes after a refusal.
    may_open: bool,
}

impl Processes {
    pub fn open() -> Self {
        Self {
            table: None,
            may_read_memory: true,
            may_open: true,
        }
    }

    fn read_from_table(&mut self, pid: u32) -> Option<Entry> {
        windows_table::find(self.table.get_or_insert_with(copy_table), pid)
    }
}

impl ProcessTable for Processes {
    fn read(&mut self, pid: u32) -> Option<Entry> {
        if !self.may_open {
            return self.read_from_table(pid);
        }
        match Handle::open(pid, PROCESS_QUERY_LIMITED_INFORMATION) {
            // A process that has ended can be opened for as long as anyone holds a handle to it.
            Ok(handle) if handle.has_ended() => None,
            Ok(handle) if handle.is_users_own() => {
                let entry = handle.entry(pid, &mut self.may_read_memory);
                entry.or_else(|| self.read_from_table(pid))
            }
            Err(error) if is_no_such_process(&error) => None,
            _ => {
                self.may_open = false;
                self.read_from_table(pid)
            }
        }
    }

    fn read_ended(&mut self, pid: u32) -> Option<Entry> {
        let handle = Handle::open(pid, PROCESS_QUERY_LIMITED_INFORMATION).ok()?;
        handle
            .place(Process::default())
            .filter(|_| handle.has_ended())
    }

    fn keep_out_of_memory(&mut self) {
        self.may_read_memory = false;
    }
}

fn is_no_such_process(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_INVALID_PARAMETER as i32)
}

/// Whether any process has this pid, without reading that process. `None` is unknown.
pub fn is_alive(pid: u32) -> Option<bool> {
    Some(match Handle::open(pid, PROCESS_QUERY_LIMITED_INFORMATION) {
        Ok(handle) => !handle.has_ended(),
        Err(error) => !is_no_such_process(&error),
    })
}

/// The `NAME=value` entries that a process has now: Windows does not keep those it started with.
pub fn starting_environment(pid: u32) -> Option<Vec<String>> {
    Handle::open_memory(pid)?.parameters()?.environment()
}

/// A path that starts with a slash is Git Bash's or a server's, so no script is looked at.
pub fn mounts() -> Option<Vec<Mount>> {
    None
}

/// The user of a process: a `TOKEN_USER`, which points at the identifier that follows it.
fn user_of(process: HANDLE) -> Option<Vec<TOKEN_USER>> {
    let mut token = null_mut();
    // SAFETY: the pointer is to a local.
    if unsafe { OpenProcessToken(process, TOKEN_QUERY, &mut token) } == 0 {
        return None;
    }
    // SAFETY: the handle is open, and nothing else owns it.
    let token = unsafe { OwnedHandle::from_raw_handle(token) };
    let mut user = vec![TOKEN_USER::default(); 16];
    let (start, room) = (user.as_mut_ptr().cast(), size_of_val(&*user) as u32);
    // SAFETY: the call writes at most `room` bytes, and `user` holds that many.
    let status =
        unsafe { GetTokenInformation(token.as_raw_handle(), TokenUser, start, room, &mut 0) };
    (status != 0).then_some(user)
}

/// Empty where Windows refuses.
fn copy_table() -> Vec<u8> {
    let mut room = USUAL_TABLE_BYTES;
    while room <= MAX_TABLE_BYTES {
        let mut table = vec![0_u8; room as usize];
        let (class, start) = (SystemProcessInformation, table.as_mut_ptr().cast());
        // SAFETY: the call writes at most `room` bytes, and `table` holds that many.
        match unsafe { NtQuerySystemInformation(class, start, room, &mut 0) } {
            STATUS_SUCCESS => return table,
            STATUS_INFO_LENGTH_MISMATCH => room *= 4,
            _ => break,
        }
    }
    Vec::new()
}

struct Handle(OwnedHandle);

impl Handle {
    fn open(pid: u32, rights: PROCESS_ACCESS_RIGHTS) -> io::Result<Self> {
        // SAFETY: the call takes no pointer.
        let handle = unsafe { OpenProcess(rights, 0, pid) };
        if handle.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is open, and nothing else owns it.
        Ok(Self(unsafe { OwnedHandle::from_raw_handle(handle) }))
    }

    fn open_memory(pid: u32) -> Option<Self> {
        Self::open(pid, PROCESS_QUERY_LIMITED_INFORMATION)
            .ok()
            .filter(Self::is_users_own)?;
        Self::open(pid, PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ).ok()
    }

    fn is_users_own(&self) -> bool {
        // SAFETY: the call takes nothing, and its handle needs no closing.
        let users = user_of(unsafe { GetCurrentProcess() }).zip(user_of(self.0.as_raw_handle()));
        // SAFETY: each identifier lies in its own buffer, which is still there.
        users.is_some_and(|(ours, its)| unsafe { EqualSid(ours[0].User.Sid, its[0].User.Sid) } != 0)
    }

    fn entry(&self, pid: u32, may_read_memory: &mut bool) -> Option<Entry> {
        let exe = self.executable()?;
        let mut command_line = self.command_line();
        // Wine lacks the call that needs no right to the process's memory.
        if command_line.is_none() && *may_read_memory {
            command_line = Self::open_memory(pid).and_then(|it| it.parameters()?.command_line());
            *may_read_memory = command_line.is_some();
        }
        self.place(Process {
            name: exe.rsplit('\\').next()?.into(),
            exe: Some(exe),
            argv: windows_command_line::split(&command_line.unwrap_or_default()),
            pid: Some(pid),
            ..Process::default()
        })
    }

    fn place(&self, process: Process) -> Option<Entry> {
        Some(Entry {
            process,
            parent: self.basics()?.InheritedFromUniqueProcessId.try_into().ok(),
            started: Some(self.start_time()?),
            session: None,
        })
    }

    fn has_ended(&self) -> bool {
        let basics = self.basics();
        basics.is_some_and(|basics| basics.ExitStatus != STILL_ACTIVE)
    }

    fn basics(&self) -> Option<PROCESS_BASIC_INFORMATION> {
        let mut answer = [PROCESS_BASIC_INFORMATION::default()];
        self.query(ProcessBasicInformation, &mut answer)?;
        Some(answer[0])
    }

    fn executable(&self) -> Option<String> {
        let (mut path, mut length) = (vec![0; MAX_CHARS], MAX_CHARS as u32);
        let (handle, start) = (self.0.as_raw_handle(), path.as_mut_ptr());
        // SAFETY: `path` holds `length` characters.
        if unsafe { QueryFullProcessImageNameW(handle, PROCESS_NAME_WIN32, start, &mut length) }
            == 0
        {
            return None;
        }
        Some(String::from_utf16_lossy(path.get(..length as usize)?))
    }

    /// In units of 100 ns, as in the list of all processes.
    fn start_time(&self) -> Option<u64> {
        let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
        let handle = self.0.as_raw_handle();
        // SAFETY: the four pointers are to locals.
        let status =
            unsafe { GetProcessTimes(handle, &mut start, &mut end, &mut kernel, &mut user) };
        (status != 0)
            .then(|| u64::from(start.dwHighDateTime) << 32 | u64::from(start.dwLowDateTime))
    }

    fn command_line(&self) -> Option<String> {
        // The first item becomes the string's header, and its text follows.
        let items = 2 + 2 * MAX_CHARS / size_of::<UNICODE_STRING>();
        let mut buffer = vec![UNICODE_STRING::default(); items];
        self.query(ProcessCommandLineInformation, &mut buffer)?;
        let header = Some(buffer[0]).filter(|header| header.Length > 0)?;
        let length = usize::from(header.Length) / 2;
        // SAFETY: the call has pointed the header at `length` characters inside `buffer`.
        let text = unsafe { std::slice::from_raw_parts(header.Buffer, length) };
        Some(String::from_utf16_lossy(text))
    }

    fn parameters(&self) -> Option<Parameters<'_, Self>> {
        let mut peb_of_32_bits = [0_usize];
        self.query(ProcessWow64Information, &mut peb_of_32_bits)?;
        let (peb, pointer_bytes) = match peb_of_32_bits {
            [0] => (self.basics()?.PebBaseAddress.addr(), size_of::<usize>()),
            [peb] => (peb, 4),
        };
        Parameters::find(self, peb as u64, pointer_bytes)
    }

    /// `T` is the plain structure that `class` fills.
    fn query<T: Copy>(&self, class: PROCESSINFOCLASS, answer: &mut [T]) -> Option<()> {
        let (size, start) = (size_of_val(answer) as u32, answer.as_mut_ptr().cast());
        let handle = self.0.as_raw_handle();
        // SAFETY: the call writes at most `size` bytes, and `answer` holds that many.
        let status = unsafe { NtQueryInformationProcess(handle, class, start, size, &mut 0) };
        (status == STATUS_SUCCESS).then_some(())
    }
}

impl Memory for Handle {
    fn read(&self, address: u64, length: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0_u8; length];
        let source = without_provenance(address.try_into().ok()?);
        let (handle, start) = (self.0.as_raw_handle(), bytes.as_mut_ptr().cast());
        // SAFETY: `bytes` holds `length` bytes, and Windows checks the other process's address.
        let status = unsafe { ReadProcessMemory(handle, source, start, length, null_mut()) };
        (status != 0).then_some(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_of_all_processes_agrees_with_a_handle() {
        let (mut processes, pid) = (Processes::open(), listed_pid());
        let opened = processes.read(pid).unwrap();
        assert!(processes.table.is_none());
        let listed = processes.read_from_table(pid).unwrap();
        assert_eq!(listed.process.name, opened.process.name);
        assert_eq!(listed.parent, opened.parent);
        assert_eq!(listed.started, opened.started);
    }

    /// Gives a process an access list with no entry, and takes away our privilege to ignore that.
    fn lock_out(process: HANDLE) {
        use windows_sys::Win32::Security::*;

        let (mut list, mut descriptor) = (ACL::default(), SECURITY_DESCRIPTOR::default());
        let (descriptor, mut token) = ((&raw mut descriptor).cast(), null_mut());
        // SAFETY: every pointer is to a local or null, and an empty list is only its header.
        let statuses = unsafe {
            [
                InitializeAcl(&mut list, size_of::<ACL>() as u32, ACL_REVISION),
                InitializeSecurityDescriptor(descriptor, 1),
                SetSecurityDescriptorDacl(descriptor, 1, &list, 0),
                SetKernelObjectSecurity(process, DACL_SECURITY_INFORMATION, descriptor),
                OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_PRIVILEGES, &mut token),
                AdjustTokenPrivileges(token, 1, null_mut(), 0, null_mut(), null_mut()),
            ]
        };
        assert!(!statuses.contains(&0), "{statuses:?}");
    }

    #[test]
    fn the_walk_goes_on_by_name_past_a_process_that_refuses() {
        let mut child = crate::system::reader_tests::start_child();
        lock_out(child.as_raw_handle());
        let (chain, _) = crate::system::walk::walk(&mut Processes::open(), child.id(), 0, 2);
        assert!(child.wait().unwrap().success());

        let exe = std::env::current_exe().unwrap();
        let name = exe.file_name().unwrap().to_str().unwrap();
        let found: Vec<_> = chain.iter().map(|it| (it.pid, &*it.name)).collect();
        assert_eq!(
            found,
            [child.id(), listed_pid()].map(|pid| (Some(pid), name))
        );
        assert!(chain.iter().all(|process| process.exe.is_none()));
    }
}
