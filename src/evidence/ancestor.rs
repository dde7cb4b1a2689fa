//! Finds the signals that a process matches.

use super::description::{self, Description};
use crate::registry::programs::Program;
use crate::registry::{Against, Agent, Callbacks, ProcessSignal, Registry, Role};
use crate::snapshot::{Process, Snapshot};
use std::ops::Range;

/// A process as the rules see it.
#[derive(Debug)]
pub struct Ancestor<'a> {
    pub description: Description,
    pub matches: Vec<Match<'a>>,
}

#[derive(Debug)]
pub struct Match<'a> {
    pub agent: &'a Agent,
    pub signal: &'a ProcessSignal,
    /// The name or path that was tested.
    pub subject: String,
    pub range: Range<usize>,
}

impl Match<'_> {
    pub fn part(&self) -> &str {
        &self.subject[self.range.clone()]
    }

    fn is(&self, role: Role, against: Against) -> bool {
        self.signal.meaning.role == role && self.signal.against == against
    }
}

impl<'a> Ancestor<'a> {
    pub fn new(
        process: &Process,
        snapshot: &Snapshot,
        registry: &'a Registry,
        callbacks: &dyn Callbacks,
    ) -> Self {
        let description = Description::of(process);
        let mut names: Vec<String> = Vec::with_capacity(4);
        for name in description.own_names.iter().chain(&description.runs) {
            if !name.is_empty() && !names.contains(name) {
                names.push(name.clone());
            }
        }
        let mut matches = Vec::new();
        for agent in registry.agents() {
            for signal in agent.process.iter() {
                let is_launcher = |launcher: &str| names.iter().any(|name| name == launcher);
                let launched;
                let subjects = match signal.against {
                    Against::Name => &*names,
                    Against::Executable => std::slice::from_ref(&description.executable),
                    Against::Script if signal.launcher.as_deref().is_some_and(is_launcher) => {
                        launched = description::script_of_launcher(process);
                        launched.as_slice()
                    }
                    Against::Script => &description.scripts,
                };
                for subject in subjects {
                    if let Some(range) = signal.pattern.find(subject, callbacks)
                        && super::has_second_fact(signal.with.as_deref(), snapshot)
                        && matches.len() < super::MAX_EVIDENCE
                    {
                        let subject = subject.clone();
                        matches.push(Match {
                            agent,
                            signal,
                            subject,
                            range,
                        });
                        break;
                    }
                }
            }
        }
        settle_applications(&mut matches);
        Self {
            description,
            matches,
        }
    }

    pub fn has(&self, role: Role) -> bool {
        let mut roles = self.matches.iter().map(|found| found.signal.meaning.role);
        roles.any(|each| each == role)
    }

    pub fn is_vscode(&self) -> bool {
        let description = &self.description;
        description.program == Some(Program::VsCode) || description.vscode_folder.is_some()
    }

    /// Whether people work in it. Every host is such a place.
    pub fn is_editor(&self) -> bool {
        let is_host = self.has(Role::Host) && !self.has(Role::Marker);
        is_host || self.is_vscode() || self.description.program == Some(Program::Editor)
    }

    /// Whether its name shows that people type into the terminals that it opens.
    pub fn is_listed_terminal(&self) -> bool {
        self.is_editor()
            || matches!(
                self.description.program,
                Some(Program::Terminal | Program::Multiplexer)
            )
    }
}

/// A desktop application can share its name with an agent, and can ship that agent.
fn settle_applications(matches: &mut Vec<Match>) {
    let is_application = |found: &Match| found.is(Role::Host, Against::Executable);
    let is_agent_by_path = |found: &Match| found.is(Role::Marker, Against::Executable);
    let has_agent_path = matches.iter().any(is_agent_by_path);
    matches.retain(|found| {
        let is_shipped = || found.subject[found.range.end..].contains("resources/");
        !(is_application(found) && (has_agent_path || is_shipped()))
    });
    if matches.iter().any(is_application) {
        matches.retain(|found| found.signal.meaning.role != Role::Marker);
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::cases::Case;

    #[test]
    fn arguments_and_folders_are_no_programs() {
        for (process, expected) in [
            ("node /usr/bin/gemini", "gemini"),
            ("node /app/node_modules/.bin/codex", "codex"),
            ("node /home/dev/codex", "-"),
            ("node /home/dev/codex [script=/home/dev/codex]", "codex"),
            ("node /usr/bin/codex/", "-"),
            ("node ./claude", "-"),
            ("bun run amp", "-"),
            ("bun amp", "-"),
            ("node --new-flag /usr/bin/claude app.js", "-"),
            ("agent /usr/bin/pi", "-"),
            ("agent /x/@openai/codex/a.js", "-"),
            ("agent /x/cursor-agent/versions/1/index.js", "cursor"),
            (
                "/home/jo/claude [name=/home/jo/claude exe=/usr/bin/node]",
                "-",
            ),
            ("/home/jo/claude-notes/run [name=/home/jo/claude]", "-"),
            ("/usr/bin/claude [exe=/usr/bin/node]", "claude-code"),
        ] {
            assert_eq!(Case::new("", process).summary(), expected, "{process}");
        }
    }

    #[test]
    fn a_common_name_needs_a_second_fact() {
        for (env, process, expected) in [
            ("", "goose", "-"),
            ("AGENT_SESSION_ID=1", "goose", "goose"),
            ("AGENT_SESSION_ID=1", "sh", "-"),
            ("", "node /usr/bin/cn", "-"),
            (
                "",
                "node /usr/bin/cn [script=../@continuedev/cli/cn.js]",
                "continue",
            ),
            ("", "grok", "-"),
            ("", "mini", "-"),
            ("", "interpreter", "-"),
        ] {
            assert_eq!(Case::new(env, process).summary(), expected, "{process}");
        }
    }

    #[test]
    fn words_match_whole() {
        for (name, signals) in [("akiro-build", 0), ("devinfo", 0), ("kiro-term", 1)] {
            assert_eq!(Case::new("", name).judgement().evidence.len(), signals);
        }
    }
}
