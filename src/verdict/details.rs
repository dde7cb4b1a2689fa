//! Describes an agent once it is chosen: its variant, session, version, model and the like.

use super::chain::Chain;
use super::origin::{self, Origin};
use super::reasons::Reason;
use super::report::DetectedAgent;
use super::weighed::{self, Weighed};
use crate::evidence::Identity;
use crate::registry::{Registry, Role};
use crate::text;

pub fn describe(chosen: &Identity, evidence: &[Weighed], registry: &Registry) -> DetectedAgent {
    let own = || {
        evidence.iter().filter(|item| {
            let can_describe = matches!(item.role, Role::Marker | Role::Detail);
            can_describe && item.set_aside().is_none() && item.agent_id() == Some(&chosen.id)
        })
    };
    let surface = own().find_map(|item| item.surface);
    let listed = registry.get(&chosen.id);
    let named = match listed.filter(|agent| agent.product_name.is_some()) {
        Some(agent) => &Identity::of(agent, surface),
        None => chosen,
    };
    let Identity { id, name } = variant_of(named, evidence, registry);
    DetectedAgent {
        id,
        name,
        session_id: None,
        instance_id: None,
        version: own().find_map(|item| item.version.clone()),
        surface,
        invocation: own().find_map(|item| item.traits.invocation),
        model: own().find_map(|item| item.traits.model.clone()),
        sandboxed: own().any(|item| item.sandboxed),
        unlisted: own().any(|item| item.traits.is_unlisted),
    }
}

/// The variable that holds the session id of this run of the agent.
pub fn session_of<'a>(
    id: &str,
    evidence: &[Weighed],
    chain: &Chain,
    registry: &'a Registry,
) -> Option<&'a str> {
    let agent = registry.get(id)?;
    let owner = Some(agent.variant_of.as_deref().unwrap_or(id));
    let own = evidence.iter().filter(|it| it.agent_id() == owner);
    let processes: Vec<_> = own.filter_map(|it| it.process).collect();
    let nearest = processes.iter().copied().min();
    let is_of_this_run = |variable: &str| {
        let origin =
            origin::of_variable(variable, owner, evidence.iter().map(|it| &it.placed), chain);
        let is_own_aside =
            |it: &Weighed| it.variable() == Some(variable) && it.set_aside().is_some();
        let is_of_earlier_run = nearest.is_some() && matches!(origin, Origin::Gone(_));
        // Codex gives its hooks no session id. Inside another Codex, they get that of the outer run.
        let has_inherited = |at| chain.got_from_above(at, variable) == Some(true);
        let could_have_set = |at: usize| !has_inherited(at) || chain.is_init(at);
        let is_of_outer_run = nearest.is_some_and(|inner| {
            let mut farther = processes.iter().filter(|at| **at > inner);
            has_inherited(inner) && farther.any(|at| could_have_set(*at))
        });
        !is_of_earlier_run
            && !is_of_outer_run
            && !evidence.iter().any(is_own_aside)
            && weighed::ruling_that_sets_aside(origin, evidence).is_none()
    };
    let mut variables = agent.session_env.iter().map(|name| &**name);
    variables.find(|name| {
        chain
            .snapshot
            .variable(name)
            .is_some_and(text::fits_session_id)
            && is_of_this_run(name)
    })
}

/// The variant of an agent that one of its details shows, as Cowork is of Claude Code. Else the agent itself.
pub fn variant_of(agent: &Identity, evidence: &[Weighed], registry: &Registry) -> Identity {
    let details = evidence.iter();
    let details = details.filter(|item| item.uncounted == Some(Reason::Detail));
    let mut shown = details.filter_map(|item| registry.get(item.agent_id()?));
    match shown.find(|variant| variant.variant_of.as_deref() == Some(&agent.id)) {
        Some(variant) => Identity::of(variant, None),
        None => agent.clone(),
    }
}

/// A host's process goes before a host's variable, which could be inherited from one farther out.
pub fn nearest_host(evidence: &[Weighed]) -> Option<&Weighed> {
    let distance = |host: &Weighed| host.depth.unwrap_or(usize::MAX);
    let hosts = evidence.iter().filter(|item| item.role == Role::Host);
    hosts.min_by(|a, b| {
        let by_distance = distance(a).cmp(&distance(b));
        by_distance.then(b.score.total_cmp(&a.score))
    })
}

#[cfg(test)]
mod tests {
    use crate::tests::cases::Case;
    use serde_json::json;

    #[test]
    fn only_the_winners_signals_describe_it() {
        let tool = "AI_AGENT=claude-code_2-1-0_agent";
        let extension = "CLAUDECODE=1 CLAUDE_CODE_ENTRYPOINT=claude-vscode";
        let cowork = "CLAUDECODE=1 CLAUDE_CODE_IS_COWORK=1";
        let harness = "AI_AGENT=claude-code_2-1-0_harness";
        let hook = format!("{harness} CLAUDE_CODE_CHILD_SESSION=1");
        for (env, key, expected) in [
            (tool, "invocation", json!("shell")),
            (&hook, "invocation", json!("hook")),
            (harness, "invocation", json!("mcp")),
            ("CLAUDECODE=1", "invocation", json!(null)),
            ("PI_CODING_AGENT=true PI_MODEL=m-1", "model", json!("m-1")),
            ("CODEX_CI=1 PI_MODEL=m-1", "model", json!(null)),
            ("CLAUDECODE=1 ANTHROPIC_MODEL=m-1", "model", json!(null)),
            (extension, "surface", json!("ide")),
            ("COPILOT_AGENT=1", "name", json!("GitHub Copilot")),
            ("COPILOT_CLI=1", "name", json!("GitHub Copilot CLI")),
            ("AI_AGENT=my-bot", "unlisted", json!(true)),
            ("DETECT_AGENT=my-bot", "unlisted", json!(true)),
            ("AI_AGENT=claude", "unlisted", json!(null)),
            ("AI_AGENT=1", "unlisted", json!(null)),
            (cowork, "id", json!("cowork")),
        ] {
            let agent = Case::new(env, "").judgement().verdict.agent.unwrap();
            assert_eq!(json!(agent)[key], expected, "{env}");
        }
    }
}
