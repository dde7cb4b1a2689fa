//! Chooses the ancestor that the draft is about.

use super::program::ProgramNames;
use crate::detect::Detection;
use crate::input::Fallible;
use crate::registry::programs::Program;
use crate::text;
use crate::verdict::overrides;

/// They run a command for whoever started them, even where their arguments do not show that command.
const WRAPPERS: &str = "bunx flock pipx poetry uv uvx watch xargs";
/// The system's own tools are here.
const SYSTEM_FOLDERS: [&str; 4] = ["/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/"];

const NO_PROCESS: &str = "no program that could be an agent runs this command; have the agent run it, \
    with --id and its program's name if it types into an interactive shell";

/// The index of the ancestor that goes by `id`, else of the nearest one that is no shell, wrapper or
/// person's program.
pub fn find(detection: &Detection, id: Option<&str>) -> Fallible<(usize, ProgramNames)> {
    let chain = detection.judgement.chain(&detection.snapshot);
    let names = |at: usize| {
        let package = installed_package(detection, at);
        (at, ProgramNames::of(&chain.ancestors[at], package))
    };
    let is_plain = |at: &usize| chain.program(*at).is_none_or(Program::is_interpreter);
    let mut programs = (0..chain.ancestors.len()).filter(is_plain).map(names);
    if let Some(named) = id.and_then(|id| programs.find(|(_, it)| it.goes_by(id))) {
        return Ok(named);
    }

    // An agent chooses its commands itself, and a wrapper is given one.
    let was_given_command = |at: &usize| {
        let arguments = &detection.snapshot.processes()[*at].argv;
        arguments.iter().any(|word| word == "learn")
    };
    let is_wrapper = |at: &usize| {
        let description = &chain.ancestors[*at].description;
        let mut names = description.own_names.iter().chain(&description.runs);
        let is_listed = names.any(|name| WRAPPERS.split(' ').any(|it| it == name));
        let is_system_tool = chain.program(*at).is_none()
            && SYSTEM_FOLDERS
                .iter()
                .any(|it| description.executable.starts_with(it));
        is_listed || (is_system_tool && was_given_command(at))
    };
    let (wrappers, others): (Vec<_>, Vec<_>) =
        chain.programs().filter(is_plain).partition(is_wrapper);
    let likeliest = others.iter().find(|at| !was_given_command(at));
    match (likeliest.or(others.first()), wrappers.first()) {
        (Some(at), _) => Ok(names(*at)),
        (None, Some(at)) => Err(format!(
            "only a wrapper, {}, runs this command; have the agent run it, \
            or pass that name as --id if it is the agent",
            chain.ancestors[*at].label()
        )),
        (None, None) => Err(NO_PROCESS.into()),
    }
}

/// The name of the npm or Python package that an ancestor runs, unless reading it is switched off.
fn installed_package(detection: &Detection, index: usize) -> Option<String> {
    let snapshot = &detection.snapshot;
    let files = snapshot.raw_variable(overrides::FILES);
    if files.is_some_and(text::is_nobody) || overrides::reads_names_only(snapshot) {
        return None;
    }
    let ancestor = &detection.judgement.ancestors[index];
    let installed = ancestor.installed_as(&snapshot.processes()[index]);
    Some(detection.live.as_ref()?.package_of(&installed).ok()??.name)
}
