//! The only place that reads the operating system. It fills a snapshot.

pub mod boot;
pub mod console;
mod environment;
pub mod files;
#[cfg(any(target_os = "macos", windows, test, feature = "fuzzing"))]
pub mod layouts;
mod live;
#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
pub mod os;
pub mod packages;
#[cfg_attr(any(target_os = "linux", target_family = "wasm"), path = "procfs.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(
    not(any(
        target_os = "linux",
        target_os = "macos",
        target_family = "wasm",
        windows
    )),
    path = "sysinfo.rs"
)]
pub mod processes;
#[cfg(test)]
mod reader_tests;
mod scripts;
#[cfg(any(target_os = "macos", all(windows, test)))]
mod sysinfo;
pub mod terminal_mode;
#[cfg(not(windows))]
mod terminals;
mod walk;

#[cfg(windows)]
use console as terminals;
pub use environment::{Environment, OwnEnvironment, Variables};
pub use files::existing_files;
pub use live::Live;
pub use walk::{DEFAULT_DEPTH, Entry, MAX_DEPTH, ProcessTable};

/// The rules read the front of a command line only.
const MAX_ARGUMENTS: usize = 64;

#[derive(Clone, Copy)]
pub enum Stream {
    Stdin,
    Stdout,
    Stderr,
}
