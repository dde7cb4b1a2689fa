//! JavaScript values through Node-API's own functions.
//!
//! napi's wrappers turn an exception into a Rust error by reading its properties. Near the stack's
//! limit that throws again, without end, and the host dies.

use crate::binding::failure::{Failure, Outcome};
use crate::binding::value::{Keys, Kind};
use napi::bindgen_prelude::{FromNapiValue, ToNapiValue};
use napi_sys::{self as sys, KeyCollectionMode, KeyConversion, KeyFilter, ValueType};
use std::cell::Cell;
use std::ptr::null_mut;

thread_local! {
    /// V8 is stopping the script, as for a `vm` timeout, Ctrl-C in the REPL or a worker's end. Another
    /// call into it could replace that with an ordinary exception, and the script would go on.
    static IS_STOPPING: Cell<bool> = const { Cell::new(false) };
}

/// Valid during the call that it was passed to or made in. Nothing keeps one for longer.
#[derive(Clone, Copy)]
pub struct Value {
    env: sys::napi_env,
    raw: sys::napi_value,
}

impl FromNapiValue for Value {
    unsafe fn from_napi_value(env: sys::napi_env, raw: sys::napi_value) -> napi::Result<Self> {
        Ok(Self { env, raw })
    }
}

impl ToNapiValue for Value {
    unsafe fn to_napi_value(_: sys::napi_env, value: Self) -> napi::Result<sys::napi_value> {
        Ok(value.raw)
    }
}

/// Calls a function whose first argument is the environment and whose last receives the result.
macro_rules! napi {
    ($this:ident.$function:ident($($argument:expr),*) -> $empty:expr) => {{
        let mut result = $empty;
        // SAFETY: the values belong to the present call, and each pointer is to memory of the stated size.
        let mut call = || unsafe { sys::$function($this.env, $($argument,)* &mut result) };
        (!IS_STOPPING.get() && $this.succeeded(call())).then_some(result)
    }};
    ($this:ident.$function:ident($($argument:expr),*)) => {
        napi!($this.$function($($argument),*) -> null_mut()).map(|raw| Self { raw, ..$this })
    };
}

impl Value {
    /// Also takes the exception behind a failure.
    fn succeeded(self, status: sys::napi_status) -> bool {
        if status == sys::Status::napi_ok {
            return true;
        }
        let (mut is_pending, mut exception) = (false, self);
        // SAFETY: the environment is the present call's, and the pointers are to locals.
        unsafe {
            sys::napi_is_exception_pending(self.env, &mut is_pending);
            sys::napi_get_and_clear_last_exception(self.env, &mut exception.raw);
        }
        if is_pending {
            exception.keep_as_exception();
            // Node-API shows a stop only as an exception that is `null`.
            IS_STOPPING.set(exception.type_of() == Some(ValueType::napi_null));
        }
        false
    }

    fn type_of(self) -> Option<sys::napi_valuetype> {
        napi!(self.napi_typeof(self.raw) -> 0)
    }

    pub fn kind(self) -> Kind {
        let kind = || {
            Some(match self.type_of()? {
                ValueType::napi_undefined => Kind::Undefined,
                ValueType::napi_null => Kind::Null,
                ValueType::napi_boolean => {
                    Kind::Flag(napi!(self.napi_get_value_bool(self.raw) -> false)?)
                }
                ValueType::napi_number => {
                    Kind::Number(napi!(self.napi_get_value_double(self.raw) -> 0.0)?)
                }
                ValueType::napi_string => Kind::Text(self.read_text()?),
                ValueType::napi_function => Kind::Function,
                ValueType::napi_object if napi!(self.napi_is_array(self.raw) -> false)? => {
                    Kind::List
                }
                ValueType::napi_object => Kind::Object,
                _ => Kind::Other,
            })
        };
        kind().unwrap_or(Kind::Other)
    }

    fn read_text(self) -> Option<String> {
        let length = napi!(self.napi_get_value_string_utf8(self.raw, null_mut(), 0) -> 0)?;
        // Node ends the text with a NUL.
        let mut bytes = vec![0u8; length + 1];
        let (start, room) = (bytes.as_mut_ptr().cast(), bytes.len());
        bytes.truncate(napi!(self.napi_get_value_string_utf8(self.raw, start, room) -> 0)?);
        let lossy =
            |error: std::string::FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into();
        Some(String::from_utf8(bytes).unwrap_or_else(lossy))
    }

    pub fn new_text(self, text: &str) -> Option<Self> {
        napi!(self.napi_create_string_utf8(text.as_ptr().cast(), text.len().cast_signed()))
    }

    pub fn new_number(self, number: f64) -> Option<Self> {
        napi!(self.napi_create_double(number))
    }

    pub fn new_flag(self, flag: bool) -> Option<Self> {
        napi!(self.napi_get_boolean(flag))
    }

    pub fn global(self) -> Option<Self> {
        napi!(self.napi_get_global())
    }

    pub fn to_text(self) -> Option<Self> {
        napi!(self.napi_coerce_to_string(self.raw))
    }

    pub fn is(self, other: Self) -> bool {
        napi!(self.napi_strict_equals(self.raw, other.raw) -> false) == Some(true)
    }

    pub fn property(self, key: Self) -> Option<Self> {
        napi!(self.napi_get_property(self.raw, key.raw))
    }

    pub fn item(self, index: u32) -> Option<Self> {
        napi!(self.napi_get_element(self.raw, index))
    }

    pub fn prototype(self) -> Option<Self> {
        napi!(self.napi_get_prototype(self.raw))
    }

    pub fn keys(self, keys: Keys) -> Option<Self> {
        let (mode, filter) = match keys {
            Keys::Enumerable => (KeyCollectionMode::own_only, KeyFilter::enumerable),
            Keys::Own => (KeyCollectionMode::own_only, KeyFilter::all_properties),
            Keys::Inherited => (KeyCollectionMode::include_prototypes, KeyFilter::enumerable),
        };
        let (filter, numbers) = (
            filter | KeyFilter::skip_symbols,
            KeyConversion::numbers_to_strings,
        );
        napi!(self.napi_get_all_property_names(self.raw, mode, filter, numbers))
    }

    pub fn call(self, arguments: &[Self]) -> Option<Self> {
        let this = napi!(self.napi_get_undefined())?.raw;
        let raw: Vec<_> = arguments.iter().map(|argument| argument.raw).collect();
        napi!(self.napi_call_function(this, self.raw, raw.len(), raw.as_ptr()))
    }

    /// Ends the present call with its reply, or in an exception. A script that is stopping gets neither.
    pub fn finish(self, outcome: Outcome<Self>) -> Self {
        let reply = outcome.map_err(|failure| self.throw(&failure));
        Self::take_exception();
        let reply = reply.ok().filter(|_| !IS_STOPPING.get());
        IS_STOPPING.set(false);
        // Node takes a null pointer for `undefined`.
        reply.unwrap_or(Self {
            raw: null_mut(),
            ..self
        })
    }

    fn throw(self, failure: &Failure) -> Option<()> {
        let (code, cause) = Self::code_and_cause(failure);
        let (code, message) = (self.new_text(code)?, self.new_text(&failure.message)?);
        let error = napi!(self.napi_create_error(code.raw, message.raw))?;
        if let Some(cause) = cause {
            // SAFETY: the values belong to the present call, and the name ends in a NUL.
            let status = unsafe {
                sys::napi_set_named_property(self.env, error.raw, c"cause".as_ptr(), cause.raw)
            };
            self.succeeded(status).then_some(())?;
        }
        // SAFETY: both belong to the present call.
        unsafe { sys::napi_throw(self.env, error.raw) };
        Some(())
    }
}
