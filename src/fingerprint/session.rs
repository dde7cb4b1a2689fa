//! One fingerprint: the cascade, with the session's cache before it and the audit log after it.

use super::audit::{self, Event};
use super::cache::{self, Slot};
use super::cascade::{self, Answer, Pin, Source, Step};
use super::stored::Entry;
use super::{State, declaration};
use crate::detect::{Call, Detection, Thoroughness};
use crate::evidence::agent_name;
use crate::input::{Fallible, FormatVersion};
use crate::registry::Registry;
use crate::registry::tiers::{self, Capabilities};
use crate::system::os;
use crate::text;
use crate::verdict::Judgement;
use crate::verdict::overrides::{self, DETECT_AGENT, Setting};
use serde::Serialize;

const LINTEL_CLI: &str = "LINTEL_CLI";

/// It does not advise `DETECT_AGENT`: in a shell profile, that makes a person an agent for every tool.
pub const HOW_TO_DECLARE: &str = "Name the CLI with `detect-agent fingerprint --declare <id>`. \
    `detect-agent list` shows the ids.";
const HOW_TO_SWITCH_ON: &str = "Unset DETECT_AGENT to get an answer.";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Fingerprint {
    /// `None` is a refusal.
    pub id: Option<String>,
    pub tier: &'static str,
    pub source: Option<Source>,
    pub cached: bool,
    pub weak: bool,
    pub steps: Vec<Step>,
    pub capabilities: &'static Capabilities,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cache_file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Fingerprint {
    fn new(answer: Option<&Answer>, steps: Vec<Step>, registry: &Registry) -> Self {
        let tier = tiers::tier_of(answer.map_or("", |it| &it.id), registry);
        Self {
            id: answer.map(|it| it.id.clone()),
            tier: tier.id,
            source: answer.map(|it| it.source),
            cached: false,
            weak: answer.is_some_and(|it| it.weak),
            steps,
            capabilities: &tier.capabilities,
            cache_file: None,
            help: answer.is_none().then_some(HOW_TO_DECLARE),
            warnings: Vec::new(),
        }
    }
}

/// The detection that a fingerprint rests on. Under `DETECT_AGENT=off` it reads no process or file.
pub fn detect(call: Call) -> Detection {
    match overrides::setting(&variable(call, DETECT_AGENT).unwrap_or_default()) {
        Setting::Off => call.detect(Thoroughness::Signals),
        // A conflict shows only against the evidence that the pin would hide.
        _ => call.detect_without(DETECT_AGENT, Thoroughness::Signals),
    }
}

/// # Errors
/// A pin names an id that is not listed.
pub fn fingerprint(
    call: Call,
    state: &State,
    session: Option<&str>,
    redetect: bool,
) -> Fallible<Fingerprint> {
    let (variables, registry) = (call.variables, call.options.registry());
    // A snapshot shows another time or machine, so nothing that is set or stored here counts.
    let is_replay = call.options.snapshot.is_some();
    let pin = read_pin(call, registry)?;
    let detection = detect(call);
    let judgement = &detection.judgement;
    // Whoever switches detection off is promised that no file is read, so the state is left alone too.
    if matches!(pin, Pin::Off) {
        let (_, steps) = cascade::run(&pin, judgement, None);
        return Ok(Fingerprint {
            help: Some(HOW_TO_SWITCH_ON),
            ..Fingerprint::new(None, steps, registry)
        });
    }
    let mut warnings = judgement.verdict.warnings.clone();
    let declared = (!is_replay).then(|| declaration::read(state, registry, &mut warnings));
    let declared = declared.flatten();
    let (fresh, fresh_steps) = cascade::run(&pin, judgement, declared);

    let agent_session = judgement
        .named_agent()
        .and_then(|agent| agent.session_id.as_deref());
    let from_variable = variables.get("SESSION_ID").filter(|_| session.is_none());
    let named_session = session.or(from_variable.as_deref()).or(agent_session);
    let key = named_session
        .map(String::from)
        .or_else(|| hosting_process(&detection))
        .map(|key| key_for_agents(key, call));
    let folder = (!state.is_cache_off).then(|| cache::state_folder(state));
    // The audit log warns of a state folder that cannot be used.
    if let Some(Err(cause)) = &folder
        && state.folder().is_ok()
    {
        warnings.push(format!("the cache was not used: {cause}"));
    }
    let folder = folder.and_then(Result::ok);
    let slot = folder.as_ref().zip(key).filter(|_| !is_replay);
    // Other programs keep credentials in `SESSION_ID`.
    let is_private = from_variable.is_some();
    let slot = slot.map(|(folder, key)| Slot::new(folder, &key, is_private, state.deadline));
    let stored = slot.as_ref().and_then(Slot::read);
    let hit = stored.as_ref().filter(|entry| {
        // Unrelated commands can share a parent, so a process alone never vouches for an answer.
        let is_confirmed = || {
            fresh
                .as_ref()
                .is_some_and(|fresh| fresh.id == entry.id && !fresh.weak)
        };
        !redetect
            && matches!(pin, Pin::None)
            && tiers::listed_id(&entry.id, registry).is_ok()
            && still_holds(entry, judgement, declared)
            && (named_session.is_some() || is_confirmed())
    });
    let (answer, steps) = match hit {
        Some(entry) => (
            Some(Answer::new(&entry.id, entry.source, false)),
            cascade::cached_steps(entry.source),
        ),
        None => (fresh, fresh_steps),
    };

    let may_store = hit.is_none() && matches!(pin, Pin::None) && is_live(call);
    if let Some(slot) = slot.as_ref().filter(|_| may_store) {
        match answer.clone().filter(|answer| !answer.weak) {
            Some(Answer { id, source, .. }) => {
                let entry = Entry {
                    version: FormatVersion,
                    id,
                    source,
                    key: slot.key.clone(),
                    agent_session: agent_session.map(|it| text::digest(it.as_bytes())),
                };
                let failure = slot.write(&entry).err();
                warnings.extend(failure.map(|error| format!("the answer was not cached: {error}")));
            }
            None if stored.is_some() => slot.clear(),
            None => {}
        }
    }
    if let Some(folder) = &folder {
        cache::prune(folder, slot.as_ref(), may_store, state.deadline);
    }

    let (id, source) = answer
        .as_ref()
        .map(|answer| (&*answer.id, answer.source))
        .unzip();
    let (cached, weak) = (
        hit.is_some(),
        answer.as_ref().is_some_and(|answer| answer.weak),
    );
    let mut events = vec![Event::Detection {
        id,
        source,
        cached,
        weak,
    }];
    if let Some(answer) = answer.as_ref().filter(|_| !cached) {
        events.extend(conflicts(answer, judgement, stored.as_ref(), declared));
    }
    warnings.extend(audit::record(&events, state));

    Ok(Fingerprint {
        cached,
        cache_file: slot.map(|slot| slot.file().display().to_string()),
        warnings,
        ..Fingerprint::new(answer.as_ref(), steps, registry)
    })
}

/// Custom agents give answers that a call without them would not, so they get entries of their own.
fn key_for_agents(key: String, call: Call) -> String {
    let Some(custom) = &call.options.agents else {
        return key;
    };
    let ids = custom.agents().iter().map(|agent| &*agent.id);
    Vec::from_iter([&*key].into_iter().chain(ids)).join("\n")
}

/// Whether the answer is about this process as it is. A made-up one must not be served to later calls.
fn is_live(call: Call) -> bool {
    let options = call.options;
    call.variables.environment.is_process_env()
        && call.options.ancestors.is_none()
        && call.supplied.is_none()
        && options.parent_process_name.is_none()
        && options.pid.is_none_or(|pid| pid == os::own_pid())
        && !options.include_hints
}

fn variable(call: Call, name: &str) -> Option<String> {
    match &call.options.snapshot {
        Some(snapshot) => snapshot.raw_variable(name).map(String::from),
        None => call.variables.get(name),
    }
}

fn read_pin<'a>(call: Call, registry: &'a Registry) -> Fallible<Pin<'a>> {
    let own = variable(call, DETECT_AGENT).unwrap_or_default();
    let (variable, value) = match overrides::setting(&own) {
        Setting::Off => return Ok(Pin::Off),
        // `DETECT_AGENT=1` says that there is an agent, not which.
        Setting::Forced if !text::is_yes(&own) => (DETECT_AGENT, own),
        _ => match variable(call, LINTEL_CLI) {
            Some(value) if text::is_set(&value) => (LINTEL_CLI, value),
            _ => return Ok(Pin::None),
        },
    };
    let id = tiers::listed_id(&value, registry).or_else(|cause| {
        let versioned = agent_name::parse(&value, registry).listed;
        let id = versioned.map(|agent| &*agent.id);
        id.ok_or(format!("{variable}: {cause}"))
    })?;
    Ok(Pin::To { id, variable })
}

/// The key of a session that has no name: the agent's process, else its application's, else the parent.
fn hosting_process(detection: &Detection) -> Option<String> {
    let judgement = &detection.judgement;
    let application = cascade::hosting_application(judgement).map(|(_, depth)| depth);
    detection.process_key(judgement.agent_depth().or(application).unwrap_or(1))
}

/// Whether nothing that is true now speaks against an entry.
fn still_holds(entry: &Entry, judgement: &Judgement, declared: Option<&str>) -> bool {
    if entry.source == Source::Pin
        || (entry.source == Source::Declared && declared != Some(&entry.id))
    {
        return false;
    }
    let Some(agent) = judgement.named_agent() else {
        return true;
    };
    let is_same_agent = match cascade::clear_id(judgement) {
        Some(id) => id == entry.id || id == tiers::agent_of(&entry.id),
        // Only a declaration settles a tie.
        None => entry.source == Source::Declared,
    };
    is_same_agent
        && agent
            .session_id
            .as_deref()
            .is_none_or(|session| entry.agent_session == Some(text::digest(session.as_bytes())))
}

fn conflicts<'a>(
    answer: &'a Answer,
    judgement: &'a Judgement,
    stored: Option<&'a Entry>,
    declared: Option<&'a str>,
) -> Vec<Event<'a>> {
    let is_among_tied = judgement
        .verdict
        .ambiguous
        .iter()
        .any(|id| id == tiers::agent_of(&answer.id));
    let evidence = judgement
        .named_agent()
        .map(|agent| &*agent.id)
        .filter(|_| answer.source == Source::Pin || !is_among_tied);
    let evidence = evidence.or_else(|| Some(cascade::hosting_application(judgement)?.0));
    let others = [
        ("evidence", evidence),
        ("cache", stored.map(|entry| &*entry.id)),
        ("declaration", declared),
    ];
    let conflict = |(from, other): (&'static str, Option<&'a str>)| {
        let other = other.filter(|other| tiers::agent_of(other) != tiers::agent_of(&answer.id))?;
        Some(Event::Conflict {
            id: &answer.id,
            source: answer.source,
            other,
            from,
        })
    };
    others.into_iter().filter_map(conflict).collect()
}
