//! The Node-API addon. Each argument can be left out.

mod value;

pub use value::Value;

use super::failure::{Outcome, catching_panics};
use super::{operations, state};
use napi_derive::napi;
use std::sync::Once;

/// The loader passes over an addon from another release.
#[napi]
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Tells whether an AI coding agent is running this process, and which one.
#[napi]
pub fn detect_agent(options: Value, realm: Value, hooks: Value) -> Value {
    answer(realm, &|| operations::detect_agent(options, realm, hooks))
}

/// `detectAgent(options).detected`.
#[napi]
pub fn is_running_from_agent(options: Value, realm: Value, hooks: Value) -> Value {
    answer(realm, &|| {
        operations::is_running_from_agent(options, realm, hooks)
    })
}

macro_rules! export {
    ($($module:ident::$name:ident($first:ident $(, $rest:ident)*);)*) => {$(
        #[napi]
        pub fn $name($first: Value $(, $rest: Value)*) -> Value {
            answer($first, &|| $module::$name($first $(, $rest)*))
        }
    )*};
}

export! {
    operations::may_be_agent(options, realm, hooks);
    operations::can_prompt(options, realm, hooks);
    operations::explain_detection(options, realm, hooks);
    operations::forward_agent_env(options, realm, hooks);
    operations::user_agent_token(options, realm, hooks);
    operations::gather_environment(options, realm, hooks);
    operations::gather_processes(options, realm, hooks);
    operations::agent_env_names(realm);
    operations::read_process(pid, realm);
    operations::normalize_tier(id, realm);
    operations::capabilities_of(id, realm);
    operations::run_command(words, realm);
    state::fingerprint(options, realm, hooks);
    state::declare_cli(id, options, realm);
    state::forget_cli(options, realm);
}

/// Returns the operation's value or throws its failure. `any` is any value of the present call.
fn answer(any: Value, operation: &dyn Fn() -> Outcome<Value>) -> Value {
    // The hook belongs to this library's own copy of std, and the default one prints.
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| std::panic::set_hook(Box::new(|_| {})));

    any.finish(catching_panics(operation))
}
