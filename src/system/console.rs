//! This process's console.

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

/// No multiplexer on Windows shows its clients.
#[cfg(windows)]
pub fn has_client(_multiplexer: u32) -> Option<bool> {
    None
}

/// Whether a terminal on standard output will show colour. The old Windows console prints the
/// escapes themselves until it is told otherwise.
#[cfg(windows)]
pub fn enable_colour() -> bool {
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::System::Console::{
        ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode, SetConsoleMode,
    };

    let (output, mut mode) = (std::io::stdout().as_raw_handle(), 0);
    // SAFETY: the pointer is to a local, and a handle that is no console only makes the call fail.
    if unsafe { GetConsoleMode(output, &mut mode) } == 0 {
        // Git Bash's terminal is a pipe, and knows the escapes.
        return true;
    }
    let wanted = mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
    // SAFETY: the call takes no pointer.
    wanted == mode || unsafe { SetConsoleMode(output, wanted) } != 0
}

/// Whether a terminal on standard output will show colour.
#[cfg(not(windows))]
pub fn enable_colour() -> bool {
    true
}
