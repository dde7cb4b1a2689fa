//! The verdict for a person to read. People paste it into reports, so it holds safe text only.

use super::style::{Ink, Style, word};
use crate::detect::Detection;
use crate::evidence::agent_name::UNKNOWN;
use crate::evidence::variables::AI_AGENT;
use crate::redact::Names;
use crate::registry::{Registry, Role};
use crate::snapshot::Snapshot;
use crate::verdict::chain::Chain;
use crate::verdict::origin::Origin;
use crate::verdict::{Judgement, Reason, Verdict, Weighed, suspicion};

/// Deeper levels keep this indent, so that a long chain stays on the screen.
const MAX_INDENT: usize = 8;

pub fn headline(verdict: &Verdict, style: Style) -> String {
    let unsure = verdict.unsure.as_ref();
    let Some((agent, confidence)) = verdict.agent.as_ref().zip(verdict.confidence) else {
        let doubt = unsure.map(|it| {
            let suspect = if it.id == UNKNOWN {
                "an unlisted agent"
            } else {
                &it.id
            };
            format!(", but it could be {suspect} ({})", word(it.reason))
        });
        return style.paint(Ink::Bold, "No agent detected") + &doubt.unwrap_or_default();
    };
    let name = style.paint(Ink::Green, &format!("{} ({})", agent.name, agent.id));
    let (level, score) = (word(confidence.level), confidence.score);
    let doubt = unsure.map(|it| format!(", but it could be a person ({})", word(it.reason)));
    format!(
        "{name}, {level} confidence ({score}){}",
        doubt.unwrap_or_default()
    )
}

pub fn report(detection: &Detection, registry: &Registry, style: Style) -> String {
    let (snapshot, judgement) = (&detection.snapshot, &detection.judgement);
    let names = Names::new(snapshot, registry);
    let chain = &judgement.chain(snapshot);
    let section = |heading, rows: Vec<Row>, otherwise: &str| match &*rows {
        [] if otherwise.is_empty() => String::new(),
        [] => format!("{}  {otherwise}\n", style.heading(heading)),
        rows => style.heading(heading) + &style.table("  ", rows),
    };
    let processes = snapshot.ancestors.as_ref().map(|_| tree(judgement, chain));
    let mut verdict = judgement.verdict.clone();
    if let Some(agent) = verdict.agent.as_mut().filter(|it| it.unlisted) {
        (agent.id, agent.name) = ("unlisted".into(), "An agent of another name".into());
    }
    [
        headline(&verdict, style) + "\n",
        style.table("  ", &facts(judgement)),
        section("Processes", processes.unwrap_or_default(), "not read"),
        section("Signals", signals(judgement, registry), "none seen"),
        section(
            "Where the markers came from",
            origins(judgement, chain, &names),
            "",
        ),
        section("The rule that decided", deciding_rules(judgement), ""),
        section("A guard stops here", guard(judgement, registry), ""),
        section("If this is wrong", remedies(judgement, snapshot), ""),
    ]
    .concat()
}

type Row = (Ink, Vec<String>);

fn facts(judgement: &Judgement) -> Vec<Row> {
    let verdict = &judgement.verdict;
    let agent = verdict.agent.as_ref();
    let outer: Vec<_> = verdict.outer.iter().map(|outer| &*outer.name).collect();
    let variable_of = |tells: fn(&Weighed) -> bool| {
        let own = judgement.evidence.iter().filter(|item| {
            item.agent_id() == agent.map(|it| &*it.id) && item.set_aside().is_none()
        });
        let variable = own
            .filter(|item| tells(item))
            .find_map(|item| item.variable());
        variable.map(|name| format!("in {name}"))
    };
    let version = agent.and_then(|agent| agent.version.clone());
    let is_numeric = |version: &String| version.chars().all(|c| c.is_ascii_digit() || c == '.');
    let session = judgement.session_variable.map(|name| format!("in {name}"));
    let facts = [
        ("session", session),
        (
            "version",
            version
                .filter(is_numeric)
                .or(variable_of(|it| it.version.is_some())),
        ),
        ("model", variable_of(|item| item.traits.model.is_some())),
        ("surface", agent.and_then(|agent| agent.surface).map(word)),
        ("invocation", agent.and_then(|it| it.invocation).map(word)),
        (
            "sandboxed",
            agent.filter(|it| it.sandboxed).map(|_| "yes".into()),
        ),
        ("started by", Some(outer.join(", inside "))),
        ("could also be", Some(verdict.ambiguous.join(", "))),
        ("host", verdict.host.as_ref().map(|host| host.name.clone())),
    ];
    let known = facts.into_iter().filter_map(|(label, value)| {
        let value = value.filter(|value| !value.is_empty())?;
        Some((Ink::Plain, vec![label.into(), value]))
    });
    let warn = |warning: &String| (Ink::Yellow, vec!["warning".into(), warning.clone()]);
    known.chain(verdict.warnings.iter().map(warn)).collect()
}

fn tree(judgement: &Judgement, chain: &Chain) -> Vec<Row> {
    let branch = |level: usize, label: &str| match level {
        0 => label.to_owned(),
        _ => format!("{}└ {label}", "  ".repeat((level - 1).min(MAX_INDENT))),
    };
    let mut rows = Vec::new();
    for (index, ancestor) in judgement.ancestors.iter().enumerate().rev() {
        let is_here =
            |item: &&Weighed| item.depth == Some(index + 1) || item.process == Some(index);
        let seen = judgement.evidence.iter().filter(is_here);
        let (ink, note) = match seen.min_by_key(|item| item.role) {
            Some(item) => note_on_agent(item),
            None if chain.terminal_of(index).is_some() => {
                let clients = match chain.snapshot.processes()[index].attached {
                    Some(true) => "; a client is attached",
                    Some(false) => "; nobody is attached",
                    None => "",
                };
                (Ink::Plain, ["owns the terminal", clients].concat())
            }
            None if chain.is_interactive_shell(index) => (Ink::Plain, "interactive shell".into()),
            None if ancestor.is_editor() => (Ink::Plain, "an editor".into()),
            None => (Ink::Plain, String::new()),
        };
        rows.push((ink, vec![branch(rows.len(), &ancestor.label()), note]));
    }
    rows.push((Ink::Plain, vec![branch(rows.len(), "this command")]));
    rows
}

fn note_on_agent(item: &Weighed) -> (Ink, String) {
    let name = item.agent.as_ref().map_or("", |agent| &agent.name);
    match item.uncounted {
        None => (Ink::Green, format!("◀ {name}")),
        Some(Reason::Outer) => (Ink::Yellow, format!("{name}, an outer agent")),
        Some(Reason::Repeat) => (Ink::Plain, format!("{name} again")),
        Some(Reason::PersonAtKeyboard) => (Ink::Yellow, format!("{name}, not at the keyboard")),
        _ if item.role == Role::Host => (Ink::Yellow, format!("{name}, a host")),
        _ => (Ink::Plain, format!("named like {name}")),
    }
}

fn signals(judgement: &Judgement, registry: &Registry) -> Vec<Row> {
    let mut evidence: Vec<_> = judgement.evidence.iter().collect();
    evidence.sort_by_key(|item| match item.uncounted {
        None => 0,
        Some(_) if item.role == Role::Marker => 1,
        Some(_) if item.role == Role::Host => 2,
        Some(_) if item.role == Role::Detail => 3,
        Some(_) => 4,
    });
    let row = |item: &Weighed| {
        let (ink, mark) = match item.uncounted {
            None => (Ink::Green, "✓"),
            Some(_) if item.role == Role::Marker && !item.is_kept() => (Ink::Yellow, "·"),
            Some(_) if matches!(item.role, Role::Marker | Role::Host) => (Ink::Plain, "·"),
            Some(_) => (Ink::Dim, "·"),
        };
        // The score of a signal that cannot count would only mislead.
        let is_scored = item.uncounted.is_none() || item.is_kept();
        let score = is_scored.then(|| format!("{:.2}", item.score));
        let id = item.agent_id().filter(|_| !item.traits.is_unlisted);
        let signal = suspicion::safe_signal(item, &judgement.ancestors, registry);
        let cells = vec![
            format!("{mark} {signal}"),
            id.unwrap_or_default().into(),
            score.unwrap_or_default(),
            item.uncounted.map_or("counted", in_brief).into(),
        ];
        (ink, cells)
    };
    let mut rows: Vec<Row> = evidence.into_iter().map(row).collect();
    rows.dedup_by(|a, b| a.1 == b.1 && a.1[0].ends_with('*'));
    rows
}

fn in_brief(reason: Reason) -> &'static str {
    match reason {
        Reason::Host => "people get it too",
        Reason::Hint => "only a hint",
        Reason::Stdio => "people pipe too",
        Reason::Detail => "a detail",
        Reason::Leftover => "a leftover",
        Reason::ForPeople => "set for people too",
        Reason::ChosenByPerson => "people set it too",
        Reason::PersonAtKeyboard => "a person has the terminal",
        Reason::Repeat => "counted already",
        Reason::Outer => "from an outer agent",
        Reason::Ambiguous => "fits as well",
        Reason::Outranked => "outranked",
        Reason::Unnamed => "names no agent",
        Reason::Overridden => "overridden",
        Reason::SwitchedOff => "switches it off",
        Reason::BelowMinimum => "below the minimum",
    }
}

/// One row for each place where markers entered the chain.
fn origins(judgement: &Judgement, chain: &Chain, names: &Names) -> Vec<Row> {
    let mut places: Vec<(String, Vec<&str>)> = Vec::new();
    let markers = judgement.evidence.iter();
    for item in markers.filter(|item| item.role == Role::Marker) {
        let name = item.variable().and_then(|variable| names.listed(variable));
        let Some((place, name)) = origin(item, chain).zip(name) else {
            continue;
        };
        match places.iter_mut().find(|(known, _)| *known == place) {
            Some((_, names)) if names.contains(&name) => {}
            Some((_, names)) => names.push(name),
            None => places.push((place, vec![name])),
        }
    }
    let row = |(place, names): (String, Vec<&str>)| (Ink::Plain, vec![place, names.join(", ")]);
    places.into_iter().map(row).collect()
}

fn origin(marker: &Weighed, chain: &Chain) -> Option<String> {
    let variable = marker.variable()?;
    let label = |index: usize| Some(chain.ancestors.get(index)?.label());
    let trail = chain.trail(variable);
    Some(match marker.origin {
        // Where nothing was read, the agent's process is only the likely source.
        Origin::At(_) if trail.last_holder.or(trail.first_without).is_none() => return None,
        Origin::At(holder) if trail.reaches(holder) => format!("{} started with", label(holder)?),
        Origin::At(setter)
            if setter == trail.last_holder.map_or(0, |at| at + 1)
                && trail.first_without == Some(setter) =>
        {
            format!("set by {}", label(setter)?)
        }
        Origin::At(_) => match trail.first_without {
            Some(first) => format!("set by {} or below", label(first)?),
            None => format!("{} started with", label(trail.last_holder?)?),
        },
        Origin::Above(holder) => format!("{} started with", label(holder)?),
        Origin::Gone(holder) => format!("{} inherited from an earlier parent", label(holder)?),
        Origin::Outside => "from outside this sandbox".into(),
        Origin::Unknown => return None,
    })
}

/// The rules that let the winner's markers count or, without a winner, that set markers aside.
fn deciding_rules(judgement: &Judgement) -> Vec<Row> {
    let is_deciding = |item: &&Weighed| match judgement.verdict.detected {
        true => item.uncounted.is_none(),
        false => item.uncounted == item.set_aside() || item.doubt().is_some(),
    };
    let markers = judgement
        .evidence
        .iter()
        .filter(|item| item.role == Role::Marker);
    let mut rows: Vec<Row> = Vec::new();
    for ruling in markers.filter(is_deciding).filter_map(|item| item.ruling) {
        let cell = format!(
            "link: {}, keyboard: {}",
            word(ruling.link),
            word(ruling.keyboard)
        );
        let row = (
            Ink::Plain,
            vec![ruling.name.into(), ruling.rule.says.into()],
        );
        if !rows.iter().any(|(_, cells)| *cells == row.1) {
            rows.extend([row, (Ink::Dim, vec![String::new(), cell])]);
        }
    }
    rows
}

fn guard(judgement: &Judgement, registry: &Registry) -> Vec<Row> {
    let Some(suspected) = judgement.suspicion(registry) else {
        return Vec::new();
    };
    // One sentence a line, to keep the lines short.
    let sentences = suspected.message.split_inclusive(". ");
    let rows = sentences.map(|it| (Ink::Yellow, vec![it.trim_end().into()]));
    let signal = (Ink::Dim, vec![format!("Signal: {}", suspected.signal)]);
    rows.chain([signal]).collect()
}

fn remedies(judgement: &Judgement, snapshot: &Snapshot) -> Vec<Row> {
    let is_off = |item: &&Weighed| item.uncounted == Some(Reason::SwitchedOff);
    let switch = judgement.evidence.iter().find(is_off);
    let unset = switch.and_then(|item| Some(format!("unset {}", item.variable()?)));
    let is_any_set_aside = judgement.evidence.iter().any(|it| it.set_aside().is_some());
    let mut remedies = match &unset {
        Some(unset) => vec![("To detect again", &**unset)],
        None if judgement.verdict.detected => vec![
            (
                "You are a person",
                "set DETECT_AGENT=off, though a guard ignores that",
            ),
            (
                "It is another agent",
                "set DETECT_AGENT=<id>; see `detect-agent list`",
            ),
        ],
        // One more marker would be set aside as well.
        None if is_any_set_aside || snapshot.variable(AI_AGENT).is_some() => {
            vec![("An agent runs this", "set DETECT_AGENT=<name> to force it")]
        }
        None => vec![(
            "An agent runs this",
            "set AI_AGENT=<name>, or DETECT_AGENT=<name> to force it",
        )],
    };
    if !judgement.verdict.detected && unset.is_none() {
        remedies.push(("It is on no list", "have it run `detect-agent learn`"));
    }
    remedies.push((
        "To report it",
        "paste the output of `detect-agent snapshot`",
    ));
    let row = |(case, remedy): (&str, &str)| (Ink::Plain, vec![case.into(), remedy.into()]);
    remedies.into_iter().map(row).collect()
}
