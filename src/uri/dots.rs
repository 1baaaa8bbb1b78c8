//! Removing `.` and `..` segments: RFC 3986 section 5.2.4.

use alloc::string::String;

use urigram_engine::combinators::chars;
use urigram_engine::vectorized;

/// If `path` starts with a dot segment: whether it is `..`, and the offset after its slash, if it has one.
#[inline(always)]
fn match_dot_segment(path: &[u8]) -> Option<(bool, Option<usize>)> {
    match path {
        [b'.'] => Some((false, None)),
        [b'.', b'.'] => Some((true, None)),
        [b'.', b'/', ..] => Some((false, Some(2))),
        [b'.', b'.', b'/', ..] => Some((true, Some(3))),
        _ => None,
    }
}

vectorized! {
    /// Where the first dot segment of `path` starts.
    pub(super) fn find_dot_segment<'a>(path) -> Option<usize> = |scanner: S| {
        let (mut offset, mut after_slash) = (0, 1);
        while offset < path.len() {
            let [slashes, dots] = scanner.compute_member_masks([&const { chars("/") }, &const { chars(".") }], path, offset);
            let mut starts = dots & (slashes << 1 | after_slash);
            while starts != 0 {
                let start = offset + starts.trailing_zeros() as usize;
                if match_dot_segment(&path[start..]).is_some() {
                    return Some(start);
                }
                starts &= starts - 1;
            }
            (offset, after_slash) = (offset + S::WIDTH, slashes >> (S::WIDTH - 1));
        }
        None
    }
}

/// Appends `path` to the path that starts at `root` in `out`, and applies its dot segments.
///
/// That path must be empty or end in a slash. The RFC moves each slash with the segment after it;
/// moving it with the one before gives the same result, and lets runs without dot segments be copied whole.
#[inline]
pub(super) fn push_without_dot_segments(output: &mut String, root: usize, path: &str) {
    push_above_floor(output, root, path, |_| false);
}

/// Like [`push_without_dot_segments`], but `..` does not remove a drive letter.
#[inline]
pub(super) fn push_file_path(output: &mut String, root: usize, path: &str) {
    push_above_floor(
        output,
        root,
        path,
        |directory| matches!(directory, [b'/', letter, b':'] | [b'/', letter, b'%', b'3', b'A'] if letter.is_ascii_alphabetic()),
    );
}

/// `..` has no effect in a directory for which `is_floor` holds.
#[inline(always)]
fn push_above_floor(
    output: &mut String,
    root: usize,
    mut path: &str,
    is_floor: impl Fn(&[u8]) -> bool,
) {
    loop {
        while let Some((is_parent, next)) = match_dot_segment(path.as_bytes()) {
            if is_parent && output.len() > root {
                let directory = &output.as_bytes()[root..output.len() - 1];
                match directory.iter().rposition(|&byte| byte == b'/') {
                    _ if is_floor(directory) => {}
                    Some(slash) => output.truncate(root + slash + 1),
                    // The RFC's algorithm leaves a root here, even if the path had none.
                    None => output.replace_range(root.., "/"),
                }
            }
            path = next.map_or("", |next| &path[next..]);
        }
        let Some(dots) = find_dot_segment(path.as_bytes()) else { return output.push_str(path) };
        output.push_str(&path[..dots]);
        path = &path[dots..];
    }
}

/// Keeps a path at `root` that has no authority before it from being read as one.
#[inline]
pub(super) fn guard_double_slash(output: &mut String, root: usize) {
    if output.as_bytes()[root..].starts_with(b"//") {
        output.insert_str(root, "/.");
    }
}
