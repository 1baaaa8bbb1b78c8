//! The headings, code and labels of a Markdown or MDX document, and its text outside code.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::front_matter::measure_front_matter;
use super::includes::{has_component, has_include};
use super::sections::{Item, parse_sections};
use super::{as_text, blank_range, create_markdown_view, create_view, mdx};
use crate::error::ReadError;
use crate::lines::find_lines;
use crate::structure::Structure;

/// The maximum length of the content of an HTML heading, which keeps the time linear.
const MAX_HEADING_LENGTH: usize = 1024;

impl Structure {
    /// Returns a structure to which the items of `document` are yet to be added.
    pub fn new(document: &str) -> Self {
        let front_matter_length = measure_front_matter(document);
        Self { document: document.into(), front_matter_length, ..Self::default() }
    }

    pub fn parse(document: &str, is_mdx: bool) -> Result<Self, ReadError> {
        let mut structure = Self::new(document);
        let create = if is_mdx { create_view } else { create_markdown_view };
        let mut view = create(document, structure.front_matter_length);
        if is_mdx {
            mdx::remove_indentation(&mut view);
        }
        let view = as_text(&view);
        parse_sections(view, |item, range| structure.add_item(item, range, view))?;
        Ok(structure)
    }

    /// Adds the `item` that the parser has found at `range` of `view`.
    #[inline]
    pub(super) fn add_item(&mut self, item: Item<'_>, range: Range<usize>, view: &str) {
        let event = match item {
            Item::Event(event) => event,
            Item::Definition { label } => {
                return self.definitions.push((range, label.to_lowercase()));
            }
        };
        if self.is_in_heading {
            // The view lacks some dollar signs.
            let text = get_text(event);
            let original = view.substr_range(text).and_then(|range| self.document.get(range));
            self.heading.push_str(original.unwrap_or(text));
        }
        let get_first_line = || self.document[range.clone()].lines().next().unwrap_or_default();
        match event {
            Event::Start(Tag::Heading { .. }) => {
                self.heading.clear();
                self.is_in_heading = true;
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
                self.code_ranges.push(range.start + get_first_line().len()..range.end);
            }
            Event::Code(_) => self.code_ranges.push(range),
            _ => {}
        }
    }

    pub fn has_front_matter(&self) -> bool {
        self.front_matter_length > 0
    }

    /// Calls `read_prose` with the document, in which front matter and code are blank.
    pub fn visit_prose<T>(&self, read_prose: impl FnOnce(&str) -> T) -> T {
        let mut prose = create_view(&self.document, self.front_matter_length);
        self.code_ranges.iter().for_each(|range| blank_range(&mut prose, range.clone()));
        read_prose(as_text(&prose))
    }

    /// Returns the text of each heading, and of what some generators treat as one, without markup.
    pub fn list_headings(&self, prose: &str) -> Vec<String> {
        let front_matter = &self.document[..self.front_matter_length];
        let titles = front_matter.lines().filter_map(|line| line.strip_prefix("title:"));
        let mut headings = self.headings.clone();
        headings.extend(titles.map(|title| title.trim_matches([' ', '"', '\'']).into()));
        headings
            .extend(iter_html_headings(prose).chain(iter_terms(&self.document)).map(extract_text));
        headings
    }

    /// Returns the sorted ranges of the reference definitions that no link uses.
    pub fn list_unused_definitions(&self) -> Vec<Range<usize>> {
        let unused = self.definitions.iter().filter(|(_, label)| !self.used_labels.contains(label));
        let mut ranges: Vec<_> = unused.map(|(range, _)| range.clone()).collect();
        ranges.sort_by_key(|range| range.start);
        ranges
    }

    /// Whether a generator adds content that is not in the document.
    pub fn has_generated_content(&self, prose: &str) -> bool {
        // A layout makes such a page from its front matter, or from other pages.
        let is_stub =
            self.has_front_matter() && self.document[self.front_matter_length..].trim().is_empty();
        is_stub || has_include(prose) || has_component(prose)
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
    find_lines(document, ": ").filter(|line| line.trim_ascii_end() != ":").filter_map(|line| {
        let prefix = &document[..document.substr_range(line)?.start];
        prefix.trim_ascii_end().lines().next_back().map(str::trim_ascii_start)
    })
}
