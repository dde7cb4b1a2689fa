//! Once a marker is found, reads pids, ancestors' environments and terminals.

use super::capture::Capture;
use crate::evidence::variables::{AGENT, AI_AGENT};
use crate::evidence::{Evidence, ancestor::Ancestor};
use crate::registry::{Registry, Role, programs::Program};
use crate::snapshot::{Child, Platform, Process};
use crate::system::os;
use crate::verdict::{chain::Chain, overrides};

const BROKEN_CHAIN: &str = "ancestors were not all read: Git Bash breaks the chain";

impl Capture {
    /// Reads where an ancestor's script leads, and returns whether that gave a new fact.
    /// A script that matches no agent may be a link into an agent's package, or a file named after one.
    pub fn check_script(&mut self, index: usize, ancestor: &Ancestor) -> bool {
        let script = ancestor.description.unchecked_script.as_ref();
        let script = script.filter(|_| !ancestor.has(Role::Marker));
        let Some(file) = script.and_then(|path| self.live.as_ref()?.script_file(path)) else {
            return false;
        };
        self.snapshot.process_mut(index).script = Some(file);
        true
    }

    /// Reads the markers that a sandbox started with, and returns whether there is such a sandbox.
    /// One that clears its command's variables still has them itself.
    pub fn read_sandbox(&mut self, ancestors: &[Ancestor], registry: &Registry) -> bool {
        let snapshot = &mut self.snapshot;
        let outermost = ancestors.last().and_then(|it| it.description.program);
        let sandbox = snapshot.processes().last();
        let sandbox = sandbox.filter(|it| it.init && outermost == Some(Program::Sandbox));
        let Some(started) = sandbox.and_then(|it| self.live.as_mut()?.starting_environment(it))
        else {
            return false;
        };
        let mut names =
            registry.variable_names(&|role| matches!(role, Role::Marker | Role::Detail));
        names.extend([AI_AGENT, AGENT]);
        let is_cleared =
            |(name, _): &(&str, &str)| names.contains(name) && snapshot.env.get(name).is_none();
        let cleared: Vec<_> = started.iter().filter(is_cleared).collect();
        snapshot.from_sandbox = cleared.iter().map(|(name, _)| (*name).into()).collect();
        snapshot.env = snapshot.env.iter().chain(cleared).collect();
        true
    }

    pub fn follow_up(&mut self, found: &[Evidence], ancestors: &[Ancestor], registry: &Registry) {
        self.read_own_place();
        let pids = found.iter().filter(|item| item.traits.is_pid);
        for variable in pids.filter_map(Evidence::variable) {
            self.read_pid(variable);
        }
        let has_variable = found
            .iter()
            .any(|it| it.role == Role::Marker && it.variable().is_some());
        if has_variable {
            self.read_trails(found, registry);
        }
        // On Windows this asks our own console, and opens nothing of another process.
        if !self.reads_names_only || self.snapshot.platform == Platform::Win32 {
            self.read_terminals(ancestors, has_variable);
        }
    }

    fn read_terminals(&mut self, ancestors: &[Ancestor], has_variable: bool) {
        let Some(live) = &self.live else { return };
        for (index, ancestor) in ancestors.iter().enumerate() {
            let process = &self.snapshot.processes()[index];
            let is_agent = ancestor.has(Role::Marker) || !process.pid_in.is_empty();
            let is_multiplexer = ancestor.description.program == Some(Program::Multiplexer);
            let shares_terminal = is_agent
                .then(|| self.shares_terminal(index, ancestors))
                .flatten();
            let attached = (is_multiplexer && has_variable)
                .then(|| live.has_client(process))
                .flatten();
            let process = &mut self.snapshot.ancestors.get_or_insert_default()[index];
            (process.shares_terminal, process.attached) = (shares_terminal, attached);
        }
    }

    fn read_pid(&mut self, variable: &str) {
        let snapshot = &mut self.snapshot;
        if let Some(live) = self.live.as_ref().filter(|_| snapshot.ancestors.is_some()) {
            live.read_pid(snapshot, variable);
        } else if self.is_process_env
            && !overrides::reads_no_processes(snapshot)
            // A process without a parent is inside a container, where every pid from outside looks gone.
            && os::parent_pid() != Some(0)
            && snapshot.pid_in(variable).and_then(os::is_alive) == Some(false)
        {
            snapshot.gone_pids.push(variable.into());
        }
    }

    /// Reads which ancestors started with each marker, and with its agent's details and session id.
    fn read_trails(&mut self, found: &[Evidence], registry: &Registry) {
        let is_relevant = |it: &&Evidence| {
            matches!(it.role, Role::Marker | Role::Detail) || it.traits.marks_persons_terminal
        };
        let relevant = found.iter().filter(is_relevant);
        let agents = relevant
            .clone()
            .filter_map(|it| registry.get(it.agent_id()?));
        let sessions = agents.flat_map(|agent| agent.session_env.iter().map(|name| &**name));
        let names = relevant.filter_map(Evidence::variable).chain(sessions);
        let is_set = |name: &&str| self.snapshot.variable(name).is_some();
        self.read_origins(&names.filter(is_set).collect::<Vec<_>>());
    }

    /// Whether this command, or an editor that runs it, has the terminal of the ancestor at `index`.
    fn shares_terminal(&self, index: usize, ancestors: &[Ancestor]) -> Option<bool> {
        let (live, processes) = (self.live.as_ref()?, self.snapshot.processes());
        // If a new terminal was opened in between, whatever runs below it uses that one instead.
        let opened = (0..=index).rfind(|at| processes[*at].child == Some(Child::Terminal));
        let editors = (opened.unwrap_or(0)..index).filter(|at| ancestors[*at].is_editor());
        let mut users: Vec<Option<&Process>> = editors.map(|at| Some(&processes[at])).collect();
        if opened.is_none() && self.starts_at_this_process && self.snapshot.has_terminal_streams() {
            users.push(None);
        }
        let answers: Vec<_> = users
            .into_iter()
            .map(|user| live.has_terminal_of(user, &processes[index]))
            .collect();
        answers
            .contains(&Some(true))
            .then_some(true)
            .or((!answers.contains(&None)).then_some(false))
    }

    /// Warns that Git Bash has broken the chain, but not on a terminal: every person's `npx` breaks it too.
    pub fn warn_of_git_bash(&mut self, ancestors: &[Ancestor]) {
        let is_whole_walk = self.live.is_some() && !self.is_cut_short;
        if is_whole_walk && Chain::new(&self.snapshot, ancestors).ends_in_git_bash() {
            self.read_own_place();
            if !self.snapshot.has_a_terminal_stream() {
                self.warnings.push(BROKEN_CHAIN.into());
            }
        }
    }
}
