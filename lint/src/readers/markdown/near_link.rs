//! Text that was probably meant to be a link, and that CommonMark does not read as one.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::includes::has_include;
use crate::names::find_file_extension;
use crate::problem::ProblemKind;

/// The maximum length of a label or a destination, which keeps the time linear.
const MAX_PART_LENGTH: usize = 300;
const KEY_NAMES: [&str; 9] =
    ["tab", "enter", "return", "esc", "ctrl", "alt", "shift", "cmd", "space"];

pub(super) struct NearLinkFinder<'v> {
    view: &'v str,
    may_have_other_definitions: OnceCell<bool>,
    written_labels: OnceCell<HashSet<String>>,
}

impl<'v> NearLinkFinder<'v> {
    pub fn new(view: &'v str) -> Self {
        Self { view, may_have_other_definitions: OnceCell::new(), written_labels: OnceCell::new() }
    }

    /// Returns the kind and the end of the near-link whose text is between the literal brackets at
    /// the offsets `opener` and `closer`.
    pub fn find_near_link(&self, opener: usize, closer: usize) -> Option<(ProblemKind, usize)> {
        let (prefix, text) = (&self.view[..opener], &self.view[opener + 1..closer]);
        // As in `a[i][j]`, a bracket that follows an operand is an index.
        let follows_operand = prefix.trim_end_matches(['!', '*', '_']).ends_with(|last: char| {
            last.is_ascii() && !last.is_ascii_whitespace() && !"(|\"".contains(last)
        });
        if follows_operand || text.len() > MAX_PART_LENGTH {
            return None;
        }
        let suffix = &self.view[closer + 1..];
        let (kind, content) = if let Some(suffix) = suffix.strip_prefix('[') {
            let label = take_until(suffix, b']')?;
            let is_undefined = is_reference(prefix, text, label, &suffix[label.len() + 1..])
                && !self.may_have_other_definitions();
            let key = if label.is_empty() { text } else { label };
            (is_undefined.then(|| self.classify_reference(key))?, label)
        } else {
            let content =
                take_until(suffix.strip_prefix(' ').unwrap_or(suffix).strip_prefix('(')?, b')')?;
            let is_link = match suffix.starts_with(' ') {
                true => has_words(text) && !content.contains(' ') && is_destination(content),
                false => is_spaced_destination(content.trim()),
            };
            (is_link.then_some(ProblemKind::UnrenderedLink)?, content)
        };
        Some((kind, self.view.substr_range(content)?.end + 1))
    }

    /// Returns the problem of a reference to `label`, for which the parser has found no definition.
    fn classify_reference(&self, label: &str) -> ProblemKind {
        let labels = self.written_labels.get_or_init(|| collect_written_labels(self.view));
        match labels.contains(&label.to_lowercase()) {
            true => ProblemKind::UnparsedDefinition,
            false => ProblemKind::UndefinedReference,
        }
    }

    /// A template engine can add a definition, or complete one.
    fn may_have_other_definitions(&self) -> bool {
        let has_template = |line: &str| {
            line.split_once("]:")
                .is_some_and(|(_, value)| value.contains(['{', '%']) && value.trim().contains(' '))
        };
        *self
            .may_have_other_definitions
            .get_or_init(|| has_include(self.view) || self.view.lines().any(has_template))
    }
}

/// Whether it is a mistake that the link with `label`, which follows `prefix`, has no destination.
pub(super) fn needs_destination(prefix: &str, label: &str) -> bool {
    // `New[string]()` is a call. Chinese has no space before a link, so only ASCII counts.
    let is_call = label.starts_with('[')
        && prefix.trim_end_matches('_').ends_with(|last: char| last.is_ascii_alphanumeric());
    // A badge that leads nowhere, and an anchor such as `[](){#id}`, are intentional.
    !is_call && !label.ends_with(['[', ')', ']', '>'])
}

/// Returns the label of each line outside a code fence that has the form of a definition.
fn collect_written_labels(view: &str) -> HashSet<String> {
    let mut is_in_fence = false;
    let lines = view.lines().filter(|line| {
        is_in_fence ^= ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
        !is_in_fence
    });
    let parse_label = |line: &str| {
        let (label, value) = line.strip_prefix('[')?.split_once("]:")?;
        let mut words = value.split_whitespace();
        let has_destination = words.next().is_some();
        let is_valid = words.next().is_none_or(|title| title.starts_with(['"', '\'', '(']));
        (has_destination && is_valid).then(|| label.to_lowercase())
    };
    lines.filter_map(parse_label).collect()
}

/// Returns the text before `closer`, if it is on one line and has no other bracket.
fn take_until(text: &str, closer: u8) -> Option<&str> {
    let mut bytes = text.bytes().take(MAX_PART_LENGTH);
    let length = bytes.position(|byte| byte == closer || b"[](\n".contains(&byte))?;
    (text.as_bytes()[length] == closer).then(|| &text[..length])
}

/// Whether `text` is more than a citation number or a check box.
fn has_words(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !text.starts_with('^') && !text.eq_ignore_ascii_case("x")
}

fn is_absolute(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://")
}

fn is_destination(text: &str) -> bool {
    let path = text.split('#').next().unwrap_or_default();
    let is_anchor = path.is_empty() && text.contains('-');
    let is_document = |extension| path.contains('/') || ["md", "mdx", "html"].contains(&extension);
    is_absolute(text) || is_anchor || find_file_extension(path).is_some_and(is_document)
}

fn is_spaced_destination(text: &str) -> bool {
    let path = text.split('#').next().unwrap_or_default();
    // An absolute link with a space is an error. The other syntax is a template, a title or a size.
    let has_other_syntax = is_absolute(text) || text.contains(['{', '<', '"', '=', '$', '`', '|']);
    let is_path = ["#", "./", "../"].iter().any(|prefix| text.starts_with(prefix))
        || find_file_extension(path).is_some();
    text.contains(' ') && is_path && !has_other_syntax
}

/// Whether `[text][label]`, between `prefix` and `suffix`, can only be meant as a reference link.
fn is_reference(prefix: &str, text: &str, label: &str, suffix: &str) -> bool {
    let is_character_class = |part: &str| {
        ["a-z", "A-Z", "0-9", "a-f", "A-F"].iter().any(|range| part.contains(range))
            || part.starts_with(['^', '-', ':', ',', '+', '/', '\\', '<', '$', '\'', '"'])
    };
    // rustdoc and mkdocstrings resolve the names of items.
    let key = if label.is_empty() { text } else { label };
    let is_item_name =
        key.starts_with(['`', '@']) || key.contains(['.', ':', '{']) && !key.contains(' ');
    let is_continued =
        suffix.starts_with(|next: char| next.is_ascii_alphanumeric() || "[(".contains(next));
    // As in `- [Fix][Parser] Accept tabs`.
    let are_tags = !label.is_empty()
        && !text.contains([' ', '`', '!'])
        && suffix.starts_with([' ', ':'])
        && prefix
            .trim_end_matches([' ', '-', '*', '#', '_'])
            .bytes()
            .last()
            .is_none_or(|last| last == b'\n');
    // As in `[Ctrl][C]` or `[tab][tab]`.
    let are_keys = !label.is_empty()
        && label.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && KEY_NAMES.iter().any(|name| name.eq_ignore_ascii_case(text));
    has_words(text)
        && !(text.len() == 1 && label.len() <= 1)
        && !(is_character_class(text) || is_character_class(label))
        && !(is_item_name || is_continued || are_tags || are_keys)
}
