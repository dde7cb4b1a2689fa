//! The Node-API addon. A panic never unwinds into the host.

use super::failure::catching_panics;
use super::process_env::{ProcessEnv, call_function, global_property};
use super::reply::Stop;
use crate::detect::{Call, Thoroughness};
use crate::options::Options;
use crate::system::{Variables, os};
use crate::verdict::Verdict;
use napi::bindgen_prelude::{Object, Unknown};
use napi::{Env, Error, Result, Status};
use napi_derive::napi;

/// The loader skips an addon from another release.
#[napi]
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Replies to a request.
#[napi]
pub fn call(request: String) -> String {
    catching_panics(|| super::call(&request)).unwrap_or_else(|cause| Stop::Failed(cause).to_json())
}

/// Detects with the default options. The arguments default to `process.env` and `JSON.parse`. The entry
/// passes its own, because a test runner such as Jest gives each test other globals than the addon sees.
#[napi]
pub fn detect_agent<'env>(
    env: &'env Env,
    process_env: Option<Object<'env>>,
    parse: Option<Unknown<'env>>,
) -> Result<Unknown<'env>> {
    let result = detect(env, process_env).and_then(|verdict| {
        let json = serde_json::to_string(&verdict).expect("keys are strings");
        let parse = parse.map_or_else(|| global_property(env, "JSON", "parse"), Ok)?;
        call_function(env, parse, json)
    });
    result.map_err(keeping_exception)
}

/// Whether `detectAgent` would find an agent.
#[napi]
pub fn is_running_from_agent(env: &Env, process_env: Option<Object>) -> Result<bool> {
    let verdict = detect(env, process_env).map_err(keeping_exception)?;
    Ok(verdict.detected)
}

/// With any other status, napi-rs catches a pending exception and throws it again. On Node 18 and 20
/// that would resume a script that V8 is stopping, as after a timeout of `node:vm`.
fn keeping_exception(error: Error) -> Error {
    Error::new(Status::PendingException, &error.reason)
}

fn detect(env: &Env, process_env: Option<Object>) -> Result<Verdict> {
    let environment = ProcessEnv::new(env, process_env)?;
    let verdict = catching_panics(|| {
        let variables = Variables::new(&environment, os::platform());
        let options = Options::default();
        let detection = Call::new(&options, &variables).detect(Thoroughness::Verdict);
        detection.judgement.verdict
    });
    environment.check()?;
    verdict.map_err(Error::from_reason)
}
