//! Carries a verdict across a boundary that drops variables, or into a header.

use crate::detect::{Call, Thoroughness};
use crate::evidence::agent_name::UNKNOWN;
use crate::evidence::variables::AI_AGENT;
use crate::registry::{Registry, Role};
use crate::snapshot::Table;
use crate::text;
use crate::verdict::{self, Doubt, Verdict, overrides};

/// Every variable that can detect an agent, describe it or override the verdict, in order.
/// No hint is among them.
pub fn variable_names(registry: &Registry) -> Vec<String> {
    let is_wanted = |role| matches!(role, Role::Marker | Role::Detail);
    let names = verdict::variable_names(registry, &is_wanted);
    let sorted: Table = names.into_iter().map(|name| (name, "")).collect();
    sorted.iter().map(|(name, _)| name.into()).collect()
}

/// The variables that give the same agent, session and doubt on the far side.
///
/// `AI_AGENT` rather than an override: other detectors read it, and an agent started there still wins.
pub fn variables(call: Call) -> Table {
    let detection = call.detect(Thoroughness::Verdict);
    let judgement = &detection.judgement;
    let Verdict { agent, unsure, .. } = &judgement.verdict;
    let id = agent.as_ref().map(|it| (AI_AGENT, it.id.clone()));
    let session_id = agent.as_ref().and_then(|it| it.session_id.clone());
    let session_variable = judgement.session_variable.filter(|it| is_portable_name(it));

    // These two hide an agent from detection but not from a guard, which must stop on the far side too.
    let could_be_hidden =
        overrides::switched_off_by(&detection.snapshot).is_some() || call.options.agents.is_some();
    let doubt = match unsure {
        None if agent.is_none() && could_be_hidden => {
            let suspected = call.suspected_agent();
            suspected.map(|it| (it.id, it.reason.unwrap_or(Doubt::WeakSign)))
        }
        _ => unsure.as_ref().map(|it| (it.id.clone(), it.reason)),
    };
    let doubt =
        doubt.map(|(id, reason)| (overrides::UNSURE, [token(&id), reason.word()].join(":")));
    let variables = [id, session_variable.zip(session_id), doubt];
    variables.into_iter().flatten().collect()
}

/// A custom definition can name a variable that no shell would take.
fn is_portable_name(name: &str) -> bool {
    !name.starts_with(|c: char| c.is_ascii_digit()) && text::is_made_of(name, b"_")
}

/// A `product/version` pair for a User-Agent header. An unlisted name is free text, and could be private.
pub fn user_agent_token(verdict: &Verdict, include_unlisted: bool) -> Option<String> {
    let agent = verdict.agent.as_ref()?;
    let is_hidden = agent.unlisted && !include_unlisted;
    Some(
        [
            "AI-Agent/",
            &token(if is_hidden { "other" } else { &agent.id }),
        ]
        .concat(),
    )
}

/// Cuts a custom id down to a word that is safe in a header or a shell.
pub fn token(id: &str) -> String {
    let id = id.to_ascii_lowercase();
    let words = id.split(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let token = words.join("-");
    if text::fits_id(&token) {
        token
    } else {
        UNKNOWN.into()
    }
}
