//! Reads JavaScript's `process.env` directly. A worker has its own, and a test can replace it.

use crate::system::Environment;
use napi::bindgen_prelude::{FromNapiValue, JsObjectValue, Object, ToNapiValue, Unknown};
use napi::{Env, Error, JsValue, Result, ValueType, check_status, sys};
use std::cell::OnceCell;
use std::ptr;

pub struct ProcessEnv<'env> {
    object: Object<'env>,
    names: Vec<String>,
    /// From the first look-up that threw, or that found something other than a string.
    error: OnceCell<Error>,
}

impl<'env> ProcessEnv<'env> {
    pub fn new(env: &Env, given: Option<Object<'env>>) -> Result<Self> {
        let object = given.map_or_else(|| global_property(env, "process", "env"), Ok)?;
        // Other ways to list the names also look up each value, which takes quadratic time.
        let list_names = global_property(env, "Object", "getOwnPropertyNames")?;
        Ok(Self {
            names: call_function(env, list_names, object)?,
            object,
            error: OnceCell::new(),
        })
    }

    fn look_up(&self, name: &str) -> Result<Option<String>> {
        let Some(value) = self.object.get::<Unknown>(name)? else {
            return Ok(None);
        };
        // Asked for a string, napi-rs would describe any other value by running the host's `toJSON`.
        if value.get_type()? != ValueType::String {
            return Err(Error::from_reason("a variable is not a string"));
        }
        String::from_unknown(value).map(Some)
    }

    /// Fails if a look-up did, since the result could then be wrong.
    pub fn check(self) -> Result<()> {
        self.error.into_inner().map_or(Ok(()), Err)
    }
}

impl Environment for ProcessEnv<'_> {
    fn names(&self) -> Option<Vec<String>> {
        Some(self.names.clone())
    }

    fn value(&self, name: &str) -> Option<String> {
        self.look_up(name).unwrap_or_else(|error| {
            self.error.get_or_init(|| error);
            None
        })
    }

    fn is_process_env(&self) -> bool {
        true
    }
}

/// `globalThis[owner][name]`.
pub fn global_property<T: FromNapiValue>(env: &Env, owner: &str, name: &str) -> Result<T> {
    let owner: Object = env.get_global()?.get_named_property_unchecked(owner)?;
    owner.get_named_property_unchecked(name)
}

/// Leaves an exception to JavaScript. napi-rs's `Function::call` would inspect the thrown value,
/// which can run more of the host's code.
pub fn call_function<T: FromNapiValue>(
    env: &Env,
    function: Unknown,
    argument: impl ToNapiValue,
) -> Result<T> {
    let (raw, function) = (env.raw(), function.raw());
    let mut result = ptr::null_mut();
    // SAFETY: every handle belongs to `env` and to the running call, and `result` is read only on success.
    unsafe {
        let argument = ToNapiValue::to_napi_value(raw, argument)?;
        let status = sys::napi_call_function(raw, function, function, 1, &argument, &mut result);
        check_status!(status)?;
        T::from_napi_value(raw, result)
    }
}
