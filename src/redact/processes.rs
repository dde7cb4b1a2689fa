//! Rebuilds a process's name, executable and arguments from safe text alone.

use crate::evidence::ShellMode;
use crate::evidence::ancestor::Ancestor;
use crate::evidence::labels::PLACEHOLDER;
use crate::registry::Against;
use crate::registry::programs::{self, Program};
use crate::snapshot::Process;

pub fn command_of(process: &Process, ancestor: &Ancestor) -> Process {
    let description = &ancestor.description;
    let safe = |name: &String| match ancestor.safe_name(name) {
        _ if programs::runner(name).is_some() => name.clone(),
        None if !name.is_empty() => PLACEHOLDER.into(),
        safe => safe.unwrap_or_default(),
    };
    let [name, executable, mut title] = description.own_names.each_ref().map(safe);
    if description.program.is_none() && description.looks_interactive() {
        title.insert(0, '-');
    }
    let folder = description.vscode_folder.unwrap_or_default();
    let mut exe = matched_path(ancestor, Against::Executable, folder, &executable);
    // On Windows a shell's folder shows whether it is Git Bash's.
    let has_folder = process.exe.as_ref().is_some_and(|it| it.contains('\\'));
    if exe == executable && process.is_from_git_bash() {
        exe.insert_str(0, r"\usr\bin\");
    } else if exe == executable && has_folder && description.program == Some(Program::PosixShell) {
        exe.insert_str(0, r"\bin\");
    }
    let mut argv = vec![title];
    argv.extend(script(ancestor));
    let arguments: &[&str] = match description.shell_mode {
        Some(ShellMode::RunsCommand) if description.program == Some(Program::Cmd) => &["/c"],
        Some(ShellMode::RunsCommand) => &["-c"],
        Some(ShellMode::Unknown) => &["--flag", PLACEHOLDER],
        Some(ShellMode::Interactive) | None => &[],
    };
    argv.extend(arguments.iter().map(|it| it.to_string()));
    Process {
        name: if name.is_empty() {
            PLACEHOLDER.into()
        } else {
            name
        },
        exe: Some(exe).filter(|exe| !exe.is_empty()),
        argv,
        ..Process::default()
    }
}

/// The parts of a path that signals have matched, between a folder and a file's name.
fn matched_path(ancestor: &Ancestor, against: Against, folder: &str, name: &str) -> String {
    let mut path = String::from(folder);
    let mut ending = None;
    for found in &ancestor.matches {
        match found.safe_part() {
            _ if found.signal.against != against => {}
            Some(part) if found.range.end == found.subject.len() && !part.ends_with('/') => {
                ending = Some(part);
            }
            Some(part) if !path.contains(part) => path += part,
            _ => {}
        }
    }
    if ending.is_none() && !path.is_empty() && !path.ends_with('/') {
        path.push('/');
    }
    path + ending.unwrap_or(name)
}

fn script(ancestor: &Ancestor) -> Option<String> {
    let runs = ancestor.description.runs.as_deref();
    let matters_to_rules = |name: &&str| {
        let is_shell = programs::by_name(name).is_some_and(Program::is_shell);
        is_shell || ancestor.matches.iter().any(|found| found.subject == *name)
    };
    let command = match runs {
        Some(name) if programs::runner(name).is_some() => Some(name.into()),
        _ => runs
            .filter(matters_to_rules)
            .and_then(|it| ancestor.safe_name(it)),
    };
    let package = matched_path(ancestor, Against::Script, "", "");
    let is_whole_path = ancestor.matches.iter().any(|found| {
        found.signal.against == Against::Script && found.range.end == found.subject.len()
    });
    let path = match (&*package, command) {
        ("", Some(module)) if ancestor.description.scripts.is_empty() => {
            return Some(format!("-m{module}"));
        }
        ("", command) => format!("/bin/{}", command?),
        (_, Some(command)) => format!("{package}bin/{command}"),
        (_, None) if is_whole_path => package.trim_end_matches('/').into(),
        (_, None) => package + "<script>",
    };
    // To cmd, a word that starts with a slash is a switch.
    let is_cmd = ancestor.description.program == Some(Program::Cmd);
    Some(if is_cmd { format!(".{path}") } else { path })
}

#[cfg(test)]
mod tests {
    use super::command_of;
    use crate::tests::cases::Case;

    #[test]
    fn a_shell_stays_as_interactive_as_it_was() {
        for (process, is_interactive) in [
            ("bash -l", true),
            ("bash run.sh", false),
            ("pwsh -File run.ps1", false),
            ("cmd /k setup", true),
            ("cmd /d/c build", false),
            ("python /usr/bin/xonsh", true),
            ("node x/cursor-agent/versions/a.js [name=cmd]", true),
        ] {
            let mut case = Case::new("", process);
            let looks_interactive = |case: &Case| {
                case.judgement().ancestors[0]
                    .description
                    .looks_interactive()
            };
            assert_eq!(looks_interactive(&case), is_interactive, "{process}");
            let redacted = command_of(&case.0.processes()[0], &case.judgement().ancestors[0]);
            case.0.ancestors = Some(vec![redacted]);
            assert_eq!(
                looks_interactive(&case),
                is_interactive,
                "redacted {process}"
            );
        }
    }
}
