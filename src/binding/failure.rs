//! Keeps a panic from printing, and from unwinding into the host.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// The error is the panic's message. The core keeps no state between calls that a panic could leave broken.
pub fn catching_panics<T>(operation: impl FnOnce() -> T) -> Result<T, String> {
    // The hook belongs to this library's own copy of std, and the default one prints.
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| {
        if !cfg!(test) {
            panic::set_hook(Box::new(|_| {}));
        }
    });

    panic::catch_unwind(AssertUnwindSafe(operation)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| panic.downcast_ref().copied());
        message.unwrap_or("a panic").into()
    })
}

#[test]
fn a_panic_becomes_its_message() {
    let message = |operation: fn()| catching_panics(operation).unwrap_err();
    assert_eq!(message(|| panic!("plain")), "plain");
    assert_eq!(message(|| panic!("{}", std::hint::black_box(7))), "7");
}
