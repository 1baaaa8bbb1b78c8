//! Resolving a reference against a base: RFC 3986 section 5.2.

use alloc::string::String;
use core::ops::Range;

use borrow_or_share::Bos;

use super::dots::{find_dot_segment, guard_double_slash, push_without_dot_segments};
use super::identifier::{Identifier, Reference};
use super::kind::{Absolute, Within};
use super::offsets::Offsets;
use crate::diagnostics::error::Error;
use crate::scheme_properties::SchemeProperties;

impl<K: Absolute, S: Bos<str>> Identifier<K, S> {
    /// The target of `reference`, with this value as the base (RFC 3986 section 5.2, strict).
    ///
    /// The base's fragment is ignored. A path never turns into a host: where the RFC would write
    /// `a://g` for the path `//g`, this writes `a:/.//g`. If a reference has no authority and a scheme
    /// whose path is opaque, such as `data`, `mailto`, `urn` or `did`, its dot segments stay. It
    /// allocates once.
    ///
    /// ```
    /// use urigram::{Uri, UriRef};
    ///
    /// let base = Uri::parse("http://a/b/c/d;p?q")?;
    /// assert_eq!(base.resolve(&UriRef::parse("../g#s")?), "http://a/b/g#s");
    /// # Ok::<(), urigram::Error>(())
    /// ```
    #[inline]
    pub fn resolve(
        &self,
        reference: &Identifier<impl Within<K::Reference>, impl Bos<str>>,
    ) -> Identifier<K, String> {
        self.resolve_reference(reference.reference())
    }

    /// Parses `reference`, and [resolves](Self::resolve) it with this value as the base.
    ///
    /// `reference` is encoded text, and can replace the host or the scheme. To add data to the path,
    /// use [`push_segment`](crate::Builder::push_segment).
    ///
    /// ```
    /// let base = urigram::Uri::parse("http://a/b/c")?;
    /// assert_eq!(base.join("../d?e")?, "http://a/d?e");
    /// assert_eq!(base.join("d e").unwrap_err().offset(), 1);
    /// # Ok::<(), urigram::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `reference` is not a URI reference or, for an [`Iri`](crate::Iri), an IRI reference.
    pub fn join(&self, reference: impl AsRef<str>) -> Result<Identifier<K, String>, Error> {
        let reference = Identifier::<K::Reference, _>::parse(reference.as_ref())?;
        Ok(self.resolve_reference(reference.reference()))
    }

    #[inline(always)]
    fn resolve_reference(&self, reference: Reference<'_>) -> Identifier<K, String> {
        let mut text = String::with_capacity(self.as_str().len() + reference.as_str().len() + 1);
        let offsets = resolve(&self.reference(), &reference, &mut text);
        Identifier::from_computed_offsets(text, offsets)
    }

    /// Like [`resolve`](Self::resolve), but clears `buffer` and writes the target there.
    #[inline(always)]
    pub fn resolve_into<'b>(
        &self,
        reference: &Identifier<impl Within<K::Reference>, impl Bos<str>>,
        buffer: &'b mut String,
    ) -> Identifier<K, &'b str> {
        buffer.clear();
        let offsets = resolve(&self.reference(), &reference.reference(), buffer);
        Identifier::new(buffer, offsets)
    }
}

/// The range in `reference` of the text that is at `span` in its `target`. For text from the base, it
/// is all of `reference`.
#[inline]
pub(crate) fn locate_in_reference(
    reference: Reference<'_>,
    target: Reference<'_>,
    span: Range<usize>,
) -> Range<usize> {
    let (text, target_text) = (reference.text, target.text);
    let prefix_length = match reference.has_authority() {
        true => target.offsets.hier_part_start() - reference.offsets.hier_part_start(),
        false => target_text.len().saturating_sub(text.len()),
    };
    let moved = span.start.checked_sub(prefix_length).map(|start| start..start + span.len());
    moved
        .filter(|moved| {
            text.get(moved.clone()).is_some_and(|part| target_text.get(span) == Some(part))
        })
        .unwrap_or(0..text.len())
}

/// Writes the target to the empty `output`.
#[inline(always)]
pub(super) fn resolve(
    base: &Reference<'_>,
    reference: &Reference<'_>,
    output: &mut String,
) -> Offsets {
    let (reference_offsets, text) = (reference.offsets, reference.text);
    let path = &text.as_bytes()[reference_offsets.path_start..reference_offsets.path_end];
    let (is_rooted, tail_length) =
        (path.first() == Some(&b'/'), text.len() - reference_offsets.path_end);

    // The target is a prefix of the base, and then the reference.
    let (mut offsets, inherited_length) = if reference_offsets.has_scheme() {
        (reference_offsets, 0)
    } else if reference_offsets.has_authority() {
        let scheme = base.offsets.hier_part_start();
        let [host_start, host_end, path_start] = [
            reference_offsets.host_start,
            reference_offsets.host_end,
            reference_offsets.path_start,
        ]
        .map(|offset| offset + scheme);
        (Offsets { host_start, host_end, path_start, ..base.offsets }, scheme)
    } else if is_rooted {
        (base.offsets, base.offsets.path_start)
    } else if !path.is_empty() {
        push_directory(base, output);
        (base.offsets, 0)
    } else if reference.query().is_some() {
        (base.offsets, base.offsets.path_end)
    } else {
        output.push_str(base.before_fragment());
        output.push_str(reference.text);
        return base.offsets;
    };
    output.push_str(&base.text[..inherited_length]);

    let is_merged = !reference_offsets.has_scheme() && !is_rooted;
    let has_no_dot_segment = find_dot_segment(path).is_none();
    if has_no_dot_segment && (offsets.has_authority() || !is_merged) || has_opaque_path(reference) {
        output.push_str(reference.text);
    } else {
        output.push_str(&reference.text[..reference_offsets.path_start]);
        push_without_dot_segments(output, offsets.path_start, reference.path());
        if !offsets.has_authority() {
            guard_double_slash(output, offsets.path_start);
        }
        output.push_str(reference.query_and_fragment());
    }
    offsets.path_end = output.len() - tail_length;
    offsets.query_end =
        offsets.path_end + (reference_offsets.query_end - reference_offsets.path_end);
    offsets
}

#[inline]
fn has_opaque_path(reference: &Reference<'_>) -> bool {
    !reference.has_authority() && SchemeProperties::of(reference.scheme()).has_opaque_path()
}

/// Appends the base up to the last slash of its path: section 5.2.3.
#[inline]
fn push_directory(base: &Reference<'_>, output: &mut String) {
    let (root, path) = (base.offsets.path_start, base.path());
    let length = path.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1);
    let plain_length = find_dot_segment(&path.as_bytes()[..length]).unwrap_or(length);
    output.push_str(&base.text[..root + plain_length]);
    if plain_length < length {
        push_without_dot_segments(output, root, &path[plain_length..length]);
    } else if length == 0 && base.offsets.has_authority() {
        output.push('/');
    }
}
