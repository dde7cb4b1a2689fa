//! Whether a program draws on the whole terminal. Windows and WebAssembly have no way to tell.

#[cfg(unix)]
pub fn leads_session() -> bool {
    // SAFETY: the calls take no pointer.
    unsafe { libc::getsid(0) == libc::getpid() }
}

/// It has one terminal on stdin and stdout, and takes every key raw. A line editor leaves Ctrl-C alone.
#[cfg(unix)]
pub fn is_full_screen(pid: u32) -> bool {
    use super::processes::open_file;
    use std::os::{fd::AsRawFd, unix::fs::OpenOptionsExt};

    // Opening a serial line could reset the device on it, so only a pseudo-terminal is opened.
    let is_pseudo = |path: &String| {
        let number = path
            .strip_prefix("/dev/pts/")
            .or(path.strip_prefix("/dev/ttys"));
        number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let path =
        open_file(pid, 0).filter(|it| is_pseudo(it) && open_file(pid, 1).as_ref() == Some(it));
    let mut options = std::fs::OpenOptions::new();
    options
        .read(true)
        .custom_flags(libc::O_NOCTTY | libc::O_NONBLOCK);
    path.and_then(|path| options.open(path).ok())
        .is_some_and(|terminal| {
            // SAFETY: the structure holds only numbers.
            let mut mode: libc::termios = unsafe { std::mem::zeroed() };
            // SAFETY: the descriptor is open, and the call writes one `termios`.
            let status = unsafe { libc::tcgetattr(terminal.as_raw_fd(), &mut mode) };
            status == 0 && mode.c_lflag & (libc::ICANON | libc::ISIG) == 0
        })
}

#[cfg(not(unix))]
pub fn leads_session() -> bool {
    false
}

#[cfg(not(unix))]
pub fn is_full_screen(_pid: u32) -> bool {
    false
}
