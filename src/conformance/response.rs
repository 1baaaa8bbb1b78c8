//! The requests that a parser receives, and its responses.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::rules::Components;
use crate::scheme::Detail;

/// The response field that has the result of an operation.
pub(super) const OUTPUT_FIELD: &str = "output";
/// The response field that has a scheme's decoded parts, and the start of each one's part name.
pub(super) const DETAILS_FIELD: &str = "details";
pub(super) const DETAIL_PREFIX: &str = "details:";
/// The fields that describe a response, and are never compared.
const DESCRIPTIVE_FIELDS: [&str; 6] =
    ["valid", "crashed", "message", "error", "input", "specification"];

/// One test case. As JSON it is a string, or an object with `base` and `input`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "CaseJson", into = "CaseJson")]
pub struct Case {
    /// The base URI, for resolution.
    pub base: Option<String>,
    /// The text to parse, resolve, normalise or expand.
    pub input: String,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum CaseJson {
    Input(String),
    WithBase { base: String, input: String },
}

impl From<CaseJson> for Case {
    fn from(json: CaseJson) -> Self {
        match json {
            CaseJson::Input(input) => input.into(),
            CaseJson::WithBase { base, input } => Self { base: Some(base), input },
        }
    }
}

impl From<Case> for CaseJson {
    fn from(Case { base, input }: Case) -> Self {
        match base {
            Some(base) => Self::WithBase { base, input },
            None => Self::Input(input),
        }
    }
}

impl From<String> for Case {
    fn from(input: String) -> Self {
        Self { base: None, input }
    }
}

/// A parser's response to one [`Case`]. Only the parts that it gives are compared.
///
/// ```
/// use urigram::conformance::Answer;
///
/// let response = Answer::from(true).with("host", Some("example.com")).with("query", None);
/// assert_eq!(Answer::from_json(r#"{"valid":true,"host":"example.com","query":null}"#), Ok(response));
/// ```
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub(super) valid: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) crashed: bool,
    #[serde(flatten)]
    pub(super) parts: BTreeMap<String, Value>,
    #[serde(skip)]
    pub(super) crash_message: Option<String>,
    #[serde(skip)]
    pub(super) unknown_fields: Vec<String>,
}

/// Ignores a crash's message and the unknown fields, which a snapshot does not store.
impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        (self.valid, self.crashed, &self.parts) == (other.valid, other.crashed, &other.parts)
    }
}

impl From<bool> for Answer {
    fn from(valid: bool) -> Self {
        let (parts, unknown_fields) = (BTreeMap::new(), Vec::new());
        Self { valid, crashed: false, parts, crash_message: None, unknown_fields }
    }
}

impl Answer {
    /// The parser panicked, or threw something other than its own error.
    pub fn crashed() -> Self {
        Self { crashed: true, ..false.into() }
    }

    /// Like [`crashed`](Self::crashed), with the `message` of the panic or exception for the report.
    pub fn from_crash_message(message: &str) -> Self {
        Self { crash_message: Some(message.into()), ..Self::crashed() }
    }

    /// Adds a component by one of [`Components::NAMES`], or an operation's `output`. `None` is absent.
    #[must_use]
    pub fn with(mut self, name: &str, text: Option<&str>) -> Self {
        self.parts.insert(name.into(), text.into());
        self
    }

    /// Adds one of a scheme's decoded parts, such as `effective_port`.
    #[must_use]
    pub fn with_detail<'a>(mut self, name: &str, detail: impl Into<Detail<'a>>) -> Self {
        self.parts.insert(format!("{DETAIL_PREFIX}{name}"), json!(detail.into()));
        self
    }

    pub(super) fn get_output(&self) -> Option<&Value> {
        self.parts.get(OUTPUT_FIELD)
    }

    /// Parses one response line of the protocol. Unknown fields are not compared, and
    /// [`Trial::list_ignored_fields`](super::Trial::list_ignored_fields) names them.
    ///
    /// # Errors
    ///
    /// If `line` is not a JSON object, has neither `valid` nor `output`, or has a field of the wrong type.
    pub fn from_json(line: &str) -> Result<Self, AnswerError> {
        let Ok(Value::Object(mut fields)) = serde_json::from_str(line) else {
            return Err(AnswerError::NotAnObject);
        };
        let crashed = fields.get("crashed") == Some(&Value::Bool(true));
        let valid = match (fields.get("valid"), fields.get(OUTPUT_FIELD)) {
            (Some(&Value::Bool(valid)), _) => valid,
            (None, Some(output)) => !output.is_null(),
            (None, None) if crashed => false,
            _ => return Err(AnswerError::MissingValid),
        };
        let message = ["message", "error"].iter().find_map(|name| fields.get(*name)?.as_str());
        let crash_message = message.filter(|_| crashed).map(String::from);
        let mut response = Self { crashed, crash_message, ..valid.into() };
        for name in Components::NAMES.into_iter().chain([OUTPUT_FIELD]) {
            let value = match fields.remove(name) {
                None => continue,
                Some(value @ (Value::Null | Value::String(_))) => value,
                Some(Value::Number(number)) if name == "port" => number.to_string().into(),
                Some(_) => return Err(AnswerError::WrongType(name)),
            };
            response.parts.insert(name.into(), value);
        }
        for (name, value) in fields {
            match (&*name, value) {
                (DETAILS_FIELD, Value::Object(details)) => response.parts.extend(
                    (details.into_iter())
                        .map(|(name, value)| (format!("{DETAIL_PREFIX}{name}"), value)),
                ),
                (DETAILS_FIELD, Value::Null) => {}
                _ if DESCRIPTIVE_FIELDS.contains(&&*name) => {}
                _ => response.unknown_fields.push(name),
            }
        }
        Ok(response)
    }
}

/// A number equals a string that has its value, since a coordinate or a port can be either.
pub(super) fn are_values_equal(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(number), Value::String(text))
        | (Value::String(text), Value::Number(number)) => number.as_f64() == text.parse().ok(),
        (Value::Number(left), Value::Number(right)) => left.as_f64() == right.as_f64(),
        _ => left == right,
    }
}

/// Why a line is not an [`Answer`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnswerError {
    /// The line is not a JSON object.
    #[error("the response is not a JSON object")]
    NotAnObject,
    /// The object has no boolean `valid`, and no `output` instead.
    #[error("response field `valid` is missing or is not a boolean")]
    MissingValid,
    /// The field of this name is neither a string nor null.
    #[error("response field `{0}` is neither a string nor null")]
    WrongType(&'static str),
}
