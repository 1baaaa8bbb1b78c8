//! Differences that a parser's author accepts.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::response::{DETAILS_FIELD, OUTPUT_FIELD};
use crate::rules::Components;

/// The first part of the id of a finding that is not about a component.
pub(super) const CRASHES_ID: &str = "crashes";
pub(super) const REJECTS_ID: &str = "refuses";
pub(super) const ACCEPTS_ID: &str = "accepts";

/// The second part of the id of a finding about a component, and the text of its cause.
pub(super) const COMPONENT_CAUSES: [(&str, &str); 10] = [
    ("empty", "is empty where it should be absent"),
    ("absent", "is absent where it should be empty"),
    ("present", "is present where it should be absent"),
    ("missing", "is missing"),
    ("case", "differs in case"),
    ("brackets", "has lost its brackets"),
    ("encoding", "differs in its percent-encoding"),
    ("slashes", "differs in its slashes"),
    ("dot-segments", "differs, and has dot segments"),
    ("other", "is different"),
];

/// A class of differences that a [`Trial`](super::Trial) does not report.
///
/// It is the id of a [`Finding`](super::Finding), such as `host:case`, or the start of one up to a
/// colon, such as `host`.
///
/// ```
/// use urigram::conformance::Waiver;
///
/// assert!("host:case".parse::<Waiver>().is_ok());
/// assert!("hots".parse::<Waiver>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Waiver(String);

impl Waiver {
    pub(super) fn covers_id(&self, id: &str) -> bool {
        id.strip_prefix(&self.0).is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
    }
}

/// A text is not a [`Waiver`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a component such as `host`, or the id of a finding such as `host:case`")]
#[non_exhaustive]
pub struct WaiverError;

impl FromStr for Waiver {
    type Err = WaiverError;

    fn from_str(text: &str) -> Result<Self, WaiverError> {
        let is_part = |name: &str| Components::NAMES.contains(&name) || name == OUTPUT_FIELD;
        let is_cause = |cause: &str| COMPONENT_CAUSES.iter().any(|(id, _)| *id == cause);
        let is_valid = match text.split(':').collect::<Vec<_>>()[..] {
            [CRASHES_ID | REJECTS_ID | ACCEPTS_ID | DETAILS_FIELD] => true,
            [name] => is_part(name),
            [REJECTS_ID | ACCEPTS_ID, cause, ..] | [DETAILS_FIELD, cause] => !cause.is_empty(),
            [DETAILS_FIELD, _, cause] | [OUTPUT_FIELD, cause, ..] => is_cause(cause),
            [name, cause] => is_part(name) && is_cause(cause),
            _ => false,
        };
        if is_valid { Ok(Self(text.into())) } else { Err(WaiverError) }
    }
}

impl fmt::Display for Waiver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
