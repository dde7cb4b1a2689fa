//! What a pid and a start time need beside them to name one process among all machines and containers.

/// On Linux a start time counts from the machine's start, and each container has its own pids.
///
/// The device number of `/proc` stands for the pid namespace whose pids we read. The caller's own
/// namespace would not do: a sandbox can give each command a new one and keep the agent's `/proc`.
#[cfg(any(target_os = "linux", target_family = "wasm"))]
pub fn id() -> Vec<u8> {
    let boot = super::os::read_front("/proc/sys/kernel/random/boot_id", 64);
    let container = device("/proc").map(String::into_bytes);
    [boot, container].map(Result::unwrap_or_default).concat()
}

#[cfg(target_os = "linux")]
fn device(path: &str) -> std::io::Result<String> {
    use std::os::unix::fs::MetadataExt;
    Ok(std::fs::metadata(path)?.dev().to_string())
}

#[cfg(target_family = "wasm")]
use super::os::device;

/// Elsewhere a start time is a date, so nothing more is needed. macOS has an id for each start of
/// the machine, but agents' sandboxes hide it, which would give one agent two ids.
#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
pub fn id() -> Vec<u8> {
    Vec::new()
}
