//! Environment variables, of which only the listed ones are ever looked up.

use crate::snapshot::{Platform, Table};
use std::cell::Cell;

/// Each look-up searches the whole environment, so reading any number of them would take quadratic time.
const MAX_OF_A_PREFIX: usize = 1024;

/// A worker thread has an environment of its own, so under Node this is JavaScript's `process.env`.
pub trait Environment {
    /// `None` where the runtime denies listing them. A variable may still be read by its name.
    fn names(&self) -> Option<Vec<String>>;
    fn value(&self, name: &str) -> Option<String>;

    /// The values of these names, in order. Where each look-up searches the whole environment,
    /// an implementation reads it once instead.
    fn values(&self, names: &[&str]) -> Vec<Option<String>> {
        names.iter().map(|name| self.value(name)).collect()
    }

    /// Whether it is this process's. With any other, a detection reads no live process or file.
    fn is_process_env(&self) -> bool {
        false
    }

    /// Whether a name or a value could not be read.
    fn has_fault(&self) -> bool {
        false
    }

    /// Whether a value that was looked up is still to come. The call is then repeated, so it need read no more.
    fn is_waiting(&self) -> bool {
        false
    }
}

/// This process's variables, as the operating system holds them.
pub struct OwnEnvironment;

#[cfg(not(target_family = "wasm"))]
impl Environment for OwnEnvironment {
    fn names(&self) -> Option<Vec<String>> {
        let names = std::env::vars_os().map(|(name, _)| name.into_string());
        Some(names.flatten().collect())
    }

    fn value(&self, name: &str) -> Option<String> {
        std::env::var_os(name).map(|value| value.to_string_lossy().into())
    }

    fn values(&self, names: &[&str]) -> Vec<Option<String>> {
        let entries = std::env::vars_os().filter_map(|(name, value)| {
            Some((name.into_string().ok()?, value.to_string_lossy().into()))
        });
        // Of two entries with one name, a look-up finds the first, and a list keeps the last.
        let mut entries: Vec<_> = entries.collect();
        entries.reverse();
        entries.values(names)
    }

    fn is_process_env(&self) -> bool {
        true
    }
}

#[cfg(target_family = "wasm")]
impl Environment for OwnEnvironment {
    fn names(&self) -> Option<Vec<String>> {
        super::os::variable_names()
    }

    fn value(&self, name: &str) -> Option<String> {
        super::os::variable(name)
    }

    fn is_process_env(&self) -> bool {
        true
    }

    fn has_fault(&self) -> bool {
        self.names().is_none()
    }
}

/// As a caller lists them. A later entry replaces an earlier one.
impl Environment for Vec<(String, String)> {
    fn names(&self) -> Option<Vec<String>> {
        Some(self.iter().map(|(name, _)| name.clone()).collect())
    }

    fn value(&self, name: &str) -> Option<String> {
        let entry = self.iter().rfind(|(listed, _)| listed == name);
        entry.map(|(_, value)| value.clone())
    }

    fn values(&self, names: &[&str]) -> Vec<Option<String>> {
        let table: Table = self.iter().cloned().collect();
        let value = |name: &&str| table.get(name).map(String::from);
        names.iter().map(value).collect()
    }
}

/// An environment under a platform's rules for names.
pub struct Variables<'a> {
    pub environment: &'a dyn Environment,
    platform: Platform,
    spellings: Option<Table>,
    is_cut_short: Cell<bool>,
}

impl<'a> Variables<'a> {
    pub fn new(environment: &'a dyn Environment, platform: Platform) -> Self {
        Self {
            environment,
            platform,
            spellings: environment.names().map(|names| platform.spellings(names)),
            is_cut_short: Cell::new(false),
        }
    }

    pub fn platform(&self) -> Platform {
        self.platform
    }

    /// Every variable's name, by the platform's keys.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.spellings
            .iter()
            .flat_map(Table::iter)
            .map(|(key, _)| key)
    }

    /// A variable that is not empty.
    pub fn get(&self, name: &str) -> Option<String> {
        let key = self.platform.variable_key(name);
        let spelling = self
            .spellings
            .as_ref()
            .map_or(Some(name), |all| all.get(&key));
        let value = self.environment.value(spelling?);
        value.filter(|value| !value.is_empty())
    }

    pub fn home(&self) -> Option<String> {
        let profile = match self.platform {
            Platform::Win32 => self.get("USERPROFILE"),
            _ => None,
        };
        profile.or_else(|| self.get("HOME"))
    }

    /// The variables that these names and prefixes stand for.
    pub fn read(&self, names: &[&str]) -> Table {
        // Many signals can name one prefix, and each would list its variables again.
        let (mut prefixes, names): (Vec<&str>, Vec<&str>) =
            names.iter().partition(|name| name.ends_with('*'));
        prefixes.sort_unstable();
        prefixes.dedup();
        let mut listed = Vec::new();
        for name in names.iter().chain(&prefixes) {
            let Some(spellings) = &self.spellings else {
                listed.extend((!name.ends_with('*')).then_some(*name));
                continue;
            };
            let mut selected = spellings.select(&self.platform.variable_key(name));
            if selected.len() > MAX_OF_A_PREFIX && *name != "*" {
                self.is_cut_short.set(true);
                selected.truncate(MAX_OF_A_PREFIX);
            }
            listed.extend(selected.iter().map(|(_, spelling)| spelling));
        }
        listed.sort_unstable();
        listed.dedup();
        let values = self.environment.values(&listed);
        let entry = |(name, value): (&str, Option<String>)| {
            Some((self.platform.variable_key(name).into_owned(), value?))
        };
        listed.into_iter().zip(values).filter_map(entry).collect()
    }

    /// What has kept a variable from being read so far.
    pub fn fault(&self) -> Option<&'static str> {
        let denied = "variables were not all read: the runtime denies it, or a look-up threw";
        let too_many = "variables were not all read: more than 1,024 have one prefix";
        let fault = self.environment.has_fault().then_some(denied);
        fault.or(self.is_cut_short.get().then_some(too_many))
    }
}
