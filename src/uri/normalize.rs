//! Syntax-based normalisation: RFC 3986 section 6.2.2.

use alloc::borrow::Cow;
use alloc::string::String;

use borrow_or_share::BorrowOrShare;
use urigram_engine::combinators::{CharSet, chars, range};
use urigram_engine::{HasCharSet, vectorized};

use super::dots::{
    find_dot_segment, guard_double_slash, push_file_path, push_without_dot_segments,
};
use super::identifier::{Identifier, Reference};
use super::kind::Kind;
use crate::encoding::{PERCENT, decode_hex_pair};
use crate::rules::rfc3986::syntax::unreserved;
use crate::scheme_properties::SchemeProperties;

impl<'i, 'o, K: Kind, S: BorrowOrShare<'i, 'o, str>> Identifier<K, S> {
    /// The normal form by syntax (RFC 3986 section 6.2.2). It borrows if nothing changes.
    ///
    /// The scheme and host get lower case and escapes upper case, escapes of unreserved characters
    /// are decoded, and dot segments are removed. The result always means the same as this value:
    ///
    /// - Dot segments are removed only from a path that starts with `/`. In any other path they
    ///   are data, or need a base.
    /// - `..` does not remove the drive letter of a `file` URI.
    /// - The escapes of a URN are not decoded (RFC 8141 section 3.1).
    ///
    /// See also [`normalize_by_scheme`](Self::normalize_by_scheme).
    ///
    /// ```
    /// let uri = urigram::Uri::parse("eXAMPLE://a/./b/../b/%63/%7bfoo%7d")?;
    /// assert_eq!(uri.normalize(), "example://a/b/c/%7Bfoo%7D");
    /// # Ok::<(), urigram::Error>(())
    /// ```
    #[inline]
    pub fn normalize(&'i self) -> Identifier<K, Cow<'o, str>> {
        self.normalize_with(|| SchemeProperties::of(self.reference().scheme()))
    }

    /// `find_scheme` is not called for the many URIs that are plainly in normal form.
    #[inline]
    pub(crate) fn normalize_with<'p>(
        &'i self,
        find_scheme: impl Fn() -> &'p SchemeProperties,
    ) -> Identifier<K, Cow<'o, str>> {
        self.borrow_or_replace(normalize(&self.reference(), &find_scheme))
    }
}

/// What to do with an escape of an unreserved character.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Escapes {
    Keep,
    Decode,
    /// For a part whose case does not matter.
    DecodeAndLower,
}

/// The normal form, or `None` if `uri` is certainly in it.
#[inline]
fn normalize<'p>(
    uri: &Reference<'_>,
    find_scheme: &dyn Fn() -> &'p SchemeProperties,
) -> Option<String> {
    let (text, offsets) = (uri.text, uri.offsets);
    let is_rooted = uri.path().starts_with('/');
    let first_upper_case = const { &range(b'A', b'Z') }.find_first(text.as_bytes());
    if first_upper_case.is_none_or(|offset| offset >= offsets.path_start)
        && !(is_rooted && find_dot_segment(uri.path().as_bytes()).is_some())
        && find_noncanonical_escape(text.as_bytes()).is_none()
    {
        return None;
    }

    let scheme = find_scheme();
    let escapes = if scheme.keeps_escapes { Escapes::Keep } else { Escapes::Decode };
    let mut output = String::with_capacity(text.len());
    output.push_str(&text[..offsets.hier_part_start()]);
    output.make_ascii_lowercase();
    if offsets.has_authority() {
        push_normalized(&mut output, &text[offsets.hier_part_start()..offsets.host_start], escapes);
        // A database's host may be the path of a Unix socket, whose case matters.
        let server = &text[offsets.host_start..offsets.path_start];
        let is_socket_path = !scheme.has_rule
            && scheme.default_port.is_some()
            && matches!(server.as_bytes(), [b'%', b'2', b'F' | b'f', ..]);
        push_normalized(
            &mut output,
            server,
            if is_socket_path { escapes } else { Escapes::DecodeAndLower },
        );
    }
    // Escapes come first, since "%2E" is a dot.
    let root = output.len();
    push_normalized(&mut output, uri.path(), escapes);
    if is_rooted
        && !scheme.has_opaque_path()
        && find_dot_segment(&output.as_bytes()[root..]).is_some()
    {
        let path = output.split_off(root);
        let push_path =
            if scheme.has_file_path() { push_file_path } else { push_without_dot_segments };
        push_path(&mut output, root, &path);
        if !offsets.has_authority() || scheme.has_file_path() {
            guard_double_slash(&mut output, root);
        }
    }
    push_normalized(&mut output, uri.query_and_fragment(), escapes);
    Some(output)
}

vectorized! {
    /// The first escape that has a lower-case digit or stands for an unreserved character.
    fn find_noncanonical_escape<'a>(text) -> Option<usize> = |scanner: S| {
        // The windows overlap, so that each escape is whole in one.
        for offset in (0..text.len()).step_by(S::WIDTH - 2) {
            let mut mask = scanner.compute_member_mask(PERCENT, text, offset) & u64::MAX >> (66 - S::WIDTH);
            if mask == 0 {
                continue;
            }
            // The unreserved characters are within %2D, %2E, %30 to %39, and %40 to %7F.
            const SETS: [&CharSet; 6] =
                [&range(b'a', b'f'), &chars("2"), &chars("DE"), &chars("3"), &range(b'0', b'9'), &range(b'4', b'7')];
            let [lower_case, two, d_or_e, three, digit, four_to_seven] = scanner.compute_member_masks(SETS, text, offset);
            mask &= (lower_case | four_to_seven | two & d_or_e >> 1 | three & digit >> 1) >> 1 | lower_case >> 2;
            while mask != 0 {
                let start = offset + mask.trailing_zeros() as usize;
                if let Some(&[_, high, low]) = text[start..].first_chunk() {
                    let is_unreserved = unreserved::CHAR_SET.contains_byte(decode_hex_pair(high, low));
                    if (high >= b'a') | (low >= b'a') | is_unreserved {
                        return Some(start);
                    }
                }
                mask &= mask - 1;
            }
        }
        None
    }
}

/// Appends `text`, whose escapes are well-formed, with their digits in upper case.
#[inline]
pub(crate) fn push_normalized(output: &mut String, text: &str, escapes: Escapes) {
    let (start, mut rest) = (output.len(), text);
    while let Some(offset) = find_noncanonical_escape(rest.as_bytes()) {
        let [high, low] = [1, 2].map(|digit| rest.as_bytes()[offset + digit]);
        let value = decode_hex_pair(high, low);
        output.push_str(&rest[..offset]);
        if escapes != Escapes::Keep && unreserved::CHAR_SET.contains_byte(value) {
            output.push(char::from(value));
        } else {
            output.extend([b'%', high, low].map(|byte| char::from(byte.to_ascii_uppercase())));
        }
        rest = &rest[offset + 3..];
    }
    output.push_str(rest);
    if escapes == Escapes::DecodeAndLower {
        output[start..].make_ascii_lowercase();
        if output[start..].contains('%') {
            let lowered = output.split_off(start);
            push_normalized(output, &lowered, Escapes::Keep);
        }
    }
}
