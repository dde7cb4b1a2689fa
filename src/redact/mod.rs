//! Cuts a snapshot down to what the rules use, so that it is safe to publish and replays the same.
//!
//! It builds a new snapshot from what matched, rather than removing what looks private.

mod processes;
mod unlisted;
mod variables;

pub use unlisted::{hide_unlisted_agents, note_added_variables};
pub use variables::Names;

use crate::detect::Detection;
use crate::evidence::labels::PLACEHOLDER;
use crate::registry::programs;
use crate::snapshot::{Process, Snapshot};
use crate::unlisted::signs;
use crate::verdict::Rules;

pub fn redact(detection: &Detection, rules: &Rules) -> Snapshot {
    let (snapshot, judgement) = (&detection.snapshot, &detection.judgement);
    let names = Names::new(snapshot, rules.registry);
    // An unlisted agent's session variable holds its name, so the rules know it by a stand-in.
    let session = signs::session_variable(&judgement.chain(snapshot));
    let stand_in = session.map(|_| (signs::REDACTED_SESSION, PLACEHOLDER));
    let seen = |listed: &[String]| -> Vec<String> {
        let keys = listed
            .iter()
            .map(|name| snapshot.platform.variable_key(name));
        let mut shown: Vec<_> = keys.filter_map(|name| names.numbered(&name)).collect();
        if session.is_some_and(|name| snapshot.lists(listed, name)) {
            shown.push(signs::REDACTED_SESSION.into());
        }
        shown.sort_unstable();
        shown.dedup();
        shown
    };
    let pairs = snapshot.processes().iter().zip(&judgement.ancestors);
    let ancestors = pairs.map(|(process, ancestor)| Process {
        started_with: process.started_with.as_deref().map(seen),
        pid_in: seen(&process.pid_in),
        child: process.child,
        init: process.init,
        shares_terminal: process.shares_terminal,
        attached: process.attached,
        shows_output: process.shows_output,
        model_sdk: (process.model_sdk.as_deref())
            .and_then(|it| Some(programs::model_sdk(it)?.into())),
        full_screen: process.full_screen,
        added: process.added.clone(),
        ..processes::command_of(process, ancestor)
    });
    let agents = rules.registry.agents();
    let listed_files = || agents.iter().flat_map(|agent| agent.files.iter());
    let mut files = snapshot.files.clone();
    files.retain(|path| listed_files().any(|file| file.path == *path));
    let env = variables::redact(detection, &names, rules);
    Snapshot {
        env: env.iter().chain(stand_in).collect(),
        ancestors: snapshot.ancestors.is_some().then(|| ancestors.collect()),
        added_by_self: seen(&snapshot.added_by_self),
        gone_pids: seen(&snapshot.gone_pids),
        from_sandbox: seen(&snapshot.from_sandbox),
        files,
        ..*snapshot
    }
}
