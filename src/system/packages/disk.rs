//! Reads small files without blocking: only on a local disk, and never from a pipe or a device.
//! Paths come out with forward slashes on every system.

use crate::input::{self, MAX_FILE_BYTES};
use crate::system::os;
#[cfg(not(windows))]
use crate::system::scripts;

/// The path leads to a network or FUSE mount, where a stopped server would block the call.
#[derive(Debug, PartialEq)]
pub struct OnRemoteMount;

pub struct Disk<'a> {
    /// `None` where the mounts cannot be listed. Windows asks about each drive instead.
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no table of mounts"))]
    pub remote_folders: Option<&'a [String]>,
}

impl Disk<'_> {
    /// Where a path leads once its links are followed. `None` for a relative one, whose folder we do not know.
    pub fn real_path(&self, path: &str) -> Result<Option<String>, OnRemoteMount> {
        match path.starts_with('/') || std::path::Path::new(path).is_absolute() {
            true => self.resolve("", path).map(Some),
            false => Ok(None),
        }
    }

    /// The text of a file below a real `folder`. `None` unless it is a local, regular file within the limit.
    pub fn read(&self, folder: &str, relative: &str) -> Option<String> {
        let path = self.resolve(folder, relative).ok()?;
        // One byte more shows that the file is past the limit.
        input::decode(&os::read_regular_file(&path, MAX_FILE_BYTES + 1).ok()?).ok()
    }

    /// The real path of a folder below a real `folder`, and the names in it.
    pub fn list(&self, folder: &str, relative: &str) -> Option<(String, Vec<String>)> {
        let path = self.resolve(folder, relative).ok()?;
        let names = os::list(&path).ok()?;
        Some((path, names))
    }

    #[cfg(not(windows))]
    fn resolve(&self, folder: &str, rest: &str) -> Result<String, OnRemoteMount> {
        let remote = self.remote_folders.ok_or(OnRemoteMount)?;
        let followed = scripts::follow_from(folder, rest, remote).or(Err(OnRemoteMount))?;
        Ok(followed.real_path)
    }

    #[cfg(windows)]
    fn resolve(&self, folder: &str, rest: &str) -> Result<String, OnRemoteMount> {
        let path = std::path::Path::new(folder).join(rest);
        let given = on_local_drive(&path)?;
        // `npm link` makes a junction to a person's own project.
        std::fs::canonicalize(&path).map_or(Ok(given), |real| on_local_drive(&real))
    }
}

/// The path with forward slashes, unless it is on a share or a mapped network drive.
#[cfg(windows)]
fn on_local_drive(path: &std::path::Path) -> Result<String, OnRemoteMount> {
    use windows_sys::Win32::Storage::FileSystem::GetDriveTypeW;
    const DRIVE_REMOTE: u32 = 4;

    let path = path.to_string_lossy();
    let path = path.trim_start_matches(r"\\?\").replace('\\', "/");
    let [letter, b':', ..] = *path.as_bytes() else {
        return Err(OnRemoteMount);
    };
    let root = [letter, b':', b'\\', 0].map(u16::from);
    // SAFETY: the text ends in NUL and outlives the call.
    match unsafe { GetDriveTypeW(root.as_ptr()) } {
        DRIVE_REMOTE => Err(OnRemoteMount),
        _ => Ok(path),
    }
}
