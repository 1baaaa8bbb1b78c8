//! The ids that a document states.
//!
//! The search is textual, so it also finds an id in a script, a JSX property or a shortcode. An id
//! too many only hides an error.

use std::borrow::Cow;

use crate::escaping::Escaping;
use crate::lines::find_lines;

/// The maximum length of an id or an attribute list, which keeps the time linear.
const MAX_LENGTH: usize = 1024;

fn truncate_text(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_LENGTH)]
}

/// Yields the value of each `id`, `name` or `anchor` attribute.
pub(super) fn iter_attribute_ids(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    memchr::memchr_iter(b'=', text.as_bytes()).filter_map(|index| {
        let mut words =
            text.as_bytes()[..index].trim_ascii_end().rsplit(|byte| !byte.is_ascii_alphabetic());
        let name = words.next()?;
        [&b"id"[..], b"name", b"anchor"].iter().find(|known| known.eq_ignore_ascii_case(name))?;
        let value =
            truncate_text(&text[index + 1..]).trim_ascii_start().trim_start_matches(['{', '\\']);
        let id = match value.chars().next()? {
            quote @ ('"' | '\'' | '“' | '”') => {
                value[quote.len_utf8()..].split([quote, '”']).next()
            }
            _ => value.split([' ', '\t', '\r', '\n', '>', '}', '/']).next(),
        };
        Some(Escaping::Html.decode_markup(id?.trim_end_matches('\\')))
    })
}

/// Yields the ids in attribute lists, such as `{#id}`, `{: #id .class}` and `{/* #id */}`, and in
/// MyST's `(id)=` and `:name: id`.
pub(super) fn iter_markdown_ids(prose: &str) -> impl Iterator<Item = &str> {
    let lists = memchr::memchr_iter(b'{', prose.as_bytes())
        .filter_map(|index| truncate_text(&prose[index + 1..]).split(['{', '}', '\n']).next());
    let list_ids = lists
        .flat_map(|list| list.split('#').skip(1).filter_map(|id| id.split([' ', '\\']).next()));
    let targets =
        find_lines(prose, "(").filter_map(|line| line[1..].trim_ascii_end().strip_suffix(")="));
    let options = find_lines(prose, ":")
        .map(str::trim_ascii_end)
        .filter_map(|line| line.strip_prefix(":name: ").or_else(|| line.strip_prefix(":label: ")));
    list_ids.chain(targets).chain(options)
}

/// The kinds of contribution of the All Contributors specification.
const CONTRIBUTION_KINDS: &str = "a11y audio blog bug business code content data design doc \
    eventOrganizing example financial fundingFinding ideas infra maintenance mentoring platform \
    plugin projectManagement promotion question research review security talk test tool \
    translation tutorial userTesting video";

/// Yields each fragment such as `content-anna` in `<a href="#content-anna" title="Content">`. The
/// All Contributors bot writes such a link for its title alone, with no target.
pub(super) fn iter_contribution_ids(prose: &str) -> impl Iterator<Item = &str> {
    const OPENER: &str = "<a href=\"#";
    memchr::memmem::find_iter(prose.as_bytes(), OPENER).filter_map(|index| {
        let (id, suffix) = truncate_text(&prose[index + OPENER.len()..]).split_once('"')?;
        let (kind, _) = id.split_once('-')?;
        let is_kind = CONTRIBUTION_KINDS.split_ascii_whitespace().any(|known| known == kind);
        (is_kind && suffix.starts_with(" title=")).then_some(id)
    })
}
