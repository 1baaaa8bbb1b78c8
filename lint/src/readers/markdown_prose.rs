//! Bare links in the text of Markdown, including GFM's `www.` links.

use std::ops::Range;

use memchr::{memchr_iter, memmem};

use crate::link::LinkKind;
use crate::sink::{Excerpt, ReadResult, Sink};

/// What a renderer puts before a `www.` link.
const IMPLIED_PREFIX: &str = "http://";
/// Each `www.` link is copied, so a limit on its length keeps the time linear.
const MAX_WWW_LENGTH: usize = 4096;

/// Excludes most text from the search for bare links, with one scan of the document.
pub(super) struct ProseFilter<'d> {
    document: &'d [u8],
    /// The offsets of the next colon that can end a scheme, and of the next `www.`.
    colon_offset: usize,
    www_offset: usize,
}

impl<'d> ProseFilter<'d> {
    pub fn new(document: &'d str) -> Self {
        let document = document.as_bytes();
        Self { document, colon_offset: find_colon(document), www_offset: find_www(document) }
    }

    /// Whether `range` can contain a bare link. The calls must have ascending ranges.
    pub fn may_have_link(&mut self, range: Range<usize>) -> bool {
        let suffix = &self.document[range.start..];
        if self.colon_offset < range.start {
            self.colon_offset = range.start + find_colon(suffix);
        }
        if self.www_offset < range.start {
            self.www_offset = range.start + find_www(suffix);
        }
        self.colon_offset.min(self.www_offset) < range.end
    }
}

/// Returns the offset of the first colon that no white space follows, or the length of `text`.
fn find_colon(text: &[u8]) -> usize {
    let is_inner = |index: &usize| !text.get(index + 1).is_none_or(u8::is_ascii_whitespace);
    memchr_iter(b':', text).find(is_inner).unwrap_or(text.len())
}

fn find_www(text: &[u8]) -> usize {
    memmem::find(text, b"www.").unwrap_or(text.len())
}

/// Emits each link in `prose` for whose offset in the document `is_selected` returns true.
pub(super) fn search_markdown_prose(
    mut prose: Excerpt<'_>,
    sink: &mut Sink<'_>,
    mut is_selected: impl FnMut(usize) -> bool,
) -> ReadResult {
    let (source, origin) = (prose.source, prose.position);
    let mut emit_link = |text: &str, range: Range<usize>| {
        let excerpt = prose.seek_range(origin, range);
        match is_selected(excerpt.position.offset as usize) {
            true => {
                sink.emit_link(&excerpt.escaping.decode_markup(text), LinkKind::Detected, excerpt)
            }
            false => Ok(()),
        }
    };
    let mut end = 0;
    for found in urigram::extract(source).map(Some).chain([None]) {
        let span = found.as_ref().map_or(source.len()..source.len(), |found| found.span());
        while let Some((text, range)) = find_www_link(source, end..span.start) {
            end = range.end;
            emit_link(&text, range)?;
        }
        // An archive's `www.example.com/web/https://example.org/` is one link.
        if let Some(found) = found.filter(|_| end <= span.start) {
            let text = remove_wiki_label(found.as_str(), &source[..span.start]);
            emit_link(text, span.start..span.end - (found.as_str().len() - text.len()))?;
        }
        end = end.max(span.end);
    }
    Ok(())
}

/// Returns the first extended www autolink (GFM section 6.9) that starts in `range` of `source`.
fn find_www_link(source: &str, range: Range<usize>) -> Option<(String, Range<usize>)> {
    let mut starts = memmem::find_iter(source.as_bytes().get(range.clone())?, "www.")
        .map(|index| range.start + index);
    let start = starts.find(|&start| {
        let previous = source[..start].chars().next_back();
        previous.is_none_or(|previous| previous.is_whitespace() || "*_~(".contains(previous))
            && source[start + "www.".len()..].starts_with(char::is_alphanumeric)
    })?;
    let suffix = &source[start..source.floor_char_boundary(start + MAX_WWW_LENGTH)];
    let word = suffix.split(char::is_whitespace).next()?;
    // The character before the link decides whether a trailing `_` or `*` closes emphasis.
    let opener = &source[source.floor_char_boundary(start.saturating_sub(1))..start];
    let text = [opener, IMPLIED_PREFIX, word].concat();
    let link = urigram::extract(&text).next()?;
    Some((link.as_str().into(), start..start + link.span().len() - IMPLIED_PREFIX.len()))
}

/// In `[[https://example.com/|label]]`, the link ends at the `|`.
fn remove_wiki_label<'t>(link: &'t str, prefix: &str) -> &'t str {
    match link.split_once('|') {
        Some((target, _)) if prefix.ends_with('[') => target.trim_end_matches('\\'),
        _ => link,
    }
}
