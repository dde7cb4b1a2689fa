//! The names by which a draft can know an agent's process.

use crate::evidence::ancestor::Ancestor;
use crate::registry::programs;
use crate::text;

/// Many programs and scripts go by these.
const COMMON_NAMES: &str = "agent cli code command index main server start script tool test dist";

fn is_common(name: &str) -> bool {
    COMMON_NAMES.split(' ').any(|it| it == name)
}

/// What a process goes by, where that is a plain word and tells it from other programs.
pub struct ProgramNames {
    /// Its title, its executable or the command that its interpreter runs.
    command: Option<String>,
    package: Option<String>,
    /// The file name of a script that is in no package.
    script: Option<String>,
}

impl ProgramNames {
    pub fn of(ancestor: &Ancestor) -> Self {
        let description = &ancestor.description;
        let is_telling = |name: &str| {
            let stem = name.split('.').next().unwrap_or_default();
            text::fits_id(name)
                && stem.contains(|c: char| c.is_ascii_alphabetic())
                && !is_common(stem)
                && programs::by_name(name).is_none()
                && !programs::THREAD_NAMES.contains(&name)
        };
        // The kernel cuts a process's own name short, so that one comes last.
        let [name, executable, title] = &description.own_names;
        let mut commands = description.runs.iter().chain([title, executable, name]);
        let script = description
            .scripts
            .last()
            .map_or("", |it| it.trim_end_matches('/'));
        let package = script
            .rsplit_once("/node_modules/")
            .and_then(|(_, inside)| {
                let parts: Vec<_> = inside.split('/').collect();
                let package = parts.get(..if inside.starts_with('@') { 2 } else { 1 })?;
                let is_plain = package
                    .iter()
                    .all(|it| text::fits_id(it.trim_start_matches('@')));
                is_plain.then(|| package.join("/"))
            });
        let file = script
            .rsplit('/')
            .next()
            .filter(|it| it.contains('.') && is_telling(it));
        Self {
            command: commands.find(|it| is_telling(it)).cloned(),
            script: file.filter(|_| package.is_none()).map(String::from),
            package,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        let package = self.package.iter().flat_map(|it| it.rsplit('/').next());
        let script = self.script.iter().flat_map(|it| it.split('.').next());
        self.command
            .as_deref()
            .into_iter()
            .chain(package)
            .chain(script)
    }

    pub fn suggested_id(&self) -> Option<&str> {
        self.all().find(|name| !is_common(name))
    }

    /// Whether a variable has `id` or a telling word of these names in it, as in `ACME_MODE` or `ACMECODE`.
    pub fn is_in(&self, variable: &str, id: &str) -> bool {
        let words = self
            .all()
            .chain([id])
            .flat_map(|it| it.split(['-', '_', '.']));
        let words: Vec<_> = words.filter(|it| it.len() > 3 && !is_common(it)).collect();
        let is_own = |part: &str| part == id || words.iter().any(|word| part.starts_with(word));
        variable.to_ascii_lowercase().split('_').any(is_own)
    }

    /// Each with what it is tested against.
    pub fn patterns(&self) -> Vec<(String, &'static str)> {
        let test = |name: Option<&String>, [before, after]: [&str; 2], against| {
            Some((
                [before, &name?.replace('.', r"\."), after].concat(),
                against,
            ))
        };
        // Two or three letters are the name of some other program too.
        let command = self.command.as_ref().filter(|it| it.len() > 3);
        let tests = [
            test(command, ["^", "$"], "name"),
            test(self.package.as_ref(), ["/node_modules/", "/"], "script"),
            test(self.script.as_ref(), ["/", "/$"], "script"),
        ];
        tests.into_iter().flatten().collect()
    }
}
