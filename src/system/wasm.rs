//! The operating system, read through the JavaScript that runs the WebAssembly module.
//! `native.rs` has the same functions, and `src/js/engine/wasm-system.mjs` answers these questions.

use super::Stream;
use crate::snapshot::Platform;
use std::io;

pub use read as read_front;

/// Why this engine refuses whatever writes.
pub const NEEDS_ADDON: &str = "fingerprinting needs the native addon, which is not loaded; reinstall with optional dependencies, or run the standalone binary";

#[link(wasm_import_module = "system")]
unsafe extern "C" {
    /// Returns the answer's length, or the bitwise complement of an error message's length.
    #[link_name = "ask"]
    fn host_ask(
        question: *const u8,
        question_length: usize,
        argument: *const u8,
        argument_length: usize,
    ) -> isize;
    /// Copies the bytes that the host has just announced.
    #[link_name = "collect"]
    fn host_collect(destination: *mut u8);
}

/// The bytes whose `length` the host has just returned.
pub fn collect(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the host writes the number of bytes that it has announced.
    unsafe { host_collect(bytes.as_mut_ptr()) };
    bytes
}

fn ask(question: &str, argument: &str) -> io::Result<Vec<u8>> {
    // SAFETY: the host only reads the two strings, which outlive the call.
    let length = unsafe {
        host_ask(
            question.as_ptr(),
            question.len(),
            argument.as_ptr(),
            argument.len(),
        )
    };
    match usize::try_from(length) {
        Ok(length) => Ok(collect(length)),
        Err(_) => Err(io::Error::other(text(&collect(!length as usize)))),
    }
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

fn ask_text(question: &str, argument: &str) -> io::Result<String> {
    ask(question, argument).map(|bytes| text(&bytes))
}

pub fn platform() -> Platform {
    match ask_text("platform", "").as_deref() {
        Ok("linux" | "android") => Platform::Linux,
        Ok("darwin") => Platform::Darwin,
        Ok("win32") => Platform::Win32,
        _ => Platform::Other,
    }
}

pub fn home() -> Option<String> {
    let is_windows = platform() == Platform::Win32;
    variable(if is_windows { "USERPROFILE" } else { "HOME" }).filter(|home| !home.is_empty())
}

/// `None` where the runtime denies listing them.
pub fn variable_names() -> Option<Vec<String>> {
    let names = ask_text("variableNames", "").ok()?;
    Some(names.split('\0').map(String::from).collect())
}

pub fn variable(name: &str) -> Option<String> {
    ask_text("variable", name).ok()
}

pub fn is_terminal(stream: Stream) -> bool {
    ask_text("isTerminal", &(stream as u8).to_string()).is_ok_and(|answer| answer == "true")
}

pub fn exists(path: &str) -> io::Result<bool> {
    let answer =
        ask_text("exists", path).map_err(|_| io::Error::from(io::ErrorKind::Unsupported))?;
    Ok(answer == "true")
}

pub fn is_file(path: &str) -> bool {
    ask_text("isFile", path).is_ok_and(|answer| answer == "true")
}

pub fn device(path: &str) -> io::Result<String> {
    ask_text("device", path)
}

pub fn read(path: &str, limit: usize) -> io::Result<Vec<u8>> {
    ask("read", &format!("{limit} {path}"))
}

pub fn read_regular_file(path: &str, limit: usize) -> io::Result<Vec<u8>> {
    match is_file(path) {
        true => read(path, limit),
        false => Err(io::ErrorKind::InvalidInput.into()),
    }
}

pub fn read_link(path: &str) -> io::Result<String> {
    ask_text("readLink", path)
}

pub fn list(folder: &str) -> io::Result<Vec<String>> {
    Ok(ask_text("readDir", folder)?
        .lines()
        .map(String::from)
        .collect())
}

/// What came of signal 0: `sent`, or an error's code. To pid 0 it would go to our own process group.
fn signal(pid: u32) -> Option<String> {
    (pid > 0).then(|| ask_text("signal", &pid.to_string()).ok())?
}

pub fn is_alive(pid: u32) -> Option<bool> {
    match &*signal(pid)? {
        "sent" | "EPERM" => Some(true),
        "ESRCH" => Some(false),
        _ => None,
    }
}

pub fn is_another_users(pid: u32) -> bool {
    signal(pid).is_some_and(|outcome| outcome == "EPERM")
}

pub fn own_pid() -> u32 {
    ask_text("pid", "")
        .ok()
        .and_then(|pid| pid.parse().ok())
        .unwrap_or(u32::MAX)
}

pub fn parent_pid() -> Option<u32> {
    None
}
