//! The kernel's record of a process on macOS, and the entry that is made from it.

use super::macos_arguments::Arguments;
use super::number;
use crate::snapshot::Process;
use crate::system::Entry;
use crate::system::walk::Session;

// `struct kinfo_proc` of <sys/sysctl.h>, which libc lacks. It is the same on arm64 and x64.
// `macos_check.c` compares these numbers with Apple's headers.
pub const KINFO_PROC_BYTES: usize = 648;
const P_STARTTIME: usize = 0;
const P_STAT: usize = 36;
const P_PID: usize = 40;
const P_COMM: usize = 243;
const P_COMM_BYTES: usize = 17;
const E_PPID: usize = 560;
const E_PGID: usize = 564;
const E_TDEV: usize = 572;
const E_TPGID: usize = 576;

const SZOMB: u32 = 5;
const NODEV: u32 = 0xffffffff;

#[derive(Debug, PartialEq)]
pub struct Record {
    pub pid: u32,
    pub parent: u32,
    pub group: u32,
    pub status: u32,
    /// The controlling terminal's device.
    pub terminal: u32,
    /// The process group that has that terminal.
    pub foreground_group: u32,
    /// In seconds since 1970. Stored session keys hold this, so the unit must stay.
    pub started: u64,
    /// The start of the executable's name.
    pub short_name: String,
}

impl Record {
    /// `None` unless the bytes are the `kinfo_proc` of `pid`.
    pub fn parse(bytes: &[u8], pid: u32) -> Option<Self> {
        let field = |offset, width| number(bytes, offset, width)?.try_into().ok();
        if bytes.len() != KINFO_PROC_BYTES || field(P_PID, 4)? != pid {
            return None;
        }
        Some(Self {
            pid,
            parent: field(E_PPID, 4)?,
            group: field(E_PGID, 4)?,
            status: field(P_STAT, 1)?,
            terminal: field(E_TDEV, 4)?,
            foreground_group: field(E_TPGID, 4)?,
            started: number(bytes, P_STARTTIME, 8)?,
            short_name: c_string(&bytes[P_COMM..][..P_COMM_BYTES]),
        })
    }

    /// `None` for a process that has ended. Another user's process gives no `arguments`.
    pub fn into_entry(
        self,
        session_leader: Option<u32>,
        executable: Option<String>,
        arguments: Option<Arguments>,
    ) -> Option<Entry> {
        if self.status == SZOMB {
            return None;
        }
        let started_as = arguments.as_ref().map(Arguments::path);
        // As on Linux, a program started through a symbolic link goes by the link's name.
        let path = started_as.as_ref().or(executable.as_ref());
        let name = path.and_then(|path| path.rsplit('/').next());
        let has_terminal = self.terminal != NODEV;
        let process = Process {
            name: name.map_or(self.short_name, String::from),
            // The executable has no path once an update has replaced it.
            exe: executable.or(started_as.filter(|path| path.starts_with('/'))),
            argv: arguments.as_ref().map(Arguments::argv).unwrap_or_default(),
            pid: Some(self.pid),
            is_in_foreground: has_terminal.then_some(self.foreground_group == self.group),
            ..Process::default()
        };
        Some(Entry {
            process,
            parent: Some(self.parent),
            started: Some(self.started),
            session: session_leader.map(|leader| Session {
                leader,
                group: self.group,
                has_terminal,
            }),
        })
    }
}

/// The text before the first NUL.
pub fn c_string(bytes: &[u8]) -> String {
    let text = bytes.split(|byte| *byte == 0).next().unwrap_or_default();
    String::from_utf8_lossy(text).into()
}

#[cfg(test)]
mod tests {
    use super::super::macos_arguments::tests::stack;
    use super::super::put;
    use super::*;

    const TTYS001: i32 = 0x1000_0001;

    /// Of process 501, child of 400, in group 490. No other field is zero, so a wrong offset shows.
    fn kinfo_proc(name: &str, status: u8, terminal: i32) -> Vec<u8> {
        let mut bytes = vec![0x77; 648];
        put(&mut bytes, 0, &1_790_000_000_u64.to_le_bytes());
        put(&mut bytes, 36, &[status]);
        put(&mut bytes, 40, &501_u32.to_le_bytes());
        put(&mut bytes, 243, format!("{name}\0").as_bytes());
        put(&mut bytes, 296 + 264, &400_u32.to_le_bytes());
        put(&mut bytes, 296 + 268, &490_u32.to_le_bytes());
        put(&mut bytes, 296 + 276, &terminal.to_le_bytes());
        bytes
    }

    fn record(name: &str, status: u8, terminal: i32) -> Record {
        Record::parse(&kinfo_proc(name, status, terminal), 501).unwrap()
    }

    #[test]
    fn a_login_owned_by_root_has_a_parent_and_a_session() {
        let exe = Some("/usr/bin/login".to_owned());
        let login = record("login", 2, TTYS001);
        let entry = login.into_entry(Some(501), exe.clone(), None).unwrap();
        assert_eq!((&*entry.process.name, entry.process.exe), ("login", exe));
        assert_eq!(entry.parent, Some(400));
        assert_eq!(entry.started, Some(1_790_000_000));
        let session = Session {
            leader: 501,
            group: 490,
            has_terminal: true,
        };
        assert_eq!(entry.session, Some(session));
    }

    #[test]
    fn an_application_has_no_terminal() {
        let entry = record("Terminal", 2, -1).into_entry(Some(1), None, None);
        assert!(!entry.unwrap().session.unwrap().has_terminal);
    }

    #[test]
    fn a_process_is_in_the_foreground_where_its_group_has_the_terminal() {
        for (terminal, group, expected) in [
            (TTYS001, 490_u32, Some(true)),
            (TTYS001, 491, Some(false)),
            (-1, 490, None),
        ] {
            let mut bytes = kinfo_proc("sh", 2, terminal);
            put(&mut bytes, 296 + 280, &group.to_le_bytes());
            let record = Record::parse(&bytes, 501).unwrap();
            let entry = record.into_entry(None, None, None).unwrap();
            assert_eq!(entry.process.is_in_foreground, expected);
        }
    }

    #[test]
    fn a_zombie_is_gone() {
        assert!(record("sh", 5, -1).into_entry(None, None, None).is_none());
    }

    #[test]
    fn names_and_paths() {
        let (link, file) = ("/bin/claude", "/versions/2.1.0");
        for (started_as, executable, name, exe) in [
            (Some(link), Some(file), "claude", Some(file)),
            (Some(link), None, "claude", Some(link)),
            (Some("./claude"), None, "claude", None),
            (None, Some(file), "2.1.0", Some(file)),
            (None, None, "sixteen-letters!", None),
        ] {
            let bytes = started_as.map(|path| stack(2, path, "claude\0-p\0"));
            let arguments = bytes.as_deref().and_then(Arguments::parse);
            let Entry { process, .. } = record("sixteen-letters!", 2, -1)
                .into_entry(None, executable.map(String::from), arguments)
                .unwrap();
            assert_eq!((&*process.name, process.exe.as_deref()), (name, exe));
            assert_eq!(process.argv.len(), started_as.map_or(0, |_| 2));
        }
    }

    #[test]
    fn another_layout_is_refused() {
        let bytes = kinfo_proc("sh", 2, -1);
        assert_eq!(Record::parse(&bytes, 502), None);
        assert_eq!(Record::parse(&bytes[..640], 501), None);
    }
}
