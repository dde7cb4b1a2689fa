//! The verdict as callers receive it.

use super::reasons::{Reason, Unsure};
use super::suspicion::Suspicion;
use super::weighed::Weighed;
use crate::evidence::Identity;
use crate::registry::{Invocation, Level, Role, Surface};
use serde::Serialize;

/// Whether an AI coding agent is running this process, and which one.
///
/// It serialises to the JSON of `detect-agent --json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether there is an agent.
    pub detected: bool,
    /// The innermost agent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<DetectedAgent>,
    /// How strong the evidence for `agent` is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<Confidence>,
    /// Present where the facts fit a person and an agent alike. `detected` is then the better guess.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsure: Option<Unsure>,
    /// The agents that started this one, nearest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outer: Vec<Identity>,
    /// The ids of other agents that fit, where nothing shows which is innermost.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ambiguous: Vec<String>,
    /// The AI editor, terminal or workspace around the process. A host alone is not an agent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<Identity>,
    /// What kept detection from doing its whole job.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// The agent that is running this process, with what its own signals tell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DetectedAgent {
    /// Stable from release to release, such as `claude-code`. `unknown` for a nameless agent.
    pub id: String,
    /// For people, such as `Claude Code`.
    pub name: String,
    /// From this agent's own session variable, never an outer agent's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// Opaque. The same for every command of one agent process, and `None` where that process is not seen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance_id: Option<String>,
    /// The agent's version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// Where the agent runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surface: Option<Surface>,
    /// How the agent started this process.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invocation: Option<Invocation>,
    /// The model, where the agent itself exports it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// A signal shows a sandbox. `false` proves nothing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sandboxed: bool,
    /// The id is free text from a variable. Keep it out of telemetry.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unlisted: bool,
}

/// How strong the evidence is. Scores rank evidence; they are not measured probabilities.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Confidence {
    /// The band that the score lies in.
    pub level: Level,
    /// From 0 to 1.
    pub score: f64,
    /// How many signals counted.
    pub signals: usize,
}

impl Confidence {
    pub(super) fn new(score: f64, signals: usize) -> Self {
        let mut levels = [Level::High, Level::Medium].into_iter();
        let level = levels.find(|level| score >= f64::from(*level));
        Self {
            level: level.unwrap_or(Level::Low),
            score,
            signals,
        }
    }
}

/// A verdict with every signal that was seen.
#[derive(Serialize)]
pub struct Explanation<'a> {
    #[serde(flatten)]
    verdict: &'a Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    suspected: Option<Suspicion>,
    evidence: Vec<Explained<'a>>,
}

#[derive(Serialize)]
struct Explained<'a> {
    signal: &'a str,
    agent: Option<&'a str>,
    role: Role,
    score: f64,
    counted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<&'static str>,
}

impl<'a> Explanation<'a> {
    pub(super) fn new(
        verdict: &'a Verdict,
        suspected: Option<Suspicion>,
        evidence: &'a [Weighed],
    ) -> Self {
        let explain = |item: &'a Weighed| Explained {
            signal: &item.signal,
            agent: item.agent_id(),
            // Programs know a marker that was set aside by this role.
            role: match item.role {
                Role::Marker if !item.is_kept() => Role::Hint,
                role => role,
            },
            score: item.score,
            counted: item.uncounted.is_none(),
            reason: item.uncounted.map(Reason::text),
            rule: item
                .ruling
                .filter(|it| it.rule.set_aside.is_some() || it.rule.unsure.is_some())
                .map(|it| it.name),
        };
        let evidence = evidence.iter().map(explain).collect();
        Self {
            verdict,
            suspected,
            evidence,
        }
    }
}
