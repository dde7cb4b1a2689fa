//! What may be shown of a process. A name or a title can hold anything, a password too, so only two
//! kinds of text come out: the registry's own words, and a plain name that the executable confirms.

use super::ancestor::{Ancestor, Match};
use crate::registry::programs::{self, HELPER};
use crate::registry::{Against, Pattern};
use crate::snapshot::Process;
use crate::text;

pub const PLACEHOLDER: &str = "<redacted>";
/// Stands for the rest of a name, which also keeps a part from matching as a whole name.
const GAP: &str = "…";

const MAX_NAME_BYTES: usize = 40;
/// Linux cuts a process's name here, and macOS one byte later.
const KERNEL_NAME_BYTES: usize = 15;
/// As in `3.13t`.
const MAX_VERSION_BYTES: usize = 5;

fn is_plain(name: &str) -> bool {
    (1..=MAX_NAME_BYTES).contains(&name.len()) && text::is_made_of(name, b"._-+")
}

impl Match<'_> {
    /// The matched text, unless a caller's own expression has matched more than a plain path.
    pub fn safe_part(&self) -> Option<&str> {
        let is_listed = matches!(self.signal.pattern, Pattern::Literals(_));
        let is_plain_path = || {
            let mut parts = self.part().split(['/', '@']);
            self.signal.against != Against::Name && parts.all(|it| it.is_empty() || is_plain(it))
        };
        (is_listed || is_plain(self.part()) || is_plain_path()).then(|| self.part())
    }
}

impl Ancestor<'_> {
    /// One of its names in a form that is safe to show and that the rules read alike.
    pub fn safe_name(&self, name: &str) -> Option<String> {
        let is_launcher = |found: &Match| found.signal.launcher.as_deref() == Some(name);
        let lists = [
            programs::THREAD_NAMES,
            programs::VSCODE_RUNTIMES,
            programs::PACKAGE_MANAGERS,
        ];
        if self.is_confirmed(name)
            || lists.iter().any(|list| list.contains(&name))
            || self.matches.iter().any(is_launcher)
        {
            return Some(name.into());
        }
        // The name with a gap for each run of bytes that no list or pattern covers.
        let listed = listed_length(name);
        let is_covered = |at| {
            let covers = |found: &Match| {
                found.subject == name && found.range.contains(&at) && found.safe_part().is_some()
            };
            at < listed || self.matches.iter().any(covers)
        };
        let mut shown = String::new();
        for (at, character) in name.char_indices() {
            if is_covered(at) {
                shown.push(character);
            } else if !shown.ends_with(GAP) {
                shown.push_str(GAP);
            }
        }
        if listed > 0 && programs::by_name(&shown).is_none() {
            // The gap was a long version, and any version keeps the program known.
            return Some(shown.replace(GAP, "0"));
        }
        (!shown.is_empty() && shown != GAP).then_some(shown)
    }

    /// Whether two processes look alike, as a fork does. Only what a snapshot keeps is compared.
    pub fn runs_same_as(&self, other: &Self) -> bool {
        let names = |it: &Self| {
            it.description
                .own_names
                .each_ref()
                .map(|name| it.safe_name(name))
        };
        let signals = |it: &Self| -> Vec<_> {
            it.matches
                .iter()
                .map(|it| std::ptr::from_ref(it.signal))
                .collect()
        };
        names(self) == names(other) && signals(self) == signals(other)
    }

    /// Whether the executable has this name, and the process goes by it too.
    fn is_confirmed(&self, name: &str) -> bool {
        let [own, executable, title] = &self.description.own_names;
        let is_cut = own.len() >= KERNEL_NAME_BYTES && executable.starts_with(own);
        name == executable && is_plain(name) && (own == name || title == name || is_cut)
    }

    /// The name that an agent goes by, else the program's own.
    pub fn label(&self) -> String {
        let by_name = self.matches.iter();
        let by_name = by_name.filter(|found| found.signal.against == Against::Name);
        let names = by_name.map(|found| &found.subject);
        let names = names.chain(&self.description.own_names);
        let mut specific = names.filter(|name| !programs::THREAD_NAMES.contains(&name.as_str()));
        let safe = specific.find_map(|name| self.safe_name(name));
        safe.unwrap_or_else(|| PLACEHOLDER.into())
    }

    /// What evidence calls this process.
    pub fn name_for(&self, found: &Match, process: &Process) -> String {
        // A bare name comes from the caller, who can have it back.
        let is_bare = process.exe.is_none() && process.argv.is_empty();
        let name = match found.signal.against {
            Against::Name if is_bare && is_plain(&found.subject) => Some(found.subject.clone()),
            Against::Name => self.safe_name(&found.subject),
            Against::Script => {
                let package = found.safe_part().filter(|part| part.starts_with("/@"));
                package.map(|package| package.trim_matches('/').into())
            }
            Against::Executable => None,
        };
        name.unwrap_or_else(|| self.label())
    }
}

/// How much of a name's front is a listed program, with a short version or the word for a helper.
fn listed_length(name: &str) -> usize {
    let Some((_, listed)) = programs::identify(name) else {
        return 0;
    };
    match &name[listed.len()..] {
        rest if rest.starts_with(HELPER) => listed.len() + HELPER.len(),
        version if version.len() <= MAX_VERSION_BYTES => name.len(),
        _ => listed.len(),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::cases::Case;

    #[test]
    fn only_listed_or_confirmed_text_is_shown() {
        for (title, exe, expected) in [
            ("make", "/usr/bin/make", "make"),
            ("make", "", "<redacted>"),
            ("alice", "/opt/server", "<redacted>"),
            ("/home/alice/app/server.js", "/usr/bin/node", "node"),
            ("alice@prod-db: ~/x", "/usr/bin/node", "node"),
            ("postgres://devin:hunter2@db", "/opt/server", "devin…"),
            ("consumer(user=kiro,password=hunter2)", "", "…kiro…"),
            ("python3.12:token=abc", "", "<redacted>"),
            ("python3.12", "", "python3.12"),
            ("node4111111111111111", "", "node0"),
            ("Code Helper (secret)", "", "code helper…"),
        ] {
            let mut case = Case::new("", "sh");
            let process = &mut case.0.ancestors.as_mut().unwrap()[0];
            (process.name, process.argv) = (title.into(), vec![title.into()]);
            process.exe = (!exe.is_empty()).then(|| exe.into());
            assert_eq!(case.judgement().ancestors[0].label(), expected, "{title}");
        }
    }
}
