//! Finds where a person works in the chain, and the programs between that place and the command.

use super::chain::Chain;
use crate::registry::programs::Program;
use crate::snapshot::Child;
use std::ops::Range;

impl Chain<'_> {
    /// Whether the shell that `owner` started is on a terminal. A shell that reads commands from a
    /// pipe has the same arguments as an interactive one, so it takes this second fact. `None` is unknown.
    pub fn gives_shell_a_terminal(&self, owner: usize) -> Option<bool> {
        if self.streams().contains(&Some(true)) {
            return Some(true);
        }
        let is_listed = self.ancestors.get(owner)?.is_listed_terminal();
        let by_session = self.child(owner).map(|child| child == Child::Terminal);
        by_session.or(is_listed.then_some(true))
    }

    /// Whether the ancestor at `index` is an interactive shell that someone can type into.
    fn is_persons_shell(&self, index: usize) -> bool {
        let is_listed = self.is_listed_shell(index);
        // A program that is on no list counts as a shell only if a terminal started it directly.
        // Agents give their commands a process group too.
        let is_passed_over =
            |at: usize| self.is_relay(at) || (is_listed && self.is_listed_shell(at));
        let count = self.ancestors.len();
        let owner = (index + 1..count).find(|at| !is_passed_over(*at));
        self.is_interactive_shell(index)
            && ((is_listed && self.child(index) == Some(Child::Job))
                || self.gives_shell_a_terminal(owner.unwrap_or(count)) == Some(true))
    }

    /// The nearest shell, editor or terminal in which a person can work.
    /// What lies above it belongs to that person.
    pub fn persons_workplace(&self) -> Option<usize> {
        *self.workplace.get_or_init(|| {
            let mut all = 0..self.ancestors.len();
            all.find(|at| self.is_persons_shell(*at) || self.ancestors[*at].is_listed_terminal())
        })
    }

    /// The workplace, if it is a shell.
    pub fn persons_shell(&self) -> Option<usize> {
        self.persons_workplace()
            .filter(|at| self.is_persons_shell(*at))
    }

    pub fn below_workplace(&self) -> Range<usize> {
        0..self.persons_workplace().unwrap_or(self.ancestors.len())
    }

    /// The ancestors below the workplace that could be an agent, nearest first.
    pub fn programs(&self) -> impl Iterator<Item = usize> {
        self.below_workplace().filter(|at| self.could_be_agent(*at))
    }

    /// False for shells, package managers and others that only run what someone has written down.
    pub fn could_be_agent(&self, index: usize) -> bool {
        !(self.runner(index).is_some()
            || self.is_listed_shell(index)
            || self.is_init(index)
            || self.program(index) == Some(Program::Adopter))
    }
}
