//! Takes the snapshot that the options ask for.

use super::{Call, Thoroughness};
use crate::options::Processes;
use crate::registry::Role;
use crate::snapshot::{Platform, Process, Snapshot};
use crate::system::{self, Live, ProcessTable, Stream, os};
use crate::text;
use crate::verdict::{self, overrides};

pub struct Capture {
    pub snapshot: Snapshot,
    /// What could not be read.
    pub warnings: Vec<String>,
    /// Present where the ancestors are this machine's, so that more can be read of them.
    pub live: Option<Live>,
    /// The variables are this process's own and no hand-made `env`, so its streams are read too.
    pub is_process_env: bool,
    /// The walk started at this process, not at one that the caller named.
    pub starts_at_this_process: bool,
    /// The walk stopped at the limit of its depth, not at the chain's end.
    pub is_cut_short: bool,
    /// Only names and arguments may be read of other processes.
    pub reads_names_only: bool,
    /// No option or variable has turned the reading of files off.
    pub may_read_files: bool,
    /// Whether the streams that a prompt would use are terminals, where the caller has said so.
    given_streams: [Option<bool>; 2],
}

impl Call<'_> {
    pub fn capture(self, thoroughness: Thoroughness) -> Capture {
        self.capture_ignoring(&[], thoroughness)
    }

    pub(super) fn capture_ignoring(self, ignored: &[&str], thoroughness: Thoroughness) -> Capture {
        let options = self.options;
        let depth = options.max_process_depth.unwrap_or(system::DEFAULT_DEPTH);
        let depth = depth.min(system::MAX_DEPTH);
        let mut capture = Capture {
            snapshot: options.snapshot.clone().unwrap_or_default(),
            warnings: Vec::new(),
            live: None,
            is_process_env: options.snapshot.is_none()
                && self.variables.environment.is_process_env(),
            starts_at_this_process: options.pid.is_none_or(|pid| pid == os::own_pid()),
            is_cut_short: false,
            reads_names_only: options.processes == Processes::Names,
            may_read_files: false,
            given_streams: [options.input_is_terminal, options.output_is_terminal],
        };
        // With a snapshot or an `env` of its own, a call gives the same result on every machine.
        if capture.is_process_env {
            capture.warnings.extend(options.addon_fault.clone());
        }
        let with_hints = thoroughness > Thoroughness::Verdict || options.include_hints;
        let wanted = |role| with_hints || role != Role::Hint;
        if options.snapshot.is_none() {
            capture.snapshot.platform = self.variables.platform();
            let names = verdict::variable_names(options.registry(), &wanted);
            capture.snapshot.env = self.variables.read(&names);
            if let Some(fault) = self.variables.fault() {
                capture.snapshot.unread_variables = true;
                capture.warnings.push(fault.into());
            }
        }
        if !ignored.is_empty() {
            let entries = capture.snapshot.env.iter();
            capture.snapshot.env = entries
                .filter(|(name, _)| !ignored.contains(name))
                .collect();
        }
        if options.snapshot.is_none() && !self.is_settled(&capture.snapshot, thoroughness) {
            self.read_files(&mut capture, &wanted);
            // Reading one extra ancestor shows whether the default depth has cut the chain short.
            let spare = usize::from(options.max_process_depth.is_none());
            self.read_ancestors(&mut capture, depth + spare);
        }

        let snapshot = &mut capture.snapshot;
        if options.snapshot.is_some() {
            snapshot.stdin_tty = options.input_is_terminal.or(snapshot.stdin_tty);
            snapshot.stdout_tty = options.output_is_terminal.or(snapshot.stdout_tty);
        }
        if options.check_filesystem == Some(false) {
            snapshot.files.clear();
        }
        if options.include_process_tree == Some(false) && options.parent_process_name.is_none() {
            snapshot.ancestors = None;
        }
        if let Some(name) = &options.parent_process_name {
            let ancestors = snapshot.ancestors.get_or_insert_default();
            ancestors.resize_with(ancestors.len().max(1), Process::default);
            ancestors[0] = Process::from_command(name.clone());
        }
        if let Some(ancestors) = &mut snapshot.ancestors {
            capture.is_cut_short = ancestors.len() >= depth;
            let has_more = ancestors.len() > depth;
            ancestors.truncate(depth);
            if has_more && options.max_process_depth.is_none() {
                capture.snapshot.incomplete = true;
                let warning = "ancestors were not all read: there are more than 64";
                capture.warnings.push(warning.into());
            }
        }
        capture
    }

    /// Whether an override gives the answer, so that no file or process need be read.
    fn is_settled(self, snapshot: &Snapshot, thoroughness: Thoroughness) -> bool {
        match thoroughness {
            Thoroughness::Verdict => overrides::find(snapshot, self.options.registry()).is_some(),
            Thoroughness::Signals => overrides::switched_off_by(snapshot).is_some(),
        }
    }

    fn read_files(self, capture: &mut Capture, wanted: &dyn Fn(Role) -> bool) {
        let is_wanted = self
            .options
            .check_filesystem
            .unwrap_or(capture.is_process_env);
        let is_off = capture
            .snapshot
            .raw_variable(overrides::FILES)
            .is_some_and(text::is_nobody);
        capture.may_read_files = is_wanted && !is_off && !self.variables.environment.is_waiting();
        if !capture.may_read_files {
            return;
        }
        let find = |wanted: &dyn Fn(Role) -> bool, warnings: &mut Vec<String>| {
            system::existing_files(self.options.registry(), wanted, self.variables, warnings)
        };
        // Only a marker that was skipped can hide an agent.
        let mut skipped = Vec::new();
        let markers = find(&|role| role == Role::Marker, &mut skipped);
        capture.snapshot.unread_files = !skipped.is_empty();
        let others = find(&|role| role != Role::Marker && wanted(role), &mut skipped);
        capture.snapshot.files = [markers, others].concat();
        capture.warnings.append(&mut skipped);
    }

    fn read_ancestors(self, capture: &mut Capture, depth: usize) {
        let options = self.options;
        let supplied = options.ancestors.as_ref();
        let by_default = capture.is_process_env || options.pid.is_some() || supplied.is_some();
        let is_wanted = options.include_process_tree.unwrap_or(by_default);
        if !is_wanted || self.variables.environment.is_waiting() {
            return;
        }
        if let Some(commands) = supplied {
            let processes = commands.iter().cloned().map(Process::from_command);
            capture.snapshot.ancestors = Some(processes.collect());
        } else if !overrides::reads_no_processes(&capture.snapshot) {
            capture.reads_names_only |= overrides::reads_names_only(&capture.snapshot);
            let live = capture.live.insert(Live::open());
            if capture.reads_names_only {
                live.keep_out_of_memory();
            }
            let mut failures = Vec::new();
            capture.snapshot.ancestors = live.ancestors(options.pid, depth, &mut failures);
            // WebAssembly reads processes only on Linux. Elsewhere that is no failure, unless it stands in for the addon.
            let can_read = !cfg!(target_family = "wasm")
                || os::platform() == Platform::Linux
                || options.addon_fault.is_some();
            capture.snapshot.incomplete |= can_read && !failures.is_empty();
            capture.warnings.append(&mut failures);
        }
    }
}

impl Capture {
    /// Reads which ancestors started with these variables, and whether this process added them itself.
    pub fn read_origins(&mut self, names: &[&str]) {
        let key = |name: &&str| self.snapshot.platform.variable_key(name).into_owned();
        let mut names: Vec<_> = names.iter().map(key).collect();
        names.sort_unstable();
        names.dedup();
        if let Some(live) = self.live.as_mut().filter(|_| !names.is_empty()) {
            if self.is_process_env && self.starts_at_this_process {
                live.read_added_by_self(&mut self.snapshot, &names);
            }
            live.read_trails(&mut self.snapshot, names);
        }
    }

    /// Reads what this process is to its parent, and whether its streams are terminals.
    pub fn read_own_place(&mut self) {
        if let Some(live) = &mut self.live {
            live.read_own_relation(&mut self.snapshot);
        }
        self.read_streams();
    }

    pub fn read_streams(&mut self) {
        if self.is_process_env {
            let [input, output] = self.given_streams;
            self.snapshot.stdin_tty = input.or_else(|| Some(os::is_terminal(Stream::Stdin)));
            self.snapshot.stdout_tty = output.or_else(|| Some(os::is_terminal(Stream::Stdout)));
        }
    }
}
