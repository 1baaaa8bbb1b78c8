//! The ids that common generators derive from the text of a heading.

use std::borrow::Cow;

use icu_normalizer::DecomposingNormalizerBorrowed;

use self::{NonAscii::*, Punctuation::*};

/// What becomes of ASCII punctuation other than `-`.
#[derive(Clone, Copy)]
enum Punctuation {
    RemovedExcept(&'static str),
    Hyphenated,
    Unchanged,
}

/// What becomes of the characters outside ASCII.
#[derive(Clone, Copy, PartialEq)]
enum NonAscii {
    /// Letters and digits stay, and the other characters are punctuation.
    Letters,
    /// Accents are removed, and the other characters stay.
    Unaccented,
    /// Accents are removed, and then all that is not ASCII.
    Folded,
    Removed,
}

#[derive(Clone, Copy)]
pub(super) struct SlugStyle {
    punctuation: Punctuation,
    non_ascii: NonAscii,
    /// Whether a run of hyphens becomes one, and outer hyphens are removed.
    merges_hyphens: bool,
    /// Whether all before the first letter is removed.
    starts_with_letter: bool,
}

/// Also that of Docusaurus, Hugo, Jekyll, mdBook and MyST.
pub(super) const GITHUB_STYLE: SlugStyle = SlugStyle::new(RemovedExcept("_"), Letters);

pub(super) const STYLES: [SlugStyle; 10] = [
    GITHUB_STYLE,
    // GitLab
    GITHUB_STYLE.merge_hyphens(),
    // Python-Markdown, and so MkDocs
    SlugStyle::new(RemovedExcept("_"), Folded).merge_hyphens(),
    // kramdown
    SlugStyle::new(RemovedExcept(""), Removed).start_with_letter(),
    // Pandoc, DocFX and GitBook
    SlugStyle::new(RemovedExcept("_."), Letters).merge_hyphens().start_with_letter(),
    SlugStyle::new(RemovedExcept("_."), Letters).merge_hyphens(),
    // VitePress and VuePress
    SlugStyle::new(Hyphenated, Unaccented).merge_hyphens(),
    // Blackfriday, Redcarpet and ExDoc
    SlugStyle::new(Hyphenated, Letters).merge_hyphens(),
    // Docutils, and so Sphinx
    SlugStyle::new(Hyphenated, Folded).merge_hyphens().start_with_letter(),
    // markdown-it-anchor
    SlugStyle::new(Unchanged, Letters),
];

impl SlugStyle {
    const fn new(punctuation: Punctuation, non_ascii: NonAscii) -> Self {
        Self { punctuation, non_ascii, merges_hyphens: false, starts_with_letter: false }
    }

    const fn merge_hyphens(self) -> Self {
        Self { merges_hyphens: true, ..self }
    }

    const fn start_with_letter(self) -> Self {
        Self { starts_with_letter: true, ..self }
    }

    /// Returns the id of `heading`, in the form of [`normalize_slug`].
    pub fn compute_slug(self, heading: &str) -> String {
        let text = match self.non_ascii {
            Unaccented | Folded if !heading.is_ascii() => {
                DecomposingNormalizerBorrowed::new_nfkd().normalize(heading)
            }
            _ => Cow::Borrowed(heading),
        };
        let mut slug = String::with_capacity(text.len());
        for character in text.chars() {
            let Some(character) = self.map_character(character) else { continue };
            let is_skipped = match slug.is_empty() {
                true if self.starts_with_letter => !character.is_alphabetic(),
                is_first => {
                    self.merges_hyphens && character == '-' && (is_first || slug.ends_with('-'))
                }
            };
            if !is_skipped {
                slug.push(character.to_ascii_lowercase());
            }
        }
        if self.merges_hyphens && slug.ends_with('-') {
            slug.pop();
        }
        if slug.is_ascii() { slug } else { normalize_slug(&slug) }
    }

    #[inline]
    fn map_character(self, character: char) -> Option<char> {
        match (character, self.non_ascii, self.punctuation) {
            (' ' | '\t' | '-', ..) => Some('-'),
            _ if character.is_ascii_alphanumeric() => Some(character),
            ('\u{80}'.., Folded | Removed, _) => None,
            ('\u{80}'.., Unaccented, _) if !"‘’“”".contains(character) => Some(character),
            _ if character.is_alphanumeric() => Some(character),
            (.., RemovedExcept(kept)) => kept.contains(character).then_some(character),
            (.., Hyphenated) => Some('-'),
            (.., Unchanged) => Some(character),
        }
    }
}

/// Returns the id of `heading` in Maven Doxia (`DoxiaUtils.encodeId`).
pub(super) fn compute_doxia_id(heading: &str) -> String {
    let heading = heading.trim();
    let is_name_start = |first: char| first.is_ascii_alphabetic() || first == '_';
    let mut id = String::from(if heading.starts_with(is_name_start) { "" } else { "a" });
    for byte in heading.bytes() {
        match byte {
            b' ' => id.push('_'),
            _ if byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) => id.push(byte.into()),
            _ => id.push_str(&format!(".{byte:02X}")),
        }
    }
    id
}

/// Removes the differences that do not decide a match: case, and symbols and marks outside ASCII.
pub(super) fn normalize_slug(text: &str) -> String {
    let mut slug = text.to_lowercase();
    slug.retain(|character| character.is_ascii() || character.is_alphanumeric());
    slug
}

/// Returns `heading` without what extensions remove: attributes, emoji codes and ASCII dashes.
pub(super) fn remove_extensions(heading: &str) -> String {
    let text = match heading.trim_end().strip_suffix('}').and_then(|text| text.rsplit_once('{')) {
        // An explicit id replaces the slug.
        Some((text, attributes)) if !attributes.contains('#') => text,
        _ => heading,
    };
    let is_emoji = |word: &&str| word.len() > 2 && word.starts_with(':') && word.ends_with(':');
    let words: Vec<_> = text.split_whitespace().filter(|word| !is_emoji(word)).collect();
    words.join(" ").replace("---", "").replace("--", "")
}
