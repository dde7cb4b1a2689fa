//! The operating system, read directly. `wasm.rs` has the same functions.

use crate::snapshot::Platform;
use std::fs;
use std::io;

pub fn platform() -> Platform {
    match std::env::consts::OS {
        "linux" => Platform::Linux,
        "macos" => Platform::Darwin,
        "windows" => Platform::Win32,
        _ => Platform::Other,
    }
}

/// From the variable alone: asking the user database can wait on the network.
pub fn home() -> Option<String> {
    std::env::var(if cfg!(windows) { "USERPROFILE" } else { "HOME" })
        .ok()
        .filter(|home| !home.is_empty())
}

#[cfg(windows)]
pub use super::console::is_terminal;

#[cfg(not(windows))]
pub fn is_terminal(stream: super::Stream) -> bool {
    use super::Stream;
    use io::IsTerminal;

    match stream {
        Stream::Stdin => io::stdin().is_terminal(),
        Stream::Stdout => io::stdout().is_terminal(),
        Stream::Stderr => io::stderr().is_terminal(),
    }
}

#[cfg(not(target_os = "linux"))]
pub fn exists(path: &str) -> io::Result<bool> {
    fs::exists(path)
}

/// std would first probe for `statx`, with a call that faults on purpose.
#[cfg(target_os = "linux")]
pub fn exists(path: &str) -> io::Result<bool> {
    let path = std::ffi::CString::new(path)?;
    // SAFETY: the path ends in NUL and outlives the call.
    Ok(unsafe { libc::access(path.as_ptr(), libc::F_OK) } == 0)
}

pub fn is_file(path: &str) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file())
}

/// At most `limit` bytes of a file, or of standard input for `-`.
#[cfg(any(target_os = "linux", feature = "cli"))]
pub fn read(path: &str, limit: usize) -> io::Result<Vec<u8>> {
    use std::io::Read;

    let source: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(fs::File::open(path)?)
    };
    // std starts with reads of 32 bytes, and each has `/proc` format its table anew.
    let mut bytes = Vec::with_capacity(4096);
    source.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// At most `limit` bytes of a file. A pipe or a device in its place is an error, and never blocks.
pub fn read_regular_file(path: &str, limit: usize) -> io::Result<Vec<u8>> {
    use std::io::Read;

    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        libc::O_NONBLOCK | libc::O_NOCTTY,
    );
    let file = options.read(true).open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let mut bytes = Vec::with_capacity(metadata.len().min(limit as u64) as usize + 1);
    file.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What one read gives, which for a file of `/proc` is all of it up to `limit`.
#[cfg(target_os = "linux")]
pub fn read_front(path: &str, limit: usize) -> io::Result<Vec<u8>> {
    use std::os::fd::AsRawFd;

    let file = fs::File::open(path)?;
    // std would clear the buffer first, and so page in all of it.
    let mut bytes = Vec::<u8>::with_capacity(limit);
    // SAFETY: the call writes at most `limit` bytes, and `bytes` has room for that many.
    let written = unsafe { libc::read(file.as_raw_fd(), bytes.as_mut_ptr().cast(), limit) };
    let length = usize::try_from(written).map_err(|_| io::Error::last_os_error())?;
    // SAFETY: the call has written this many.
    unsafe { bytes.set_len(length) };
    Ok(bytes)
}

pub fn read_link(path: &str) -> io::Result<String> {
    Ok(fs::read_link(path)?.to_string_lossy().into())
}

pub fn list(folder: &str) -> io::Result<Vec<String>> {
    let name = |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into());
    fs::read_dir(folder)?.map(name).collect()
}

/// Whether any process has this pid, without reading that process. `None` is unknown.
#[cfg(unix)]
pub fn is_alive(pid: u32) -> Option<bool> {
    // SAFETY: the call takes no pointer, and signal 0 sends nothing.
    let status = unsafe { libc::kill(pid.try_into().ok()?, 0) };
    Some(status == 0 || io::Error::last_os_error().raw_os_error() != Some(libc::ESRCH))
}

#[cfg(windows)]
pub use super::processes::is_alive;

/// Whether a process with this pid exists, and belongs to a user whose processes we may not signal.
#[cfg(unix)]
pub fn is_another_users(pid: u32) -> bool {
    // SAFETY: the call takes no pointer, and signal 0 sends nothing.
    let status = pid.try_into().map(|pid| unsafe { libc::kill(pid, 0) });
    status == Ok(-1) && io::Error::last_os_error().raw_os_error() == Some(libc::EPERM)
}

#[cfg(not(unix))]
pub fn is_another_users(_pid: u32) -> bool {
    false
}

pub fn own_pid() -> u32 {
    std::process::id()
}

/// Saves reading the caller's own entry, where the system tells it.
pub fn parent_pid() -> Option<u32> {
    #[cfg(unix)]
    return Some(std::os::unix::process::parent_id());
    #[cfg(not(unix))]
    None
}
