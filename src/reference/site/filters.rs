//! The library's functions, as the templates call them. No result in the guide is typed by hand.

use std::collections::HashSet;

use minijinja::value::Serde;
use minijinja::{Environment, Error, ErrorKind, Value};

use super::model::RuleSection;
use crate::conformance::library::find_abnf_rule;
use crate::encoding::{self, Component, form};
use crate::reference::railroad::format_rule_address;
use crate::rfc1808::Rfc1808Url;
use crate::rules::{Components, Rule};
use crate::text::printable;
use crate::uri::identifier::{Uri, UriRef};

pub(super) fn register_filters(environment: &mut Environment<'_>) {
    environment.add_filter("rule_url", format_rule_address);
    environment.add_filter("citation_url", format_citation_url);
    environment.add_filter("escape_invisible", escape_invisible);
    environment.add_filter("encode", encode_text);
    environment.add_filter("list_unencoded", list_unencoded);
    environment.add_filter("split_components", split_components);
    environment.add_filter("find_rule", |name: &str| {
        let section = RuleSection::new(&find_abnf_rule(find_rule(name)?), &HashSet::new());
        Ok::<_, Error>(Value::from(Serde(section)))
    });
    environment.add_filter("format_tree", |text: &str, rule: &str| {
        find_rule(rule)?.tree(text).map(|tree| tree.to_string()).map_err(convert_error)
    });
    environment.add_filter("find_part", find_part);
    environment.add_filter("list_components", |text: &str| {
        let components: Vec<_> = Components::from(parse_reference(text)?).iter().collect();
        Ok::<_, Error>(Value::from(Serde(components)))
    });
    environment.add_filter("decode_segments", |text: &str| {
        let decode = |segment| encoding::decode(segment).map(String::from).map_err(convert_error);
        parse_reference(text)?.segments().map(decode).collect::<Result<Vec<_>, _>>()
    });
    environment.add_filter("normalize", |text: &str| {
        parse_reference(text).map(|uri| uri.normalize().into_string())
    });
    environment.add_filter("resolve", |text: &str, base: &str| {
        let base = Uri::parse(base).map_err(convert_error)?;
        parse_reference(text).map(|reference| base.resolve(&reference).into_string())
    });
    environment.add_filter("resolve_rfc1808", |text: &str, base: &str| {
        let target =
            Rfc1808Url::parse(base).and_then(|base| base.resolve(&Rfc1808Url::parse(text)?));
        target.map(|target| target.to_string()).map_err(convert_error)
    });
    environment.add_test("matched_by", |text: &str, rule: &str| {
        find_rule(rule).map(|rule| rule.matches(text))
    });
}

fn convert_error(error: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidOperation, error.to_string())
}

fn find_rule(name: &str) -> Result<&'static Rule, Error> {
    Rule::find(name).map_err(convert_error)
}

fn parse_reference(text: &str) -> Result<UriRef<&str>, Error> {
    UriRef::parse(text).map_err(convert_error)
}

/// Returns the text of the first match of the rule `part` in the tree of `text`.
fn find_part(text: &str, rule: &str, part: &str) -> Result<String, Error> {
    let tree = find_rule(rule)?.tree(text).map_err(convert_error)?;
    let node = tree.root().descendants().find(|node| node.rule() == part);
    node.map(|node| text[node.span()].into())
        .ok_or_else(|| convert_error(format!("`{text}` has no `{part}`")))
}

/// Returns the URL of a citation such as `RFC 3986 section 3.2`, or `None` if it names no RFC.
fn format_citation_url(citation: &str) -> Option<String> {
    let mut words = citation.strip_prefix("RFC ")?.split(' ');
    let number: u32 = words.next()?.parse().ok()?;
    let anchor = match words.nth(1) {
        Some(section) if section.starts_with(char::is_numeric) => format!("#section-{section}"),
        Some(section) => format!("#appendix-{section}"),
        None => String::new(),
    };
    Some(format!("https://www.rfc-editor.org/rfc/rfc{number}.html{anchor}"))
}

/// Also escapes the private-use and replacement characters, for which no font has a glyph.
fn escape_invisible(text: &str) -> String {
    let escape_character = |character: char| match character {
        '\u{E000}'.. if !character.is_alphanumeric() => character.escape_unicode().to_string(),
        _ => character.into(),
    };
    printable(text).chars().map(escape_character).collect()
}

fn encode_text(text: &str, style: &str) -> Result<String, Error> {
    Ok(match style {
        "encodeURI" => encoding::encode_uri(text),
        "encodeURIComponent" => encoding::encode_uri_component(text),
        "form" => form::encode(text),
        "escape" => encoding::escape(text),
        "segment" => encoding::encode(text, Component::Segment),
        _ => return Err(convert_error(format!("unknown encoding style `{style}`"))),
    }
    .into())
}

/// Returns the ASCII punctuation that `style` does not encode.
fn list_unencoded(style: &str) -> Vec<String> {
    let punctuation = ('!'..='~').filter(char::is_ascii_punctuation).map(String::from);
    punctuation
        .filter(|text| encode_text(text, style).is_ok_and(|output| output == *text))
        .collect()
}

/// Splits `text` into pairs of a name and a substring. A delimiter has an empty name.
fn split_components(text: &str) -> Result<Value, Error> {
    let uri = parse_reference(text)?;
    let (mut pieces, mut previous_end) = (Vec::new(), 0);
    for (name, value) in Components::from(uri).iter() {
        let Some(value) = value else { continue };
        let span = uri.span_of(value);
        pieces.extend([("", &text[previous_end..span.start]), (name, value)]);
        previous_end = span.end;
    }
    Ok(Serde(pieces).into())
}
