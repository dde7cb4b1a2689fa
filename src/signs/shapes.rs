//! What an agent looks like when no list knows its name. People rarely look the same.

use crate::evidence::variables::AI_AGENT;
use crate::registry::programs::{self, Program};
use crate::snapshot::Snapshot;
use crate::text;
use crate::verdict::{Doubt, chain::Chain, overrides};

/// The shape, and the index of the ancestor that shows it.
pub fn find(chain: &Chain) -> Option<(Doubt, usize)> {
    let (snapshot, processes) = (chain.snapshot, chain.snapshot.processes());
    if ci_variables(&|name| snapshot.variable(name).is_some()).is_some() {
        return None;
    }
    let session = session_variables(snapshot).find_map(|name| program_that_added(name, chain));
    let full_screen = programs_in_reach(chain).find(|at| processes[*at].full_screen);
    let unattended =
        multiplexer_of_shell(chain).filter(|at| processes[*at].attached == Some(false));
    (session.map(|at| (Doubt::OwnSession, at)))
        .or(full_screen.map(|at| (Doubt::CutOff, at)))
        .or(unattended.map(|at| (Doubt::NobodyAttached, at)))
}

/// The names that show a CI job, with spaces between them.
pub fn ci_variables(is_set: &dyn Fn(&str) -> bool) -> Option<&'static str> {
    let mut groups = programs::CI_VARIABLES.iter().copied();
    groups.find(|names| names.split(' ').all(is_set))
}

/// How many ancestors lie below the nearest interactive shell, editor or listed terminal.
/// What lies above that belongs to the person who works there.
pub fn reach(chain: &Chain) -> usize {
    let is_persons =
        |at: &usize| chain.is_interactive_shell(*at) || chain.ancestors[*at].is_listed_terminal();
    (0..chain.ancestors.len())
        .find(is_persons)
        .unwrap_or(chain.ancestors.len())
}

/// Those that could be an agent. The others only run what someone has written down.
pub fn programs_in_reach(chain: &Chain) -> impl Iterator<Item = usize> {
    let runners = [
        programs::VERSION_CONTROL,
        programs::PACKAGE_MANAGERS,
        programs::RELAYS,
    ];
    (0..reach(chain)).filter(move |at| {
        let is_runner = runners.iter().any(|names| chain.is_one_of(*at, names));
        !(is_runner
            || chain.is_shell(*at)
            || chain.is_init(*at)
            || chain.program(*at) == Some(Program::Adopter))
    })
}

/// The multiplexer whose interactive shell runs the command.
pub fn multiplexer_of_shell(chain: &Chain) -> Option<usize> {
    let shell = Some(reach(chain)).filter(|at| chain.is_interactive_shell(*at))?;
    let owner = chain.terminals.iter().find(|it| it.owner > shell)?.owner;
    (chain.program(owner) == Some(Program::Multiplexer)).then_some(owner)
}

/// Whether a variable is named as agents name the one for their session.
pub fn is_session_like(name: &str) -> bool {
    let fits = |globs: &[&str]| globs.iter().any(|glob| text::matches_glob(glob, name));
    fits(programs::SESSION_VARIABLES)
        && !fits(programs::PEOPLES_SESSION_VARIABLES)
        && name != AI_AGENT
        && !overrides::VARIABLES.contains(&name)
}

pub fn session_variables(snapshot: &Snapshot) -> impl Iterator<Item = &str> {
    let set = snapshot.variables("*");
    set.map(|(name, _)| name)
        .filter(|name| is_session_like(name))
}

fn program_that_added(variable: &str, chain: &Chain) -> Option<usize> {
    let mut candidates = programs_in_reach(chain);
    if let Some(first_without) = chain.trail(variable).first_without {
        return candidates.find(|at| *at == first_without);
    }
    // Without environments it could be a profile's, so nothing may show a person.
    let is_unread = (0..reach(chain)).all(|at| chain.started_with(at, variable).is_none());
    let streams = [chain.snapshot.stdin_tty, chain.snapshot.stdout_tty];
    let is_unattended = streams == [Some(false); 2] && reach(chain) == chain.ancestors.len();
    candidates.next().filter(|_| is_unread && is_unattended)
}
