//! From the path of a link to the files that can serve it.

use urigram_lint::find_file_extension;

use super::file_tree::{Node, NodeKind};

const PAGE_SOURCES: &str =
    "md mdx markdown html htm xhtml rst adoc ipynb qmd rmd erb njk liquid astro vue jsx tsx";
/// The extensions of the files from which a build makes a file with the same stem.
const SOURCE_EXTENSIONS: [(&str, &str); 7] = [
    ("html htm", PAGE_SOURCES),
    ("md", "ipynb qmd rmd"),
    ("ipynb", "md py"),
    ("css", "scss sass less styl"),
    ("js mjs", "ts tsx jsx coffee"),
    ("png svg", "dot puml mmd drawio tex"),
    ("pdf", "tex typ md adoc"),
];
const INDEX_STEMS: [&str; 4] = ["index", "_index", "README", "readme"];

/// A decoded path without dot segments.
#[derive(Clone, Copy)]
pub struct LinkPath<'p> {
    /// The number of leading `..` segments.
    pub parent_count: usize,
    pub segments: &'p [&'p str],
    pub extension: Option<&'static str>,
}

impl<'p> LinkPath<'p> {
    /// Parses `text`, and keeps its segments in `segments`.
    pub fn parse(text: &'p str, segments: &'p mut Vec<&'p str>) -> Self {
        let mut parent_count = 0;
        for segment in text.split('/') {
            match segment {
                "" | "." => {}
                ".." => parent_count += usize::from(segments.pop().is_none()),
                _ => segments.push(segment),
            }
        }
        Self { parent_count, segments, extension: find_file_extension(text) }
    }

    /// Returns the last segment, or "".
    pub fn get_name(self) -> &'p str {
        self.segments.last().unwrap_or(&"")
    }

    /// `extensions` are separated by spaces.
    pub fn has_extension(self, extensions: &str) -> bool {
        self.extension.is_some_and(|extension| has_word(extensions, extension))
    }

    pub fn is_markdown(self) -> bool {
        self.has_extension("md mdx")
    }
}

pub enum Lookup<'t> {
    /// The files that can serve the path. There are none for a directory without an index.
    Found(Vec<&'t Node>),
    /// `directory` has no child for the segment at `index`.
    Missing { directory: &'t Node, index: usize },
    /// The path leaves the tree, or enters a directory whose content is not here.
    Unknown,
}

/// Resolves `path` in the last of `directories`, each of which is the parent of the next.
pub fn look_up_path<'t>(directories: &[&'t Node], path: LinkPath<'_>) -> Lookup<'t> {
    match directories.iter().nth_back(path.parent_count) {
        Some(directory) => look_up_segments(directory, path),
        None => Lookup::Unknown,
    }
}

/// Resolves the segments of `path` in `directory`, whatever its parent count is.
pub fn look_up_segments<'t>(mut directory: &'t Node, path: LinkPath<'_>) -> Lookup<'t> {
    let mut files = Vec::new();
    for (index, name) in path.segments.iter().enumerate() {
        // Git stores no empty directory, so one is a submodule or is filled by a build.
        if directory.list_children().is_empty() {
            return Lookup::Unknown;
        }
        let (child, is_last) = (directory.find_child(name), index + 1 == path.segments.len());
        match child.map(|child| (child, child.kind)) {
            Some((_, NodeKind::Other)) => return Lookup::Unknown,
            Some((file, NodeKind::File)) if is_last => return Lookup::Found(vec![file]),
            _ if is_last => files = list_sources(directory, name, path.extension),
            _ => {}
        }
        match child.filter(|child| child.kind == NodeKind::Directory) {
            Some(child) => directory = child,
            None if files.is_empty() => return Lookup::Missing { directory, index },
            None => return Lookup::Found(files),
        }
    }
    files.extend(iter_index_pages(directory));
    Lookup::Found(files)
}

/// Returns the files in `directory` from which a generator makes `name`.
fn list_sources<'t>(directory: &'t Node, name: &str, extension: Option<&str>) -> Vec<&'t Node> {
    let Some(extension) = extension else {
        return filter_extensions(directory.list_by_stem(name), PAGE_SOURCES).collect();
    };
    let stem = &name[..name.len() - extension.len() - ".".len()];
    let siblings = directory.list_by_stem(stem);
    let sources = SOURCE_EXTENSIONS.into_iter().find(|(outputs, _)| has_word(outputs, extension));
    let mut files: Vec<_> =
        filter_extensions(siblings, sources.map_or("", |(_, sources)| sources)).collect();
    // `a.md.in` is a template, and `a.fr.md` is a translation.
    files.extend(siblings.iter().filter(|file| {
        match file.name[stem.len() + ".".len()..].split_once('.') {
            Some((first, last)) if first == extension => has_word("in tmpl tpl j2 jinja erb", last),
            Some((first, last)) => last == extension && is_locale(first),
            None => false,
        }
    }));
    if has_word("html htm", extension) {
        let index_directory =
            if stem == "index" { Some(directory) } else { directory.find_child(stem) };
        files.extend(index_directory.into_iter().flat_map(iter_index_pages));
    }
    files
}

fn iter_index_pages(directory: &Node) -> impl Iterator<Item = &Node> {
    INDEX_STEMS
        .into_iter()
        .flat_map(|stem| filter_extensions(directory.list_by_stem(stem), PAGE_SOURCES))
}

fn filter_extensions<'t>(
    files: &'t [Node],
    extensions: &'static str,
) -> impl Iterator<Item = &'t Node> {
    files.iter().filter(move |file| {
        file.name.rsplit('.').next().is_some_and(|extension| has_word(extensions, extension))
    })
}

pub fn has_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether `name` has the form of `fr`, `pt-BR` or `zh_Hans`.
pub fn is_locale(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        [b'a'..=b'z', b'a'..=b'z']
            | [b'a'..=b'z', b'a'..=b'z', b'-' | b'_', _, _]
            | [b'a'..=b'z', b'a'..=b'z', b'-' | b'_', _, _, _, _]
    )
}
