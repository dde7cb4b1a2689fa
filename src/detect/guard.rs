//! The question that a guard asks: could an agent be running this command?

use super::{Call, Thoroughness};
use crate::options::Options;
use crate::registry::Registry;
use crate::verdict::{Suspicion, overrides};

impl Call<'_> {
    pub fn may_be_agent(self) -> bool {
        self.suspected_agent().is_some()
    }

    /// The caller's definitions can add an agent, but cannot hide a listed one, so both are tried.
    pub fn suspected_agent(self) -> Option<Suspicion> {
        let given = self.options.agents.as_ref();
        let by_given = given.and_then(|agents| self.suspect_among(Some(agents.clone())));
        by_given.or_else(|| self.suspect_among(None))
    }

    /// A guard must not depend on hints, a threshold, or a switch that an agent can set.
    fn suspect_among(self, agents: Option<Registry>) -> Option<Suspicion> {
        let options = Options {
            include_hints: false,
            min_confidence: 0.0,
            agents,
            ..self.options.clone()
        };
        let setting = self.variable(overrides::DETECT_AGENT).unwrap_or_default();
        let call = Call {
            options: &options,
            ..self
        };
        let switches = [overrides::DISABLE, overrides::DETECT_AGENT];
        let is_forced = overrides::setting(&setting) == overrides::Setting::Forced;
        let ignored = if is_forced { &switches[..1] } else { &switches };
        let detection = call.detect_ignoring(ignored, Thoroughness::Verdict);
        detection.judgement.suspicion(options.registry())
    }
}
