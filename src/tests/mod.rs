//! Tests that span modules. A table for one function stands beside it.

pub mod cases;
mod corpus;
// napi exports nothing from a test build, so the binding is left out of it but for this file.
#[path = "../binding/failure.rs"]
mod failure;
#[cfg(feature = "cli")]
mod hiding;
mod keyboard;
mod layers;
#[cfg(feature = "cli")]
mod nesting;
#[cfg(feature = "cli")]
mod properties;
mod ranking;
