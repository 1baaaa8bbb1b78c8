//! Deciding whether a response is a difference, and listing its possible causes.

use urigram_abnf::LimitError;

use super::causes::{Cause, diagnose_invalid_input, diagnose_part};
use super::expected::{permits_output, permits_rejection};
use super::features::extract_features;
use super::outcome::{Exemption, Kind, Outcome};
use super::response::{Answer, Case};
use super::target::Subject;
use super::waiver::{CRASHES_ID, REJECTS_ID, Waiver};

/// Compares `response` with the specification, and applies `waivers`.
///
/// `None` is a response that is known to be correct.
pub(super) fn evaluate_response(
    target: Subject,
    waivers: &[Waiver],
    case: Case,
    response: Option<Answer>,
    is_user_input: bool,
) -> Result<Outcome, LimitError> {
    let mut outcome = Outcome::new(target, case, response, is_user_input)?;
    let Some(kind) = outcome.get_kind() else { return Ok(outcome) };
    let is_permitted = match outcome.actual.as_ref().and_then(Answer::get_output) {
        Some(output) => permits_output(target, &outcome.case, output),
        None => kind == Kind::Rejects && permits_rejection(target, &outcome.case),
    };
    if !waivers.is_empty() && apply_waivers(target, waivers, &mut outcome) {
        outcome.exemption = Some(Exemption::Waived);
    } else if is_permitted {
        outcome.exemption = Some(Exemption::Permitted(kind));
    }
    outcome.actual.take_if(|_| outcome.exemption.is_some());
    Ok(outcome)
}

/// Removes the waived parts of `outcome`, and returns whether all of its differences are waived.
fn apply_waivers(target: Subject, waivers: &[Waiver], outcome: &mut Outcome) -> bool {
    let is_waived = |id: &str| waivers.iter().any(|waiver| waiver.covers_id(id));
    let mut waived_causes = list_causes(target, outcome);
    waived_causes
        .retain(|cause| is_waived(&cause.id) || cause.part.as_deref().is_some_and(is_waived));
    let Some(actual) = &mut outcome.actual else { return false };
    actual
        .parts
        .retain(|name, _| waived_causes.iter().all(|cause| cause.part.as_ref() != Some(name)));
    !waived_causes.is_empty() && actual.parts.is_empty()
}

/// Returns one cause for each difference of `outcome`, without its features.
pub(super) fn list_direct_causes(target: Subject, outcome: &Outcome) -> Vec<Cause> {
    let Some((kind, actual)) = outcome.get_kind().zip(outcome.actual.as_ref()) else {
        return Vec::new();
    };
    match kind {
        Kind::Crashes => vec![Cause::new(CRASHES_ID.into(), "the parser panicked or threw")],
        Kind::Rejects => vec![Cause::new(REJECTS_ID.into(), "")],
        Kind::Accepts => vec![diagnose_invalid_input(target, &outcome.case.input)],
        Kind::WrongComponent | Kind::WrongOutput => (actual.parts.iter())
            .map(|(name, value)| diagnose_part(target, name, &outcome.expected.parts[name], value))
            .collect(),
    }
}

/// Returns whether the direct cause says too little, so that a feature of the input must refine it.
pub(super) fn needs_feature(target: Subject, kind: Kind) -> bool {
    kind == Kind::Rejects || (kind, target) == (Kind::WrongOutput, Subject::Expand)
}

/// Returns every cause under which a report could list `outcome`.
pub(super) fn list_causes(target: Subject, outcome: &Outcome) -> Vec<Cause> {
    let causes = list_direct_causes(target, outcome);
    match &causes[..] {
        [cause] if outcome.get_kind().is_some_and(|kind| needs_feature(target, kind)) => {
            let features = extract_features(target, &outcome.case.input);
            features.into_iter().map(|feature| feature.refine_cause(cause)).collect()
        }
        _ => causes,
    }
}
