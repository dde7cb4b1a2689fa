//! What must hold for any input. The fuzz targets and the property tests both run these checks.

use crate::detect::{Call, Thoroughness};
use crate::options::Options;
use crate::redact::redact;
use crate::snapshot::{Platform, Process, Snapshot};
use crate::system::Variables;
use crate::system::layouts::windows_parameters::{Memory, Parameters};
use crate::system::layouts::{macos_arguments, macos_record, windows_command_line, windows_table};
use crate::text;
use crate::verdict::Verdict;

/// The verdict on a snapshot, and its redacted form.
pub(crate) fn judge(snapshot: &Snapshot, options: &Options) -> (Verdict, Snapshot) {
    let options = Options {
        snapshot: Some(snapshot.clone()),
        ..options.clone()
    };
    let no_variables = Vec::new();
    let variables = Variables::new(&no_variables, Platform::Linux);
    let call = Call::new(&options, &variables);
    let detection = call.detect(Thoroughness::Verdict);
    let redacted = redact(&detection, &call.rules());
    (detection.judgement.verdict, redacted)
}

pub(crate) fn assert_replays(snapshot: &Snapshot, options: &Options) {
    let summary = |verdict: Verdict| {
        let agent = verdict.agent.map(|it| (it.id, it.surface, it.invocation));
        (
            agent,
            verdict.confidence,
            verdict.unsure,
            verdict.outer,
            verdict.host,
        )
    };
    let (before, redacted) = judge(snapshot, options);
    let (after, _) = judge(&redacted, options);
    assert_eq!(
        summary(after),
        summary(before),
        "\n{snapshot:?}\n{redacted:?}"
    );
}

/// Whatever `AI_AGENT` or `AGENT` holds, only a clean id and version come out.
pub fn agent_name(value: &str) {
    for variable in ["AI_AGENT", "AGENT"] {
        let verdict = Options::new().env([(variable, value)]).detect_agent();
        if let Some(agent) = verdict.agent {
            assert!(text::fits_id(&agent.id));
            assert!(text::is_made_of(&agent.version.unwrap_or_default(), b".+-"));
        }
    }
}

/// Any process can be judged, and its redacted form gives the same answer.
/// The lines are its name, its executable and its arguments.
pub fn command_line(text: &str) {
    let mut lines = text.split('\n').map(String::from);
    let process = Process {
        name: lines.next().unwrap_or_default(),
        exe: lines.next().filter(|exe| !exe.is_empty()),
        argv: lines.collect(),
        ..Process::default()
    };
    let snapshot = Snapshot {
        ancestors: Some(vec![process]),
        ..Snapshot::default()
    };
    assert_replays(&snapshot, &Options::new());
}

/// Any bytes are either refused with a cause or usable, as a snapshot and as definitions.
pub fn files(bytes: &[u8]) {
    let small = r#"{"env":{"A":"a"},"ancestors":[{"name":"a"}]}"#;
    let base = Options::new().include_hints(true).snapshot(small).unwrap();
    for read in [base.clone().snapshot(bytes), base.add_agents(bytes)] {
        match read {
            Ok(options) => {
                let (verdict, _) = judge(options.snapshot.as_ref().unwrap(), &options);
                let mut scores = verdict.confidence.iter().map(|it| it.score);
                assert!(scores.all(|score| (0.0..=1.0).contains(&score)));
            }
            Err(error) => assert!(!error.to_string().ends_with(": ")),
        }
    }
}

impl Memory for &[u8] {
    fn read(&self, address: u64, length: usize) -> Option<Vec<u8>> {
        let rest = self.get(usize::try_from(address).ok()?..)?;
        rest.get(..length).map(Vec::from)
    }
}

/// Whatever a system tells of a process, each parser returns, and an environment holds only variables.
pub fn system(bytes: &[u8]) {
    let mut environments = Vec::new();
    if let Some(arguments) = macos_arguments::Arguments::parse(bytes) {
        let _ = (arguments.path(), arguments.argv());
        environments.extend(arguments.environment());
    }
    for pointer_bytes in [4, 8] {
        if let Some(parameters) = Parameters::find(&bytes, 0, pointer_bytes) {
            let _ = parameters.command_line();
            environments.extend(parameters.environment());
        }
    }
    let _ = (
        macos_record::Record::parse(bytes, 0),
        windows_table::find(bytes, 0),
    );
    let _ = windows_command_line::split(&String::from_utf8_lossy(bytes));
    #[cfg(target_os = "linux")]
    {
        use crate::system::processes::{parse_command_line, parse_environment, parse_stat};
        let _ = (parse_stat(bytes), parse_command_line(bytes));
        environments.extend(parse_environment(bytes));
    }
    assert!(
        environments
            .concat()
            .iter()
            .all(|entry| entry.contains('='))
    );
}
