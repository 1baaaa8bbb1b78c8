//! Finding the rules in text that is pasted from an RFC, with its indentation, page breaks and
//! English paragraphs.

use std::ops::Range;

use crate::source::split_lines;

/// The lines of one rule definition.
pub(super) struct Block {
    /// The comment lines directly above the rule.
    pub comments: Vec<Range<usize>>,
    pub lines: Vec<Range<usize>>,
    /// The indentation of the first line, in columns.
    pub indent: usize,
}

#[derive(Default)]
pub(super) struct Layout {
    pub blocks: Vec<Block>,
    /// The first line of each run of English paragraphs.
    pub skipped_lines: Vec<Range<usize>>,
}

/// What the preceding lines were.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Start,
    /// A rule, whose last line of ABNF may end in an operator that needs an operand.
    Rule {
        is_incomplete: bool,
    },
    English {
        indent: usize,
        is_sentence_open: bool,
    },
}

pub(super) fn find_blocks(text: &str) -> Layout {
    let lines: Vec<Range<usize>> =
        split_lines(text).filter(|line| !is_page_decoration(&text[line.clone()])).collect();
    let (mut layout, mut comments) = (Layout::default(), Vec::new());
    let (mut context, mut follows_blank_line) = (Context::Start, true);
    for (index, range) in lines.iter().cloned().enumerate() {
        let (line, indent) = (text[range.clone()].trim(), measure_indent(&text[range.clone()]));
        let following_lines = lines[index..].iter().map(|line| text[line.clone()].trim());
        let is_indented = layout.blocks.last().is_some_and(|block| indent > block.indent);
        let is_in_sentence = !follows_blank_line
            && matches!(context, Context::English { indent: text_indent, is_sentence_open: true } if indent <= text_indent || !line.contains(" ="));
        let is_in_rule = matches!(context, Context::Rule { .. });
        let mut continues_rule = false;

        if line.is_empty() {
            comments.clear();
        } else if line.starts_with(';') {
            continues_rule =
                is_in_rule && is_indented && !follows_blank_line && comments.is_empty();
            comments.extend((!continues_rule).then(|| range.clone()));
        } else {
            let starts_rule = !is_in_sentence && is_rule_start(following_lines.clone());
            let is_english = !starts_rule
                && (matches!(context, Context::English { .. })
                    || follows_blank_line && is_english_paragraph(following_lines));
            if is_english {
                if !matches!(context, Context::English { .. }) {
                    layout.skipped_lines.push(range.clone());
                }
                context =
                    Context::English { indent, is_sentence_open: !line.ends_with([':', '.']) };
            } else {
                let needs_operand = context == Context::Rule { is_incomplete: true };
                continues_rule = is_in_rule
                    && !starts_rule
                    && (is_indented || needs_operand || line.starts_with(['/', ')', ']', '=']));
                if !continues_rule {
                    // If this line does not start a rule, the parser reports it.
                    let comments = std::mem::take(&mut comments);
                    layout.blocks.push(Block { comments, lines: vec![range.clone()], indent });
                }
                let is_incomplete =
                    remove_strings_and_comment(line).ends_with(['/', '=', '(', '[']);
                context = Context::Rule { is_incomplete };
            }
            comments.clear();
        }
        if continues_rule && let Some(block) = layout.blocks.last_mut() {
            block.lines.push(range);
        }
        follows_blank_line = line.is_empty();
    }
    layout
}

/// Returns the width of the leading white space, with a tab stop at every eighth column.
pub(super) fn measure_indent(line: &str) -> usize {
    line.chars()
        .take_while(|character| character.is_whitespace())
        .fold(0, |width, character| if character == '\t' { width / 8 * 8 + 8 } else { width + 1 })
}

/// Recognises a page header or footer, and the markers around a code block.
fn is_page_decoration(line: &str) -> bool {
    let line = line.trim();
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let is_footer = line.rsplit_once("[Page ").is_some_and(|(authors, page)| {
        !authors.contains(['=', '"']) && page.strip_suffix(']').is_some_and(is_number)
    });
    let is_header = line.split_once("  ").is_some_and(|(series, title)| {
        (series == "Internet-Draft" || series.strip_prefix("RFC ").is_some_and(is_number))
            && title.rsplit(' ').next().is_some_and(is_number)
    });
    is_footer
        || is_header
        || ["```", "<CODE BEGINS>", "<CODE ENDS>"].iter().any(|marker| line.starts_with(marker))
}

/// Returns whether the first of `lines` has a name and then `=`, which may be on the next line.
fn is_rule_start<'t>(mut lines: impl Iterator<Item = &'t str>) -> bool {
    let Some(line) = lines.next() else { return false };
    // More than a valid name, so that the parser reports an invalid one.
    let rest = line.trim_start_matches(|c: char| c.is_alphanumeric() || "-_+.".contains(c));
    let operator = if rest.is_empty() { lines.next() } else { Some(rest.trim_start()) };
    line.starts_with(char::is_alphanumeric)
        && operator.is_some_and(|operator| operator.starts_with('='))
}

/// Returns whether `lines` start with a numbered heading, or with words and the punctuation of a
/// sentence. Neither occurs in ABNF, outside strings and comments.
fn is_english_paragraph<'t>(lines: impl Iterator<Item = &'t str>) -> bool {
    let paragraph: Vec<String> = lines
        .take_while(|line| !line.is_empty())
        .take_while(|line| !is_rule_start([*line].into_iter()))
        .map(remove_strings_and_comment)
        .collect();
    let tokens: Vec<&str> = paragraph.iter().flat_map(|line| line.split_whitespace()).collect();
    let is_word = |token: &&&str| token.starts_with(char::is_alphabetic);
    let is_heading = tokens.first().is_some_and(|number| {
        number.ends_with('.') && number.contains(|character: char| character.is_ascii_digit())
    });
    let has_punctuation =
        tokens.iter().skip(1).any(|token| token.len() > 1 && token.ends_with(['.', ',', ':']));
    is_heading || has_punctuation && tokens.iter().filter(is_word).count() >= 3
}

/// Returns `line` without its comment, and with the text of strings and prose values removed.
fn remove_strings_and_comment(line: &str) -> String {
    let (mut code, mut rest) = (String::new(), line);
    while let Some(start) = rest.find(['"', '<', ';']) {
        let (delimiter, tail) = rest[start..].split_at(1);
        code.push_str(&rest[..start]);
        if delimiter == ";" {
            return code.trim_end().into();
        }
        code.push('"');
        let closing_delimiter = if delimiter == "<" { '>' } else { '"' };
        rest = tail.split_once(closing_delimiter).map_or("", |(_, rest)| rest);
    }
    code + rest
}
