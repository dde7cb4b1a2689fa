//! The options of a detection. They have the same names in Rust, in JavaScript and in the core.

use crate::registry::Registry;
use crate::snapshot::Snapshot;

/// How to detect. The default is what [`detect_agent`](crate::detect_agent) does.
///
/// ```
/// use agent_cli_detector::{Level, Options};
///
/// let options = Options::new()
///     .env([("CODEX_CI", "1")])
///     .min_confidence(Level::High)?;
/// assert_eq!(options.detect_agent().agent.unwrap().id, "codex");
/// # Ok::<(), agent_cli_detector::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(binding, derive(serde::Deserialize))]
#[cfg_attr(binding, serde(default, rename_all = "camelCase"))]
pub struct Options {
    #[cfg_attr(binding, serde(skip))]
    pub(crate) env: Option<Vec<(String, String)>>,
    #[cfg_attr(binding, serde(skip))]
    pub(crate) snapshot: Option<Snapshot>,
    pub(crate) pid: Option<u32>,
    pub(crate) max_process_depth: Option<usize>,
    pub(crate) include_process_tree: Option<bool>,
    pub(crate) parent_process_name: Option<String>,
    pub(crate) check_filesystem: Option<bool>,
    pub(crate) include_hints: bool,
    pub(crate) min_confidence: f64,
    #[cfg_attr(binding, serde(skip))]
    pub(crate) agents: Option<Registry>,
    pub(crate) processes: Processes,
    pub(crate) input_is_terminal: Option<bool>,
    pub(crate) output_is_terminal: Option<bool>,
    /// Why an addon that is installed did not load. WebAssembly answers in its place.
    pub(crate) addon_fault: Option<String>,
    /// The commands that the caller's own process reader gave, nearest first. They replace the system's.
    pub(crate) ancestors: Option<Vec<String>>,
    #[cfg(binding)]
    pub(crate) include_unlisted: bool,
}

/// How much may be read of other processes.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[cfg_attr(binding, derive(serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Processes {
    /// Beside a marker, also which markers they started with and which terminals they hold.
    #[default]
    All,
    /// Their names and arguments alone: no environment, memory or open file is looked at.
    Names,
}

impl Options {
    pub(crate) fn registry(&self) -> &Registry {
        self.agents.as_ref().unwrap_or(Registry::built_in())
    }
}
