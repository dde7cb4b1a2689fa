//! `detect-agent learn`: drafts an agent file for the program that runs the command.
//!
//! The draft holds names, and no values. A variable that people could have too becomes a hint,
//! which does not detect.

mod ancestor;
mod program;
mod variables;

use super::Output;
use crate::detect::{Call, Thoroughness};
use crate::evidence::agent_name::UNKNOWN;
use crate::input::{Fallible, FormatVersion};
use crate::options::Options;
use crate::registry::Registry;
use crate::text;
use serde::Serialize;
use variables::Added;

#[derive(Serialize)]
struct File<'a> {
    version: FormatVersion,
    agents: [Draft<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Draft<'a> {
    id: &'a str,
    name: &'a str,
    descendants: bool,
    session_env: Vec<&'a str>,
    env: Vec<Signal<'a>>,
    process: Vec<Signal<'a>>,
}

#[derive(Serialize)]
struct Signal<'a> {
    #[serde(flatten)]
    test: Test<'a>,
    role: &'static str,
    score: f64,
    grade: &'static str,
    source: &'static str,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Test<'a> {
    Variable {
        name: &'a str,
        /// The agent sets it as a switch, so a path in it is someone else's.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        flag: bool,
    },
    Process {
        pattern: String,
        against: &'static str,
    },
}

impl<'a> Signal<'a> {
    fn new(test: Test<'a>, role: &'static str, score: f64) -> Self {
        let (grade, source) = ("run", "detect-agent learn");
        Self {
            test,
            role,
            score,
            grade,
            source,
        }
    }
}

pub fn run(call: Call, id: Option<&str>) -> Fallible<Output> {
    id.map(check_id).transpose()?;
    // A fork of a listed agent must not be taken for that one.
    let options = Options {
        agents: Some(Registry::new([])),
        ..Options::default()
    };
    let mut detection = Call {
        options: &options,
        ..call
    }
    .detect(Thoroughness::Signals);
    if detection.snapshot.ancestors.is_none() {
        return Err(
            "the ancestors were not read; unset DETECT_AGENT and DETECT_AGENT_PROCESSES".into(),
        );
    }
    let (index, program) = ancestor::find(&detection, id)?;
    let suggested = program.suggested_id().filter(|id| check_id(id).is_ok());
    let id = id
        .or(suggested)
        .ok_or("the program has no name of its own; pass --id")?;

    let added = Added::by(index, id, &mut detection, &program, call.variables);
    let draft = draft(id, &program, added.as_ref());
    if draft.process.is_empty() && draft.env.iter().all(|it| it.role != "marker") {
        return Err("the program has no name of its own, and adds no variable of its own".into());
    }
    let warnings = [
        listed_already(call, id, index),
        program.weakness(),
        match &added {
            Some(added) => added.left_out(),
            None => {
                Some("the agent's environment cannot be read, so the draft has no variables".into())
            }
        },
    ];
    let file = File {
        version: FormatVersion,
        agents: [draft],
    };
    let warnings = Vec::from_iter(warnings.into_iter().flatten());
    Ok(Output::success(text::to_indented_json(&file) + "\n").with_warnings(&warnings))
}

fn check_id(id: &str) -> Fallible<()> {
    if !text::fits_id(id) {
        return Err(format!(
            "--id takes lower-case letters, digits, `.`, `_` and `-`, not {id:?}"
        ));
    }
    if text::is_nobody(id) || text::is_yes(id) || [UNKNOWN, "auto"].contains(&id) {
        return Err(format!(
            "--id cannot be {id:?}: in AI_AGENT or DETECT_AGENT, that word is a setting and not a name"
        ));
    }
    Ok(())
}

fn draft<'a>(id: &'a str, program: &program::ProgramNames, added: Option<&'a Added>) -> Draft<'a> {
    let own = added.map_or(&[][..], |it| &it.own);
    let env = own.iter().map(|variable| {
        let (name, flag) = (&*variable.name, variable.is_switch);
        match variable.is_setting {
            true => Signal::new(Test::Variable { name, flag }, "hint", 0.3),
            false => Signal::new(Test::Variable { name, flag }, "marker", 0.75),
        }
    });
    let patterns = program.patterns().into_iter();
    let process = patterns
        .map(|(pattern, against)| Signal::new(Test::Process { pattern, against }, "marker", 0.65));
    Draft {
        id,
        name: id,
        descendants: process.len() > 0,
        session_env: added.map(Added::sessions).unwrap_or_default(),
        env: env.collect(),
        process: process.collect(),
    }
}

/// A warning, where the registry has this id or already detects the ancestor at `index`.
fn listed_already(call: Call, id: &str, index: usize) -> Option<String> {
    let registry = Registry::built_in();
    let judgement = call.detect(Thoroughness::Verdict).judgement;
    let is_same_process = judgement.agent_depth().is_none_or(|it| it == index + 1);
    let detected = judgement.verdict.agent.filter(|_| is_same_process);
    if let Some(agent) = detected.filter(|it| registry.get(&it.id).is_some()) {
        return Some(format!(
            "this agent is listed already, and is detected as {}; \
            use the draft only if it is another product, such as a fork",
            agent.id
        ));
    }
    Some(format!(
        "{} is listed already, but is not detected here; \
        if this is another product, choose another --id",
        registry.resolve(id)?.id
    ))
}
