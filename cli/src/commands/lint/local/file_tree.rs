//! The file system, as a tree that reads each directory and each document at most once.
//!
//! Names are compared here and not by the system, so their case matters on every platform.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ignore::gitignore::Gitignore;
use urigram_lint::{DocumentFormat, Outline};

use super::file_index::FileIndex;

pub struct Node {
    pub path: PathBuf,
    pub name: String,
    pub kind: NodeKind,
    /// Sorted by name. A directory that is unreadable has none.
    children: OnceLock<Vec<Node>>,
    outline: OnceLock<Option<Box<Outline>>>,
    text: OnceLock<String>,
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
    pub fn new(path: PathBuf, kind: NodeKind) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        let (children, outline, text, ignore_rules) = Default::default();
        Self { path, name, kind, children, outline, text, ignore_rules }
    }

    fn from_entry(entry: &fs::DirEntry) -> Self {
        let path = entry.path();
        let file_type = match entry.file_type() {
            Ok(file_type) if !file_type.is_symlink() => Ok(file_type),
            _ => path.metadata().map(|metadata| metadata.file_type()),
        };
        let kind = match file_type {
            Ok(file_type) if file_type.is_file() => NodeKind::File,
            Ok(file_type) if file_type.is_dir() => NodeKind::Directory,
            _ => NodeKind::Other,
        };
        Self::new(path, kind)
    }

    pub fn list_children(&self) -> &[Node] {
        self.children.get_or_init(|| {
            let entries = fs::read_dir(&self.path).into_iter().flatten().map_while(Result::ok);
            let mut children: Vec<_> = entries.map(|entry| Self::from_entry(&entry)).collect();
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
            let path = self.path.canonicalize().ok()?;
            let is_readable = self.kind == NodeKind::File && is_in_scope(&path, scopes);
            let file = is_readable.then(|| File::open(path))?.ok()?;
            Outline::read(file, format).ok().map(Box::new)
        };
        self.outline.get_or_init(read).as_deref()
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

/// The directories from the top of a tree down to one of them.
pub type Ancestry<'t> = Vec<&'t Node>;

/// The trees that contain the files of a run.
pub struct Forest {
    /// Sorted, so that an outer tree precedes the trees in it.
    tops: Vec<Node>,
    /// The linted directories. Nothing outside them is reported or read as a document.
    pub scopes: Vec<PathBuf>,
    file_index: OnceLock<FileIndex>,
}

impl Forest {
    /// A file in `paths` stands for the working directory if that contains it, else for its own.
    pub fn new<'p>(paths: impl Iterator<Item = &'p PathBuf>) -> Self {
        let working_directory = Path::new(".").canonicalize().ok();
        let widen_path =
            |path: &Path| working_directory.clone().filter(|outer| path.starts_with(outer));
        let find_scope = |path: PathBuf| match path.is_dir() {
            true => Some(path),
            false => widen_path(&path).or_else(|| path.parent().map(PathBuf::from)),
        };
        let scopes =
            sort_paths(paths.filter_map(|path| find_scope(path.canonicalize().ok()?)).collect());
        // The configuration of a site can be above the linted directory.
        let find_top = |scope: &PathBuf| {
            let repository = scope.ancestors().find(|directory| directory.join(".git").exists());
            repository
                .map(PathBuf::from)
                .or_else(|| widen_path(scope))
                .unwrap_or_else(|| scope.clone())
        };
        let tops = sort_paths(scopes.iter().map(find_top).collect()).into_iter();
        let tops = tops.map(|path| Node::new(path, NodeKind::Directory)).collect();
        Self { tops, scopes, file_index: OnceLock::new() }
    }

    pub fn get_file_index(&self) -> &FileIndex {
        self.file_index.get_or_init(|| FileIndex::new(self.tops.iter().map(|top| &*top.path)))
    }

    /// Returns the nodes down to the existing `path`, from the top of its tree or of its repository.
    pub fn locate_path(&self, path: &Path) -> Option<Ancestry<'_>> {
        let path = path.canonicalize().ok()?;
        self.tops.iter().find_map(|top| {
            let mut nodes = vec![top];
            for name in path.strip_prefix(&top.path).ok()? {
                nodes.push(nodes.last()?.find_child(&name.to_string_lossy())?);
            }
            let is_repository = |node: &&Node| {
                node.kind == NodeKind::Directory && node.find_child(".git").is_some()
            };
            Some(nodes.split_off(nodes.iter().rposition(is_repository).unwrap_or(0)))
        })
    }
}

fn sort_paths(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.sort();
    paths.dedup();
    paths
}
