//! One agent's entry. `schema.json` describes each key.

use super::written::{self, Note, WrittenSignal};
use super::{Pattern, Value};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// Borrowed in the built-in registry, and owned in a caller's definitions.
pub type Text = Cow<'static, str>;
type List<T> = Cow<'static, [T]>;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[serde(expecting = "an agent definition")]
pub struct Agent {
    #[serde(deserialize_with = "written::filled")]
    pub id: Text,
    #[serde(deserialize_with = "written::filled")]
    pub name: Text,
    pub product_name: Option<Text>,
    #[serde(default)]
    pub aliases: List<Text>,
    #[serde(default)]
    pub env: List<EnvSignal>,
    #[serde(default)]
    pub process: List<ProcessSignal>,
    #[serde(default)]
    pub files: List<FileSignal>,
    #[serde(default)]
    pub session_env: List<Text>,
    #[serde(default)]
    pub also_sets: List<Text>,
    pub variant_of: Option<Text>,
    #[serde(default)]
    pub descendants: bool,
    #[serde(default)]
    pub editor_terminals: bool,
    pub editor: Option<Editor>,
    pub gives_terminal: Option<bool>,
    #[serde(default)]
    #[expect(dead_code, reason = "it is for the file's readers")]
    pub(super) description: Note,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "WrittenSignal")]
pub struct EnvSignal {
    pub name: Text,
    pub value: Option<Value>,
    pub with: Option<Text>,
    pub with_empty: Option<Text>,
    pub without: List<Text>,
    pub is_flag: bool,
    pub meaning: Meaning,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "WrittenSignal")]
pub struct ProcessSignal {
    pub pattern: Pattern,
    pub against: Against,
    pub with: Option<Text>,
    pub launcher: Option<Text>,
    pub meaning: Meaning,
}

#[derive(Clone, Debug)]
pub struct FileSignal {
    pub path: Text,
    pub meaning: Meaning,
}

/// What a signal says once it is seen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meaning {
    pub role: Role,
    pub score: f64,
    pub surface: Option<Surface>,
    pub invocation: Option<Invocation>,
    pub tells: Option<Tells>,
    pub descendants: Option<bool>,
    pub for_people: bool,
    pub weak_alone: bool,
}

/// What a signal says, from the strongest kind to the weakest.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// The agent sets it for what it runs. It detects.
    #[default]
    Marker,
    /// An editor or a workspace sets it for people too.
    Host,
    /// A setting, a credential, an installed folder or a missing terminal.
    Hint,
    /// A version, sandbox or session of an agent that something else has shown.
    Detail,
}

/// A band of scores.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// From 0.85.
    High,
    /// From 0.60.
    Medium,
    /// Below 0.60.
    Low,
}

/// Where an agent runs.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Surface {
    /// On a command line.
    Cli,
    /// In an editor.
    Ide,
    /// In a desktop application.
    App,
    /// On its vendor's machines.
    Cloud,
}

/// How an agent started a program.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Invocation {
    /// Through its shell tool: the model reads the output.
    Shell,
    /// As a hook.
    Hook,
    /// As an MCP server.
    Mcp,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Tells {
    Version,
    Sandboxed,
    Model,
    Pid,
    Escape,
    Agent,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Against {
    #[default]
    Name,
    Script,
    Executable,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Editor {
    Vscode,
}

impl Agent {
    /// An editor, terminal or workspace that has signals, none of which is a sure marker.
    pub fn is_mere_host(&self) -> bool {
        self.has_signal(Role::Host)
            && self
                .meanings()
                .all(|it| it.role != Role::Marker || it.weak_alone)
    }

    pub fn has_signal(&self, role: Role) -> bool {
        self.meanings().any(|meaning| meaning.role == role)
    }

    fn meanings(&self) -> impl Iterator<Item = Meaning> {
        let of_variables = self.env.iter().map(|signal| signal.meaning);
        let of_processes = self.process.iter().map(|signal| signal.meaning);
        of_variables
            .chain(of_processes)
            .chain(self.files.iter().map(|file| file.meaning))
    }

    pub fn name_on(&self, surface: Option<Surface>) -> &str {
        match (&self.product_name, surface) {
            (None, _) | (_, None | Some(Surface::Cli)) => &self.name,
            (Some(product), Some(_)) => product,
        }
    }

    pub(super) fn absorb(&mut self, later: Self) {
        fn extend<T: Clone>(list: &mut List<T>, more: List<T>) {
            list.to_mut().append(&mut more.into_owned());
        }
        self.name = later.name;
        self.product_name = later.product_name.or(self.product_name.take());
        extend(&mut self.aliases, later.aliases);
        extend(&mut self.env, later.env);
        extend(&mut self.process, later.process);
        extend(&mut self.files, later.files);
        extend(&mut self.session_env, later.session_env);
        extend(&mut self.also_sets, later.also_sets);
        self.variant_of = later.variant_of.or(self.variant_of.take());
        self.descendants |= later.descendants;
        self.editor_terminals |= later.editor_terminals;
        self.editor = later.editor.or(self.editor);
        self.gives_terminal = later.gives_terminal.or(self.gives_terminal);
    }
}

impl Level {
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name {
            "high" => Some(Self::High),
            "medium" => Some(Self::Medium),
            "low" => Some(Self::Low),
            _ => None,
        }
    }

    /// The score of a signal that states only this confidence.
    pub(crate) fn signal_score(self, is_process: bool) -> f64 {
        match (self, is_process) {
            (Self::High, false) => 0.95,
            (Self::High, true) => 0.85,
            (Self::Medium, false) => 0.75,
            (Self::Medium, true) => 0.65,
            (Self::Low, _) => 0.40,
        }
    }
}

/// The lowest score of the level.
impl From<Level> for f64 {
    fn from(level: Level) -> Self {
        match level {
            Level::High => 0.85,
            Level::Medium => 0.60,
            Level::Low => 0.0,
        }
    }
}
