//! The baseline file: known errors, identified without their line numbers or their links.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use urigram::text::MASK;

use super::event::Finding;
use super::fingerprint::{compute_fingerprint, list_fingerprints, list_stored_forms};
use crate::atomic_file::write_atomically;
use crate::display::display_path;
use crate::input::source::Source;

const FORMAT_VERSION: u32 = 1;

/// The number of occurrences of each fingerprint in one file.
type FileCounts = BTreeMap<String, u64>;
type Counts = BTreeMap<String, FileCounts>;

#[derive(Deserialize, Serialize)]
struct StoredBaseline<F> {
    urigram_baseline_version: u32,
    files: F,
}

pub struct Baseline {
    path: PathBuf,
    /// The canonical directory of the baseline, to which the stored paths are relative.
    directory: PathBuf,
    /// The stored occurrences that no finding has used up.
    remaining_counts: Counts,
    /// The occurrences in each file that an update has checked.
    new_counts: Counts,
    /// The masked keys from which an update has moved occurrences to a file's real name.
    migrated_keys: Vec<String>,
}

impl Baseline {
    /// Reads the baseline at `path`. With `is_update`, the file may be missing or empty.
    pub fn read(path: &Path, is_update: bool) -> Result<Self> {
        let directory = canonicalize_parent(path)
            .with_context(|| format!("cannot use {}", display_path(path)))?;
        let remaining_counts = read_counts(path, is_update)?;
        let (new_counts, migrated_keys) = Default::default();
        Ok(Self { path: path.into(), directory, remaining_counts, new_counts, migrated_keys })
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
        key.replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// Returns the key under which release 0.2.0 stored the file `key`, if it masked that name.
    fn find_masked_key(&self, key: &str) -> Option<String> {
        if self.remaining_counts.contains_key(key) || !key.contains([':', '=']) {
            return None;
        }
        let stored_keys =
            list_stored_forms(key, false).filter(|form| self.remaining_counts.contains_key(form));
        stored_keys.max_by_key(String::len)
    }

    /// Uses up one recorded occurrence of `finding`, and returns whether there was one.
    pub fn take_occurrence(&mut self, key: &str, finding: &Finding) -> bool {
        let masked_key = self.find_masked_key(key);
        let file_counts = self.remaining_counts.get_mut(masked_key.as_deref().unwrap_or(key));
        let Some(counts) = file_counts.filter(|counts| !counts.is_empty()) else { return false };
        list_fingerprints(finding).any(|fingerprint| match counts.remove(&fingerprint) {
            None | Some(0) => false,
            Some(1) => true,
            Some(count) => counts.insert(fingerprint, count - 1).is_none(),
        })
    }

    /// Makes an update replace the entries of the file at `path`.
    pub fn reset_file(&mut self, path: &Path) {
        self.new_counts.insert(self.compute_key(path), FileCounts::new());
    }

    /// Reverts [`reset_file`](Self::reset_file), for a file that was skipped.
    pub fn keep_file(&mut self, path: &Path) {
        self.new_counts.remove(&self.compute_key(path));
    }

    pub fn add_occurrence(&mut self, key: &str, finding: &Finding) {
        // Several files can share a masked key, so it loses only the occurrences that are found.
        if let Some(masked_key) = self.find_masked_key(key)
            && self.take_occurrence(key, finding)
            && !self.migrated_keys.contains(&masked_key)
        {
            self.migrated_keys.push(masked_key);
        }
        let counts = self.new_counts.entry(key.into()).or_default();
        *counts.entry(compute_fingerprint(finding)).or_default() += 1;
    }

    /// Merges the update into the file as it is now, since another run may have changed it.
    pub fn write_update(mut self) -> Result<()> {
        // The lock is on the directory, because the file is replaced. Not every system has one.
        let _lock =
            std::fs::File::open(&self.directory).and_then(|file| file.lock().map(|()| file));
        let mut counts = read_counts(&self.path, true)?;
        counts.extend(
            self.migrated_keys.iter().filter_map(|key| self.remaining_counts.remove_entry(key)),
        );
        counts.retain(|key, _| key.contains(MASK) || self.directory.join(key).exists());
        counts.extend(self.new_counts);
        counts.retain(|_, file_counts| !file_counts.is_empty());
        let stored = StoredBaseline { urigram_baseline_version: FORMAT_VERSION, files: counts };
        write_atomically(&self.path, (serde_json::to_string_pretty(&stored)? + "\n").as_bytes())
    }
}

fn read_counts(path: &Path, may_be_missing: bool) -> Result<Counts> {
    if may_be_missing && !path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
        return Ok(Counts::new());
    }
    let name = display_path(path);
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
    serde_json::from_value(stored.files).ok().with_context(describe_error)
}

pub fn canonicalize_parent(path: &Path) -> io::Result<PathBuf> {
    let absolute = std::path::absolute(path)?;
    absolute.parent().unwrap_or(&absolute).canonicalize()
}
