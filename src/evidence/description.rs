//! Works out what a process goes by and what kind of program it is.

use super::command_line::{self, Runs, ShellMode};
use super::paths::{self, command_in_title, normal_path, program_name};
use crate::registry::programs::{self, Program, Runner};
use crate::snapshot::Process;
use crate::text;

/// Names and paths are lower case, with forward slashes.
#[derive(Debug, Default)]
pub struct Description {
    /// From its name, its executable and `argv[0]`, in that order. Empty where unknown.
    pub own_names: [String; 3],
    /// Its executable, else the command in its title.
    pub executable: String,
    /// The installed command or the module that an interpreter runs.
    pub runs: Option<String>,
    /// The paths that an interpreter's script goes by, each between slashes. The last is the real one.
    pub scripts: Vec<String>,
    /// A script without an extension, as given, which the file system could tell more about.
    pub unchecked_script: Option<String>,
    pub program: Option<Program>,
    /// For a listed shell, and for any program with the dash of a login shell.
    pub shell_mode: Option<ShellMode>,
    /// Set for a program that only runs what someone has written down.
    pub runner: Option<Runner>,
    /// The folder that shows it to be VS Code, where no name does.
    pub vscode_folder: Option<&'static str>,
}

impl Description {
    pub fn of(process: &Process) -> Self {
        let mut this = Self::from_names(process);
        let kinds = this
            .own_names
            .each_ref()
            .map(|name| programs::by_name(name));
        let mut kinds = kinds.into_iter().flatten();
        this.program = kinds.clone().next();
        let interpreter = kinds.find(|program| program.is_interpreter());

        let mut arguments = arguments_of(process);
        if let Some((runs, rest)) =
            interpreter.and_then(|program| command_line::what_it_runs(program, arguments))
        {
            this.note_what_it_runs(&runs, process);
            // Some shells are scripts.
            let run_program = this.runs.as_deref().and_then(programs::by_name);
            if run_program.is_some_and(Program::is_shell) {
                (this.program, arguments) = (run_program, rest);
            }
        }
        this.shell_mode = match this.program {
            Some(program) => command_line::shell_mode(program, arguments),
            None => matches!(&*process.argv, [title] if title.starts_with('-'))
                .then_some(ShellMode::Interactive),
        };
        let mut names = this.own_names.iter().chain(&this.runs);
        this.runner = names.find_map(|name| programs::runner(name));
        this.vscode_folder = this.find_vscode_folder();
        this
    }

    pub fn looks_interactive(&self) -> bool {
        self.shell_mode == Some(ShellMode::Interactive)
    }

    fn from_names(process: &Process) -> Self {
        let executable = process.exe.as_deref().map(normal_path);
        let executable_name = program_name(executable.as_deref().unwrap_or_default());
        let is_interpreter =
            || programs::by_name(&executable_name).is_some_and(Program::is_interpreter);

        let mut name = command_in_title(&process.name);
        // Only a rewritten title puts a path into the name, and the kernel cuts it anywhere.
        if name.contains('/') && (executable.is_some() || !process.argv.is_empty()) {
            name.clear();
        }
        let mut title = command_in_title(process.argv.first().map_or("", |title| title));
        // A script can take any path for its title, such as its working folder.
        if title.contains('/') && !paths::is_installed_command(&title) && is_interpreter() {
            title.clear();
        }
        Self {
            own_names: [program_name(&name), executable_name, program_name(&title)],
            executable: executable.unwrap_or(title),
            ..Self::default()
        }
    }

    fn note_what_it_runs(&mut self, runs: &Runs, process: &Process) {
        let given = match runs {
            Runs::Script(path) => path,
            Runs::Module(module) => {
                let package = module.strip_suffix(".__main__").unwrap_or(module);
                let package = package.strip_suffix(".main").unwrap_or(package);
                self.runs = Some(program_name(&normal_path(package)));
                return;
            }
        };
        let path = normal_path(given);
        if let Some(distribution) = &process.distribution {
            // The registry knows a short command such as `tau` by the path that pipx would give it.
            let command = paths::stem(&path);
            self.scripts.push(format!("/{distribution}/bin/{command}/"));
        }
        self.scripts.push(between_slashes(given));
        self.scripts
            .extend(process.script.as_deref().map(between_slashes));
        if paths::has_extension(&path) {
            self.runs = runner_in(&path).map(String::from);
            return;
        }
        if paths::is_installed_command(&path) || process.script.is_some() {
            self.runs = Some(program_name(&path));
        }
        // A relative path would be looked up from our working folder, not from the process's.
        if process.script.is_none() && given.starts_with('/') {
            self.unchecked_script = Some((*given).into());
        }
    }

    fn find_vscode_folder(&self) -> Option<&'static str> {
        // Extensions ship other programs inside the editor's folders.
        let is_runtime = |name: &String| programs::VSCODE_RUNTIMES.contains(&&**name);
        if self.program != Some(Program::JavaScript) && !self.own_names.iter().any(is_runtime) {
            return None;
        }
        let paths = || self.scripts.iter().chain([&self.executable]);
        let mut folders = programs::VSCODE_FOLDERS.iter().copied();
        folders.find(|folder| paths().any(|path| path.contains(folder)))
    }
}

/// On Windows, npm and its like are only `node.exe` with a script, such as `npm-cli.js` or `yarn-4.1.0.cjs`.
fn runner_in(script: &str) -> Option<&str> {
    let package = text::npm_package_in(script).and_then(|(_, name)| name.rsplit('/').next());
    let stem = paths::stem(script).trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    let manager = Some(stem).filter(|it| programs::PACKAGE_MANAGERS.contains(it));
    manager.or(package.filter(|it| programs::runner(it).is_some()))
}

fn arguments_of(process: &Process) -> &[String] {
    process.argv.get(1..).unwrap_or_default()
}

fn between_slashes(path: &str) -> String {
    ["/", &normal_path(path), "/"].concat()
}

/// The script of a process, if it were Node under another name.
pub fn script_of_launcher(process: &Process) -> Option<String> {
    match command_line::what_it_runs(Program::JavaScript, arguments_of(process))? {
        (Runs::Script(path), _) => Some(between_slashes(path)),
        (Runs::Module(_), _) => None,
    }
}
