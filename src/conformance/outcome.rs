//! The result of one test case.

use serde_json::Value;
use urigram_abnf::LimitError;

use super::expected::{compute_expected_response, is_own_output};
use super::response::{Answer, Case, OUTPUT_FIELD, are_values_equal};
use super::target::Subject;

#[derive(Clone, Debug)]
pub(super) struct Outcome {
    pub case: Case,
    /// Whether the case is from the user, and so may hold secrets.
    pub is_user_input: bool,
    pub expected: Answer,
    /// The response if it is a difference, with only the parts that differ.
    pub actual: Option<Answer>,
    /// The parser's output for an invalid input. It is shown, but never compared or stored.
    pub unexpected_output: Option<Value>,
    /// Why the response is not a difference, although it is not the expected one.
    pub exemption: Option<Exemption>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exemption {
    Waived,
    /// The specification permits the response, which would otherwise be of this kind.
    Permitted(Kind),
}

/// The class of a difference. It does not depend on any diagnosis, so snapshots can store it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Crashes,
    Rejects,
    Accepts,
    WrongComponent,
    WrongOutput,
}

impl Kind {
    pub fn get_label(self) -> &'static str {
        match self {
            Self::Crashes => "crashes",
            Self::Rejects => "refuses valid input",
            Self::Accepts => "accepts invalid input",
            Self::WrongComponent => "wrong component",
            Self::WrongOutput => "wrong output",
        }
    }
}

impl Outcome {
    /// Compares `response` with the expected one. `None` is a response that is known to be correct.
    pub fn new(
        target: Subject,
        case: Case,
        response: Option<Answer>,
        is_user_input: bool,
    ) -> Result<Self, LimitError> {
        let has_parts = response.as_ref().is_some_and(|response| !response.parts.is_empty());
        let expected = compute_expected_response(target, &case, has_parts)?;
        let is_own = |actual: &Answer| {
            actual.get_output().is_some_and(|output| is_own_output(target, &case, output))
        };
        let unexpected_output = (response.as_ref())
            .filter(|response| response.valid && !expected.valid)
            .and_then(|response| response.get_output().cloned());
        let actual = response
            .and_then(|response| find_differences(response, &expected))
            .filter(|actual| !is_own(actual));
        Ok(Self { case, is_user_input, expected, actual, unexpected_output, exemption: None })
    }

    /// Returns `None` unless the response is a difference.
    pub fn get_kind(&self) -> Option<Kind> {
        let actual = self.actual.as_ref()?;
        Some(match (actual.valid, self.expected.valid) {
            _ if actual.crashed => Kind::Crashes,
            (false, _) => Kind::Rejects,
            (true, false) => Kind::Accepts,
            _ if actual.get_output().is_some() => Kind::WrongOutput,
            _ => Kind::WrongComponent,
        })
    }

    pub fn is_permitted_rejection(&self) -> bool {
        self.exemption == Some(Exemption::Permitted(Kind::Rejects))
    }
}

/// Returns `response` with only the parts that differ, or `None` if it is as expected.
fn find_differences(mut response: Answer, expected: &Answer) -> Option<Answer> {
    if expected.valid && response.valid && !response.crashed {
        if expected.get_output().is_some() {
            response.parts.entry(OUTPUT_FIELD.into()).or_default();
        }
        response.parts.retain(|name, actual| {
            expected.parts.get(name).is_some_and(|expected| !are_values_equal(expected, actual))
        });
    } else {
        response.parts.clear();
    }
    (response.crashed || response.valid != expected.valid || !response.parts.is_empty())
        .then_some(response)
}

/// Returns a key that orders inputs from the easiest to read.
pub(super) fn compute_complexity(input: &str) -> (bool, [usize; 4]) {
    let count_bytes = |predicate: fn(&u8) -> bool| input.bytes().filter(predicate).count();
    let counts = [
        input.len(),
        count_bytes(|byte| !byte.is_ascii_alphanumeric()),
        count_bytes(u8::is_ascii_uppercase),
        count_bytes(|&byte| byte != b'a'),
    ];
    (input.contains(char::is_control), counts)
}
