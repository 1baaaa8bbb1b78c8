//! The conventions for the comments of a grammar file.
//!
//! A file can start with a title, a line with only `;`, and a summary. The comment above a rule can
//! have `Section N.`, a description, and lines of `Accepts:` and `Refuses:` with JSON strings.
//! A `Refuses:` line can end with `because` and the reason for its examples.

use std::collections::HashMap;
use std::path::Path;

use urigram_abnf::{Rule, Source};

/// The comment at the start of a file.
pub(crate) struct Header<'s> {
    /// The first line of the comment or, without one, the grammar's name.
    pub title: &'s str,
    pub summary: String,
}

impl<'s> Header<'s> {
    pub fn parse(name: &'s str, text: &'s str) -> Self {
        let lines: Vec<&str> = text.trim_start().lines().map(str::trim).collect();
        let comments: Vec<&str> =
            lines.iter().map_while(|line| Some(line.strip_prefix(';')?.trim())).collect();
        // A comment directly above a rule describes that rule.
        match (&comments[..], lines.get(comments.len())) {
            ([title, summary @ ..], Some(&"")) if !title.is_empty() => {
                Self { title, summary: summary.join(" ").trim().into() }
            }
            _ => Self { title: name, summary: String::new() },
        }
    }
}

/// The comment above a rule.
pub(crate) struct Annotations {
    /// The RFC and its section or, without them, the file and the line.
    pub citation: String,
    pub description: String,
    pub valid_examples: Vec<String>,
    pub invalid_examples: Vec<String>,
    /// The written reason of each invalid example that has one.
    #[cfg_attr(not(feature = "reference"), expect(dead_code))]
    pub reasons: HashMap<String, String>,
}

impl Annotations {
    pub fn parse(rule: &Rule) -> Self {
        let (mut sentences, mut valid_examples, mut invalid_examples) =
            (Vec::new(), Vec::new(), Vec::new());
        let mut reasons = HashMap::new();
        for line in rule.get_comments() {
            if let Some(examples) = line.strip_prefix("Accepts:").and_then(parse_examples) {
                valid_examples.extend(examples);
            } else if let Some(examples) = line.strip_prefix("Refuses:").and_then(parse_examples) {
                invalid_examples.extend(examples);
            } else if let Some((examples, reason)) = parse_explained_examples(line) {
                reasons.extend(examples.iter().map(|example| (example.clone(), reason.into())));
                invalid_examples.extend(examples);
            } else {
                sentences.push(line.as_str());
            }
        }
        let text = sentences.join(" ");
        let (citation, description) = match split_citation(&rule.get_location().source, &text) {
            Some((citation, description)) => (citation, description.into()),
            None => (describe_location(rule), text),
        };
        Self { citation, description, valid_examples, invalid_examples, reasons }
    }
}

fn parse_examples(list: &str) -> Option<Vec<String>> {
    serde_json::from_str(&format!("[{list}]")).ok()
}

/// Parses `Refuses: "a", "b" because REASON`.
fn parse_explained_examples(line: &str) -> Option<(Vec<String>, &str)> {
    let (mut rest, mut examples) = (line.strip_prefix("Refuses:")?, Vec::new());
    // An example can itself hold the word, so the strings are read one by one.
    loop {
        let mut strings = serde_json::Deserializer::from_str(rest).into_iter();
        examples.push(strings.next()?.ok()?);
        rest = rest[strings.byte_offset()..].trim_start();
        match rest.strip_prefix(',') {
            Some(suffix) => rest = suffix,
            None => return Some((examples, rest.strip_prefix("because ")?.trim())),
        }
    }
}

/// Splits `Section 3.1. Text` in a file whose title starts with an RFC's number or with `W3C`.
fn split_citation<'t>(source: &Source, comment: &'t str) -> Option<(String, &'t str)> {
    let (section, description) = comment.strip_prefix("Section ")?.split_once(". ")?;
    let title = Header::parse(&source.name, &source.text).title;
    let (document, _) = title
        .split_once(':')
        .filter(|_| ["RFC ", "W3C "].iter().any(|publisher| title.starts_with(publisher)))?;
    let kind = if section.starts_with(char::is_alphabetic) { "appendix" } else { "section" };
    Some((format!("{document} {kind} {section}"), description))
}

/// Omits the directory, which would make a stored report depend on the machine.
fn describe_location(rule: &Rule) -> String {
    let location = rule.get_location();
    let path = Path::new(&location.source.path);
    let file_name = path.file_name().unwrap_or(path.as_os_str());
    format!("{} line {}", file_name.display(), location.compute_line_and_column().0)
}
