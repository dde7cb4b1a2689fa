//! Private, atomic and bounded file operations.

#[cfg(unix)]
use super::owner;
use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;

/// Writers hold the folder's lock, so one name serves, and the next writer clears what a killed one
/// left. The name shows that the file is ours.
pub const PENDING_FILE: &str = ".agent-cli-detector.pending";

const MAX_STATE_FILE_BYTES: u64 = 4096;

/// The folder that holds `path`, which can be a bare name.
pub fn parent(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Also creates the folders above it.
pub fn create_folder(path: &Path) -> io::Result<()> {
    let missing: Vec<&Path> = path
        .ancestors()
        .take_while(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
        .collect();
    missing.into_iter().rev().try_for_each(create_one_folder)
}

fn create_one_folder(path: &Path) -> io::Result<()> {
    let builder = &mut DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    if let Err(error) = builder.create(path) {
        // Another process can have been quicker.
        return if path.is_dir() { Ok(()) } else { Err(error) };
    }
    #[cfg(unix)]
    owner::hand_over_folder(path, parent(path)).inspect_err(|_| drop(fs::remove_dir(path)))?;
    Ok(())
}

/// On Windows, the user's profile folder is private already.
fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true);
    // The audit log can be a file that another program writes to, without our lock.
    // Windows cannot shorten a file that is open for appending.
    #[cfg(unix)]
    options.mode(0o600).append(true);
    options
}

fn create_new(path: &Path) -> io::Result<File> {
    let file = private().create_new(true).open(path)?;
    #[cfg(unix)]
    owner::hand_over(&file, parent(path)).inspect_err(|_| drop(fs::remove_file(path)))?;
    Ok(file)
}

pub fn open_or_create(path: &Path) -> io::Result<File> {
    let attempt = || match create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => private().open(path),
        other => other,
    };
    // Another process can rotate the log away between the two steps.
    attempt().or_else(|_| attempt())
}

/// Whether anything has this name, even a broken link.
pub fn is_taken(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

/// Follows no link.
pub fn is_plain_file(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_file())
}

/// Opening a pipe would wait for ever, so anything but a plain file is an error.
pub fn read_front(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not a small plain file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A short text, as an editor may have saved it.
pub fn read_small(path: &Path) -> io::Result<String> {
    let bytes = read_front(path, MAX_STATE_FILE_BYTES + 1)?;
    if bytes.len() as u64 > MAX_STATE_FILE_BYTES {
        return Err(io::Error::other("not a small plain file"));
    }
    crate::input::decode(&bytes).map_err(io::Error::other)
}

/// Readers see the old content or the new, never a part. The caller holds the folder's lock.
pub fn replace(folder: &Path, name: &str, content: &str) -> io::Result<()> {
    let pending = folder.join(PENDING_FILE);
    let _ = fs::remove_file(&pending);
    let written = write_pending(folder, &pending, content)
        .and_then(|()| fs::rename(&pending, folder.join(name)));
    written.inspect_err(|_| drop(fs::remove_file(&pending)))
}

#[cfg_attr(
    not(target_os = "linux"),
    expect(unused_variables, reason = "only Linux has nameless files")
)]
fn write_pending(folder: &Path, pending: &Path, content: &str) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if write_then_name(folder, pending, content).is_ok() {
        return Ok(());
    }
    create_new(pending)?.write_all(content.as_bytes())
}

/// The file has no name until it is whole, so a killed process leaves no part of one.
#[cfg(target_os = "linux")]
fn write_then_name(folder: &Path, path: &Path, content: &str) -> io::Result<()> {
    use std::ffi::CString;
    use std::os::{fd::AsRawFd, unix::ffi::OsStrExt};

    let mut file = private().custom_flags(libc::O_TMPFILE).open(folder)?;
    owner::hand_over(&file, folder)?;
    file.write_all(content.as_bytes())?;
    let from = CString::new(format!("/proc/self/fd/{}", file.as_raw_fd()))?;
    let to = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: both pointers are to NUL-terminated strings that outlive the call.
    let status = unsafe {
        libc::linkat(
            libc::AT_FDCWD,
            from.as_ptr(),
            libc::AT_FDCWD,
            to.as_ptr(),
            libc::AT_SYMLINK_FOLLOW,
        )
    };
    if status == 0 {
        Ok(())
    } else {
        Err(io::Error::last_os_error())
    }
}
