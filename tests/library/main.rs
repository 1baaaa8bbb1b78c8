//! The library as its users call it, apart from the schemes.

mod allocation;
mod conformance;
mod conformance_operations;
mod ecosystem;
mod editing;
mod encoding;
mod extraction;
mod findings;
mod generation;
mod invariants;
mod operations;
mod properties;
mod queries;
mod reasons;
mod reference;
#[path = "../support/sampling.rs"]
mod sampling;
mod secrets;
mod typed_operations;
mod validator;
