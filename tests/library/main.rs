//! The library as its users call it, apart from the schemes.

mod allocation;
mod conformance;
mod ecosystem;
mod editing;
mod encoding;
mod extraction;
mod generation;
mod invariants;
mod operations;
mod properties;
mod queries;
mod reference;
mod secrets;
mod typed_operations;
mod validator;
