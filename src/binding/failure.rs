//! Keeps a panic from unwinding into the host.

use std::panic::{self, UnwindSafe};

/// The error is the panic's message.
pub fn catching_panics<T>(operation: impl FnOnce() -> T + UnwindSafe) -> Result<T, String> {
    panic::catch_unwind(operation).map_err(|panic| {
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
