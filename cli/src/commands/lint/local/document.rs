//! A document, what publishes it, and the locations against which its relative links resolve.

use urigram_lint::{DocumentFormat, Outline};

use super::directory_role::{is_derived, is_partial};
use super::file_tree::Node;
use super::forest::{Ancestry, Forest};
use super::lookup::{LinkPath, Lookup, look_up_path, look_up_segments};
use super::site::{Generator, MANIFESTS};

/// The directories whose content a generator copies to the root of its site.
const STATIC_DIRECTORIES: [&str; 3] = ["static", "public", "assets"];
/// The directories that Maven merges, in `src/site` and in each `src/site/LOCALE`.
const MAVEN_DIRECTORIES: [&str; 7] =
    ["markdown", "resources", "xhtml", "xdoc", "apt", "fml", "asciidoc"];

/// The configuration of a generator.
pub struct Site<'t> {
    pub generator: Generator,
    pub configuration: &'t Node,
    /// The index of the directory of `configuration`, in those above the document.
    pub depth: usize,
}

pub struct Document<'t> {
    pub forest: &'t Forest,
    pub directories: Ancestry<'t>,
    pub file: &'t Node,
    pub is_html: bool,
}

impl<'t> Document<'t> {
    pub fn new(
        forest: &'t Forest,
        mut directories: Ancestry<'t>,
        format: DocumentFormat,
    ) -> Option<Self> {
        let (file, is_html) =
            (directories.pop()?, matches!(format, DocumentFormat::Html | DocumentFormat::Xhtml));
        Some(Self { forest, directories, file, is_html })
    }

    /// Returns the nearest configuration.
    pub fn find_site(&self) -> Option<Site<'t>> {
        self.directories.iter().enumerate().rev().find_map(|(depth, directory)| {
            let (generator, configuration) = directory.find_configuration()?;
            Some(Site { generator, configuration, depth })
        })
    }

    /// Whether the site's configuration replaces the function that makes the ids of headings.
    pub fn has_custom_slugs(&self) -> bool {
        let Some(Site { configuration, .. }) = self.find_site() else { return false };
        // That of VitePress or VuePress is a directory, with a file or a directory `config`.
        let directory = configuration.find_child("config").map_or(&[][..], Node::list_children);
        let mut files = [configuration]
            .into_iter()
            .chain(configuration.list_by_stem("config"))
            .chain(directory);
        files.any(|file| file.read_text().contains("slugify"))
    }

    pub fn check_outline(&self, predicate: impl FnOnce(&Outline) -> bool) -> bool {
        self.file.read_outline(&self.forest.scopes).is_some_and(predicate)
    }

    pub fn find_generator(&self) -> Option<Generator> {
        self.find_site()
            .map(|site| site.generator)
            // Only Maven takes HTML as a source. For any other generator it may be the output.
            .filter(|generator| !self.is_html || *generator == Generator::Maven)
            .or_else(|| self.check_outline(Outline::is_site_page).then_some(Generator::Router))
    }

    /// Whether the document is an HTML source of a package, which a bundler or a server completes.
    pub fn is_application_page(&self) -> bool {
        let directories = || self.directories.iter();
        self.is_html
            && !self.is_html_source()
            && directories().any(|directory| directory.find_any_child(MANIFESTS).is_some())
            // Git ignores the finished output.
            && !directories().any(|directory| directory.ignores_path(&self.file.path))
    }

    /// Returns the index of the first directory below those that the command line names. The name
    /// of one of those excuses nothing.
    fn find_inner_start(&self) -> usize {
        let is_scope = |directory: &&Node| self.forest.scopes.contains(&directory.path);
        self.directories.iter().rposition(is_scope).map_or(0, |index| index + 1)
    }

    /// Whether the document is in a copy of another project, or in the output of a build.
    pub fn is_derived(&self) -> bool {
        let directories = &self.directories[self.find_inner_start()..];
        directories.iter().any(|directory| is_derived(directory, self.is_html))
    }

    /// Whether the links may resolve against another location than that of the file.
    pub fn has_unknown_base(&self) -> bool {
        let start = self.find_inner_start();
        // These generators publish nothing from a directory such as `_common`.
        let is_unpublished = self.find_site().is_some_and(|site| {
            let inner = &self.directories[start.max(site.depth + 1)..];
            site.generator == Generator::Router
                && inner.iter().any(|directory| directory.name.starts_with('_'))
        });
        is_unpublished
            || is_partial(&self.directories[start..], self.file)
            || self.check_outline(Outline::has_unknown_base)
            || self.is_application_page() && self.check_outline(Outline::is_html_fragment)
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
        let mut alternatives = Vec::new();
        // A generator rewrites a link to a source, and leaves any other to the browser.
        let is_source = path.is_markdown();
        if let Some(parent_count) = path.parent_count.checked_sub(1).filter(|_| !is_source) {
            // `a/b.md` is served as `a/b/`.
            alternatives.push(look_up_path(&self.directories, LinkPath { parent_count, ..path }));
        }
        let is_routed = matches!(generator, Generator::Jekyll | Generator::Router);
        let has_other_bases =
            is_routed && !(is_source && is_explicit) || generator == Generator::Doxygen;
        if has_other_bases && path.extension.is_some() {
            let bases = self.directories.iter().flat_map(|directory| iter_site_roots(directory));
            alternatives.extend(bases.map(|base| look_up_segments(base, path)));
        }
        alternatives.into_iter().fold(lookup, merge_lookups)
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
