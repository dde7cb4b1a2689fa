//! Whether a person can answer a prompt.

use super::{Call, Thoroughness};
use crate::system::{Stream, os};
use crate::text;
use crate::unlisted::ci;
use crate::verdict::{TERM, Weighed};

impl Call<'_> {
    pub fn can_prompt(self) -> bool {
        self.why_no_prompt().is_none()
    }

    /// The first thing that keeps a person from answering.
    pub fn why_no_prompt(self) -> Option<String> {
        let (options, given) = (self.options, self.options.snapshot.as_ref());
        let is_terminal = |chosen: Option<bool>, recorded: Option<Option<bool>>, stream| {
            chosen.unwrap_or_else(|| {
                recorded.map_or_else(|| os::is_terminal(stream), |it| it == Some(true))
            })
        };
        if !is_terminal(
            options.input_is_terminal,
            given.map(|it| it.stdin_tty),
            Stream::Stdin,
        ) {
            return Some("the input is not a terminal".into());
        }
        if !is_terminal(
            options.output_is_terminal,
            given.map(|it| it.stdout_tty),
            Stream::Stdout,
        ) {
            return Some("the output is not a terminal".into());
        }
        let is_set = |name: &str| {
            self.variable(name)
                .is_some_and(|value| text::is_set(&value))
        };
        if let Some(names) = ci::set_variables(&is_set).next() {
            return Some(format!(
                "this is a CI job, by {}",
                names.replace(' ', " and ")
            ));
        }
        if self.variable(TERM).as_deref() == Some("dumb") {
            return Some("TERM is dumb".into());
        }
        let judgement = self.detect(Thoroughness::Verdict).judgement;
        if let Some(agent) = judgement.verdict.agent {
            return Some(format!("{} is running this command", agent.name));
        }
        let forbids = |it: &&Weighed| it.ruling.is_some_and(|it| it.rule.forbids_prompt);
        let agent = judgement.evidence.iter().find(forbids)?.agent.as_ref()?;
        Some(format!("{} could be typing in this terminal", agent.name))
    }
}
