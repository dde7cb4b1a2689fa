//! The five steps, as pure functions of a verdict, a pin and a declaration.

use crate::registry::Role;
use crate::registry::tiers;
use crate::verdict::{self, Judgement, Reason};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Pin,
    Process,
    Probe,
    Declared,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Matched,
    #[serde(rename = "no match")]
    NoMatch,
    Skipped,
}

#[derive(Serialize)]
pub struct Step {
    pub step: usize,
    pub name: &'static str,
    pub status: Status,
    pub detail: String,
}

#[derive(Clone)]
pub struct Answer {
    pub id: String,
    pub source: Source,
    /// It rests on hints alone.
    pub weak: bool,
}

pub enum Pin<'a> {
    None,
    Off,
    To { id: &'a str, variable: &'static str },
}

/// What a step found, or why it found nothing.
type Finding = Result<(Answer, String), String>;

impl Answer {
    pub fn new(id: &str, source: Source, weak: bool) -> Self {
        let id = id.into();
        Self { id, source, weak }
    }
}

fn found(id: &str, source: Source, detail: &str) -> Finding {
    Ok((Answer::new(id, source, false), detail.into()))
}

pub fn run(
    pin: &Pin,
    judgement: &Judgement,
    declared: Option<&str>,
) -> (Option<Answer>, Vec<Step>) {
    let by_pin = match pin {
        Pin::None => Err("neither DETECT_AGENT nor LINTEL_CLI names a CLI".into()),
        Pin::Off => {
            let off = (
                Status::NoMatch,
                "DETECT_AGENT switches detection off".into(),
            );
            return (None, steps(vec![off], false));
        }
        Pin::To { id, variable } => found(id, Source::Pin, &format!("{variable} is set")),
    };
    let by_declaration = declared.map_or(Err("nothing is declared".into()), |id| {
        found(id, Source::Declared, "cli-id.txt names it")
    });
    let mut taken = Vec::new();
    for finding in [
        by_pin,
        by_process(judgement),
        by_probe(judgement, declared.is_some()),
        by_declaration,
    ] {
        match finding {
            Ok((answer, detail)) => {
                taken.push((Status::Matched, detail));
                return (Some(answer), steps(taken, true));
            }
            Err(detail) => taken.push((Status::NoMatch, detail)),
        }
    }
    (None, steps(taken, false))
}

/// The steps of an answer that `source` gave earlier in the session.
pub fn cached_steps(source: Source) -> Vec<Step> {
    let mut taken = vec![(Status::NoMatch, "nothing is pinned".to_owned())];
    taken.resize(
        source as usize,
        (Status::Skipped, "the session has a cached answer".into()),
    );
    taken.push((Status::Matched, "earlier in this session".into()));
    steps(taken, true)
}

fn steps(mut taken: Vec<(Status, String)>, is_decided: bool) -> Vec<Step> {
    const NAMES: [&str; 5] = ["pin", "process", "probe", "declared", "refuse"];
    taken.resize(
        NAMES.len() - usize::from(!is_decided),
        (Status::Skipped, "an earlier step decided".into()),
    );
    taken.resize(NAMES.len(), (Status::Matched, "no step names a CLI".into()));
    let numbered = taken.into_iter().zip(NAMES).zip(1..);
    numbered
        .map(|(((status, detail), name), step)| Step {
            step,
            name,
            status,
            detail,
        })
        .collect()
}

/// The verdict's id, unless it is nameless or tied.
pub fn clear_id<'a>(judgement: &'a Judgement) -> Option<&'a str> {
    let agent = judgement
        .named_agent()
        .filter(|_| judgement.verdict.ambiguous.is_empty())?;
    Some(tiers::id_for(&agent.id, agent.surface))
}

/// The process of a host application that has a tier, where there is no verdict: its id and distance.
pub fn hosting_application<'a>(judgement: &'a Judgement) -> Option<(&'a str, usize)> {
    let host =
        verdict::nearest_host(&judgement.evidence).filter(|_| !judgement.verdict.detected)?;
    let agent = host
        .agent_id()
        .filter(|id| tiers::has_tier(id) && host.uncounted == Some(Reason::Host))?;
    Some((tiers::id_for(agent, host.surface), host.depth?))
}

fn by_process(judgement: &Judgement) -> Finding {
    match (
        clear_id(judgement).zip(judgement.agent_depth()),
        hosting_application(judgement),
    ) {
        (Some((id, _)), _) => found(id, Source::Process, "its process is among the ancestors"),
        (_, Some((id, _))) => found(
            id,
            Source::Process,
            "its application is among the ancestors",
        ),
        _ => Err("no ancestor decides".into()),
    }
}

fn by_probe(judgement: &Judgement, is_declared: bool) -> Finding {
    let tie = |ids: &[&str]| Err(format!("a tie between {}", ids.join(" and ")));
    if let Some(id) = clear_id(judgement) {
        return found(id, Source::Probe, "its markers are set");
    }
    if let Some(agent) = judgement.named_agent() {
        let others = judgement.verdict.ambiguous.iter().map(String::as_str);
        return tie(&[&*agent.id].into_iter().chain(others).collect::<Vec<_>>());
    }
    if is_declared {
        return Err("no marker names a CLI, and a declaration outranks hints".into());
    }
    let mut hinted = Vec::new();
    for item in judgement
        .evidence
        .iter()
        .filter(|item| item.depth.is_none())
    {
        let Some(id) = item.agent_id().filter(|id| !hinted.contains(id)) else {
            continue;
        };
        // A leftover marker is a hint too, but it points at an agent that has gone.
        if item.uncounted == Some(Reason::Hint)
            || (item.role == Role::Host
                && item.uncounted == Some(Reason::Host)
                && tiers::has_tier(id))
        {
            hinted.push(id);
        }
    }
    match hinted[..] {
        [] => Err("no marker or hint names a CLI".into()),
        [id] => Ok((
            Answer::new(id, Source::Probe, true),
            "only its hints are there".into(),
        )),
        _ => tie(&hinted),
    }
}
