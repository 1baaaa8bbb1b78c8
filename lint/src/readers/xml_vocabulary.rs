//! The elements and attributes that SVG, sitemaps, RSS, Atom and OPML declare as links.

#[derive(Clone, Copy)]
pub(super) enum ValueKind {
    /// A link that must be absolute.
    Absolute,
    /// A link that may be relative.
    Reference,
    /// A link or text.
    Guessed,
    /// An identifier, an example or embedded data.
    Code,
}

/// The elements of DocBook, DITA and XHTML whose text is an example.
const CODE_ELEMENTS: [&str; 10] = [
    "code",
    "pre",
    "tt",
    "kbd",
    "samp",
    "literal",
    "programlisting",
    "screen",
    "codeph",
    "codeblock",
];

/// Classifies `value`: that of `attribute` or, without one, the text of the last of `elements`.
///
/// The root element identifies the format, since many files omit their namespace.
pub(super) fn classify_value(elements: &[&str], attribute: Option<&str>, value: &str) -> ValueKind {
    let (Some(root), Some(element)) = (elements.first(), elements.last()) else {
        return ValueKind::Code;
    };
    let (root, element) = (remove_prefix(root), remove_prefix(element));
    if is_namespace_name(attribute.unwrap_or(element)) {
        return ValueKind::Code;
    }
    match (root, element, attribute.map(remove_prefix)) {
        // Drawing programs wrap embedded images across lines, and put spaces in ids.
        ("svg", _, Some("href")) if value.starts_with("data:") || value.starts_with('#') => {
            ValueKind::Code
        }
        ("urlset" | "sitemapindex", "loc", None) => ValueKind::Absolute,
        ("svg", _, Some("href"))
        | ("urlset" | "feed" | "rss", "link", Some("href"))
        | ("feed", "icon" | "logo" | "uri", None)
        | ("feed", "content", Some("src"))
        | ("rss", "link" | "url", None)
        | ("rss", "enclosure" | "source", Some("url"))
        | ("opml", "outline", Some("xmlUrl" | "htmlUrl" | "url")) => ValueKind::Reference,
        // A feed's item has an id that is any string.
        ("rss", "guid", None) | ("feed", "id", None) => ValueKind::Code,
        (_, _, None) if CODE_ELEMENTS.contains(&element) => ValueKind::Code,
        _ => ValueKind::Guessed,
    }
}

fn remove_prefix(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// Whether the attribute or element `name` has a namespace name, which is only compared as a string.
fn is_namespace_name(name: &str) -> bool {
    name.split(':').next() == Some("xmlns")
        || matches!(remove_prefix(name), "ns" | "schemaLocation")
        || name.contains("namespace")
        || name.contains("Namespace")
}
