//! The inverse of resolving.

use alloc::string::String;
use core::fmt;

use borrow_or_share::Bos;

use super::identifier::{Identifier, Reference};
use super::kind::Absolute;
use super::offsets::Offsets;
use super::resolve::resolve;

/// No reference resolves to the target, because resolving removes its `.` and `..` segments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RelativizeError;

impl fmt::Display for RelativizeError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "no reference resolves to a path with `.` or `..` segments; normalise the target first",
        )
    }
}

impl core::error::Error for RelativizeError {}

impl<K: Absolute, S: Bos<str>> Identifier<K, S> {
    /// The shortest reference that [`resolve`](Self::resolve) turns back into exactly `target`.
    ///
    /// Of two that are equally short, it gives the more relative one.
    ///
    /// ```
    /// use urigram::Uri;
    ///
    /// let base = Uri::parse("http://a/docs/api/index.html")?;
    /// assert_eq!(base.relativize(&Uri::parse("http://a/docs/faq#top")?)?, "../faq#top");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the path of `target` has a dot segment, which resolving would remove.
    pub fn relativize(
        &self,
        target: &Identifier<K, impl Bos<str>>,
    ) -> Result<Identifier<K::Reference, String>, RelativizeError> {
        relativize(self.reference(), target.reference())
            .map(Identifier::from_valid)
            .ok_or(RelativizeError)
    }
}

#[inline]
fn relativize(base: Reference<'_>, target: Reference<'_>) -> Option<String> {
    let suffix_from = |start: usize| &target.text[start..];
    let mut buffer = String::with_capacity(target.text.len());
    // Each form is right only for some bases. Resolving tests each.
    let resolves_back = |form: &&str| {
        Reference::try_parse(form).is_some_and(|reference| {
            buffer.clear();
            resolve(&base, &reference, &mut buffer);
            buffer == target.text
        })
    };
    let network_path = suffix_from(target.offsets.hier_part_start());
    if base.text[..base.offsets.path_start] != target.text[..target.offsets.path_start] {
        return [network_path, target.text].into_iter().find(resolves_back).map(String::from);
    }

    let tail = target.query_and_fragment();
    let relative = compute_relative_path(base, target.path()) + tail;
    let guarded = ["/.", suffix_from(target.offsets.path_start)].concat();
    let mut forms = [
        suffix_from(target.offsets.query_end),
        tail,
        &relative,
        suffix_from(target.offsets.path_start),
        &guarded,
        network_path,
        target.text,
    ];
    // The sort is stable, so of two equally short forms the more relative comes first.
    forms.sort_by_key(|form| form.len());
    forms.into_iter().find(resolves_back).map(String::from)
}

/// The relative path from the base's directory to `path`.
#[inline]
fn compute_relative_path(base: Reference<'_>, path: &str) -> String {
    let mut resolved = String::new();
    let offsets = resolve(&base, &Reference::from_path("."), &mut resolved);
    let directory = &resolved[offsets.path_start..];
    let directory =
        directory.strip_prefix("/.").filter(|rest| rest.starts_with("//")).unwrap_or(directory);
    let path = path.strip_prefix("/.").filter(|rest| rest.starts_with("//")).unwrap_or(path);

    let common_length =
        directory.bytes().zip(path.bytes()).take_while(|(left, right)| left == right).count();
    let shared_end = directory.as_bytes()[..common_length]
        .iter()
        .rposition(|&byte| byte == b'/')
        .map_or(0, |slash| slash + 1);
    let (mut prefix, rest) =
        ("../".repeat(directory[shared_end..].matches('/').count()), &path[shared_end..]);
    let first = rest.split_once('/').map_or(rest, |(first, _)| first);
    if prefix.is_empty() && (first.is_empty() || first.contains(':')) {
        prefix.push_str("./");
    }
    if rest.is_empty() {
        prefix.pop();
    }
    prefix + rest
}

impl<'a> Reference<'a> {
    fn from_path(path: &'a str) -> Self {
        let end = path.len();
        Self::new(path, Offsets { path_end: end, query_end: end, ..Default::default() })
    }
}
