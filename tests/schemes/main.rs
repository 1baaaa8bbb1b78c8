//! Each scheme's validation, accessors, errors, repair and equivalence.

mod accessors;
mod definitions;
mod equivalence;
mod errors;
mod file_paths;
mod hosts;
mod iris;
mod normalization;
mod repair;
#[path = "../support/sampling.rs"]
mod sampling;
mod specifications;
