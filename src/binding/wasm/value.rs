//! JavaScript values as numbers in a table that `src/js/wasm/values.mjs` keeps.

use crate::binding::failure::Failure;
use crate::binding::value::{Keys, Kind};
use crate::system::os;

/// Valid during the call that it was passed to or made in. The complement of one stands for an exception.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Value(i32);

#[link(wasm_import_module = "values")]
unsafe extern "C" {
    safe fn kind(value: Value) -> u32;
    safe fn number(value: Value) -> f64;
    /// Announces the UTF-8 bytes for `collect`, and returns their number.
    safe fn encode(value: Value) -> usize;
    fn decode(start: *const u8, length: usize) -> Value;
    #[link_name = "fromNumber"]
    safe fn from_number(number: f64) -> Value;
    #[link_name = "fromFlag"]
    safe fn from_flag(flag: bool) -> Value;
    #[link_name = "toText"]
    safe fn to_text(value: Value) -> Value;
    safe fn global() -> Value;
    safe fn is(a: Value, b: Value) -> bool;
    safe fn property(object: Value, key: Value) -> Value;
    safe fn prototype(object: Value) -> Value;
    safe fn keys(object: Value, keys: u32) -> Value;
    safe fn call(function: Value, first: Value, second: Value) -> Value;
    safe fn fail(code: Value, message: Value, cause: Value);
}

impl Value {
    const UNDEFINED: Self = Self(0);

    fn checked(self) -> Option<Self> {
        if self.0 < 0 {
            Self(!self.0).keep_as_exception();
        }
        (self.0 >= 0).then_some(self)
    }

    pub fn kind(self) -> Kind {
        match kind(self) {
            0 => Kind::Undefined,
            1 => Kind::Null,
            2 => Kind::Flag(number(self) != 0.0),
            3 => Kind::Number(number(self)),
            4 => Kind::Text(os::text(&os::collect(encode(self)))),
            5 => Kind::List,
            6 => Kind::Object,
            7 => Kind::Function,
            _ => Kind::Other,
        }
    }

    pub fn new_text(self, text: &str) -> Option<Self> {
        // SAFETY: the host only reads the string, which outlives the call.
        unsafe { decode(text.as_ptr(), text.len()) }.checked()
    }

    pub fn new_number(self, number: f64) -> Option<Self> {
        from_number(number).checked()
    }

    pub fn new_flag(self, flag: bool) -> Option<Self> {
        from_flag(flag).checked()
    }

    pub fn global(self) -> Option<Self> {
        global().checked()
    }

    pub fn to_text(self) -> Option<Self> {
        to_text(self).checked()
    }

    pub fn is(self, other: Self) -> bool {
        is(self, other)
    }

    pub fn property(self, key: Self) -> Option<Self> {
        property(self, key).checked()
    }

    pub fn item(self, index: u32) -> Option<Self> {
        self.property(self.new_number(index.into())?)
    }

    pub fn prototype(self) -> Option<Self> {
        prototype(self).checked()
    }

    pub fn keys(self, which: Keys) -> Option<Self> {
        keys(self, which as u32).checked()
    }

    pub fn call(self, arguments: &[Self]) -> Option<Self> {
        let argument = |index| arguments.get(index).copied().unwrap_or(Self::UNDEFINED);
        call(self, argument(0), argument(1)).checked()
    }

    /// Makes the present call end in an exception, once the module has returned.
    pub fn throw(failure: &Failure) -> Self {
        let text = |text| Self::UNDEFINED.new_text(text).unwrap_or(Self::UNDEFINED);
        let (code, cause) = Self::code_and_cause(failure);
        fail(
            text(code),
            text(&failure.message),
            cause.unwrap_or(Self::UNDEFINED),
        );
        Self::UNDEFINED
    }
}
