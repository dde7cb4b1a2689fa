//! Processes from Linux's `/proc`, natively and under WebAssembly.
//!
//! sysinfo makes four times the system calls for each process, reads command lines of any length,
//! and rounds start times to seconds, which is too coarse to tell a reused pid.

use super::scripts::Mount;
use super::walk::Session;
use super::{Entry, ProcessTable, os};
use crate::snapshot::Process;
use std::borrow::Cow;

const MAX_STAT_BYTES: usize = 1 << 10;
/// What the rules need stands at the front; a prompt of megabytes can follow.
const MAX_COMMAND_BYTES: usize = 16 << 10;
const USUAL_ENVIRONMENT_BYTES: usize = 32 << 10;
const MAX_ENVIRONMENT_BYTES: usize = 4 << 20;
const MAX_MOUNTS_BYTES: usize = 16 << 20;

pub struct Processes;

impl Processes {
    pub fn open() -> Self {
        Self
    }
}

impl ProcessTable for Processes {
    fn read(&mut self, pid: u32) -> Option<Entry> {
        let mut entry = self.read_relations(pid)?;
        let command = os::read_front(&format!("/proc/{pid}/cmdline"), MAX_COMMAND_BYTES);
        entry.process.argv = parse_command_line(&command.unwrap_or_default());
        entry.process.exe = os::read_link(&format!("/proc/{pid}/exe")).ok();
        entry.process.pid = Some(pid);
        Some(entry)
    }

    fn read_relations(&mut self, pid: u32) -> Option<Entry> {
        parse_stat(&os::read_front(&format!("/proc/{pid}/stat"), MAX_STAT_BYTES).ok()?)
    }
}

/// The caller's pid as `/proc` numbers it. In a pid namespace that kept the outer `/proc`, that is
/// not the pid it knows itself by.
pub fn listed_pid() -> u32 {
    let listed = os::read_link("/proc/self").ok();
    let pid = listed.and_then(|pid| pid.parse().ok());
    pid.unwrap_or_else(os::own_pid)
}

/// The `NAME=value` entries that a process started with. `None` where they cannot be read.
pub fn starting_environment(pid: u32) -> Option<Vec<String>> {
    let path = format!("/proc/{pid}/environ");
    let mut bytes = os::read_front(&path, USUAL_ENVIRONMENT_BYTES).ok()?;
    if bytes.len() == USUAL_ENVIRONMENT_BYTES {
        bytes = os::read(&path, MAX_ENVIRONMENT_BYTES).ok()?;
    }
    parse_environment(&bytes)
}

pub fn descriptors(pid: u32) -> Option<Vec<u32>> {
    let names = os::list(&format!("/proc/{pid}/fd")).ok()?;
    names.iter().map(|name| name.parse().ok()).collect()
}

/// The path of a file that a process has open.
pub fn open_file(pid: u32, descriptor: u32) -> Option<String> {
    os::read_link(&format!("/proc/{pid}/fd/{descriptor}")).ok()
}

pub fn mounts() -> Option<Vec<Mount>> {
    let table = os::read("/proc/self/mounts", MAX_MOUNTS_BYTES).ok()?;
    parse_mounts(&table).filter(|_| table.len() < MAX_MOUNTS_BYTES)
}

pub fn parse_mounts(table: &[u8]) -> Option<Vec<Mount>> {
    let escapes = [
        (r"\040", " "),
        (r"\011", "\t"),
        (r"\012", "\n"),
        (r"\134", "\\"),
    ];
    let mount = |line: &str| {
        let mut fields = line.split(' ').skip(1).map(String::from);
        let mut folder = fields.next()?;
        for (escape, text) in escapes {
            if folder.contains('\\') {
                folder = folder.replace(escape, text);
            }
        }
        Some(Mount {
            folder,
            file_system: fields.next()?,
        })
    };
    lossy(table).lines().map(mount).collect()
}

/// `None` also for a process that has ended and waits for its parent to notice.
pub fn parse_stat(bytes: &[u8]) -> Option<Entry> {
    let line = lossy(bytes);
    // The name can hold spaces and brackets, so it ends at the last bracket.
    let name_start = line.bytes().position(|byte| byte == b'(')? + 1;
    let name_end = line.bytes().rposition(|byte| byte == b')')?;
    let mut fields = line[name_end + 1..].split_ascii_whitespace();
    let state = fields.next()?;
    let parent = fields.next()?.parse().ok()?;
    let session = Session {
        group: fields.next()?.parse().ok()?,
        leader: fields.next()?.parse().ok()?,
        has_terminal: fields.next()? != "0",
    };
    let is_in_foreground = fields.next()?.parse() == Ok(session.group);
    let threads = fields.nth(11)?;
    let ticks_since_boot = fields.nth(1)?.parse().ok()?;
    if state == "Z" && threads == "1" {
        return None;
    }
    let mut process = Process::from_command(line.get(name_start..name_end)?.into());
    process.is_in_foreground = session.has_terminal.then_some(is_in_foreground);
    Some(Entry {
        process,
        parent: Some(parent),
        started: Some(ticks_since_boot),
        session: Some(session),
    })
}

/// An empty argument keeps its place, or the next word would pass for a flag's value.
pub fn parse_command_line(bytes: &[u8]) -> Vec<String> {
    // A rewritten title is padded with NULs.
    let end = bytes.iter().rposition(|byte| *byte != 0);
    let words = end.iter().flat_map(|end| strings(&bytes[..=*end]));
    words.take(super::MAX_ARGUMENTS).collect()
}

/// Chromium, sshd and others write a long title over their starting environment.
pub fn parse_environment(bytes: &[u8]) -> Option<Vec<String>> {
    let Some(entries) = bytes.strip_suffix(&[0]) else {
        return bytes.is_empty().then(Vec::new);
    };
    let entries: Vec<_> = strings(entries).collect();
    let is_whole = entries.iter().all(|entry| entry.contains('='));
    is_whole.then_some(entries)
}

fn strings(bytes: &[u8]) -> impl Iterator<Item = String> {
    let parts = bytes.split(|byte| *byte == 0);
    parts.map(|part| lossy(part).into())
}

/// Checking valid text is several times faster than std's lossy decoding of it.
fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stat(name: &str, state: &str, terminal: u32, threads: u32) -> Option<Entry> {
        let line = format!(
            "90 ({name}) {state} 7 80 70 {terminal} -1 4 0 0 0 0 0 0 0 0 20 0 {threads} 0 1234 5 6\n"
        );
        parse_stat(line.as_bytes())
    }

    #[test]
    fn stat_gives_the_name_the_parent_and_the_session() {
        for (name, terminal) in [("sh", 0), ("a) R 1 (b", 34816), ("", 0)] {
            let entry = stat(name, "S", terminal, 1).unwrap();
            assert_eq!(entry.process.name, name);
            assert_eq!((entry.parent, entry.started), (Some(7), Some(1234)));
            let session = Session {
                group: 80,
                leader: 70,
                has_terminal: terminal != 0,
            };
            assert_eq!(entry.session, Some(session));
        }
    }

    #[test]
    fn a_zombie_is_gone_unless_it_has_threads_left() {
        assert!(stat("a", "Z", 0, 1).is_none());
        assert!(stat("a", "Z", 0, 2).is_some());
    }

    #[test]
    fn mounts_give_their_folder_as_it_is_spelt() {
        let mounts = parse_mounts(br"me@host: /mnt/my\040files fuse.sshfs rw 0 0").unwrap();
        assert_eq!(
            (&*mounts[0].folder, &*mounts[0].file_system),
            ("/mnt/my files", "fuse.sshfs")
        );
        assert!(parse_mounts(b"cut /short").is_none());
    }

    #[test]
    fn command_lines() {
        for (bytes, expected) in [
            ("", &[][..]),
            ("node\0--title\0\0a.js\0", &["node", "--title", "", "a.js"]),
            ("npm run x\0\0\0\0", &["npm run x"]),
        ] {
            assert_eq!(parse_command_line(bytes.as_bytes()), expected);
        }
    }

    #[test]
    fn an_overwritten_environment_is_unknown() {
        for (bytes, entries) in [
            ("", Some(0)),
            ("A=1\0B=\0", Some(2)),
            ("\0\0\0\0", None),
            ("--type=utility\0\0\0B=2\0", None),
            ("ev@pts/0    ", None),
        ] {
            let parsed = parse_environment(bytes.as_bytes());
            assert_eq!(parsed.map(|all| all.len()), entries, "{bytes:?}");
        }
    }
}
