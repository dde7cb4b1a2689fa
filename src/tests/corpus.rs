//! The corpus, through the public API and with each cell of the table changed.

use crate::Options;
use crate::evidence::{self, ancestor::Ancestor};
use crate::registry::{NoCallbacks, Registry};
use crate::snapshot::Snapshot;
use crate::verdict::table::{TABLE, Table};
use crate::verdict::{self, Judgement, Rules, Verdict};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let expand = |path: PathBuf| match path.is_dir() {
        true => files_below(&path),
        false => vec![path],
    };
    paths.flat_map(expand).collect()
}

struct CorpusCase {
    path: PathBuf,
    bytes: Vec<u8>,
    snapshot: Snapshot,
    expect: Value,
}

fn read_cases() -> Vec<CorpusCase> {
    let mut paths = files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("__test__/corpus"));
    paths.retain(|path| path.extension().is_some_and(|it| it == "json"));
    assert!(paths.len() >= 300);
    let read = |path: PathBuf| {
        let bytes = fs::read(&path).unwrap();
        CorpusCase {
            snapshot: Snapshot::from_file(&bytes).unwrap(),
            expect: serde_json::from_slice::<Value>(&bytes).unwrap()["expect"].take(),
            bytes,
            path,
        }
    };
    paths.into_iter().map(read).collect()
}

#[cfg(feature = "cli")]
pub fn read_snapshots() -> Vec<Snapshot> {
    read_cases().into_iter().map(|it| it.snapshot).collect()
}

impl CorpusCase {
    fn mistakes_in(&self, verdict: &Verdict) -> Vec<String> {
        let mut answer = json!(verdict.agent);
        answer["agent"] = answer["id"].clone();
        answer["outer"] = verdict.outer.iter().map(|outer| &*outer.id).collect();
        answer["sure"] = verdict.unsure.is_none().into();
        answer["reason"] = json!(verdict.unsure)["reason"].take();
        let is_excused = self.expect["orUnsure"] == true
            && verdict.unsure.is_some()
            && verdict.detected == self.expect["agent"].is_null();
        let is_checked = |key: &str| key == "sure" || !(is_excused || key == "orUnsure");
        let expected = self.expect.as_object().unwrap().iter();
        expected
            .filter(|(key, value)| is_checked(key) && answer[*key] != **value)
            .map(|(key, _)| format!("{}: {key} is {}", self.path.display(), answer[key]))
            .collect()
    }

    fn judge_by(&self, table: &Table) -> Judgement<'static> {
        let (snapshot, registry) = (&self.snapshot, Registry::built_in());
        let describe = |process| Ancestor::new(process, snapshot, registry, &NoCallbacks);
        let ancestors: Vec<_> = snapshot.processes().iter().map(describe).collect();
        let mut found = evidence::from_environment(snapshot, registry, &NoCallbacks);
        found.extend(evidence::from_ancestors(&ancestors, snapshot));
        let rules = Rules {
            registry,
            callbacks: &NoCallbacks,
            include_hints: false,
            min_confidence: 0.0,
        };
        verdict::judge_by(&|it| table.rule_on(it), found, ancestors, snapshot, &rules)
    }
}

#[test]
fn every_case_gets_its_answer() {
    let mut wrong = Vec::new();
    for case in read_cases() {
        let options = Options::new().snapshot(&case.bytes).unwrap();
        wrong.extend(case.mistakes_in(&options.detect_agent()));
        if !case.expect["sure"].is_boolean() {
            wrong.push(format!("{}: `sure` is missing", case.path.display()));
        }
        if !case.expect["agent"].is_null() && !options.may_be_agent() {
            wrong.push(format!("{}: a guard lets it through", case.path.display()));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn any_other_answer_in_any_one_cell_fails_a_case() {
    let cases = read_cases();
    let judged: Vec<_> = cases.iter().map(|it| (it, it.judge_by(&TABLE))).collect();
    let answer_of = |name| {
        (
            TABLE.rules[name].set_aside.is_some(),
            TABLE.rules[name].unsure,
        )
    };
    let mut unnoticed = Vec::new();
    for (link, row) in &TABLE.cells {
        for (keyboard, rule) in row {
            let passes_through_cell = |(case, judgement): &&(&CorpusCase, Judgement)| {
                let mut rulings = judgement.evidence.iter().filter_map(|it| it.ruling);
                rulings.any(|it| (it.link, it.keyboard) == (*link, *keyboard))
                    && case.mistakes_in(&judgement.verdict).is_empty()
            };
            let relevant: Vec<_> = judged.iter().filter(passes_through_cell).collect();
            for other in TABLE
                .rules
                .keys()
                .filter(|it| answer_of(*it) != answer_of(rule))
            {
                let mut table = TABLE.clone();
                table
                    .cells
                    .entry(*link)
                    .or_default()
                    .insert(*keyboard, other);
                let passes =
                    |case: &CorpusCase| case.mistakes_in(&case.judge_by(&table).verdict).is_empty();
                if relevant.iter().all(|(case, _)| passes(case)) {
                    unnoticed.push(format!("{link:?} and {keyboard:?} could be {other}"));
                }
            }
        }
    }
    assert!(unnoticed.is_empty(), "{unnoticed:#?}");
}
