//! Tells one process of an agent from every other.

use super::Detection;
use crate::system::boot;
use crate::text;

impl Detection<'_> {
    /// Names the ancestor at this distance for as long as the machine runs. The parent's is 1.
    pub fn process_key(&self, depth: usize) -> Option<String> {
        let process = self.snapshot.processes().get(depth.checked_sub(1)?)?;
        Some(format!("pid-{}-{}", process.pid?, process.started?))
    }

    pub(super) fn add_instance_id(&mut self) {
        let key = self
            .judgement
            .agent_depth()
            .and_then(|depth| self.process_key(depth));
        let Some((key, agent)) = key.zip(self.judgement.verdict.agent.as_mut()) else {
            return;
        };
        // Hashed twice, because after one round the ids of one machine share their middle digits.
        let id = text::digest(text::digest(&[&boot::id(), key.as_bytes()].concat()).as_bytes());
        agent.instance_id = Some(id);
    }
}
