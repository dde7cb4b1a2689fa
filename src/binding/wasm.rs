//! The WebAssembly module. A panic traps, and JavaScript catches that.

use crate::system::os;

#[link(wasm_import_module = "system")]
unsafe extern "C" {
    fn reply(start: *const u8, length: usize);
}

/// Replies to the request whose `length` the host has just announced.
// SAFETY: nothing else in the module exports this name.
#[unsafe(no_mangle)]
extern "C" fn call(length: usize) {
    let json = super::call(&os::text(&os::collect(length)));
    // SAFETY: the host only reads the string, which outlives the call.
    unsafe { reply(json.as_ptr(), json.len()) };
}
