//! The variables with which a person overrides the verdict, or limits what is read.

use super::reasons::{Doubt, Unsure};
use crate::evidence::{Evidence, Traits, agent_name, variables};
use crate::registry::{Registry, Role};
use crate::snapshot::Snapshot;
use crate::text;

pub const DETECT_AGENT: &str = "DETECT_AGENT";
/// With `off` no other process is read, and with `names` only their names and arguments are.
pub const PROCESSES: &str = "DETECT_AGENT_PROCESSES";
/// With `off`, no marker file and no package's manifest is read.
pub const FILES: &str = "DETECT_AGENT_FILES";
pub const NAMES: &str = "names";
pub const DISABLE: &str = "AGENTHINT_DISABLE";
pub const FORCE: &str = "AGENTHINT_FORCE";
pub const FORCED_NAME: &str = "AGENTHINT_AGENT";
/// Carries a doubt as `id:reason` into a container or over ssh, so that the answer stays unsure there.
pub const UNSURE: &str = "DETECT_AGENT_UNSURE";
pub const VARIABLES: [&str; 7] = [
    DETECT_AGENT,
    PROCESSES,
    FILES,
    DISABLE,
    FORCE,
    FORCED_NAME,
    UNSURE,
];

/// What a value of `DETECT_AGENT` asks for.
#[derive(PartialEq)]
pub enum Setting {
    Automatic,
    Off,
    Forced,
}

pub fn setting(value: &str) -> Setting {
    match value.trim() {
        word if text::is_any_of(word, &["", "auto"]) => Setting::Automatic,
        word if text::is_nobody(word) => Setting::Off,
        _ => Setting::Forced,
    }
}

pub fn reads_no_processes(snapshot: &Snapshot) -> bool {
    snapshot
        .raw_variable(PROCESSES)
        .is_some_and(text::is_nobody)
}

/// Every unknown value means `names`, so that a misspelling never reads more than was wanted.
pub fn reads_names_only(snapshot: &Snapshot) -> bool {
    let value = snapshot.raw_variable(PROCESSES).unwrap_or_default();
    !text::is_yes(value) && !text::is_any_of(value.trim(), &["", "all", "auto"])
}

/// The doubt in `DETECT_AGENT_UNSURE`. A reason that we do not know still makes the answer unsure.
pub fn forwarded_doubt(snapshot: &Snapshot, registry: &Registry) -> Option<Unsure> {
    let (id, reason) = snapshot.variable(UNSURE)?.split_once(':')?;
    let reason = serde_json::from_value(reason.into()).unwrap_or(Doubt::ProcessesUnknown);
    Some(Unsure::new(id, reason, registry))
}

/// The variable that switches detection off.
pub fn switched_off_by(snapshot: &Snapshot) -> Option<&'static str> {
    let is_off = setting(snapshot.raw_variable(DETECT_AGENT).unwrap_or_default()) == Setting::Off;
    is_off
        .then_some(DETECT_AGENT)
        .or(snapshot.variable(DISABLE).and(Some(DISABLE)))
}

/// The override that decides, as evidence. It names the forced agent, or no agent if detection is off.
pub fn find(snapshot: &Snapshot, registry: &Registry) -> Option<Evidence> {
    if let Some(variable) = switched_off_by(snapshot) {
        let signal = ["env:", variable].concat();
        return Some(Evidence::anonymous(signal, Role::Marker, 1.0));
    }
    let value = snapshot.raw_variable(DETECT_AGENT).unwrap_or_default();
    let (variable, name) = match setting(value) {
        Setting::Forced => (DETECT_AGENT, value),
        _ => (
            snapshot.variable(FORCE).and(Some(FORCE))?,
            snapshot.variable(FORCED_NAME).unwrap_or_default(),
        ),
    };
    let mut evidence = variables::from_name(variable, agent_name::parse(name, registry), 1.0);
    evidence.traits = Traits {
        is_unlisted: evidence.traits.is_unlisted,
        ..Traits::default()
    };
    Some(evidence)
}

#[cfg(test)]
mod tests {
    use crate::tests::cases::Case;

    #[test]
    fn off_beats_forced_and_forced_beats_evidence() {
        for (env, expected) in [
            ("DETECT_AGENT=off", "-"),
            ("DETECT_AGENT=None", "-"),
            ("DETECT_AGENT=human", "-"),
            ("DETECT_AGENT=undefined AGENTHINT_FORCE=1", "-"),
            ("DETECT_AGENT=amp AGENTHINT_DISABLE=1", "-"),
            ("DETECT_AGENT=AUTO", "codex"),
            ("DETECT_AGENT=", "codex"),
            ("DETECT_AGENT=amp", "amp"),
            ("DETECT_AGENT=1", "unknown"),
            ("DETECT_AGENT=auto AGENTHINT_FORCE=1", "unknown"),
            ("AGENTHINT_FORCE=1 AGENTHINT_AGENT=mine", "mine"),
            ("AGENTHINT_AGENT=mine", "codex"),
        ] {
            assert_eq!(Case::new(env, "codex").summary(), expected, "{env}");
        }
    }
}
