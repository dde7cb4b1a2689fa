//! Groups the evidence by agent, scores each, and ranks them with the nearest origin first.

use super::origin::Origin;
use super::reasons::{Doubt, Reason};
use super::weighed::Weighed;
use crate::evidence::{Identity, agent_name::UNKNOWN, ancestor::Ancestor};
use crate::registry::{Editor, Registry, Role, Surface};

/// The most that an unsure answer or a tie scores. It is `medium`.
const DOUBTFUL: f64 = 0.75;
/// The position of an agent that lies above every agent whose position in the chain is known.
const BEYOND: usize = usize::MAX;

/// The kind of evidence that an agent has, strongest first.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Support {
    Declared,
    MarkerAndProcess,
    Marker,
    Process,
    /// `AI_AGENT=1` shows an agent but names none, so any named agent goes first.
    Unnamed,
    Hints,
}

pub struct Candidate {
    pub agent: Identity,
    pub score: f64,
    pub doubt: Option<Doubt>,
    support: Support,
    is_declared: bool,
    /// The index of its nearest origin. If that is unknown, the nearest that it could be.
    nearest: usize,
    /// The position that it is ranked by. An agent of unknown origin shares the position of the first
    /// agent at or above `nearest` whose origin is known.
    place: usize,
    is_place_known: bool,
    process: Option<usize>,
    registry_position: usize,
}

/// The agents of the signals that count, best first.
pub fn rank(
    evidence: &[Weighed],
    hints: bool,
    ancestors: &[Ancestor],
    registry: &Registry,
) -> Vec<Candidate> {
    let mut all: Vec<Candidate> = Vec::new();
    let counting = evidence.iter().filter(|it| it.can_count(hints));
    for agent in counting.flat_map(|it| &it.agent) {
        if !all.iter().any(|each| each.agent.id == agent.id) {
            all.push(candidate(agent, evidence, hints, ancestors, registry));
        }
    }
    let placed = all.iter().filter(|it| it.is_place_known);
    let known: Vec<_> = placed.map(|it| it.nearest).collect();
    for each in &mut all {
        let possible = known.iter().copied().filter(|place| *place >= each.nearest);
        each.place = possible.min().unwrap_or(BEYOND);
    }
    all.sort_by(|a, b| {
        let key = |it: &Candidate| {
            // A nameless agent and hints come last, however near they are.
            let tier = it.support.max(Support::Process);
            (tier, it.place, !it.is_declared, it.support, it.process)
        };
        let by_score = b.score.total_cmp(&a.score);
        key(a)
            .cmp(&key(b))
            .then(by_score)
            .then(a.registry_position.cmp(&b.registry_position))
    });
    for at in 0..all.len() {
        let mut others = all.iter().filter(|it| it.agent.id != all[at].agent.id);
        let is_tied = others.any(|other| standing(other, &all[at]) == Reason::Ambiguous);
        if all[at].doubt.is_some() || (is_tied && all[at].support == Support::Marker) {
            all[at].score = all[at].score.min(DOUBTFUL);
        }
    }
    all
}

fn candidate(
    agent: &Identity,
    evidence: &[Weighed],
    hints: bool,
    ancestors: &[Ancestor],
    registry: &Registry,
) -> Candidate {
    let is_own = |it: &&Weighed| it.agent_id() == Some(&agent.id);
    let own = || evidence.iter().filter(is_own);
    let markers: Vec<_> = own().filter(|it| it.is_kept()).collect();
    let pids =
        own().filter(|it| it.traits.is_pid && it.set_aside().is_none() && !markers.is_empty());
    let signals = pids.chain(markers.iter().copied());
    let process = signals.filter_map(|it| it.process).min();
    let support = match (markers.iter().any(|it| it.depth.is_none()), process) {
        (false, None) => Support::Hints,
        (false, Some(_)) => Support::Process,
        (true, Some(_)) => Support::MarkerAndProcess,
        (true, None) if agent.id == UNKNOWN => Support::Unnamed,
        (true, None) if markers.iter().all(|it| it.declared) => Support::Declared,
        (true, None) => Support::Marker,
    };
    let origins = markers.iter().filter_map(|it| match it.origin {
        Origin::At(index) if !it.traits.is_unlisted && !it.traits.is_weak_alone => Some(index),
        _ => None,
    });
    let nearest = origins.chain(process).min();
    let known = nearest.filter(|_| support <= Support::Process);
    let nearest_possible = || {
        let by_origin = markers.iter().map(|it| nearest_possible(it)).min();
        by_origin
            .max(editor_of(&agent.id, evidence, ancestors, registry))
            .unwrap_or(0)
    };
    let chance_of_none: f64 = own()
        .filter(|it| it.can_count(hints))
        .map(|it| 1.0 - it.score)
        .product();
    let doubts: Option<Vec<_>> = markers.iter().map(|it| it.doubt()).collect();
    let position = registry.agents().iter().position(|it| it.id == agent.id);
    Candidate {
        agent: agent.clone(),
        score: rounded(1.0 - chance_of_none),
        doubt: doubts.and_then(|all| all.first().copied()),
        support,
        is_declared: markers.iter().any(|it| it.declared),
        nearest: known.unwrap_or_else(nearest_possible),
        place: BEYOND,
        is_place_known: known.is_some(),
        process,
        registry_position: position.unwrap_or(usize::MAX),
    }
}

fn nearest_possible(marker: &Weighed) -> usize {
    match marker.origin {
        // An unlisted name in `AI_AGENT` is a product that wraps a listed agent, so it is never the outer one.
        _ if marker.traits.is_unlisted => 0,
        Origin::Unknown => 0,
        Origin::At(index) => index,
        Origin::Above(holder) | Origin::Gone(holder) => holder + 1,
        Origin::Outside => BEYOND,
    }
}

/// For an answer with no agent: the nearest marker whose agent could still be running the command.
pub fn nearest_in_doubt(evidence: &[Weighed]) -> Option<&Weighed> {
    let doubted = evidence.iter().filter(|it| it.doubt().is_some());
    let by_distance = |a, b| nearest_possible(a).cmp(&nearest_possible(b));
    doubted.min_by(|a, b| {
        let by_score = b.score.total_cmp(&a.score);
        // A marker that has only missed the minimum confidence goes before one that was set aside.
        by_distance(a, b)
            .then(by_score)
            .then(b.is_kept().cmp(&a.is_kept()))
    })
}

/// The index of the editor that the agent works in: its own, or VS Code.
fn editor_of(
    id: &str,
    evidence: &[Weighed],
    ancestors: &[Ancestor],
    registry: &Registry,
) -> Option<usize> {
    let own = || evidence.iter().filter(|item| item.agent_id() == Some(id));
    let hosts = own().filter(|item| item.role == Role::Host);
    let own_editor = hosts.filter_map(|item| item.depth?.checked_sub(1)).min();

    let is_in_editor = |it: &Weighed| it.is_kept() && it.surface == Some(Surface::Ide);
    let listed_editor = registry.get(id).and_then(|agent| agent.editor);
    let works_in_vscode = listed_editor == Some(Editor::Vscode) || own().any(is_in_editor);
    let vscode = ancestors.iter().position(Ancestor::is_vscode);
    own_editor.or(vscode.filter(|_| works_in_vscode))
}

/// Rounds to three decimal places.
fn rounded(score: f64) -> f64 {
    // In binary, an exact half such as 0.9875 is stored as slightly less, and would round down.
    const NUDGE: f64 = 1e-9;
    f64::from((score * 1000.0 + 0.5 + NUDGE) as u32) / 1000.0
}

/// Each agent but the one at `winner`, with the reason why it lost. The nearest outer one comes first.
pub fn losers(ranked: &[Candidate], winner: usize) -> Vec<(&Candidate, Reason)> {
    let (too_weak, others, winner) = (&ranked[..winner], &ranked[winner + 1..], &ranked[winner]);
    let mut losers: Vec<_> = others.iter().map(|it| (it, standing(it, winner))).collect();
    losers.sort_by_key(|&(it, _)| match it.place > winner.place {
        true => (it.nearest, &it.agent.id),
        false => (BEYOND, &it.agent.id),
    });
    losers.extend(too_weak.iter().map(|it| (it, Reason::BelowMinimum)));
    losers
}

/// Why `other` loses to the agent `to`.
fn standing(other: &Candidate, to: &Candidate) -> Reason {
    let is_farther = other.place > to.place || (to.process.is_some() && other.process > to.process);
    // A sandbox can hide an outer agent's process.
    let is_hidden = to.support == Support::MarkerAndProcess
        && other.support == Support::Marker
        && !other.is_place_known;
    match other.support {
        Support::Unnamed => Reason::Unnamed,
        Support::Hints if to.support == Support::Hints => Reason::Ambiguous,
        Support::Hints => Reason::Outranked,
        _ if is_farther || is_hidden => Reason::Outer,
        support if support == to.support && other.place == to.place => Reason::Ambiguous,
        _ => Reason::Outranked,
    }
}
