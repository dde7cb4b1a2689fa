//! Reads the facts that `crate::unlisted` judges, where no marker has shown an agent.
//! The cheap facts come first, so a person's ordinary run reads almost nothing.

use super::capture::Capture;
use crate::evidence::ancestor::Ancestor;
use crate::evidence::own_name::is_named_after;
use crate::evidence::variables::AGENT;
use crate::registry::programs::Program;
use crate::snapshot::Process;
use crate::system::packages::{OnRemoteMount, Package};
use crate::system::{Live, Variables, terminal_mode};
use crate::unlisted::{ci, signs};
use crate::verdict::{Judgement, chain::Chain, gate};

const SKIPPED_SCRIPT: &str =
    "a parent's script was not read: it is on a network or FUSE mount, which could block";

impl Capture {
    pub fn read_for_signs(&mut self, judgement: &Judgement, variables: &Variables) {
        let ancestors = &judgement.ancestors;
        self.read_streams();
        let chain = self.chain(ancestors);
        let has_application = judgement.evidence.iter().any(|it| it.traits.has_own_agent);
        if has_application || chain.persons_shell().is_none() || chain.programs().next().is_some() {
            // This can show that the parent is an interactive shell that no list has.
            self.read_own_place();
        }
        if self.live.is_none() || !self.is_process_env || ci::has_vendor_variable(&self.snapshot) {
            return;
        }
        self.read_shell_terminal(ancestors);
        if !gate::output_goes_to_person(&self.chain(ancestors)) {
            self.read_added_variables(ancestors, variables);
            if !self.reads_names_only {
                self.read_full_screen(ancestors);
            }
        }
        if !self.reads_names_only {
            self.read_client(ancestors);
        }
    }

    /// Reads each suspect's installed package: its name, and whether it declares a model SDK.
    /// This opens files, so it comes last, once nothing else has caused a doubt.
    pub fn read_packages(&mut self, ancestors: &[Ancestor]) {
        let chain = self.chain(ancestors);
        let is_allowed = self.is_process_env && self.may_read_files && !self.reads_names_only;
        if !is_allowed || gate::output_goes_to_person(&chain) {
            return;
        }
        let mut is_skipped = false;
        for index in signs::suspects(&chain).collect::<Vec<_>>() {
            let Some(live) = &mut self.live else { return };
            let process = &self.snapshot.processes()[index];
            let command = command_behind_title(&ancestors[index], process, live);
            let mut installed = ancestors[index].installed_as(process);
            installed.file = command.as_deref().or(installed.file);
            match live.package_of(&installed) {
                Ok(Some(Package { name, model_sdk })) => {
                    let is_python = ancestors[index].description.program == Some(Program::Python);
                    let process = self.snapshot.process_mut(index);
                    process.distribution = is_python.then_some(name);
                    process.model_sdk = model_sdk.map(Into::into);
                    if model_sdk.is_some() {
                        return;
                    }
                }
                Ok(None) => {}
                Err(OnRemoteMount) => is_skipped = true,
            }
        }
        if is_skipped {
            self.snapshot.unread_files = true;
            self.warnings.push(SKIPPED_SCRIPT.into());
        }
    }

    fn chain<'a>(&'a self, ancestors: &'a [Ancestor]) -> Chain<'a> {
        Chain::new(&self.snapshot, ancestors)
    }

    /// Reads whether our stdout is the terminal of the person's shell, where a program lies between us.
    fn read_shell_terminal(&mut self, ancestors: &[Ancestor]) {
        let chain = self.chain(ancestors);
        let is_in_question = self.starts_at_this_process
            && self.snapshot.stdout_tty == Some(true)
            && chain.programs().next().is_some();
        // On Windows this asks our own console, and opens nothing of another process.
        let is_allowed = !self.reads_names_only || chain.is_windows();
        let shell = chain.persons_shell();
        if let Some((shell, live)) = shell.zip(self.live.as_ref())
            && is_in_question
            && is_allowed
        {
            let shows_output = live.shows_our_output(&self.snapshot.processes()[shell]);
            self.snapshot.process_mut(shell).shows_output = shows_output;
        }
    }

    /// Reads who added the variables that could be a sign: sessions, quiet settings and `AGENT`.
    fn read_added_variables(&mut self, ancestors: &[Ancestor], variables: &Variables) {
        let programs: Vec<_> = self.chain(ancestors).programs().collect();
        let own_names: Vec<_> = programs
            .iter()
            .map(|at| ancestors[*at].own_names())
            .collect();
        let is_session =
            |name: &&str| own_names.iter().any(|it| it.fit(name)) && signs::is_session_like(name);
        let mut names: Vec<_> = variables.names().filter(is_session).collect();
        let sessions = variables.read(&names);
        self.snapshot.env = self.snapshot.env.iter().chain(sessions.iter()).collect();
        if !programs.is_empty() {
            names.extend(signs::quiet_variables(&self.snapshot).concat());
            // No sign counts where `CI` came from above its program.
            names.extend(self.snapshot.variable(ci::CI).and(Some(ci::CI)));
        }
        names.extend(self.snapshot.variable(AGENT).and(Some(AGENT)));
        self.read_origins(&names);
    }

    /// Reads whether the nearest program with a terminal fills that terminal, and has kept it from us.
    fn read_full_screen(&mut self, ancestors: &[Ancestor]) {
        let processes = self.snapshot.processes();
        let mut with_terminal = processes.iter().map(|it| it.is_in_foreground);
        let Some(nearest) = with_terminal.position(|it| it.is_some()) else {
            return;
        };
        let process = &processes[nearest];
        let is_full_screen = self.starts_at_this_process
            && process.is_in_foreground == Some(true)
            && !self.snapshot.has_a_terminal_stream()
            && signs::suspects(&self.chain(ancestors)).any(|at| at == nearest)
            // We share our parent's terminal unless we have a session of our own.
            && (nearest > 0 || terminal_mode::leads_session())
            // A file manager throws away the output of a background command, and an agent reads it.
            && !self.live.as_ref().is_some_and(|it| it.discards_our_output())
            && process.pid.is_some_and(terminal_mode::is_full_screen);
        self.snapshot.process_mut(nearest).full_screen = is_full_screen;
    }

    /// Reads whether anyone is attached to the multiplexer that the person's shell runs in.
    fn read_client(&mut self, ancestors: &[Ancestor]) {
        let multiplexer = signs::multiplexer_of_shell(&self.chain(ancestors));
        let Some((index, live)) = multiplexer.zip(self.live.as_ref()) else {
            return;
        };
        let attached = live.has_client(&self.snapshot.processes()[index]);
        self.snapshot.process_mut(index).attached = attached;
        if attached == Some(false) && self.snapshot.variable(ci::CI).is_some() {
            self.read_origins(&[ci::CI]);
        }
    }
}

/// The path of a script that has replaced its arguments with a title. A shell leaves it in the variable `_`.
fn command_behind_title(ancestor: &Ancestor, process: &Process, live: &mut Live) -> Option<String> {
    let title = ancestor.title()?;
    let started = live.starting_environment(process)?;
    let path = started.get("_")?;
    // Where no shell started the script, `_` is still that of some program above it.
    let (_, command) = path.rsplit_once('/')?;
    is_named_after(command, title).then(|| path.into())
}
