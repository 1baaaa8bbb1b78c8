//! The HTML attributes that contain URLs, from the attribute index of the WHATWG HTML Standard and
//! its list of obsolete features.

use std::ops::Range;

use super::markup::{Regions, Role};
use crate::escaping::Escaping;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum AttributeKind {
    /// One URL, which may be surrounded by white space.
    Url,
    /// URLs separated by white space.
    UrlList,
    /// Image candidates separated by commas.
    SourceSet,
    /// The `content` of `meta`: a redirect, a link such as `og:image`, or text.
    MetaContent,
    Other,
}

pub(super) fn classify_attribute(element: &[u8], attribute: &[u8]) -> AttributeKind {
    match (element, attribute) {
        (_, b"href" | b"src" | b"xlink:href" | b"formaction" | b"itemid" | b"longdesc")
        | (b"form", b"action")
        | (b"blockquote" | b"q" | b"del" | b"ins", b"cite")
        | (b"object" | b"applet", b"data" | b"codebase" | b"classid")
        | (b"video", b"poster")
        | (b"html", b"manifest")
        | (b"img", b"lowsrc")
        | (b"body" | b"table" | b"tr" | b"td" | b"th", b"background") => AttributeKind::Url,
        (_, b"ping" | b"itemtype") | (b"head", b"profile") | (b"object", b"archive") => {
            AttributeKind::UrlList
        }
        (_, b"srcset" | b"imagesrcset") => AttributeKind::SourceSet,
        (b"meta", b"content") => AttributeKind::MetaContent,
        _ => AttributeKind::Other,
    }
}

/// Adds the regions of the attribute value at `range`.
pub(super) fn add_attribute(regions: &mut Regions<'_>, kind: AttributeKind, range: Range<usize>) {
    let document = regions.document;
    let value = document[range].trim_ascii();
    let includes_code = regions.includes_code;
    let mut add_part = |part: &str, role: Role| {
        let range = document.substr_range(part).expect("`part` is a slice of `document`");
        regions.add_region(range.into(), role, Escaping::Html);
    };
    match kind {
        AttributeKind::Url => add_part(value, Role::Reference),
        AttributeKind::UrlList => {
            value.split_ascii_whitespace().for_each(|url| add_part(url, Role::Reference));
        }
        AttributeKind::SourceSet => {
            split_source_set(value).for_each(|url| add_part(url, Role::Reference));
        }
        AttributeKind::MetaContent => match find_refresh_url(value) {
            Some(url) => add_part(url, Role::Reference),
            None => add_part(value, Role::Value),
        },
        AttributeKind::Other if includes_code => add_part(value, Role::Value),
        AttributeKind::Other => {}
    }
}

/// Yields the URLs of a `srcset`. A URL ends at white space, and may contain commas.
fn split_source_set(mut value: &str) -> impl Iterator<Item = &str> {
    let is_space = |character: char| character.is_ascii_whitespace();
    std::iter::from_fn(move || {
        value = value.trim_start_matches(|character| is_space(character) || character == ',');
        let url;
        (url, value) = value.split_at(value.find(is_space).unwrap_or(value.len()));
        if !url.ends_with(',') {
            // Skip the descriptor, such as `2x`.
            value = &value[value.find(',').unwrap_or(value.len())..];
        }
        Some(url.trim_end_matches(',')).filter(|url| !url.is_empty())
    })
}

/// Returns the URL in a value such as `5; url=next.html`.
fn find_refresh_url(value: &str) -> Option<&str> {
    let (delay, target) = value.split_once([';', ','])?;
    let (name, url) = target.split_once('=')?;
    let is_refresh =
        delay.trim_ascii().parse::<f64>().is_ok() && name.trim_ascii().eq_ignore_ascii_case("url");
    let url = url.trim_ascii();
    let quotes = ["'", "\"", "&quot;", "&#39;"].into_iter();
    is_refresh
        .then(|| quotes.filter_map(|quote| url.strip_circumfix(quote, quote)).next().unwrap_or(url))
}
