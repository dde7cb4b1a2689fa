//! The audit log: one JSON line for each detection, declaration and conflict.

use super::lock::{self, Deadline};
use super::{Source, State, files};
use crate::input::{Fallible, FormatVersion};
use crate::text;
use serde::Serialize;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::SystemTime;

/// A full log becomes `<name>.1`, in place of the one before.
const MAX_LOG_BYTES: u64 = 512 << 10;
const MAX_LINE_BYTES: u64 = 16 << 10;
/// How each of our lines starts. A `0` stands for any digit.
const LINE_START: &[u8] = br#"{"version":1,"time":"0000-00-00T00:00:00Z","event":""#;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event<'a> {
    Detection {
        id: Option<&'a str>,
        source: Option<Source>,
        cached: bool,
        weak: bool,
    },
    Conflict {
        id: &'a str,
        source: Source,
        other: &'a str,
        from: &'static str,
    },
    Declaration {
        id: &'a str,
        reason: Option<&'a str>,
    },
    Forget,
}

#[derive(Serialize)]
struct Line<'a> {
    version: FormatVersion,
    time: &'a str,
    #[serde(flatten)]
    event: &'a Event<'a>,
}

/// Returns a warning where the log cannot be written or rotated.
pub fn record(events: &[Event], state: &State) -> Option<String> {
    // humantime panics on a clock that is set before 1970.
    let now = SystemTime::now().max(SystemTime::UNIX_EPOCH);
    let time = &humantime::format_rfc3339_seconds(now).to_string();
    let lines: String = events
        .iter()
        .map(|event| {
            text::to_json(&Line {
                version: FormatVersion,
                time,
                event,
            }) + "\n"
        })
        .collect();
    let written = state
        .audit_log()
        .and_then(|path| append(&path, &lines, state.deadline).map_err(|error| error.to_string()));
    written.unwrap_or_else(|cause| Some(format!("the audit log was not written: {cause}")))
}

/// Whether the log, or the one before it, records a declaration of `id`.
pub fn has_declared(id: &str, state: &State) -> bool {
    let event = format!(r#""event":"declaration","id":{}"#, text::to_json(&id));
    let records_it = |path: &Path| {
        let log = files::read_front(path, MAX_LOG_BYTES);
        log.is_ok_and(|log| String::from_utf8_lossy(&log).contains(&event))
    };
    state.audit_log().is_ok_and(|path| {
        let earlier = path.with_added_extension("1");
        records_it(&path) || (files::is_plain_file(&earlier) && records_it(&earlier))
    })
}

/// Returns a warning where the log is full and cannot be rotated. It then grows.
fn append(path: &Path, lines: &str, deadline: Deadline) -> io::Result<Option<String>> {
    let mut log = open_locked(path, deadline)?;
    let is_full = |metadata: fs::Metadata| metadata.len() + lines.len() as u64 > MAX_LOG_BYTES;
    let mut warning = None;
    if is_full(log.metadata()?) {
        // Another writer can have rotated the log while this one waited.
        if fs::metadata(path).is_ok_and(is_full) {
            let refusal = rotate(path, &log, deadline).err();
            warning = refusal.map(|cause| format!("the audit log was not rotated: {cause}"));
        }
        drop(log);
        log = open_locked(path, deadline)?;
    }
    let end = mend_last_line(&mut log)?;
    log.seek(SeekFrom::Start(end))?;
    // A full disk can take half a line.
    log.write_all(lines.as_bytes())
        .inspect_err(|_| drop(log.set_len(end)))?;
    Ok(warning)
}

/// The user can name any path as the log, so this renames and replaces only plain files of our lines.
/// It reads the log through `locked`, since Windows lets no other handle read a locked file.
fn rotate(path: &Path, locked: &File, deadline: Deadline) -> Fallible<()> {
    let earlier = path.with_added_extension("1");
    if !files::is_plain_file(path) || !holds_only_our_lines(locked, deadline) {
        return Err(format!(
            "{} is a link, or holds something else",
            path.display()
        ));
    }
    let is_replaceable = || {
        files::is_plain_file(&earlier)
            && File::open(&earlier).is_ok_and(|file| holds_only_our_lines(&file, deadline))
    };
    if files::is_taken(&earlier) && !is_replaceable() {
        return Err(format!(
            "{} may hold something else; move it away",
            earlier.display()
        ));
    }
    fs::rename(path, earlier).map_err(|error| error.to_string())
}

fn open_locked(path: &Path, deadline: Deadline) -> io::Result<File> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    files::create_folder(files::parent(path))?;
    let log = files::open_or_create(path)?;
    lock::file(&log, deadline)?;
    Ok(log)
}

/// Whether `text` agrees with [`LINE_START`], as far as the shorter of them goes.
fn starts_like_ours(text: &[u8]) -> bool {
    text.iter()
        .zip(LINE_START)
        .all(|(byte, expected)| byte == expected || (*expected == b'0' && byte.is_ascii_digit()))
}

fn is_our_line(line: &[u8]) -> bool {
    line.len() >= LINE_START.len() && starts_like_ours(line)
}

fn holds_only_our_lines(file: &File, deadline: Deadline) -> bool {
    let mut reader = BufReader::new(file);
    let mut line = Vec::new();
    while !deadline.has_passed() {
        line.clear();
        match (&mut reader)
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
        {
            Ok(0) => return true,
            Ok(_) if starts_like_ours(&line) => {}
            _ => return false,
        }
    }
    false
}

/// Drops the half line that a crash left, or ends someone else's. Returns the length after that.
fn mend_last_line(log: &mut File) -> io::Result<u64> {
    let length = log.metadata()?.len();
    log.seek(SeekFrom::Start(length.saturating_sub(MAX_LINE_BYTES)))?;
    let mut tail = Vec::new();
    log.read_to_end(&mut tail)?;
    let mut last_first = tail.rsplit(|byte| *byte == b'\n');
    let unfinished = last_first.next().unwrap_or_default();
    if unfinished.is_empty() {
        return Ok(length);
    }
    // A few bytes, such as `{`, prove nothing unless they follow a line of ours.
    let is_ours = is_our_line(unfinished)
        || (starts_like_ours(unfinished) && last_first.next().is_some_and(is_our_line));
    if is_ours && !unfinished.ends_with(b"}") {
        let end = length.saturating_sub(unfinished.len() as u64);
        return log.set_len(end).map(|()| end);
    }
    log.write_all(b"\n").map(|()| length + 1)
}
