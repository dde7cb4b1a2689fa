//! Tells a program whether an AI coding agent is running it, and which one.
//!
//! ```
//! if let Some(agent) = agent_cli_detector::detect_agent().agent {
//!     println!("{} is running this program", agent.name);
//! }
//! ```
//!
//! It reads environment variables and ancestor processes. So a person in an AI editor is not taken
//! for an agent, the innermost of nested agents is the one named, and an agent is found after its
//! variables were stripped. The answer is advice. Anyone can fake it, so it is not a security boundary.
//!
//! This API is stable. With `default-features = false` the crate leaves out the `detect-agent` command.

// Each module imports only from those listed before it. `docs/architecture.md` has the picture.
#![cfg_attr(
    not(all(feature = "node", not(test))),
    allow(dead_code, reason = "only the addon uses every part of the core")
)]

mod text;

mod input;

mod registry;

mod snapshot;

mod system;

mod evidence;

mod verdict;

mod unlisted;

mod options;

mod detect;

mod forward;

mod find;

mod api;

#[cfg(all(binding, feature = "cli"))]
mod pretence;

#[cfg(feature = "cli")]
mod redact;

#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod fingerprint;

#[cfg(feature = "cli")]
mod cli;

// napi exports nothing from a test build.
#[cfg(all(binding, not(test)))]
mod binding;

#[cfg(any(feature = "fuzzing", all(test, feature = "cli")))]
#[doc(hidden)]
pub mod fuzzing;

#[cfg(test)]
mod tests;

pub use api::{
    Error, can_prompt, detect_agent, explain_detection, is_running_from_agent, may_be_agent,
    suspected_agent, user_agent_token,
};
#[cfg(feature = "cli")]
pub use cli::run_command;
pub use evidence::Identity;
pub use find::{FoundAgent, find_agent};
pub use options::{Options, Processes};
pub use registry::{Invocation, Level, Role, Surface};
pub use verdict::{
    Confidence, DetectedAgent, Doubt, ExplainedVerdict, SeenSignal, Suspicion, Unsure, Verdict,
};
