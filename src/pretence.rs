//! The variables that JavaScript's `asAgent()` and `asPerson()` remove and set.

use crate::evidence::agent_name::{self, AgentName, UNKNOWN};
use crate::evidence::variables::{self, AGENT, AI_AGENT};
use crate::input::Fallible;
use crate::registry::{Agent, NoCallbacks, Registry, Role, Text};
use crate::snapshot::Snapshot;
use crate::system::Variables;
use crate::text;
use crate::unlisted::ci;
use crate::verdict::{self, Doubt, TERM, overrides};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

/// Shorter names are too close to ordinary words: `bot` is one letter from `bob`.
const MIN_LENGTH_FOR_A_SLIP: usize = 5;

/// Each variable's new value. `None` removes it.
type Values = BTreeMap<String, Option<String>>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Pretence {
    /// `None` pretends a person.
    id: Option<String>,
    session_id: Option<String>,
    /// True, false or a reason.
    unsure: Value,
    unlisted: bool,
    /// Those of the pretences in force. What they hide must stay hidden if they end first.
    earlier: Vec<Changes>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Changes {
    /// Hides whoever really runs the test.
    hiding: Values,
    /// Hides what else keeps a person from being prompted.
    prompting: Values,
    /// Shows the pretended agent or doubt.
    own: Values,
}

impl Pretence {
    /// The error names the argument that is wrong.
    pub fn changes(&self, present: &Variables) -> Fallible<Changes> {
        let mut changes = Changes {
            hiding: self.hiding(present),
            ..Changes::default()
        };
        let mut doubted = UNKNOWN;
        if let Some(id) = &self.id {
            let name = self.checked_name(id)?;
            doubted = name.listed.map_or(UNKNOWN, |agent| &agent.id);
            changes.own.insert(AI_AGENT.into(), Some(id.clone()));
            if let Some(session) = &self.session_id {
                let variable = session_variable(&name, session)?;
                changes.own.insert(variable.into(), Some(session.clone()));
            }
        } else {
            changes.prompting = self.prompting(present);
        }
        if let Some(reason) = self.doubt()? {
            let doubt = [doubted, &reason.word()].join(":");
            changes.own.insert(overrides::UNSURE.into(), Some(doubt));
        }
        Ok(changes)
    }

    fn hiding(&self, present: &Variables) -> Values {
        let registry = Registry::built_in();
        let sessions = registry.agents().iter().flat_map(|it| &*it.session_env);
        let earlier = self.earlier.iter().flat_map(|it| it.hiding.keys());
        let names = [AI_AGENT, AGENT, "LINTEL_CLI"]
            .into_iter()
            .chain(overrides::VARIABLES)
            .chain(sessions.map(|name| &**name))
            .chain(earlier.map(String::as_str));
        let mut hidden: Values = names.map(|name| (name.into(), None)).collect();

        let mut seen = Snapshot {
            platform: present.platform(),
            env: present.read(&verdict::variable_names(registry, &|it| it != Role::Hint)),
            ..Snapshot::default()
        };
        // Some signals count only while another variable is absent, so removing one can uncover the next.
        loop {
            let rest = seen.env.iter().filter(|it| !hidden.contains_key(it.0));
            seen.env = rest.collect();
            let mut found = variables::matches(&seen, registry, &NoCallbacks);
            found.retain(|it| it.signal.meaning.role != Role::Hint);
            if found.is_empty() {
                break;
            }
            hidden.extend(found.iter().map(|it| (it.name.into(), None)));
        }
        let switches = [overrides::PROCESSES, overrides::FILES, "DETECT_AGENT_CACHE"];
        hidden.extend(switches.map(|name| (name.into(), Some("off".into()))));
        hidden
    }

    /// Hides a CI job and a dumb terminal.
    fn prompting(&self, present: &Variables) -> Values {
        let earlier = self.earlier.iter().flat_map(|it| it.prompting.clone());
        let mut values: Values = earlier.collect();
        for names in ci::set_variables(&|name| present.get(name).is_some()) {
            values.extend(names.split(' ').next().map(|first| (first.into(), None)));
        }
        if present.get(TERM).as_deref() == Some("dumb") {
            values.insert(TERM.into(), Some("xterm".into()));
        }
        values
    }

    fn checked_name(&self, id: &str) -> Fallible<AgentName<'static>> {
        let name = agent_name::parse(id, Registry::built_in());
        match name.listed {
            Some(agent) if self.unlisted => {
                Err(format!("unlisted: {} is a listed agent", agent.id))
            }
            None if name.identity.id == UNKNOWN && id != UNKNOWN => {
                Err(r#"id: expected an agent's id, such as "codex""#.into())
            }
            None if !self.unlisted
                && let Some(meant) = misspelt_agent(&name.identity.id) =>
            {
                Err(format!(
                    r#"id: "{id}" is not listed. Write "{}", or pass {{ unlisted: true }}."#,
                    meant.id
                ))
            }
            _ => Ok(name),
        }
    }

    fn doubt(&self) -> Fallible<Option<Doubt>> {
        match &self.unsure {
            Value::Null | Value::Bool(false) => Ok(None),
            Value::Bool(true) => Ok(Some(Doubt::SharedTerminal)),
            word => Doubt::deserialize(word)
                .map(Some)
                .map_err(|cause| format!("unsure: {cause}")),
        }
    }
}

fn session_variable(name: &AgentName<'static>, session: &str) -> Fallible<&'static str> {
    if !text::fits_session_id(session) || !text::is_set(session) {
        let expected = r#"up to 256 printable characters, and no word such as "0" or "off""#;
        return Err(format!("sessionId: expected {expected}"));
    }
    let variable = name.listed.and_then(|agent| agent.session_env.first());
    let id = &name.identity.id;
    let cause = || format!("sessionId: {id} is not known to give its commands a session id");
    variable.map(|it| &**it).ok_or_else(cause)
}

/// The agent whose id or alias differs from `name` by one letter, or by two that are swapped.
fn misspelt_agent(name: &str) -> Option<&'static Agent> {
    let is_near = |listed: &Text| {
        listed.len() >= MIN_LENGTH_FOR_A_SLIP && strsim::osa_distance(listed, name) == 1
    };
    let mut agents = Registry::built_in().agents().iter();
    agents.find(|agent| is_near(&agent.id) || agent.aliases.iter().any(is_near))
}
