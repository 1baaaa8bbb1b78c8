//! Editing and building, with the options of one call.

use std::collections::BTreeSet;
use std::fmt::Display;

use urigram::{IriRef, Report, kind};

use crate::error::{ArgumentError, Result};
use crate::input::{IndexUnit, Input};
use crate::pairs::Pairs;
use crate::parse::parse_reference;

type Builder = urigram::Builder<kind::IriRef>;

/// An option for one component. `None` keeps the component, and `Some(None)` removes it.
pub type Change<T> = Option<Option<T>>;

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
    pub port: Change<u16>,
    pub path: Change<&'a str>,
    pub encoded_path: Change<&'a str>,
    pub query: Change<&'a str>,
    pub encoded_query: Change<&'a str>,
    pub fragment: Change<&'a str>,
    pub encoded_fragment: Change<&'a str>,
    /// Replaces the segments of the path. A path that starts with `/` keeps it.
    pub segments: Option<Vec<&'a str>>,
    pub append_segments: Vec<&'a str>,
    /// Replaces the query. No pairs remove it.
    pub query_pairs: Option<Pairs<'a>>,
    pub remove_pairs: Vec<&'a str>,
    pub remove_pairs_matching: Vec<&'a str>,
    /// Replaces the pairs of each name. A name that repeats gets all of its values, and one with no
    /// value is removed.
    pub set_pairs: Pairs<'a>,
    pub append_pairs: Pairs<'a>,
    pub sort_query: bool,
}

impl Edits<'_> {
    /// Returns a component that several options replace, of which all but one would be lost.
    fn find_conflict(&self) -> Option<&'static str> {
        let count = |change: Change<&str>| u8::from(change.is_some());
        let path_count = count(self.path) + count(self.encoded_path);
        let query_count = count(self.query) + count(self.encoded_query);
        Some(match () {
            _ if count(self.userinfo) + count(self.encoded_userinfo) > 1 => "userinfo",
            _ if count(self.host) + count(self.encoded_host) > 1 => "host",
            _ if path_count + u8::from(self.segments.is_some()) > 1 => "path",
            _ if query_count + u8::from(self.query_pairs.is_some()) > 1 => "query",
            _ if count(self.fragment) + count(self.encoded_fragment) > 1 => "fragment",
            _ => return None,
        })
    }

    fn set_components(&self, mut builder: Builder) -> Builder {
        macro_rules! call_setters {
            ($($name:ident),+) => {$(
                if let Some(value) = self.$name {
                    builder = builder.$name(value);
                }
            )+};
        }
        call_setters!(scheme, userinfo, encoded_userinfo);
        builder = match self.user {
            Some(Some(user)) => builder.user(user),
            Some(None) => builder.userinfo(None),
            None => builder,
        };
        call_setters!(password, host, encoded_host, port);
        builder = match (self.path, self.encoded_path) {
            (Some(path), _) => builder.path(path.unwrap_or("")),
            (_, Some(path)) => builder.encoded_path(path.unwrap_or("")),
            (None, None) => builder,
        };
        call_setters!(query, encoded_query, fragment, encoded_fragment);
        builder
    }

    fn edit_segments(&self, mut builder: Builder, old_path: &str) -> Builder {
        if let Some(segments) = &self.segments {
            let has_root = old_path.starts_with('/') && !segments.is_empty();
            builder = builder.path(if has_root { "/" } else { "" }).push_segments(segments);
        }
        if self.append_segments.is_empty() {
            builder
        } else {
            builder.push_segments(&self.append_segments)
        }
    }

    fn edit_pairs(&self, mut builder: Builder) -> Builder {
        let append_pair = |builder: Builder, (name, value)| builder.append_pair(name, value);
        if let Some(pairs) = &self.query_pairs {
            builder = pairs.iter_defined().fold(builder.query(None), append_pair);
        }
        for name in &self.remove_pairs {
            builder = builder.remove_pair(name);
        }
        for pattern in &self.remove_pairs_matching {
            builder = builder.remove_pairs_matching(pattern);
        }
        if !self.set_pairs.0.is_empty() {
            builder = set_pairs(builder, &self.set_pairs);
        }
        builder = self.append_pairs.iter_defined().fold(builder, append_pair);
        if self.sort_query { builder.sort_query() } else { builder }
    }
}

fn set_pairs(builder: Builder, pairs: &Pairs<'_>) -> Builder {
    let builder = pairs.iter_undefined_names().fold(builder, Builder::remove_pair);
    let mut set_names = BTreeSet::new();
    pairs.iter_defined().fold(builder, |builder, (name, value)| match set_names.insert(name) {
        true => builder.set_pair(name, value),
        false => builder.append_pair(name, value),
    })
}

/// Applies `edits` to the reference `input`. Both may have the characters of an IRI if `is_iri` is true.
///
/// # Errors
///
/// If `input` does not meet the generic syntax, an edit is impossible, or the result does not meet
/// its scheme's specification.
pub fn edit_uri(input: Input<'_>, edits: &Edits<'_>, is_iri: bool) -> Result<String> {
    let reference = parse_reference(input, is_iri)?;
    apply_edits(input, reference.edit(), reference.path(), edits, is_iri)
}

/// Applies `edits` to the empty reference.
///
/// # Errors
///
/// As [`edit_uri`].
pub fn build_uri(edits: &Edits<'_>, is_iri: bool) -> Result<String> {
    let input = Input { name: "components", text: "", unit: IndexUnit::CodePoint };
    apply_edits(input, IriRef::builder(), "", edits, is_iri)
}

/// `builder` has the components of `input`, whose path is `old_path`.
fn apply_edits(
    input: Input<'_>,
    builder: Builder,
    old_path: &str,
    edits: &Edits<'_>,
    is_iri: bool,
) -> Result<String> {
    if let Some(component) = edits.find_conflict() {
        return Err(create_error(
            input,
            &format_args!("only one option may replace the {component}"),
        ));
    }
    let builder = edits.edit_segments(edits.set_components(builder), old_path);
    let text = match edits.edit_pairs(builder).build_validated() {
        Ok(built) => built.into_string(),
        Err(error) => return Err(create_error(input, &error)),
    };
    if !is_iri && !text.is_ascii() {
        return Err(create_error(
            input,
            &"an encoded component must be ASCII, unless `iri` is set",
        ));
    }
    Ok(text)
}

#[cold]
fn create_error(input: Input<'_>, message: &dyn Display) -> Box<ArgumentError> {
    input.create_error(Report::new("bad-edit", message, 0..input.text.len()))
}
