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
    /// From this agent's own session variable. `None` where the variable is seen to be an outer agent's.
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
///
/// It serialises to the JSON of `detect-agent --explain --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ExplainedVerdict {
    /// What [`detect_agent`](crate::detect_agent) gives.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The agent that the verdict detects or doubts, as a guard would describe it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suspected: Option<Suspicion>,
    /// The signals, whether they counted or not.
    pub evidence: Vec<SeenSignal>,
}

/// One thing that detection saw, and what it made of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeenSignal {
    /// Such as `env:CURSOR_AGENT` or `process:codex`. It names a variable, but does not give its value.
    pub signal: String,
    /// The id of the agent that it points at, if it points at one.
    pub agent: Option<String>,
    /// What kind of signal it is.
    pub role: Role,
    /// From 0 to 1.
    pub score: f64,
    /// Whether it is part of the verdict's score.
    pub counted: bool,
    /// Why it did not count, in words for a person.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    /// The name of the rule that set it aside or put it in doubt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<&'static str>,
}

impl ExplainedVerdict {
    pub(super) fn new(
        verdict: &Verdict,
        suspected: Option<Suspicion>,
        evidence: &[Weighed],
    ) -> Self {
        let explain = |item: &Weighed| SeenSignal {
            signal: item.signal.clone(),
            agent: item.agent_id().map(String::from),
            // In JSON, a marker that was set aside has the role `hint`.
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
            verdict: verdict.clone(),
            suspected,
            evidence,
        }
    }
}
