//! MDX, reduced to CommonMark. It adds JSX, expressions and module statements, and it has no
//! indented code and no HTML.

use std::ops::Range;

use super::javascript::{measure_expression, measure_statements};
use super::{blank_range, jsx};
use crate::error::ReadError;
use crate::escaping::Escaping;
use crate::position::Position;
use crate::readers::markup::Regions;

/// Adds the regions of the MDX syntax, removes it from `view`, and returns its sorted ranges.
pub(super) fn blank_mdx_syntax(
    view: &mut [u8],
    regions: &mut Regions<'_>,
) -> Result<Vec<Range<usize>>, ReadError> {
    let mut scanner = Scanner { view, regions, offset: 0, paragraph_end: 0, ranges: Vec::new() };
    let mut is_in_paragraph = false;
    while scanner.offset < scanner.view.len() {
        is_in_paragraph = scanner.scan_line(is_in_paragraph)?;
    }
    let ranges = scanner.ranges;
    remove_indentation(view);
    Ok(ranges)
}

/// Moves the indentation of each line to the end of the previous one.
pub(super) fn remove_indentation(view: &mut [u8]) {
    let is_space = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\r' | b'\n');
    for (index, run) in view.chunk_by_mut(|a, b| is_space(a) == is_space(b)).enumerate() {
        let line_count = memchr::memchr_iter(b'\n', run).count();
        if line_count > 0 || index == 0 && is_space(&run[0]) {
            run.fill(b' ');
            run.iter_mut().rev().take(line_count.max(1)).for_each(|byte| *byte = b'\n');
        }
    }
}

/// The markers of the containers at the start of a line.
#[derive(Default)]
struct LinePrefix {
    length: usize,
    quote_depth: usize,
    /// The offset of the last byte of the last list marker.
    list_marker: Option<usize>,
}

impl LinePrefix {
    fn parse(line: &[u8]) -> Self {
        let mut prefix = Self::default();
        loop {
            let suffix = &line[prefix.length..];
            let digit_count = suffix.iter().take(9).take_while(|b| b.is_ascii_digit()).count();
            match (digit_count, &suffix[digit_count..]) {
                (0, [b' ' | b'\t', ..]) => {}
                (0, [b'>', ..]) => prefix.quote_depth += 1,
                (0, [b'-' | b'+' | b'*', b' ' | b'\t', ..])
                | (1.., [b'.' | b')', b' ' | b'\t', ..]) => {
                    prefix.list_marker = Some(prefix.length + digit_count);
                }
                _ => return prefix,
            }
            prefix.length += digit_count + 1;
        }
    }
}

struct Scanner<'s, 'd> {
    view: &'s mut [u8],
    regions: &'s mut Regions<'d>,
    offset: usize,
    /// The end of the paragraph that the latest code span started in.
    paragraph_end: usize,
    ranges: Vec<Range<usize>>,
}

impl Scanner<'_, '_> {
    /// Scans to the start of the next line, and returns whether a paragraph continues there.
    fn scan_line(&mut self, is_in_paragraph: bool) -> Result<bool, ReadError> {
        let (start, prefix) = (self.offset, LinePrefix::parse(&self.view[self.offset..]));
        self.offset += prefix.length;
        // With its containers blanked, a list item is a paragraph after a blank line.
        blank_range(self.view, start..self.offset);
        if let Some(index) = prefix.list_marker {
            self.view[start + index] = b'\n';
        }
        let content = &self.view[self.offset..];
        if let Some(length) = measure_fenced_block(content, prefix.quote_depth) {
            self.blank_code(length);
            return Ok(false);
        }
        let is_module = [b"import ", b"export "].iter().any(|word| content.starts_with(*word));
        if is_module && prefix.length == 0 && !is_in_paragraph {
            let length =
                measure_statements(content).ok_or_else(|| self.create_error("statement"))?;
            self.blank_code(length);
            return Ok(false);
        }
        let content_start = self.offset;
        while self.view.get(self.offset).is_some_and(|&byte| byte != b'\n') {
            self.scan_inline(prefix.quote_depth)?;
        }
        let text = self.view[content_start..self.offset].trim_ascii();
        self.offset += 1;
        Ok(!text.is_empty() && !text.starts_with(b"#"))
    }

    fn scan_inline(&mut self, quote_depth: usize) -> Result<(), ReadError> {
        let (start, suffix) = (self.offset, &self.view[self.offset..]);
        match suffix {
            [b'\\', next, ..] if next.is_ascii_punctuation() => self.offset += 2,
            [b'`', ..] => self.skip_code_span(),
            [b']', b'(' | b':', destination @ ..] => {
                self.offset += 2 + measure_destination(destination)
            }
            [b'{', ..] => {
                let length =
                    measure_expression(suffix).ok_or_else(|| self.create_error("expression"))?;
                self.blank_comment(length);
            }
            // Docusaurus accepts the comments of HTML.
            [b'<', b'!', b'-', b'-', ..] => {
                let length = memchr::memmem::find(suffix, b"-->");
                self.blank_comment(
                    length.ok_or_else(|| self.create_error("comment"))? + "-->".len(),
                );
            }
            [b'<', ..] if jsx::starts_with_tag(suffix) => {
                let end = jsx::read_tag(start, quote_depth, self.regions);
                self.blank_bytes(end.ok_or_else(|| self.create_error("tag"))? - start);
            }
            _ => self.offset += 1,
        }
        Ok(())
    }

    /// Skips the code span at `offset`, or only its backticks if its paragraph does not close it.
    fn skip_code_span(&mut self) {
        if self.paragraph_end <= self.offset {
            self.paragraph_end = self.offset + measure_paragraph(&self.view[self.offset..]);
        }
        let paragraph = &self.view[self.offset..self.paragraph_end];
        let mut runs = paragraph.chunk_by(|left, right| (*left == b'`') == (*right == b'`'));
        let opener = runs.next().expect("the paragraph starts with a backtick");
        let closer = runs.find(|run| *run == opener).unwrap_or(opener);
        self.offset += paragraph.subslice_range(closer).expect("a part of `paragraph`").end;
    }

    fn blank_comment(&mut self, length: usize) {
        self.regions.add_comment(self.offset..self.offset + length);
        self.blank_bytes(length);
    }

    fn blank_code(&mut self, length: usize) {
        self.regions.add_code(self.offset..self.offset + length, Escaping::None);
        self.blank_bytes(length);
    }

    fn blank_bytes(&mut self, length: usize) {
        let range = self.offset..self.offset + length;
        blank_range(self.view, range.clone());
        self.offset = range.end;
        self.ranges.push(range);
    }

    fn create_error(&self, construct: &str) -> ReadError {
        let position =
            Position::START.advance_over(&self.regions.document.as_bytes()[..self.offset]);
        ReadError::from_syntax("MDX", format!("the {construct} is not closed"), position)
    }
}

/// Returns the fence of code or of maths that `content`, a line without its prefix, starts with.
fn find_opening_fence(content: &[u8]) -> Option<&[u8]> {
    let marker = *content.first().filter(|first| b"`~$".contains(first))?;
    let (fence, suffix) =
        content.split_at(content.iter().take_while(|&&byte| byte == marker).count());
    let mut info = suffix.iter().take_while(|&&byte| byte != b'\n');
    let min_length = if marker == b'$' { 2 } else { 3 };
    (fence.len() >= min_length && (marker == b'~' || !info.any(|&byte| byte == marker)))
        .then_some(fence)
}

/// Measures the fenced block at the start of `content`, which is inside `quote_depth` block quotes.
fn measure_fenced_block(content: &[u8], quote_depth: usize) -> Option<usize> {
    let fence = find_opening_fence(content)?;
    let mut length = 0;
    for (index, line) in content.split_inclusive(|&byte| byte == b'\n').enumerate() {
        let prefix = LinePrefix::parse(line);
        if index > 0 && prefix.quote_depth < quote_depth {
            break;
        }
        length += line.len();
        let text = line[prefix.length..].trim_ascii_end();
        let is_closer = text.starts_with(fence) && text.iter().all(|&byte| byte == fence[0]);
        if index > 0
            && is_closer
            && prefix.quote_depth == quote_depth
            && prefix.list_marker.is_none()
        {
            break;
        }
    }
    Some(length)
}

/// Measures the rest of the paragraph, heading or table row that `text` starts in.
fn measure_paragraph(text: &[u8]) -> usize {
    let ends_paragraph = |&index: &usize| {
        let line = &text[index + 1..];
        let prefix = LinePrefix::parse(line);
        let content = &line[prefix.length..];
        prefix.list_marker.is_some()
            || content.first().is_none_or(|first| b"\r\n#|".contains(first))
            || find_opening_fence(content).is_some()
    };
    memchr::memchr_iter(b'\n', text).find(ends_paragraph).unwrap_or(text.len())
}

/// Measures the link destination at the start of `text`, in which `{` and `<` are not syntax.
fn measure_destination(text: &[u8]) -> usize {
    let space_count = text.iter().take_while(|&&byte| byte == b' ').count();
    let (length, terminators): (usize, &[u8]) = match text.get(space_count) {
        Some(b'<') => (space_count + 1, b"<>\n"),
        _ if space_count > 0 => return 0,
        _ => (0, b" \t\n)`"),
    };
    length + text[length..].iter().take_while(|byte| !terminators.contains(byte)).count()
}
