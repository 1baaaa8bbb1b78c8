//! What holds for any template and any text. The fuzz target `template` includes this file too.

use std::collections::BTreeSet;

use urigram::encoding::{decode, decode_bytes};
use urigram::engine::Syntax;
use urigram::rules::rfc6570::syntax::uri_template;
use urigram::template::{Template, Variables};

pub fn assert_template_invariants(template: &str, text: &str) {
    let Ok(parsed) = Template::parse(template) else { return };
    assert!(uri_template::matches(template), "{template}");
    assert_match_expands_to_text(&parsed, text);

    let names: BTreeSet<_> = parsed.iter_variable_names().collect();
    let variables: Variables = names.iter().map(|&name| (name, text)).collect();
    let expansion = parsed.expand(&variables).expect("every value is a string");
    let has_match = assert_match_expands_to_text(&parsed, &expansion);
    // Matching may miss the values of a name that repeats, and two spellings are one name in a pair.
    let has_distinct_names = names.len() == parsed.iter_variable_names().count()
        && !names.iter().any(|name| name.contains('%'));
    // It also never splits the escapes of one character between literal text and a value.
    let must_match = has_distinct_names && decode(template).is_ok();
    assert!(has_match || !must_match, "{template} does not match {expansion}");
}

/// Returns whether `template` matches `text`.
fn assert_match_expands_to_text(template: &Template<&str>, text: &str) -> bool {
    let Some(variables) = template.match_uri(text) else { return false };
    let expansion = template.expand(&variables).expect("a prefix matches only a string");
    let may_reorder = ["{;", "{?", "{&"].iter().any(|start| template.as_str().contains(start));
    let [actual, expected] = [&expansion, text].map(|text| {
        let mut bytes = decode_bytes(text).expect("a match has no malformed escape").into_owned();
        if may_reorder {
            bytes.sort_unstable();
        }
        bytes
    });
    assert!(actual == expected, "{template} matches {text}, but expands to {expansion}");
    true
}
