//! The generator that publishes a document, which decides what its links can mean.

#[derive(Clone, Copy, PartialEq)]
pub enum Generator {
    MdBook,
    MkDocs,
    /// Sphinx and others in which a fragment can be a label of any document.
    Sphinx,
    /// It has such labels too, and finds a file by a path from any directory of its input.
    Doxygen,
    Jekyll,
    /// The site plugin of Maven, which renders with Doxia.
    Maven,
    /// ExDoc, Obsidian and others that find a page by its name, in any directory.
    Flat,
    /// Any other in which a page can have a URL that differs from its path.
    Router,
}

/// The names of each generator's configuration file.
const CONFIGURATIONS: [(Generator, &str); 8] = [
    (Generator::MdBook, "book.toml"),
    (Generator::MkDocs, "mkdocs.yml mkdocs.yaml zensical.toml"),
    (Generator::Sphinx, "conf.py _toc.yml myst.yml _quarto.yml _bookdown.yml Book.txt"),
    (Generator::Doxygen, "Doxyfile Doxyfile.in doxyfile Doxyfile.cfg doxygen.cfg doxygen.conf"),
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

/// Returns the generator that a directory configures, and the name of its configuration file.
pub fn find_configuration(has_child: impl Fn(&str) -> bool) -> Option<(Generator, &'static str)> {
    CONFIGURATIONS.into_iter().find_map(|(generator, names)| {
        Some((generator, names.split(' ').find(|name| has_child(name))?))
    })
}
