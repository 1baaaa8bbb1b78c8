//! Test inputs.

use urigram::Rule;
use urigram::conformance::{self, GenerationError, Language};

/// The most inputs that a caller may ask for, since all are held in memory.
pub const MAX_INPUT_COUNT: usize = 1_000_000;

/// Returns `count` inputs whose validation result is `is_valid`, for `rule` or else for the default
/// validation.
///
/// # Errors
///
/// If there are too few invalid inputs, because `rule` matches almost any text.
pub fn generate_inputs(
    rule: Option<&'static Rule>,
    count: usize,
    seed: u64,
    is_valid: bool,
) -> Result<Vec<String>, GenerationError> {
    let language = rule.map_or(Language::DefaultValidation, Language::Rule);
    conformance::generate_inputs(language, count, seed, is_valid)
}
