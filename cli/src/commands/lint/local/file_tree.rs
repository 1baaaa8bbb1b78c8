//! The file system, as a tree that reads each directory and each document at most once.
//!
//! Names are compared here and not by the system, so their case matters on every platform.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ignore::gitignore::Gitignore;
use urigram_lint::{DocumentFormat, Link, Outline};

use super::site::{Generator, find_configuration};

pub struct Node {
    pub path: PathBuf,
    pub name: String,
    pub kind: NodeKind,
    /// Whether `path` is canonical, because it goes through no symbolic link.
    pub is_canonical: bool,
    /// Sorted by name. A directory that is unreadable has none.
    children: OnceLock<Vec<Node>>,
    outline: OnceLock<Option<Box<Outline>>>,
    text: OnceLock<String>,
    configuration: OnceLock<Option<(Generator, &'static str)>>,
    ignore_rules: OnceLock<Box<Gitignore>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum NodeKind {
    File,
    Directory,
    /// A special file, or a symbolic link to nothing.
    Other,
}

impl Node {
    pub fn new(path: PathBuf, kind: NodeKind, is_canonical: bool) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let (children, outline, text, configuration, ignore_rules) = Default::default();
        Self {
            path,
            name,
            kind,
            is_canonical,
            children,
            outline,
            text,
            configuration,
            ignore_rules,
        }
    }

    fn create_child(&self, entry: &fs::DirEntry) -> Self {
        let path = entry.path();
        let own_type = entry.file_type().ok().filter(|file_type| !file_type.is_symlink());
        let file_type =
            own_type.map_or_else(|| path.metadata().map(|metadata| metadata.file_type()), Ok);
        let kind = match file_type {
            Ok(file_type) if file_type.is_file() => NodeKind::File,
            Ok(file_type) if file_type.is_dir() => NodeKind::Directory,
            _ => NodeKind::Other,
        };
        Self::new(path, kind, self.is_canonical && own_type.is_some())
    }

    pub fn list_children(&self) -> &[Node] {
        self.children.get_or_init(|| {
            let entries = fs::read_dir(&self.path).into_iter().flatten().map_while(Result::ok);
            let mut children: Vec<_> = entries.map(|entry| self.create_child(&entry)).collect();
            children.sort_unstable_by(|left, right| left.name.cmp(&right.name));
            children
        })
    }

    pub fn find_child(&self, name: &str) -> Option<&Node> {
        let children = self.list_children();
        children
            .binary_search_by(|child| child.name.as_str().cmp(name))
            .ok()
            .map(|index| &children[index])
    }

    /// Returns the first child that has one of `names`, which are separated by spaces.
    pub fn find_any_child(&self, names: &str) -> Option<&Node> {
        names.split(' ').find_map(|name| self.find_child(name))
    }

    /// Returns the generator that this directory configures, and its configuration file.
    pub fn find_configuration(&self) -> Option<(Generator, &Node)> {
        let search = || find_configuration(|name| self.find_child(name).is_some());
        let (generator, name) = (*self.configuration.get_or_init(search))?;
        Some((generator, self.find_child(name)?))
    }

    /// Returns the children whose names start with `stem` and a dot.
    pub fn list_by_stem(&self, stem: &str) -> &[Node] {
        let (children, prefix) = (self.list_children(), format!("{stem}."));
        let suffix = &children[children.partition_point(|child| child.name < prefix)..];
        &suffix[..suffix.partition_point(|child| child.name.starts_with(&prefix))]
    }

    /// Returns the outline, unless the file has none, is unreadable, or is outside each of `scopes`.
    pub fn read_outline(&self, scopes: &[PathBuf]) -> Option<&Outline> {
        let read = || {
            let format =
                DocumentFormat::from_path(&self.path).filter(|format| format.has_anchors())?;
            let path =
                if self.is_canonical { &self.path } else { &self.path.canonicalize().ok()? };
            let is_readable = self.kind == NodeKind::File && is_in_scope(path, scopes);
            let file = is_readable.then(|| File::open(path))?.ok()?;
            Outline::read(file, format).ok().map(Box::new)
        };
        self.outline.get_or_init(read).as_deref()
    }

    /// Takes the outline from `link`, a link in this file, so that the file is not parsed again.
    pub fn adopt_outline(&self, link: &Link<'_>) {
        // With `--document-format`, the links can be read in another format than the anchors.
        if self.outline.get().is_none()
            && DocumentFormat::from_path(&self.path) == Some(DocumentFormat::Markdown)
            && let Some(outline) = link.compute_outline()
        {
            self.outline.get_or_init(|| Some(Box::new(outline)));
        }
    }

    /// Returns the content of a configuration file, or "".
    pub fn read_text(&self) -> &str {
        let read = || (self.kind == NodeKind::File).then(|| fs::read_to_string(&self.path).ok())?;
        self.text.get_or_init(|| read().unwrap_or_default())
    }

    /// Whether the `.gitignore` of this directory matches the file `path`, which need not exist.
    pub fn ignores_path(&self, path: &Path) -> bool {
        let file = self.find_child(".gitignore").filter(|file| file.kind == NodeKind::File);
        file.filter(|_| path.starts_with(&self.path)).is_some_and(|file| {
            let rules = file.ignore_rules.get_or_init(|| Box::new(Gitignore::new(&file.path).0));
            rules.matched_path_or_any_parents(path, false).is_ignore()
        })
    }
}

pub fn is_in_scope(path: &Path, scopes: &[PathBuf]) -> bool {
    scopes.iter().any(|scope| path.starts_with(scope))
}
