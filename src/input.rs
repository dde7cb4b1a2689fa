//! Decodes and parses files as people save them.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

/// A failure, as one line that names the cause.
pub type Fallible<T> = Result<T, String>;

/// The version of a stored format. Reading any other is an error.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct FormatVersion;

impl From<FormatVersion> for u32 {
    fn from(_: FormatVersion) -> Self {
        1
    }
}

impl TryFrom<u32> for FormatVersion {
    type Error = String;

    fn try_from(version: u32) -> Fallible<Self> {
        match version {
            1 => Ok(Self),
            _ => Err(format!(
                "format version {version} is unknown to this release, which reads version 1"
            )),
        }
    }
}

/// The most that definitions or a snapshot may hold. The whole registry takes a tenth of it, and
/// parsing can take fifty times as much of the host's memory.
pub const MAX_FILE_BYTES: usize = 1 << 20;

pub fn check_size(bytes: usize) -> Fallible<()> {
    match bytes {
        ..=MAX_FILE_BYTES => Ok(()),
        _ => Err("larger than the limit of 1 MiB".into()),
    }
}

/// Reads UTF-8 or UTF-16, with or without a byte-order mark.
///
/// # Errors
/// The bytes are neither, or are more than [`MAX_FILE_BYTES`].
pub fn decode(bytes: &[u8]) -> Fallible<String> {
    check_size(bytes.len())?;
    // encoding_rs would do all of this, but adds 160 KB of tables for other encodings.
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => from_utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => from_utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map(String::from).map_err(|error| {
            let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
            format!("not UTF-8 at {}; save it as UTF-8", position_after(&before))
        }),
    };
    Ok(text?.trim_start_matches('\u{feff}').to_owned())
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Fallible<String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    let text = String::from_utf16(&units)
        .ok()
        .filter(|_| odd_byte.is_empty());
    text.ok_or_else(|| "broken UTF-16; save it as UTF-8".into())
}

fn position_after(text: &str) -> String {
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    let (line, column) = (text.split('\n').count(), last_line.chars().count() + 1);
    format!("line {line} column {column}")
}

/// # Errors
/// Names the key's path, the cause and the position, or the limit on size.
pub fn parse_json<T: DeserializeOwned>(text: &str) -> Fallible<T> {
    check_size(text.len())?;
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        let message = if error.inner().is_data() {
            in_json_terms(error.to_string())
        } else if is_wrong_type_for_enum(error.inner(), text) {
            let expected = "invalid type, expected a string";
            error.to_string().replace(NO_VALUE, expected)
        } else {
            // A syntax error's path only says how far the parser came.
            syntax_error(error.inner(), text)
        };
        shorten(message)
    })?;
    json.end().map_err(|error| syntax_error(&error, text))?;
    Ok(value)
}

/// serde names Rust's types.
fn in_json_terms(message: String) -> String {
    let terms = [
        ("f64", "a number"),
        ("u32", "a whole number"),
        ("a sequence", "a list"),
        ("a map", "an object"),
    ];
    let expected = |kind| format!(", expected {kind} at line");
    terms.iter().fold(message, |message, (rust, json)| {
        message.replace(&expected(rust), &expected(json))
    })
}

const NO_VALUE: &str = "expected value";

/// serde reports a number or a list in place of an enum as a syntax error, though the JSON is valid.
fn is_wrong_type_for_enum(error: &serde_json::Error, text: &str) -> bool {
    error.to_string().starts_with(NO_VALUE) && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// Adds the cause where serde only says what it expected.
fn syntax_error(error: &serde_json::Error, text: &str) -> String {
    let line = text
        .lines()
        .nth(error.line().saturating_sub(1))
        .unwrap_or_default();
    let cause = match line
        .as_bytes()
        .get(error.column().saturating_sub(1)..)
        .unwrap_or_default()
    {
        [b'`', b'`', b'`', ..] => "; remove the Markdown fence",
        [b'/', b'/' | b'*', ..] | [b'#', ..] => "; JSON has no comments",
        _ if text.trim().is_empty() => "; the file is empty",
        _ => "",
    };
    format!("{error}{cause}")
}

/// serde quotes the offending value, which can be megabytes long.
fn shorten(message: String) -> String {
    const KEPT: usize = 300;
    if message.len() <= 2 * KEPT {
        return message;
    }
    let (head, tail) = (
        message.floor_char_boundary(KEPT),
        message.ceil_char_boundary(message.len() - KEPT),
    );
    format!("{}…{}", &message[..head], &message[tail..])
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn utf16_is_read_whole_or_refused() {
        assert_eq!(decode(b"\xff\xfe\x3d\xd8\x00\xde").unwrap(), "😀");
        for cut_short in [&b"\xff\xfe\x3d\xd8"[..], b"\xff\xfea\0b"] {
            assert!(decode(cut_short).unwrap_err().starts_with("broken UTF-16"));
        }
    }
}
