//! Reproducible inputs for a rule.

mod derive;
mod examples;
mod text;
mod words;

use std::iter;

use derive::{MAX_COVER_LENGTH, select_index};
use examples::ExampleDeriver;
use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::diagnostic::GrammarError;
use crate::grammar::Rule;
use crate::limits::{Budget, LimitError, MAX_GENERATED_LENGTH};
use crate::matching::Matcher;

/// The number of consecutive unsuitable random inputs after which there are assumed to be no others.
const MAX_RETRY_COUNT: usize = 5_000;

/// Generates inputs for one rule. The same seed gives the same inputs.
///
/// ```
/// use urigram_abnf::{Generator, Grammar, Recognizer};
///
/// let grammar = Grammar::load("example", r#"sum = sum "+" sum / 1*DIGIT"#)?;
/// let sum = grammar.find_rule("sum").expect("`sum` is defined").compile()?;
/// for input in Generator::new(&sum, 7)?.into_valid_inputs().take(100) {
///     assert!(sum.is_match(input.as_bytes())?);
/// }
/// for input in Generator::new(&sum, 7)?.into_invalid_inputs().take(100) {
///     assert!(!sum.is_match(input.as_bytes())?);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    matcher: Matcher,
    rng: Rng,
    /// For a rule over bytes, a valid text to use where a derivation gives none.
    fallback_text: Option<String>,
}

impl Generator {
    /// Creates a generator for the rule of `matcher`.
    ///
    /// # Errors
    ///
    /// If the rule reaches a prose value, or matches no UTF-8 text, or none within
    /// [`MAX_GENERATED_LENGTH`].
    pub fn new(matcher: &Matcher, seed: u64) -> Result<Self, GrammarError> {
        let rule = matcher.get_rule();
        rule.require_complete()?;
        match rule.get_properties().min_length {
            Some(..=MAX_GENERATED_LENGTH) => {
                let fallback_text =
                    matcher.is_over_bytes().then(|| text::find_valid_text(matcher)).transpose()?;
                Ok(Self { matcher: matcher.clone(), rng: Rng::with_seed(seed), fallback_text })
            }
            Some(_) => Err(rule.diagnose_limit(LimitError::GeneratedLength).into()),
            None => Err(rule.diagnose_empty_language().into()),
        }
    }

    /// Returns the rule that inputs are generated for.
    pub fn get_matcher(&self) -> &Matcher {
        &self.matcher
    }

    /// Returns valid inputs without end. Short ones that cover every alternative and every
    /// transition come first. Duplicates start only when new inputs are hard to find.
    pub fn into_valid_inputs(mut self) -> impl Iterator<Item = String> {
        let mut cover = self.cover_transitions(true);
        cover.extend(self.cover_alternatives());
        generate_unique_inputs(self.sort_by_length(cover), move || Some(self.derive_random(4)))
    }

    /// Returns invalid inputs that are one edit from a valid one. Short ones that cover every
    /// missing transition come first. It ends if the rule accepts almost any text, or if
    /// matching its mutations exceeds a limit.
    pub fn into_invalid_inputs(mut self) -> impl Iterator<Item = String> {
        let mut cover = self.cover_transitions(false);
        cover.extend(self.cover_incomplete_inputs());
        generate_unique_inputs(self.sort_by_length(cover), move || {
            let mut budget = Budget::for_matching();
            for _ in 0..MAX_RETRY_COUNT {
                let valid = self.derive_random(4);
                let mutant = self.mutate_input(&valid);
                if self.matcher.find_error_offset(mutant.as_bytes(), &mut budget).ok()?.is_some() {
                    return Some(mutant);
                }
            }
            None
        })
    }

    /// Returns up to `count` different inputs for people to read. The first has the rule's optional
    /// parts, and later ones add its other alternatives. If `is_valid` is `false`, each is one edit
    /// from such an input, and invalid.
    ///
    /// `find_samples` gives typical values for a rule that this one uses. Those that the rule does
    /// not match are ignored. Elsewhere, a run of letters or digits is a word or a number.
    ///
    /// ```
    /// use urigram_abnf::{Generator, Grammar};
    ///
    /// let grammar = Grammar::load("example", "size = count [ \"px\" ]\ncount = 1*DIGIT")?;
    /// let size = grammar.find_rule("size").expect("`size` is defined").compile()?;
    /// let find_samples = |_: &_| vec!["ten".into(), "640".into()];
    /// assert_eq!(Generator::new(&size, 0)?.generate_examples(1, true, &find_samples), ["640px"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate_examples(
        &mut self,
        count: usize,
        is_valid: bool,
        find_samples: &dyn Fn(&Rule) -> Vec<String>,
    ) -> Vec<String> {
        /// The number of consecutive unsuitable examples after which there are assumed to be no others.
        const MAX_FAILURE_COUNT: usize = 200;
        const MAX_MUTATION_COUNT: usize = 20;

        let matcher = self.matcher.clone();
        // Only an ASCII text is its own sequence of byte values.
        let find_sample_values = |rule: &Rule| {
            let mut samples = find_samples(rule);
            samples.retain(|sample| sample.is_ascii() || !matcher.is_over_bytes());
            samples
        };
        let mut deriver =
            ExampleDeriver::new(matcher.get_rule(), self.rng.fork(), &find_sample_values);
        let mut budget = Budget::for_matching();
        let mut generate_example = || {
            let valid = match &self.fallback_text {
                Some(fallback) => text::derive_text(&matcher, || deriver.derive_example())
                    .unwrap_or_else(|| fallback.clone()),
                None => deriver.derive_example(),
            };
            if is_valid {
                return Some(valid);
            }
            (0..MAX_MUTATION_COUNT).map(|_| self.mutate_input(&valid)).find(|mutant| {
                !mutant.contains(char::is_control)
                    && matches!(
                        matcher.find_error_offset(mutant.as_bytes(), &mut budget),
                        Ok(Some(_))
                    )
            })
        };
        let mut previous_examples = FxHashSet::default();
        let find_new_example = || {
            let mut candidates = (0..MAX_FAILURE_COUNT).filter_map(|_| generate_example());
            candidates.find(|example| previous_examples.insert(example.clone()))
        };
        collect_bounded(iter::from_fn(find_new_example).take(count))
    }

    /// Returns short valid inputs that together use every alternative of the ABNF.
    pub fn cover_alternatives(&self) -> Vec<String> {
        let inputs = derive::cover_alternatives(self.matcher.get_rule());
        match self.matcher.is_over_bytes() {
            true => inputs
                .iter()
                .filter_map(|values| text::convert_to_text(&self.matcher, values))
                .collect(),
            false => inputs,
        }
    }

    /// Returns an input for each state and class of the automaton, if the rule has one: for those
    /// that have a transition if `is_valid`, and otherwise for those that have none.
    pub fn cover_transitions(&mut self, is_valid: bool) -> Vec<String> {
        let Some(automaton) = self.matcher.get_automaton() else { return Vec::new() };
        let pairs = automaton
            .states()
            .flat_map(|state| automaton.classes().iter().map(move |class| (state, class)));
        collect_bounded(pairs.filter_map(|(state, class)| {
            let character = select_member(class, &mut self.rng);
            let has_transition = automaton.next(state, character).is_some();
            (has_transition == is_valid)
                .then(|| automaton.generate_transition_input(state, character))
        }))
    }

    /// Returns invalid inputs that are prefixes of valid ones.
    pub fn cover_incomplete_inputs(&self) -> Vec<String> {
        if let Some(automaton) = self.matcher.get_automaton() {
            let states = automaton.states().filter(|&state| !automaton.is_accepting(state));
            return collect_bounded(states.map(|state| automaton.access(state).into()));
        }
        let valid_inputs = self.cover_alternatives();
        let prefixes = valid_inputs
            .iter()
            .flat_map(|input| input.char_indices().map(|(end, _)| input[..end].into()));
        let mut inputs = collect_bounded(prefixes);
        inputs.sort_unstable();
        inputs.dedup();
        let mut budget = Budget::for_matching();
        inputs.retain(|input| {
            matches!(self.matcher.find_error_offset(input.as_bytes(), &mut budget), Ok(Some(_)))
        });
        inputs
    }

    /// Returns a random valid input. An unbounded repetition has up to `max_extra_count` items more
    /// than its minimum.
    pub fn derive_random(&mut self, max_extra_count: u32) -> String {
        let mut derive =
            || derive::derive_random(self.matcher.get_rule(), &mut self.rng, max_extra_count);
        match &self.fallback_text {
            Some(fallback) => {
                text::derive_text(&self.matcher, derive).unwrap_or_else(|| fallback.clone())
            }
            None => derive(),
        }
    }

    /// Returns `input` with one character inserted, deleted or replaced. It may still be valid.
    pub fn mutate_input(&mut self, input: &str) -> String {
        let classes = match self.matcher.get_automaton() {
            Some(automaton) => automaton.classes(),
            None => &self.matcher.get_alphabet().classes,
        };
        let mut characters: Vec<char> = input.chars().collect();
        let index = select_index(characters.len() + 1, &mut self.rng);
        let class = &classes[select_index(classes.len(), &mut self.rng)];
        let inserted = select_member(class, &mut self.rng);
        let deleted = index..characters.len().min(index + usize::from(self.rng.bool()));
        let is_deletion = !deleted.is_empty() && self.rng.bool();
        characters.splice(deleted, (!is_deletion).then_some(inserted));
        characters.into_iter().collect()
    }

    /// Sorts `inputs` by length, and equally long ones at random.
    fn sort_by_length(&mut self, mut inputs: Vec<String>) -> Vec<String> {
        inputs.sort_by_cached_key(|input| (input.len(), self.rng.u32(..)));
        inputs
    }
}

/// Returns a random member of `class`, which is printable if any member is.
fn select_member(class: &[char], rng: &mut Rng) -> char {
    let printable_count =
        class.iter().take_while(|&&member| matches!(member, ' '..='~' | 'é')).count();
    class[select_index(if printable_count == 0 { class.len() } else { printable_count }, rng)]
}

/// Collects `inputs` until they take [`MAX_COVER_LENGTH`] bytes.
pub(crate) fn collect_bounded(inputs: impl Iterator<Item = String>) -> Vec<String> {
    let mut total_length = 0;
    let is_within_limit = |input: &String| {
        total_length += input.len() + size_of::<String>();
        total_length <= MAX_COVER_LENGTH
    };
    inputs.take_while(is_within_limit).collect()
}

/// Returns `cover` and then random inputs, without duplicates for as long as that is feasible.
fn generate_unique_inputs(
    cover: Vec<String>,
    mut generate_random: impl FnMut() -> Option<String>,
) -> impl Iterator<Item = String> {
    const MAX_REMEMBERED_COUNT: usize = 100_000;
    let (mut cover, mut previous_inputs) = (cover.into_iter(), FxHashSet::default());
    let (mut remembered_length, mut is_exhausted) = (0, false);
    iter::from_fn(move || {
        if !is_exhausted {
            let mut candidates =
                cover.by_ref().chain(iter::from_fn(&mut generate_random).take(MAX_RETRY_COUNT));
            if let Some(input) = candidates.find(|input| previous_inputs.insert(input.clone())) {
                remembered_length += input.len();
                is_exhausted = previous_inputs.len() == MAX_REMEMBERED_COUNT
                    || remembered_length > 4 * MAX_COVER_LENGTH;
                return Some(input);
            }
            is_exhausted = true;
        }
        generate_random()
    })
}

/// Deletes characters from `input` for as long as the result `is_counterexample`.
pub(crate) fn shrink_input(
    mut input: String,
    mut is_counterexample: impl FnMut(&str) -> bool,
) -> String {
    const MAX_DELETED_LENGTH: usize = 4;
    const MAX_INPUT_LENGTH: usize = 1_000;
    while input.len() <= MAX_INPUT_LENGTH {
        let offsets: Vec<usize> =
            input.char_indices().map(|(offset, _)| offset).chain([input.len()]).collect();
        let ranges = (1..=MAX_DELETED_LENGTH).rev().flat_map(|length| offsets.windows(length + 1));
        let mut candidates =
            ranges.map(|range| [&input[..range[0]], &input[range[range.len() - 1]..]].concat());
        match candidates.find(|candidate| is_counterexample(candidate)) {
            Some(shorter) => input = shorter,
            None => break,
        }
    }
    input
}
