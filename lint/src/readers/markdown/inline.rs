//! From the events of the CommonMark parser to regions.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::blank_range;
use super::destination::add_destination;
use super::near_link::{NearLinkFinder, needs_destination};
use crate::escaping::Escaping;
use crate::problem::ProblemKind;
use crate::readers::markdown_prose::ProseFilter;
use crate::readers::markup::{Regions, Role};

/// Inline HTML elements whose text is code.
const CODE_ELEMENTS: [&str; 4] = ["code", "kbd", "samp", "tt"];

pub(super) struct Scanner<'v> {
    view: &'v str,
    blanked_ranges: &'v [Range<usize>],
    /// Adjacent text and emphasis. It is searched as one, since a bare link may contain `_` or `*`.
    text_run: Option<Range<usize>>,
    /// The types of the links and images that are open.
    links: Vec<LinkType>,
    /// The end of the latest inline content, from which a link's `](` is searched.
    label_end: usize,
    /// The offset of the latest `[` that is text, until a `]` or the end of its block.
    literal_opener: Option<usize>,
    near_link_finder: NearLinkFinder<'v>,
    prose_filter: ProseFilter<'v>,
    quote_depth: usize,
    /// Whether a code block or an HTML block is open, whose text events are not prose.
    is_in_literal_block: bool,
    is_in_code_element: bool,
    is_in_anchor_element: bool,
    /// The start tag of an open inline element whose content is not HTML, such as `script`.
    raw_text_tag: Option<Range<usize>>,
    /// The HTML of the document at its offsets, among spaces. It ends with the latest HTML.
    html_view: Vec<u8>,
}

impl<'v> Scanner<'v> {
    pub fn new(view: &'v str, blanked_ranges: &'v [Range<usize>]) -> Self {
        Self {
            view,
            blanked_ranges,
            text_run: None,
            links: Vec::new(),
            label_end: 0,
            literal_opener: None,
            near_link_finder: NearLinkFinder::new(view),
            prose_filter: ProseFilter::new(view),
            quote_depth: 0,
            is_in_literal_block: false,
            is_in_code_element: false,
            is_in_anchor_element: false,
            raw_text_tag: None,
            html_view: Vec::new(),
        }
    }

    /// Returns the view of the HTML.
    pub fn finish(mut self, regions: &mut Regions<'_>) -> Vec<u8> {
        self.end_text_run(regions);
        self.html_view
    }

    #[inline]
    pub fn process_event(
        &mut self,
        event: &Event<'_>,
        range: Range<usize>,
        regions: &mut Regions<'_>,
    ) {
        let text_range = match event {
            Event::Text(_) if self.is_in_literal_block => return,
            Event::Text(_) => {
                if range.len() <= "![".len() {
                    self.track_bracket(range.clone(), regions);
                }
                Some(range.clone())
            }
            // A bare link may contain two dollar signs.
            Event::InlineMath(_) | Event::DisplayMath(_) => {
                regions.exclude_range(range.clone());
                Some(range.clone())
            }
            Event::Start(Tag::Emphasis | Tag::Strong) => Some(range.start..range.start),
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => Some(range.end..range.end),
            _ => None,
        };
        if let Some(text_range) = text_range {
            self.label_end = text_range.end;
            self.text_run.get_or_insert(text_range.clone()).end = text_range.end;
            return;
        }
        self.end_text_run(regions);
        let label_end = std::mem::replace(&mut self.label_end, range.end);
        match event {
            Event::Start(Tag::Link { link_type, .. } | Tag::Image { link_type, .. }) => {
                self.links.push(*link_type);
                self.label_end = range.start;
            }
            Event::End(TagEnd::Link | TagEnd::Image) => self.end_link(label_end, range, regions),
            Event::Code(_) if self.is_in_label() => regions.add_label(range, Escaping::None),
            Event::Code(_) => regions.add_code(range, Escaping::None),
            Event::Start(Tag::CodeBlock(_)) => {
                self.is_in_literal_block = true;
                regions.add_code(range, Escaping::None);
            }
            Event::Start(Tag::HtmlBlock) => self.is_in_literal_block = true,
            Event::Html(_) => self.copy_html(range),
            Event::InlineHtml(tag) => {
                self.copy_html(range.clone());
                self.track_element(tag, range);
            }
            Event::Start(Tag::BlockQuote(_)) => self.quote_depth += 1,
            Event::End(tag) => {
                self.quote_depth -= usize::from(matches!(tag, TagEnd::BlockQuote(_)));
                self.end_block();
            }
            _ => {}
        }
    }

    fn end_link(&mut self, label_end: usize, range: Range<usize>, regions: &mut Regions<'_>) {
        match self.links.pop() {
            Some(LinkType::Inline)
                if let Some(index) = self.view.as_bytes()[label_end..range.end]
                    .array_windows()
                    .position(|pair| pair == b"](") =>
            {
                let destination = label_end + index + "](".len()..range.end - ")".len();
                let (prefix, label) = self.view[..label_end + index].split_at(range.start);
                if self.view[destination.clone()].trim_ascii().is_empty()
                    && needs_destination(prefix, label)
                {
                    let role = Role::NearLink(ProblemKind::EmptyDestination);
                    regions.add_region(range, role, Escaping::None);
                }
                add_destination(regions, destination);
            }
            Some(LinkType::Autolink) => {
                let destination = range.start + "<".len()..range.end - ">".len();
                regions.add_region(destination, Role::Reference, Escaping::Html);
            }
            // A reference link is read at its definition, and an email autolink is not a URI.
            _ => {}
        }
    }

    /// The parser yields each bracket that is not part of a link as a separate text, at `range`.
    fn track_bracket(&mut self, range: Range<usize>, regions: &mut Regions<'_>) {
        let (prefix, text) = self.view.as_bytes()[..range.end].split_at(range.start);
        if !matches!(text, b"[" | b"![" | b"]") || prefix.ends_with(b"\\") {
            return;
        }
        if text != b"]" {
            self.literal_opener = Some(range.end - 1);
        } else if let Some(opener) = self.literal_opener.take()
            && !(self.is_in_label() || self.is_in_code())
            && let Some((kind, end)) = self.near_link_finder.find_near_link(opener, range.start)
        {
            // The bare links before and after the near-link keep their order with it.
            if let Some(run) = self.text_run.take_if(|run| run.start < opener) {
                self.text_run = Some(run.start..opener);
                self.end_text_run(regions);
                self.text_run = Some(opener..run.end);
            }
            regions.add_region(opener..end, Role::NearLink(kind), Escaping::None);
        }
    }

    fn end_block(&mut self) {
        (self.is_in_literal_block, self.literal_opener) = (false, None);
        (self.is_in_code_element, self.is_in_anchor_element) = (false, false);
        // As in "the <title> element", the tag is only mentioned. It must not hide later HTML.
        if let Some(range) = self.raw_text_tag.take() {
            blank_range(&mut self.html_view, range);
        }
    }

    fn track_element(&mut self, tag: &str, range: Range<usize>) {
        let name = tag.trim_start_matches(['<', '/']).split([' ', '\t', '\r', '\n', '/', '>']);
        let name = name.into_iter().next().unwrap_or_default().to_ascii_lowercase();
        let is_open = !tag.starts_with("</") && !tag.ends_with("/>");
        if CODE_ELEMENTS.contains(&&*name) {
            self.is_in_code_element = is_open;
        } else if name == "a" {
            self.is_in_anchor_element = is_open && tag.to_ascii_lowercase().contains("href");
        } else if html5gum::naive_next_state(name.as_bytes()).is_some() {
            self.raw_text_tag = (!tag.starts_with("</")).then_some(range);
        }
    }

    /// Copies `range` to the view of the HTML, without the markers of enclosing block quotes.
    fn copy_html(&mut self, range: Range<usize>) {
        self.html_view.resize(range.end.max(self.html_view.len()), b' ');
        let html = &mut self.html_view[range.clone()];
        html.copy_from_slice(&self.view.as_bytes()[range]);
        if self.quote_depth == 0 {
            return;
        }
        for line in html.split_mut(|&byte| byte == b'\n').skip(1) {
            let prefix = line.iter_mut().take_while(|byte| b" \t>".contains(byte));
            let markers = prefix.filter(|byte| **byte == b'>').take(self.quote_depth);
            markers.for_each(|byte| *byte = b' ');
        }
    }

    fn is_in_code(&self) -> bool {
        self.is_in_code_element || self.raw_text_tag.is_some()
    }

    fn is_in_label(&self) -> bool {
        !self.links.is_empty() || self.is_in_anchor_element
    }

    #[inline]
    fn end_text_run(&mut self, regions: &mut Regions<'_>) {
        if let Some(run) = self.text_run.take()
            && (self.is_in_code() || self.prose_filter.may_have_link(run.clone()))
        {
            self.add_text_run(run, regions);
        }
    }

    fn add_text_run(&self, Range { mut start, end }: Range<usize>, regions: &mut Regions<'_>) {
        let first_index = self.blanked_ranges.partition_point(|range| range.end <= start);
        let gaps = self.blanked_ranges[first_index..].iter().take_while(|gap| gap.start < end);
        for gap in gaps.chain([&(end..end)]) {
            let range = start.min(gap.start)..gap.start;
            start = gap.end;
            match self.links.last() {
                Some(LinkType::Autolink | LinkType::Email) => {}
                _ if self.is_in_label() => regions.add_label(range, Escaping::Markdown),
                _ if self.is_in_code() => regions.add_code(range, Escaping::Markdown),
                _ => regions.add_region(range, Role::MarkdownProse, Escaping::Markdown),
            }
        }
    }
}
