//! The reasons that a file can be served although it does not exist.

use std::path::{Path, PathBuf};

use super::document::Document;
use super::file_tree::{Node, is_in_scope};
use super::lookup::{LinkPath, Lookup, has_word, is_locale, look_up_path};
use super::site::{Generator, MANIFESTS};

/// The first segment of a route on GitHub, which a link reaches from a file with `../../`.
const HOST_ROUTES: &str =
    "blob tree raw edit commits blame wiki releases archive actions workflows -";
/// The pages that generators add.
const GENERATED_PAGES: &str = "index.html print.html genindex.html search.html py-modindex.html";
/// The extensions of the files that come from a theme or a bundler.
const BUNDLE_EXTENSIONS: &str = "js mjs css wasm ico woff woff2 ttf";

impl Document<'_> {
    /// Whether `path`, of which `directory` lacks the segment at `index`, can still be served.
    pub fn may_be_supplied(&self, path: LinkPath<'_>, directory: &Node, index: usize) -> bool {
        let Some(ancestry) = self.forest.locate_path(&directory.path) else { return true };
        let full_path = directory.path.join(PathBuf::from_iter(&path.segments[index..]));
        // The rule that ignores a built site says nothing about the files in it.
        let is_ignored =
            |outer: &&Node| outer.ignores_path(&full_path) && !outer.ignores_path(&self.file.path);
        let is_built = || self.find_generator().is_some() || self.is_application_page();
        !is_in_scope(&full_path, &self.forest.scopes)
            || self.is_route(path, index, &ancestry)
            || ancestry.iter().any(is_ignored)
            || self.resolves_in_repository_root(path)
            || self.is_configured(path)
            || is_built() && (path.has_extension(BUNDLE_EXTENSIONS) || self.may_be_copied(path))
    }

    /// Whether a generator, a server or the host of the repository can answer for `path`.
    ///
    /// The last of `directories` lacks the segment at `index`.
    fn is_route(&self, path: LinkPath<'_>, index: usize, directories: &[&Node]) -> bool {
        match (path.extension.unwrap_or_default(), self.is_html) {
            ("html" | "htm", true) if self.find_generator() == Some(Generator::Maven) => true,
            ("html" | "htm", false) => {
                index + 1 < path.segments.len() || self.may_add_page(path.get_name(), directories)
            }
            ("php", true) => true,
            _ => path.parent_count > 0 && has_word(HOST_ROUTES, path.segments[0]),
        }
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

    /// Whether a package registry or GitHub shows the document as if it were in the root of the
    /// repository, and `path` exists there.
    fn resolves_in_repository_root(&self, path: LinkPath<'_>) -> bool {
        let [root, .., parent] = self.directories[..] else { return false };
        let is_readme = self.file.name.to_ascii_lowercase().starts_with("readme.");
        (parent.name == ".github" || is_readme && parent.find_any_child(MANIFESTS).is_some())
            && matches!(look_up_path(&[root], path), Lookup::Found(_))
    }

    /// Whether the build of a site mentions the file, as for a redirect or the output of a script.
    fn is_configured(&self, path: LinkPath<'_>) -> bool {
        self.find_site().is_some_and(|site| {
            let scripts = self.directories[..=site.depth].iter().flat_map(|directory| {
                ["Makefile", "package.json"].map(|name| directory.find_child(name))
            });
            let mut files = [site.configuration].into_iter().chain(scripts.flatten());
            files.any(|file| file.read_text().contains(path.get_name()))
        })
    }

    /// Whether `path` exists in a directory that the build can merge with that of the pages: static
    /// files, a theme, the default language, or the root of the repository for its changelog.
    fn may_be_copied(&self, path: LinkPath<'_>) -> bool {
        let (generator, directories) = (self.find_generator(), &self.directories);
        if generator == Some(Generator::MdBook) {
            return false;
        }
        let is_translation =
            |directory: &&Node| is_locale(&directory.name) && directory.name != "en";
        let translation_depth =
            directories[1..].iter().position(is_translation).map(|index| index + 1);
        let site_depth =
            self.find_site().filter(|_| generator.is_some()).map(|site| site.depth + 1);
        let depth = translation_depth.max(site_depth).unwrap_or(usize::MAX);
        let pages = &directories[depth.min(directories.len() - 1)].path;
        let is_flat = generator == Some(Generator::Flat);
        // The pages and the files beside them keep their relative locations.
        let is_movable = |file: &Path| is_flat || generator.is_none() || !file.starts_with(pages);
        // Another page with this path is usually of another version.
        let may_be_anywhere = !path.is_markdown() || translation_depth.is_some() || is_flat;
        let relative_path = PathBuf::from_iter(path.segments);
        let Some(file_index) = self.forest.get_file_index() else { return true };
        file_index.iter_bases(&relative_path).any(|base| {
            base.starts_with(&directories[0].path)
                && is_movable(&base.join(&relative_path))
                && (may_be_anywhere || pages.starts_with(base))
        })
    }
}
