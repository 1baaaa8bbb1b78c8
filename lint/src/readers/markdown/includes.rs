//! Syntax that makes a site generator add content to a Markdown page.

use memchr::{memchr3_iter, memmem};

use crate::lines::find_lines;

/// The directives of markdown-include, mdBook, VitePress, MyST, DocFX and API documentation.
const DIRECTIVES: [&str; 11] = [
    "{!",
    "{{#include",
    "{{ #include",
    "{include}",
    "{eval-rst}",
    "{auto",
    "{glossary}",
    "@include",
    "@docs",
    "!include",
    "!INCLUDE",
];
/// Those of MkDocs extensions. Unlike the others, they do not start with `{`, `@` or `!`.
const MKDOCS_DIRECTIVES: [&str; 2] = ["--8<--", "mkdocs-click"];
/// The tags, shortcodes and components that add no heading, anchor or definition.
const PLAIN_NAMES: &str = "ref relref param figure alert note warning caution tip hint notice \
    pageinfo highlight code tab tabs tabpane tabitem youtube details summary admonition badge \
    if elsif elif else for raw comment assign capture link post_url steps callout";
/// The word after the `:::` of a container. Another word names an object for mkdocstrings.
const CONTAINER_NAMES: &str = "info danger important code-group v-pre";

/// Whether `text` has a directive, tag or shortcode whose output is unknown.
pub(super) fn has_include(text: &str) -> bool {
    let find_all = |needle| memmem::find_iter(text.as_bytes(), needle);
    let is_directive = |index: usize| {
        let suffix = &text[index..];
        let tag = suffix.strip_prefix("{%").or_else(|| suffix.strip_prefix("{{<"));
        let name = parse_name(tag.unwrap_or_default().trim_start_matches(['-', ' ']));
        DIRECTIVES.iter().any(|directive| suffix.starts_with(directive))
            || !name.is_empty() && !name.starts_with("end") && !is_listed(PLAIN_NAMES, name)
    };
    let is_object = |index: usize| {
        let name = parse_name(&text[index + "::: ".len()..]);
        !name.is_empty() && !is_listed(PLAIN_NAMES, name) && !is_listed(CONTAINER_NAMES, name)
    };
    memchr3_iter(b'{', b'@', b'!', text.as_bytes()).any(is_directive)
        || MKDOCS_DIRECTIVES.into_iter().any(|directive| find_all(directive).next().is_some())
        || find_all("::: ").any(is_object)
}

/// Whether a line of `text` starts with a component, a macro or a directive whose output is unknown.
pub(super) fn has_component(text: &str) -> bool {
    find_lines(text, "<").chain(find_lines(text, "{{")).any(|line| match line.as_bytes() {
        [b'<', b'A'..=b'Z', ..] => {
            let name = parse_name(&line[1..]);
            // `<FAQ />` is a component, and `<TABLE>` is HTML.
            let is_component = name.contains(char::is_lowercase) || line.ends_with(" />");
            is_component && !is_listed(PLAIN_NAMES, name)
        }
        [b'{', b'{', next, ..] => !b"<%".contains(next),
        // As `<!-- md:option name -->`, which a hook replaces.
        _ if let Some(comment) = line.strip_prefix("<!-- ") => {
            let suffix = comment.trim_start_matches(|next: char| next.is_ascii_lowercase());
            matches!(suffix.as_bytes(), [b':', b'a'..=b'z', ..])
        }
        _ => false,
    })
}

fn parse_name(text: &str) -> &str {
    let is_name_character = |next: char| next.is_ascii_alphanumeric() || "_-.".contains(next);
    text.split(|next| !is_name_character(next)).next().unwrap_or_default()
}

fn is_listed(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(name))
}
