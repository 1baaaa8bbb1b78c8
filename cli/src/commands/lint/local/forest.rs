//! The trees that contain the files of a run, and the location of a file in them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::file_index::FileIndex;
use super::file_tree::{Node, NodeKind};

/// The directories from the top of a tree down to one of them.
pub type Ancestry<'t> = Vec<&'t Node>;

pub struct Forest {
    /// Sorted, so that an outer tree precedes the trees in it.
    tops: Vec<Node>,
    /// The linted directories. Nothing outside them is reported or read as a document.
    pub scopes: Vec<PathBuf>,
    working_directory: Option<PathBuf>,
    file_index: OnceLock<Option<FileIndex>>,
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
        let tops = tops.map(|path| Node::new(path, NodeKind::Directory, true)).collect();
        Self { tops, scopes, working_directory, file_index: OnceLock::new() }
    }

    pub fn get_file_index(&self) -> Option<&FileIndex> {
        self.file_index
            .get_or_init(|| FileIndex::new(self.tops.iter().map(|top| &*top.path)))
            .as_ref()
    }

    /// Returns the nodes down to the existing `path`, from the top of its tree or of its repository.
    pub fn locate_path(&self, path: &Path) -> Option<Ancestry<'_>> {
        // Most paths are canonical, and `canonicalize` makes a system call for each segment.
        let absolute_path = self.working_directory.as_ref().map(|directory| directory.join(path));
        absolute_path
            .and_then(|path| self.locate_absolute_path(&path))
            .filter(|nodes| nodes.last().is_some_and(|node| node.is_canonical))
            .or_else(|| self.locate_absolute_path(&path.canonicalize().ok()?))
    }

    fn locate_absolute_path(&self, path: &Path) -> Option<Ancestry<'_>> {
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
