//! The components before the query, edited in one buffer.

use alloc::string::String;
use core::ops::Range;

use crate::encoding::Component;
use crate::uri::dots::guard_double_slash;
use crate::uri::identifier::Reference;
use crate::uri::offsets::Offsets;

/// Spare capacity, so that a small edit does not reallocate.
const EXTRA_CAPACITY: usize = 32;
/// Room for most URIs that are built from nothing.
const MIN_CAPACITY: usize = 96;

/// A part of the text before the path. Each includes its delimiter, and is empty if it is absent.
#[derive(Clone, Copy)]
enum Field {
    Scheme,
    /// The `//` that is present exactly if the host is, which may be empty.
    Slashes,
    Userinfo,
    Host,
    Port,
}

/// The scheme, the authority and the path, which become the start of the result without a copy.
///
/// Between edits the text need not be valid: it may have a port but no host, for example.
#[derive(Clone, Default)]
pub(super) struct Head {
    text: String,
    /// The end of each [`Field`]. The rest of `text` is the path.
    ends: [usize; 5],
}

impl Head {
    #[inline]
    pub fn from_reference(uri: Reference<'_>) -> Self {
        let Offsets { host_start, host_end, path_start, path_end, .. } = uri.offsets;
        let scheme_end = uri.offsets.hier_part_start();
        let ends = match uri.has_authority() {
            true => [scheme_end, scheme_end + "//".len(), host_start, host_end, path_start],
            false => [scheme_end; 5],
        };
        let mut text = String::with_capacity(MIN_CAPACITY.max(uri.as_str().len() + EXTRA_CAPACITY));
        text.push_str(&uri.as_str()[..path_end]);
        Self { text, ends }
    }

    /// The text, and the offsets that a parser would find in it if it is valid.
    #[inline]
    pub fn into_parts(self) -> (String, Offsets) {
        let host = if self.has_host() { self.get_range(Field::Host) } else { 0..0 };
        let offsets = Offsets {
            scheme_end: self.get_range(Field::Scheme).end.saturating_sub(":".len()),
            host_start: host.start,
            host_end: host.end,
            path_start: self.get_path_start(),
            path_end: self.text.len(),
            query_end: self.text.len(),
        };
        (self.text, offsets)
    }

    #[inline]
    pub fn get_scheme(&self) -> Option<&str> {
        self.text[self.get_range(Field::Scheme)].strip_suffix(':')
    }

    #[inline]
    pub fn set_scheme(&mut self, name: Option<&str>) {
        self.replace_field(Field::Scheme, "", name, ":");
    }

    #[inline]
    pub fn get_userinfo(&self) -> Option<&str> {
        self.text[self.get_range(Field::Userinfo)].strip_suffix('@')
    }

    #[inline]
    pub fn set_userinfo(&mut self, userinfo: Option<&str>) {
        self.replace_field(Field::Userinfo, "", userinfo, "@");
    }

    #[inline]
    pub fn has_host(&self) -> bool {
        !self.get_range(Field::Slashes).is_empty()
    }

    #[inline]
    pub fn get_host(&self) -> Option<&str> {
        self.has_host().then(|| &self.text[self.get_range(Field::Host)])
    }

    #[inline]
    pub fn set_host(&mut self, host: Option<&str>) {
        self.replace_field(Field::Slashes, "", host.and(Some("//")), "");
        self.replace_field(Field::Host, "", host, "");
    }

    #[inline]
    pub fn has_port(&self) -> bool {
        !self.get_range(Field::Port).is_empty()
    }

    #[inline]
    pub fn set_port(&mut self, digits: Option<&str>) {
        self.replace_field(Field::Port, ":", digits, "");
    }

    #[inline]
    pub fn get_path(&self) -> &str {
        &self.text[self.get_path_start()..]
    }

    /// Keeps the first `length` bytes of the path.
    #[inline]
    pub fn truncate_path(&mut self, length: usize) {
        self.text.truncate(self.get_path_start() + length);
    }

    #[inline]
    pub fn append_to_path(&mut self, suffix: &str) {
        self.text.push_str(suffix);
    }

    #[inline]
    pub fn append_segment(&mut self, segment: &str) {
        Component::Segment.encoder().append(segment, &mut self.text);
    }

    /// Gives a path that would be misread a prefix that keeps it a path.
    #[inline]
    pub fn guard_path(&mut self) {
        let (path, root) = (self.get_path(), self.get_path_start());
        let has_early_colon = || path.split('/').next().is_some_and(|first| first.contains(':'));
        if self.has_host() {
            if !path.is_empty() && !path.starts_with('/') {
                self.text.insert(root, '/');
            }
        } else if self.get_scheme().is_none() && has_early_colon() {
            self.text.insert_str(root, "./");
        } else {
            guard_double_slash(&mut self.text, root);
        }
    }

    #[inline]
    fn get_path_start(&self) -> usize {
        self.get_range(Field::Port).end
    }

    #[inline]
    fn get_range(&self, field: Field) -> Range<usize> {
        let start = (field as usize).checked_sub(1).map_or(0, |previous| self.ends[previous]);
        start..self.ends[field as usize]
    }

    /// Sets `field` to `value` between `prefix` and `suffix`, or removes it.
    #[inline]
    fn replace_field(&mut self, field: Field, prefix: &str, value: Option<&str>, suffix: &str) {
        let old_range = self.get_range(field);
        if !old_range.is_empty() {
            self.text.drain(old_range.clone());
        }
        let mut new_end = old_range.start;
        for piece in value.into_iter().flat_map(|value| [prefix, value, suffix]) {
            // A new URI is mostly built in order, and so by appending.
            match piece {
                "" => {}
                _ if new_end == self.text.len() => self.text.push_str(piece),
                _ => self.text.insert_str(new_end, piece),
            }
            new_end += piece.len();
        }
        for end in &mut self.ends[field as usize..] {
            *end = *end - old_range.end + new_end;
        }
    }
}
