//! The agents and their signals. `agents.json` is the data and `schema.json` its form.

mod definition;
mod file;
mod literal;
mod pattern;
pub mod programs;
pub mod quiet_settings;
#[cfg(any(feature = "cli", target_family = "wasm"))]
pub mod tiers;
mod written;

pub use definition::*;
pub use pattern::{Callback, Callbacks, Expression, NoCallbacks, Pattern, Value};

use literal::{Edge, Literal};
use std::borrow::Cow::{self, Borrowed};
use written::Note;

#[derive(Clone, Debug)]
pub struct Registry {
    agents: Cow<'static, [Agent]>,
}

/// The day on which the built-in registry was last revised.
pub const UPDATED: &str = include!(concat!(env!("OUT_DIR"), "/updated.rs"));

static BUILT_IN: Registry = Registry {
    agents: Borrowed(include!(concat!(env!("OUT_DIR"), "/agents.rs"))),
};

impl Registry {
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// A later definition with the same id adds to the earlier one.
    pub fn new(definitions: impl IntoIterator<Item = Agent>) -> Self {
        let mut agents: Vec<Agent> = Vec::new();
        // The positions in `agents`, in the order of their ids.
        let mut by_id: Vec<usize> = Vec::new();
        for definition in definitions {
            match by_id.binary_search_by(|at| agents[*at].id.cmp(&definition.id)) {
                Ok(found) => agents[by_id[found]].absorb(definition),
                Err(place) => {
                    by_id.insert(place, agents.len());
                    agents.push(definition);
                }
            }
        }
        let agents = agents.into();
        Self { agents }
    }

    pub fn agents(&self) -> &[Agent] {
        &self.agents
    }

    pub fn get(&self, id: &str) -> Option<&Agent> {
        self.agents.iter().find(|agent| agent.id == id)
    }

    /// Finds an agent by id or alias, whole, ignoring case and with `_` and `-` alike.
    pub fn resolve(&self, name: &str) -> Option<&Agent> {
        let fold = |byte: u8| match byte {
            b'_' => b'-',
            _ => byte.to_ascii_lowercase(),
        };
        let is_name = |listed: &Text| listed.bytes().map(fold).eq(name.bytes().map(fold));
        let has_alias = |agent: &&Agent| agent.aliases.iter().any(is_name);
        let by_id = self.agents.iter().find(|agent| is_name(&agent.id));
        by_id.or_else(|| self.agents.iter().find(has_alias))
    }

    /// The names and prefixes of the variables that signals of the wanted roles look at.
    /// Session variables are details.
    pub fn variable_names(&self, wanted: &dyn Fn(Role) -> bool) -> Vec<&str> {
        let mut names = Vec::new();
        for agent in self.agents() {
            for signal in agent.env.iter() {
                if wanted(signal.meaning.role) {
                    names.push(&*signal.name);
                    let others = signal
                        .with
                        .iter()
                        .chain(&signal.with_empty)
                        .chain(&*signal.without);
                    names.extend(others.map(|name| &**name));
                }
            }
            if wanted(Role::Detail) {
                names.extend(agent.session_env.iter().map(|name| &**name));
            }
        }
        names
    }

    /// The variables that confirm a process whose name other programs have too.
    pub fn second_facts(&self) -> impl Iterator<Item = &str> {
        let signals = self.agents.iter().flat_map(|agent| agent.process.iter());
        signals.filter_map(|signal| signal.with.as_deref())
    }
}

pub fn checked_score(score: f64) -> Result<f64, &'static str> {
    let is_score = (0.0..=1.0).contains(&score);
    is_score
        .then_some(score)
        .ok_or("`score` must be from 0 to 1")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_static_data_is_what_the_json_says() {
        let read = Registry::new([]).with_file(include_bytes!("agents.json"));
        let read = read.unwrap();
        assert_eq!(read.agents().len(), BUILT_IN.agents().len());
        for (read, built) in read.agents().iter().zip(BUILT_IN.agents()) {
            assert_eq!(format!("{built:?}"), format!("{read:?}"));
        }
    }
}
