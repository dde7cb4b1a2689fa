//! The operations that read and write the state folder. Only the addon has them.

use super::answers::Answers;
use super::reply::{Outcome, Stop, result};
use crate::detect::Call;
use crate::fingerprint::{self, State};
use crate::registry::tiers;
use crate::verdict;
use serde::Deserialize;

/// What a fingerprint reads besides the variables of detection and of the state folder.
const FINGERPRINT_VARIABLES: [&str; 2] = ["SESSION_ID", "LINTEL_CLI"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Operation {
    action: Action,
    state_dir: Option<String>,
    audit_log: Option<String>,
    session: Option<String>,
    force_redetect: Option<bool>,
    reason: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Action {
    Fingerprint,
    Declare(String),
    Forget,
}

pub fn perform(given: Operation, call: Call, answers: &Answers) -> Outcome {
    let (folder, log) = (given.state_dir.as_deref(), given.audit_log.as_deref());
    let (state, registry) = (
        State::locate(folder, log, call.variables),
        call.options.registry(),
    );
    if let Action::Fingerprint = given.action {
        look_ahead(call);
    }
    answers.check()?;
    let outcome = match given.action {
        Action::Fingerprint => {
            let redetect = given.force_redetect.unwrap_or_default();
            fingerprint::fingerprint(call, &state, given.session.as_deref(), redetect)
                .map(|it| result(&it))
        }
        Action::Declare(id) => {
            let id = tiers::listed_id(&id, registry);
            let id = id.map_err(|cause| Stop::Wrong(format!("id: {cause}")))?;
            fingerprint::declare(id, given.reason.as_deref(), &state, registry)
                .map(|it| result(&it))
        }
        Action::Forget => fingerprint::forget(&state, registry).map(|it| result(&it)),
    };
    outcome.map_err(Stop::Refused)
}

/// Looks up all that a fingerprint will, so that no question comes up once it has written.
fn look_ahead(call: Call) {
    let mut names = verdict::variable_names(call.options.registry(), &|_| true);
    names.extend(FINGERPRINT_VARIABLES);
    call.variables.read(&names);
    if call.options.agents.is_some() {
        fingerprint::detect(call);
    }
}
