//! Generated chains of agents that started one another.

use super::cases::Case;
use super::properties::for_each_seed;
use fastrand::Rng;

/// The id, the process, a marker, and a second marker.
const AGENTS: [[&str; 4]; 6] = [
    [
        "claude-code",
        "claude",
        "CLAUDECODE=1",
        "CLAUDE_CODE_SESSION_ID=s",
    ],
    ["codex", "codex", "CODEX_CI=1", "CODEX_THREAD_ID=t"],
    ["gemini", "gemini", "GEMINI_CLI=1", "GEMINI_SESSION_ID=s"],
    ["crush", "crush", "CRUSH=1", "AGENT=crush"],
    [
        "copilot",
        "copilot",
        "COPILOT_CLI=1",
        "COPILOT_AGENT_SESSION_ID=s",
    ],
    ["opencode", "opencode", "OPENCODE=1", "OPENCODE_PID=7"],
];

#[derive(Clone)]
struct Nested {
    facts: [&'static str; 4],
    is_named: bool,
    sets: Vec<String>,
    /// The programs between it and what it runs.
    helpers: Vec<&'static str>,
}

/// Innermost first. Each shows by its process, by a marker, or by both.
fn nested(rng: &mut Rng) -> Vec<Nested> {
    let mut agents = AGENTS;
    rng.shuffle(&mut agents);
    let count = rng.usize(1..=4);
    let make = |facts: [&'static str; 4]| {
        let (is_named, is_marked) = rng
            .choice([(true, false), (false, true), (true, true)])
            .unwrap();
        let helpers =
            (0..rng.u8(..3)).map(|_| rng.choice(["sh -c x", "make", "node a.js"]).unwrap());
        Nested {
            facts,
            is_named,
            helpers: helpers.collect(),
            sets: is_marked.then(|| facts[2].into()).into_iter().collect(),
        }
    };
    agents.into_iter().take(count).map(make).collect()
}

fn case_of(agents: &[Nested]) -> Case {
    let set_by = |agents: &[Nested]| -> Vec<String> {
        agents.iter().flat_map(|it| it.sets.clone()).collect()
    };
    let started_below = |program: &str, agents: &[Nested]| {
        let set = set_by(agents);
        let names: Vec<_> = set.iter().filter_map(|it| it.split('=').next()).collect();
        format!("{program} [plain had=OTHER,{}]", names.join(","))
    };
    let mut chain = Vec::new();
    for (at, agent) in agents.iter().enumerate() {
        chain.extend(
            agent
                .helpers
                .iter()
                .map(|it| started_below(it, &agents[at..])),
        );
        let name = if agent.is_named {
            agent.facts[1]
        } else {
            "unnamed"
        };
        chain.push(started_below(name, &agents[at + 1..]));
    }
    Case::new(&(set_by(agents).join(" ") + " [pipes]"), &chain.join(" < "))
}

#[test]
fn the_innermost_agent_wins_and_the_others_follow_in_order() {
    for_each_seed(|rng| {
        let agents = nested(rng);
        let ids: Vec<_> = agents.iter().map(|it| it.facts[0]).collect();
        let case = case_of(&agents);
        assert_eq!(case.summary(), ids.join(" < "), "{:?}", case.0);
        assert_eq!(case.judgement().verdict.unsure, None);
    });
}

#[test]
fn more_evidence_for_the_winner_never_unseats_it() {
    for_each_seed(|rng| {
        let mut agents = nested(rng);
        let is_readable = rng.bool();
        let winner_of = |agents: &[Nested]| {
            let mut case = case_of(agents);
            for process in case.0.ancestors.iter_mut().flatten() {
                process.started_with.take_if(|_| !is_readable);
            }
            case.judgement().verdict.agent.unwrap().id
        };
        let id = winner_of(&agents);
        let at = agents.iter().position(|it| it.facts[0] == id).unwrap();
        let [_, _, first, second] = agents[at].facts;
        let mut more = [first.into(), second.into(), format!("AI_AGENT={id}")];
        rng.shuffle(&mut more);
        for variable in more {
            agents[at].sets.push(variable);
            assert_eq!(winner_of(&agents), id, "{:?}", case_of(&agents).0);
        }
    });
}
