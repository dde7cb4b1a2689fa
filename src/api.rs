//! What a Rust program calls.

use crate::detect::{Call, Thoroughness};
use crate::snapshot::Snapshot;
use crate::system::{Environment, OwnEnvironment, Variables, os};
use crate::{ExplainedVerdict, Options, Processes, Suspicion, Verdict, forward, registry};
use std::fmt;
use std::io::IsTerminal;

/// Tells whether an AI coding agent is running this process, and which one.
///
/// It writes nothing, starts no process and remembers nothing. What it could not read is in
/// [`Verdict::warnings`].
pub fn detect_agent() -> Verdict {
    Options::new().detect_agent()
}

/// Whether [`detect_agent`] finds an agent.
pub fn is_running_from_agent() -> bool {
    Options::new().is_running_from_agent()
}

/// For a guard: whether an agent is detected, or the answer is unsure.
///
/// It ignores `DETECT_AGENT=off` and `AGENTHINT_DISABLE`, which an agent can set.
pub fn may_be_agent() -> bool {
    Options::new().may_be_agent()
}

/// For a guard that says why it stops. It is `None` exactly where [`may_be_agent`] is false.
pub fn suspected_agent() -> Option<Suspicion> {
    Options::new().suspected_agent()
}

/// Whether a person can answer a prompt: stdin and stdout are terminals, no agent is running,
/// this is no CI job and `TERM` is not `dumb`.
pub fn can_prompt() -> bool {
    Options::new().can_prompt()
}

/// The verdict of [`detect_agent`], with every signal that was seen and whether it counted.
///
/// ```
/// # use agent_cli_detector::Options;
/// let explained = Options::new().env([("CODEX_THREAD_ID", "t-1")]).explain_detection();
/// let counted = explained.evidence.iter().find(|it| it.counted).unwrap();
/// assert_eq!(counted.signal, "env:CODEX_THREAD_ID");
/// assert_eq!(explained.verdict.agent.unwrap().id, "codex");
/// ```
pub fn explain_detection() -> ExplainedVerdict {
    Options::new().explain_detection()
}

/// Such as `AI-Agent/codex`, for a User-Agent header. `None` without an agent.
///
/// An unlisted name is free text that could be private, so it becomes `other`.
///
/// ```
/// # use agent_cli_detector::Options;
/// let under = |name: &str| Options::new().env([("AI_AGENT", name)]);
/// assert_eq!(under("codex").user_agent_token().unwrap(), "AI-Agent/codex");
/// assert_eq!(under("my-bot").user_agent_token().unwrap(), "AI-Agent/other");
/// assert_eq!(under("my-bot").user_agent_token_with_unlisted().unwrap(), "AI-Agent/my-bot");
/// assert_eq!(under("").user_agent_token(), None);
/// ```
pub fn user_agent_token() -> Option<String> {
    Options::new().user_agent_token()
}

/// Why an option was refused.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// This minimum confidence is not from 0 to 1.
    MinConfidence(f64),
    /// The snapshot cannot be read. The text names the position and the cause.
    Snapshot(String),
    /// The agent file cannot be read. The text names the position and the cause.
    Agents(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::MinConfidence(score) => write!(f, "min_confidence: {score} is not from 0 to 1"),
            Self::Snapshot(cause) => write!(f, "snapshot: {cause}"),
            Self::Agents(cause) => write!(f, "agents: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

impl Options {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Judges these variables instead of this process's. No live process or file is read then, unless
    /// [`pid`](Self::pid), [`include_process_tree`](Self::include_process_tree) or
    /// [`check_filesystem`](Self::check_filesystem) asks for it. So your tests pass under an agent.
    #[must_use]
    pub fn env<Name: Into<String>, Value: Into<String>>(
        mut self,
        variables: impl IntoIterator<Item = (Name, Value)>,
    ) -> Self {
        let own = |(name, value): (Name, Value)| (name.into(), value.into());
        self.env = Some(variables.into_iter().map(own).collect());
        self
    }

    /// Judges the output of `detect-agent snapshot`. Nothing live is read.
    ///
    /// # Errors
    /// [`Error::Snapshot`]
    pub fn snapshot(mut self, json: impl AsRef<[u8]>) -> Result<Self, Error> {
        self.snapshot = Some(Snapshot::from_file(json.as_ref()).map_err(Error::Snapshot)?);
        Ok(self)
    }

    /// Adds the definitions of an agent file, as `detect-agent --agents` does.
    ///
    /// # Errors
    /// [`Error::Agents`]
    pub fn add_agents(mut self, json: impl AsRef<[u8]>) -> Result<Self, Error> {
        let extended = self.registry().with_file(json.as_ref());
        self.agents = Some(extended.map_err(Error::Agents)?);
        Ok(self)
    }

    /// Detects only from this score or [`Level`](crate::Level). The default is 0.
    ///
    /// # Errors
    /// [`Error::MinConfidence`]
    pub fn min_confidence(mut self, minimum: impl Into<f64>) -> Result<Self, Error> {
        let score = minimum.into();
        let checked = registry::checked_score(score);
        self.min_confidence = checked.map_err(|_| Error::MinConfidence(score))?;
        Ok(self)
    }

    /// Lets editors, settings and installed folders detect too. This takes people for agents.
    #[must_use]
    pub fn include_hints(mut self, include: bool) -> Self {
        self.include_hints = include;
        self
    }

    /// Whether to look at ancestor processes. The default is to look.
    #[must_use]
    pub fn include_process_tree(mut self, include: bool) -> Self {
        self.include_process_tree = Some(include);
        self
    }

    /// How much may be read of the ancestors. `DETECT_AGENT_PROCESSES` can only lower it.
    #[must_use]
    pub fn processes(mut self, processes: Processes) -> Self {
        self.processes = processes;
        self
    }

    /// The stream that a prompt will read, for [`can_prompt`](Self::can_prompt). The default is stdin.
    #[must_use]
    pub fn input(mut self, stream: &impl IsTerminal) -> Self {
        self.input_is_terminal = Some(stream.is_terminal());
        self
    }

    /// The stream that a prompt will draw on, for [`can_prompt`](Self::can_prompt). The default is stdout.
    #[must_use]
    pub fn output(mut self, stream: &impl IsTerminal) -> Self {
        self.output_is_terminal = Some(stream.is_terminal());
        self
    }

    /// Whether to look for marker files. The default is to look.
    #[must_use]
    pub fn check_filesystem(mut self, check: bool) -> Self {
        self.check_filesystem = Some(check);
        self
    }

    /// Looks at this process and its ancestors, in place of the caller's ancestors.
    #[must_use]
    pub fn pid(mut self, pid: u32) -> Self {
        self.pid = Some(pid);
        self
    }

    /// How many ancestors to look at: 64 by default, and 1,024 at most.
    #[must_use]
    pub fn max_process_depth(mut self, depth: usize) -> Self {
        self.max_process_depth = Some(depth);
        self
    }

    /// A name or a path that stands in for the parent process.
    #[must_use]
    pub fn parent_process_name(mut self, name: impl Into<String>) -> Self {
        self.parent_process_name = Some(name.into());
        self
    }

    /// [`detect_agent`] with these options.
    pub fn detect_agent(&self) -> Verdict {
        let variables = self.variables();
        let detection = Call::new(self, &variables).detect(Thoroughness::Verdict);
        detection.judgement.verdict
    }

    /// [`is_running_from_agent`] with these options.
    pub fn is_running_from_agent(&self) -> bool {
        self.detect_agent().detected
    }

    /// [`may_be_agent`] with these options. Hints and a minimum confidence do not change it.
    pub fn may_be_agent(&self) -> bool {
        Call::new(self, &self.variables()).may_be_agent()
    }

    /// [`suspected_agent`] with these options.
    pub fn suspected_agent(&self) -> Option<Suspicion> {
        Call::new(self, &self.variables()).suspected_agent()
    }

    /// [`can_prompt`] with these options.
    pub fn can_prompt(&self) -> bool {
        Call::new(self, &self.variables()).can_prompt()
    }

    /// [`explain_detection`] with these options.
    pub fn explain_detection(&self) -> ExplainedVerdict {
        let variables = self.variables();
        let detection = Call::new(self, &variables).detect(Thoroughness::Signals);
        detection.judgement.explanation(self.registry())
    }

    /// [`user_agent_token`] with these options.
    pub fn user_agent_token(&self) -> Option<String> {
        forward::user_agent_token(&self.detect_agent(), false)
    }

    /// The same, but an unlisted name from `AI_AGENT` is sent as it is.
    pub fn user_agent_token_with_unlisted(&self) -> Option<String> {
        forward::user_agent_token(&self.detect_agent(), true)
    }

    fn variables(&self) -> Variables<'_> {
        let environment: &dyn Environment = match &self.env {
            Some(listed) => listed,
            None => &OwnEnvironment,
        };
        Variables::new(environment, os::platform())
    }
}
