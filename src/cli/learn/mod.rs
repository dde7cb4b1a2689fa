//! `detect-agent learn`: drafts an agent file for the program that runs the command.
//!
//! The draft holds names alone. A variable that people could have too becomes a hint, which does not detect.

mod program;

use super::Output;
use crate::detect::{Call, Detection, Thoroughness};
use crate::evidence::labels::PLACEHOLDER;
use crate::evidence::variables::{AGENT, AI_AGENT};
use crate::input::{Fallible, FormatVersion};
use crate::options::Options;
use crate::registry::Registry;
use crate::registry::programs::Program;
use crate::unlisted::signs;
use crate::{redact, text};
use program::ProgramNames;
use serde::Serialize;

/// They run a command for whoever started them.
const WRAPPERS: &str = "bunx env just make nice nohup pipx poetry strace time timeout uv uvx xargs";
/// What any program sets to make its commands quiet, or to tell them where they run.
const GENERIC_VARIABLES: &str = "\
    _ CI *PAGER* LESS* *EDITOR VISUAL BROWSER *COLOR* *TERM TERM_* COLUMNS LINES LANG* LC_* TZ \
    *PWD SHLVL SHELL *PATH HOME USER LOGNAME TMP* TEMP PS1 PS2 PROMPT* HIST* BASH* GIT_* GH_* \
    GCM_* SSH_* NODE_* NPM_* PNPM_* YARN_* BUN_* PYTHON* PIP_* UV_* XDG_* DBUS_* DISPLAY \
    *NONINTERACTIVE DEBIAN_FRONTEND *_PROXY DETECT_AGENT*";
const CREDENTIALS: &str = "*KEY* *TOKEN* *SECRET* *PASSWORD* *CREDENTIAL*";
/// People set these for the agent, in their own shells.
const SETTINGS: &str =
    "*_HOME *_DIR *CONFIG* *_URL *_BASE *MODEL* *PROVIDER* *_LEVEL *_LOG* *TELEMETRY* *DISABLE*";

const NO_PROCESS: &str = "no program that could be an agent runs this command; have the agent run it, \
    with --id and its program's name if it types into an interactive shell";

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
    if let Some(id) = id.filter(|id| !text::fits_id(id)) {
        return Err(format!(
            "--id takes lower-case letters, digits, `.`, `_` and `-`, not {id:?}"
        ));
    }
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
    let (index, program) = find_agent(&detection, id).ok_or(NO_PROCESS)?;
    let id = id
        .or(program.suggested_id())
        .ok_or("the program has no telling name; pass --id")?;

    let added = new_variables(&mut detection, index, call);
    let names = added.iter().flatten().filter(|name| !is_generic(name));
    let is_marker = |name: &str| {
        signs::is_session_like(name) || (program.is_in(name, id) && !is_among(name, SETTINGS))
    };
    let env = names.clone().map(|name| {
        let flag = call.variables.get(name).is_some_and(|it| text::is_yes(&it));
        match is_marker(name) {
            true => Signal::new(Test::Variable { name, flag }, "marker", 0.75),
            false => Signal::new(Test::Variable { name, flag }, "hint", 0.3),
        }
    });
    let patterns = program.patterns().into_iter();
    let process = patterns
        .map(|(pattern, against)| Signal::new(Test::Process { pattern, against }, "marker", 0.65));
    let is_session =
        |name: &&str| is_among(name, "*SESSION *SESSION_ID *THREAD_ID *CONVERSATION_ID");
    let draft = Draft {
        id,
        name: id,
        descendants: process.len() > 0,
        session_env: names.map(|it| &**it).filter(is_session).collect(),
        env: env.collect(),
        process: process.collect(),
    };
    if draft.process.is_empty() && draft.env.iter().all(|it| it.role != "marker") {
        return Err("the program has no telling name, and adds no variable of its own".into());
    }
    let unread = "the agent's environment cannot be read, so the draft has no variables";
    let warnings = Vec::from_iter(added.is_none().then(|| unread.into()));
    let file = File {
        version: FormatVersion,
        agents: [draft],
    };
    Ok(Output::success(text::to_indented_json(&file) + "\n").with_warnings(&warnings))
}

/// The ancestor that goes by `id`, else the nearest one that is no shell, tool or person's program.
fn find_agent(detection: &Detection, id: Option<&str>) -> Option<(usize, ProgramNames)> {
    let chain = detection.judgement.chain(&detection.snapshot);
    let names = |at: usize| (at, ProgramNames::of(&chain.ancestors[at]));
    let is_plain = |at: &usize| chain.program(*at).is_none_or(Program::is_interpreter);
    let mut programs = (0..chain.ancestors.len()).filter(is_plain).map(names);
    let named = programs.find(|(_, it)| id.is_some_and(|id| it.all().any(|name| name == id)));
    let wrappers: Vec<_> = WRAPPERS.split(' ').collect();
    let mut in_reach = chain.programs().filter(is_plain);
    named.or_else(|| {
        in_reach
            .find(|at| !chain.is_one_of(*at, &wrappers))
            .map(names)
    })
}

/// Those that the agent added and did not start with, which rules out what its user has set.
fn new_variables(detection: &mut Detection, index: usize, call: Call) -> Option<Vec<String>> {
    let live = detection.live.as_mut()?;
    redact::note_added_variables(&mut detection.snapshot, live, call.variables);
    let agent = &detection.snapshot.processes()[index];
    let started = live.starting_environment(agent)?;
    let added = agent
        .added
        .iter()
        .flatten()
        .filter(|name| started.get(name).is_none());
    Some(added.cloned().collect())
}

fn is_generic(name: &str) -> bool {
    [PLACEHOLDER, AGENT, AI_AGENT].contains(&name)
        || is_among(name, GENERIC_VARIABLES)
        || is_among(name, CREDENTIALS)
}

fn is_among(name: &str, globs: &str) -> bool {
    let name = name.to_ascii_uppercase();
    globs.split(' ').any(|glob| text::matches_glob(glob, &name))
}
