//! The search of a file that no parser reads: a YAML or XML template, or other markup.
//!
//! Nothing is known for certain here, so a link that could be code or syntax is left out.

use urigram::extract;

use crate::buffer::InputBuffer;
use crate::decode::decode_lossy;
use crate::link::LinkKind;
use crate::position::Position;
use crate::sink::{Excerpt, IGNORE_MARKER, ReadResult, Sink};

/// The prefixes of the lines that open and close a code block, in lower case.
const CODE_BLOCKS: [(&str, &str); 7] = [
    ("```", "```"),
    ("#+begin_", "#+end_"),
    (r"\begin{verbatim", r"\end{verbatim"),
    (r"\begin{lstlisting", r"\end{lstlisting"),
    (r"\begin{minted", r"\end{minted"),
    ("<pre", "</pre"),
    ("<syntaxhighlight", "</syntaxhighlight"),
];
/// The lines that delimit a code block in AsciiDoc. A longer one may underline a heading.
const ASCIIDOC_FENCES: [&str; 2] = ["----", "...."];
/// The characters that markup uses for escapes, substitutions and labels.
const SYNTAX_CHARACTERS: [char; 9] = ['[', ']', '{', '}', '<', '>', '\\', '|', '`'];

pub(super) fn has_template_tag(document: &str) -> bool {
    ["{{", "{%", "<%"].iter().any(|opener| document.contains(opener))
}

/// Emits each link that starts a value, and has no escape or entity.
pub(super) fn search_template(document: &str, sink: &mut Sink<'_>) -> ReadResult {
    search_lines(document, sink, &mut |line| {
        let is_comment = line.trim_start().starts_with('#') || line.contains("<!--");
        let links = extract(if is_comment { "" } else { line }).filter(|found| {
            let prefix = line[..found.span().start].trim_end_matches(['"', '\'']);
            [": ", "- ", ">", "="].iter().any(|opener| prefix.ends_with(opener))
                && !found.as_str().contains(['\\', '&'])
        });
        links.map(|found| &line[found.span()]).collect()
    })
}

pub(super) fn read_other_markup(buffer: &mut InputBuffer<'_>, sink: &mut Sink<'_>) -> ReadResult {
    let document = &*decode_lossy(buffer.read_document()?);
    let includes_code = sink.options.includes_code;
    let mut block_closer = None;
    search_lines(document, sink, &mut |line| {
        let delimiter = line.trim().to_ascii_lowercase();
        let is_code = block_closer.is_some() || line.starts_with([' ', '\t']);
        block_closer = match block_closer {
            Some(closer) => Some(closer).filter(|closer| !delimiter.starts_with(closer)),
            None => find_block_closer(&delimiter),
        };
        if is_code && !includes_code { Vec::new() } else { find_markup_links(line, includes_code) }
    })
}

fn find_block_closer(line: &str) -> Option<&'static str> {
    let block = CODE_BLOCKS.into_iter().find(|(opener, _)| line.starts_with(opener));
    let closer = block.filter(|(opener, closer)| !line[opener.len()..].contains(closer));
    closer.map(|(_, closer)| closer).or(ASCIIDOC_FENCES.into_iter().find(|&fence| fence == line))
}

fn find_markup_links(line: &str, includes_code: bool) -> Vec<&str> {
    let (mut links, mut previous_start, mut is_in_backticks) = (Vec::new(), 0, false);
    for found in extract(line) {
        let span = found.span();
        let runs = line.as_bytes()[previous_start..span.start].chunk_by(u8::eq);
        is_in_backticks ^= runs.filter(|run| run[0] == b'`').count() % 2 == 1;
        previous_start = span.start;
        // reStructuredText writes a link as `label <target>`_.
        let prefix = &line[..span.start];
        let is_code =
            is_in_backticks && !prefix.ends_with('<') || prefix.ends_with(['+', '=', '~', '|']);
        // AsciiDoc and Org write a label directly after the target.
        let text = &line[span];
        let (target, suffix) = text.split_at(text.find(SYNTAX_CHARACTERS).unwrap_or(text.len()));
        let is_whole = suffix.is_empty()
            || suffix.starts_with(['[', ']'])
                && !target.ends_with([':', '@'])
                && !target.ends_with("//");
        if is_whole && (includes_code || !is_code) {
            links.push(target);
        }
    }
    links
}

/// Emits the slices that `find_links` returns for each line.
fn search_lines<'d>(
    document: &'d str,
    sink: &mut Sink<'_>,
    find_links: &mut dyn FnMut(&'d str) -> Vec<&'d str>,
) -> ReadResult {
    let mut remainder = Excerpt::from_document(document);
    for line in document.split(['\n', '\r']) {
        for link in find_links(line) {
            let range = document.substr_range(link).expect("`link` is a slice of `document`");
            let excerpt = remainder.seek_range(Position::START, range.into());
            sink.emit_link(link, LinkKind::Detected, excerpt)?;
        }
        sink.ignores_next_link |= line.split_whitespace().any(|word| word == IGNORE_MARKER);
    }
    Ok(())
}
