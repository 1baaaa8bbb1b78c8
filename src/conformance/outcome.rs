//! The result of one test case.

use super::answer::{Answer, Case, OUTPUT_FIELD};

#[derive(Clone, Debug)]
pub(super) struct Outcome {
    pub case: Case,
    /// Whether the case is from the user, and so may hold secrets.
    pub is_user_input: bool,
    pub expected: Answer,
    /// The answer if it differs, with only the parts that differ.
    pub actual: Option<Answer>,
}

/// The class of a wrong answer. It does not depend on any diagnosis, so snapshots can store it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Crashes,
    Refuses,
    Accepts,
    WrongComponent,
    WrongOutput,
}

impl Kind {
    pub fn get_label(self) -> &'static str {
        match self {
            Self::Crashes => "crashes",
            Self::Refuses => "refuses valid input",
            Self::Accepts => "accepts invalid input",
            Self::WrongComponent => "wrong component",
            Self::WrongOutput => "wrong output",
        }
    }
}

impl Outcome {
    /// Returns `None` for a correct answer.
    pub fn get_kind(&self) -> Option<Kind> {
        let actual = self.actual.as_ref()?;
        Some(match (actual.valid, self.expected.valid) {
            _ if actual.crashed => Kind::Crashes,
            (false, _) => Kind::Refuses,
            (true, false) => Kind::Accepts,
            _ if actual.parts.contains_key(OUTPUT_FIELD) => Kind::WrongOutput,
            _ => Kind::WrongComponent,
        })
    }
}

/// What the wrong answers of one finding have in common.
#[derive(Clone)]
pub(super) struct Cause {
    pub id: String,
    pub description: String,
    /// The qualified name of the rule concerned, if it is not the subject's.
    pub rule: Option<String>,
    /// The citation, if it is not that of the rule.
    pub section: Option<&'static str>,
}

impl Cause {
    pub fn new(id: String, description: impl Into<String>) -> Self {
        Self { id, description: description.into(), rule: None, section: None }
    }
}
