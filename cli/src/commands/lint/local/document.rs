//! The relative links of one document, and the reasons that one which does not resolve can still work.

use std::cell::OnceCell;

use urigram_lint::{DocumentFormat, Outline};

use super::file_tree::{Ancestry, Forest, Node, is_in_scope};
use super::lookup::{
    LinkPath, Lookup, has_word, is_locale, join_segments, look_up_path, look_up_segments,
};
use super::site::{self, Generator};

/// The directories whose content a generator copies to the root of its site.
const STATIC_DIRECTORIES: [&str; 3] = ["static", "public", "assets"];
/// The directories that Maven merges, in `src/site` and in each `src/site/LOCALE`.
const MAVEN_DIRECTORIES: [&str; 7] =
    ["markdown", "resources", "xhtml", "xdoc", "apt", "fml", "asciidoc"];
/// The first segment of a route on GitHub, which a link reaches from a file with `../../`.
const HOST_ROUTES: &str =
    "blob tree raw edit commits blame wiki releases archive actions workflows -";
/// The pages that generators add.
const GENERATED_PAGES: &str = "index.html print.html genindex.html search.html py-modindex.html";

pub struct Document<'t> {
    pub forest: &'t Forest,
    pub directories: Ancestry<'t>,
    pub file: &'t Node,
    is_html: bool,
    configuration: OnceCell<Option<(Generator, &'t Node)>>,
}

impl<'t> Document<'t> {
    pub fn new(
        forest: &'t Forest,
        mut directories: Ancestry<'t>,
        format: DocumentFormat,
    ) -> Option<Self> {
        let (file, is_html) =
            (directories.pop()?, matches!(format, DocumentFormat::Html | DocumentFormat::Xhtml));
        Some(Self { forest, directories, file, is_html, configuration: OnceCell::new() })
    }

    fn find_configuration(&self) -> Option<(Generator, &'t Node)> {
        *self.configuration.get_or_init(|| site::find_configuration(&self.directories))
    }

    pub fn check_outline(&self, predicate: impl FnOnce(&Outline) -> bool) -> bool {
        self.file.read_outline(&self.forest.scopes).is_some_and(predicate)
    }

    pub fn find_generator(&self) -> Option<Generator> {
        let generator = self.find_configuration().map(|(generator, _)| generator);
        generator
            // Only Maven takes HTML as a source. For any other generator it may be the output.
            .filter(|generator| !self.is_html || *generator == Generator::Maven)
            .or_else(|| self.check_outline(Outline::is_site_page).then_some(Generator::Router))
    }

    /// Whether the links may resolve against another location than that of the file.
    pub fn has_unknown_base(&self) -> bool {
        // The name of a directory that the command line gives excuses nothing.
        let outer_count = self
            .directories
            .partition_point(|directory| !is_in_scope(&directory.path, &self.forest.scopes));
        site::is_partial(self.directories.get(outer_count + 1..).unwrap_or_default(), self.file)
            || self.check_outline(Outline::has_unknown_base)
    }

    /// Whether the document is HTML with front matter, which a generator can move to any URL.
    pub fn is_html_source(&self) -> bool {
        self.is_html && self.check_outline(Outline::is_site_page)
    }

    /// Adds to `lookup`, the result for the relative `path`, what a generator's URLs can make of it.
    ///
    /// `is_explicit` says that the link starts with `.`.
    pub fn add_alternatives(
        &self,
        lookup: Lookup<'t>,
        path: LinkPath<'_>,
        is_explicit: bool,
    ) -> Lookup<'t> {
        let Some(generator) = self.find_generator() else { return lookup };
        if generator == Generator::MdBook {
            // `README.md` becomes `index.html`, and so does a link to `index.md`.
            let [directories @ .., "index.md"] = path.segments else { return lookup };
            let segments = &[directories, &["README.md"]].concat();
            let readme = look_up_path(&self.directories, LinkPath { segments, ..path });
            return merge_lookups(lookup, readme);
        }
        if generator == Generator::Maven {
            let children = self.directories.iter().flat_map(|directory| {
                MAVEN_DIRECTORIES.into_iter().filter_map(|name| directory.find_child(name))
            });
            return children.map(|base| look_up_segments(base, path)).fold(lookup, merge_lookups);
        }
        let mut alternatives = Vec::from_iter(self.look_up_translation(path));
        // A generator rewrites a link to a source, and leaves any other to the browser.
        let is_source = path.extension.is_some_and(|extension| has_word("md mdx", extension));
        if let Some(parent_count) = path.parent_count.checked_sub(1).filter(|_| !is_source) {
            // `a/b.md` is served as `a/b/`.
            alternatives.push(look_up_path(&self.directories, LinkPath { parent_count, ..path }));
        }
        let is_routed = matches!(generator, Generator::Jekyll | Generator::Router);
        if is_routed && path.extension.is_some() && !(is_source && is_explicit) {
            let bases = self.directories.iter().flat_map(|directory| iter_site_roots(directory));
            alternatives.extend(bases.map(|base| look_up_segments(base, path)));
        }
        alternatives.into_iter().fold(lookup, merge_lookups)
    }

    /// A translation takes the files that it lacks from the English pages.
    fn look_up_translation(&self, path: LinkPath<'_>) -> Option<Lookup<'t>> {
        let index =
            self.directories.iter().skip(1).position(|directory| is_locale(&directory.name))? + 1;
        let mut directories = self.directories[..index].to_vec();
        let names = self.directories[index + 1..].iter().map(|directory| directory.name.as_str());
        for name in ["en"].into_iter().chain(names) {
            directories.push(directories.last()?.find_child(name)?);
        }
        Some(look_up_path(&directories, path))
    }

    /// Whether `path`, of which `directory` lacks the segment at `index`, can still be served.
    pub fn may_be_generated(&self, path: LinkPath<'_>, directory: &Node, index: usize) -> bool {
        let (name, full_path) = (
            path.segments[path.segments.len() - 1],
            join_segments(directory, &path.segments[index..]),
        );
        let Some(ancestry) = self.forest.locate_path(&directory.path) else { return true };
        let is_route = match (path.extension.unwrap_or_default(), self.is_html) {
            ("html" | "htm", true) if self.find_generator() == Some(Generator::Maven) => true,
            ("html" | "htm", false) => {
                index + 1 < path.segments.len() || self.may_add_page(name, &ancestry)
            }
            ("js" | "mjs" | "css" | "wasm", true) => site::has_bundler(&self.directories),
            ("php", true) => true,
            _ => path.parent_count > 0 && has_word(HOST_ROUTES, path.segments[0]),
        };
        // The rule that ignores a built site says nothing about the files in it.
        let is_ignored =
            |outer: &&Node| outer.ignores_path(&full_path) && !outer.ignores_path(&self.file.path);
        // A redirect, or the output of a plugin.
        let is_configured =
            || self.find_configuration().is_some_and(|(_, file)| file.read_text().contains(name));
        is_route
            || !is_in_scope(&full_path, &self.forest.scopes)
            || ancestry.iter().any(is_ignored)
            || is_configured()
    }

    /// Whether a generator can add the HTML page `name` to the last of `directories`, without a source.
    fn may_add_page(&self, name: &str, directories: &[&Node]) -> bool {
        let has_other_routes = match self.find_generator() {
            None => false,
            // Only the pages of a book are in its `src`.
            Some(Generator::MdBook) => !directories.iter().any(|directory| {
                directory.name == "src" && directory.find_child("SUMMARY.md").is_some()
            }),
            Some(_) => true,
        };
        // rustdoc has names such as `struct.Name.html`.
        has_other_routes || has_word(GENERATED_PAGES, name) || name.matches('.').count() > 1
    }
}

/// Yields `directory`, and each of its children whose content is served from the same URL.
pub fn iter_site_roots(directory: &Node) -> impl Iterator<Item = &Node> {
    [directory]
        .into_iter()
        .chain(STATIC_DIRECTORIES.into_iter().filter_map(|name| directory.find_child(name)))
}

/// Combines the results of two readings of a link. If neither finds a file, the first one stands.
pub fn merge_lookups<'t>(first: Lookup<'t>, second: Lookup<'t>) -> Lookup<'t> {
    match (first, second) {
        (Lookup::Found(first), Lookup::Found(second)) => Lookup::Found([first, second].concat()),
        (Lookup::Missing { .. }, second @ (Lookup::Found(_) | Lookup::Unknown)) => second,
        (first, _) => first,
    }
}
