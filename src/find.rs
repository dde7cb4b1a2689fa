//! Turns a name that arrives from elsewhere, such as an MCP client's or a header, into a listed agent.

use crate::evidence::agent_name;
use crate::registry::{Agent, Registry};
use serde::Serialize;

/// Longer than any real header, and bounds the work that a client can cause.
const MAX_CHARS: usize = 4096;

/// A listed agent that a text names.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FoundAgent {
    /// Stable from release to release, such as `claude-code`.
    pub id: String,
    /// For people, such as `Claude Code`.
    pub name: String,
    /// Present where the text gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
}

/// The listed agent for an id, an alias, a display name, an MCP client's name, or a User-Agent header
/// with a token such as `AI-Agent/codex` or `agent/codex`.
///
/// ```
/// let agent = agent_cli_detector::find_agent("my-cli/1.0 AI-Agent/codex");
/// assert_eq!(agent.unwrap().name, "Codex");
/// ```
pub fn find_agent(text: &str) -> Option<FoundAgent> {
    let registry = Registry::built_in();
    let front: String = text.chars().take(MAX_CHARS).collect();
    let text = &*front.trim().to_ascii_lowercase();
    let by_name = registry.agents().iter().find(|it| is_called(it, text));
    let whole = [Some(text), by_name.map(|agent| &*agent.id)];
    let beginnings = [own_product(text), mcp_client(text)];
    let names = whole.into_iter().flatten().chain(tokens(text));
    names
        .chain(beginnings.into_iter().flatten())
        .find_map(|name| {
            let named = agent_name::parse(name, registry);
            named.listed.map(|agent| FoundAgent {
                id: agent.id.to_string(),
                name: agent.name.to_string(),
                version: named.version,
            })
        })
}

fn is_called(agent: &Agent, text: &str) -> bool {
    let mut names = [&agent.name].into_iter().chain(&agent.product_name);
    names.any(|name| name.eq_ignore_ascii_case(text))
}

/// The names in words such as `ai-agent/x` and `agent/x`.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || "(;,".contains(c));
    words.filter_map(|word| {
        let token = word.strip_prefix("ai-").unwrap_or(word);
        token.strip_prefix("agent/")?.split(')').next()
    })
}

/// A header that an agent sends itself begins with its name and version.
fn own_product(text: &str) -> Option<&str> {
    let first = text.split_whitespace().next()?;
    let (_, version) = first.split_once('/')?;
    version
        .starts_with(|c: char| c.is_ascii_digit())
        .then_some(first)
}

/// An MCP client can add the server's name to its own.
fn mcp_client(text: &str) -> Option<&str> {
    const ENDING: &str = "-mcp-client-";
    text.get(..text.find(ENDING)? + ENDING.len() - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The `env` entry's `findAgent` is tested with the same list, which keeps the two equal.
    #[test]
    fn it_reads_ids_aliases_names_clients_and_headers() {
        let rows = include_str!("tests/agent-names.json");
        let rows: Vec<Vec<Option<String>>> = serde_json::from_str(rows).unwrap();
        for row in rows {
            let found = find_agent(row[0].as_deref().unwrap());
            let (id, version) = found.map(|it| (it.id, it.version)).unzip();
            assert_eq!(
                (&id, version.flatten()),
                (&row[1], row.get(2).cloned().flatten()),
                "{row:?}"
            );
        }
    }

    #[test]
    fn it_finds_every_agent_by_its_name() {
        for agent in Registry::built_in().agents() {
            assert_eq!(find_agent(&agent.name).unwrap().id, agent.id);
        }
    }
}
