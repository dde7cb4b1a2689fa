//! What a program calls itself, and where it is installed.

use super::ancestor::Ancestor;
use super::command_line::{self, Runs};
use super::paths;
use crate::registry::programs::{self, Program};
use crate::snapshot::Process;
use crate::system::packages::InstalledAs;
use crate::text;

/// A shorter word starts too many unrelated names.
const MIN_PREFIX_LETTERS: usize = 5;

/// The names after which a program could call its variables.
pub struct OwnNames<'a> {
    /// Its commands and packages.
    installed: Vec<&'a str>,
    /// People name a script after the service that it calls, so only its whole name counts.
    scripts: Vec<&'a str>,
}

impl OwnNames<'_> {
    /// Whether a variable is named after the program, as `KENT_SESSION_ID` is after `kent`.
    pub fn fit(&self, variable: &str) -> bool {
        self.installed.iter().any(|it| is_named_after(variable, it))
            || self.scripts.iter().any(|it| starts_with_name(variable, it))
    }
}

impl Ancestor<'_> {
    pub fn own_names(&self) -> OwnNames<'_> {
        let description = &self.description;
        let is_specific = |name: &&String| {
            programs::by_name(name).is_none() && !programs::THREAD_NAMES.contains(&name.as_str())
        };
        let own = description.own_names.iter().filter(is_specific);
        let commands = own.chain(&description.runs).map(String::as_str);
        let paths = description.scripts.iter().chain([&description.executable]);
        let packages = paths.filter_map(|path| text::npm_package_in(path));
        let packages = packages.flat_map(|(_, name)| name.split('/'));
        let scripts = description.scripts.iter().map(|it| paths::stem(it));
        OwnNames {
            installed: commands.chain(packages).collect(),
            scripts: scripts.collect(),
        }
    }

    /// The title of an interpreter that has written one over its arguments, which hides its script.
    pub fn title(&self) -> Option<&str> {
        let [_, _, title] = &self.description.own_names;
        let is_interpreter = self
            .description
            .program
            .is_some_and(Program::is_interpreter);
        let is_rewritten = !title.is_empty() && programs::by_name(title).is_none();
        (is_interpreter && is_rewritten && self.description.scripts.is_empty()).then_some(title)
    }

    /// Where to look for the package that this process runs.
    pub fn installed_as<'a>(&self, process: &'a Process) -> InstalledAs<'a> {
        let program = self.description.program;
        let arguments = process.argv.get(1..).unwrap_or_default();
        let runs = program.and_then(|program| command_line::what_it_runs(program, arguments));
        let interpreter = process.argv.first().map(String::as_str);
        let (file, module) = match runs {
            Some((Runs::Script(path), _)) => (Some(path), None),
            Some((Runs::Module(module), _)) => (None, Some(module)),
            None => {
                let is_from_npm = |path: &&str| program.is_none() && path.contains("node_modules");
                (process.exe.as_deref().filter(is_from_npm), None)
            }
        };
        InstalledAs {
            file,
            python: interpreter.filter(|_| program == Some(Program::Python)),
            module,
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &[u8]> {
    let words = text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty())
}

/// Whether the first words of `variable` spell all of `name`, as `COMMANDCODE_` spells `command-code`.
fn starts_with_name(variable: &str, name: &str) -> bool {
    let mut letters = words(name).flatten().peekable();
    for word in words(variable) {
        let is_next = |own: &u8| {
            letters
                .next()
                .is_some_and(|it| it.eq_ignore_ascii_case(own))
        };
        if !word.iter().all(is_next) {
            return false;
        }
        if letters.peek().is_none() {
            return true;
        }
    }
    false
}

/// Also true where only the first word fits, as `KIMI_` fits `kimi-code` and `GOOSE_` fits `goosed`.
pub fn is_named_after(variable: &str, name: &str) -> bool {
    let first_words = words(variable).next().zip(words(name).next());
    let is_first_word = first_words.is_some_and(|(own, name)| {
        let is_long_enough = own.len() == name.len() || own.len() >= MIN_PREFIX_LETTERS;
        is_long_enough
            && name
                .get(..own.len())
                .is_some_and(|it| it.eq_ignore_ascii_case(own))
    });
    is_first_word || starts_with_name(variable, name)
}

#[cfg(test)]
mod tests {
    use crate::tests::cases::Case;

    #[test]
    fn a_variable_is_named_after_a_command_or_a_package_but_not_its_interpreter() {
        for (process, variable, expected) in [
            ("kent serve", "KENT_SESSION_ID", true),
            ("command-code", "COMMANDCODE_SESSION_ID", true),
            ("zorp-cli", "ZORP_THREAD_ID", true),
            ("python /v/bin/zorp", "ZORP_SESSION_ID", true),
            (r"python.exe C:\v\Scripts\zorp.exe", "ZORP_SESSION_ID", true),
            (
                r"node.exe C:\node_modules\@zorplabs\x\cli.js",
                "ZORPLABS_AGENT",
                true,
            ),
            ("node /app/zorp.js", "ZORP_SESSION_ID", true),
            ("node /app/telegram-bot.js", "TELEGRAM_THREAD_ID", false),
            ("node /app/x.js", "NODE_SESSION_ID", false),
            ("tsx", "ELEVENLABS_AGENT_ID", false),
            ("ddgr", "DD_ROOT_JS_SESSION_ID", false),
        ] {
            let ancestors = Case::new("", process).judgement().ancestors;
            assert_eq!(
                ancestors[0].own_names().fit(variable),
                expected,
                "{process}"
            );
        }
    }
}
