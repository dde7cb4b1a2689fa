//! What a process sees, as plain data. It is also the format of `detect-agent snapshot`.

mod written;

use crate::input::{self, Fallible, FormatVersion};
use crate::text;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Bound::{Included, Unbounded};

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", try_from = "written::WrittenSnapshot")]
pub struct Snapshot {
    pub version: FormatVersion,
    pub platform: Platform,
    /// On Windows the names are upper case.
    pub env: Table,
    /// Nearest first. `None` is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ancestors: Option<Vec<Process>>,
    /// The ancestors could not all be read, so an agent may be hidden.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub incomplete: bool,
    /// A variable could not be read, so a marker may be missing from `env`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unread_variables: bool,
    /// A marker file or a parent's script was not read, as on a network mount.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unread_files: bool,
    /// The variables that this process did not start with, as when it has loaded a `.env` file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub added_by_self: Vec<String>,
    /// The variables that hold an agent's pid, where no such process exists.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gone_pids: Vec<String>,
    /// The variables in `env` that this process lacks, but that its sandbox's first process started with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub from_sandbox: Vec<String>,
    /// Listed files that exist, spelt as the registry spells them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdin_tty: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stdout_tty: Option<bool>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase", expecting = "a process")]
pub struct Process {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exe: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub argv: Vec<String>,
    /// An interpreter's script, where that is known to be a file. For a link, its target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
    /// The markers that it started with, at their present values. `None` is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_with: Option<Vec<String>>,
    /// What the next process down is to it. `None` is unknown, as on Windows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub child: Option<Child>,
    /// It is PID 1, of the machine or of a sandbox.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub init: bool,
    /// The variables for an agent's pid that hold this process's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pid_in: Vec<String>,
    /// This command, or an editor that runs it, has this process's terminal on stdin and stdout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shares_terminal: Option<bool>,
    /// It is a multiplexer, and has a client or has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attached: Option<bool>,
    /// It is a person's shell, and the command's stdout is its terminal or is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shows_output: Option<bool>,
    /// The entry of `modelSdks` in `programs.json` that its installed package depends on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model_sdk: Option<String>,
    /// It has the terminal in raw mode and in the foreground. The command has none, and its output is kept.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub full_screen: bool,
    /// The name of the Python distribution that installed its script, once that has been read.
    #[serde(skip)]
    pub distribution: Option<String>,
    /// Known for a live process only.
    #[serde(skip)]
    pub pid: Option<u32>,
    /// Known for a live process only, in the system's own unit.
    #[serde(skip)]
    pub started: Option<u64>,
    /// Whether a live process is in the foreground of its controlling terminal. `None` where it has none.
    #[serde(skip)]
    pub is_in_foreground: Option<bool>,
    /// With `snapshot --unlisted`: the names of the variables that it added.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub added: Option<Vec<String>>,
}

/// What sessions and process groups show about a parent and its child.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Child {
    /// It leads a session that has a terminal, so the parent owns that terminal.
    Terminal,
    /// It has its own process group in the parent's terminal, as an interactive shell arranges.
    Job,
    /// Its session is neither its own nor the parent's, so its first parent has gone.
    Adopted,
    Plain,
}

/// Node's names. Only Windows has rules of its own.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    #[default]
    Linux,
    Darwin,
    Win32,
    Other,
}

/// Text by name, such as variables.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Table(BTreeMap<String, String>);

impl Table {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (&**name, &**text))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// The entries that a name, or a prefix followed by `*`, stands for.
    pub fn select(&self, name: &str) -> Vec<(&str, &str)> {
        let Some(prefix) = name.strip_suffix('*') else {
            let entry = self.0.get_key_value(name);
            return Vec::from_iter(entry.map(|(name, text)| (&**name, &**text)));
        };
        let rest = self.0.range::<str, _>((Included(prefix), Unbounded));
        let selected = rest.take_while(|(name, _)| name.starts_with(prefix));
        selected.map(|(name, text)| (&**name, &**text)).collect()
    }
}

impl<Name: Into<String>, Text: Into<String>> FromIterator<(Name, Text)> for Table {
    fn from_iter<I: IntoIterator<Item = (Name, Text)>>(entries: I) -> Self {
        let mut table = Self::default();
        let own = |(name, text): (Name, Text)| (name.into(), text.into());
        table.0.extend(entries.into_iter().map(own));
        table
    }
}

impl Process {
    /// A process of which only a name or a path is known.
    pub fn from_command(command: String) -> Self {
        Self {
            name: command,
            ..Self::default()
        }
    }
}

impl Platform {
    /// The spelling under which a variable is kept: Windows ignores case.
    pub fn variable_key(self, name: &str) -> Cow<'_, str> {
        match self {
            Self::Win32 => name.to_ascii_uppercase().into(),
            _ => name.into(),
        }
    }

    /// Each variable's spelling, by its key. Of two spellings of one key, upper case wins.
    pub fn spellings(self, mut names: Vec<String>) -> Table {
        names.sort_unstable();
        let keyed = |name: String| (self.variable_key(&name).into_owned(), name);
        names.into_iter().rev().map(keyed).collect()
    }
}

impl Snapshot {
    /// Reads a snapshot, or a corpus case that holds one.
    ///
    /// # Errors
    /// Names the position and the cause.
    pub fn from_file(bytes: &[u8]) -> Fallible<Self> {
        input::parse_json(&input::decode(bytes)?)
    }

    /// Nearest first, and none where they are unknown.
    pub fn processes(&self) -> &[Process] {
        self.ancestors.as_deref().unwrap_or_default()
    }

    /// The ancestor at `index`, to note a fact about it.
    pub fn process_mut(&mut self, index: usize) -> &mut Process {
        &mut self.ancestors.get_or_insert_default()[index]
    }

    /// A variable as it is, even where its value means unset.
    pub fn raw_variable(&self, name: &str) -> Option<&str> {
        self.env.get(&self.platform.variable_key(name))
    }

    /// A variable that is set.
    pub fn variable(&self, name: &str) -> Option<&str> {
        self.raw_variable(name).filter(|value| text::is_set(value))
    }

    /// The set variables that a name, or a prefix followed by `*`, stands for.
    pub fn variables<'a>(
        &'a self,
        name: &str,
    ) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let selected = self.env.select(&self.platform.variable_key(name));
        selected
            .into_iter()
            .filter(|(_, value)| text::is_set(value))
    }

    /// Whether one of the snapshot's lists of variables has this one.
    pub fn lists(&self, names: &[String], variable: &str) -> bool {
        let key = |name| self.platform.variable_key(name);
        names.iter().any(|name| key(name) == key(variable))
    }

    pub fn pid_in(&self, variable: &str) -> Option<u32> {
        self.variable(variable)?
            .trim()
            .parse()
            .ok()
            .filter(|pid| *pid > 0)
    }

    pub fn has_a_terminal_stream(&self) -> bool {
        self.stdin_tty == Some(true) || self.stdout_tty == Some(true)
    }

    pub fn has_terminal_streams(&self) -> bool {
        self.stdin_tty == Some(true) && self.stdout_tty == Some(true)
    }
}
