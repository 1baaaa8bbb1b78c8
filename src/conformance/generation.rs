//! Valid and invalid inputs, for a rule or for the default validation.

use std::collections::{HashSet, VecDeque};
use std::iter;

use urigram_abnf::{Generator, GrammarError, Matcher};

use super::library::get_built_in_matcher;
use super::schemes::{create_scheme_generator, iter_schemes_with_rules, set_scheme};
use crate::rules::Rule;
use crate::scheme::SchemeDefinition;
use crate::validator::Validator;

type Inputs = Box<dyn Iterator<Item = String>>;

/// The set of texts that count as valid when inputs are generated.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Language<'a> {
    /// The [default validation](crate::parse). The inputs cycle through the built-in schemes that
    /// have a rule, and the generic syntax.
    DefaultValidation,
    /// The default validation, inside one built-in scheme. Invalid inputs have that scheme too.
    Scheme(&'static SchemeDefinition),
    /// A built-in rule.
    Rule(&'static Rule),
    /// A rule that was loaded from ABNF.
    Loaded(&'a Matcher),
}

/// Why [`generate_inputs`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerationError {
    /// A loaded rule reaches a prose value, or matches no text, or only very long ones.
    #[error(transparent)]
    Grammar(#[from] GrammarError),
    /// Fewer than `count` invalid inputs were found.
    #[error(
        "found only {found_count} invalid inputs: the rule accepts almost any text, or matching it exceeds a limit"
    )]
    TooFewInputs {
        /// The number of inputs that were found.
        found_count: usize,
    },
}

/// Returns the first `count` of [`Language::iter_inputs`].
///
/// ```
/// use urigram::conformance::{Language, generate_inputs};
/// use urigram::scheme::SchemeDefinition;
///
/// let geo = Language::Scheme(SchemeDefinition::find("geo").unwrap());
/// for is_valid in [true, false] {
///     let inputs = generate_inputs(geo, 50, 0, is_valid)?;
///     assert!(inputs.iter().all(|input| urigram::parse(input).is_ok() == is_valid));
/// }
/// # Ok::<(), urigram::conformance::GenerationError>(())
/// ```
///
/// # Errors
///
/// If no input can be generated for a loaded rule, or if there are too few invalid inputs.
pub fn generate_inputs(
    language: Language<'_>,
    count: usize,
    seed: u64,
    is_valid: bool,
) -> Result<Vec<String>, GenerationError> {
    let inputs: Vec<String> = language.iter_inputs(seed, is_valid)?.take(count).collect();
    match inputs.len() {
        found_count if found_count < count => Err(GenerationError::TooFewInputs { found_count }),
        _ => Ok(inputs),
    }
}

impl Language<'_> {
    /// Returns valid inputs, or invalid ones that are close to a valid one. The same `seed` gives
    /// the same inputs on every platform.
    ///
    /// Short inputs that cover the grammar come first, and duplicates start only when new inputs
    /// are hard to find. The iterator ends only if no more invalid inputs can be found.
    ///
    /// # Errors
    ///
    /// If a loaded rule reaches a prose value, or matches no text, or only very long ones.
    pub fn iter_inputs(
        self,
        seed: u64,
        is_valid: bool,
    ) -> Result<Box<dyn Iterator<Item = String>>, GrammarError> {
        let matcher = match self {
            Self::DefaultValidation => {
                let sequences = iter_schemes_with_rules()
                    .map(|scheme| iter_scheme_inputs(scheme, seed, is_valid));
                return Ok(interleave_inputs(sequences.collect()));
            }
            Self::Scheme(scheme) => return Ok(iter_scheme_inputs(Some(scheme), seed, is_valid)),
            Self::Rule(rule) => get_built_in_matcher(rule),
            Self::Loaded(matcher) => matcher,
        };
        Ok(iter_rule_inputs(Generator::new(matcher, seed)?, is_valid))
    }
}

fn iter_rule_inputs(generator: Generator, is_valid: bool) -> Inputs {
    match is_valid {
        true => Box::new(generator.into_valid_inputs()),
        false => Box::new(generator.into_invalid_inputs()),
    }
}

/// `None` stands for the generic syntax. The rule is compiled when the first input is requested.
fn iter_scheme_inputs(
    scheme: Option<&'static SchemeDefinition>,
    seed: u64,
    is_valid: bool,
) -> Inputs {
    const MAX_REMEMBERED_COUNT: usize = 20_000;
    let create_candidates = move || {
        let iter_inputs =
            |is_valid| iter_rule_inputs(create_scheme_generator(scheme, seed), is_valid);
        match is_valid {
            true => iter_inputs(true),
            // An input that matches the rule can still fail a semantic check.
            false => interleave_inputs([false, true].map(iter_inputs).into()),
        }
    };
    let mut previous_inputs = HashSet::new();
    let inputs = iter::once_with(create_candidates)
        .flatten()
        .filter_map(move |input| set_scheme(input, scheme))
        .filter(move |input| Validator::new().matches(input) == is_valid)
        .filter(move |input| {
            previous_inputs.len() == MAX_REMEMBERED_COUNT || previous_inputs.insert(input.clone())
        });
    Box::new(inputs)
}

/// Takes one input from each of `sequences` in turn, until one of them ends.
fn interleave_inputs(mut sequences: VecDeque<Inputs>) -> Inputs {
    Box::new(iter::from_fn(move || {
        let input = sequences.front_mut()?.next();
        sequences.rotate_left(1);
        input
    }))
}
