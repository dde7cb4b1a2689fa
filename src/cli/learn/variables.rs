//! Sorts the variables that an agent gave its command.
//!
//! Many agents pass on what they loaded from a `.env` file. Such a variable would take people for the
//! agent, or make a secret its session id. So only those that are named after the agent are drafted.

use super::program::ProgramNames;
use crate::detect::Detection;
use crate::evidence::labels::PLACEHOLDER;
use crate::evidence::own_name::is_named_after;
use crate::evidence::variables::{AGENT, AI_AGENT};
use crate::system::Variables;
use crate::{redact, text};

const CREDENTIALS: &str =
    "*_*KEY* *_*TOKEN* *_*SECRET* *_*PASS* *_*CREDENTIAL* *_*AUTH* *_*COOKIE* *_PAT *_PWD";
/// People set these for the agent, in their own shells.
const SETTINGS: &str =
    "*_HOME *_DIR *CONFIG* *_URL *_BASE *MODEL* *PROVIDER* *_LEVEL *_LOG* *TELEMETRY* *DISABLE*";
const SESSION_IDS: &str = "*SESSION_ID *THREAD_ID *CONVERSATION_ID";
/// Shells and Python set these for every command.
const EVERYONES: &str = "_ PWD OLDPWD SHLVL LC_CTYPE";

pub struct Added {
    /// Those that are named after the agent.
    pub own: Vec<Variable>,
    others: Vec<String>,
}

pub struct Variable {
    pub name: String,
    pub is_switch: bool,
    pub is_setting: bool,
    holds_id: bool,
}

impl Added {
    /// What the ancestor at `index` added and did not start with, which rules out what its user has set.
    /// `None` where its environment cannot be read.
    pub fn by(
        index: usize,
        id: &str,
        detection: &mut Detection,
        program: &ProgramNames,
        variables: &Variables,
    ) -> Option<Self> {
        let live = detection.live.as_mut()?;
        redact::note_added_variables(&mut detection.snapshot, live, variables);
        let process = &detection.snapshot.processes()[index];
        let started = live.starting_environment(process)?;
        let added = process.added.iter().flatten().filter(|name| {
            let says_nothing = [PLACEHOLDER, AGENT, AI_AGENT].contains(&name.as_str())
                || is_among(name, EVERYONES);
            started.get(name).is_none() && !says_nothing
        });
        let (own, others): (Vec<_>, _) = added.cloned().partition(|name| {
            let mut names = program.package_name().into_iter().chain([id]);
            let is_own = detection.judgement.ancestors[index].own_names().fit(name)
                || names.any(|own| is_named_after(name, own));
            is_own && !is_among(name, CREDENTIALS)
        });
        let own = own.into_iter().map(|name| Variable::new(name, variables));
        let own = own.collect();
        Some(Self { own, others })
    }

    /// The variables that hold the session's id. One that is only called `…_SESSION` could hold
    /// anything, so it is the last resort.
    pub fn sessions(&self) -> Vec<&str> {
        let among = |globs| {
            let found = self.own.iter().filter(|it| it.holds_id);
            let names = found.map(|it| &*it.name);
            Vec::from_iter(names.filter(|name| is_among(name, globs)))
        };
        let ids = among(SESSION_IDS);
        if ids.is_empty() {
            among("*SESSION")
        } else {
            ids
        }
    }

    /// A warning that names the variables which are not in the draft.
    pub fn left_out(&self) -> Option<String> {
        (!self.others.is_empty()).then(|| {
            format!(
                "the agent also added {}. The draft leaves out what is not named after the agent or \
                looks like a credential. Add such a variable by hand only if no person would have it.",
                self.others.join(", ")
            )
        })
    }
}

impl Variable {
    fn new(name: String, variables: &Variables) -> Self {
        let value = variables.get(&name).unwrap_or_default();
        let is_switch = text::is_yes(&value);
        // A word such as `active` or a depth such as `2` is no id, and neither is a long key.
        let looks_like_id = (4..=64).contains(&value.len())
            && value.contains(|c: char| c.is_ascii_digit())
            && text::is_made_of(&value, b"-_.:");
        let is_called_id = is_among(&name, SESSION_IDS) && !is_switch && !text::is_nobody(&value);
        Self {
            is_switch,
            is_setting: is_among(&name, SETTINGS),
            holds_id: is_called_id || looks_like_id,
            name,
        }
    }
}

fn is_among(name: &str, globs: &str) -> bool {
    let name = name.to_ascii_uppercase();
    globs.split(' ').any(|glob| text::matches_glob(glob, &name))
}
