//! Follows a process's parents.

use crate::snapshot::{Child, Process};

pub const DEFAULT_DEPTH: usize = 64;
pub const MAX_DEPTH: usize = 1024;

pub struct Entry {
    pub process: Process,
    pub parent: Option<u32>,
    /// In any unit that orders processes. `None` is unknown.
    pub started: Option<u64>,
    /// `None` where the system has no sessions.
    pub session: Option<Session>,
}

/// A process's place in Unix job control.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Session {
    /// The pid of the session's leader.
    pub leader: u32,
    /// The process group.
    pub group: u32,
    pub has_terminal: bool,
}

pub trait ProcessTable {
    /// `None` for a process that has ended.
    fn read(&mut self, pid: u32) -> Option<Entry>;

    /// Like `read`, for a caller that needs only the parent and the session.
    fn read_relations(&mut self, pid: u32) -> Option<Entry> {
        self.read(pid)
    }

    /// Windows remembers an ended process's parent for as long as anyone holds a handle to it.
    fn read_ended(&mut self, _pid: u32) -> Option<Entry> {
        None
    }

    /// From now on, no read may fall back to another process's memory.
    fn keep_out_of_memory(&mut self) {}
}

impl Session {
    /// What the process `pid` in this session is to its parent.
    pub fn relation(self, pid: u32, parent: Self) -> Child {
        let is_leader = self.leader == pid;
        if is_leader && self.has_terminal {
            Child::Terminal
        } else if is_leader {
            Child::Plain
        } else if self.leader != parent.leader {
            Child::Adopted
        } else if self.has_terminal && self.group != parent.group {
            Child::Job
        } else {
            Child::Plain
        }
    }
}

impl Process {
    /// Whether it is one of Git Bash's POSIX programs, or MSYS2's or Cygwin's. They keep most variables
    /// where Windows does not see them, and their `exec` ends a process. `Git\bin\bash.exe` is not one:
    /// it is a plain Windows program that starts the shell.
    pub fn is_from_git_bash(&self) -> bool {
        let path = self.exe.as_ref().or(self.argv.first());
        let folder = path.and_then(|path| Some(path.rsplit_once('\\')?.0.to_ascii_lowercase()));
        let endings = [r"\usr\bin", r"\cygwin\bin", r"\cygwin64\bin"];
        folder.is_some_and(|folder| endings.iter().any(|ending| folder.ends_with(ending)))
    }
}

/// The process `first` and its ancestors, and the pid that could not be read if one ended the walk.
/// `caller` is passed over where it comes first: a program named like an agent is not run by one.
pub fn walk(
    table: &mut dyn ProcessTable,
    first: u32,
    caller: u32,
    depth: usize,
) -> (Vec<Process>, Option<u32>) {
    let mut processes = Vec::new();
    let mut seen = Vec::new();
    let mut child_started = None;
    let mut child: Option<(u32, Session)> = None;
    let mut next = Some(first);
    while let Some(pid) = next.filter(|pid| *pid != 0 && !seen.contains(pid)) {
        if processes.len() >= depth.min(MAX_DEPTH) || seen.len() > MAX_DEPTH {
            break;
        }
        let running = table.read(pid);
        let is_running = running.is_some();
        // Git Bash ends a process to run a script in its place. Any other that has ended may have
        // set a marker, which would then seem to come from the living process above it.
        let is_replaced = || processes.last().is_some_and(Process::is_from_git_bash);
        let replaced = || is_replaced().then(|| table.read_ended(pid)).flatten();
        let Some(mut entry) = running.or_else(replaced) else {
            return (processes, Some(pid));
        };
        // Windows keeps a dead parent's pid, which a younger process can have taken.
        let starts = entry.started.zip(child_started);
        if starts.is_some_and(|(parent, child)| parent > child) {
            break;
        }
        if let Some(session) = entry.session {
            entry.process.init = pid == 1;
            entry.process.child = child.map(|(pid, own)| own.relation(pid, session));
        }
        entry.process.started = entry.started;
        if is_running && (pid != caller || !seen.is_empty()) {
            processes.push(entry.process);
        }
        seen.push(pid);
        child = entry.session.map(|session| (pid, session));
        child_started = entry.started.or(child_started);
        next = entry.parent;
    }
    (processes, None)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rows of pid, parent and start time.
    struct Table(&'static [(u32, u32, u64)]);

    impl ProcessTable for Table {
        fn read(&mut self, pid: u32) -> Option<Entry> {
            let (_, parent, started) = self.0.iter().find(|row| row.0 == pid)?;
            let process = Process {
                pid: Some(pid),
                ..Process::default()
            };
            Some(Entry {
                process,
                parent: Some(*parent),
                started: Some(*started),
                session: None,
            })
        }
    }

    fn pids(rows: &'static [(u32, u32, u64)]) -> (Vec<u32>, Option<u32>) {
        let (processes, unread) = walk(&mut Table(rows), 9, 9, DEFAULT_DEPTH);
        (
            processes.iter().filter_map(|process| process.pid).collect(),
            unread,
        )
    }

    #[test]
    fn sessions_show_what_a_child_is_to_its_parent() {
        let session = |leader, group, has_terminal| Session {
            leader,
            group,
            has_terminal,
        };
        for (child, expected) in [
            (session(9, 9, true), Child::Terminal),
            (session(9, 9, false), Child::Plain),
            (session(5, 9, true), Child::Job),
            (session(5, 8, true), Child::Job),
            (session(5, 9, false), Child::Plain),
            (session(5, 5, true), Child::Plain),
            (session(7, 7, false), Child::Adopted),
        ] {
            assert_eq!(
                child.relation(9, session(5, 5, true)),
                expected,
                "{child:?}"
            );
        }
    }

    #[test]
    fn git_bash_is_known_by_its_folder() {
        for (exe, expected) in [
            (r"C:\Program Files\Git\usr\bin\bash.exe", true),
            (r"C:\Program Files\Git\bin\..\usr\bin\env.exe", true),
            (r"D:\MSYS64\USR\BIN\ZSH.EXE", true),
            (r"C:\cygwin64\bin\sh.exe", true),
            (r"C:\Program Files\Git\bin\bash.exe", false),
            (r"C:\Windows\System32\bash.exe", false),
            (r"C:\usr\bin\tools\node.exe", false),
            ("/usr/bin/bash", false),
        ] {
            let process = Process {
                exe: Some(exe.into()),
                ..Process::default()
            };
            assert_eq!(process.is_from_git_bash(), expected, "{exe}");
        }
    }

    #[test]
    fn includes_pid_one_but_not_the_caller() {
        assert_eq!(pids(&[(9, 5, 3), (5, 1, 2), (1, 0, 1)]), (vec![5, 1], None));
    }

    #[test]
    fn stops_at_a_reused_pid() {
        assert_eq!(
            pids(&[(9, 5, 3), (5, 4, 2), (4, 1, 7), (1, 0, 1)]),
            (vec![5], None)
        );
    }

    /// The walk from 9, whose parent 5 runs `exe`. Above that, 4 has ended and its parent 3 runs.
    fn pids_past_ended(exe: &'static str, ended: &'static [(u32, u32, u64)]) -> Vec<u32> {
        struct WithEnded(&'static str, Table);
        impl ProcessTable for WithEnded {
            fn read(&mut self, pid: u32) -> Option<Entry> {
                let mut entry = Table(&[(9, 5, 4), (5, 4, 3), (3, 0, 1)]).read(pid)?;
                entry.process.exe = Some(self.0.into());
                Some(entry)
            }

            fn read_ended(&mut self, pid: u32) -> Option<Entry> {
                self.1.read(pid)
            }
        }
        let (processes, _) = walk(&mut WithEnded(exe, Table(ended)), 9, 9, DEFAULT_DEPTH);
        processes.iter().filter_map(|it| it.pid).collect()
    }

    #[test]
    fn passes_over_the_process_that_git_bash_ended_unless_its_pid_is_reused() {
        let shell = r"C:\Program Files\Git\usr\bin\sh.exe";
        assert_eq!(pids_past_ended(shell, &[(4, 3, 2)]), [5, 3]);
        assert_eq!(pids_past_ended(shell, &[(4, 3, 8)]), [5]);
    }

    #[test]
    fn stops_at_any_other_ended_process() {
        assert_eq!(pids_past_ended(r"C:\newterm.exe", &[(4, 3, 2)]), [5]);
    }

    #[test]
    fn stops_on_a_cycle() {
        assert_eq!(pids(&[(9, 5, 1), (5, 4, 1), (4, 5, 1)]), (vec![5, 4], None));
    }

    #[test]
    fn keeps_what_it_read_before_a_parent_vanished() {
        assert_eq!(pids(&[(9, 5, 3), (5, 4, 2)]), (vec![5], Some(4)));
    }
}
