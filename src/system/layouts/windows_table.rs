//! Windows's list of all processes: a chain of `SYSTEM_PROCESS_INFORMATION`. Unlike a tool-help
//! snapshot it has start times, which tell a reused pid.

use super::{from_utf16, number};
use crate::snapshot::Process;
use crate::system::Entry;

const POINTER_BYTES: usize = size_of::<usize>();
const NEXT_ENTRY_OFFSET: usize = 0;
const NUMBER_OF_THREADS: usize = 4;
const CREATE_TIME: usize = 32;
const IMAGE_NAME_LENGTH: usize = 56;
const IMAGE_NAME_BUFFER: usize = 56 + POINTER_BYTES;
const PROCESS_ID: usize = 56 + 3 * POINTER_BYTES;
const PARENT_PROCESS_ID: usize = 56 + 4 * POINTER_BYTES;

/// `None` for a process that is not listed or has ended. `table` must lie where Windows wrote it,
/// since it points into itself.
pub fn find(table: &[u8], pid: u32) -> Option<Entry> {
    let mut rows = std::iter::successors(Some(table), |row| next_row(row));
    let row = rows.find(|row| number(row, PROCESS_ID, POINTER_BYTES) == Some(pid.into()))?;
    if number(row, NUMBER_OF_THREADS, 4)? == 0 {
        return None;
    }
    let process = Process {
        name: image_name(row).unwrap_or_default(),
        pid: Some(pid),
        ..Process::default()
    };
    let parent = number(row, PARENT_PROCESS_ID, POINTER_BYTES)?;
    Some(Entry {
        process,
        parent: parent.try_into().ok(),
        started: number(row, CREATE_TIME, 8).filter(|time| *time != 0),
        session: None,
    })
}

fn next_row(row: &[u8]) -> Option<&[u8]> {
    let distance = number(row, NEXT_ENTRY_OFFSET, 4).filter(|distance| *distance != 0)?;
    row.get(distance as usize..)
}

fn image_name(row: &[u8]) -> Option<String> {
    let address = number(row, IMAGE_NAME_BUFFER, POINTER_BYTES)? as usize;
    let offset = address.checked_sub(row.as_ptr().addr())?;
    let length = number(row, IMAGE_NAME_LENGTH, 2)? as usize;
    Some(from_utf16(row.get(offset..)?.get(..length)?))
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::super::{put, to_utf16};
    use super::*;
    use crate::system::walk::{ProcessTable, walk};

    const ROW_BYTES: usize = 0x200;

    struct Table(Vec<u8>);

    impl ProcessTable for Table {
        fn read(&mut self, pid: u32) -> Option<Entry> {
            find(&self.0, pid)
        }
    }

    /// From rows of name, pid, parent, start time and number of threads.
    fn table(rows: &[(&str, u64, u64, u64, u32)]) -> Table {
        let mut bytes = vec![0x77; rows.len() * ROW_BYTES];
        for (index, row) in bytes.chunks_mut(ROW_BYTES).enumerate() {
            let (name, pid, parent, started, threads) = rows[index];
            let (name, address) = (to_utf16(name), row.as_ptr().addr() + 0x180);
            let next = if index + 1 < rows.len() { ROW_BYTES } else { 0 };
            put(row, 0x00, &(next as u32).to_le_bytes());
            put(row, 0x04, &threads.to_le_bytes());
            put(row, 0x20, &started.to_le_bytes());
            put(row, 0x38, &(name.len() as u16).to_le_bytes());
            put(row, 0x40, &address.to_le_bytes());
            put(row, 0x50, &pid.to_le_bytes());
            put(row, 0x58, &parent.to_le_bytes());
            put(row, 0x180, &name);
        }
        Table(bytes)
    }

    /// The names above `node.exe`, whose `sh.exe` has the parent 20, and the pid that ended the walk.
    fn chain(process_20: &[(&str, u64, u64, u64, u32)]) -> (String, Option<u32>) {
        let others = [
            ("claude.exe", 12, 0, 100, 9),
            ("sh.exe", 24, 20, 300, 1),
            ("node.exe", 28, 24, 400, 7),
        ];
        let (processes, unread) = walk(&mut table(&[process_20, &others].concat()), 28, 28, 9);
        let names: Vec<_> = processes.iter().map(|process| &*process.name).collect();
        (names.join(" "), unread)
    }

    #[test]
    fn a_whole_chain() {
        let found = chain(&[("bash.exe", 20, 12, 200, 1)]);
        assert_eq!(found, ("sh.exe bash.exe claude.exe".into(), None));
    }

    /// Git Bash runs a script, such as npm's shim, in a new process and ends the one that forked.
    #[test]
    fn a_chain_broken_by_git_bash_names_the_missing_parent() {
        assert_eq!(chain(&[]), ("sh.exe".into(), Some(20)));
        let ended = ("bash.exe", 20, 12, 200, 0);
        assert_eq!(chain(&[ended]), ("sh.exe".into(), Some(20)));
    }

    #[test]
    fn a_younger_process_with_the_parents_pid_is_no_parent() {
        assert_eq!(chain(&[("codex.exe", 20, 12, 301, 4)]).0, "sh.exe");
    }

    #[test]
    fn a_table_cut_short_gives_no_name() {
        let Table(bytes) = table(&[("a.exe", 4, 0, 1, 1), ("b.exe", 8, 4, 2, 1)]);
        for end in 0..ROW_BYTES + 0x180 {
            assert!(find(&bytes[..end], 8).is_none_or(|entry| entry.process.name.is_empty()));
        }
    }
}
