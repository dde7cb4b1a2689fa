//! The WebAssembly module. A panic traps, and JavaScript catches that.

mod value;

pub use value::Value;

use super::failure::{Failure, Outcome};
use super::operations;

macro_rules! export {
    ($($exported:literal => $operation:path, ($($argument:ident),*);)*) => {$(
        const _: () = {
            // SAFETY: nothing else in the module exports this name.
            #[unsafe(export_name = $exported)]
            extern "C" fn exported($($argument: Value),*) -> Value {
                answer($operation($($argument),*))
            }
        };
    )*};
}

export! {
    "detectAgent" => operations::detect_agent, (options, realm, hooks);
    "isRunningFromAgent" => operations::is_running_from_agent, (options, realm, hooks);
    "mayBeAgent" => operations::may_be_agent, (options, realm, hooks);
    "canPrompt" => operations::can_prompt, (options, realm, hooks);
    "explainDetection" => operations::explain_detection, (options, realm, hooks);
    "forwardAgentEnv" => operations::forward_agent_env, (options, realm, hooks);
    "userAgentToken" => operations::user_agent_token, (options, realm, hooks);
    "gatherEnvironment" => operations::gather_environment, (options, realm, hooks);
    "gatherProcesses" => operations::gather_processes, (options, realm, hooks);
    "agentEnvNames" => operations::agent_env_names, (realm);
    "readProcess" => operations::read_process, (pid, realm);
    "normalizeTier" => operations::normalize_tier, (id, realm);
    "capabilitiesOf" => operations::capabilities_of, (id, realm);
    "fingerprint" => needs_addon, ();
    "declareCli" => needs_addon, ();
    "forgetCli" => needs_addon, ();
}

#[cfg(feature = "cli")]
export! {
    "runCommand" => operations::run_command, (words, realm);
}

fn answer(outcome: Outcome<Value>) -> Value {
    let reply = outcome.unwrap_or_else(|failure| Value::throw(&failure));
    Value::take_exception();
    reply
}

fn needs_addon() -> Outcome<Value> {
    Err(Failure::refused(crate::system::os::NEEDS_ADDON.into()))
}
