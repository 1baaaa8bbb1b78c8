//! The files of whole trees by name, to find one that a build can copy to the target of a link.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

/// The maximum number of files and directories. A tree can be as large as a home directory.
const MAX_ENTRY_COUNT: usize = 500_000;

pub struct FileIndex {
    paths_by_name: HashMap<OsString, Vec<PathBuf>>,
}

impl FileIndex {
    /// Lists the files below each of `tops` that Git does not ignore, unless they exceed the limit.
    pub fn new<'p>(tops: impl Iterator<Item = &'p Path>) -> Option<Self> {
        let mut entries = tops.flat_map(|top| {
            let mut builder = WalkBuilder::new(top);
            builder.hidden(false).git_global(false).require_git(false).parents(false);
            builder.filter_entry(|entry| entry.file_name() != ".git").build().flatten()
        });
        let mut paths_by_name: HashMap<_, Vec<_>> = HashMap::new();
        for entry in entries.by_ref().take(MAX_ENTRY_COUNT) {
            paths_by_name.entry(entry.file_name().into()).or_default().push(entry.into_path());
        }
        entries.next().is_none().then_some(Self { paths_by_name })
    }

    /// Yields each directory in which the relative `path` exists.
    pub fn iter_bases<'i>(&'i self, path: &'i Path) -> impl Iterator<Item = &'i Path> {
        let candidates = path.file_name().and_then(|name| self.paths_by_name.get(name));
        let files = candidates.into_iter().flatten().filter(move |file| file.ends_with(path));
        files.filter_map(|file| file.ancestors().nth(path.iter().count()))
    }
}
