//! Evidence from environment variables.

use super::{Evidence, Inheritance, agent_name};
use crate::registry::{Agent, Callbacks, EnvSignal, Meaning, Registry, Role, Tells};
use crate::snapshot::Snapshot;
use crate::text;

/// Names any agent, listed or not.
pub const AI_AGENT: &str = "AI_AGENT";
/// Common outside AI tools, so it counts only where it names a listed agent.
pub const AGENT: &str = "AGENT";

const AI_AGENT_SCORE: f64 = 0.98;
const AGENT_SCORE: f64 = 0.90;
/// More variables with one prefix could not change a score.
const MAX_MATCHES_OF_A_PREFIX: usize = 64;

/// A set variable that a signal accepts.
pub struct Match<'a> {
    pub agent: &'a Agent,
    pub signal: &'a EnvSignal,
    pub name: &'a str,
    pub value: &'a str,
}

impl Match<'_> {
    pub fn is_by_prefix(&self) -> bool {
        self.signal.name.ends_with('*')
    }
}

/// People keep the path of a program in a variable that is named after it.
pub fn fits_a_flag(value: &str) -> bool {
    let is_path = value.bytes().any(|byte| b"/\\~".contains(&byte));
    !is_path && !text::is_nobody(value)
}

pub fn matches<'a>(
    snapshot: &'a Snapshot,
    registry: &'a Registry,
    callbacks: &dyn Callbacks,
) -> Vec<Match<'a>> {
    let mut found = Vec::new();
    for agent in registry.agents() {
        for signal in agent.env.iter() {
            let is_accepted = |(_, value): &(&str, &str)| {
                let expected = signal.value.as_ref();
                super::has_second_fact(signal.with.as_deref(), snapshot)
                    && signal
                        .with_empty
                        .iter()
                        .all(|name| snapshot.raw_variable(name) == Some(""))
                    && signal
                        .without
                        .iter()
                        .all(|name| snapshot.variable(name).is_none())
                    && (!signal.is_flag || fits_a_flag(value))
                    && expected.is_none_or(|expected| expected.matches(value, callbacks))
            };
            let accepted = snapshot.variables(&signal.name).filter(is_accepted);
            for (name, value) in accepted.take(MAX_MATCHES_OF_A_PREFIX) {
                if found.len() > super::MAX_EVIDENCE {
                    return found;
                }
                found.push(Match {
                    agent,
                    signal,
                    name,
                    value,
                });
            }
        }
    }
    found
}

pub(super) fn collect(
    snapshot: &Snapshot,
    registry: &Registry,
    callbacks: &dyn Callbacks,
) -> Vec<Evidence> {
    let found = matches(snapshot, registry, callbacks);
    let by_name = || found.iter().filter(|each| !each.is_by_prefix());
    let mut evidence = Vec::new();
    for each in &found {
        let is_same = |other: &Match| other.name == each.name && other.agent.id == each.agent.id;
        let is_prefix_hint = each.signal.meaning.role == Role::Hint && each.is_by_prefix();
        if !(is_prefix_hint && by_name().any(is_same)) {
            evidence.push(from_match(each, registry));
        }
    }
    // A value that an agent sets by itself is that agent's marker, and no declaration.
    let free_value = |name| {
        let is_own = |each: &Match| each.name == name && each.signal.meaning.role == Role::Marker;
        snapshot.variable(name).filter(|_| !by_name().any(is_own))
    };
    evidence.extend(free_value(AI_AGENT).and_then(|value| declared(value, registry)));
    evidence.extend(free_value(AGENT).and_then(|value| in_agent_variable(value, registry)));
    evidence
}

fn from_match(found: &Match, registry: &Registry) -> Evidence {
    let meaning = found.signal.meaning;
    let mut evidence = Evidence::new(["env:", found.name].concat(), found.agent, meaning);
    let mut sessions = found.agent.session_env.iter();
    evidence.traits.is_session = sessions.any(|name| name.eq_ignore_ascii_case(found.name));
    match meaning.tells {
        Some(Tells::Version) => evidence.version = agent_name::plain_version(found.value),
        Some(Tells::Model) => evidence.traits.model = agent_name::plain_model(found.value),
        _ if found.name == AI_AGENT => {
            evidence.version = agent_name::version_in(found.value, registry);
        }
        _ => {}
    }
    evidence
}

fn declared(value: &str, registry: &Registry) -> Option<Evidence> {
    if text::is_nobody(value) {
        return None;
    }
    let name = agent_name::parse(value, registry);
    let mut evidence = from_name(AI_AGENT, name, AI_AGENT_SCORE);
    evidence.declared = true;
    Some(evidence)
}

fn in_agent_variable(value: &str, registry: &Registry) -> Option<Evidence> {
    let name = agent_name::parse_strictly(value, registry)?;
    Some(from_name(AGENT, name, AGENT_SCORE))
}

/// A marker of the agent that a variable names.
pub fn from_name(variable: &str, name: agent_name::AgentName, score: f64) -> Evidence {
    let signal = ["env:", variable].concat();
    let meaning = Meaning {
        score,
        ..Meaning::default()
    };
    let mut evidence = match name.listed {
        Some(agent) => Evidence::new(signal, agent, meaning),
        None => {
            let mut evidence = Evidence::anonymous(signal, Role::Marker, score);
            // An agent that we have never seen may well open terminals of its own.
            evidence.traits.inheritance = Inheritance::Terminals;
            evidence
        }
    };
    evidence.traits.is_unlisted = name.is_unlisted();
    evidence.agent = Some(name.identity);
    evidence.version = name.version;
    evidence
}

#[cfg(test)]
mod tests {
    use crate::tests::cases::Case;

    #[test]
    fn values_that_are_no_markers() {
        for (env, expected) in [
            ("GEMINI_CLI=yes", "gemini"),
            ("GEMINI_CLI=/usr/bin/gemini", "-"),
            (r"COPILOT_CLI=C:\copilot.exe", "-"),
            ("OPENCODE=~/opencode", "-"),
            ("CLAUDECODE=undefined", "-"),
            ("CLAUDE_CODE_EXECPATH=/usr/bin/claude", "claude-code"),
            ("AI_AGENT=None", "-"),
            ("AI_AGENT=null", "-"),
            ("AI_AGENT=disabled", "-"),
            ("AI_AGENT=human CODEX_CI=1", "codex"),
            ("AI_AGENT=humanoid", "humanoid"),
            ("AGENT=replit", "-"),
        ] {
            assert_eq!(Case::new(env, "").summary(), expected, "{env}");
        }
    }
}
