//! Knowing less must never make an answer surer. Each test hides some ancestors' environments and
//! some multiplexers' clients, and compares the answer with the one from all the facts.

use super::cases::Case;
use super::corpus::read_snapshots;
use super::properties::for_each_seed;
use crate::registry::Role;
use crate::snapshot::{Child, Platform, Snapshot};
use crate::text::to_json;
use crate::verdict::origin::Origin;
use crate::verdict::{Doubt, gate};
use fastrand::Rng;

/// What an agent sets, and the process that it runs as.
const AGENTS: &[(&str, &str)] = &[
    ("CLAUDECODE=1", "claude"),
    (
        "CLAUDECODE=1 CLAUDE_CODE_SESSION_ID=s CLAUDE_PID=7",
        "claude",
    ),
    ("CODEX_CI=1 CODEX_THREAD_ID=t", "codex"),
    ("GEMINI_CLI=1", "gemini"),
    ("CURSOR_AGENT=1 CURSOR_CONVERSATION_ID=c", "cursor"),
    (
        "AI_AGENT=github_copilot_vscode_agent COPILOT_AGENT=1",
        "code",
    ),
    ("OPENCODE=1 OPENCODE_PID=8", "opencode"),
    ("OPENCODE=1 OPENCODE_TERMINAL=1", "opencode"),
    ("OPENCODE_CLIENT=acp", "opencode"),
    ("JULES_SESSION_ID=j", "zorp"),
    ("AI_AGENT=zorp", "zorp"),
    ("AGENT=codex", "codex"),
];
const PROGRAMS: &[&str] = &[
    "bash",
    "-zsh",
    "bash",
    "sh -c x",
    "sh -c x",
    "make",
    "git",
    "npm run x",
    "sudo",
    "zorp",
    "node daemon.js",
    "newsh",
    "newterm",
    "xterm",
    "tmux",
    "tmux",
    "screen",
    "code",
    "cursor",
    "nvim",
];
const TERMINALS: &[&str] = &["newterm", "xterm", "tmux", "screen", "code", "cursor"];
const SURROUNDINGS: &[&str] = &["", "", "TERM_PROGRAM=vscode", "TMUX=t TERM=tmux"];

/// A chain whose every fact is known. Each agent's variables enter it at one place, and are inherited from there.
fn generated(rng: &mut Rng) -> Snapshot {
    let count = rng.usize(1..=6);
    let mut commands: Vec<_> = (0..count).map(|_| *rng.choice(PROGRAMS).unwrap()).collect();
    let platforms = [Platform::Linux, Platform::Darwin, Platform::Win32];
    let platform = rng.choice(platforms).unwrap();
    let first = match platform {
        Platform::Linux => rng.choice(["systemd", "bwrap", "sh -c x"]),
        Platform::Darwin => Some("launchd"),
        _ => None,
    };
    let mut agents: Vec<(&'static str, usize)> = Vec::new();
    for _ in 0..rng.usize(1..=2) {
        let (variables, process) = *rng.choice(AGENTS).unwrap();
        // One past the chain is a setter that has gone, and two past is outside a container.
        let is_container = first.is_some_and(|it| !it.ends_with('d'));
        let setter = rng.usize(..=count + usize::from(is_container));
        if setter < count && rng.bool() {
            commands[setter] = process;
        }
        let shares_a_name = |other: &str| {
            other[..6] == variables[..6]
                || other.contains("AI_AGENT") && variables.contains("AI_AGENT")
        };
        if !agents.iter().any(|(other, _)| shares_a_name(other)) {
            agents.push((variables, setter));
        }
    }
    commands.extend(first);

    let mut env: Vec<_> = agents.iter().map(|(variables, _)| *variables).collect();
    env.push(rng.choice(SURROUNDINGS).unwrap());
    let mut snapshot = Case::new(&env.join(" "), &commands.join(" < ")).0;
    snapshot.platform = platform;
    snapshot.stdin_tty = Some(rng.bool());
    snapshot.stdout_tty = snapshot.stdin_tty.map(|stdin| stdin != (rng.u8(..4) == 0));
    let names =
        |variables: &'static str| variables.split(' ').map(|it| it.split('=').next().unwrap());
    for (index, command) in commands.iter().enumerate() {
        let process = snapshot.process_mut(index);
        let inherited = agents.iter().filter(|(_, setter)| index < *setter);
        let inherited = inherited.flat_map(|(variables, _)| names(variables));
        process.started_with = Some(inherited.map(String::from).collect());
        process.init = index == count;
        process.attached = ["tmux", "screen"].contains(command).then(|| rng.bool());
        process.shares_terminal = Some(false);
        process.child = (platform != Platform::Win32).then(|| match *command {
            _ if index == count => rng.choice([Child::Plain, Child::Adopted]).unwrap(),
            "bash" | "-zsh" | "newsh" if rng.u8(..4) > 0 => Child::Job,
            _ if TERMINALS.contains(command) && rng.u8(..4) > 0 => Child::Terminal,
            _ if rng.u8(..6) == 0 => Child::Terminal,
            _ => Child::Plain,
        });
    }
    for (variables, setter) in agents {
        for pid in names(variables).filter(|name| name.ends_with("_PID")) {
            match setter < count && rng.bool() {
                true => snapshot.process_mut(setter).pid_in.push(pid.into()),
                false if rng.bool() => snapshot.gone_pids.push(pid.into()),
                false => {}
            }
        }
    }
    snapshot
}

fn with_facts_hidden(snapshot: &Snapshot, rng: &mut Rng) -> Snapshot {
    let (mut hidden, odds) = (snapshot.clone(), rng.choice([0.2, 0.5, 1.0]).unwrap());
    for process in hidden.ancestors.iter_mut().flatten() {
        process.started_with.take_if(|_| rng.f32() < odds);
        process.attached.take_if(|_| rng.f32() < odds);
    }
    hidden
}

/// Whether any agent, the innermost or one around it, has a signal that counts without a doubt.
fn has_sure_agent(case: &Case) -> bool {
    let evidence = case.judgement().evidence;
    evidence
        .iter()
        .any(|it| it.is_kept() && it.doubt().is_none())
}

/// Whether an agent is detected by a marker that no person has typed, and can read the output.
fn has_agent_with_marker(case: &Case) -> bool {
    let judgement = case.judgement();
    let chain = judgement.chain(&case.0);
    let mut markers = judgement
        .evidence
        .iter()
        .filter(|it| it.role == Role::Marker);
    markers.any(|it| {
        let is_typed = it.process.is_none()
            && matches!(it.origin, Origin::At(at) if gate::is_by_hand(at, &chain));
        it.uncounted.is_none() && !is_typed
    })
}

fn assert_no_surer(full: Snapshot, rng: &mut Rng) {
    let (hidden, full) = (Case(with_facts_hidden(&full, rng)), Case(full));
    let shown = || format!("{}\n{}", to_json(&full.0), to_json(&hidden.0));
    let after = hidden.judgement().verdict;
    let became_sure = after.detected && after.unsure.is_none() && !has_sure_agent(&full);
    assert!(!became_sure, "became a sure agent:\n{}", shown());
    let passes = !hidden.options().may_be_agent() && has_agent_with_marker(&full);
    assert!(!passes, "passes the guard:\n{}", shown());
}

#[test]
fn in_generated_chains() {
    for_each_seed(|rng| assert_no_surer(generated(rng), rng));
}

#[test]
fn in_the_corpus() {
    let snapshots = read_snapshots();
    for_each_seed(|rng| assert_no_surer(rng.choice(&snapshots).unwrap().clone(), rng));
}

#[test]
fn a_hidden_shell_can_change_which_agent_is_doubted_but_never_ends_the_doubt() {
    let doubt_below = |shell: &str| {
        let env = "AI_AGENT=pi CONTINUE_PROJECT_DIR=1 TMUX=t [win32 terminal]";
        let mut case = Case::new(env, &format!("{shell} < pi [adopted shares]"));
        case.0.stdin_tty = Some(false);
        let verdict = case.judgement().verdict;
        assert!(!verdict.detected && case.options().may_be_agent());
        verdict.unsure.map(|it| (it.id, it.reason))
    };
    assert_eq!(
        doubt_below("dash -c x [plain had]"),
        Some(("pi".into(), Doubt::SharedTerminal))
    );
    assert_eq!(
        doubt_below("dash -c x [plain]"),
        Some(("continue".into(), Doubt::ProcessesUnknown))
    );
}

#[test]
fn the_generated_chains_have_every_kind_of_answer() {
    let kind = |seed| {
        let verdict = Case(generated(&mut Rng::with_seed(seed)))
            .judgement()
            .verdict;
        (verdict.detected, verdict.unsure.is_some())
    };
    let kinds: Vec<_> = (0..2000).map(kind).collect();
    for wanted in [(true, true), (true, false), (false, true), (false, false)] {
        let count = kinds.iter().filter(|it| **it == wanted).count();
        assert!(count >= 10, "{wanted:?}: {count}");
    }
}
