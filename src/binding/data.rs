//! The caller's own snapshot, agents and evidence. JavaScript checks the other options, but not these.

use super::reply::Stop;
use crate::evidence::Evidence;
use crate::input;
use crate::options::Options;
use crate::registry::Registry;
use serde::Deserialize;

/// Each field is JSON of its own, and so has the same limits and errors as a file.
#[derive(Default, Deserialize)]
pub struct Data {
    snapshot: Option<String>,
    agents: Option<String>,
    /// What each strategy returned.
    evidence: Option<Vec<String>>,
}

impl Data {
    pub fn add_to(&self, options: &mut Options) -> Result<(), Stop> {
        if let Some(json) = &self.snapshot {
            let snapshot = input::parse_json(json);
            options.snapshot = Some(snapshot.map_err(|cause| wrong("snapshot", &cause))?);
        }
        if let Some(json) = &self.agents {
            let agents = Registry::from_javascript(json);
            options.agents = Some(agents.map_err(|cause| wrong("agents", &cause))?);
        }
        Ok(())
    }

    pub fn evidence(&self) -> Result<Option<Vec<Evidence>>, Stop> {
        let Some(lists) = &self.evidence else {
            return Ok(None);
        };
        let mut evidence = Vec::new();
        for (index, json) in lists.iter().enumerate() {
            let refuse = |cause: String| wrong(&format!("strategies[{index}].detect()"), &cause);
            evidence.append(&mut input::parse_json(json).map_err(refuse)?);
        }
        Ok(Some(evidence))
    }
}

/// Leaves out the line and the column, since the caller has never seen that JSON.
fn wrong(option: &str, cause: &str) -> Stop {
    let cause = cause.rsplit_once(" at line ").map_or(cause, |it| it.0);
    let separator = if cause.starts_with('[') { "" } else { ": " };
    Stop::Wrong([option, separator, cause].concat())
}
