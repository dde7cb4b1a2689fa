//! Programs that are not agents but that the process rules must recognise. `programs.json` is the data.

include!(concat!(env!("OUT_DIR"), "/programs.rs"));

/// What a process is, apart from any agent that it may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Program {
    JavaScript,
    Python,
    PosixShell,
    PowerShell,
    Cmd,
    VsCode,
    Editor,
    Terminal,
    Multiplexer,
    Sandbox,
    Adopter,
}

impl Program {
    pub fn is_interpreter(self) -> bool {
        matches!(self, Self::JavaScript | Self::Python)
    }

    pub fn is_shell(self) -> bool {
        matches!(self, Self::PosixShell | Self::PowerShell | Self::Cmd)
    }
}

/// A program that only runs what someone has written down, and so is no agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Runner {
    VersionControl,
    PackageManager,
    Tasks,
    /// Such as `sudo`, which opens a terminal only to pass on the one that it runs in.
    Relay,
}

pub fn runner(name: &str) -> Option<Runner> {
    let kinds = [
        (Runner::VersionControl, VERSION_CONTROL),
        (Runner::PackageManager, PACKAGE_MANAGERS),
        (Runner::Tasks, TASK_RUNNERS),
        (Runner::Relay, RELAYS),
    ];
    let found = kinds.into_iter().find(|(_, names)| names.contains(&name));
    found.map(|(runner, _)| runner)
}

/// The entry of `modelSdks` that a package's name fits.
pub fn model_sdk(package: &str) -> Option<&'static str> {
    let mut listed = MODEL_SDKS.iter().copied();
    listed.find(|glob| crate::text::matches_glob(glob, package))
}

/// Electron editors run their terminals from helpers such as `Code Helper (Plugin)`.
pub const HELPER: &str = " helper";

/// The kind of a lower-case name, and the listed name that it starts with.
pub fn identify(name: &str) -> Option<(Program, &'static str)> {
    let kinds = [
        (Program::JavaScript, JAVASCRIPT),
        (Program::Python, PYTHON),
        (Program::PosixShell, POSIX_SHELLS),
        (Program::PowerShell, POWER_SHELLS),
        (Program::Cmd, COMMAND_PROMPTS),
        (Program::VsCode, VSCODE_EDITORS),
        (Program::Editor, EDITORS),
        (Program::Terminal, TERMINALS),
        (Program::Multiplexer, MULTIPLEXERS),
        (Program::Sandbox, SANDBOXES),
        (Program::Adopter, ADOPTERS),
    ];
    let application = match name.bytes().position(|byte| byte == b' ') {
        Some(space) if name[space..].starts_with(HELPER) => &name[..space],
        _ => name,
    };
    let bare = without_version(application);
    kinds.into_iter().find_map(|(program, names)| {
        let position = names.binary_search(&bare).ok()?;
        Some((program, names[position]))
    })
}

pub fn by_name(name: &str) -> Option<Program> {
    identify(name).map(|(program, _)| program)
}

/// The multiplexer that a value of `TERM` such as `tmux-256color` names.
pub fn multiplexer_term(term: &str) -> Option<&'static str> {
    MULTIPLEXERS
        .iter()
        .copied()
        .find(|name| term.starts_with(name))
}

fn without_version(name: &str) -> &str {
    // A letter can end a version, as in `python3.13t`.
    let numbered = match name.as_bytes() {
        [.., b'0'..=b'9', b'a'..=b'z'] if name.contains('.') => &name[..name.len() - 1],
        _ => name,
    };
    numbered.trim_end_matches(|c| matches!(c, '0'..='9' | '.' | '-'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_known_with_a_version_or_as_a_helper() {
        for (name, expected) in [
            ("python3.13t", Some(Program::Python)),
            ("iterm2", Some(Program::Terminal)),
            ("gnome-terminal-", Some(Program::Terminal)),
            ("code helper (plugin)", Some(Program::VsCode)),
            ("idea64", Some(Program::Editor)),
            ("python3.12:token=abc", None),
            ("code review", None),
            ("agent", None),
            ("", None),
        ] {
            assert_eq!(by_name(name), expected, "{name}");
        }
    }
}
