//! The tags of template engines in Markdown and HTML, whose content is code.

use std::collections::HashMap;

use memchr::memmem;

use super::markup::Regions;

const TAGS: [(&str, &str); 6] =
    [("{{", "}}"), ("{%", "%}"), ("{# ", "#}"), ("{#-", "#}"), ("<%", "%>"), ("<?", "?>")];
const MATHS_DELIMITERS: [(&str, &str); 3] = [("$$", "$$"), (r"\[", r"\]"), (r"\(", r"\)")];
/// A paired tag or shortcode whose name contains one of these encloses text that is not markup.
const LITERAL_BLOCK_NAMES: [&str; 7] =
    ["highlight", "code", "comment", "math", "katex", "mermaid", "terminal"];
/// The number of tags after which a literal block counts as not closed.
const MAX_INNER_TAG_COUNT: usize = 256;

/// Excludes each tag that starts outside the code of the document, and TeX if `is_markdown`.
pub(super) fn exclude_template_tags(regions: &mut Regions<'_>, is_markdown: bool) {
    let document = regions.document;
    // A later tag excludes nothing.
    let head = &document.as_bytes()[..regions.find_last_end()];
    let mut finder = Finder { document, closer_offsets: HashMap::new() };
    let (mut code_ranges, mut end) = (regions.take_code_ranges(), 0);
    let delimiters = TAGS.iter().chain(MATHS_DELIMITERS.iter().filter(|_| is_markdown));
    // A search for one character serves several openers, but HTML has too many `<` for that.
    let prefixes = ["{", "<%", "<?"].iter().chain(["\\", "$$"].iter().filter(|_| is_markdown));
    let has_opener = |start: &usize| {
        delimiters.clone().any(|(opener, _)| document[*start..].starts_with(opener))
    };
    let starts = prefixes.flat_map(|prefix| memmem::find_iter(head, prefix));
    let mut starts: Vec<_> = starts.filter(has_opener).collect();
    starts.sort();
    for start in starts {
        if start >= end
            && !code_ranges.contains_offset(start)
            && let Some(tag_end) =
                finder.find_tag_end(start).or_else(|| finder.find_maths_end(start))
        {
            end = tag_end;
            regions.exclude_range(start..end);
        }
    }
}

/// Finds the ends of constructs, for ascending start offsets.
struct Finder<'d> {
    document: &'d str,
    /// The latest result of the search for each closer. Reusing it keeps the time linear.
    closer_offsets: HashMap<&'static str, Option<usize>>,
}

impl Finder<'_> {
    /// Returns the offset of the first `closer` from `start` on.
    fn find_closer(&mut self, start: usize, closer: &'static str) -> Option<usize> {
        let search = || self.document[start..].find(closer).map(|distance| start + distance);
        let offset = self.closer_offsets.entry(closer).or_insert_with(search);
        if offset.is_some_and(|offset| offset < start) {
            *offset = search();
        }
        *offset
    }

    /// Returns the end of the tag at `start`, or of the literal block that it opens.
    fn find_tag_end(&mut self, start: usize) -> Option<usize> {
        let suffix = &self.document[start..];
        let (opener, closer) = TAGS.into_iter().find(|(opener, _)| suffix.starts_with(opener))?;
        let tag_end = self.find_closer(start + opener.len(), closer)? + closer.len();
        let (tag, after_tag) = suffix.split_at(tag_end - start);
        Some(tag_end + measure_literal_block(tag, after_tag).unwrap_or(0))
    }

    /// Returns the end of the TeX at `start`, in the delimiters that the parser does not know.
    fn find_maths_end(&mut self, start: usize) -> Option<usize> {
        let (prefix, suffix) = self.document.split_at(start);
        let (opener, closer) =
            MATHS_DELIMITERS.into_iter().find(|(opener, _)| suffix.starts_with(opener))?;
        let is_block = suffix[opener.len()..].starts_with(['\r', '\n'])
            && prefix.trim_end_matches([' ', '\t']).bytes().last().is_none_or(|byte| byte == b'\n');
        let end = self.find_closer(start + opener.len(), closer)? + closer.len();
        // Otherwise these are escaped brackets.
        let mut precedes_end =
            |text| self.find_closer(start, text).is_some_and(|offset| offset < end);
        let is_inline = closer != "$$" && precedes_end("^") && !precedes_end("\n");
        (is_block || is_inline).then_some(end)
    }
}

/// If `tag` opens a literal block, returns the distance in `after_tag` to the tag that closes it.
fn measure_literal_block(tag: &str, after_tag: &str) -> Option<usize> {
    let closing_prefix = match tag.as_bytes() {
        [b'{', b'%', ..] => "end",
        [b'{', b'{', b'<' | b'%', ..] => "/",
        _ => return None,
    };
    let name = parse_tag_name(tag);
    if name.starts_with(closing_prefix)
        || !LITERAL_BLOCK_NAMES.iter().any(|part| name.contains(part))
    {
        return None;
    }
    for (distance, _) in after_tag.match_indices(&tag[..2]).take(MAX_INNER_TAG_COUNT) {
        match parse_tag_name(&after_tag[distance..]) {
            // The tag is used alone.
            next if next == name => break,
            next if next.strip_prefix(closing_prefix) == Some(name) => return Some(distance),
            _ => {}
        }
    }
    None
}

/// Returns the name in a tag such as `{%- endif %}` or `{{< /tabs >}}`.
fn parse_tag_name(tag: &str) -> &str {
    let suffix = tag[2..].trim_start_matches(['<', '%', '-', ' ']);
    let is_name_character = |next: char| next.is_ascii_alphanumeric() || "/_-".contains(next);
    &suffix[..suffix.len() - suffix.trim_start_matches(is_name_character).len()]
}
