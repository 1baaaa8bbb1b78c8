//! The generator that publishes a document, which decides what its links can mean.

use super::file_tree::Node;
use super::lookup::has_word;

#[derive(Clone, Copy, PartialEq)]
pub enum Generator {
    MdBook,
    MkDocs,
    /// Sphinx and others in which a fragment can be a label of any document.
    Sphinx,
    Jekyll,
    /// The site plugin of Maven, which renders with Doxia.
    Maven,
    /// Any other in which a page can have a URL that differs from its path.
    Router,
}

/// The names of each generator's configuration file.
const CONFIGURATIONS: [(Generator, &str); 6] = [
    (Generator::MdBook, "book.toml"),
    (Generator::MkDocs, "mkdocs.yml mkdocs.yaml zensical.toml"),
    (Generator::Sphinx, "conf.py _toc.yml myst.yml _quarto.yml _bookdown.yml Doxyfile"),
    (Generator::Jekyll, "_config.yml _config.yaml"),
    (Generator::Maven, "site.xml"),
    (
        Generator::Router,
        "hugo.toml hugo.yaml docusaurus.config.js docusaurus.config.ts astro.config.mjs \
         .vitepress .vuepress docfx.json _sidebar.md",
    ),
];

/// Returns the nearest configuration file in `directories`, whose last item is the innermost.
pub fn find_configuration<'t>(directories: &[&'t Node]) -> Option<(Generator, &'t Node)> {
    directories.iter().rev().find_map(|directory| {
        CONFIGURATIONS.into_iter().find_map(|(generator, names)| {
            Some((generator, names.split(' ').find_map(|name| directory.find_child(name))?))
        })
    })
}

/// The directories of files that a generator includes in other pages.
const PARTIAL_DIRECTORIES: &str = "include includes partial partials snippets fragments reusables \
    layouts shortcodes templates overrides theme themes issue_template pull_request_template \
    javadoc doc-files";
/// The directories of the input and the expected output of tests.
const FIXTURE_DIRECTORIES: &str =
    "test tests testdata test-data test_data fixture fixtures snapshots";

/// Whether a directory called `name`, such as `tests` or `__fixtures__`, contains the data of tests.
pub fn is_fixture_directory(name: &str) -> bool {
    has_directory_name(FIXTURE_DIRECTORIES, name)
}

fn has_directory_name(names: &str, name: &str) -> bool {
    has_word(names, name.trim_matches(['_', '.']))
}

/// Whether `file`, below `directories`, is a part of other pages or the data of a test, so that its
/// links do not resolve against its own location.
pub fn is_partial(directories: &[&Node], file: &Node) -> bool {
    let has_other_base = |directory: &&Node| {
        has_directory_name(PARTIAL_DIRECTORIES, &directory.name)
            || is_fixture_directory(&directory.name)
    };
    let stem = file.name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    directories.iter().any(has_other_base) && stem != "readme"
        || stem.ends_with("_template")
        || stem.starts_with('_') && stem != "_index"
}

/// Whether the source of a bundle, which a page can name before it is built, is in `directories`.
pub fn has_bundler(directories: &[&Node]) -> bool {
    let manifests = ["package.json", "Cargo.toml", "pubspec.yaml", "build.gradle.kts"];
    let mut nearest = directories.iter().rev().take(3);
    nearest.any(|directory| manifests.iter().any(|name| directory.find_child(name).is_some()))
}
