//! The corpus, through the public API.

use crate::Options;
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

#[test]
fn every_case_gets_its_answer() {
    let mut cases = files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("__test__/corpus"));
    cases.retain(|path| path.extension().is_some_and(|it| it == "json"));
    assert!(cases.len() >= 190);
    let mut wrong = Vec::new();
    for path in cases {
        let bytes = fs::read(&path).unwrap();
        let options = Options::new().snapshot(&bytes).unwrap();
        let verdict = options.detect_agent();
        let mut answer = json!(verdict.agent);
        answer["agent"] = answer["id"].clone();
        answer["outer"] = verdict.outer.iter().map(|outer| &*outer.id).collect();
        let case: Value = serde_json::from_slice(&bytes).unwrap();
        answer["sure"] = verdict.unsure.is_none().into();
        let expect = &case["expect"];
        let is_excused = expect["orUnsure"] == true
            && verdict.unsure.is_some()
            && (answer["agent"].is_null() || expect["agent"].is_null());
        if !expect["agent"].is_null() && !options.may_be_agent() {
            wrong.push(format!("{}: a guard lets it through", path.display()));
        }
        for (key, expected) in expect.as_object().unwrap() {
            if answer[key] != *expected && key != "orUnsure" && !is_excused {
                wrong.push(format!("{}: {key} is {}", path.display(), answer[key]));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
