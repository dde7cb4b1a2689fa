//! A short notation for the tests' tables.

use crate::detect::{Call, Detection, Thoroughness};
use crate::options::Options;
use crate::snapshot::{Child, Platform, Process, Snapshot, Table};
use crate::system::Variables;
use crate::verdict::{Judgement, Verdict};

pub struct Case(pub Snapshot);

impl Case {
    /// `env` is `A=1 B=2`. Facts can follow in brackets: both streams are a `terminal` or `pipes`,
    /// only `stdin` is a terminal, the platform is `win32` or `darwin`, a pid is `gone=`, or the chain
    /// was read and is `parentless`.
    ///
    /// `chain` is command lines, nearest first, with `<` between them. Each can have facts too:
    /// whether it `had` or `lacked` the variables at its start, or `had=A,B`; what its child is
    /// to it; `init`; `attached` or `detached`; `shares` or `keeps` its terminal; and `name=`,
    /// `exe=`, `script=` or `pid=`.
    pub fn new(env: &str, chain: &str) -> Self {
        let (env, facts) = with_facts(env);
        let pairs = env.split_whitespace().map(|pair| pair.split_once('='));
        let env: Table = pairs.map(Option::unwrap).collect();
        let lines = chain.split(" < ").filter(|line| !line.is_empty());
        let mut snapshot = Snapshot {
            ancestors: (!chain.is_empty()).then(|| lines.map(|it| process(it, &env)).collect()),
            env,
            ..Snapshot::default()
        };
        for fact in facts {
            match fact {
                (streams @ ("terminal" | "stdin" | "pipes"), _) => {
                    snapshot.stdin_tty = Some(streams != "pipes");
                    snapshot.stdout_tty = Some(streams == "terminal");
                }
                ("win32", _) => snapshot.platform = Platform::Win32,
                ("darwin", _) => snapshot.platform = Platform::Darwin,
                ("parentless", _) => snapshot.ancestors = Some(Vec::new()),
                ("gone", variable) => snapshot.gone_pids.push(variable.into()),
                _ => panic!("unknown fact {fact:?}"),
            }
        }
        Self(snapshot)
    }

    pub fn judgement(&self) -> Judgement<'static> {
        judge(&self.0, Options::new()).judgement
    }

    pub fn options(&self) -> Options {
        let snapshot = Some(self.0.clone());
        Options {
            snapshot,
            ..Options::new()
        }
    }

    pub fn verdict_from(&self, min_confidence: f64) -> Verdict {
        let options = Options::new().min_confidence(min_confidence).unwrap();
        judge(&self.0, options).judgement.verdict
    }

    /// `winner < outer | ambiguous`, or `-` for no agent.
    pub fn summary(&self) -> String {
        let verdict = self.judgement().verdict;
        let mut summary = verdict.agent.map_or("-".into(), |agent| agent.id);
        summary.extend(verdict.outer.iter().map(|it| format!(" < {}", it.id)));
        summary.extend(verdict.ambiguous.iter().map(|id| format!(" | {id}")));
        summary
    }
}

/// Each chain must give its summary.
pub fn check(env: &str, rows: &[(&str, &str)]) {
    for (chain, expected) in rows {
        let summary = Case::new(env, chain).summary();
        assert_eq!(summary, *expected, "{env} under {chain}");
    }
}

/// The options are leaked, since a judgement borrows their registry.
fn judge(snapshot: &Snapshot, mut options: Options) -> Detection<'static> {
    static NO_VARIABLES: Vec<(String, String)> = Vec::new();
    options.snapshot = Some(snapshot.clone());
    let variables = Box::new(Variables::new(&NO_VARIABLES, Platform::Linux));
    Call::new(Box::leak(Box::new(options)), Box::leak(variables)).detect(Thoroughness::Verdict)
}

fn with_facts(line: &str) -> (&str, impl Iterator<Item = (&str, &str)>) {
    let (front, facts) = line.split_once(" [").unwrap_or((line, ""));
    let facts = facts.trim_end_matches(']').split_whitespace();
    (
        front,
        facts.map(|it| it.split_once('=').unwrap_or((it, ""))),
    )
}

fn process(line: &str, env: &Table) -> Process {
    let (command, facts) = with_facts(line);
    let argv: Vec<String> = command.split(' ').map(String::from).collect();
    let mut process = Process::from_command(argv[0].rsplit('/').next().unwrap().into());
    process.argv = argv;
    for fact in facts {
        match fact {
            ("had", "") => process.started_with = Some(env.iter().map(|it| it.0.into()).collect()),
            ("had", names) => {
                process.started_with = Some(names.split(',').map(Into::into).collect())
            }
            ("lacked", _) => process.started_with = Some(Vec::new()),
            ("init", _) => process.init = true,
            ("terminal", _) => process.child = Some(Child::Terminal),
            ("job", _) => process.child = Some(Child::Job),
            ("adopted", _) => process.child = Some(Child::Adopted),
            ("plain", _) => process.child = Some(Child::Plain),
            (clients @ ("attached" | "detached"), _) => {
                process.attached = Some(clients == "attached")
            }
            (terminal @ ("shares" | "keeps"), _) => {
                process.shares_terminal = Some(terminal == "shares")
            }
            ("name", name) => process.name = name.into(),
            ("exe", path) => process.exe = Some(path.into()),
            ("script", path) => process.script = Some(path.into()),
            ("pid", variable) => process.pid_in.push(variable.into()),
            _ => panic!("unknown fact {fact:?}"),
        }
    }
    process
}
