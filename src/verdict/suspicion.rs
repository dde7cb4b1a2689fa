//! Says why a guard stops, in words that a program can print. `messages.json` has the sentences.

use super::reasons::Doubt;
use super::weighed::Weighed;
use crate::evidence::{Identity, ancestor::Ancestor};
use crate::registry::Registry;
use crate::text;
use serde::Serialize;
use serde_json::Value;

/// An agent that is, or may be, running this process, and what shows that.
///
/// It holds no value of a variable and no free text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Suspicion {
    /// The agent's id, or `unknown` for one that no definition lists.
    pub id: String,
    /// For people, such as `Claude Code`.
    pub name: String,
    /// Why the answer is unsure. `None` where the agent is detected for sure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Doubt>,
    /// What caused the answer, such as `env:KENT_SESSION_ID`.
    pub signal: String,
    /// Tells a person what was seen and what to do next.
    pub message: String,
}

impl Suspicion {
    /// `listed` is `None` for an agent that no definition lists.
    pub(super) fn new(listed: Option<Identity>, reason: Option<Doubt>, signal: &str) -> Self {
        let subject = listed.as_ref().map_or("An unlisted agent", |it| &it.name);
        let message = text::printable(&message(subject, reason, signal));
        let Identity { id, name } = listed.unwrap_or_else(Identity::unknown);
        Self {
            id,
            name,
            reason,
            signal: signal.into(),
            message,
        }
    }
}

fn message(subject: &str, reason: Option<Doubt>, signal: &str) -> String {
    let texts: Value =
        serde_json::from_str(include_str!("messages.json")).expect("a test has read the messages");
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let (kind, name) = signal.split_once(':').unwrap_or_default();
    let (seen, name) = match texts["signals"].get(kind) {
        Some(seen) => (seen, name),
        None if matches!(kind, "package" | "unread") => (&Value::Null, name),
        None => (&texts["signals"]["other"], signal),
    };
    let by_reason = reason.map_or("detected".into(), Doubt::word);
    let causes = &texts["causes"];
    let cause = causes.get(signal).unwrap_or(&causes[by_reason]);
    let seen = text(&cause[0]).replace("{signal}", &text(seen));
    let advice = text(&texts["advice"][text(&cause[1])]);
    let verb = if reason.is_some() { "may be" } else { "is" };
    let rest = format!("{seen}. If you are a person, {advice}.").replace("{name}", name);
    format!("{subject} {verb} running this command: {rest}")
}

/// A signal in a form that holds only listed text, or a process's confirmed name.
pub fn safe_signal(item: &Weighed, ancestors: &[Ancestor], registry: &Registry) -> String {
    if let Some(variable) = item.variable() {
        // Anything can follow a listed prefix, such as `TOOL_*`.
        let agent = item.agent_id().and_then(|id| registry.get(id));
        let mut names = agent.iter().flat_map(|it| it.env.iter().map(|it| &it.name));
        let is_whole = names.clone().any(|it| it.eq_ignore_ascii_case(variable));
        let fits = |glob: &str| {
            text::matches_glob(&glob.to_ascii_uppercase(), &variable.to_ascii_uppercase())
        };
        let prefix = names.find(|it| !is_whole && fits(it));
        return ["env:", prefix.map_or(variable, |it| it)].concat();
    }
    let process = item.depth.and_then(|it| ancestors.get(it.checked_sub(1)?));
    match process {
        // A package's name comes from the registry.
        Some(ancestor) if !item.signal.contains('@') => ["process:", &ancestor.label()].concat(),
        _ => item.signal.clone(),
    }
}
