//! This process's console.

#[cfg(windows)]
use std::{
    io,
    os::windows::io::{AsRawHandle, RawHandle},
};

/// std's `is_terminal` also asks a pipe for its name, which blocks while a read is pending on it.
#[cfg(windows)]
pub fn is_terminal(stream: super::Stream) -> bool {
    console_mode(match stream {
        super::Stream::Stdin => io::stdin().as_raw_handle(),
        super::Stream::Stdout => io::stdout().as_raw_handle(),
        super::Stream::Stderr => io::stderr().as_raw_handle(),
    })
    .is_some()
}

/// The type is asked first, because any other question to a pipe waits behind a pending read.
#[cfg(windows)]
fn console_mode(handle: RawHandle) -> Option<u32> {
    use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_CHAR, GetFileType};
    use windows_sys::Win32::System::Console::GetConsoleMode;

    let mut mode = 0;
    // SAFETY: the pointer is to a local, and a handle that is no console only makes a call fail.
    let is_console =
        unsafe { GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &mut mode) != 0 };
    is_console.then_some(mode)
}

/// Whether `user` has the console of `owner` on stdin and stdout. Windows tells that of the caller only.
#[cfg(windows)]
pub fn has_terminal_of(user: u32, owner: u32) -> Option<bool> {
    use windows_sys::Win32::System::Console::GetConsoleProcessList;

    if user != super::os::own_pid() {
        return None;
    }
    let mut pids = [0; 256];
    // SAFETY: the call writes at most as many pids as `pids` holds.
    let count = unsafe { GetConsoleProcessList(pids.as_mut_ptr(), pids.len() as u32) };
    Some(pids.get(..count as usize)?.contains(&owner))
}

#[cfg(windows)]
pub use has_terminal_of as shows_output_of;

/// Only the test for a full-screen parent asks this, and Windows has no such test.
#[cfg(windows)]
pub fn discards_output(_user: u32) -> bool {
    false
}

/// No multiplexer on Windows shows its clients.
#[cfg(windows)]
pub fn has_client(_multiplexer: u32) -> Option<bool> {
    None
}

/// Whether a terminal on standard output will show colour. The old Windows console prints the
/// escapes themselves until it is told otherwise.
#[cfg(windows)]
pub fn enable_colour() -> bool {
    use windows_sys::Win32::System::Console::{
        ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING, SetConsoleMode,
    };

    let output = io::stdout().as_raw_handle();
    let Some(mode) = console_mode(output) else {
        return false;
    };
    let wanted = mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
    // SAFETY: the call takes no pointer.
    wanted == mode || unsafe { SetConsoleMode(output, wanted) } != 0
}

/// Whether a terminal on standard output will show colour.
#[cfg(not(windows))]
pub fn enable_colour() -> bool {
    true
}
