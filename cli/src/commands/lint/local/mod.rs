//! The checks that need the files around a document: `--check-targets`, and some warnings.

mod directory_role;
mod document;
mod file_index;
mod file_tree;
mod forest;
mod lookup;
mod missing;
mod site;
mod supply;

use std::cell::OnceCell;
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use urigram::encoding::decode;
use urigram_lint::{Link, LinkKind, Outline, Problem, ProblemKind};

use super::arguments::Arguments;
use super::walk::Target;
use crate::display::display_path;
use crate::input::source::STDIN_PATH;
pub use directory_role::{is_test_directory, may_have_test_data};
use document::{Document, iter_site_roots, merge_lookups};
use file_tree::Node;
use forest::{Ancestry, Forest};
use lookup::{LinkPath, Lookup, look_up_path, look_up_segments};
use missing::{check_anchor, check_missing_path};
use site::Generator;

/// The files of a run, which its threads share. Nothing is read before a check needs it.
pub struct LocalFiles<'a> {
    arguments: &'a Arguments,
    forest: OnceLock<Forest>,
}

impl<'a> LocalFiles<'a> {
    pub fn new(arguments: &'a Arguments) -> Result<Self> {
        if let Some(root) = arguments.root.as_deref().filter(|_| arguments.check_targets) {
            ensure!(root.is_dir(), "--root: {} is not a directory", display_path(root));
        }
        Ok(Self { arguments, forest: OnceLock::new() })
    }

    fn get_forest(&self) -> &Forest {
        let Arguments { paths, root, .. } = self.arguments;
        self.forest.get_or_init(|| Forest::new(paths.iter().chain(root)))
    }

    pub fn create_checker<'t>(&'t self, source: &'t Target) -> LocalChecker<'t> {
        LocalChecker { files: self, source, document: OnceCell::new(), root: OnceCell::new() }
    }
}

/// The checks of the links in one file.
pub struct LocalChecker<'t> {
    files: &'t LocalFiles<'t>,
    source: &'t Target,
    document: OnceCell<Option<Document<'t>>>,
    root: OnceCell<Option<Ancestry<'t>>>,
}

impl<'t> LocalChecker<'t> {
    fn get_document(&self) -> Option<&Document<'t>> {
        let Target { path, format, .. } = self.source;
        let locate = || {
            let forest =
                (format.has_anchors() && path != STDIN_PATH).then(|| self.files.get_forest())?;
            Document::new(forest, forest.locate_path(path)?, *format)
        };
        self.document.get_or_init(locate).as_ref()
    }

    fn get_root(&self) -> Option<&'t Node> {
        let locate = || self.files.get_forest().locate_path(self.files.arguments.root.as_ref()?);
        self.root.get_or_init(locate).as_ref()?.last().copied()
    }

    /// Whether the files around the document show that `warning`, for `link`, is not a mistake.
    pub fn excuses_warning(&self, link: &Link<'_>, warning: &Problem) -> bool {
        let Some(document) = self.get_document() else { return false };
        let is_built_by = |generator| document.find_generator() == Some(generator);
        match warning.kind {
            // An example for the reader to complete.
            ProblemKind::HostAsPath if link.text.contains("...") => true,
            ProblemKind::HostAsPath | ProblemKind::EmailAsPath => {
                let name = &link.text[warning.span.clone()];
                document.directories.last().is_some_and(|directory| {
                    directory.find_child(name).is_some() || !directory.list_by_stem(name).is_empty()
                })
            }
            // A draft chapter of mdBook.
            ProblemKind::EmptyDestination => document.file.name == "SUMMARY.md",
            // Plugins of MkDocs define labels.
            ProblemKind::UndefinedReference => {
                is_built_by(Generator::MkDocs) || document.has_unknown_base()
            }
            // Python-Markdown needs no blank line, and kramdown ends an HTML block at its tag.
            ProblemKind::UnparsedDefinition => {
                is_built_by(Generator::MkDocs) || is_built_by(Generator::Jekyll)
            }
            // Python-Markdown and kramdown accept a space in a destination.
            ProblemKind::UnrenderedLink => {
                !link.text.contains("] (")
                    && (is_built_by(Generator::MkDocs) || is_built_by(Generator::Jekyll))
            }
            _ => false,
        }
    }

    /// With `--check-targets`, returns the file or anchor that the valid `link` certainly lacks.
    pub fn find_missing_target(&self, link: &Link<'_>) -> Option<Problem> {
        let is_local = link.kind == LinkKind::Reference && !link.text.starts_with("//");
        if !self.files.arguments.check_targets || !is_local || link.is_absolute() {
            return None;
        }
        let document = self.get_document()?;
        let (reference, fragment) = link.text.split_once('#').unwrap_or((link.text, ""));
        let path_text = reference.split('?').next()?;
        let problem = match path_text {
            "" if !reference.is_empty() => return None,
            "" => {
                document.file.adopt_outline(link);
                let problem = check_anchor(document, &[document.file], link.text, fragment)?;
                // A script can add the target, or handle the click.
                let is_scripted =
                    document.check_outline(Outline::has_scripts) && document.is_application_page();
                let has_global_labels = matches!(
                    document.find_generator(),
                    Some(Generator::Sphinx | Generator::Doxygen)
                );
                (!is_scripted && !has_global_labels).then_some(problem)?
            }
            _ => self.check_path(document, link, path_text, fragment)?,
        };
        // `~/` is the root in DocFX, and the others mark a variable or an example.
        let is_pattern =
            ["~/", "$", "*", "...", "path/to/"].iter().any(|part| path_text.contains(part));
        let is_uncertain = is_pattern
            || link.is_template()
            || document.is_derived()
            || document.check_outline(|outline| outline.is_unused_definition(link))
            || !path_text.starts_with('/')
                && (document.has_unknown_base()
                    || !path_text.is_empty() && document.is_html_source());
        (!is_uncertain).then_some(problem)
    }

    fn check_path(
        &self,
        document: &Document<'t>,
        link: &Link<'_>,
        path_text: &str,
        fragment: &str,
    ) -> Option<Problem> {
        let (decoded, mut segments) = (decode(path_text).ok()?, Vec::new());
        let path = LinkPath::parse(&decoded, &mut segments);
        let lookup = if path_text.starts_with('/') {
            iter_site_roots(self.get_root()?)
                .map(|root| look_up_segments(root, path))
                .reduce(merge_lookups)?
        } else {
            match look_up_path(&document.directories, path) {
                Lookup::Found(_) if fragment.is_empty() => return None,
                lookup @ Lookup::Found(_) if path.extension.is_some() => lookup,
                lookup => {
                    // Without a configuration, the front matter identifies a site.
                    if document.find_site().is_none() {
                        document.file.adopt_outline(link);
                    }
                    document.add_alternatives(lookup, path, path_text.starts_with('.'))
                }
            }
        };
        match lookup {
            Lookup::Found(files) => check_anchor(document, &files, link.text, fragment),
            Lookup::Missing { directory, index } => {
                check_missing_path(document, path, directory, index, 0..path_text.len())
            }
            Lookup::Unknown => None,
        }
    }
}
