//! The variables and the templates that test RFC 6570 expansion.

use serde_json::json;

use crate::diagnostics::error::Error;
use crate::template::{Template, Value, Variables};

/// A variable of the suite. Snapshots store only templates, so its value must never change.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sample {
    pub name: &'static str,
    /// A noun phrase for the title of a finding.
    pub description: &'static str,
    value: SampleValue,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SampleValue {
    Undefined,
    String(&'static str),
    List(&'static [&'static str]),
    /// At most two pairs, sorted by key, so that reversing them gives the only other order.
    Map(&'static [(&'static str, &'static str)]),
}

impl Sample {
    /// Returns whether the value is a list or a map with no members, which counts as undefined.
    pub fn is_empty_composite(&self) -> bool {
        matches!(self.value, SampleValue::List([]) | SampleValue::Map([]))
    }
}

const fn define(name: &'static str, description: &'static str, value: SampleValue) -> Sample {
    Sample { name, description, value }
}

/// The first is the value of every name that is not listed. No map has an empty value, on whose
/// expansion section 3.2.1 and appendix A disagree.
const SAMPLES: &[Sample] = &[
    define("a", "a plain string", SampleValue::String("value")),
    define("empty", "an empty string", SampleValue::String("")),
    define("undefined", "an undefined variable", SampleValue::Undefined),
    define("reserved", "reserved characters in a value", SampleValue::String(":/?#[]@!$&'()*+,;=")),
    define("unreserved", "`-._~` in a value", SampleValue::String("-._~")),
    define("unsafe", "unsafe characters in a value", SampleValue::String(" \"<>\\^`{|}")),
    define("percent", "a `%` in a value", SampleValue::String("50% %zz")),
    define("escape", "a percent-escape in a value", SampleValue::String("abc%2Fd")),
    define("unicode", "non-ASCII text in a value", SampleValue::String("é😀€ß")),
    define("list", "a list", SampleValue::List(&["x", "y/z", "a b"])),
    define("sparse", "an empty string in a list", SampleValue::List(&["x", "", "y"])),
    define("empty_list", "an empty list", SampleValue::List(&[])),
    define("map", "a map", SampleValue::Map(&[("k", "v"), ("l/m", "w,x")])),
    define("empty_map", "an empty map", SampleValue::Map(&[])),
];

/// Returns each variable that `template` names, even if `template` is malformed.
pub(super) fn iter_samples(template: &str) -> impl Iterator<Item = (&str, &'static Sample)> {
    let expressions =
        template.split('{').skip(1).map(|rest| rest.split_once('}').map_or(rest, |(body, _)| body));
    expressions
        .flat_map(|body| body.trim_start_matches(['+', '#', '.', '/', ';', '?', '&']).split(','))
        .filter_map(|varspec| varspec.split([':', '*']).next().filter(|name| !name.is_empty()))
        .map(|name| {
            (name, SAMPLES.iter().find(|sample| sample.name == name).unwrap_or(&SAMPLES[0]))
        })
}

/// Returns the `variables` of the request for `template`. An undefined variable is omitted.
pub(super) fn create_variables_json(template: &str) -> serde_json::Value {
    json!(create_variables(template, false))
}

/// RFC 6570 gives the pairs of a map no order, so a result with `reverses_maps` is correct too.
pub(super) fn expand_template(template: &str, reverses_maps: bool) -> Result<String, Error> {
    Template::parse(template)?.expand(&create_variables(template, reverses_maps))
}

fn create_variables(template: &str, reverses_maps: bool) -> Variables {
    let mut variables = Variables::new();
    for (name, sample) in iter_samples(template) {
        let value = match sample.value {
            SampleValue::Undefined => continue,
            SampleValue::String(text) => text.into(),
            SampleValue::List(members) => members.into(),
            SampleValue::Map(pairs) if reverses_maps => {
                Value::from_pairs(pairs.iter().rev().copied())
            }
            SampleValue::Map(pairs) => Value::from_pairs(pairs.iter().copied()),
        };
        variables.insert(name, value);
    }
    variables
}

/// Returns every operator with every variable and modifier, alone and beside a second variable.
pub(super) fn generate_templates() -> Vec<String> {
    let mut templates = Vec::new();
    for operator in ["", "+", "#", ".", "/", ";", "?", "&"] {
        for Sample { name, value, .. } in SAMPLES {
            let modifiers: &[&str] = match value {
                // Whether a prefix of an undefined composite value is an error is not specified.
                SampleValue::List([]) | SampleValue::Map([]) => &["", "*"],
                // Nor is the length of a percent-escape, so no prefix reaches one.
                _ if *name == "escape" => &["", "*", ":2"],
                _ => &["", "*", ":2", ":30"],
            };
            for modifier in modifiers {
                let varspec = format!("{name}{modifier}");
                templates.extend([
                    format!("{{{operator}{varspec}}}"),
                    format!("{{{operator}{varspec},a}}"),
                    format!("/{{{operator}a,{varspec}}}/{{a}}"),
                ]);
            }
        }
    }
    templates
}
