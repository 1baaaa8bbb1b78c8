//! The components that are being edited, in the string that becomes the result.

use alloc::boxed::Box;
use alloc::string::String;
use core::ops::Range;

use crate::encoding::Component;
use crate::uri::identifier::Reference;
use crate::uri::offsets::Offsets;

/// Spare capacity, so that a small edit does not reallocate.
const EXTRA_CAPACITY: usize = 32;
/// Room for most URIs that are built from nothing.
const INITIAL_CAPACITY: usize = 128;
/// The longest query and fragment that an edit moves. With no limit, appending many segments or
/// pairs before a long one would take quadratic time.
const MAX_MOVED_LENGTH: usize = 1024;

/// A part of the text. Each includes its delimiter, and is empty if it is absent.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    Scheme,
    /// The `//` that is present exactly if the host is, which may be empty.
    Slashes,
    Userinfo,
    Host,
    Port,
    Path,
    Query,
    Fragment,
}

/// Between edits the text need not be valid: it may have a port but no host, for example.
#[derive(Clone)]
pub(super) struct Buffer {
    text: String,
    /// The end of each [`Field`] in `text`.
    ends: [usize; 8],
    /// The query and the fragment, once they have been too long to move. They are then empty in `text`.
    detached: Option<Box<[String; 2]>>,
}

impl Buffer {
    #[inline]
    pub fn new() -> Self {
        Self { text: String::with_capacity(INITIAL_CAPACITY), ends: [0; 8], detached: None }
    }

    #[inline(always)]
    pub fn from_reference(uri: Reference<'_>) -> Self {
        let Offsets { host_start, host_end, path_start, path_end, query_end, .. } = uri.offsets;
        let (scheme_end, end) = (uri.offsets.hier_part_start(), uri.as_str().len());
        let [slashes_end, host_start, host_end] = match uri.has_authority() {
            true => [scheme_end + "//".len(), host_start, host_end],
            false => [scheme_end; 3],
        };
        let moved_length = MAX_MOVED_LENGTH.min(end - path_end);
        let mut text = String::with_capacity(end + moved_length + EXTRA_CAPACITY);
        text.push_str(uri.as_str());
        let ends =
            [scheme_end, slashes_end, host_start, host_end, path_start, path_end, query_end, end];
        Self { text, ends, detached: None }
    }

    /// Takes the text, and the offsets that a parser would find in it if it is valid.
    #[inline(always)]
    pub fn take_parts(&mut self) -> (String, Offsets) {
        let host = if self.has_host() { self.get_range(Field::Host) } else { 0..0 };
        let path = self.get_range(Field::Path);
        let offsets = Offsets {
            scheme_end: self.get_range(Field::Scheme).end.saturating_sub(":".len()),
            host_start: host.start,
            host_end: host.end,
            path_start: path.start,
            path_end: path.end,
            query_end: path.end + self.get_bytes(Field::Query).len(),
        };
        if let Some(detached) = &self.detached {
            self.text.extend(detached.iter().map(String::as_str));
        }
        (core::mem::take(&mut self.text), offsets)
    }

    /// Whether `field` has any text, which may be only its delimiter.
    #[inline(always)]
    pub fn has(&self, field: Field) -> bool {
        match self.get_detached(field) {
            Some(text) => !text.is_empty(),
            None => !self.get_range(field).is_empty(),
        }
    }

    #[inline(always)]
    pub fn has_host(&self) -> bool {
        self.has(Field::Slashes)
    }

    /// The text of `field`, with its delimiter.
    #[inline(always)]
    pub fn get_bytes(&self, field: Field) -> &[u8] {
        let get_attached = || &self.text.as_bytes()[self.get_range(field)];
        self.get_detached(field).map_or_else(get_attached, str::as_bytes)
    }

    /// The value of `field` without its delimiter, unless it has no text.
    #[inline(always)]
    pub fn get_value(&self, field: Field) -> Option<&str> {
        let (text, Range { start, end }) = match self.get_detached(field) {
            Some(text) => (text, 0..text.len()),
            None => (self.text.as_str(), self.get_range(field)),
        };
        (start < end).then(|| match field {
            Field::Scheme | Field::Userinfo => &text[start..end - 1],
            Field::Host | Field::Path => &text[start..end],
            Field::Port | Field::Query | Field::Fragment => &text[start + 1..end],
            Field::Slashes => "",
        })
    }

    /// Sets `field` to `value`, which is encoded already, or removes it.
    #[inline]
    pub fn set_encoded(&mut self, field: Field, value: Option<&str>) {
        self.set_value(field, value, |value, output| output.push_str(value));
    }

    /// Sets `field` to `data`, encoded for `component`, or removes it.
    #[inline]
    pub fn set_data(&mut self, field: Field, data: Option<&str>, component: Component) {
        self.set_value(field, data, |data, output| component.encoder().append(data, output));
    }

    #[inline(always)]
    fn set_value(&mut self, field: Field, value: Option<&str>, append: impl Fn(&str, &mut String)) {
        if value.is_none() && !self.has(field) {
            return;
        }
        self.rewrite(field, 0, |output| {
            let Some(value) = value else { return };
            // Pushing a constant takes no call to `memcpy`.
            match field {
                Field::Slashes => output.push_str("//"),
                Field::Port => output.push(':'),
                Field::Query => output.push('?'),
                Field::Fragment => output.push('#'),
                _ => {}
            }
            append(value, output);
            match field {
                Field::Scheme => output.push(':'),
                Field::Userinfo => output.push('@'),
                _ => {}
            }
        });
    }

    /// Keeps the first `kept_length` bytes of `field`, and adds what `append` appends to its argument.
    #[inline(always)]
    pub fn rewrite(&mut self, field: Field, kept_length: usize, append: impl FnOnce(&mut String)) {
        append(self.start_rewrite(field, kept_length));
        self.finish_rewrite(field, kept_length);
    }

    /// Returns the string to append to, which is truncated if `field` is at its end.
    #[inline]
    fn start_rewrite(&mut self, field: Field, kept_length: usize) -> &mut String {
        if self.text.len() - self.ends[field as usize] > MAX_MOVED_LENGTH {
            self.detach();
        }
        let range = self.get_range(field);
        let (output, length) = match (&mut self.detached, field) {
            (Some(detached), Field::Query) => (&mut detached[0], kept_length),
            (Some(detached), Field::Fragment) => (&mut detached[1], kept_length),
            _ if range.end == self.text.len() => (&mut self.text, range.start + kept_length),
            _ => return &mut self.text,
        };
        output.truncate(length);
        output
    }

    #[inline]
    fn finish_rewrite(&mut self, field: Field, kept_length: usize) {
        if self.get_detached(field).is_some() {
            return;
        }
        let Range { start, end: old_end } = self.get_range(field);
        let later_range = old_end..self.ends[Field::Fragment as usize];
        if !later_range.is_empty() {
            self.move_appended_text(start + kept_length, later_range.clone());
        }
        let new_end = self.text.len() - later_range.len();
        for end in &mut self.ends[field as usize..] {
            *end = *end - old_end + new_end;
        }
    }

    /// Replaces the text from `offset` to `later_range` with the text after `later_range`.
    #[inline]
    fn move_appended_text(&mut self, offset: usize, later_range: Range<usize>) {
        if self.text.len() == later_range.end {
            self.text.drain(offset..later_range.start);
        } else {
            self.text.extend_from_within(later_range.clone());
            self.text.drain(offset..later_range.end);
        }
    }

    #[cold]
    #[inline]
    fn detach(&mut self) {
        if self.detached.is_none() {
            let fragment = self.text.split_off(self.ends[Field::Query as usize]);
            let query = self.text.split_off(self.ends[Field::Path as usize]);
            self.ends[Field::Query as usize..].fill(self.text.len());
            self.detached = Some(Box::new([query, fragment]));
        }
    }

    #[inline(always)]
    fn get_detached(&self, field: Field) -> Option<&str> {
        let index = (field as usize).checked_sub(Field::Query as usize)?;
        Some(&self.detached.as_ref()?[index])
    }

    #[inline(always)]
    fn get_range(&self, field: Field) -> Range<usize> {
        let start = (field as usize).checked_sub(1).map_or(0, |previous| self.ends[previous]);
        start..self.ends[field as usize]
    }
}
