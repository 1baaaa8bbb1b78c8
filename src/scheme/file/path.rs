//! Between `file` URIs and paths.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use borrow_or_share::Bos;

use super::uri::FileUri;
use crate::encoding::{Component, Encoded, encode, encode_bytes};

/// Why a path and a `file` URI could not be converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathError {
    /// The path is relative, or for Windows has neither a drive nor a share.
    NotAbsolute,
    /// The file is on another machine, which a Unix path cannot say.
    Remote,
    /// A name holds a separator or NUL. On Windows, so does one with `:` or a host such as `.` or `?`.
    ForbiddenCharacter,
    /// A Windows path is not Unicode text.
    NotUnicode,
    /// The host of a Windows share is `localhost`. In a URI that means a local path, not a share.
    LocalShare,
    /// The URI would be longer than [`MAX_INPUT`](crate::MAX_INPUT).
    TooLong,
}

impl fmt::Display for PathError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAbsolute => f.write_str("the path is not absolute; on Windows it needs a drive or a share"),
            Self::Remote => f.write_str("the file is on another host"),
            Self::ForbiddenCharacter => f.write_str("a name holds a path separator, a NUL or another character that would change the path's meaning"),
            Self::NotUnicode => f.write_str("the path is not Unicode text"),
            Self::LocalShare => f.write_str("a share on `localhost` has no file URI, since `file://localhost/` starts a local path"),
            Self::TooLong => f.write_str("the path is too long for a URI"),
        }
    }
}

impl core::error::Error for PathError {}

impl FileUri<String> {
    /// `text` is valid but for its length.
    #[inline]
    fn from_encoded(text: String) -> Result<Self, PathError> {
        Self::try_from(text).map_err(|_| PathError::TooLong)
    }

    /// The URI of an absolute Unix path, whose names need not be UTF-8.
    ///
    /// # Errors
    ///
    /// If `path` is relative, or has a NUL.
    pub fn from_unix_path(path: impl AsRef<[u8]>) -> Result<Self, PathError> {
        let mut path = path.as_ref();
        // Leading slashes count as one, and more would not fit the grammar.
        while path.starts_with(b"//") {
            path = &path[1..];
        }
        match path {
            _ if path.contains(&0) => Err(PathError::ForbiddenCharacter),
            [b'/', ..] => {
                Self::from_encoded(format!("file://{}", encode_bytes(path, Component::Path)))
            }
            _ => Err(PathError::NotAbsolute),
        }
    }

    /// The URI of a Windows path with a drive (`C:\dir`) or a share (`\\host\share`), either of
    /// which may have the prefix `\\?\`.
    ///
    /// # Errors
    ///
    /// If `path` has neither, names a device or a stream, or is a share on `localhost`.
    #[inline]
    pub fn from_windows_path(path: &str) -> Result<Self, PathError> {
        let path = match path.strip_prefix(r"\\?\") {
            Some(verbatim) => verbatim
                .strip_prefix(r"UNC\")
                .map_or(verbatim.into(), |share| format!(r"\\{share}")),
            None => String::from(path),
        };
        let path = path.replace('\\', "/");
        let (host, path) = match path.strip_prefix("//") {
            Some(share) => {
                share.split_once('/').filter(|(_, path)| !path.is_empty() && !path.starts_with('/'))
            }
            None => path.split_once('/').filter(|(drive, _)| is_drive(drive)).map(|_| ("", &*path)),
        }
        .ok_or(PathError::NotAbsolute)?;
        let uri =
            format!("file://{}/{}", encode(host, Component::Host), encode(path, Component::Path));
        let uri = Self::from_encoded(uri)?;
        if !host.is_empty() && uri.is_local() {
            return Err(PathError::LocalShare);
        }
        // This rejects device paths, and all else that would not convert back.
        uri.to_windows_path().map(|_| uri)
    }

    /// The URI of an absolute path on this system.
    ///
    /// # Errors
    ///
    /// As [`from_unix_path`](Self::from_unix_path) or [`from_windows_path`](Self::from_windows_path).
    #[cfg(all(feature = "std", any(unix, windows)))]
    pub fn from_path(path: impl AsRef<std::path::Path>) -> Result<Self, PathError> {
        #[cfg(unix)]
        return Self::from_unix_path(std::os::unix::ffi::OsStrExt::as_bytes(
            path.as_ref().as_os_str(),
        ));
        #[cfg(windows)]
        return Self::from_windows_path(path.as_ref().to_str().ok_or(PathError::NotUnicode)?);
    }
}

#[inline]
fn is_drive(name: &str) -> bool {
    matches!(name.as_bytes(), [letter, b':'] if letter.is_ascii_alphabetic())
}

impl<S: Bos<str>> FileUri<S> {
    /// The Unix path of a local file, as bytes. The query and the fragment are not part of it.
    ///
    /// Dot segments are kept, so to confine a path to a directory, check the result.
    ///
    /// # Errors
    ///
    /// If the file is on another host, or a name has an encoded `/` or NUL.
    pub fn to_unix_path(&self) -> Result<Vec<u8>, PathError> {
        if !self.is_local() {
            return Err(PathError::Remote);
        }
        let mut path = Vec::with_capacity(self.path().len());
        for name in self.segments().map(|segment| Encoded(segment).decode_bytes()) {
            if name.contains(&b'/') || name.contains(&0) {
                return Err(PathError::ForbiddenCharacter);
            }
            path.push(b'/');
            path.extend_from_slice(&name);
        }
        Ok(path)
    }

    /// The Windows path: a drive for a local file, and a share for one on another host.
    ///
    /// Dot segments are kept.
    ///
    /// # Errors
    ///
    /// If a local path has no drive, or a name is not UTF-8, has an encoded `/`, `\` or NUL, or has
    /// a `:` after the drive, which would name a stream.
    pub fn to_windows_path(&self) -> Result<String, PathError> {
        let decode_name = |segment| match Encoded(segment).decode() {
            Ok(name) if name.contains(['/', '\\', '\0']) => Err(PathError::ForbiddenCharacter),
            decoded => decoded.map_err(|_| PathError::NotUnicode),
        };
        let mut names = self.segments().map(decode_name);
        let first = names.next().expect("the path is absolute")?;
        let host = decode_name(self.host_str().unwrap_or(""))?;
        let mut path = match &*first {
            drive if self.is_local() && is_drive(drive) => String::from(drive),
            share if self.is_local() || share.is_empty() => return Err(PathError::NotAbsolute),
            // These two would name a device instead of a host.
            _ if matches!(&*host, "." | "?") => return Err(PathError::ForbiddenCharacter),
            share => format!(r"\\{host}\{share}"),
        };
        for name in names {
            path.extend(["\\", &name?]);
        }
        // Without a separator, a drive means its current directory.
        if is_drive(&path) {
            path.push('\\');
        }
        let drive_length = if self.is_local() { "C:".len() } else { 0 };
        if path[drive_length..].contains(':') {
            Err(PathError::ForbiddenCharacter)
        } else {
            Ok(path)
        }
    }

    /// The path on this system.
    ///
    /// # Errors
    ///
    /// As [`to_unix_path`](Self::to_unix_path) or [`to_windows_path`](Self::to_windows_path).
    #[cfg(all(feature = "std", any(unix, windows)))]
    pub fn to_path(&self) -> Result<std::path::PathBuf, PathError> {
        #[cfg(unix)]
        return Ok(<std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(
            self.to_unix_path()?,
        )
        .into());
        #[cfg(windows)]
        return Ok(self.to_windows_path()?.into());
    }
}
