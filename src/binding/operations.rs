//! Each thing that JavaScript can ask for.

use super::answers::Answers;
use super::data::Data;
use super::reply::{Outcome, result};
use crate::detect::{Call, Thoroughness};
use crate::evidence::strongest_of_each;
use crate::forward;
use crate::options::Options;
use crate::registry::{Registry, programs, tiers};
use crate::snapshot::Process;
use crate::system::{Live, Variables, os};
use serde::{Deserialize, Serialize};

/// The built-in agents as JSON, without their descriptions and sources.
const AGENTS_JSON: &str = include!(concat!(env!("OUT_DIR"), "/agents_json.rs"));

#[derive(Deserialize)]
pub struct Request {
    operation: Operation,
    options: Options,
    #[serde(default)]
    data: Data,
    answers: Answers,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Operation {
    DetectAgent,
    IsRunningFromAgent,
    MayBeAgent,
    SuspectedAgent,
    CanPrompt,
    ExplainDetection,
    ForwardAgentEnv,
    UserAgentToken,
    GatherEnvironment,
    GatherProcesses,
    AgentEnvNames,
    AgentsJson,
    ReadProcess(u32),
    NormalizeTier(String),
    CapabilitiesOf(String),
    #[cfg(not(target_family = "wasm"))]
    FindAgent(String),
    #[cfg(feature = "cli")]
    RunCommand(Vec<String>),
    #[cfg(feature = "cli")]
    Pretend(crate::pretence::Pretence),
    #[cfg(not(target_family = "wasm"))]
    State(super::state::Operation),
    #[cfg(target_family = "wasm")]
    State(serde::de::IgnoredAny),
}

pub fn run(mut request: Request) -> Outcome {
    request.data.add_to(&mut request.options)?;
    let (evidence, answers) = (request.data.evidence()?, &request.answers);
    let variables = Variables::new(answers, os::platform());
    let call = Call {
        callbacks: answers,
        supplied: evidence.as_deref(),
        ..Call::new(&request.options, &variables)
    };
    let outcome = perform(request.operation, call, answers);
    answers.check().and(outcome)
}

/// An operation can run several times, so one that writes must `check` the answers before it does.
fn perform(operation: Operation, call: Call, answers: &Answers) -> Outcome {
    let judge = |thoroughness| {
        let judgement = call.detect(thoroughness).judgement;
        answers.check().map(|()| judgement)
    };
    let (registry, verdict) = (Registry::built_in(), Thoroughness::Verdict);
    Ok(match operation {
        Operation::DetectAgent => result(&judge(verdict)?.verdict),
        Operation::IsRunningFromAgent => result(&judge(verdict)?.verdict.detected),
        Operation::MayBeAgent => result(&call.may_be_agent()),
        Operation::SuspectedAgent => result(&call.suspected_agent()),
        Operation::CanPrompt => result(&call.can_prompt()),
        Operation::ExplainDetection => {
            let judgement = judge(Thoroughness::Signals)?;
            result(&judgement.explanation(call.options.registry()))
        }
        Operation::ForwardAgentEnv => result(&forward::variables(call)),
        Operation::UserAgentToken => result(&forward::user_agent_token(
            &judge(verdict)?.verdict,
            call.options.include_unlisted,
        )),
        Operation::GatherEnvironment => {
            let snapshot = call.capture(Thoroughness::Signals).snapshot;
            result(&strongest_of_each(call.gather_environment(&snapshot)))
        }
        Operation::GatherProcesses => {
            let (_, found) = call.gather_processes(&mut call.capture(verdict));
            result(&strongest_of_each(found))
        }
        Operation::AgentEnvNames => result(&forward::variable_names(registry)),
        Operation::AgentsJson => result(&AGENTS_JSON),
        Operation::ReadProcess(pid) => result(&read_process(pid)),
        Operation::NormalizeTier(id) => result(&tiers::tier_of(&id, registry).id),
        Operation::CapabilitiesOf(id) => result(&tiers::tier_of(&id, registry).capabilities),
        #[cfg(not(target_family = "wasm"))]
        Operation::FindAgent(text) => result(&crate::find_agent(&text)),
        #[cfg(feature = "cli")]
        Operation::RunCommand(words) => {
            // The command can read stdin only once, so it cannot be repeated with answers. It has a
            // process to itself, whose variables it reads directly.
            let words = words.into_iter().map(Into::into).collect();
            result(&crate::cli::run(words, &crate::system::OwnEnvironment))
        }
        #[cfg(feature = "cli")]
        Operation::Pretend(pretence) => {
            let changes = pretence.changes(call.variables);
            result(&changes.map_err(super::reply::Stop::Wrong)?)
        }
        #[cfg(not(target_family = "wasm"))]
        Operation::State(operation) => super::state::perform(operation, call, answers)?,
        #[cfg(target_family = "wasm")]
        Operation::State(_) => {
            let causes = [Some(os::NEEDS_ADDON), call.options.addon_fault.as_deref()];
            let causes: Vec<_> = causes.into_iter().flatten().collect();
            return Err(super::reply::Stop::Refused(causes.join("; ")));
        }
    })
}

#[derive(Serialize)]
struct ProcessInfo {
    pid: u32,
    ppid: u32,
    command: String,
}

fn read_process(pid: u32) -> Option<ProcessInfo> {
    let entry = Live::entry(pid)?;
    let Process { name, exe, .. } = entry.process;
    let is_thread = programs::THREAD_NAMES.contains(&&*name.to_ascii_lowercase());
    Some(ProcessInfo {
        pid,
        ppid: entry.parent.unwrap_or_default(),
        command: exe.filter(|_| is_thread).unwrap_or(name),
    })
}
