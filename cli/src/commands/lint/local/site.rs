//! The generator that publishes a document, which decides what its links can mean.

use super::file_tree::Node;

#[derive(Clone, Copy, PartialEq)]
pub enum Generator {
    MdBook,
    MkDocs,
    /// Sphinx and others in which a fragment can be a label of any document.
    Sphinx,
    Jekyll,
    /// The site plugin of Maven, which renders with Doxia.
    Maven,
    /// ExDoc, Obsidian and others that find a page by its name, in any directory.
    Flat,
    /// Any other in which a page can have a URL that differs from its path.
    Router,
}

/// The names of each generator's configuration file.
const CONFIGURATIONS: [(Generator, &str); 7] = [
    (Generator::MdBook, "book.toml"),
    (Generator::MkDocs, "mkdocs.yml mkdocs.yaml zensical.toml"),
    (Generator::Sphinx, "conf.py _toc.yml myst.yml _quarto.yml _bookdown.yml Doxyfile Book.txt"),
    (Generator::Jekyll, "_config.yml _config.yaml"),
    (Generator::Maven, "site.xml"),
    (Generator::Flat, "mix.exs .obsidian _Sidebar.md"),
    (
        Generator::Router,
        "hugo.toml hugo.yaml hugo.json docusaurus.config.js docusaurus.config.mjs \
         docusaurus.config.ts astro.config.mjs astro.config.ts gatsby-config.js gatsby-config.ts \
         .eleventy.js eleventy.config.js .vitepress .vuepress docfx.json _sidebar.md mint.json \
         _pkgdown.yml",
    ),
];

/// The files that describe a package or an application.
pub const MANIFESTS: &str = "package.json Cargo.toml pubspec.yaml build.gradle build.gradle.kts \
    pom.xml go.mod pyproject.toml setup.py Gemfile composer.json";

/// The configuration of a generator.
#[derive(Clone, Copy)]
pub struct Site<'t> {
    pub generator: Generator,
    pub configuration: &'t Node,
    /// The index of the directory of `configuration`, in those above the document.
    pub depth: usize,
}

/// Returns the nearest configuration in `directories`, whose last item is the innermost.
pub fn find_site<'t>(directories: &[&'t Node]) -> Option<Site<'t>> {
    directories.iter().enumerate().rev().find_map(|(depth, directory)| {
        CONFIGURATIONS.into_iter().find_map(|(generator, names)| {
            Some(Site { generator, configuration: directory.find_any_child(names)?, depth })
        })
    })
}
