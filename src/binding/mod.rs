//! How JavaScript calls the core, alike for the addon and for WebAssembly: a request as JSON in, and a
//! reply as JSON out. `src/js/engine/request.mjs` is the other side.
//!
//! A request never calls back into JavaScript. Where the core needs a variable's value, or the result of
//! a caller's RegExp or predicate, it replies with questions, and is asked again with the answers.

mod answers;
mod data;
#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "node.rs")]
mod engine;
#[cfg(not(target_family = "wasm"))]
mod failure;
mod operations;
#[cfg(not(target_family = "wasm"))]
mod process_env;
mod reply;
#[cfg(not(target_family = "wasm"))]
mod state;

use reply::Stop;

fn call(request: &str) -> String {
    let request = serde_json::from_str(request).map_err(|error| Stop::Failed(error.to_string()));
    let outcome = request.and_then(operations::run);
    outcome.unwrap_or_else(|stop| stop.to_json())
}
