//! The anchors of a document, and what decides how its links resolve.

mod ids;
mod slug;

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::ops::Range;
use std::sync::OnceLock;

use crate::buffer::InputBuffer;
use crate::decode::decode_lossy;
use crate::error::ReadError;
use crate::format::DocumentFormat;
use crate::link::Link;
use crate::names::find_nearest_name;
use crate::readers::replace_lone_crs;
use crate::structure::Structure;
use slug::{GITHUB_STYLE, STYLES, compute_doxia_id, normalize_slug, remove_extensions};

/// What GitHub and Bitbucket put before an id.
const HOST_PREFIXES: [&str; 2] = ["user-content-", "markdown-header-"];
/// The prefixes of the ids that rustdoc adds to the page that includes a Markdown file.
const RUSTDOC_PREFIXES: [&str; 6] =
    ["method.", "tymethod.", "variant.", "structfield.", "associated", "impl-"];
/// The prefixes of pandoc-crossref's labels, which can be in any chapter.
const LABEL_PREFIXES: [&str; 5] = ["sec:", "fig:", "tbl:", "eq:", "lst:"];
/// The ids that the layout of a site commonly adds to each page.
const LAYOUT_IDS: [&str; 8] =
    ["content", "main", "main-content", "header", "footer", "comments", "disqus_thread", "toc"];
const TEMPLATE_OPENERS: [&str; 4] = ["{{", "{%", "<%", "<?php"];

/// The anchors of a Markdown, MDX or HTML document.
///
/// ```
/// use urigram_lint::{DocumentFormat, Outline};
///
/// let outline = Outline::read(&b"# Set up"[..], DocumentFormat::Markdown)?;
/// assert!(outline.may_have_anchor("set-up"));
/// assert!(!outline.may_have_anchor("setup"));
/// assert_eq!(outline.find_nearest_anchor("setup").as_deref(), Some("set-up"));
/// # Ok::<(), urigram_lint::ReadError>(())
/// ```
#[derive(Default)]
pub struct Outline {
    /// The explicit ids, and GitHub's id for each heading.
    ids: HashSet<String>,
    headings: Vec<String>,
    /// The number of headings that give each slug in some style. Most documents never need it.
    slug_counts: OnceLock<HashMap<String, usize>>,
    unused_definitions: Vec<Range<usize>>,
    is_markdown: bool,
    has_footnotes: bool,
    has_scripts: bool,
    is_html_fragment: bool,
    has_unknown_anchors: bool,
    has_front_matter: bool,
    has_unknown_base: bool,
}

impl Outline {
    /// Reads a document. One in a format without anchors may have any anchor, and is not read.
    ///
    /// # Errors
    ///
    /// Fails if `reader` does, or if the document is above a limit.
    pub fn read(reader: impl Read, format: DocumentFormat) -> Result<Self, ReadError> {
        if !format.has_anchors() {
            return Ok(Self { has_unknown_anchors: true, ..Self::default() });
        }
        let mut buffer = InputBuffer::new(reader)?;
        let bytes = buffer.read_document()?;
        replace_lone_crs(bytes);
        let document = &*decode_lossy(bytes);
        match format {
            DocumentFormat::Html | DocumentFormat::Xhtml => Ok(Self::from_html(document)),
            _ => {
                let is_mdx = format == DocumentFormat::Mdx;
                Ok(Self::from_markdown(&Structure::parse(document, is_mdx)?, is_mdx))
            }
        }
    }

    fn from_html(document: &str) -> Self {
        let lowercase = document.to_ascii_lowercase();
        let has_text =
            |text: &str| memchr::memmem::find(lowercase.as_bytes(), text.as_bytes()).is_some();
        let is_template = TEMPLATE_OPENERS.into_iter().any(has_text);
        let has_scripts = has_text("<script");
        // A script renders the page, or the page redirects to another one.
        let is_rendered = has_scripts
            && (has_text("respecconfig") || !["</h1", "</h2", "</h3"].into_iter().any(has_text))
            || has_text("http-equiv=\"refresh\"");
        Self {
            ids: ids::iter_attribute_ids(document).map(String::from).collect(),
            has_scripts,
            is_html_fragment: !["<!doctype", "<html", "<head>", "<body"].into_iter().any(has_text),
            has_front_matter: document.starts_with("---"),
            has_unknown_anchors: is_template || is_rendered,
            has_unknown_base: is_template || has_text("<base "),
            ..Self::default()
        }
    }

    fn from_markdown(structure: &Structure, is_mdx: bool) -> Self {
        structure.visit_prose(|prose| {
            let headings = structure.list_headings(prose);
            let mut ids: HashSet<_> =
                headings.iter().map(|heading| GITHUB_STYLE.compute_slug(heading)).collect();
            ids.extend(ids::iter_attribute_ids(prose).map(String::from));
            ids.extend(ids::iter_markdown_ids(prose).map(String::from));
            ids.extend(ids::iter_contribution_ids(prose).map(String::from));
            Self {
                ids,
                is_markdown: true,
                has_footnotes: memchr::memmem::find(prose.as_bytes(), b"[^").is_some(),
                has_unknown_anchors: structure.has_generated_content(prose)
                    || headings.iter().any(|heading| heading.contains("{{")),
                has_front_matter: structure.has_front_matter() || is_mdx,
                headings,
                unused_definitions: structure.list_unused_definitions(),
                ..Self::default()
            }
        })
    }

    /// Whether the document is MDX or has front matter, and so is a page of a generated site.
    pub fn is_site_page(&self) -> bool {
        self.has_front_matter
    }

    /// Whether the document is a template or has a `base` element, so that its relative links need
    /// not resolve against its own location.
    pub fn has_unknown_base(&self) -> bool {
        self.has_unknown_base
    }

    /// Whether the document is HTML with a `script` element.
    pub fn has_scripts(&self) -> bool {
        self.has_scripts
    }

    /// Whether the document is HTML without the outer elements of a page, as a component is.
    pub fn is_html_fragment(&self) -> bool {
        self.is_html_fragment
    }

    /// Whether `link`, a link of this document, is in a reference definition that nothing uses.
    pub fn is_unused_definition(&self, link: &Link<'_>) -> bool {
        let offset = link.position.offset as usize;
        let index = self.unused_definitions.partition_point(|range| range.end <= offset);
        self.unused_definitions.get(index).is_some_and(|range| range.contains(&offset))
    }

    /// Returns false only if no common renderer gives the document a target for `fragment`, which
    /// is percent-decoded.
    pub fn may_have_anchor(&self, fragment: &str) -> bool {
        // A text fragment follows `:~:`.
        let name = fragment.split(":~:").next().unwrap_or_default();
        if self.has_unknown_anchors || self.ids.contains(name) {
            return true;
        }
        let is_route = name.starts_with('!') || name.contains(['/', '=', '?']);
        let is_line_range = |text: &str| {
            text.starts_with(|first: char| first.is_ascii_digit())
                && text.bytes().all(|byte| b"0123456789-LC".contains(&byte))
        };
        if name.is_empty() || name.eq_ignore_ascii_case("top") || is_route {
            true
        } else if self.is_markdown {
            name.strip_prefix('L').is_some_and(is_line_range) || self.has_markdown_anchor(name)
        } else {
            // rustdoc's script adds the implementations from other crates.
            self.has_scripts && (is_line_range(name) || name.starts_with("impl-"))
        }
    }

    /// Whether `fragment` is the id of a heading in Doxia, which renders a Maven site.
    ///
    /// [`may_have_anchor`](Self::may_have_anchor) omits these ids, since `#Set_up` is a common
    /// mistake elsewhere.
    pub fn has_doxia_anchor(&self, fragment: &str) -> bool {
        self.headings.iter().any(|heading| compute_doxia_id(heading) == fragment)
    }

    /// Whether `fragment` has the letters and digits of a heading, as the result of a site's own
    /// slug function does.
    pub fn has_custom_anchor(&self, fragment: &str) -> bool {
        let iter_letters = |text| {
            str::chars(text)
                .filter(|character| character.is_alphanumeric())
                .flat_map(char::to_lowercase)
        };
        self.headings.iter().any(|heading| iter_letters(heading).eq(iter_letters(fragment)))
    }

    fn has_markdown_anchor(&self, name: &str) -> bool {
        let name =
            HOST_PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
        let is_generated = ["readme", "_top"].contains(&name)
            || name.ends_with("-ov-file")
            || self.has_footnotes && (name.starts_with("fn") || name.starts_with("footnote"))
            || self.has_front_matter && LAYOUT_IDS.contains(&name)
            || RUSTDOC_PREFIXES
                .iter()
                .chain(&LABEL_PREFIXES)
                .any(|prefix| name.starts_with(prefix));
        let slug = normalize_slug(name);
        if is_generated || self.ids.contains(&slug) {
            return true;
        }
        let slug_counts = self.slug_counts.get_or_init(|| self.count_slugs());
        let has_slug = |slug: &str| {
            let is_duplicate = |(base, number): (&str, &str)| {
                let count = slug_counts.get(base).copied().unwrap_or(0);
                let is_numbered = count > 1 || base.is_empty();
                is_numbered && number.parse().is_ok_and(|number| (1..=count).contains(&number))
            };
            slug_counts.contains_key(slug) || slug.rsplit_once(['-', '_']).is_some_and(is_duplicate)
        };
        // VitePress and Docsify put `_` before a digit.
        let is_number = |suffix: &&str| suffix.starts_with(|first: char| first.is_ascii_digit());
        has_slug(&slug) || slug.strip_prefix('_').filter(is_number).is_some_and(has_slug)
    }

    fn count_slugs(&self) -> HashMap<String, usize> {
        // GitHub converts both an id and a fragment to lower case.
        let mut counts: HashMap<_, _> = self.ids.iter().map(|id| (normalize_slug(id), 0)).collect();
        for heading in &self.headings {
            let plain_heading = remove_extensions(heading);
            let texts =
                [heading].into_iter().chain(Some(&plain_heading).filter(|text| *text != heading));
            let mut slugs: Vec<_> =
                texts.flat_map(|text| STYLES.map(|style| style.compute_slug(text))).collect();
            slugs.sort_unstable();
            slugs.dedup();
            for slug in slugs {
                *counts.entry(slug).or_default() += 1;
            }
        }
        counts
    }

    /// Returns the anchor that is most similar to `fragment`, if one is similar enough.
    pub fn find_nearest_anchor(&self, fragment: &str) -> Option<String> {
        find_nearest_name(fragment, self.ids.iter().map(String::as_str)).map(String::from)
    }
}

impl Link<'_> {
    /// Returns the outline of the link's document, without parsing that document again.
    ///
    /// Only a link of Markdown from [`read_links_with_outline`](crate::read_links_with_outline) has one.
    pub fn compute_outline(&self) -> Option<Outline> {
        self.structure.map(|structure| Outline::from_markdown(structure, false))
    }
}
