//! The setters for the path.

use alloc::borrow::Cow;

use urigram_engine::CharSet;

use super::buffer::Field;
use super::builder::{Builder, Draft};
use super::error::BuildError;
use crate::encoding::{Component, encode_delimiters};

impl<K> Builder<K> {
    /// Sets all of the path, in which `/`, `.` and `..` keep their meaning. For a name that must
    /// stay one segment, use [`push_segment`](Self::push_segment). For text that is already
    /// encoded, use [`encoded_path`](Self::encoded_path).
    pub fn path(mut self, path: &str) -> Self {
        self.draft.buffer.set_data(Field::Path, Some(path), Component::Path);
        self.draft.reset_segments();
        self
    }

    /// Adds one segment to the path, after the path's final `/` if it has one. An empty `segment`
    /// is kept.
    ///
    /// ```
    /// let uri = urigram::Uri::parse("https://example.com/a/").unwrap();
    /// assert_eq!(uri.edit().push_segments(["b", "", "c"]).build()?, "https://example.com/a/b//c");
    /// # Ok::<(), urigram::BuildError>(())
    /// ```
    pub fn push_segment(self, segment: &str) -> Self {
        self.push_segments([segment])
    }

    /// Adds each of `segments` to the path, as [`push_segment`](Self::push_segment) does.
    pub fn push_segments(mut self, segments: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.draft.push_segments(segments.into_iter());
        self
    }

    /// Removes the last segment of the path, even an empty one, and the `/` before it. The root stays.
    ///
    /// ```
    /// let uri = urigram::Uri::parse("https://example.com/a/b?q").unwrap();
    /// assert_eq!(uri.edit().pop_segment().build()?, "https://example.com/a?q");
    /// assert_eq!(uri.edit().pop_segment().pop_segment().build()?, "https://example.com/?q");
    /// # Ok::<(), urigram::BuildError>(())
    /// ```
    pub fn pop_segment(mut self) -> Self {
        let path = self.draft.buffer.get_bytes(Field::Path);
        let slash = memchr::memrchr(b'/', path);
        let length = slash.map_or(0, |slash| slash.max(1));
        self.draft.keeps_last_segment = slash > Some(0);
        self.draft.buffer.rewrite(Field::Path, length, |_| {});
        self.draft.pushed_start.take_if(|start| *start >= length);
        self
    }
}

impl Draft {
    /// Discards the state of the pushes and pops, after the path was replaced.
    #[inline]
    pub fn reset_segments(&mut self) {
        (self.pushed_start, self.has_dot_segment, self.keeps_last_segment) = (None, false, false);
    }

    fn push_segments(&mut self, segments: impl Iterator<Item = impl AsRef<str>>) {
        let (path, has_host) = (self.buffer.get_bytes(Field::Path), self.buffer.has_host());
        let (old_length, ends_with_slash) = (path.len(), path.last() == Some(&b'/'));
        self.buffer.rewrite(Field::Path, old_length, |output| {
            let start = output.len();
            for segment in segments {
                let (segment, length) = (segment.as_ref(), old_length + output.len() - start);
                self.has_dot_segment |= matches!(segment, "." | "..");
                let needs_slash = match length {
                    0 => has_host,
                    _ => self.keeps_last_segment || !ends_with_slash,
                };
                if needs_slash {
                    output.push('/');
                } else if self.keeps_last_segment {
                    self.error.get_or_insert(BuildError::EmptyFirstSegment);
                }
                self.keeps_last_segment = true;
                self.pushed_start.get_or_insert(length + usize::from(needs_slash));
                Component::Segment.encoder().append(segment, output);
            }
        });
    }

    /// Encodes the scheme's own delimiters in the pushed segments.
    #[inline]
    pub fn encode_pushed_delimiters(&mut self) {
        let delimiters = self.properties.segment_delimiters;
        if let Some(start) = self.pushed_start
            && delimiters.ascii() != CharSet::EMPTY.ascii()
            && let Cow::Owned(encoded) = encode_delimiters(&self.get_path()[start..], delimiters)
        {
            self.replace_path_end(start, &encoded);
        }
    }

    /// Gives a path that would be misread a prefix that keeps it a path.
    #[inline]
    pub fn guard_path(&mut self) {
        let path = self.buffer.get_bytes(Field::Path);
        let has_early_colon = || path.iter().find(|byte| b":/".contains(byte)) == Some(&b':');
        let prefix = match (self.buffer.has_host(), path) {
            (true, [] | [b'/', ..]) => return,
            (true, _) => "/",
            (false, [b'/', b'/', ..]) => "/.",
            (false, _) if !self.buffer.has(Field::Scheme) && has_early_colon() => "./",
            (false, _) => return,
        };
        self.replace_path_end(0, &[prefix, self.get_path()].concat());
    }

    #[inline]
    fn get_path(&self) -> &str {
        self.buffer.get_value(Field::Path).unwrap_or("")
    }

    #[cold]
    #[inline]
    fn replace_path_end(&mut self, start: usize, text: &str) {
        self.buffer.rewrite(Field::Path, start, |output| output.push_str(text));
    }
}
