//! Replaces each variable's value by safe text that the rules read alike.

use crate::detect::Detection;
use crate::evidence::agent_name;
use crate::evidence::labels::PLACEHOLDER;
use crate::evidence::variables::{self, AGENT, AI_AGENT, Match};
use crate::registry::{Registry, Value, programs, quiet_settings};
use crate::snapshot::{Snapshot, Table};
use crate::text;
use crate::unlisted;
use crate::verdict::overrides::{self, DETECT_AGENT, FORCE, FORCED_NAME, Setting};
use crate::verdict::{self, Rules, Weighed};
use std::collections::BTreeMap;

/// Stands for an agent's name that is someone's free text.
pub const UNLISTED_NAME: &str = "unlisted";
const MAX_SHOWN_OF_A_PREFIX: usize = 256;

/// What may be shown of each variable that the rules read. Whatever follows a listed prefix is hidden.
pub struct Names(Table);

impl Names {
    pub fn new(snapshot: &Snapshot, registry: &Registry) -> Self {
        let names = verdict::variable_names(registry, &|_| true);
        let key = |name| snapshot.platform.variable_key(name);
        let listed: Table = names.iter().map(|name| (key(name), "")).collect();
        let mut entries = BTreeMap::<&str, String>::new();
        for (name, _) in listed.iter() {
            let selected = snapshot.env.select(name).into_iter();
            for (found, _) in selected.take(MAX_SHOWN_OF_A_PREFIX) {
                let is_whole = listed.get(found).is_some();
                entries.insert(found, if is_whole { found } else { name }.into());
            }
        }
        Self(entries.into_iter().collect())
    }

    /// As the registry lists it, such as `TOOL_*`.
    pub fn listed(&self, name: &str) -> Option<&str> {
        self.0.get(name)
    }

    /// With a number for the `*`, so that each variable of a snapshot stays one of its own.
    pub fn numbered(&self, name: &str) -> Option<String> {
        let listed = self.listed(name)?;
        let alike = self.0.iter().filter(|(_, other)| *other == listed);
        let number = alike.take_while(|(other, _)| *other != name).count() + 1;
        Some(listed.replace('*', &format!("<{number}>")))
    }
}

pub fn redact(detection: &Detection, names: &Names, rules: &Rules) -> Table {
    let snapshot = &detection.snapshot;
    let matches = variables::matches(snapshot, rules.registry, rules.callbacks);
    let safe_value = |name: &str, value: &str| match name {
        DETECT_AGENT => match overrides::setting(value) {
            Setting::Automatic => String::new(),
            Setting::Off => "off".into(),
            Setting::Forced => safe_agent_name(name, value, detection, rules.registry),
        },
        overrides::UNSURE => overrides::forwarded_doubt(snapshot, rules.registry)
            .map(|it| format!("{}:{}", it.id, text::to_json(&it.reason).trim_matches('"')))
            .unwrap_or_default(),
        overrides::PROCESSES | overrides::FILES if text::is_nobody(value) => "off".into(),
        overrides::PROCESSES if overrides::reads_names_only(snapshot) => overrides::NAMES.into(),
        _ if let Some(listed) = quiet_settings::listed_value(name, value) => listed.into(),
        // Some signals need a variable to be empty, and ZELLIJ holds 0.
        _ if value.is_empty() => String::new(),
        // "0" could be a quiet setting where the real word is none.
        _ if !text::is_set(value) && quiet_settings::listed_value(name, "0").is_some() => {
            "no".into()
        }
        _ if !text::is_set(value) => "0".into(),
        _ => matched_literal(name, &matches)
            .unwrap_or_else(|| unmatched_value(name, value, detection, rules.registry)),
    };
    let entries = snapshot.env.iter();
    let shown =
        entries.filter_map(|(name, value)| Some((names.numbered(name)?, safe_value(name, value))));
    shown.collect()
}

fn matched_literal(name: &str, matches: &[Match]) -> Option<String> {
    let own = matches.iter().filter(|found| found.name == name);
    let literals = own.filter_map(|found| match &found.signal.value {
        Some(Value::Exact(literal)) => Some((true, literal.to_string())),
        Some(Value::Like(glob)) => Some((false, glob.replace('*', "x"))),
        Some(Value::Callback(_)) | None => None,
    });
    // The narrowest value also fits the wider patterns that the real one did.
    let narrowest = literals.max_by_key(|(is_exact, text)| (*is_exact, text.len()));
    narrowest.map(|(_, literal)| literal)
}

fn unmatched_value(name: &str, value: &str, detection: &Detection, registry: &Registry) -> String {
    let mut signals = registry.agents().iter().flat_map(|agent| agent.env.iter());
    let is_flag = signals.any(|signal| signal.is_flag && signal.name == name);
    match name {
        AI_AGENT if text::is_nobody(value) => String::new(),
        AI_AGENT | FORCED_NAME => safe_agent_name(name, value, detection, registry),
        verdict::TERM => programs::multiplexer_term(value)
            .unwrap_or(PLACEHOLDER)
            .into(),
        AGENT => match agent_name::parse_strictly(value, registry) {
            Some(name) => name.identity.id,
            None if text::is_yes(value) => "1".into(),
            None if unlisted::is_name(value) => {
                let listed = registry.resolve(value.trim());
                listed.map_or(UNLISTED_NAME, |it| &it.id).into()
            }
            None => PLACEHOLDER.into(),
        },
        verdict::TERM_PROGRAM if programs::VSCODE_TERM_PROGRAMS.contains(&value) => value.into(),
        _ if is_flag && !variables::fits_a_flag(value) => ["/", PLACEHOLDER].concat(),
        _ => PLACEHOLDER.into(),
    }
}

/// Free text stays only where the verdict names it. `hide_unlisted_agents` takes that out too.
fn safe_agent_name(variable: &str, value: &str, seen: &Detection, registry: &Registry) -> String {
    let name = agent_name::parse(value, registry);
    let deciding = if variable == FORCED_NAME {
        FORCE
    } else {
        variable
    };
    let is_reported = |item: &Weighed| item.is_in_verdict() && item.variable() == Some(deciding);
    let id = match name.is_unlisted() && !seen.judgement.evidence.iter().any(is_reported) {
        true => UNLISTED_NAME,
        false => &name.identity.id,
    };
    // With a version, a declaration cannot become a value that some agent sets by itself.
    let version = if variable == AI_AGENT { "@0" } else { "" };
    [id, version].concat()
}
