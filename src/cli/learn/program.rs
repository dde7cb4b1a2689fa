//! The names by which a draft can know an agent's process.

use crate::evidence::ancestor::Ancestor;
use crate::registry::programs;
use crate::text;

/// Many programs and scripts go by these.
const COMMON_NAMES: &str = "agent cli code command index main server start script tool test dist";
/// Two or three letters are the name of some other program too.
const MIN_COMMAND_LETTERS: usize = 4;

fn is_common(name: &str) -> bool {
    COMMON_NAMES.split(' ').any(|it| it == name)
}

/// Whether a name is a plain word that tells a program from others.
fn is_distinctive(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    text::fits_id(name)
        && stem.contains(|c: char| c.is_ascii_alphabetic())
        && !is_common(stem)
        && programs::by_name(name).is_none()
        && !programs::THREAD_NAMES.contains(&name)
}

fn is_plain_package(name: &str) -> bool {
    name.trim_start_matches('@').split('/').all(text::fits_id)
}

pub struct ProgramNames {
    /// Its title, its executable or the command that its interpreter runs.
    command: Option<String>,
    package: Option<Package>,
    /// The file name of a script that is in no package.
    script: Option<String>,
}

enum Package {
    /// Its folder in `node_modules` has this name.
    Npm(String),
    /// pipx and uv install it in a folder of this name.
    PythonTool(String),
    /// Its command is in a `bin` or `Scripts` folder that other packages share.
    Python(String),
}

impl ProgramNames {
    /// `installed` is the name in the manifest of the package that the process runs.
    pub fn of(ancestor: &Ancestor, installed: Option<String>) -> Self {
        let description = &ancestor.description;
        // The kernel cuts a process's own name short, so that one comes last.
        let [name, executable, title] = &description.own_names;
        let mut commands = description.runs.iter().chain([title, executable, name]);
        let script = description.scripts.last().map_or("", |it| it);
        let python_package = |name: String| {
            let name = name.to_ascii_lowercase().replace('_', "-");
            let folders = script.trim_end_matches('/').rsplit('/');
            match folders.take(3).last() == Some(&name) {
                true => Package::PythonTool(name),
                false => Package::Python(name),
            }
        };
        let package = match text::npm_package_in(script) {
            Some((_, name)) => Some(Package::Npm(name.into())),
            None if description.program == Some(programs::Program::Python) => {
                installed.map(python_package)
            }
            None => None,
        };
        let package = package.filter(|it| is_plain_package(it.name()));
        let file = script.trim_end_matches('/').rsplit('/').next();
        let file = file.filter(|it| package.is_none() && it.contains('.') && is_distinctive(it));
        Self {
            command: commands.find(|it| is_distinctive(it)).cloned(),
            script: file.map(String::from),
            package,
        }
    }

    /// Without its scope.
    pub fn package_name(&self) -> Option<&str> {
        self.package.as_ref()?.name().rsplit('/').next()
    }

    fn all(&self) -> impl Iterator<Item = &str> {
        let script = self.script.as_ref().and_then(|it| it.split('.').next());
        let names = [self.command.as_deref(), self.package_name(), script];
        names.into_iter().flatten()
    }

    /// Whether `id` is one of these names or its first words, as `wcgw` is of `wcgw_mcp`.
    pub fn goes_by(&self, id: &str) -> bool {
        let mut rests = self.all().filter_map(|name| name.strip_prefix(id));
        rests.any(|rest| rest.is_empty() || rest.starts_with(['-', '_']))
    }

    pub fn suggested_id(&self) -> Option<&str> {
        self.all().find(|name| !is_common(name))
    }

    fn short_command(&self) -> Option<&str> {
        let command = self.command.as_deref();
        command.filter(|it| it.len() < MIN_COMMAND_LETTERS)
    }

    /// Each with what it is tested against.
    pub fn patterns(&self) -> Vec<(String, &'static str)> {
        let escaped = |name: &str| name.replace('.', r"\.");
        let mut patterns = Vec::new();
        let short = self.short_command().map(escaped);
        if let Some(command) = self.command.as_deref().filter(|_| short.is_none()) {
            patterns.push((format!("^{}$", escaped(command)), "name"));
        }
        let in_folder = |folder: &str, command: &str| {
            format!(r"{folder}/bin/{command}/$|{folder}/scripts/{command}\.exe/$")
        };
        let by_path = match (&self.package, short) {
            (Some(Package::Npm(name)), _) => Some(format!("/node_modules/{}/", escaped(name))),
            (Some(Package::PythonTool(name)), Some(command)) => {
                Some(in_folder(&format!("/{}", escaped(name)), &command))
            }
            (Some(Package::Python(_)), Some(command)) => Some(in_folder("", &command)),
            _ => self.script.as_ref().map(|it| format!("/{}/$", escaped(it))),
        };
        patterns.extend(by_path.map(|pattern| (pattern, "script")));
        patterns
    }

    /// A warning, where a pattern could match another program.
    pub fn weakness(&self) -> Option<String> {
        let (Package::Python(package), command) = (self.package.as_ref()?, self.short_command()?)
        else {
            return None;
        };
        Some(format!(
            "the draft takes any installed script that is called {command} for the agent; \
            install {package} with pipx or uv and learn again to get a narrower one"
        ))
    }
}

impl Package {
    fn name(&self) -> &str {
        let (Self::Npm(name) | Self::PythonTool(name) | Self::Python(name)) = self;
        name
    }
}
