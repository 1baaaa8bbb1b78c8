//! `ftp`: RFC 1738 section 3.2, over RFC 3986's characters.

use alloc::boxed::Box;

use borrow_or_share::BorrowOrShare;
use urigram_engine::combinators::chars;
use urigram_engine::inlining::AnyText;

use crate::diagnostics::descriptor::{Cause, error_descriptors};
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::encoding::Encoded;
use crate::rules::ftp::syntax::ftp_uri;
use crate::rules::parts::FtpPart;
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::{Detail, LazyDetail};
use crate::scheme::server;
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::starts_with_slash;
use crate::text::split::LenientParts;
use crate::typed_uri;

const FTP: SchemeDefinition = SchemeDefinition::new("ftp")
    .with_specification("RFC 1738")
    .with_link_test(starts_with_slash)
    .with_labelled_rules(&["ftp-user", "ftp-password", "ftp-segment", "ftptype"])
    .with_default_port(21)
    .with_segment_delimiters(&chars(";"));

typed_uri! {
    /// An `ftp` URI: RFC 1738's structure over RFC 3986's characters and hosts, with an optional
    /// fragment. Its host and port are checked as [`HttpUri`](crate::HttpUri)'s are. Without a
    /// [`user`](crate::Identifier::user), a client logs in as `anonymous`.
    ///
    /// ```
    /// use urigram::{FtpUri, scheme::TransferType};
    ///
    /// let uri = FtpUri::parse("ftp://anna@example.com/%2Fetc/motd;type=a")?;
    /// assert_eq!(uri.directories().next().unwrap().decode()?, "/etc");
    /// assert_eq!(uri.file_name().unwrap(), "motd");
    /// assert_eq!(uri.transfer_type(), Some(TransferType::Ascii));
    /// assert!(FtpUri::parse("ftp://example.com/a?b").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct FtpUri {
        schemes: [ftp_uri => FTP],
        parts: FtpPart,
        single_pass: AnyText,
    }
}

error_descriptors! {
    QUERY Query "RFC 1738 section 3.2.2": "an ftp URI has no query; a `?` in a name is written `%3F`";
    BAD_TYPE BadFtpType "RFC 1738 section 3.2.2":
        "a `;` starts `;type=a`, `;type=i` or `;type=d`; in a name it is written `%3B`";
}

/// How an FTP client is to fetch a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TransferType {
    /// `;type=a`: as text.
    Ascii,
    /// `;type=i`: as bytes.
    Image,
    /// `;type=d`: list it as a directory.
    Directory,
}

/// All but the last of `names`, which matched `ftp-path`.
#[inline]
fn iter_directories(names: &str) -> impl Iterator<Item = Encoded<'_>> {
    names
        .rsplit_once('/')
        .into_iter()
        .flat_map(|(directories, _)| directories.split('/'))
        .map(Encoded)
}

server::impl_server_methods!(FtpUri, "ftp");

impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> FtpUri<S> {
    /// The port that is written, or else 21.
    pub fn effective_port(&'i self) -> u16 {
        server::get_effective_port(&self.uri.borrowed(), self.get_properties())
    }

    /// The directories to enter in turn, starting from the login directory.
    ///
    /// A decoded name can hold any byte. Check it for line breaks before you send it in a command.
    pub fn directories(&'i self) -> impl Iterator<Item = Encoded<'o>> + use<'o, S> {
        iter_directories(self.get_part(FtpPart::Names).unwrap_or(""))
    }

    /// The last name in the path, unless it is empty.
    pub fn file_name(&'i self) -> Option<Encoded<'o>> {
        self.get_part(FtpPart::Names)?
            .rsplit('/')
            .next()
            .filter(|name| !name.is_empty())
            .map(Encoded)
    }

    /// The transfer type, if one is written.
    pub fn transfer_type(&'i self) -> Option<TransferType> {
        Some(match self.get_part(FtpPart::TypeCode)? {
            "a" | "A" => TransferType::Ascii,
            "i" | "I" => TransferType::Image,
            _ => TransferType::Directory,
        })
    }
}

impl<'a> Scheme<'a> for FtpUri<&'a str> {
    #[inline(always)]
    fn passes_quick_check(&self) -> bool {
        server::has_plain_server(self.reference())
    }

    fn validate_semantics(&self) -> Result<(), Error> {
        server::validate(self)
    }

    fn diagnose_failure(failure: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
        let offset = failure.offset;
        if text.get(offset) == Some(&b'?') && failure.expected.allows_end() {
            return Some((&QUERY, offset..text.len()));
        }
        match (parts.path.start..offset).find(|&start| text[start] == b';') {
            Some(semicolon) if offset <= parts.path.end => Some((&BAD_TYPE, semicolon..text.len())),
            _ => server::diagnose_missing_slashes(text, parts),
        }
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        let code = self.transfer_type().map(|kind| match kind {
            TransferType::Ascii => "a",
            TransferType::Image => "i",
            TransferType::Directory => "d",
        });
        [
            ("user", self.user().into()),
            ("effective_port", self.effective_port().into()),
            (
                "directories",
                LazyDetail::from_list(self.get_part(FtpPart::Names).unwrap_or(""), |names| {
                    Box::new(iter_directories(names).map(Detail::from))
                }),
            ),
            ("file_name", self.file_name().into()),
            ("transfer_type", code.into()),
        ]
    }
}
