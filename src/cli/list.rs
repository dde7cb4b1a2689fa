//! `detect-agent list`.

use super::style::{Ink, Style};
use crate::registry::{self, Agent, Registry, Role};
use serde::Serialize;

const LEGEND: &str = "A host is an editor, terminal or workspace that people work in too, so it is not taken for an agent. For \"both\", the signals tell which one runs a command.";

#[derive(Serialize)]
pub struct Entry<'a> {
    id: &'a str,
    name: &'a str,
    aliases: Vec<&'a str>,
    /// The variables that detect it.
    markers: Vec<&'a str>,
}

pub fn entries(registry: &Registry) -> Vec<Entry<'_>> {
    let entries = registry.agents().iter().map(|agent| {
        let signals = agent
            .env
            .iter()
            .filter(|signal| signal.meaning.role == Role::Marker);
        let mut markers: Vec<_> = signals.map(|signal| &*signal.name).collect();
        markers.sort_unstable();
        markers.dedup();
        Entry {
            id: &agent.id,
            name: &agent.name,
            aliases: agent.aliases.iter().map(|alias| &**alias).collect(),
            markers,
        }
    });
    entries.collect()
}

pub fn table(registry: &Registry, style: Style) -> String {
    let mut agents: Vec<_> = registry.agents().iter().collect();
    agents.sort_unstable_by_key(|agent| &agent.id);
    let header = ["ID", "NAME", "KIND", "ALIASES"].map(String::from);
    let mut rows = vec![(Ink::Bold, header.to_vec())];
    for agent in agents {
        let aliases = agent.aliases.join(", ");
        let cells = [&*agent.id, &*agent.name, kind(agent), &aliases];
        rows.push((Ink::Plain, cells.map(String::from).to_vec()));
    }
    style.table("", &rows)
        + "\n"
        + &style.paragraph("", LEGEND)
        + &format!("The list is from {}.\n", registry::UPDATED)
}

fn kind(agent: &Agent) -> &'static str {
    match (agent.has_signal(Role::Host), agent.has_signal(Role::Marker)) {
        (true, true) => "both",
        (true, false) => "host",
        (false, _) => "agent",
    }
}
