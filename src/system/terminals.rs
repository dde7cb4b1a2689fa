//! Who holds a terminal, from the files that processes have open. Windows has `console.rs` instead.

use super::processes::{descriptors, open_file};

/// A multiplexer holds a few descriptors for each pane and client.
const MAX_DESCRIPTORS: usize = 1024;
/// Stands for the terminal of whoever opens it, so it tells nothing.
const OWN_TERMINAL: &str = "/dev/tty";

/// The end of a terminal that programs use, not the one that its owner keeps.
fn is_terminal(path: &str) -> bool {
    (path.starts_with("/dev/pts/") || path.starts_with(OWN_TERMINAL)) && !path.ends_with("ptmx")
}

/// Whether `user` has the terminal of `owner` on stdin and stdout. `None` is unknown.
pub fn has_terminal_of(user: u32, owner: u32) -> Option<bool> {
    let [input, output] = [open_file(user, 0)?, open_file(user, 1)?];
    if !is_terminal(&input) || !is_terminal(&output) {
        return Some(false);
    }
    let owned: Vec<_> = (0..3)
        .filter_map(|stream| open_file(owner, stream))
        .collect();
    let is_known = !owned.is_empty() && input != OWN_TERMINAL && output != OWN_TERMINAL;
    is_known.then(|| owned.contains(&input) && owned.contains(&output))
}

/// Whether the stdout of `user` is the terminal of `shell`. `None` is unknown.
pub fn shows_output_of(user: u32, shell: u32) -> Option<bool> {
    let output = open_file(user, 1).filter(|it| it != OWN_TERMINAL)?;
    // While a shell runs a command, it can have redirected some of its own streams.
    let streams = (0..3).filter_map(|stream| open_file(shell, stream));
    let mut terminals = streams.filter(|it| is_terminal(it) && it != OWN_TERMINAL);
    Some(terminals.next()? == output)
}

pub fn discards_output(user: u32) -> bool {
    open_file(user, 1).is_some_and(|path| path == "/dev/null")
}

/// tmux and screen hold a client's terminal open only while it is attached. `None` is unknown.
pub fn has_client(multiplexer: u32) -> Option<bool> {
    let open = descriptors(multiplexer).filter(|all| all.len() <= MAX_DESCRIPTORS)?;
    let files: Vec<_> = open
        .into_iter()
        .filter_map(|it| open_file(multiplexer, it))
        .collect();
    (!files.is_empty()).then(|| files.iter().any(|path| is_terminal(path)))
}

#[test]
fn only_the_end_that_programs_use_is_a_terminal() {
    for path in ["/dev/pts/3", "/dev/ttys003", "/dev/tty1"] {
        assert!(is_terminal(path), "{path}");
    }
    for path in [
        "/dev/ptmx",
        "/dev/pts/ptmx",
        "/dev/null",
        "pipe:[7]",
        "/tmp/tty",
    ] {
        assert!(!is_terminal(path), "{path}");
    }
}
