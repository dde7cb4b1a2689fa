//! Finds the rule for a group of markers in `table.json`, which the `env` entry and the docs use too.

use super::agent_link::AgentLink;
use super::exceptions;
use super::group::Group;
use super::hidden;
use super::keyboard::Keyboard;
use super::reasons::Rule;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Parsed on first use, which a run without a marker never reaches.
pub static TABLE: LazyLock<Table> = LazyLock::new(|| {
    serde_json::from_str(include_str!("table.json")).expect("a test has read the table")
});

#[derive(Clone, Deserialize)]
#[serde(bound = "'de: 'static")]
pub struct Table {
    /// A rule's name, by the link to the agent and by who could be typing.
    pub cells: BTreeMap<AgentLink, BTreeMap<Keyboard, &'static str>>,
    pub rules: BTreeMap<&'static str, Rule>,
}

/// What was decided for a group of markers, and why.
#[derive(Clone, Copy, Debug)]
pub struct Ruling {
    pub link: AgentLink,
    pub keyboard: Keyboard,
    pub name: &'static str,
    pub rule: Rule,
    /// The markers count, but a warning must say that they may be left over in a shell that could not be read.
    pub is_unread: bool,
}

impl Table {
    /// The best guess, made unsure if a fact that could not be read might change it.
    pub fn rule_on(&self, group: &Group) -> Ruling {
        let guess = self.look_up(group);
        if guess.rule.unsure.is_some() {
            return guess;
        }
        let is_person = guess.rule.set_aside.is_some();
        let agrees = |possible: &Group| {
            let rule = self.look_up(possible).rule;
            rule.unsure.is_none() && rule.set_aside.is_some() == is_person
        };
        let name = match is_person {
            _ if hidden::possibilities(group, is_person).iter().all(agrees) => return guess,
            true => "hidden-setter",
            false => "hidden-origin",
        };
        let rule = self.rules[name];
        Ruling {
            name,
            rule,
            ..guess
        }
    }

    /// The best guess, from the facts as they were read.
    fn look_up(&self, group: &Group) -> Ruling {
        let (link, keyboard) = (AgentLink::of(group), Keyboard::of(group));
        let cell = self.cells[&link][&keyboard];
        let name = exceptions::find(group, link, keyboard, self.rules[cell]).unwrap_or(cell);
        let rule = self.rules[name];
        Ruling {
            link,
            keyboard,
            name,
            rule,
            is_unread: rule.set_aside.is_none() && group.is_in_unread_shell(),
        }
    }
}
