//! How an operation fails.

pub type Outcome<T> = Result<T, Failure>;

/// JavaScript gets it as an error with this `code`.
#[derive(Debug, PartialEq)]
pub struct Failure {
    pub code: &'static str,
    pub message: String,
}

impl Failure {
    /// The caller's mistake, which becomes a `TypeError`.
    pub fn option(name: &str, cause: &str) -> Self {
        let (code, message) = ("InvalidArg", [name, ": ", cause].concat());
        Self { code, message }
    }

    /// The request was sound, but cannot be met.
    pub fn refused(message: String) -> Self {
        let code = "Refused";
        Self { code, message }
    }

    /// Detection turns it into a warning, so it never reaches the host as an exception.
    pub fn internal(cause: &str) -> Self {
        let (code, message) = ("GenericFailure", cause.into());
        Self { code, message }
    }

    /// A getter or a callback has just thrown, or the stack ran out. That exception passes through.
    pub fn exception() -> Self {
        Self::internal("JavaScript threw an exception")
    }
}

/// Keeps a panic from unwinding into the host.
#[cfg(not(target_family = "wasm"))]
pub fn catching_panics<T>(operation: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(operation));
    outcome.unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| panic.downcast_ref().copied());
        Err(Failure::internal(message.unwrap_or("a panic")))
    })
}

#[test]
fn a_panic_becomes_an_internal_failure() {
    let failure = |operation: fn() -> Outcome<()>| catching_panics(operation).unwrap_err();
    assert_eq!(failure(|| panic!("plain")), Failure::internal("plain"));
    let formatted = failure(|| panic!("{}", std::hint::black_box(7)));
    assert_eq!(formatted, Failure::internal("7"));
    assert_eq!(failure(|| Err(Failure::exception())), Failure::exception());
}
