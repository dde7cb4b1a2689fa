//! What only JavaScript knows: its variables, and what the caller's RegExps and predicates say.
//! A look-up that has no answer yet is noted as a question, and finds nothing for now.

use super::reply::{Questions, Stop, Tests};
use crate::registry::{Callback, Callbacks};
use crate::snapshot::Table;
use crate::system::Environment;
use serde::Deserialize;
use std::cell::{Cell, RefCell};

/// Each pattern is tried on each ancestor's names, so the number of tests is a product.
const MAX_TESTS: usize = 100_000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Answers {
    /// Of all variables. `None` where the runtime denies listing them.
    names: Option<Vec<String>>,
    /// They come from `process.env`, and not from an object that the caller made.
    is_process_env: bool,
    /// Listing the variables or looking one up failed.
    has_fault: bool,
    values: Table,
    /// Its names are the variables that were looked up, whether or not they are set.
    looked_up: Table,
    tests: Tests,
    #[serde(skip)]
    open: RefCell<Questions>,
    #[serde(skip)]
    open_test_count: Cell<usize>,
}

impl Answers {
    /// Stops the operation if something that it looked up had no answer.
    pub fn check(&self) -> Result<(), Stop> {
        let open = self.open.take();
        if self.open_test_count.take() >= MAX_TESTS {
            let cause = "agents: their patterns take more than the limit of 100,000 tests";
            return Err(Stop::Wrong(cause.into()));
        }
        if open.variables.is_empty() && open.tests.is_empty() {
            return Ok(());
        }
        Err(Stop::Questions(open))
    }
}

impl Environment for Answers {
    fn names(&self) -> Option<Vec<String>> {
        self.names.clone()
    }

    fn value(&self, name: &str) -> Option<String> {
        let answer = self.values.get(name);
        if answer.is_none() && self.looked_up.get(name).is_none() {
            self.open.borrow_mut().variables.push(name.into());
        }
        answer.map(String::from)
    }

    fn is_process_env(&self) -> bool {
        self.is_process_env
    }

    fn has_fault(&self) -> bool {
        self.has_fault
    }

    fn is_waiting(&self) -> bool {
        !self.open.borrow().variables.is_empty()
    }
}

impl Callbacks for Answers {
    fn test(&self, Callback(number): Callback, text: &str) -> bool {
        let number = number.to_string();
        let answer = self.tests.get(text).and_then(|tests| tests.get(&number));
        let count = self.open_test_count.get();
        if answer.is_none() && count < MAX_TESTS {
            let open = &mut self.open.borrow_mut().tests;
            let numbers = open.entry(text.into()).or_default();
            let is_new = numbers.insert(number, String::new()).is_none();
            self.open_test_count.set(count + usize::from(is_new));
        }
        answer.is_some_and(|it| it == "true")
    }
}
