//! Cuts a snapshot down to what the rules use, so that it is safe to publish and replays the same.
//!
//! It builds a new snapshot from what matched, rather than removing what looks private.

mod processes;
mod unlisted;
mod variables;

pub use unlisted::{hide_unlisted_agents, note_added_variables};
pub use variables::Names;

use crate::detect::Detection;
use crate::signs::shapes;
use crate::snapshot::{Process, Snapshot};
use crate::verdict::Rules;

pub fn redact(detection: &Detection, rules: &Rules) -> Snapshot {
    let (snapshot, judgement) = (&detection.snapshot, &detection.judgement);
    let names = Names::new(snapshot, rules.registry);
    let seen = |listed: &[String]| -> Vec<String> {
        let variables = judgement.evidence.iter().filter_map(|item| item.variable());
        let agents = rules.registry.agents().iter();
        let sessions = agents.flat_map(|agent| agent.session_env.iter().map(|name| &**name));
        let among = variables
            .chain(sessions)
            .chain(shapes::session_variables(snapshot))
            .filter(|name| snapshot.lists(listed, name));
        let mut shown: Vec<_> = among.filter_map(|name| names.numbered(name)).collect();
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
        full_screen: process.full_screen,
        added: process.added.clone(),
        ..processes::command_of(process, ancestor)
    });
    let agents = rules.registry.agents();
    let listed_files = || agents.iter().flat_map(|agent| agent.files.iter());
    let mut files = snapshot.files.clone();
    files.retain(|path| listed_files().any(|file| file.path == *path));
    Snapshot {
        env: variables::redact(detection, &names, rules),
        ancestors: snapshot.ancestors.is_some().then(|| ancestors.collect()),
        gone_pids: seen(&snapshot.gone_pids),
        from_sandbox: seen(&snapshot.from_sandbox),
        files,
        ..*snapshot
    }
}
