//! The search index. It is a script, because a page that is opened from disk cannot fetch JSON.

use serde_json::{Value, json};

use super::model::GrammarPage;
use crate::reference::railroad::format_rule_address;

/// Returns the script that defines `SEARCH_INDEX`. `pages` holds the HTML of each page of `guide`.
pub(super) fn render_index(
    grammars: &[GrammarPage],
    guide: &[(&str, &str)],
    pages: &[(String, String)],
) -> String {
    let rules: Vec<Value> = grammars.iter().flat_map(list_rule_entries).collect();
    // The browser has an HTML parser, so search.js splits these into sections.
    let guides: Vec<Value> = pages
        .iter()
        .filter_map(|(url, html)| {
            let (_, title) = guide.iter().find(|(page, _)| page == url)?;
            Some(json!({ "url": url, "title": title, "html": html }))
        })
        .collect();
    format!("const SEARCH_INDEX = {};\n", json!({ "rules": rules, "guides": guides }))
}

/// Each entry is a `SearchEntry` of search-rank.js.
fn list_rule_entries(grammar: &GrammarPage) -> impl Iterator<Item = Value> {
    let is_obsolete = grammar.obsolescence.is_some();
    let context = format!("{}{}", grammar.title, if is_obsolete { " (obsolete)" } else { "" });
    grammar.rules.iter().enumerate().map(move |(index, section)| {
        let rule = &section.description;
        json!({
            "name": rule.short_name,
            "context": context,
            "text": rule.description,
            "url": format_rule_address(&rule.name),
            "rule": rule.name,
            "abnf": rule.abnf,
            "isMain": index == 0,
            "isObsolete": is_obsolete,
        })
    })
}
