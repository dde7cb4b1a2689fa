//! Each thing that JavaScript can ask for.

use super::answers::Answers;
use super::reply::{Outcome, result};
use super::request::Request;
use crate::detect::{Call, Thoroughness};
use crate::evidence::strongest_of_each;
use crate::forward;
use crate::registry::{Registry, programs, tiers};
use crate::snapshot::Process;
use crate::system::{Live, Variables, os};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Operation {
    DetectAgent,
    MayBeAgent,
    CanPrompt,
    ExplainDetection,
    ForwardAgentEnv,
    UserAgentToken,
    GatherEnvironment,
    GatherProcesses,
    AgentEnvNames,
    ReadProcess(u32),
    NormalizeTier(String),
    CapabilitiesOf(String),
    #[cfg(feature = "cli")]
    RunCommand(Vec<String>),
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
        supplied_ancestors: request.data.ancestors.as_deref(),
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
        Operation::MayBeAgent => result(&call.may_be_agent()),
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
        Operation::ReadProcess(pid) => result(&read_process(pid)),
        Operation::NormalizeTier(id) => result(&tiers::tier_of(&id, registry).id),
        Operation::CapabilitiesOf(id) => result(&tiers::tier_of(&id, registry).capabilities),
        #[cfg(feature = "cli")]
        Operation::RunCommand(words) => {
            // The command can read stdin only once, and its agent files can name any variable.
            let mut names = crate::verdict::variable_names(registry, &|_| true);
            names.push("*");
            call.variables.read(&names);
            answers.check()?;
            let words = words.into_iter().map(Into::into).collect();
            let output = crate::cli::run(words, answers);
            // Where the variables cannot be listed, any other counts as unset.
            answers.check().ok();
            result(&output)
        }
        #[cfg(not(target_family = "wasm"))]
        Operation::State(operation) => super::state::perform(operation, call, answers)?,
        #[cfg(target_family = "wasm")]
        Operation::State(_) => return Err(super::Stop::Refused(os::NEEDS_ADDON.into())),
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
