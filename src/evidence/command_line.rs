//! What an interpreter runs and whether a shell is interactive, read from their arguments.

use crate::registry::programs::{self, Program};
use crate::text::{is_any_of, matches_glob};

#[derive(Debug, PartialEq)]
pub enum Runs<'a> {
    Script(&'a str),
    Module(&'a str),
}

/// Also gives the arguments after the script, which can be a prompt and name no program.
/// `arguments` leaves out `argv[0]`.
pub fn what_it_runs(program: Program, arguments: &[String]) -> Option<(Runs<'_>, &[String])> {
    let mut rest = arguments.iter();
    let runs = match program {
        Program::JavaScript => Runs::Script(javascript_script(&mut rest)?),
        Program::Python => python_target(&mut rest)?,
        _ => return None,
    };
    Some((runs, rest.as_slice()))
}

type Arguments<'a> = std::slice::Iter<'a, String>;

fn javascript_script<'a>(arguments: &mut Arguments<'a>) -> Option<&'a str> {
    let mut after_subcommand = false;
    let mut after_unknown_flag = false;
    while let Some(argument) = arguments.next() {
        let is_among = |flags: &[&str]| flags.iter().any(|flag| matches_glob(flag, argument));
        if !argument.starts_with('-') {
            // `bun run` and `deno run`.
            if argument == "run" && !after_subcommand {
                (after_subcommand, after_unknown_flag) = (true, false);
                continue;
            }
            // It may be that flag's value, unless no other word could be the script.
            let is_in_doubt = after_unknown_flag && arguments.any(|word| !word.starts_with('-'));
            return (!is_in_doubt).then(|| argument.strip_prefix("npm:").unwrap_or(argument));
        }
        if is_among(programs::JAVASCRIPT_FLAGS_WITHOUT_SCRIPT) {
            return None;
        }
        let is_complete = argument.contains('=') || argument.starts_with("--no-");
        let takes_value = !is_complete && is_among(programs::JAVASCRIPT_FLAGS_WITH_VALUE);
        if takes_value {
            arguments.next();
        }
        after_unknown_flag =
            !is_complete && !takes_value && !is_among(programs::JAVASCRIPT_FLAGS_ALONE);
    }
    None
}

fn python_target<'a>(arguments: &mut Arguments<'a>) -> Option<Runs<'a>> {
    while let Some(argument) = arguments.next() {
        let flags = match argument.strip_prefix('-') {
            None => return Some(Runs::Script(argument)),
            Some("") => return None,
            Some(flags) if flags.starts_with('-') => continue,
            Some(flags) => flags,
        };
        // Short flags can be joined, and the first that takes a value takes the rest.
        let Some(at) = flags.bytes().position(|flag| b"mcWX".contains(&flag)) else {
            continue;
        };
        let value = match &flags[at + 1..] {
            "" => arguments.next()?,
            joined => joined,
        };
        match flags.as_bytes()[at] {
            b'm' => return Some(Runs::Module(value)),
            b'c' => return None,
            _ => {}
        }
    }
    None
}

/// What a shell's arguments say about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShellMode {
    /// It was given neither a command nor a script, or stays open after one.
    Interactive,
    RunsCommand,
    /// It has a word that is either a script or the value of a flag that we do not know.
    Unknown,
}

/// `None` for a program that is no shell.
pub fn shell_mode(program: Program, arguments: &[String]) -> Option<ShellMode> {
    let is_interactive = match program {
        Program::PosixShell => return Some(posix_shell_mode(arguments)),
        Program::PowerShell => is_interactive_powershell(arguments),
        Program::Cmd => {
            // Switches can be joined, as in `/d/c`.
            let joined = arguments.iter().filter(|word| word.starts_with('/'));
            let switches = joined.flat_map(|word| word.as_bytes().windows(2));
            let mut letters = switches
                .filter(|pair| pair[0] == b'/')
                .map(|pair| pair[1].to_ascii_lowercase());
            letters.find(|letter| b"ck".contains(letter)) != Some(b'c')
        }
        _ => return None,
    };
    Some(match is_interactive {
        true => ShellMode::Interactive,
        false => ShellMode::RunsCommand,
    })
}

fn posix_shell_mode(arguments: &[String]) -> ShellMode {
    let mut arguments = arguments.iter().map(String::as_str);
    let mut mode = ShellMode::Interactive;
    let mut follows_flag = false;
    while let Some(argument) = arguments.next() {
        match argument.as_bytes() {
            // Editors load their shell integration through these.
            b"--init-file" | b"--rcfile" | b"--init-command" | b"-C" | b"--execute" | b"-o"
            | b"+o" | b"-O" | b"+O" => drop(arguments.next()),
            [b'-', b'-', ..] if argument.ends_with("config") => drop(arguments.next()),
            _ if argument.starts_with("--command") => return ShellMode::RunsCommand,
            [b'-', b'-', ..] => {}
            [b'-' | b'+', flags @ ..] if !flags.contains(&b'c') => {}
            [b'-' | b'+', ..] => return ShellMode::RunsCommand,
            _ if follows_flag => mode = ShellMode::Unknown,
            _ => return ShellMode::RunsCommand,
        }
        follows_flag = argument.starts_with('-');
    }
    mode
}

fn is_interactive_powershell(arguments: &[String]) -> bool {
    let mut arguments = arguments.iter().map(|word| word.to_ascii_lowercase());
    while let Some(argument) = arguments.next() {
        if !argument.starts_with('-') {
            return false;
        }
        let flag = argument.trim_start_matches('-');
        // PowerShell takes any unambiguous start of a flag.
        let abbreviates = |name: &str, shortest| flag.len() >= shortest && name.starts_with(flag);
        if abbreviates("noexit", 3) {
            return true;
        }
        if abbreviates("command", 1)
            || abbreviates("file", 1)
            || abbreviates("encodedcommand", 1)
            || flag == "ec"
        {
            return false;
        }
        if abbreviates("executionpolicy", 2)
            || abbreviates("workingdirectory", 2)
            || is_any_of(flag, &["ep", "wd"])
        {
            arguments.next();
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Vec<String> {
        line.split_whitespace().map(String::from).collect()
    }

    #[test]
    fn when_in_doubt_an_argument_is_no_script() {
        for (line, expected) in [
            ("a.js b", Some("a.js")),
            ("--no-warnings --max-old-space-size=9 a.js b", Some("a.js")),
            ("--report-dir d a.js", Some("a.js")),
            ("--env-file-if-exists .env a.js", Some("a.js")),
            ("--no-config-file a.js b", Some("a.js")),
            ("run -A npm:tool b", Some("tool")),
            ("--new-flag a.js --other", Some("a.js")),
            ("--new-flag value a.js", None),
            ("--new-flag value --other a.js", None),
            ("--new-flag --use-strict a.js b", Some("a.js")),
            ("--eval=1 a.js", None),
            ("--run build", None),
        ] {
            let arguments = words(line);
            let runs = what_it_runs(Program::JavaScript, &arguments).map(|(runs, _)| runs);
            assert_eq!(runs, expected.map(Runs::Script), "{line}");
        }
    }

    #[test]
    fn interactive_shells() {
        for (program, line, expected) in [
            (Program::PosixShell, "", true),
            (Program::PosixShell, "-il --rcfile x", true),
            (Program::PosixShell, "--env-config x", true),
            (Program::PosixShell, "-i -c x", false),
            (Program::PosixShell, "run.sh", false),
            (Program::PowerShell, "-NoLogo -ep bypass", true),
            (Program::PowerShell, "-noe -c x", true),
            (Program::PowerShell, "-NoProfile -Command x", false),
            (Program::Cmd, "/K x /c", true),
            (Program::Cmd, "/d /C x", false),
            (Program::Cmd, "/d/s/c x", false),
            (Program::Cmd, "/v:on/K x/c", true),
            (Program::Python, "", false),
        ] {
            let is_interactive = shell_mode(program, &words(line)) == Some(ShellMode::Interactive);
            assert_eq!(is_interactive, expected, "{program:?} {line}");
        }
    }
}
