//! Settings that keep a command from waiting for a person, or from decorating its output.
//! `programs.json` writes each as `NAME|NAME=value|value`.

use super::programs::{NO_COLOUR, NO_EDITOR, NO_PAGER, NO_PROMPT};

static KINDS: [&&[&str]; 4] = [&NO_PAGER, &NO_EDITOR, &NO_PROMPT, &NO_COLOUR];

fn names_and_values(setting: &str) -> (&str, &str) {
    setting.split_once('=').unwrap_or_default()
}

/// The variables of each kind of setting.
pub fn kinds<'a>() -> impl Iterator<Item = impl Iterator<Item = &'a str>> {
    let names = |setting: &&'a str| names_and_values(setting).0.split('|');
    KINDS.iter().map(move |kind| kind.iter().flat_map(names))
}

/// The list's spelling of `value`, if that value makes the variable a quiet setting.
pub fn listed_value(name: &str, value: &str) -> Option<&'static str> {
    // A program can be given with its folder, as in `/usr/bin/true`.
    let value = value.trim().rsplit('/').next()?;
    let settings = KINDS.iter().flat_map(|kind| kind.iter());
    let (_, values) = settings
        .map(|setting| names_and_values(setting))
        .find(|(names, _)| names.split('|').any(|it| it == name))?;
    values.split('|').find(|it| it.eq_ignore_ascii_case(value))
}
