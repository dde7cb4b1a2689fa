//! `detect-agent fingerprint`.

use super::Output;
use super::args::Args;
use super::style::{Ink, Style, word};
use crate::detect::Call;
use crate::fingerprint::{self, Fingerprint, Forgotten, HOW_TO_DECLARE, State, Status};
use crate::input::Fallible;
use crate::registry::tiers;

const HOW_TO_PIN: &str = "A declaration counts only where nothing else decides. To overrule the \
    evidence, set DETECT_AGENT=<id> for this one command. In a shell profile, it would make every \
    tool take you for that agent.";

pub fn run(args: &Args, call: Call, style: Style) -> Fallible<Output> {
    let registry = call.options.registry();
    let state = State::locate(
        args.state_dir.as_deref(),
        args.audit_log.as_deref(),
        call.variables,
    );
    if let Some(name) = &args.declare {
        let id = tiers::listed_id(name, registry).map_err(|cause| format!("--declare: {cause}"))?;
        let declared = fingerprint::declare(id, args.reason.as_deref(), &state, registry)?;
        let about = format!("Declared {id}. It applies where no pin, process or marker decides.");
        let text = style.paragraph("", &about) + &path(&declared.file, style);
        return Ok(report(&declared, text, &declared.warnings, args));
    }
    if args.forget {
        let result = fingerprint::forget(&state, registry)?;
        let text = forgotten(&result, style);
        return Ok(report(&result, text, &result.warnings, args));
    }
    let result =
        fingerprint::fingerprint(call, &state, args.session.as_deref(), args.force_redetect)?;
    let mut text = headline(&result, style);
    text.extend(args.verbose.then(|| details(&result, style)));
    Ok(Output {
        code: u8::from(result.id.is_none()),
        ..report(&result, text, &result.warnings, args)
    })
}

/// The JSON holds its warnings itself.
fn report(json: &impl serde::Serialize, text: String, warnings: &[String], args: &Args) -> Output {
    match args.json {
        true => Output::json(json),
        false => Output::success(text).with_warnings(warnings),
    }
}

/// On a line of its own, and never wrapped.
fn path(path: &str, style: Style) -> String {
    format!("  {}\n", style.paint(Ink::Plain, path))
}

fn forgotten(result: &Forgotten, style: Style) -> String {
    let own = if result.forgotten {
        "The declaration is forgotten."
    } else {
        "Nothing was declared."
    };
    match &result.left_alone {
        Some(file) => {
            format!("{own}\nLintel's file is left alone, and still applies:\n") + &path(file, style)
        }
        None => format!("{own}\n"),
    }
}

fn headline(result: &Fingerprint, style: Style) -> String {
    let Some((id, source)) = result.id.as_ref().zip(result.source) else {
        let probe = result
            .steps
            .iter()
            .find(|step| step.name == "probe" && step.status == Status::NoMatch);
        let why = probe
            .or(result.steps.first())
            .map(|step| &*step.detail)
            .unwrap_or_default();
        let refusal = format!("Cannot tell which CLI hosts this session: {why}.");
        return style.paragraph("", &refusal)
            + &style.paragraph("", result.help.unwrap_or_default());
    };
    let how = word(source)
        + if result.weak {
            ", weak: hints only"
        } else if result.cached {
            ", cached"
        } else {
            ""
        };
    format!("{} ({how})\n", style.paint(Ink::Green, id))
}

fn details(result: &Fingerprint, style: Style) -> String {
    let steps = result.steps.iter().map(|step| {
        let ink = match step.status {
            Status::Matched => Ink::Green,
            Status::NoMatch => Ink::Plain,
            Status::Skipped => Ink::Dim,
        };
        (
            ink,
            vec![
                format!("{}. {}", step.step, step.name),
                word(step.status),
                step.detail.clone(),
            ],
        )
    });
    let can = result.capabilities;
    let capabilities = [
        ("ask the user", &can.ask_user),
        ("subagents", &can.subagents),
        ("browser", &can.browser),
        ("MCP", &can.mcp),
        ("hooks", &can.hooks),
    ]
    .map(|(name, capability)| {
        (
            Ink::Plain,
            vec![
                name.into(),
                capability.support.into(),
                capability.note.into(),
            ],
        )
    });
    [
        style.heading("Steps"),
        style.table("  ", &steps.collect::<Vec<_>>()),
        style.heading("Cache file"),
        match &result.cache_file {
            Some(file) => path(file, style),
            None => style.paragraph(
                "  ",
                "none: there is no session, or the cache is not in use",
            ),
        },
        style.heading(&format!("Capabilities of the tier {}", result.tier)),
        style.table("  ", &capabilities),
        style.heading("To override"),
        style.paragraph("  ", HOW_TO_DECLARE),
        style.paragraph("  ", HOW_TO_PIN),
    ]
    .concat()
}
