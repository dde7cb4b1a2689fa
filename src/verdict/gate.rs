//! An agent has to read what its command prints. So where the output still goes to a person's
//! terminal, the weak signs of an agent do not count.

use super::chain::Chain;
use crate::snapshot::Child;

/// Whether stdout is still the terminal of a person's interactive shell.
pub fn output_goes_to_person(chain: &Chain) -> bool {
    let [stdin, stdout] = chain.streams();
    if stdout != Some(true) {
        return false;
    }
    let Some(shell) = chain.persons_shell() else {
        // The shell may be among the processes that were not read, and then the streams must do.
        let is_unread = chain.snapshot.ancestors.is_none() || has_unread_processes(chain);
        let opens_terminal = |at| chain.child(at) == Some(Child::Terminal);
        return is_unread && stdin == Some(true) && !chain.programs().any(opens_terminal);
    };
    let shows_output = chain.snapshot.processes()[shell].shows_output;
    // Only a program between the shell and the command could have given it another terminal.
    chain.programs().next().is_none() || shows_output.unwrap_or(chain.is_in_terminal_of(shell))
}

/// Whether a process that could be an agent was not read. What lies above a person's workplace is theirs.
pub fn has_unread_processes(chain: &Chain) -> bool {
    (chain.snapshot.incomplete || chain.ends_in_git_bash()) && chain.persons_workplace().is_none()
}

/// Whether a variable that the ancestor at `index` set must be a person's doing: that ancestor is their
/// shell, only runs what they wrote down, or leaves the output on their terminal.
pub fn is_by_hand(index: usize, chain: &Chain) -> bool {
    let is_new_parent = chain.has_adopted(index) || chain.is_init(index);
    let is_below = chain.below_workplace().contains(&index) && !is_new_parent;
    chain.persons_shell() == Some(index)
        || (is_below && (!chain.could_be_agent(index) || output_goes_to_person(chain)))
}
