//! Questions about the chain of ancestors: where its terminals are, and which ancestors had a variable.
//! An index counts upwards from the parent, which is 0.

use super::overrides;
use crate::evidence::{Evidence, ShellMode, ancestor::Ancestor};
use crate::registry::programs::{Program, Runner};
use crate::snapshot::{Child, Platform, Snapshot};
use std::cell::{OnceCell, RefCell};

pub struct Chain<'a> {
    pub snapshot: &'a Snapshot,
    pub ancestors: &'a [Ancestor<'a>],
    /// Nearest first.
    pub terminals: Vec<Terminal>,
    /// Keeps the answer of `persons_workplace`.
    pub(super) workplace: OnceCell<Option<usize>>,
    /// The results of `trail` so far, by variable. Some rules call it once for every ancestor.
    trails: RefCell<Vec<(String, Trail)>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    /// The ancestor that opened it, such as xterm or tmux.
    pub owner: usize,
    /// An interactive shell lies below the owner.
    pub has_shell: bool,
}

/// Which ancestors started with a variable.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trail {
    /// The farthest ancestor that is known to have started with it.
    pub last_holder: Option<usize>,
    /// The nearest ancestor that is known to have started without it.
    pub first_without: Option<usize>,
}

impl Trail {
    /// Whether the ancestor at `index` is known to have started with the variable.
    /// If its own variables are hidden, an ancestor above it that had the variable shows that it did.
    pub fn reaches(&self, index: usize) -> bool {
        self.last_holder.is_some_and(|holder| holder >= index)
    }

    /// Whether the variable is known to have been set below the ancestor at `index`.
    pub fn starts_below(&self, index: usize) -> bool {
        self.first_without.is_some_and(|first| first < index)
    }
}

impl<'a> Chain<'a> {
    pub fn new(snapshot: &'a Snapshot, ancestors: &'a [Ancestor<'a>]) -> Self {
        let mut chain = Self {
            snapshot,
            ancestors,
            terminals: Vec::new(),
            workplace: OnceCell::new(),
            trails: RefCell::default(),
        };
        let mut has_shell = false;
        for (owner, ancestor) in ancestors.iter().enumerate() {
            let opens_terminal = match chain.child(owner) {
                Some(child) => child == Child::Terminal,
                None => {
                    let below = (0..owner).rfind(|at| !chain.is_relay(*at));
                    below.is_some_and(|at| chain.is_interactive_shell(at)) && !chain.is_shell(owner)
                }
            };
            let is_owner = opens_terminal || (has_shell && ancestor.is_listed_terminal());
            if is_owner && chain.program(owner) != Some(Program::Adopter) && !chain.is_relay(owner)
            {
                chain.terminals.push(Terminal { owner, has_shell });
            }
            has_shell |= chain.is_interactive_shell(owner);
        }
        chain
    }

    /// Whether stdin and stdout are terminals. `None` is unknown.
    pub fn streams(&self) -> [Option<bool>; 2] {
        // A test that turns the processes off and sets markers must pass in any terminal.
        match overrides::reads_no_processes(self.snapshot) {
            true => [None, None],
            false => [self.snapshot.stdin_tty, self.snapshot.stdout_tty],
        }
    }

    /// The terminal that the ancestor at `index` has opened.
    pub fn terminal_of(&self, index: usize) -> Option<Terminal> {
        let found = self.terminals.binary_search_by_key(&index, |it| it.owner);
        found.ok().map(|at| self.terminals[at])
    }

    pub fn child(&self, index: usize) -> Option<Child> {
        self.snapshot.processes().get(index)?.child
    }

    pub fn program(&self, index: usize) -> Option<Program> {
        self.ancestors.get(index)?.description.program
    }

    pub fn runner(&self, index: usize) -> Option<Runner> {
        self.ancestors[index].description.runner
    }

    pub fn is_relay(&self, index: usize) -> bool {
        self.runner(index) == Some(Runner::Relay)
    }

    pub fn is_version_control(&self, index: usize) -> bool {
        self.runner(index) == Some(Runner::VersionControl)
    }

    /// A shell by its name, or by the dash of a login shell.
    pub fn is_listed_shell(&self, index: usize) -> bool {
        let is_login_shell = |it: &Ancestor| it.description.looks_interactive();
        self.program(index).is_some_and(Program::is_shell)
            || self.ancestors.get(index).is_some_and(is_login_shell)
    }

    pub fn is_shell(&self, index: usize) -> bool {
        self.is_listed_shell(index) || self.is_interactive_shell(index)
    }

    /// A shell's arguments can show that it is interactive, and otherwise its job control does.
    pub fn is_interactive_shell(&self, index: usize) -> bool {
        let Some(Ancestor { description, .. }) = self.ancestors.get(index) else {
            return false;
        };
        let could_be_shell = description.program.is_none_or(Program::is_interpreter)
            || description.shell_mode == Some(ShellMode::Unknown);
        description.looks_interactive()
            || (could_be_shell && self.child(index) == Some(Child::Job) && !self.is_relay(index))
    }

    /// Whether this is PID 1. Some snapshots do not say, and then the last ancestor's name decides.
    pub fn is_init(&self, index: usize) -> bool {
        let is_last_adopter = self.child(index).is_none()
            && index + 1 == self.ancestors.len()
            && self.program(index) == Some(Program::Adopter);
        self.snapshot.processes()[index].init || is_last_adopter
    }

    /// Whether this ancestor took over its child after the child's real parent had ended.
    pub fn has_adopted(&self, index: usize) -> bool {
        self.child(index) == Some(Child::Adopted) || self.program(index) == Some(Program::Adopter)
    }

    /// Whether the process that started this ancestor has ended. On Windows nobody adopts such a process,
    /// so the chain simply ends there. That proves nothing for a shell, since Git Bash ends chains too.
    pub fn is_orphan(&self, index: usize) -> bool {
        let is_last = self.is_windows() && index + 1 == self.ancestors.len();
        self.has_adopted(index + 1)
            || (is_last && !self.is_shell(index) && !self.ends_in_git_bash())
    }

    /// Whether the chain breaks off at one of Git Bash's programs. Its `exec` starts a new process and
    /// ends the old one, so the ancestors above could not be read.
    pub fn ends_in_git_bash(&self) -> bool {
        let top = self.snapshot.processes().last().zip(self.ancestors.last());
        top.is_some_and(|(process, it)| process.is_from_git_bash() && !it.is_listed_terminal())
    }

    /// Whether sessions show that no terminal was opened between us and this ancestor.
    pub fn is_in_terminal_of(&self, index: usize) -> bool {
        (0..=index).all(|at| matches!(self.child(at), Some(Child::Plain | Child::Job)))
    }

    pub fn is_gone_pid(&self, item: &Evidence) -> bool {
        let is_gone = |name| self.snapshot.lists(&self.snapshot.gone_pids, name);
        item.variable().is_some_and(is_gone)
    }

    pub fn is_windows(&self) -> bool {
        self.snapshot.platform == Platform::Win32
    }

    /// Whether the ancestor at `index` started with a variable at its present value. `None` is unknown.
    pub fn started_with(&self, index: usize, variable: &str) -> Option<bool> {
        let process = &self.snapshot.processes()[index];
        let names = process.started_with.as_ref()?;
        let is_listed = self.snapshot.lists(names, variable);
        // Git Bash hides most of its variables from Windows, and a shell whose path we lack could be Git Bash.
        let has_path = process.exe.as_ref().is_some_and(|it| it.contains('\\'));
        let is_pathless = !has_path && self.program(index) == Some(Program::PosixShell);
        let is_hidden = self.is_windows() && (is_pathless || process.is_from_git_bash());
        (is_listed || !is_hidden).then_some(is_listed)
    }

    /// Whether the ancestor at `index` got a variable from its parent. `None` is unknown.
    pub fn got_from_above(&self, index: usize, variable: &str) -> Option<bool> {
        // Windows shows present variables, so a program that sets one on itself seems to have started with it.
        let (witness, trail) = (index + usize::from(self.is_windows()), self.trail(variable));
        match trail.reaches(witness) {
            true => Some(true),
            false => trail.starts_below(witness + 1).then_some(false),
        }
    }

    /// Whether the ancestor at `index` added a variable, for itself or for what it runs. `None` is unknown.
    pub fn has_added(&self, index: usize, variable: &str) -> Option<bool> {
        let trail = self.trail(variable);
        if self.snapshot.lists(&self.snapshot.added_by_self, variable)
            || self.got_from_above(index, variable) == Some(true)
            || trail.starts_below(index)
        {
            return Some(false);
        }
        let first_without = index + usize::from(trail.reaches(index));
        (trail.first_without == Some(first_without)).then_some(true)
    }

    pub fn trail(&self, variable: &str) -> Trail {
        let mut trails = self.trails.borrow_mut();
        if let Some((_, trail)) = trails.iter().find(|(name, _)| name == variable) {
            return *trail;
        }
        let trail = self.follow(variable);
        trails.push((variable.into(), trail));
        trail
    }

    fn follow(&self, variable: &str) -> Trail {
        let started_with = |index| self.started_with(index, variable);
        let count = self.ancestors.len();
        let first_without = (0..count).find(|index| started_with(*index) == Some(false));
        let last_holder =
            (0..first_without.unwrap_or(count)).rfind(|index| started_with(*index) == Some(true));
        Trail {
            last_holder,
            first_without,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::cases::Case;

    #[test]
    fn terminals_are_found_by_sessions_and_failing_that_by_shells() {
        for (chain, expected) in [
            ("newsh [job] < newterm [terminal]", &[(1, true)][..]),
            ("sh -c x [plain] < newterm [terminal]", &[(1, false)]),
            ("bash [plain] < newterm [plain]", &[]),
            ("bash [plain] < tmux [plain]", &[(1, true)]),
            ("bash < sh -c x < newterm", &[]),
            ("bash < bash < newterm < make", &[(2, true)]),
            ("-newsh < newterm", &[(1, true)]),
            ("python /usr/bin/xonsh < newterm", &[(1, true)]),
            ("bash < systemd", &[]),
        ] {
            let case = Case::new("", chain);
            let judgement = case.judgement();
            let terminals = judgement.chain(&case.0).terminals;
            let found: Vec<_> = terminals
                .iter()
                .map(|it| (it.owner, it.has_shell))
                .collect();
            assert_eq!(found, expected, "{chain}");
        }
    }
}
