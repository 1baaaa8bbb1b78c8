//! All that is known of one rule, for the terminal, for JSON and for the site.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use serde::Serialize;
use urigram_abnf::{Generator, Recognizer, Rule};

use super::examples::find_samples;
use super::page::Page;
use crate::conformance::annotations::Annotations;
use crate::conformance::library::find_built_in_rule;
use crate::text::printable;
use crate::validator::Report;

/// The number of valid examples, and of invalid ones, that are generated for a rule without any.
const GENERATED_EXAMPLE_COUNT: usize = 3;

/// A rule's ABNF, purpose, related rules and examples. `Display` lays it out for a terminal.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RuleDescription {
    /// The qualified name.
    pub name: String,
    /// The name within the grammar.
    pub short_name: String,
    /// The RFC and its section or, without them, the file and the line.
    pub citation: String,
    /// The comment above the rule.
    pub description: String,
    /// The definition.
    pub abnf: String,
    /// The qualified names of the rules that this one names.
    pub uses: Vec<String>,
    /// The qualified names of the rules that name this one.
    pub used_by: Vec<String>,
    /// The qualified names of the rules of the same name in other grammars.
    pub namesakes: Vec<String>,
    /// Valid inputs: those in the comment, or else generated ones.
    pub accepts: Vec<String>,
    /// Invalid inputs, each with its error.
    pub refuses: Vec<(String, String)>,
    /// The same inputs, each with the reason to show beside it.
    pub rejections: Vec<RejectedExample>,
    /// The parse tree of the first valid input, as text.
    pub tree: Option<String>,
    /// Why the rule cannot be run, if it cannot. It then has no examples.
    pub error: Option<String>,
}

/// An invalid input of a rule, and why it is invalid.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RejectedExample {
    /// The input.
    pub input: String,
    /// The bytes that are the likely mistake.
    pub span: Range<usize>,
    /// The reason in the rule's comment or, without one, the error's message.
    pub reason: String,
}

impl RuleDescription {
    /// Describes a loaded rule, or a built-in one from [`find_abnf_rule`](crate::conformance::find_abnf_rule).
    pub fn new(rule: &Rule) -> Self {
        let annotations = Annotations::parse(rule);
        // The core rules that have no combinator are listed only where they are used.
        let is_listed = |rule: &Rule| rule.is_local() || find_built_in_rule(rule).is_some();
        let list_names = |rules: Vec<Rule>| {
            rules.into_iter().filter(is_listed).map(|rule| rule.to_string()).collect()
        };
        let mut description = Self {
            name: rule.get_name().into(),
            short_name: rule.get_short_name().into(),
            citation: annotations.citation,
            description: annotations.description,
            abnf: rule.get_abnf().into(),
            uses: rule.find_referenced_rules().iter().map(Rule::to_string).collect(),
            used_by: list_names(rule.find_referencing_rules()),
            namesakes: list_names(rule.find_namesakes()),
            accepts: Vec::new(),
            refuses: Vec::new(),
            rejections: Vec::new(),
            tree: None,
            error: None,
        };
        let (mut valid_inputs, mut invalid_inputs) =
            (annotations.valid_examples, annotations.invalid_examples);
        if let Some(built_in) = find_built_in_rule(rule) {
            description.add_valid_examples(built_in.as_engine_rule(), valid_inputs);
            description.add_invalid_examples(invalid_inputs, &annotations.reasons, |input| {
                Some(built_in.check(input).err()?.into())
            });
            return description;
        }
        match rule.compile().and_then(|matcher| Generator::new(&matcher, 0)) {
            Ok(mut generator) => {
                let matcher = &generator.get_matcher().clone();
                if valid_inputs.is_empty() && invalid_inputs.is_empty() {
                    [valid_inputs, invalid_inputs] = [true, false].map(|is_valid| {
                        generator.generate_examples(
                            GENERATED_EXAMPLE_COUNT,
                            is_valid,
                            &find_samples,
                        )
                    });
                }
                description.add_valid_examples(matcher, valid_inputs);
                description.add_invalid_examples(invalid_inputs, &annotations.reasons, |input| {
                    Some(Report::from_match_error(
                        &matcher.validate(input.as_bytes()).err()?,
                        input,
                    ))
                });
            }
            Err(error) => description.error = Some(error.diagnostics[0].message.clone()),
        }
        description
    }

    /// Adds those of `inputs` that `rule` matches.
    fn add_valid_examples(&mut self, rule: &dyn Recognizer, mut inputs: Vec<String>) {
        inputs.retain(|input| rule.is_match(input.as_bytes()) == Ok(true));
        self.tree = inputs.first().and_then(|input| Some(rule.build_tree(input).ok()?.to_string()));
        self.accepts = inputs;
    }

    /// Adds those of `inputs` for which `find_error` returns a report.
    fn add_invalid_examples(
        &mut self,
        inputs: Vec<String>,
        reasons: &HashMap<String, String>,
        find_error: impl Fn(&str) -> Option<Report>,
    ) {
        for input in inputs {
            let Some(report) = find_error(&input) else { continue };
            self.refuses.push((input.clone(), report.to_string()));
            let reason = reasons.get(&input).cloned().unwrap_or(report.message);
            self.rejections.push(RejectedExample { input, span: report.span, reason });
        }
    }
}

impl fmt::Display for RuleDescription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut page = Page::default();
        page.write_line(&printable(&format!("{}  ({})", self.name, self.citation)));
        page.write_line("");
        self.abnf.lines().for_each(|line| {
            page.write_line(&format!("  {}", printable(&line.replace('\t', " "))))
        });
        page.write_line("");
        if !self.description.is_empty() {
            page.write_paragraph(&self.description);
        }
        let grammar_prefix = &self.name[..self.name.len() - self.short_name.len()];
        for (label, names) in
            [("uses", &self.uses), ("used by", &self.used_by), ("namesakes", &self.namesakes)]
        {
            let names: Vec<&str> =
                names.iter().map(|name| name.trim_start_matches(grammar_prefix)).collect();
            page.write_entry(
                label,
                &if names.is_empty() { "none".into() } else { names.join(", ") },
            );
        }
        page.write_line("");
        self.error.iter().for_each(|error| page.write_entry("error", error));
        for (index, input) in self.accepts.iter().enumerate() {
            page.write_entry(if index == 0 { "accepts" } else { "" }, &format!("{input:?}"));
        }
        let indent = " ".repeat(13);
        for (index, RejectedExample { input, span, reason }) in self.rejections.iter().enumerate() {
            page.write_entry(if index == 0 { "refuses" } else { "" }, &format!("{input:?}"));
            page.write_wrapped(&indent, &indent, &format!("{reason} (at byte {})", span.start));
        }
        f.write_str(&page.finish())
    }
}
