//! Atomic replacement of a file.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use crate::display::display_path;

/// Creates or replaces the file at `path`, so that a reader never sees partial `content`.
///
/// An existing file keeps its mode, and a symbolic link keeps pointing to it.
pub fn write_atomically(path: &Path, content: &[u8]) -> Result<()> {
    replace_atomically(path, |file| Ok(file.write_all(content)?))
        .with_context(|| format!("cannot write {}", display_path(path)))
}

/// Like [`write_atomically`], for content that `write_content` streams. If it fails, `path` is unchanged.
pub fn replace_atomically(
    path: &Path,
    write_content: impl FnOnce(&mut File) -> Result<()>,
) -> Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let directory = path.parent().context("the path has no parent directory")?;
    let builder = tempfile::Builder::new();
    let mut temporary_file = match fs::metadata(&path) {
        Ok(metadata) => {
            let file = builder.tempfile_in(directory)?;
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Best effort: only a privileged user may give a file to another owner.
                let _ = fchown(file.as_file(), None, Some(metadata.gid()));
                let _ = fchown(file.as_file(), Some(metadata.uid()), None);
            }
            file.as_file().set_permissions(metadata.permissions())?;
            file
        }
        // A temporary file is private by default, but a new file should follow the umask.
        Err(_) => builder.make_in(directory, |path| File::create_new(path))?,
    };
    write_content(temporary_file.as_file_mut())?;
    temporary_file.as_file().sync_all()?;
    temporary_file.persist(&path)?;
    Ok(())
}
