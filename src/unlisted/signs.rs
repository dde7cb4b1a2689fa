//! What an agent looks like when no list knows its name. People's programs rarely look the same.

use super::ci;
use crate::evidence::variables::AI_AGENT;
use crate::registry::programs::{self, Program};
use crate::registry::quiet_settings;
use crate::snapshot::Snapshot;
use crate::text;
use crate::verdict::{Doubt, chain::Chain, overrides};

/// People's tools often change one kind of setting, as a notebook turns the pager off.
const MIN_QUIET_KINDS: usize = 2;

/// What a snapshot calls a session variable. It holds one only if that was named after its program.
pub const REDACTED_SESSION: &str = "<1>_SESSION_ID";

/// The first sign that a suspect shows, and the signal behind it.
pub fn find(chain: &Chain) -> Option<(Doubt, String)> {
    let processes = chain.snapshot.processes();
    let session = || Some(["env:", session_variable(chain)?].concat());
    let quiet = || {
        Some(
            [
                "env:",
                suspects(chain).find_map(|at| quiet_setting(at, chain))?,
            ]
            .concat(),
        )
    };
    let cut_off = || {
        let at = suspects(chain).find(|at| processes[*at].full_screen)?;
        Some(["process:", &chain.ancestors[at].label()].concat())
    };
    let model_sdk = || {
        let listed = |at: usize| programs::model_sdk(processes[at].model_sdk.as_deref()?);
        Some(["package:", suspects(chain).find_map(listed)?].concat())
    };
    (session().map(|signal| (Doubt::OwnSession, signal)))
        .or_else(|| Some((Doubt::QuietSettings, quiet()?)))
        .or_else(|| Some((Doubt::CutOff, cut_off()?)))
        .or_else(|| Some((Doubt::ModelSdk, model_sdk()?)))
}

/// The ancestors that could be an unlisted agent, nearest first.
pub fn suspects(chain: &Chain) -> impl Iterator<Item = usize> {
    // People's tools have a model write the commit message, and then Git runs their hooks.
    let mut below = chain.below_workplace();
    let git = below.find(|at| chain.is_version_control(*at));
    let programs = chain.programs();
    programs.filter(move |at| git.is_none_or(|git| *at < git) && !ci::is_in_job(*at, chain))
}

/// Whether a variable is named as agents name the one for their session.
pub fn is_session_like(name: &str) -> bool {
    let mut globs = programs::SESSION_VARIABLES.iter();
    globs.any(|glob| text::matches_glob(glob, name))
        // That one is about HTTP.
        && !name.ends_with("USER_AGENT")
        && name != AI_AGENT
        && !overrides::VARIABLES.contains(&name)
}

/// A session variable that is named after a suspect, and that nobody else is known to have added.
pub fn session_variable<'a>(chain: &Chain<'a>) -> Option<&'a str> {
    let names = chain.snapshot.variables("*").map(|(name, _)| name);
    let sessions: Vec<_> = names.filter(|name| is_session_like(name)).collect();
    suspects(chain).find_map(|at| {
        let own_names = chain.ancestors[at].own_names();
        sessions.iter().copied().find(|name| {
            (own_names.fit(name) || *name == REDACTED_SESSION)
                && chain.has_added(at, name) != Some(false)
        })
    })
}

/// The variables that hold quiet settings, for each kind that has any. `CI` is a kind of its own.
pub fn quiet_variables(snapshot: &Snapshot) -> Vec<Vec<&'static str>> {
    let is_quiet = |name: &&str| {
        let value = snapshot.raw_variable(name);
        value.is_some_and(|value| quiet_settings::listed_value(name, value).is_some())
    };
    let mut kinds: Vec<Vec<_>> = quiet_settings::kinds()
        .map(|names| names.filter(is_quiet).collect())
        .collect();
    kinds.push(snapshot.variable(ci::CI).iter().map(|_| ci::CI).collect());
    kinds.retain(|names| !names.is_empty());
    if kinds.len() < MIN_QUIET_KINDS {
        kinds.clear();
    }
    kinds
}

/// One of the quiet settings that the ancestor at `index` added, if it added enough kinds of them.
fn quiet_setting(index: usize, chain: &Chain) -> Option<&'static str> {
    let is_added = |name: &&str| chain.has_added(index, name) == Some(true);
    let kinds = quiet_variables(chain.snapshot).into_iter();
    let added: Vec<_> = kinds
        .filter_map(|names| names.into_iter().find(is_added))
        .collect();
    (added.len() >= MIN_QUIET_KINDS).then(|| added[0])
}

/// The multiplexer whose interactive shell runs the command.
pub fn multiplexer_of_shell(chain: &Chain) -> Option<usize> {
    let shell = chain.persons_shell()?;
    let owner = chain.terminals.iter().find(|it| it.owner > shell)?.owner;
    (chain.program(owner) == Some(Program::Multiplexer)).then_some(owner)
}

/// The signal for a command that was typed into a multiplexer without a client.
pub fn nobody_attached(chain: &Chain) -> Option<String> {
    let at = multiplexer_of_shell(chain)?;
    // Whoever started the multiplexer is gone, so `CI` must come from the process that adopted it.
    let is_unattended = chain.snapshot.processes()[at].attached == Some(false);
    (is_unattended && !ci::is_in_job(at + 1, chain))
        .then(|| ["process:", &chain.ancestors[at].label()].concat())
}
