//! The headings of a Markdown or MDX document, and its text outside code.

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::includes::{has_component, has_include};
use super::sections::{Item, parse_sections};
use super::{blank_range, extensions, front_matter, into_string, mdx};
use crate::error::ReadError;

/// The maximum length of the content of an HTML heading, which keeps the time linear.
const MAX_HEADING_LENGTH: usize = 1024;

pub(crate) struct MarkdownContent {
    /// The text of each heading, and of what some generators treat as one, without its markup.
    pub headings: Vec<String>,
    /// The document, in which code is blank.
    pub prose: String,
    /// The sorted ranges of the reference definitions that no link uses.
    pub unused_definitions: Vec<Range<usize>>,
    pub has_front_matter: bool,
    pub has_generated_content: bool,
}

pub(crate) fn read_content(document: &str, is_mdx: bool) -> Result<MarkdownContent, ReadError> {
    let front_matter = &document[..front_matter::measure_front_matter(document)];
    let mut view = document.as_bytes().to_vec();
    blank_range(&mut view, 0..front_matter.len());
    match is_mdx {
        true => mdx::remove_indentation(&mut view),
        false => extensions::replace_container_markers(&mut view),
    }
    let mut collector = Collector { document, prose: view.clone(), ..Collector::default() };
    let mut definitions = Vec::new();
    parse_sections(&into_string(view), |item, range| match item {
        Item::Event(event) => collector.process_event(event, range),
        Item::Definition { label } => definitions.push((range, label.to_lowercase())),
    })?;
    let Collector { mut headings, prose, used_labels, .. } = collector;
    definitions.retain(|(_, label)| !used_labels.contains(label));
    definitions.sort_by_key(|(range, _)| range.start);

    let prose = into_string(prose);
    // The layout makes the page from the front matter, or from other pages.
    let is_stub = !front_matter.is_empty() && document[front_matter.len()..].trim().is_empty();
    let titles = front_matter.lines().filter_map(|line| line.strip_prefix("title:"));
    headings.extend(titles.map(|title| title.trim_matches([' ', '"', '\'']).into()));
    headings.extend(iter_html_headings(&prose).chain(iter_terms(document)).map(extract_text));
    Ok(MarkdownContent {
        unused_definitions: definitions.into_iter().map(|(range, _)| range).collect(),
        has_front_matter: !front_matter.is_empty(),
        has_generated_content: is_stub
            || has_include(&prose)
            || has_component(&prose)
            || headings.iter().any(|heading| heading.contains("{{")),
        headings,
        prose,
    })
}

#[derive(Default)]
struct Collector<'d> {
    document: &'d str,
    prose: Vec<u8>,
    headings: Vec<String>,
    /// The text of the open heading, or else of the latest one.
    heading: String,
    is_in_heading: bool,
    used_labels: HashSet<String>,
}

impl Collector<'_> {
    fn process_event(&mut self, event: &Event<'_>, range: Range<usize>) {
        if self.is_in_heading {
            self.heading.push_str(get_text(event));
        }
        let get_first_line = || self.document[range.clone()].lines().next().unwrap_or_default();
        match event {
            Event::Start(Tag::Heading { .. }) => {
                (self.heading, self.is_in_heading) = (String::new(), true)
            }
            Event::End(TagEnd::Heading(_)) => {
                self.is_in_heading = false;
                self.headings.push(self.heading.clone());
            }
            // Most generators read Markdown inside an HTML block.
            Event::Html(line) if line.trim_start().starts_with('#') => {
                self.headings.push(extract_text(line.trim().trim_matches('#')));
            }
            // The id of a MkDocs tab comes from its title, which may follow the latest heading.
            Event::Start(Tag::Item) if self.document[range.start..].starts_with("===") => {
                let title = extract_text(get_first_line().split('"').nth(1).unwrap_or_default());
                let heading = &self.heading[..self.heading.floor_char_boundary(MAX_HEADING_LENGTH)];
                self.headings.extend([format!("{heading} {title}"), title]);
            }
            Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) if !id.is_empty() => {
                self.used_labels.insert(id.to_lowercase());
            }
            // The content of a directive, such as `{note}` in MyST, is not code. Nor is the MDX in
            // Docusaurus's `mdx-code-block`.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)))
                if !info.starts_with(['{', '@']) && &**info != "mdx-code-block" =>
            {
                // The attributes on the first line may have an id.
                blank_range(&mut self.prose, range.start + get_first_line().len()..range.end);
            }
            Event::Code(_) => blank_range(&mut self.prose, range),
            _ => {}
        }
    }
}

fn get_text<'e>(event: &'e Event<'_>) -> &'e str {
    match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => text,
        Event::SoftBreak => " ",
        _ => "",
    }
}

/// Returns the text of `source`, the content of a heading.
fn extract_text(source: &str) -> String {
    let line = format!("# {}", source.replace(['\r', '\n'], " "));
    Parser::new(&line).fold(String::new(), |text, event| text + get_text(&event))
}

/// Yields the content of each element from `h1` to `h6`, to which GitHub gives an id too.
fn iter_html_headings(prose: &str) -> impl Iterator<Item = &str> {
    memchr::memchr_iter(b'<', prose.as_bytes()).filter_map(|start| {
        let [b'<', b'h' | b'H', b'1'..=b'6', ..] = prose.as_bytes()[start..] else { return None };
        let element = &prose[start..prose.floor_char_boundary(start + MAX_HEADING_LENGTH)];
        let content = element.split_once('>')?.1;
        Some(&content[..content.find("</h").or_else(|| content.find("</H"))?])
    })
}

/// Yields the terms of definition lists, to which mdBook and Hugo give ids.
fn iter_terms(document: &str) -> impl Iterator<Item = &str> {
    let mut previous = "";
    document.lines().map(str::trim_ascii).filter(|line| !line.is_empty()).filter_map(move |line| {
        let term = std::mem::replace(&mut previous, line);
        line.starts_with(": ").then_some(term)
    })
}
