//! This system's reader of processes, against a child whose facts are known, and against sysinfo.

use super::ProcessTable;
use super::processes::{Processes, listed_pid, starting_environment};
use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

/// Also filters that match no test.
const ODD_ARGUMENTS: [&str; 4] = ["two words", r#"say "é"\"#, "", "A=1"];
const VARIABLES: [&str; 2] = ["READER_TEST=a=é", "READER_TEST_CHILD=1"];

/// Is the child of the other tests, when they start it. Then it lives until its input closes.
#[test]
fn reads_itself() {
    let own = Processes::open().read(listed_pid()).unwrap();
    assert_eq!(own.process.argv, std::env::args().collect::<Vec<_>>());
    if std::env::var_os("READER_TEST_CHILD").is_some() {
        eprintln!("ready");
        io::stdin().read_to_end(&mut Vec::new()).unwrap();
    }
}

pub fn start_child() -> Child {
    let (_, module) = module_path!().split_once("::").unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args(["--exact", "--nocapture", &format!("{module}::reads_itself")])
        .args(ODD_ARGUMENTS)
        .env_clear()
        .envs(VARIABLES.map(|entry| entry.split_once('=').unwrap()))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "ready"));
    child
}

#[test]
fn reads_a_child_until_it_ends() {
    let mut child = start_child();
    let pid = child.id();
    let entry = Processes::open().read(pid).unwrap();
    let own = Processes::open().read(listed_pid()).unwrap();
    assert_eq!(entry.parent, Some(listed_pid()));
    assert_eq!(entry.process.exe, own.process.exe);
    assert_eq!(entry.process.argv[4..], ODD_ARGUMENTS);
    assert!(entry.started.unwrap() >= own.started.unwrap());
    let own_group = own.session.map(|session| super::walk::Session {
        group: pid,
        ..session
    });
    assert_eq!(entry.session, own_group);
    assert_eq!(entry.session.is_some(), cfg!(unix));
    let environment = starting_environment(pid).unwrap();
    assert!(
        VARIABLES
            .iter()
            .all(|it| environment.contains(&(*it).into()))
    );

    // On Windows `child` still holds the process open.
    assert!(child.wait().unwrap().success());
    assert!(Processes::open().read(pid).is_none());
    assert_eq!(starting_environment(pid), None);
}

#[cfg(any(target_os = "macos", windows))]
#[test]
fn agrees_with_sysinfo() {
    let mut child = start_child();
    let pid = child.id();
    let ours = Processes::open().read(pid).unwrap();
    let theirs = super::sysinfo::Processes::open().read(pid).unwrap();
    assert_eq!(ours.parent, theirs.parent);
    assert_eq!(ours.process.name, theirs.process.name);
    assert_eq!(ours.process.exe, theirs.process.exe);
    let seconds_since_1970 = |started| match cfg!(windows) {
        true => started / 10_000_000 - 11_644_473_600,
        false => started,
    };
    assert_eq!(ours.started.map(seconds_since_1970), theirs.started);
    // sysinfo drops an empty argument on macOS and reads on into the variables, and has none under wine.
    let front = theirs.process.argv.len().min(6);
    assert_eq!(ours.process.argv[..front], theirs.process.argv[..front]);
    assert!(child.wait().unwrap().success());

    let theirs = super::sysinfo::starting_environment(listed_pid()).unwrap();
    let ours = starting_environment(listed_pid()).unwrap();
    assert!(ours.iter().all(|entry| theirs.contains(entry)));
}
