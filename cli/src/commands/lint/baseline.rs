//! The baseline file: known errors, identified without their line numbers or their links.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::file_check::Finding;
use crate::atomic_file::write_atomically;
use crate::display::{display_path, mask_file_name, mask_ranges};
use crate::input::source::Source;

const FORMAT_VERSION: u32 = 1;
const FINGERPRINT_BYTE_COUNT: usize = 8;

/// The number of occurrences of each fingerprint, by file.
type Counts = BTreeMap<String, BTreeMap<String, u64>>;

#[derive(Deserialize, Serialize)]
struct StoredBaseline<F> {
    urigram_baseline_version: u32,
    files: F,
}

/// Returns `code:hash`. The link is masked first, so the hash cannot confirm a guessed secret.
pub fn compute_fingerprint(finding: &Finding) -> String {
    let hash = Sha256::digest(mask_ranges(&finding.text, &finding.secret_ranges).as_bytes());
    let digits = hash[..FINGERPRINT_BYTE_COUNT].iter().map(|byte| format!("{byte:02x}"));
    format!("{}:{}", finding.error.code, digits.collect::<String>())
}

pub struct Baseline {
    path: PathBuf,
    /// The canonical directory of the baseline, to which the stored paths are relative.
    directory: PathBuf,
    counts: Counts,
}

impl Baseline {
    /// Reads the baseline at `path`. With `is_update`, the file may be missing or empty.
    pub fn read(path: &Path, is_update: bool) -> Result<Self> {
        let name = display_path(path);
        let directory = canonicalize_parent(path).with_context(|| format!("cannot use {name}"))?;
        let mut baseline = Self { path: path.into(), directory, counts: Counts::new() };
        if is_update && !path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
            return Ok(baseline);
        }
        ensure!(path.exists(), "there is no baseline at {name}; add --update to record one");
        let describe_error = || format!("{name} is not a urigram baseline");
        let text = io::read_to_string(Source::open(path)?.reader).with_context(describe_error)?;
        // serde's messages quote values, and the file could be any file.
        let stored: StoredBaseline<serde_json::Value> =
            serde_json::from_str(&text).ok().with_context(describe_error)?;
        let version = stored.urigram_baseline_version;
        ensure!(
            version == FORMAT_VERSION,
            "{name} has baseline version {version}, but this urigram reads version {FORMAT_VERSION}"
        );
        baseline.counts = serde_json::from_value(stored.files).ok().with_context(describe_error)?;
        Ok(baseline)
    }

    /// Returns the key of the file at `path`, which does not depend on the working directory.
    pub fn compute_key(&self, path: &Path) -> String {
        let absolute = canonicalize_parent(path)
            .ok()
            .zip(path.file_name())
            .map(|(parent, name)| parent.join(name));
        let relative =
            absolute.and_then(|absolute| pathdiff::diff_paths(absolute, &self.directory));
        let key = relative.as_deref().unwrap_or(path).to_string_lossy();
        mask_file_name(&key.replace(std::path::MAIN_SEPARATOR, "/")).into_owned()
    }

    /// Uses up one recorded occurrence of `finding`, and returns whether there was one.
    pub fn take_occurrence(&mut self, key: &str, finding: &Finding) -> bool {
        let file_counts = self.counts.get_mut(key);
        let count = file_counts.and_then(|counts| counts.get_mut(&compute_fingerprint(finding)));
        count.filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    }

    /// Removes the entries of the files at `paths`, and of files that no longer exist.
    pub fn remove_files<'p>(&mut self, paths: impl Iterator<Item = &'p Path>) {
        for path in paths {
            self.counts.remove(&self.compute_key(path));
        }
        self.counts.retain(|key, _| self.directory.join(key).exists());
    }

    pub fn add_occurrence(&mut self, key: &str, finding: &Finding) {
        *self
            .counts
            .entry(key.into())
            .or_default()
            .entry(compute_fingerprint(finding))
            .or_default() += 1;
    }

    pub fn write_file(&self) -> Result<()> {
        let stored =
            StoredBaseline { urigram_baseline_version: FORMAT_VERSION, files: &self.counts };
        write_atomically(&self.path, (serde_json::to_string_pretty(&stored)? + "\n").as_bytes())
    }
}

fn canonicalize_parent(path: &Path) -> io::Result<PathBuf> {
    let absolute = std::path::absolute(path)?;
    absolute.parent().unwrap_or(&absolute).canonicalize()
}
