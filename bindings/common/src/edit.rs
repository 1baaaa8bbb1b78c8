//! Editing and building, with the options of one call.

use std::collections::BTreeSet;
use std::fmt::Display;

use urigram::{Report, kind};

use crate::error::Result;
use crate::input::{IndexUnit, Input};
use crate::parse::parse_reference;

type Builder = urigram::Builder<kind::IriRef>;

/// A setter of [`Builder`], for which `None` removes the component.
type Setter = fn(Builder, Option<&str>) -> Builder;

/// An option for one component. `None` keeps the component, and `Some(None)` removes it.
pub type Change<T> = Option<Option<T>>;

/// Names and values, in order.
pub type Pairs<'a> = Vec<(&'a str, &'a str)>;

/// The options of an edit. They apply in the order of the fields.
#[derive(Default)]
#[expect(missing_docs, reason = "an undocumented field is the argument of the setter of its name")]
pub struct Edits<'a> {
    pub scheme: Change<&'a str>,
    pub userinfo: Change<&'a str>,
    pub encoded_userinfo: Change<&'a str>,
    /// Removing the user removes all of the userinfo.
    pub user: Change<&'a str>,
    pub password: Change<&'a str>,
    pub host: Change<&'a str>,
    pub encoded_host: Change<&'a str>,
    pub path: Change<&'a str>,
    pub encoded_path: Change<&'a str>,
    pub query: Change<&'a str>,
    pub encoded_query: Change<&'a str>,
    pub fragment: Change<&'a str>,
    pub encoded_fragment: Change<&'a str>,
    pub port: Change<u16>,
    /// Replaces the segments of the path. A path that starts with `/` keeps it.
    pub segments: Option<Vec<&'a str>>,
    pub append_segments: Vec<&'a str>,
    /// Replaces the query. No pairs remove it.
    pub query_pairs: Option<Pairs<'a>>,
    pub remove_pairs: Vec<&'a str>,
    pub remove_pairs_matching: Vec<&'a str>,
    /// Replaces the pairs of each name. A name that repeats gets all of its values.
    pub set_pairs: Pairs<'a>,
    pub append_pairs: Pairs<'a>,
    pub sort_query: bool,
}

impl Edits<'_> {
    /// Returns a component that several options replace, of which all but one would be lost.
    fn find_conflict(&self) -> Option<&'static str> {
        let options_by_component = [
            ("userinfo", [self.userinfo, self.encoded_userinfo], false),
            ("host", [self.host, self.encoded_host], false),
            ("path", [self.path, self.encoded_path], self.segments.is_some()),
            ("query", [self.query, self.encoded_query], self.query_pairs.is_some()),
            ("fragment", [self.fragment, self.encoded_fragment], false),
        ];
        options_by_component.into_iter().find_map(|(component, changes, has_list)| {
            (changes.iter().flatten().count() + usize::from(has_list) > 1).then_some(component)
        })
    }

    fn set_components(&self, mut builder: Builder) -> Builder {
        let setters: [(Change<&str>, Setter); _] = [
            (self.scheme, |builder, text| builder.scheme(text)),
            (self.userinfo, |builder, text| builder.userinfo(text)),
            (self.encoded_userinfo, |builder, text| builder.encoded_userinfo(text)),
            (self.user, |builder, text| match text {
                Some(user) => builder.user(user),
                None => builder.userinfo(None),
            }),
            (self.password, |builder, text| builder.password(text)),
            (self.host, |builder, text| builder.host(text)),
            (self.encoded_host, |builder, text| builder.encoded_host(text)),
            (self.path, |builder, text| builder.path(text.unwrap_or(""))),
            (self.encoded_path, |builder, text| builder.encoded_path(text.unwrap_or(""))),
            (self.query, |builder, text| builder.query(text)),
            (self.encoded_query, |builder, text| builder.encoded_query(text)),
            (self.fragment, |builder, text| builder.fragment(text)),
            (self.encoded_fragment, |builder, text| builder.encoded_fragment(text)),
        ];
        for (change, set_component) in setters {
            if let Some(text) = change {
                builder = set_component(builder, text);
            }
        }
        if let Some(port) = self.port { builder.port(port) } else { builder }
    }

    fn edit_segments(&self, mut builder: Builder, old_path: &str) -> Builder {
        if let Some(segments) = &self.segments {
            let has_root = old_path.starts_with('/') && !segments.is_empty();
            builder = builder.path(if has_root { "/" } else { "" }).push_segments(segments);
        }
        builder.push_segments(&self.append_segments)
    }

    fn edit_pairs(&self, mut builder: Builder) -> Builder {
        let append_pair = |builder: Builder, &(name, value): &_| builder.append_pair(name, value);
        if let Some(pairs) = &self.query_pairs {
            builder = pairs.iter().fold(builder.query(None), append_pair);
        }
        for name in &self.remove_pairs {
            builder = builder.remove_pair(name);
        }
        for pattern in &self.remove_pairs_matching {
            builder = builder.remove_pairs_matching(pattern);
        }
        let mut set_names = BTreeSet::new();
        for &(name, value) in &self.set_pairs {
            builder = match set_names.insert(name) {
                true => builder.set_pair(name, value),
                false => builder.append_pair(name, value),
            };
        }
        builder = self.append_pairs.iter().fold(builder, append_pair);
        if self.sort_query { builder.sort_query() } else { builder }
    }
}

/// Applies `edits` to the reference `input`. Both may have the characters of an IRI if `is_iri` is true.
///
/// # Errors
///
/// If `input` does not meet the generic syntax, an edit is impossible, or the result does not meet
/// its scheme's specification.
pub fn edit_uri(input: Input<'_>, edits: &Edits<'_>, is_iri: bool) -> Result<String> {
    let reference = parse_reference(input, is_iri)?;
    let create_error = |message: &dyn Display| {
        input.create_error(Report::new("bad-edit", message, 0..input.text.len()))
    };
    if let Some(component) = edits.find_conflict() {
        return Err(create_error(&format_args!("only one option may replace the {component}")));
    }
    let builder = edits.edit_segments(edits.set_components(reference.edit()), reference.path());
    let result = edits.edit_pairs(builder).build_validated();
    let text = String::from(result.map_err(|error| create_error(&error))?);
    if !is_iri && !text.is_ascii() {
        return Err(create_error(&"an encoded component must be ASCII, unless `iri` is set"));
    }
    Ok(text)
}

/// Applies `edits` to the empty reference.
///
/// # Errors
///
/// As [`edit_uri`].
pub fn build_uri(edits: &Edits<'_>, is_iri: bool) -> Result<String> {
    edit_uri(Input { name: "components", text: "", unit: IndexUnit::CodePoint }, edits, is_iri)
}
