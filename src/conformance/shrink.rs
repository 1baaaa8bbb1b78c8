//! Reducing the first example of each finding, by running the parser on simpler inputs.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::causes::Cause;
use super::evaluation::{evaluate_response, list_causes};
use super::expected::compute_expected_response;
use super::findings::Group;
use super::isolation::find_repair;
use super::outcome::{Outcome, compute_complexity};
use super::response::{Answer, Case};
use super::schemes::has_scheme;
use super::target::Subject;
use super::waiver::Waiver;
use crate::text::redact;
use crate::uri::identifier::Uri;

/// The maximum number of times that the parser is run again.
const MAX_ROUND_COUNT: usize = 24;
/// A longer input is not shrunk, since its candidates take quadratic space.
const MAX_INPUT_LENGTH: usize = 1_000;

/// The reduced examples, by the original case and the id of the finding.
pub(super) type ShrunkExamples = HashMap<(Case, String), (Outcome, Cause)>;

/// Returns a response for each case, where `None` is one that counts as correct.
pub(super) type RunParser<'r, E> = &'r mut dyn FnMut(&[Case]) -> Result<Vec<Option<Answer>>, E>;

/// The search for one finding's example.
struct Search<'o> {
    original: &'o Outcome,
    id: &'o str,
    title: &'o str,
    /// The ids of the findings that do not fit `original`. A candidate that fits one of them may
    /// fail for that other reason.
    excluded_ids: HashSet<&'o str>,
    /// The simplest input so far.
    input: String,
}

/// Adds to `examples` after each round, so that an error of `run_parser` loses no progress.
pub(super) fn shrink_examples<E>(
    target: Subject,
    waivers: &[Waiver],
    groups: &[Group<'_>],
    examples: &mut ShrunkExamples,
    run_parser: RunParser<'_, E>,
) -> Result<(), E> {
    let mut searches: Vec<Search<'_>> =
        groups.iter().map(|group| Search::new(target, group, groups)).collect();
    for _ in 0..MAX_ROUND_COUNT {
        let candidate_lists: Vec<Vec<Case>> =
            searches.iter().map(|search| search.list_candidates(target)).collect();
        let mut cases = candidate_lists.concat();
        let mut previous_cases = HashSet::new();
        cases.retain(|case| previous_cases.insert(case.clone()));
        if cases.is_empty() {
            break;
        }
        let responses: HashMap<&Case, _> = cases.iter().zip(run_parser(&cases)?).collect();
        let mut candidate_lists = candidate_lists.into_iter();
        searches.retain_mut(|search| {
            let mut candidates = candidate_lists.next().into_iter().flatten();
            let Some((outcome, cause)) = candidates.find_map(|case| {
                let response = responses.get(&case)?.clone();
                let is_user_input = search.original.is_user_input;
                let outcome = evaluate_response(target, waivers, case, response, is_user_input);
                search.match_outcome(target, outcome.ok()?)
            }) else {
                return false;
            };
            search.input.clone_from(&outcome.case.input);
            examples.insert((search.original.case.clone(), search.id.into()), (outcome, cause));
            true
        });
    }
    Ok(())
}

impl<'o> Search<'o> {
    fn new(target: Subject, group: &'o Group<'o>, groups: &'o [Group<'o>]) -> Self {
        let get_id = |group: &'o Group<'o>| &*group.mismatches[0].cause.id;
        let original = group.mismatches[0].outcome;
        let causes = list_causes(target, original);
        let mut excluded_ids: HashSet<&str> = groups.iter().map(get_id).collect();
        excluded_ids.retain(|id| causes.iter().all(|cause| cause.id != *id));
        // A deletion could remove the delimiter by which a secret is recognised.
        let input = match original.is_user_input {
            true => redact(&original.case.input),
            false => original.case.input.clone(),
        };
        Self { original, id: get_id(group), title: &group.title, excluded_ids, input }
    }

    /// Returns the cases that are simpler than the current one and equally valid, simplest first.
    /// An input with one error is simpler than any that may have two.
    fn list_candidates(&self, target: Subject) -> Vec<Case> {
        let compute_rank = |input: &str| (find_repair(target, input), compute_complexity(input));
        let rank = compute_rank(&self.input);
        let inputs: BTreeSet<_> = (edit_input(&self.input).into_iter())
            .map(|input| (compute_rank(&input), input))
            .filter(|(other, input)| *other < rank && is_in_scope(target, input))
            .collect();
        let has_same_validity = |case: &Case| {
            compute_expected_response(target, case, false)
                .is_ok_and(|expected| expected.valid == self.original.expected.valid)
        };
        (inputs.into_iter())
            .map(|(_, input)| Case { base: self.original.case.base.clone(), input })
            .filter(has_same_validity)
            .collect()
    }

    /// Returns `outcome` with its cause, if it belongs to the finding.
    fn match_outcome(&self, target: Subject, outcome: Outcome) -> Option<(Outcome, Cause)> {
        let causes = list_causes(target, &outcome);
        if causes.iter().any(|cause| self.excluded_ids.contains(&*cause.id)) {
            return None;
        }
        let fits = |cause: &Cause| cause.id == self.id && self.title.ends_with(&cause.description);
        Some((outcome, causes.into_iter().find(fits)?))
    }
}

/// Returns whether the suite of `target` could have `input`.
fn is_in_scope(target: Subject, input: &str) -> bool {
    match target {
        Subject::Check(Some(scheme)) => has_scheme(input, scheme),
        // RFC 3986 does not define the normal form of a relative reference.
        Subject::Normalize => Uri::try_parse(input).is_some(),
        _ => true,
    }
}

/// Returns `input` in lower case, with a range of characters deleted, with a short range
/// replaced by `a`, or with an `a` inserted, which can repair a second error such as an empty host.
fn edit_input(input: &str) -> Vec<String> {
    /// Up to this many characters, every range is tried.
    const MAX_EXHAUSTIVE_COUNT: usize = 32;
    /// The length of a percent-escape.
    const MAX_REPLACED_COUNT: usize = 3;
    if input.len() > MAX_INPUT_LENGTH {
        return Vec::new();
    }
    let offsets: Vec<usize> =
        input.char_indices().map(|(offset, _)| offset).chain([input.len()]).collect();
    let mut edits = vec![input.to_ascii_lowercase()];
    edits.extend(offsets.iter().map(|&offset| [&input[..offset], "a", &input[offset..]].concat()));
    for count in 1..offsets.len() {
        let step = match count {
            _ if count <= MAX_REPLACED_COUNT || offsets.len() <= MAX_EXHAUSTIVE_COUNT => 1,
            _ if count.is_power_of_two() => count / 2,
            _ => continue,
        };
        for range in offsets.windows(count + 1).step_by(step) {
            let (before, after) = (&input[..range[0]], &input[range[count]..]);
            edits.push([before, after].concat());
            edits.extend((count <= MAX_REPLACED_COUNT).then(|| [before, "a", after].concat()));
        }
    }
    edits
}
