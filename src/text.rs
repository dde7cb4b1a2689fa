//! Small string tests and escapes that several modules share.

use std::fmt::Write;

pub fn is_any_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// Whether a value switches something off.
pub fn is_no(value: &str) -> bool {
    is_any_of(value.trim(), &["0", "false", "no", "off"])
}

/// Whether a value switches something on without naming anything.
pub fn is_yes(value: &str) -> bool {
    is_any_of(value.trim(), &["1", "true", "yes", "on"])
}

/// Blank, `0`, `false`, `no` and `off` mean unset.
pub fn is_set(value: &str) -> bool {
    !value.trim().is_empty() && !is_no(value)
}

/// Whether a value where a name belongs says that there is nobody.
pub fn is_nobody(value: &str) -> bool {
    let words = ["none", "null", "undefined", "disabled", "human"];
    is_no(value) || is_any_of(value.trim(), &words)
}

/// `[a-z0-9][a-z0-9._-]{0,63}`
pub fn fits_id(name: &str) -> bool {
    let is_word = |b: u8| b.is_ascii_lowercase() || b.is_ascii_digit();
    name.len() <= 64
        && name.bytes().next().is_some_and(is_word)
        && name.bytes().all(|b| is_word(b) || b"._-".contains(&b))
}

pub fn fits_session_id(value: &str) -> bool {
    value.chars().count() <= 256 && !value.contains(is_control)
}

/// Whether `text` holds only ASCII letters, digits and these marks.
pub fn is_made_of(text: &str, marks: &[u8]) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || marks.contains(&byte);
    text.bytes().all(is_allowed)
}

/// Matches all of `text`, where `*` in `glob` stands for any run of characters.
pub fn matches_glob(glob: &str, text: &str) -> bool {
    let Some((first, rest)) = glob.split_once('*') else {
        return glob == text;
    };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let Some(between) = text
        .strip_prefix(first)
        .and_then(|text| text.strip_suffix(last))
    else {
        return false;
    };
    middle
        .split('*')
        .try_fold(between, |text, part| Some(text.split_once(part)?.1))
        .is_some()
}

/// The folder and the name of the innermost npm package that holds a file. The path has forward slashes.
pub fn npm_package_in(path: &str) -> Option<(&str, &str)> {
    let (_, inside) = path.rsplit_once("/node_modules/")?;
    let folders_in_name = if inside.starts_with('@') { 2 } else { 1 };
    let (length, _) = inside.match_indices('/').nth(folders_in_name - 1)?;
    let end = path.len() - inside.len() + length;
    Some((&path[..end], &inside[..length]))
}

/// 128-bit FNV-1a. It only has to keep honest inputs apart.
pub fn digest(bytes: &[u8]) -> String {
    format!("{:032x}", const_fnv1a_hash::fnv1a_hash_128(bytes, None))
}

/// Whether a character can move a terminal's cursor, break a line or reorder text.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that shows on one line of a terminal as it is.
pub fn printable(text: &str) -> String {
    escape_controls(text, |_| false)
}

/// One line of JSON that is safe for a terminal: serde leaves DEL, C1 and direction controls raw.
pub fn to_json(value: &impl serde::Serialize) -> String {
    printable(&serde_json::to_string(value).expect("results have string keys only"))
}

pub fn to_indented_json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("results have string keys only");
    escape_controls(&json, |c| c == '\n')
}

fn escape_controls(text: &str, keep: fn(char) -> bool) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) && !keep(c) {
            let _ = write!(out, "\\u{:04x}", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn globs_match_whole_texts() {
        assert!(matches_glob("a_*_b", "a_1_b"));
        assert!(matches_glob("*x*y*", "axbyc"));
        assert!(!matches_glob("*x*y*", "aybxc"));
        assert!(!matches_glob("a_*_b", "a_b"));
        assert!(!matches_glob("a", "ab"));
    }

    #[test]
    fn json_stays_json_without_controls() {
        let json = to_json(&"a\u{9b}\u{202e}\n");
        assert_eq!(json, r#""a\u009b\u202e\n""#);
    }
}
