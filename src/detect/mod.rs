//! Runs one detection: takes a snapshot or is given one, reads whatever else the rules need, and judges it.

mod capture;
mod follow_up;
mod guard;
mod instance;
mod prompting;
mod unlisted;

use crate::evidence::{self, Evidence, ancestor::Ancestor};
use crate::options::Options;
use crate::registry::{Callbacks, NoCallbacks, Role};
use crate::snapshot::Snapshot;
use crate::system::{Live, Variables};
use crate::verdict::{self, Judgement, Rules, overrides};
use capture::Capture;

/// The inputs of one detection. The Rust API, JavaScript and the command all make one of these.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub options: &'a Options,
    /// What `options.env` or JavaScript's `env` holds, else this process's own.
    pub variables: &'a Variables<'a>,
    pub callbacks: &'a dyn Callbacks,
    /// What the caller's strategies found. It is judged instead of what we find.
    pub supplied: Option<&'a [Evidence]>,
}

/// How much to read. The agent is the same at each level.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Thoroughness {
    Verdict,
    /// Also reads hints, such as credentials and home folders, and the signals that a forced agent makes needless.
    Signals,
}

pub struct Detection<'a> {
    pub snapshot: Snapshot,
    pub judgement: Judgement<'a>,
    /// Present where the ancestors are this machine's.
    pub live: Option<Live>,
}

impl<'a> Call<'a> {
    pub fn new(options: &'a Options, variables: &'a Variables<'a>) -> Self {
        Self {
            options,
            variables,
            callbacks: &NoCallbacks,
            supplied: None,
        }
    }

    pub fn rules(self) -> Rules<'a> {
        Rules {
            registry: self.options.registry(),
            callbacks: self.callbacks,
            include_hints: self.options.include_hints,
            min_confidence: self.options.min_confidence,
        }
    }

    pub fn detect(self, thoroughness: Thoroughness) -> Detection<'a> {
        self.detect_ignoring(&[], thoroughness)
    }

    /// As if the `ignored` variables were not set.
    fn detect_ignoring(self, ignored: &[&str], thoroughness: Thoroughness) -> Detection<'a> {
        let mut capture = self.capture_ignoring(ignored, thoroughness);
        let mut judgement = self.judge_markers(&mut capture, thoroughness);
        if crate::unlisted::is_needed(&judgement, &capture.snapshot) {
            capture.read_for_signs(&judgement, self.variables);
            self.add_doubt(&mut judgement, &capture.snapshot);
        }
        if crate::unlisted::is_needed(&judgement, &capture.snapshot) {
            capture.read_packages(&judgement.ancestors);
            // A distribution's name can show a listed agent after all.
            let mut processes = capture.snapshot.processes().iter();
            if processes.any(|it| it.distribution.is_some()) {
                judgement = self.judge_markers(&mut capture, thoroughness);
            }
            self.add_doubt(&mut judgement, &capture.snapshot);
        }
        capture.warn_of_git_bash(&judgement.ancestors);
        judgement.verdict.warnings.append(&mut capture.warnings);
        let mut detection = Detection {
            snapshot: capture.snapshot,
            judgement,
            live: capture.live,
        };
        detection.add_instance_id();
        detection
    }

    /// Finds the listed signals, reads more where one of them is a marker, and judges them.
    fn judge_markers(self, capture: &mut Capture, thoroughness: Thoroughness) -> Judgement<'a> {
        let rules = self.rules();
        let (ancestors, of_processes) = self.gather_processes(capture);
        let mut found = self.gather(&capture.snapshot, &of_processes);
        let has_marker = |found: &[Evidence]| found.iter().any(|item| item.role == Role::Marker);
        if overrides::find(&capture.snapshot, rules.registry).is_none() {
            if !has_marker(&found) && capture.read_sandbox(&ancestors, rules.registry) {
                found = self.gather(&capture.snapshot, &of_processes);
            }
            if has_marker(&found) {
                capture.follow_up(&found, &ancestors, rules.registry);
            }
        }
        if thoroughness > Thoroughness::Verdict {
            // An explanation shows the streams even where no rule has asked for them.
            capture.read_own_place();
        }
        found.extend(evidence::from_streams(&capture.snapshot));
        verdict::judge(found, ancestors, &capture.snapshot, &rules)
    }

    /// Marks the answer as unsure if something points at an agent that no marker has shown.
    fn add_doubt(self, judgement: &mut Judgement, snapshot: &Snapshot) {
        if crate::unlisted::is_needed(judgement, snapshot)
            && let Some(found) = crate::unlisted::find(judgement, snapshot, self.options.registry())
        {
            judgement.verdict.unsure = Some(found.unsure);
            judgement.cause_of_doubt = Some(found.signal);
        }
    }

    /// From the snapshot that the caller gave, else from the environment.
    fn variable(self, name: &str) -> Option<String> {
        match &self.options.snapshot {
            Some(snapshot) => snapshot.raw_variable(name).map(String::from),
            None => self.variables.get(name),
        }
    }

    #[cfg(all(feature = "cli", not(target_family = "wasm")))]
    pub fn detect_without(self, variable: &str, thoroughness: Thoroughness) -> Detection<'a> {
        self.detect_ignoring(&[variable], thoroughness)
    }

    /// What the built-in strategy for variables and files finds.
    pub fn gather_environment(self, snapshot: &Snapshot) -> Vec<Evidence> {
        evidence::from_environment(snapshot, self.options.registry(), self.callbacks)
    }

    /// The ancestors, and what the built-in strategy for processes finds.
    pub fn gather_processes(self, capture: &mut Capture) -> (Vec<Ancestor<'a>>, Vec<Evidence>) {
        let (registry, callbacks) = (self.options.registry(), self.callbacks);
        let mut ancestors = Vec::new();
        for index in 0..capture.snapshot.processes().len() {
            let describe = |seen: &Snapshot| {
                Ancestor::new(&seen.processes()[index], seen, registry, callbacks)
            };
            let ancestor = describe(&capture.snapshot);
            ancestors.push(match capture.check_script(index, &ancestor) {
                true => describe(&capture.snapshot),
                false => ancestor,
            });
        }
        let evidence = evidence::from_ancestors(&ancestors, &capture.snapshot);
        (ancestors, evidence)
    }

    /// All that is to be judged: what we find, or else what the caller's strategies found.
    fn gather(self, snapshot: &Snapshot, of_processes: &[Evidence]) -> Vec<Evidence> {
        let seen = [&self.gather_environment(snapshot), of_processes].concat();
        let Some(supplied) = self.supplied else {
            return seen;
        };
        let (seen, mut found) = (evidence::strongest_of_each(seen), supplied.to_vec());
        evidence::restore_traits(&mut found, &seen);
        // No strategy can see the markers that a sandbox has cleared, so we add them.
        let is_from_sandbox = |name: &str| snapshot.lists(&snapshot.from_sandbox, name);
        found.extend(
            seen.into_iter()
                .filter(|it| it.variable().is_some_and(is_from_sandbox)),
        );
        found
    }
}
