//! Reads an agent's name and version out of a value such as `tool@1.2.3` or `tool_1-2-3_agent`.

use super::Identity;
use crate::registry::{Agent, Registry, programs};
use crate::text;

/// The id of an agent that is there but has no usable name.
pub const UNKNOWN: &str = "unknown";

const MAX_LENGTH: usize = 64;
const MAX_MODEL_LENGTH: usize = 128;

#[derive(Debug)]
pub struct AgentName<'a> {
    pub identity: Identity,
    pub listed: Option<&'a Agent>,
    pub version: Option<String>,
}

impl AgentName<'_> {
    /// Whether the id is someone's free text.
    pub fn is_unlisted(&self) -> bool {
        self.listed.is_none() && self.identity.id != UNKNOWN
    }
}

pub fn parse<'a>(value: &str, registry: &'a Registry) -> AgentName<'a> {
    let value = value.trim().to_ascii_lowercase();
    // An underscore or a digit can be part of a listed name, so the whole value goes first.
    let (name, version) = match registry.resolve(&value) {
        Some(_) => (&*value, None),
        None => split_version(&value, registry).unwrap_or((&value, None)),
    };
    let listed = registry.resolve(name);
    let is_name = text::fits_id(name) && !text::is_yes(name) && !text::is_nobody(name);
    let (identity, version) = match listed {
        Some(agent) => (Identity::of(agent, None), version),
        None if is_name && name != UNKNOWN => (Identity::new(name, name), version),
        None => (Identity::unknown(), None),
    };
    AgentName {
        identity,
        listed,
        version,
    }
}

/// A listed agent in a variable that also names machines, as in `pi@raspberrypi` or `pi_01`.
/// Only a version such as `1.2` or `1.2.3` may follow the name.
pub fn parse_strictly<'a>(value: &str, registry: &'a Registry) -> Option<AgentName<'a>> {
    let name = parse(value, registry);
    let is_common = text::is_any_of(value.trim(), programs::COMMON_NAMES);
    let is_whole = !is_common && registry.resolve(value.trim()).is_some();
    let is_release = |version: &str| matches!(version.matches('.').count(), 1 | 2);
    let is_agent = name.listed.is_some_and(|agent| !agent.is_mere_host());
    (is_agent && (is_whole || name.version.as_deref().is_some_and(is_release))).then_some(name)
}

/// The version in a value that an agent sets by itself.
pub fn version_in(value: &str, registry: &Registry) -> Option<String> {
    split_version(&value.to_ascii_lowercase(), registry)?.1
}

/// A variable's value, where it looks like a version and nothing else.
pub fn plain_version(value: &str) -> Option<String> {
    let version = value.trim().trim_start_matches('v');
    (is_version(version) && version.contains('.')).then(|| version.into())
}

/// A variable's value, where it looks like a model's name and nothing else.
pub fn plain_model(value: &str) -> Option<String> {
    let model = value.trim();
    let is_name = model.len() <= MAX_MODEL_LENGTH
        && model.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text::is_made_of(model, b"._-+:/@[]");
    // An address can hold a password.
    (is_name && !model.contains("://") && !text::is_nobody(model)).then(|| model.into())
}

fn is_version(text: &str) -> bool {
    text.len() <= MAX_LENGTH
        && text.starts_with(|c: char| c.is_ascii_digit())
        && text::is_made_of(text, b".+-")
}

fn split_version<'a>(value: &'a str, registry: &Registry) -> Option<(&'a str, Option<String>)> {
    if !text::is_made_of(value, b"._-+@/") {
        return None;
    }
    let is_separator = |c| matches!(c, '@' | '/' | '_');
    let front = value.char_indices().take(MAX_LENGTH + 1);
    let mut separators = front.filter(|(_, c)| is_separator(*c));
    separators.find_map(|(at, separator)| {
        let (name, rest) = (&value[..at], &value[at + 1..]);
        let version = rest.split(is_separator).next()?.trim_start_matches('v');
        let is_listed = || registry.resolve(name).is_some();
        if !is_version(version) {
            // A tag, as in `tool@latest`.
            return (separator == '@' && is_listed()).then_some((name, None));
        }
        if version.contains('.') {
            return Some((name, Some(version.into())));
        }
        // `gpt_4_helper` is a name, `tool_1-2-3_agent` a name and a version.
        let is_part_of_name = separator == '_' && !version.contains('-') && !is_listed();
        (!is_part_of_name).then(|| (name, Some(version.replacen('-', ".", 2))))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_or_a_host_is_no_agent() {
        for (value, expected) in [
            ("pi", Some("pi")),
            ("Codex@1.2.3", Some("codex")),
            ("claude-code_2-1-0_agent", Some("claude-code")),
            ("pi@raspberrypi", None),
            ("pi_01", None),
            ("pi@4", None),
            ("pi@192.168.1.5", None),
            ("zed", None),
            ("jenkins", None),
        ] {
            let name = parse_strictly(value, Registry::built_in());
            let id = name.map(|name| name.identity.id);
            assert_eq!(id.as_deref(), expected, "{value}");
        }
    }

    #[test]
    fn a_model_is_a_short_plain_name() {
        for model in ["gpt-5.1", "anthropic:opus[1m]", "org/model@2"] {
            assert_eq!(plain_model(&format!(" {model}\n")).unwrap(), model);
        }
        let long = "m".repeat(MAX_MODEL_LENGTH + 1);
        for value in [&long, "a b", "/m.gguf", "https://u:p@h", "a\x1b", "null"] {
            assert_eq!(plain_model(value), None, "{value}");
        }
    }
}
