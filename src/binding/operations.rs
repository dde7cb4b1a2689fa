//! One function for each thing that JavaScript can ask for.

use super::caller::{Caller, Realm};
use super::failure::{Failure, Outcome};
use super::options::{DETECTION, Fields, STREAMS};
use super::reading;
use super::value::Value;
use crate::detect::{Call, Thoroughness};
use crate::evidence::{self, Evidence};
use crate::forward;
use crate::options::Options;
use crate::registry::{Registry, programs, tiers};
use crate::snapshot::Process;
use crate::system::{Entry, Live, Variables, os};
use crate::verdict::Explanation;
use serde::Serialize;

/// Turns a detection's arguments into the core's call, and runs `operation` on that.
pub fn with_call(
    fields: &Fields,
    realm: Value,
    hooks: Value,
    operation: &dyn Fn(Call, Realm) -> Outcome<Value>,
) -> Outcome<Value> {
    let (realm, caller) = (Realm::new(realm), Caller::new(Some(hooks)));
    let mut options = fields.detection(&caller)?;
    let supplied = caller.hook("evidence");
    let supplied = supplied.map(|lists| supplied_evidence(lists, &caller));
    let supplied = supplied.transpose()?;
    if supplied.is_some() {
        follow_strategies(&mut options, &caller)?;
    }
    let environment = realm.environment(fields.object("env")?);
    let variables = Variables::new(&environment, os::platform());
    let read = caller.hook("read");
    let reader = |pid| ask_reader(read?, pid, &caller);
    let call = Call {
        callbacks: &caller,
        reader: read.and(Some(&reader)),
        supplied: supplied.as_deref(),
        ..Call::new(&options, &variables)
    };
    let reply = operation(call, realm);
    caller.check().and(reply)
}

fn supplied_evidence(lists: Value, caller: &Caller) -> Outcome<Vec<Evidence>> {
    let mut evidence = Vec::new();
    for index in 0..lists.length().unwrap_or_default() {
        let list = lists.item(index).ok_or_else(Failure::exception)?;
        let name = format!("strategies[{index}].detect()");
        evidence.append(&mut reading::read(&name, list, caller)?);
    }
    Ok(evidence)
}

/// The rules must look at the chain that the strategies walked, and at none if they walked none.
fn follow_strategies(options: &mut Options, caller: &Caller) -> Outcome<()> {
    let Some(walk) = caller.hook("walk") else {
        options.include_process_tree = Some(false);
        options.parent_process_name = None;
        return Ok(());
    };
    let walked = Fields::read(walk, &[DETECTION])?.detection(caller)?;
    options.pid = walked.pid;
    options.max_process_depth = walked.max_process_depth;
    Ok(())
}

fn ask_reader(read: Value, pid: u32, caller: &Caller) -> Option<Entry> {
    caller.check().ok()?;
    let info = caller.watch(read.call(&[read.new_number(pid.into())?]))?;
    let info = info.is_object().then_some(info)?;
    Some(Entry {
        process: Process::from_command(info.get("command")?.as_text()?),
        parent: info.get("ppid")?.as_u32(),
        started: None,
        session: None,
    })
}

fn detection(
    [options, realm, hooks]: [Value; 3],
    operation: &dyn Fn(Call, Realm) -> Outcome<Value>,
) -> Outcome<Value> {
    with_call(
        &Fields::read(options, &[DETECTION])?,
        realm,
        hooks,
        operation,
    )
}

pub fn detect_agent(options: Value, realm: Value, hooks: Value) -> Outcome<Value> {
    detection([options, realm, hooks], &|call, realm| {
        realm.reply(&call.detect(Thoroughness::Verdict).judgement.verdict)
    })
}

pub fn is_running_from_agent(options: Value, realm: Value, hooks: Value) -> Outcome<Value> {
    detection([options, realm, hooks], &|call, _| {
        let verdict = call.detect(Thoroughness::Verdict).judgement.verdict;
        options
            .new_flag(verdict.detected)
            .ok_or_else(Failure::exception)
    })
}

pub fn may_be_agent(options: Value, realm: Value, hooks: Value) -> Outcome<Value> {
    detection([options, realm, hooks], &|call, _| {
        // A built-in strategy finds nothing under `DETECT_AGENT=off`, so a guard also looks without strategies.
        let supplied = None;
        let answer = call.may_be_agent()
            || (call.supplied.is_some() && Call { supplied, ..call }.may_be_agent());
        options.new_flag(answer).ok_or_else(Failure::exception)
    })
}

pub fn can_prompt(options: Value, realm: Value, hooks: Value) -> Outcome<Value> {
    let fields = Fields::read(options, &[DETECTION, STREAMS])?;
    with_call(&fields, realm, hooks, &|call, _| {
        options
            .new_flag(call.can_prompt())
            .ok_or_else(Failure::exception)
    })
}

pub fn explain_detection(options: Value, realm: Value, hooks: Value) -> Outcome<Value> {
    detection([options, realm, hooks], &|call, realm| {
        let judgement = call.detect(Thoroughness::Signals).judgement;
        realm.reply(&Explanation::new(&judgement.verdict, &judgement.evidence))
    })
}

pub fn forward_agent_env(options: Value, realm: Value, hooks: Value) -> Outcome<Value> {
    detection([options, realm, hooks], &|call, realm| {
        let judgement = call.detect(Thoroughness::Verdict).judgement;
        realm.reply(&forward::variables(&judgement))
    })
}

pub fn user_agent_token(options: Value, realm: Value, hooks: Value) -> Outcome<Value> {
    detection([options, realm, hooks], &|call, realm| {
        let verdict = call.detect(Thoroughness::Verdict).judgement.verdict;
        realm.reply(&forward::user_agent_token(&verdict))
    })
}

pub fn gather_environment(options: Value, realm: Value, hooks: Value) -> Outcome<Value> {
    detection([options, realm, hooks], &|call, realm| {
        let found = call.gather_environment(&call.capture(Thoroughness::Signals).snapshot);
        realm.reply(&evidence::strongest_of_each(found))
    })
}

pub fn gather_processes(options: Value, realm: Value, hooks: Value) -> Outcome<Value> {
    detection([options, realm, hooks], &|call, realm| {
        let (_, found) = call.gather_processes(&mut call.capture(Thoroughness::Verdict));
        realm.reply(&evidence::strongest_of_each(found))
    })
}

pub fn agent_env_names(realm: Value) -> Outcome<Value> {
    Realm::new(realm).reply(&forward::variable_names(Registry::built_in()))
}

#[derive(Serialize)]
struct ProcessInfo {
    pid: u32,
    ppid: u32,
    command: String,
}

pub fn read_process(pid: Value, realm: Value) -> Outcome<Value> {
    let info = pid.as_u32().and_then(|pid| {
        let entry = Live::entry(pid)?;
        let Process { name, exe, .. } = entry.process;
        let is_thread = programs::THREAD_NAMES.contains(&&*name.to_ascii_lowercase());
        Some(ProcessInfo {
            pid,
            ppid: entry.parent.unwrap_or_default(),
            command: exe.filter(|_| is_thread).unwrap_or(name),
        })
    });
    Realm::new(realm).reply(&info)
}

pub fn id_argument(id: Value) -> Outcome<String> {
    id.as_text()
        .ok_or_else(|| Failure::option("id", "expected a string"))
}

pub fn normalize_tier(id: Value, realm: Value) -> Outcome<Value> {
    Realm::new(realm).reply(&tiers::tier_of(&id_argument(id)?, Registry::built_in()).id)
}

pub fn capabilities_of(id: Value, realm: Value) -> Outcome<Value> {
    let tier = tiers::tier_of(&id_argument(id)?, Registry::built_in());
    Realm::new(realm).reply(&tier.capabilities)
}

#[cfg(feature = "cli")]
pub fn run_command(words: Value, realm: Value) -> Outcome<Value> {
    let realm = Realm::new(realm);
    let words = words.texts().ok_or_else(Failure::exception)?;
    let arguments = words.into_iter().map(Into::into).collect();
    realm.reply(&crate::cli::run(arguments, &realm.environment(None)))
}
