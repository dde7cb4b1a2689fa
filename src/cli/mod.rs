//! The `detect-agent` command. It returns its output, so that Node, WebAssembly and the standalone
//! binary all run the same code.

mod args;
mod env;
mod explain;
#[cfg(not(target_family = "wasm"))]
mod fingerprint;
mod learn;
mod list;
mod style;

use crate::detect::{Call, Thoroughness};
use crate::input::{self, Fallible};
use crate::options::Options;
use crate::snapshot::Snapshot;
use crate::system::{Environment, OwnEnvironment, Stream, Variables, os};
use crate::verdict::Verdict;
use crate::{redact, text};
use args::{Args, Command, Field, Request};
use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use style::{Style, word};

#[derive(Debug, Default, serde::Serialize)]
pub struct Output {
    pub stdout: String,
    pub stderr: String,
    pub code: u8,
}

impl Output {
    pub fn failure(cause: &str) -> Self {
        Self {
            stderr: diagnostic(cause),
            code: 2,
            ..Self::default()
        }
    }

    fn success(stdout: String) -> Self {
        Self {
            stdout,
            ..Self::default()
        }
    }

    fn status(code: u8) -> Self {
        Self {
            code,
            ..Self::default()
        }
    }

    fn json(value: &impl serde::Serialize) -> Self {
        Self::success(text::to_json(value) + "\n")
    }

    fn with_warnings(mut self, warnings: &[String]) -> Self {
        self.stderr.extend(
            warnings
                .iter()
                .map(|warning| diagnostic(&format!("warning: {warning}"))),
        );
        self
    }
}

fn diagnostic(message: &str) -> String {
    format!("detect-agent: {}\n", text::printable(message))
}

/// Runs the `detect-agent` command on this process's arguments, and prints its output.
pub fn run_command() -> ExitCode {
    let mut output = run(std::env::args_os().skip(1).collect(), &OwnEnvironment);
    if let Err(error) = io::stdout().write_all(output.stdout.as_bytes())
        && error.kind() != ErrorKind::BrokenPipe
    {
        output = Output::failure(&format!("cannot write the output: {error}"));
    }
    // There is nowhere left to report a failure of stderr.
    let _ = io::stderr().write_all(output.stderr.as_bytes());
    ExitCode::from(output.code)
}

/// `arguments` leaves out the program's name.
pub fn run(arguments: Vec<OsString>, environment: &dyn Environment) -> Output {
    let variables = Variables::new(environment, os::platform());
    let args = match args::parse(arguments) {
        Ok(Request::Run(args)) => args,
        Ok(Request::Show(text)) => return Output::success(text.into()),
        Err(cause) => return Output::failure(&cause),
    };
    match execute(&args, &variables) {
        Ok(output) if args.quiet => Output::status(output.code),
        Ok(output) => output,
        Err(cause) => Output::failure(&cause),
    }
}

fn execute(args: &Args, variables: &Variables) -> Fallible<Output> {
    let options = options_of(args)?;
    let (call, registry) = (Call::new(&options, variables), options.registry());
    let style = || Style::new(os::is_terminal(Stream::Stdout), variables);
    Ok(match args.command {
        Command::List if args.json => Output::json(&list::entries(registry)),
        Command::List => Output::success(list::table(registry, style())),
        Command::Snapshot => snapshot(call, args),
        Command::Learn => learn::run(call, args.id.as_deref())?,
        Command::Env => env::run(call, args.format),
        #[cfg(not(target_family = "wasm"))]
        Command::Fingerprint => fingerprint::run(args, call, style())?,
        #[cfg(target_family = "wasm")]
        Command::Fingerprint => return Err(os::NEEDS_ADDON.into()),
        Command::Detect if args.can_prompt => can_prompt(call, args.explain),
        Command::Detect if args.may_be_agent || args.no_agent => guard(call, args),
        Command::Detect => verdict(call, args, style),
    })
}

fn options_of(args: &Args) -> Fallible<Options> {
    let mut options = args.options.clone();
    for path in &args.agents {
        let extended = read_file(path, |bytes| options.registry().with_file(bytes))?;
        options.agents = Some(extended);
    }
    if let Some(path) = &args.replay {
        options.snapshot = Some(read_file(path, Snapshot::from_file)?);
    }
    Ok(options)
}

fn snapshot(call: Call, args: &Args) -> Output {
    let mut detection = call.detect(Thoroughness::Signals);
    if let Some(live) = detection.live.as_mut().filter(|_| args.unlisted) {
        redact::note_added_variables(&mut detection.snapshot, live, call.variables);
    }
    let mut redacted = redact::redact(&detection, &call.rules());
    if !args.unlisted {
        redact::hide_unlisted_agents(&mut redacted, &detection.judgement);
    }
    let json = text::to_indented_json(&redacted);
    Output::success(json + "\n").with_warnings(&detection.judgement.verdict.warnings)
}

fn can_prompt(call: Call, explain: bool) -> Output {
    match call.why_no_prompt() {
        Some(cause) => answer(false, &format!("No prompt: {cause}."), explain),
        None => answer(true, "A person can answer a prompt.", explain),
    }
}

/// A crash of Node exits 1 too, so a script's guard needs the question whose yes lets it through.
fn guard(call: Call, args: &Args) -> Output {
    let suspected = call.suspected_agent();
    let is_yes = suspected.is_some() == args.may_be_agent;
    if args.json {
        let code = u8::from(!is_yes);
        return Output {
            code,
            ..Output::json(&suspected)
        };
    }
    let message = suspected.map(|it| format!("{} Signal: {}", it.message, it.signal));
    let message = message.unwrap_or("There is no sign of an agent.".into());
    answer(is_yes, &message, args.explain)
}

fn answer(is_yes: bool, reason: &str, explain: bool) -> Output {
    let stdout = explain.then(|| text::printable(reason) + "\n");
    Output {
        stdout: stdout.unwrap_or_default(),
        ..Output::status(u8::from(!is_yes))
    }
}

fn verdict(call: Call, args: &Args, style: impl Fn() -> Style) -> Output {
    let detection = call.detect(match args.explain {
        true => Thoroughness::Signals,
        false => Thoroughness::Verdict,
    });
    let verdict = &detection.judgement.verdict;
    let registry = call.options.registry();
    let output = match (args.json, args.explain) {
        (true, true) => Output::json(&detection.judgement.explanation(registry)),
        (true, false) => Output::json(verdict),
        (false, true) => Output::success(explain::report(&detection, registry, style())),
        (false, false) => {
            let line = match args.print {
                Some(field) => one_value(verdict, field).unwrap_or_default(),
                None => explain::headline(verdict, style()) + "\n",
            };
            Output::success(line).with_warnings(&verdict.warnings)
        }
    };
    Output {
        code: u8::from(!verdict.detected),
        ..output
    }
}

fn one_value(verdict: &Verdict, field: Field) -> Option<String> {
    let agent = verdict.agent.as_ref();
    let value = match field {
        Field::Id => agent?.id.clone(),
        Field::Name => agent?.name.clone(),
        Field::Session => agent?.session_id.clone()?,
        Field::Instance => agent?.instance_id.clone()?,
        Field::Host => verdict.host.as_ref()?.id.clone(),
        Field::Version => agent?.version.clone()?,
        Field::Model => agent?.model.clone()?,
        Field::Surface => word(agent?.surface?),
        Field::Invocation => word(agent?.invocation?),
        Field::Sandboxed => agent?.sandboxed.then(|| "true".into())?,
        Field::Unlisted => agent?.unlisted.then(|| "true".into())?,
    };
    Some(text::printable(&value) + "\n")
}

fn read_file<T>(path: &str, parse: impl Fn(&[u8]) -> Fallible<T>) -> Fallible<T> {
    // One byte more shows that the file is past the limit, without reading the rest.
    let bytes = os::read(path, input::MAX_FILE_BYTES + 1)
        .map_err(|error| format!("cannot read it: {error}"));
    let name = if path == "-" { "standard input" } else { path };
    bytes
        .and_then(|bytes| parse(&bytes))
        .map_err(|cause| format!("{name}: {cause}"))
}

/// What `--explain --replay` prints for a snapshot.
#[cfg(test)]
pub fn explanation(snapshot: &Snapshot) -> String {
    let mut args = Args {
        explain: true,
        ..Args::default()
    };
    args.options.snapshot = Some(snapshot.clone());
    let no_variables = Vec::new();
    let variables = Variables::new(&no_variables, os::platform());
    execute(&args, &variables).unwrap().stdout
}
