//! What must hold for any snapshot. Each case is seeded, and a failure names its seed.
//! `PROPERTY_CASES` raises the number of cases.

use super::cases::Case;
use crate::detect::{Call, Thoroughness};
use crate::fuzzing::{self, assert_replays};
use crate::options::Options;
use crate::registry::{Registry, Role};
use crate::snapshot::{Child, Platform, Process, Snapshot};
use crate::system::Variables;
use crate::verdict::{Doubt, Unsure, Verdict, overrides};
use fastrand::Rng;

const VALUES: &str = "1|1|1|true|0||off|exec|kiro|vscode|pi|amp|Codex@1.2|none|auto|/a/b|\
    claude-code_2-1-0_agent|claude-code_2-1-0_harness|github_copilot_vscode_agent|\
    my-tool|cat|agent-1|tmux-256color|a b|é\u{1b}[|_1|@|a codex b|1.2.3";
const PROGRAMS: &str = "bash|-zsh|-newsh|pwsh.exe|cmd|tmux: server|code|nvim|bwrap|systemd|goose|agent|\
    Cursor Helper (Plugin)|node|/usr/bin/python3.12|claude|codex|.kilo|amp|pi|crush|copilot|\
    kiro-cli-term|Kimi Code|MainThread|make|npm exec pi|pi x|a/b c/d|é é/é -|(deleted)|.exe||\
    /Applications/Claude.app/Contents/MacOS/Claude|/a/Codex.app/Contents/Resources/codex|\
    /h/.vscode-server/node|my devin|/h/share/claude/versions/2.1";
const ARGUMENTS: &str = "-c|-m|-l|-|--|--require|--new|-W|-mé|/c|é|run|aider|/bin/gemini|a.js|\
    /x/@openai/codex/a.js|/x/cursor-agent/versions/a.js|/bin/xonsh|-NoExit|";

fn pick(rng: &mut Rng, choices: &'static str) -> String {
    let choices: Vec<_> = choices.split('|').collect();
    rng.choice(choices).unwrap().into()
}

fn some<T>(rng: &mut Rng, most: usize, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    (0..rng.usize(..=most)).map(|_| make(rng)).collect()
}

fn variables(rng: &mut Rng) -> Vec<(String, String)> {
    let mut names = Registry::built_in().variable_names(&|_| true);
    names.extend(
        [
            "AI_AGENT",
            "CLAUDECODE",
            "CLAUDE_PID",
            "OPENCODE",
            "AGENT",
            "TERM_PROGRAM",
            "TMUX",
            "ZELLIJ",
            "TERM",
        ]
        .repeat(12),
    );
    names.extend(overrides::VARIABLES);
    names.extend(Registry::built_in().second_facts());
    some(rng, 6, |rng| {
        (
            rng.choice(&names).unwrap().replace('*', "X"),
            pick(rng, VALUES),
        )
    })
}

fn process(rng: &mut Rng, env: &[(String, String)]) -> Process {
    let name = pick(rng, PROGRAMS);
    let alike = |rng: &mut Rng| match rng.u8(..4) {
        0 => pick(rng, PROGRAMS),
        _ => name.clone(),
    };
    let names = |rng: &mut Rng, odds| -> Vec<String> {
        let chosen = env.iter().filter(|_| rng.f32() < odds);
        chosen.map(|(name, _)| name.clone()).collect()
    };
    let children = [Child::Terminal, Child::Job, Child::Adopted, Child::Plain];
    Process {
        exe: rng.bool().then(|| alike(rng)),
        argv: [vec![alike(rng)], some(rng, 2, |rng| pick(rng, ARGUMENTS))].concat(),
        started_with: rng.bool().then(|| names(rng, 0.7)),
        pid_in: names(rng, 0.1),
        child: rng.choice(children).filter(|_| rng.bool()),
        init: rng.u8(..10) == 0,
        shares_terminal: rng.bool().then(|| rng.u8(..4) == 0),
        attached: (rng.u8(..8) == 0).then(|| rng.bool()),
        name,
        ..Process::default()
    }
}

fn snapshot(rng: &mut Rng) -> Snapshot {
    let env = variables(rng);
    let platforms = [Platform::Linux, Platform::Darwin, Platform::Win32];
    Snapshot {
        platform: rng.choice(platforms).unwrap(),
        ancestors: Some(some(rng, 5, |rng| process(rng, &env))),
        env: env.into_iter().collect(),
        gone_pids: some(rng, 1, |_| "CLAUDE_PID".into()),
        files: some(rng, 1, |rng| {
            pick(rng, "~/.cursor|~/.factory|/opt/.devin|/other")
        }),
        stdin_tty: Some(rng.bool()),
        stdout_tty: Some(rng.bool()),
        ..Snapshot::default()
    }
}

pub fn for_each_seed(check: impl Fn(&mut Rng)) {
    let cases = std::env::var("PROPERTY_CASES").map_or(2000, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let run = std::panic::AssertUnwindSafe(|| check(&mut Rng::with_seed(seed)));
        assert!(
            std::panic::catch_unwind(run).is_ok(),
            "failed with seed {seed}"
        );
    }
}

fn verdict_of(snapshot: &Snapshot, options: &Options) -> Verdict {
    fuzzing::judge(snapshot, options).0
}

fn any_options(rng: &mut Rng) -> Options {
    Options::new().include_hints(rng.bool())
}

#[test]
fn scores_stay_within_bounds_and_no_agent_is_named_twice() {
    for_each_seed(|rng| {
        let minimum = rng.choice([0.0, 0.6, 0.85]).unwrap();
        let options = any_options(rng).min_confidence(minimum).unwrap();
        let verdict = verdict_of(&snapshot(rng), &options);
        assert_eq!(verdict.detected, verdict.confidence.is_some());
        if let Some(confidence) = verdict.confidence {
            assert!((minimum..=1.0).contains(&confidence.score) && confidence.signals > 0);
        }
        let mut ids: Vec<_> = verdict.agent.iter().map(|agent| &agent.id).collect();
        ids.extend(verdict.outer.iter().map(|outer| &outer.id));
        ids.extend(&verdict.ambiguous);
        let distinct: std::collections::BTreeSet<_> = ids.iter().collect();
        assert_eq!(distinct.len(), ids.len(), "{verdict:?}");
    });
}

/// Order can only matter before the variables are sorted, and most where two spellings share a name.
#[test]
fn the_order_of_variables_is_irrelevant() {
    for_each_seed(|rng| {
        let mut listed = variables(rng);
        listed.sort();
        listed.dedup_by(|a, b| a.0 == b.0);
        let twins = listed.clone().into_iter();
        listed.extend(twins.map(|(name, _)| (name.to_lowercase(), pick(rng, VALUES))));
        let platform = rng.choice([Platform::Linux, Platform::Win32]).unwrap();
        let options = any_options(rng);
        let mut run = || {
            rng.shuffle(&mut listed);
            let variables = Variables::new(&listed, platform);
            let call = Call::new(&options, &variables);
            let live = call.detect(Thoroughness::Verdict);

            let json = crate::text::to_json;
            let pairs = listed
                .iter()
                .map(|(name, value)| [json(name), json(value)].join(":"));
            let (env, platform) = (
                pairs.collect::<Vec<_>>().join(","),
                serde_json::json!(platform),
            );
            let file = format!(r#"{{"platform":{platform},"env":{{{env}}}}}"#);
            let replayed = options.clone().snapshot(file).unwrap().detect_agent();
            assert_eq!(replayed, live.judgement.verdict);
            replayed
        };
        assert_eq!(run(), run());
    });
}

#[test]
fn unrelated_variables_and_a_nearest_unrelated_process_change_nothing() {
    for_each_seed(|rng| {
        let (mut snapshot, options) = (snapshot(rng), any_options(rng));
        // To have no parent at all is a fact of its own.
        if snapshot.processes().is_empty() {
            return;
        }
        let before = verdict_of(&snapshot, &options);
        let others = some(rng, 4, |rng| {
            (format!("OTHER_{}", rng.u8(..)), pick(rng, VALUES))
        });
        let others = others.iter().map(|(name, value)| (&**name, &**value));
        snapshot.env = snapshot.env.iter().chain(others).collect();
        let script = Process {
            argv: vec![
                "dash".into(),
                "-c".into(),
                pick(rng, PROGRAMS),
                pick(rng, ARGUMENTS),
            ],
            child: Some(Child::Plain),
            ..Process::from_command("dash".into())
        };
        snapshot.ancestors.as_mut().unwrap().insert(0, script);
        let mut after = verdict_of(&snapshot, &options);
        // The inserted shell may add a doubt. A verdict reports only one doubt, so in a "no"
        // the added doubt can replace an earlier one that was about another agent.
        let is_added = |reason| {
            after.unsure.as_ref().is_some_and(|added| {
                let is_replaced = |earlier: &Unsure| !before.detected && earlier.id != added.id;
                added.reason == reason && before.unsure.as_ref().is_none_or(is_replaced)
            })
        };
        if is_added(Doubt::WeakSign) && before.host.is_some() {
            // An application's built-in agent also runs its commands with `sh -c`.
            after.unsure = before.unsure.clone();
        } else if is_added(Doubt::ProcessesUnknown) {
            // The shell's variables cannot be read, so we cannot tell which process set a marker.
            (after.unsure, after.confidence) = (before.unsure.clone(), before.confidence);
        }
        assert_eq!(after, before);
    });
}

#[test]
fn hosts_and_hints_alone_never_detect() {
    for_each_seed(|rng| {
        let mut case = Case(snapshot(rng));
        // One marker can hide another, as an override does.
        loop {
            let evidence = case.judgement().evidence;
            let Some(marker) = evidence.iter().find(|item| item.role == Role::Marker) else {
                break;
            };
            let kept = case
                .0
                .env
                .iter()
                .filter(|it| Some(it.0) != marker.variable());
            case.0.env = kept.collect();
            match (marker.variable(), marker.depth) {
                (Some(_), _) => {}
                (_, Some(depth)) => {
                    case.0.ancestors.as_mut().unwrap()[depth - 1] = Process::default()
                }
                _ => case.0.files.clear(),
            }
        }
        assert_eq!(case.summary(), "-", "{:?}", case.0);
    });
}

#[test]
fn one_more_marker_or_agent_never_loses_the_answer() {
    for_each_seed(|rng| {
        // A tie between two agents' markers scores no more than this.
        let options = Options::new().min_confidence(rng.f64() * 0.75).unwrap();
        let mut listed = variables(rng);
        listed.retain(|(name, _)| !overrides::VARIABLES.contains(&&**name));
        let detects = |listed: &[(String, String)], parent: &str| {
            let options = options.clone().env(listed.to_vec());
            options.parent_process_name(parent).is_running_from_agent()
        };
        if detects(&listed, "make") {
            assert!(
                detects(&listed, &pick(rng, "claude|codex|crush|pi")),
                "{listed:?}"
            );
            listed.push((pick(rng, "CODEX_CI|GEMINI_CLI|CLAUDECODE"), "1".into()));
            assert!(detects(&listed, "make"), "{listed:?}");
        }
    });
}

#[test]
fn a_threshold_changes_no_score() {
    for_each_seed(|rng| {
        let (snapshot, options) = (snapshot(rng), any_options(rng));
        let plain = verdict_of(&snapshot, &options);
        let minimum = rng.f64();
        let strict = verdict_of(&snapshot, &options.min_confidence(minimum).unwrap());
        match plain.confidence {
            Some(confidence) if confidence.score >= minimum => assert_eq!(strict, plain),
            _ => assert!(strict.agent.is_none() || strict.agent != plain.agent),
        }
    });
}

#[test]
fn explaining_changes_no_verdict() {
    for_each_seed(|rng| {
        let (listed, options) = (variables(rng), any_options(rng));
        let options = options.parent_process_name(pick(rng, PROGRAMS));
        let variables = Variables::new(&listed, Platform::Linux);
        let at = |level| {
            Call::new(&options, &variables)
                .detect(level)
                .judgement
                .verdict
        };
        assert_eq!(at(Thoroughness::Signals), at(Thoroughness::Verdict));
    });
}

#[test]
fn a_guard_sees_every_agent_that_is_detected_or_doubted() {
    for_each_seed(|rng| {
        let mut options = Options::new();
        let mut snapshot = snapshot(rng);
        let verdict = verdict_of(&snapshot, &options);
        if snapshot.variable(overrides::DETECT_AGENT).is_none() {
            snapshot.env = snapshot
                .env
                .iter()
                .chain([(overrides::DISABLE, "1")])
                .collect();
        }
        options.snapshot = Some(snapshot);
        assert!(options.may_be_agent() || !(verdict.detected || verdict.unsure.is_some()));
    });
}

#[test]
fn a_redacted_snapshot_gives_the_same_agent_and_score() {
    for_each_seed(|rng| assert_replays(&snapshot(rng), &any_options(rng)));
}

#[test]
fn a_planted_secret_is_in_no_output() {
    const SECRET: &str = "hunter2";
    let plant = |rng: &mut Rng, text: &mut String| {
        let at = text.floor_char_boundary(rng.usize(..=text.len()));
        let glue = pick(rng, "|| |/|:|=|-|.|@|_|\\");
        text.insert_str(at, &[&glue, SECRET, &glue].concat());
    };
    for_each_seed(|rng| {
        let mut snapshot = snapshot(rng);
        for process in snapshot.ancestors.iter_mut().flatten() {
            process.script = rng.bool().then(|| pick(rng, ARGUMENTS));
            let names = [&mut process.name].into_iter().chain(&mut process.argv);
            for text in names.chain(&mut process.script).chain(&mut process.pid_in) {
                plant(rng, text);
            }
            // The executable's own name is shown where the process goes by it too.
            process.exe = process.exe.take().map(|exe| format!("/{SECRET}/{exe}"));
            process
                .started_with
                .iter_mut()
                .for_each(|it| it.push(SECRET.into()));
        }
        let mut env: Vec<_> = snapshot
            .env
            .iter()
            .map(|(a, b)| (a.to_owned(), b.to_owned()))
            .collect();
        env.iter_mut().for_each(|(_, value)| plant(rng, value));
        env.extend(["", "AIDER_"].map(|prefix| ([prefix, SECRET].concat(), "1".into())));
        env.push((overrides::FORCED_NAME.into(), SECRET.into()));
        snapshot.env = env.into_iter().collect();
        snapshot.files.push(SECRET.into());

        let case = Case(snapshot);
        let judgement = case.judgement();
        // A name that someone has declared is the verdict, so every output has it.
        if judgement
            .evidence
            .iter()
            .any(|it| it.traits.is_unlisted && it.is_in_verdict())
        {
            return;
        }
        let (_, redacted) = fuzzing::judge(&case.0, &Options::new());
        let processes = judgement.evidence.iter().filter(|it| it.depth.is_some());
        let signals: Vec<_> = processes.map(|item| item.signal.clone()).collect();
        let explained = crate::cli::explanation(&case.0);
        let output = format!("{redacted:?} {signals:?} {explained}");
        assert!(!output.to_lowercase().contains(SECRET), "{output}");
    });
}

#[test]
fn damaged_input_never_panics() {
    let definitions = br#"[{"id":"a","name":"A","env":[{"name":"A*","like":"*a"}],
        "process":[{"pattern":"^a+|b"}],"files":["f"]}]"#;
    for_each_seed(|rng| {
        let recorded = serde_json::to_vec(&snapshot(rng)).unwrap();
        let name = b"claude-code_2-1-0_agent".to_vec();
        for mut bytes in [recorded, definitions.to_vec(), name] {
            for _ in 0..rng.u8(1..4) {
                let (at, other) = (rng.usize(..bytes.len()), rng.usize(..bytes.len()));
                bytes[at] = if rng.bool() { rng.u8(..) } else { bytes[other] };
            }
            fuzzing::files(&bytes);
            fuzzing::system(&bytes);
            fuzzing::agent_name(&String::from_utf8_lossy(&bytes));
            fuzzing::command_line(&String::from_utf8_lossy(&bytes).replace('"', "\n"));
        }
    });
}
