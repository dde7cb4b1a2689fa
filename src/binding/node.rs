//! The Node-API addon.

use super::failure::catching_panics;
use super::reply::Stop;
use napi_derive::napi;
use std::panic;
use std::sync::Once;

/// The loader passes over an addon from another release.
#[napi]
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Replies to a request. A panic becomes a reply too, and never unwinds into the host.
#[napi]
pub fn call(request: String) -> String {
    // The hook belongs to this library's own copy of std, and the default one prints.
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| panic::set_hook(Box::new(|_| {})));

    catching_panics(|| super::call(&request)).unwrap_or_else(|cause| Stop::Failed(cause).to_json())
}
