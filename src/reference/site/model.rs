//! The data that the templates show.

use std::collections::HashSet;

use serde::Serialize;
use urigram_abnf::Rule;

use crate::conformance::annotations::Header;
use crate::reference::description::{RejectedExample, RuleDescription};
use crate::reference::railroad::{format_page_name, render_diagram};

/// The page of one grammar.
#[derive(Serialize)]
pub(super) struct GrammarPage {
    name: String,
    /// The file name.
    pub page: String,
    pub title: String,
    summary: String,
    /// If the specification is obsolete, what replaces it: the summary's text after `Obsolete:`.
    pub obsolescence: Option<String>,
    pub rules: Vec<RuleSection>,
}

/// The section of one rule.
#[derive(Serialize)]
pub(super) struct RuleSection {
    #[serde(flatten)]
    pub description: RuleDescription,
    /// SVG, in which the grammar's text is already escaped.
    diagram: String,
    /// The diagram's width in pixels.
    width: i64,
    /// Each label with the qualified names that it links to.
    relatives: [(&'static str, Vec<String>); 3],
    rejections: Vec<Rejection>,
}

/// An invalid example.
#[derive(Serialize)]
struct Rejection {
    text: String,
    /// The text before the error's span, in it, and after it.
    pieces: Option<[String; 3]>,
    reason: String,
}

/// Groups `rules` by grammar, in the order of each grammar's first rule.
pub(super) fn group_by_page(rules: &[Rule]) -> Vec<GrammarPage> {
    let listed_names: HashSet<&str> = rules.iter().map(Rule::get_name).collect();
    let mut grammars: Vec<GrammarPage> = Vec::new();
    for rule in rules {
        let section = RuleSection::new(rule, &listed_names);
        let page = format_page_name(rule.get_grammar_name());
        if let Some(grammar) = grammars.iter_mut().find(|grammar| grammar.page == page) {
            grammar.rules.push(section);
            continue;
        }
        let source = &rule.get_location().source;
        let Header { title, summary } = Header::parse(&source.name, &source.text);
        let mut summary_parts = summary.splitn(2, "Obsolete: ").map(|part| part.trim().to_owned());
        grammars.push(GrammarPage {
            name: source.name.to_string(),
            page,
            title: title.into(),
            summary: summary_parts.next().unwrap_or_default(),
            obsolescence: summary_parts.next(),
            rules: vec![section],
        });
    }
    grammars
}

impl RuleSection {
    /// Only the rules in `listed_names` have a section to link to.
    pub fn new(rule: &Rule, listed_names: &HashSet<&str>) -> Self {
        let description = RuleDescription::new(rule);
        let (diagram, width) = render_diagram(rule);
        let relatives = [
            ("Uses", &description.uses),
            ("Used by", &description.used_by),
            ("Namesakes", &description.namesakes),
        ]
        .map(|(label, names)| {
            (label, names.iter().filter(|name| listed_names.contains(&***name)).cloned().collect())
        });
        let rejections = description.rejections.iter().map(Rejection::new).collect();
        Self { description, diagram, width, relatives, rejections }
    }
}

impl Rejection {
    fn new(RejectedExample { input, span, reason }: &RejectedExample) -> Self {
        let pieces = [&input[..span.start], &input[span.clone()], &input[span.end..]];
        Self { text: input.clone(), pieces: Some(pieces.map(String::from)), reason: reason.clone() }
    }
}
