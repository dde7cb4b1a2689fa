//! Turns evidence into a verdict, in the steps of `docs/detection.md`. It only reads the snapshot.

mod agent_link;
pub mod chain;
mod details;
mod exceptions;
mod forks;
pub mod gate;
mod group;
mod hidden;
mod keyboard;
pub mod origin;
pub mod overrides;
mod ranking;
mod reasons;
mod report;
pub mod suspicion;
pub mod table;
mod weighed;
mod workplace;

pub use details::nearest_host;
pub use group::{TERM, TERM_PROGRAM};
pub use reasons::{Doubt, Reason, Unsure};
pub use report::*;
pub use suspicion::Suspicion;
pub use weighed::Weighed;

use crate::evidence::variables::{AGENT, AI_AGENT};
use crate::evidence::{self, Evidence, Identity, agent_name, ancestor::Ancestor};
use crate::registry::{Callbacks, Registry, Role, programs, quiet_settings};
use crate::snapshot::Snapshot;
use chain::Chain;
use group::Group;
use table::{Ruling, TABLE};

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub registry: &'a Registry,
    pub callbacks: &'a dyn Callbacks,
    pub include_hints: bool,
    pub min_confidence: f64,
}

/// A verdict, with the evidence and the ancestors that led to it.
pub struct Judgement<'a> {
    pub verdict: Verdict,
    pub evidence: Vec<Weighed>,
    pub ancestors: Vec<Ancestor<'a>>,
    /// The variable that gave the session id.
    pub session_variable: Option<&'a str>,
    /// The signal that caused `verdict.unsure`, where no agent is detected or the doubt was forwarded.
    pub cause_of_doubt: Option<String>,
}

/// The names and prefixes of the variables that the rules read: the registry's for the wanted roles,
/// and the general ones, such as `AI_AGENT` and `TERM`.
pub fn variable_names<'a>(registry: &'a Registry, wanted: &dyn Fn(Role) -> bool) -> Vec<&'a str> {
    let mut names = registry.variable_names(wanted);
    names.extend([AI_AGENT, AGENT]);
    names.extend(overrides::VARIABLES);
    if wanted(Role::Host) {
        names.extend([TERM, TERM_PROGRAM]);
        names.extend(programs::MULTIPLEXER_VARIABLES);
        names.extend(programs::TERMINAL_VARIABLES);
        names.extend(programs::CI_VARIABLES.iter().flat_map(|it| it.split(' ')));
        names.extend(quiet_settings::kinds().flatten());
        names.extend(registry.second_facts());
    }
    names
}

pub fn judge<'a>(
    found: Vec<Evidence>,
    ancestors: Vec<Ancestor<'a>>,
    snapshot: &Snapshot,
    rules: &Rules<'a>,
) -> Judgement<'a> {
    let rule_on = |group: &Group| TABLE.rule_on(group);
    judge_by(&rule_on, found, ancestors, snapshot, rules)
}

/// Like `judge`, but takes the table as a function, so that tests can change it.
pub fn judge_by<'a>(
    rule_on: &dyn Fn(&Group) -> Ruling,
    found: Vec<Evidence>,
    ancestors: Vec<Ancestor<'a>>,
    snapshot: &Snapshot,
    rules: &Rules<'a>,
) -> Judgement<'a> {
    let mut verdict = Verdict::default();
    if found.len() >= evidence::MAX_EVIDENCE {
        let warning = "signals were left out: more than the limit of 4,096 match";
        verdict.warnings.push(warning.into());
    }
    let chain = Chain::new(snapshot, &ancestors);
    let placed = origin::place(evidence::strongest_of_each(found), &chain);
    let decisive = overrides::find(snapshot, rules.registry);
    let rule_on = decisive.is_none().then_some(rule_on);
    let mut evidence = weighed::weigh(placed, rule_on, &chain, rules.registry);
    forks::reassign(&mut evidence, rules.registry);
    let mut judgement = Judgement {
        verdict,
        evidence,
        ancestors,
        session_variable: None,
        cause_of_doubt: None,
    };
    judgement.decide(decisive, snapshot, rules);
    judgement
}

impl<'a> Judgement<'a> {
    fn decide(&mut self, decisive: Option<Evidence>, snapshot: &Snapshot, rules: &Rules<'a>) {
        let is_off = decisive.as_ref().is_some_and(|it| it.agent.is_none());
        let winner = match decisive {
            Some(decisive) => self.obey(decisive),
            None => self.choose(snapshot, rules),
        };
        if let Some((agent, score)) = winner {
            self.announce(&agent, score, snapshot, rules.registry);
        }
        let forwarded = overrides::forwarded_doubt(snapshot, rules.registry);
        if forwarded.is_some() && forwarded == self.verdict.unsure {
            self.cause_of_doubt = Some(["env:", overrides::UNSURE].concat());
        }
        if !is_off {
            // OpenCode's mark for a person's terminal also reaches its own commands. There it is no host.
            let is_acting = |host: &Weighed| {
                let mut kept = self.evidence.iter().filter(|it| it.is_kept());
                host.traits.marks_persons_terminal
                    && kept.any(|it| it.agent_id() == host.agent_id())
            };
            let host = nearest_host(&self.evidence).filter(|it| !is_acting(it));
            self.verdict.host = host.and_then(|host| host.agent.clone());
        }
    }

    /// An override such as `DETECT_AGENT` decides, and no other signal counts.
    fn obey(&mut self, decisive: Evidence) -> Option<(Identity, f64)> {
        self.pass_over(Reason::Overridden, &|_| true);
        let forced = decisive.agent.clone().map(|agent| (agent, decisive.score));
        let mut item = Weighed::default();
        item.placed.evidence = decisive;
        item.uncounted = forced.is_none().then_some(Reason::SwitchedOff);
        self.evidence.insert(0, item);
        forced
    }

    /// Chooses the winning agent, lists the others as outer or ambiguous, and notes for each signal
    /// that does not count why it does not.
    fn choose(&mut self, snapshot: &Snapshot, rules: &Rules) -> Option<(Identity, f64)> {
        let (hints, registry) = (rules.include_hints, rules.registry);
        for item in &mut self.evidence {
            item.uncounted = (!item.can_count(hints)).then(|| item.why_it_cannot_count());
        }
        self.warn_of_unread_terminal();
        let ranked = ranking::rank(&self.evidence, hints, &self.ancestors, registry);
        let is_enough = |it: &ranking::Candidate| it.score >= rules.min_confidence;
        let Some(at) = ranked.iter().position(is_enough) else {
            let doubted = ranking::nearest_in_doubt(&self.evidence);
            let own = doubted.and_then(|it| self.unsure(it.agent.as_ref()?, it.doubt(), registry));
            self.cause_of_doubt =
                doubted.map(|it| suspicion::safe_signal(it, &self.ancestors, registry));
            self.verdict.unsure = own.or_else(|| overrides::forwarded_doubt(snapshot, registry));
            self.pass_over(Reason::BelowMinimum, &|_| true);
            return None;
        };
        for (loser, reason) in ranking::losers(&ranked, at) {
            let agent = details::variant_of(&loser.agent, &self.evidence, registry);
            match reason {
                Reason::Outer => self.verdict.outer.push(agent),
                Reason::Ambiguous => self.verdict.ambiguous.push(agent.id),
                _ => {}
            }
            self.pass_over(reason, &|item| item.agent_id() == Some(&loser.agent.id));
        }
        self.verdict.unsure = self.unsure(&ranked[at].agent, ranked[at].doubt, registry);
        Some((ranked[at].agent.clone(), ranked[at].score))
    }

    fn unsure(&self, agent: &Identity, doubt: Option<Doubt>, known: &Registry) -> Option<Unsure> {
        let variant = details::variant_of(agent, &self.evidence, known);
        Some(Unsure::new(&variant.id, doubt?, known))
    }

    fn warn_of_unread_terminal(&mut self) {
        let is_unread = |item: &&Weighed| item.ruling.is_some_and(|it| it.is_unread);
        let unread = self.evidence.iter().filter(is_unread);
        let names: Vec<_> = unread.filter_map(|item| item.variable()).collect();
        if !names.is_empty() {
            let cause = "may be left over: the terminal's environment could not be read";
            let warning = format!("{} {cause}", names.join(", "));
            self.verdict.warnings.push(warning);
        }
    }

    /// Gives this reason to each matching signal that has none yet.
    fn pass_over(&mut self, reason: Reason, applies: &dyn Fn(&Weighed) -> bool) {
        for item in self.evidence.iter_mut().filter(|item| applies(item)) {
            item.uncounted.get_or_insert(reason);
        }
    }

    /// Writes the winner, its details and its score into the verdict.
    fn announce(&mut self, winner: &Identity, score: f64, seen: &Snapshot, registry: &'a Registry) {
        let session = details::session_of(&winner.id, &self.evidence, &self.chain(seen), registry);
        let mut agent = details::describe(winner, &self.evidence, registry);
        agent.session_id = session.and_then(|name| Some(seen.variable(name)?.into()));
        self.session_variable = session;
        self.verdict.confidence = Some(Confidence::new(score, self.counted().count()));
        self.verdict.agent = Some(agent);
        self.verdict.detected = true;
    }

    fn counted(&self) -> impl Iterator<Item = &Weighed> {
        self.evidence.iter().filter(|item| item.uncounted.is_none())
    }

    /// The agent that is detected or doubted, and the signal that shows it.
    pub fn suspicion(&self, registry: &Registry) -> Option<Suspicion> {
        let Verdict { agent, unsure, .. } = &self.verdict;
        let listed = match agent {
            Some(it) if it.unlisted || it.id == agent_name::UNKNOWN => None,
            Some(it) => Some(Identity::new(&it.id, &it.name)),
            None => (registry.get(&unsure.as_ref()?.id)).map(|it| Identity::of(it, None)),
        };
        let strongest = || {
            // Equal scores go by name, so that both entries pick the same signal.
            let order = |a: &&Weighed, b: &&Weighed| {
                b.score.total_cmp(&a.score).then(a.signal.cmp(&b.signal))
            };
            let item = self.counted().min_by(order)?;
            Some(suspicion::safe_signal(item, &self.ancestors, registry))
        };
        let signal = self.cause_of_doubt.clone().or_else(strongest);
        let reason = unsure.as_ref().map(|it| it.reason);
        Some(Suspicion::new(listed, reason, &signal.unwrap_or_default()))
    }

    pub fn explanation(&self, registry: &Registry) -> ExplainedVerdict {
        ExplainedVerdict::new(&self.verdict, self.suspicion(registry), &self.evidence)
    }

    pub fn chain<'b>(&'b self, snapshot: &'b Snapshot) -> Chain<'b> {
        Chain::new(snapshot, &self.ancestors)
    }

    /// How far up the detected agent's process is, where the parent is 1. If the agent has forked
    /// itself, this is the original process.
    pub fn agent_depth(&self) -> Option<usize> {
        let nearest = self.counted().filter_map(|it| it.process).min()?;
        let is_repeat = |it: &&Weighed| it.uncounted == Some(Reason::Repeat);
        let forked = self.evidence.iter().filter(is_repeat).map(|it| it.process);
        (nearest + 1..).find(|at| !forked.clone().any(|it| it == Some(*at)))
    }

    /// The detected agent, unless it has no name.
    pub fn named_agent(&self) -> Option<&DetectedAgent> {
        let agent = self.verdict.agent.as_ref();
        agent.filter(|agent| agent.id != agent_name::UNKNOWN)
    }
}
