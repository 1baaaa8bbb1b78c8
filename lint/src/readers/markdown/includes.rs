//! Syntax that makes a site generator add content to a Markdown page.

/// MkDocs snippets, markdown-include, mdBook, VitePress, MyST, DocFX, and API documentation.
const DIRECTIVES: [&str; 13] = [
    "--8<--",
    "{!",
    "{{#include",
    "{{ #include",
    "@include",
    "!include",
    "!INCLUDE",
    "{include}",
    "{eval-rst}",
    "{auto",
    "{glossary}",
    "mkdocs-click",
    "@docs",
];
/// The tags, shortcodes and components that add no heading, anchor or definition.
const PLAIN_NAMES: &str = "ref relref param figure alert note warning caution tip hint notice \
    pageinfo highlight code tab tabs tabpane tabitem youtube details summary admonition badge \
    if elsif elif else for raw comment assign capture link post_url steps callout";
/// The word after the `:::` of a container. Another word names an object for mkdocstrings.
const CONTAINER_NAMES: &str = "info danger important code-group v-pre";

/// Whether `text` has a directive, tag or shortcode whose output is unknown.
pub(super) fn has_include(text: &str) -> bool {
    let find_all = |needle| memchr::memmem::find_iter(text.as_bytes(), needle);
    let has_tag = |opener: &'static str| {
        find_all(opener).any(|index| {
            let name = parse_name(text[index + opener.len()..].trim_start_matches(['-', ' ']));
            !name.is_empty() && !name.starts_with("end") && !is_listed(PLAIN_NAMES, name)
        })
    };
    let is_object = |index: usize| {
        let name = parse_name(&text[index + "::: ".len()..]);
        !name.is_empty() && !is_listed(PLAIN_NAMES, name) && !is_listed(CONTAINER_NAMES, name)
    };
    DIRECTIVES.into_iter().any(|directive| find_all(directive).next().is_some())
        || ["{%", "{{<"].into_iter().any(has_tag)
        || find_all("::: ").any(is_object)
}

/// Whether a line of `text` starts with a component, a macro or a directive whose output is unknown.
pub(super) fn has_component(text: &str) -> bool {
    text.lines().map(str::trim_start).any(|line| match line.as_bytes() {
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
