//! Reads signals as people write them, and fills in their defaults.

use super::literal::Literal;
use super::{Against, Callback, EnvSignal, FileSignal, Invocation, Level, Meaning, Pattern};
use super::{ProcessSignal, Role, Surface, Tells, Text, Value};
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;
use std::marker::PhantomData;

/// Compiling takes about 100 bytes for each byte of a pattern, before any other limit applies.
const MAX_PATTERN_BYTES: usize = 4096;

/// A key that only people read. It can hold anything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Note;

impl<'de> Deserialize<'de> for Note {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(deserializer).map(|_| Self)
    }
}

pub fn filled<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
    let text = String::deserialize(deserializer)?;
    if text.trim().is_empty() {
        return Err(de::Error::custom("must not be empty"));
    }
    Ok(text.into())
}

/// A signal of any kind. serde cannot both share keys and refuse unknown ones.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[serde(expecting = "a signal")]
pub struct WrittenSignal {
    name: Option<String>,
    value: Option<TextOr<Matcher>>,
    like: Option<String>,
    with: Option<String>,
    with_empty: Option<String>,
    without: Option<Vec<Text>>,
    flag: Option<bool>,
    pattern: Option<TextOr<Matcher>>,
    against: Option<Against>,
    launcher: Option<String>,
    path: Option<String>,
    role: Role,
    score: Option<f64>,
    confidence: Option<Level>,
    surface: Option<Surface>,
    invocation: Option<Invocation>,
    tells: Option<Tells>,
    descendants: Option<bool>,
    for_people: bool,
    weak_alone: bool,
    description: Note,
    grade: Note,
    source: Note,
}

/// JavaScript's stand-in for a RegExp or a predicate.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a string")]
struct Matcher {
    callback: Callback,
    /// A RegExp's source, which may turn out to be plain text.
    source: Option<String>,
}

impl WrittenSignal {
    /// Call this once a kind has taken its own keys: any that is left belongs to another kind.
    fn into_meaning(self, marker_level: Level, is_process: bool) -> Result<Meaning, String> {
        let left = [
            ("name", self.name.is_some()),
            ("value", self.value.is_some()),
            ("like", self.like.is_some()),
            ("with", self.with.is_some()),
            ("withEmpty", self.with_empty.is_some()),
            ("without", self.without.is_some()),
            ("flag", self.flag.is_some()),
            ("pattern", self.pattern.is_some()),
            ("against", self.against.is_some()),
            ("launcher", self.launcher.is_some()),
            ("path", self.path.is_some()),
        ];
        if let Some((key, _)) = left.iter().find(|(_, is_left)| *is_left) {
            return Err(format!("`{key}` does not belong in this kind of signal"));
        }
        let score = match (self.score, self.confidence, self.role) {
            (Some(score), ..) => super::checked_score(score)?,
            (None, Some(level), _) => level.signal_score(is_process),
            (None, None, Role::Marker) => marker_level.signal_score(is_process),
            (None, None, Role::Host | Role::Hint) => Level::Low.signal_score(is_process),
            (None, None, Role::Detail) => 0.0,
        };
        Ok(Meaning {
            role: self.role,
            score,
            surface: self.surface,
            invocation: self.invocation,
            tells: self.tells,
            descendants: self.descendants,
            for_people: self.for_people,
            weak_alone: self.weak_alone,
        })
    }
}

fn required(text: Option<String>, key: &str) -> Result<Text, String> {
    match text {
        Some(text) if text.bytes().any(|byte| byte != b'*') => Ok(text.into()),
        _ => Err(format!("missing or empty `{key}`")),
    }
}

impl TryFrom<WrittenSignal> for EnvSignal {
    type Error = String;

    fn try_from(mut written: WrittenSignal) -> Result<Self, String> {
        let name = required(written.name.take(), "name")?;
        let value = match (written.value.take(), written.like.take()) {
            (Some(_), Some(_)) => return Err("`value` and `like` exclude each other".into()),
            (Some(TextOr::Text(exact)), _) => Some(Value::Exact(exact.into())),
            (Some(TextOr::Object(matcher)), _) => Some(Value::Callback(matcher.callback)),
            (None, glob) => glob.map(|glob| Value::Like(glob.to_ascii_lowercase().into())),
        };
        let level = match value {
            Some(_) => Level::High,
            None => Level::Medium,
        };
        Ok(Self {
            name,
            value,
            with: written.with.take().map(Text::from),
            with_empty: written.with_empty.take().map(Text::from),
            without: written.without.take().unwrap_or_default().into(),
            is_flag: written.flag.take().unwrap_or_default(),
            meaning: written.into_meaning(level, false)?,
        })
    }
}

impl TryFrom<WrittenSignal> for ProcessSignal {
    type Error = String;

    fn try_from(mut written: WrittenSignal) -> Result<Self, String> {
        let literals = |source: &str| Some(Pattern::Literals(Literal::parse_all(source)?.into()));
        let pattern = match written.pattern.take().ok_or("missing `pattern`")? {
            TextOr::Text(source) if source.is_empty() => {
                return Err("an empty pattern would match every process".into());
            }
            TextOr::Text(source)
            | TextOr::Object(Matcher {
                source: Some(source),
                ..
            }) if source.len() > MAX_PATTERN_BYTES => {
                return Err("the pattern is longer than the limit of 4,096 bytes".into());
            }
            TextOr::Text(source) => literals(&source).unwrap_or(Pattern::Source(source)),
            TextOr::Object(Matcher { callback, source }) => {
                let plain = source.as_deref().and_then(literals);
                plain.unwrap_or(Pattern::Callback(callback))
            }
        };
        Ok(Self {
            pattern,
            against: written.against.take().unwrap_or_default(),
            with: written.with.take().map(Text::from),
            launcher: written.launcher.take().map(Text::from),
            meaning: written.into_meaning(Level::Medium, true)?,
        })
    }
}

impl TryFrom<WrittenSignal> for FileSignal {
    type Error = String;

    fn try_from(mut written: WrittenSignal) -> Result<Self, String> {
        Ok(Self {
            path: required(written.path.take(), "path")?,
            meaning: written.into_meaning(Level::Medium, false)?,
        })
    }
}

impl<'de> Deserialize<'de> for FileSignal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = match TextOr::deserialize(deserializer)? {
            TextOr::Object(signal) => signal,
            TextOr::Text(path) => WrittenSignal {
                path: Some(path),
                ..WrittenSignal::default()
            },
        };
        written.try_into().map_err(de::Error::custom)
    }
}

/// Like an untagged enum, but an error inside the object keeps its cause.
enum TextOr<T> {
    Text(String),
    Object(T),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextOrVisitor(PhantomData))
    }
}

struct TextOrVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for TextOrVisitor<T> {
    type Value = TextOr<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<TextOr<T>, E> {
        Ok(TextOr::Text(text.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<TextOr<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(TextOr::Object)
    }
}
