//! Reads the facts for the doubts in `signs`, where no marker has shown an agent.
//! Each read comes after tests that cost nothing, and that an ordinary run does not pass.

use super::capture::Capture;
use crate::evidence::ancestor::Ancestor;
use crate::signs::shapes;
use crate::snapshot::Snapshot;
use crate::system::{Variables, terminal_mode};
use crate::verdict::{Judgement, chain::Chain};

impl Capture {
    pub fn read_for_signs(&mut self, judgement: &Judgement, variables: &Variables) {
        if judgement.evidence.iter().any(|it| it.traits.has_own_agent) {
            self.read_own_place();
        }
        let ancestors = &judgement.ancestors;
        let is_set = |name: &str| self.snapshot.variable(name).is_some();
        if self.live.is_none() || !self.is_own || shapes::ci_variables(&is_set).is_some() {
            return;
        }
        self.read_session_variables(ancestors, variables);
        if !self.is_for_names {
            self.read_full_screen(ancestors);
            self.read_client(ancestors);
        }
    }

    fn has_program_in_reach(&self, ancestors: &[Ancestor]) -> bool {
        let chain = Chain::new(&self.snapshot, ancestors);
        shapes::programs_in_reach(&chain).next().is_some()
    }

    fn read_session_variables(
        &mut self,
        ancestors: &[Ancestor],
        variables: &Variables,
    ) -> Option<()> {
        self.has_program_in_reach(ancestors).then_some(())?;
        let names: Vec<_> = variables
            .names()
            .filter(|it| shapes::is_session_like(it))
            .collect();
        (!names.is_empty()).then_some(())?;
        // This can show that the parent is an interactive shell that no list has.
        self.read_own_place();
        let found = variables.read(&names);
        self.snapshot.env = self.snapshot.env.iter().chain(found.iter()).collect();

        // On a copy, since the ancestors may hold the trails of markers that were set aside.
        let reach = shapes::reach(&Chain::new(&self.snapshot, ancestors));
        let mut below = Snapshot {
            ancestors: Some(self.snapshot.processes()[..reach].to_vec()),
            ..self.snapshot.clone()
        };
        let names = shapes::session_variables(&self.snapshot).map(String::from);
        self.live.as_mut()?.read_trails(&mut below, names.collect());
        for (process, read) in self
            .snapshot
            .ancestors
            .as_mut()?
            .iter_mut()
            .zip(below.ancestors?)
        {
            if let Some(names) = read.started_with {
                process.started_with.get_or_insert_default().extend(names);
            }
        }
        Some(())
    }

    fn read_full_screen(&mut self, ancestors: &[Ancestor]) -> Option<()> {
        let processes = self.snapshot.processes();
        let nearest = processes
            .iter()
            .position(|it| it.is_in_foreground.is_some())?;
        let is_program = shapes::programs_in_reach(&Chain::new(&self.snapshot, ancestors))
            .any(|at| at == nearest);
        let pid = processes[nearest]
            .pid
            .filter(|_| is_program && self.is_own_chain)?;
        // We share our parent's terminal unless we have a session of our own.
        let is_cut_off = || nearest > 0 || terminal_mode::leads_session();
        (processes[nearest].is_in_foreground? && is_cut_off()).then_some(())?;
        self.read_own_place();
        let is_full_screen =
            !self.snapshot.has_a_terminal_stream() && terminal_mode::is_full_screen(pid);
        self.snapshot.ancestors.as_mut()?[nearest].full_screen = is_full_screen;
        Some(())
    }

    fn read_client(&mut self, ancestors: &[Ancestor]) -> Option<()> {
        let index = shapes::multiplexer_of_shell(&Chain::new(&self.snapshot, ancestors))?;
        let multiplexer = &mut self.snapshot.ancestors.as_mut()?[index];
        multiplexer.attached = self.live.as_ref()?.has_client(multiplexer);
        Some(())
    }
}
