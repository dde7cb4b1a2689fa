//! The command's flags.

use super::env::{Format, Syntax};
use crate::input::Fallible;
use crate::options::Options;
use crate::registry::{self, Level};
use crate::system::{Stream, os};
use lexopt::prelude::*;
use std::ffi::{OsStr, OsString};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Command {
    #[default]
    Detect,
    List,
    Snapshot,
    Learn,
    Env,
    Fingerprint,
}

#[derive(Clone, Copy)]
pub enum Field {
    Id,
    Name,
    Session,
    Instance,
    Host,
    Version,
    Model,
    Surface,
    Invocation,
    Sandboxed,
    Unlisted,
}

pub enum Request {
    Run(Box<Args>),
    /// Help, or the version.
    Show(&'static str),
}

#[derive(Default)]
pub struct Args {
    pub command: Command,
    pub json: bool,
    pub quiet: bool,
    pub explain: bool,
    pub print: Option<Field>,
    pub can_prompt: bool,
    pub may_be_agent: bool,
    pub no_agent: bool,
    pub unlisted: bool,
    pub id: Option<String>,
    /// Without what `agents` and `replay` will read from their files.
    pub options: Options,
    pub agents: Vec<String>,
    pub replay: Option<String>,
    pub format: Format,
    pub verbose: bool,
    pub force_redetect: bool,
    pub session: Option<String>,
    pub declare: Option<String>,
    pub reason: Option<String>,
    pub forget: bool,
    pub state_dir: Option<String>,
    pub audit_log: Option<String>,
}

const SUBCOMMANDS: [(&str, Command); 5] = [
    ("list", Command::List),
    ("snapshot", Command::Snapshot),
    ("learn", Command::Learn),
    ("env", Command::Env),
    ("fingerprint", Command::Fingerprint),
];

const FORMATS: [(&str, Format); 6] = [
    ("shell", Format::Script(Syntax::Shell)),
    ("fish", Format::Script(Syntax::Fish)),
    ("powershell", Format::Script(Syntax::PowerShell)),
    ("docker", Format::Script(Syntax::Docker)),
    ("json", Format::Json),
    ("names", Format::Names),
];

const FIELDS: [(&str, Field); 12] = [
    ("id", Field::Id),
    ("name", Field::Name),
    ("session", Field::Session),
    ("sessionId", Field::Session),
    ("instanceId", Field::Instance),
    ("host", Field::Host),
    ("version", Field::Version),
    ("model", Field::Model),
    ("surface", Field::Surface),
    ("invocation", Field::Invocation),
    ("sandboxed", Field::Sandboxed),
    ("unlisted", Field::Unlisted),
];

const STREAMS: [(&str, Stream); 3] = [
    ("stdin", Stream::Stdin),
    ("stdout", Stream::Stdout),
    ("stderr", Stream::Stderr),
];

/// Each flag with the one that it needs.
const NEEDS: [(&str, &str); 3] = [
    ("reason", "declare"),
    ("input", "can-prompt"),
    ("output", "can-prompt"),
];

const CONFLICTS: [(&str, &[&str]); 7] = [
    ("unlisted", &["replay"]),
    ("forget", &["declare"]),
    ("print", &["json", "explain"]),
    ("can-prompt", &["json", "print", "may-be-agent", "no-agent"]),
    ("may-be-agent", NOT_FOR_GUARDS),
    ("no-agent", NOT_FOR_GUARDS),
    ("no-agent", &["may-be-agent"]),
];

const NOT_FOR_GUARDS: &[&str] = &["print", "min-confidence", "include-hints"];

impl Command {
    fn name(self) -> Option<&'static str> {
        let named = SUBCOMMANDS.iter().find(|(_, command)| *command == self);
        named.map(|(name, _)| *name)
    }

    fn help(self) -> &'static str {
        match self {
            Self::Detect => include_str!("help/detect.txt"),
            Self::List => include_str!("help/list.txt"),
            Self::Snapshot => include_str!("help/snapshot.txt"),
            Self::Learn => include_str!("help/learn.txt"),
            Self::Env => include_str!("help/env.txt"),
            Self::Fingerprint => include_str!("help/fingerprint.txt"),
        }
    }

    fn takes(self, flag: &str) -> bool {
        use Command::{Detect, Env, Fingerprint, Learn, List, Snapshot};
        match flag {
            "json" => true,
            "id" => self == Learn,
            _ if self == Learn => false,
            "agents" => true,
            "quiet" => matches!(self, Detect | Fingerprint),
            "explain" | "print" | "input" | "output" => self == Detect,
            "can-prompt" | "may-be-agent" | "no-agent" => self == Detect,
            "min-confidence" | "include-hints" => matches!(self, Detect | Env),
            "no-process-tree" => self != List,
            // A replayed answer must not enter this machine's cache.
            "replay" => !matches!(self, List | Fingerprint),
            "format" => self == Env,
            "unlisted" => self == Snapshot,
            _ => self == Fingerprint,
        }
    }
}

fn subcommand(word: &OsStr) -> Option<Command> {
    let named = SUBCOMMANDS.iter().find(|(name, _)| word == *name);
    named.map(|(_, command)| *command)
}

pub fn parse(arguments: Vec<OsString>) -> Fallible<Request> {
    let mut args = Args::default();
    match read(lexopt::Parser::from_args(arguments), &mut args) {
        Ok(Some(text)) => Ok(Request::Show(text)),
        Ok(None) => Ok(Request::Run(Box::new(args))),
        Err(cause) => Err(match args.command.name() {
            Some(name) => format!("{cause} (see {name} --help)"),
            None => format!("{cause} (see --help)"),
        }),
    }
}

/// Fills `args`, or returns a text to show instead of running the command.
fn read(
    mut parser: lexopt::Parser,
    args: &mut Args,
) -> Result<Option<&'static str>, lexopt::Error> {
    let mut flags = Vec::new();
    while let Some(argument) = parser.next()? {
        let flag = match argument {
            Short('h') | Long("help") => return Ok(Some(help(&mut parser, args.command))),
            Value(word) if word == "help" => return Ok(Some(help(&mut parser, args.command))),
            Short('V') | Long("version") => {
                return Ok(Some(concat!(env!("CARGO_PKG_VERSION"), "\n")));
            }
            Short('q') => "quiet".to_owned(),
            Long(flag) => flag.to_owned(),
            Value(word) if args.command == Command::Detect => {
                args.command =
                    subcommand(&word).ok_or_else(|| format!("unknown command {word:?}"))?;
                continue;
            }
            _ => return Err(argument.unexpected()),
        };
        let mut value = || -> Result<String, lexopt::Error> {
            let value = parser.value()?.string()?;
            if value.is_empty() {
                Err(format!("--{flag} needs a value").into())
            } else {
                Ok(value)
            }
        };
        match &*flag {
            "json" => (args.json, args.format) = (true, Format::Json),
            "quiet" => args.quiet = true,
            "explain" => args.explain = true,
            "print" => args.print = Some(choose(&flag, &value()?, &FIELDS)?),
            "can-prompt" => args.can_prompt = true,
            "may-be-agent" => args.may_be_agent = true,
            "no-agent" => args.no_agent = true,
            "input" => {
                args.options.input_is_terminal =
                    Some(os::is_terminal(choose(&flag, &value()?, &STREAMS)?))
            }
            "output" => {
                args.options.output_is_terminal =
                    Some(os::is_terminal(choose(&flag, &value()?, &STREAMS)?))
            }
            "id" => args.id = Some(value()?),
            "unlisted" => args.unlisted = true,
            "min-confidence" => args.options.min_confidence = min_confidence(&value()?)?,
            "include-hints" => args.options.include_hints = true,
            "no-process-tree" => args.options.include_process_tree = Some(false),
            "agents" => args.agents.push(value()?),
            "replay" => args.replay = Some(value()?),
            "format" => args.format = choose(&flag, &value()?, &FORMATS)?,
            "verbose" => args.verbose = true,
            "force-redetect" => args.force_redetect = true,
            "session" => args.session = Some(value()?),
            "declare" => args.declare = Some(value()?),
            "reason" => args.reason = Some(value()?),
            "forget" => args.forget = true,
            "state-dir" => args.state_dir = Some(value()?),
            "audit-log" => args.audit_log = Some(value()?),
            _ => return Err(lexopt::Error::UnexpectedOption(format!("--{flag}"))),
        }
        flags.push(flag);
    }
    check(args.command, &flags)?;
    Ok(None)
}

/// The help for the command that is named next, or else for the one that was named before.
fn help(parser: &mut lexopt::Parser, command: Command) -> &'static str {
    let named_after = parser.value().ok().and_then(|word| subcommand(&word));
    named_after.unwrap_or(command).help()
}

fn check(command: Command, flags: &[String]) -> Fallible<()> {
    if let Some(flag) = flags.iter().find(|flag| !command.takes(flag)) {
        let owner = SUBCOMMANDS.iter().find(|(_, other)| other.takes(flag));
        return Err(match (command.name(), owner) {
            (None, Some((owner, _))) => format!("--{flag} needs the command {owner}"),
            (name, _) => format!("--{flag} does not go with {}", name.unwrap_or_default()),
        });
    }
    let is_given = |wanted: &str| flags.iter().any(|flag| flag == wanted);
    if let Some((flag, other)) = NEEDS
        .iter()
        .find(|(flag, other)| is_given(flag) && !is_given(other))
    {
        return Err(format!("--{flag} needs --{other}"));
    }
    for (flag, others) in CONFLICTS.iter().filter(|(flag, _)| is_given(flag)) {
        if let Some(other) = others.iter().find(|other| is_given(other)) {
            return Err(format!("--{flag} does not go with --{other}"));
        }
    }
    Ok(())
}

fn min_confidence(value: &str) -> Fallible<f64> {
    let score = || registry::checked_score(value.parse().ok()?).ok();
    Level::named(value)
        .map(f64::from)
        .or_else(score)
        .ok_or_else(|| {
            format!(
                "--min-confidence takes a score from 0 to 1, or low, medium or high, not {value:?}"
            )
        })
}

fn choose<T: Copy>(flag: &str, value: &str, choices: &[(&str, T)]) -> Fallible<T> {
    if let Some((_, choice)) = choices.iter().find(|(name, _)| *name == value) {
        return Ok(*choice);
    }
    let mut names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
    let last = names.pop().unwrap_or_default();
    let names = names.join(", ");
    Err(format!("--{flag} takes {names} or {last}, not {value:?}"))
}
