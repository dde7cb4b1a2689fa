//! `detect-agent env`. A shell runs what this prints, so no value may be anything but text to it.

use super::Output;
use crate::detect::Call;
use crate::evidence::variables::AI_AGENT;
use crate::snapshot::Table;
use crate::{forward, text};

#[derive(Clone, Copy)]
pub enum Format {
    Script(Syntax),
    Json,
    Names,
}

impl Default for Format {
    fn default() -> Self {
        Self::Script(Syntax::Shell)
    }
}

/// A way to write variables for a shell.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Shell,
    Fish,
    PowerShell,
    Docker,
}

pub fn run(call: Call, format: Format) -> Output {
    let variables = || forward::variables(call);
    match format {
        Format::Script(syntax) => script(&variables(), syntax),
        Format::Json => Output::json(&variables()),
        Format::Names => {
            let names = forward::variable_names(call.options.registry());
            let lines = names.iter().map(|name| text::printable(name) + "\n");
            Output::success(lines.collect())
        }
    }
}

fn script(variables: &Table, syntax: Syntax) -> Output {
    let mut settings = Vec::new();
    let mut warnings = Vec::new();
    for (name, value) in variables.iter() {
        match syntax.setting(name, value) {
            Some(setting) => settings.push(setting),
            // Without it the far side would take the agent for a person.
            None if name == AI_AGENT => {
                settings.extend(syntax.setting(name, &forward::token(value)));
            }
            None => warnings.push(format!("{name} is left out: its value is not plain text")),
        }
    }
    let separator = if syntax == Syntax::Docker { " " } else { "\n" };
    let ending = if settings.is_empty() { "" } else { "\n" };
    Output::success(settings.join(separator) + ending).with_warnings(&warnings)
}

impl Syntax {
    /// `None` where the value would not arrive as it is.
    fn setting(self, name: &str, value: &str) -> Option<String> {
        if text::printable(value) != value || value.contains(char::REPLACEMENT_CHARACTER) {
            return None;
        }
        match self {
            Self::Shell => Some(format!("export {name}={}", quoted(value))),
            // fish's `eval` joins lines, so each needs its own end.
            Self::Fish => Some(format!("set -gx {name} {};", quoted(value))),
            // Windows can decode other characters as curly quotes, which end a string there.
            Self::PowerShell => value
                .is_ascii()
                .then(|| format!("$env:{name} = '{}';", value.replace('\'', "''"))),
            // `docker run $(…)` splits words but removes no quotes.
            Self::Docker => needs_no_quotes(value).then(|| format!("-e {name}={value}")),
        }
    }
}

fn needs_no_quotes(value: &str) -> bool {
    // zsh replaces `=ls` with that program's path, at the start and after a colon.
    let names_a_program = value.split(':').any(|part| part.starts_with('='));
    !value.is_empty() && text::is_made_of(value, b"_-.,:/@=+") && !names_a_program
}

/// One word that sh, bash, zsh and fish all read alike.
fn quoted(value: &str) -> String {
    if needs_no_quotes(value) {
        return value.into();
    }
    // Inside single quotes, a backslash is an escape to fish alone. Outside, it is one to all.
    let parts: Vec<_> = value
        .split('\\')
        .map(|part| part.replace('\'', r"'\''"))
        .collect();
    format!("'{}'", parts.join(r"'\\'"))
}
