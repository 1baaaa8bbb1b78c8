//! The kinds of error, and their stable codes.

macro_rules! error_kinds {
    ($($variant:ident $code:literal: $description:literal,)+) => {
        /// The likely cause of an [`Error`](crate::Error).
        ///
        /// Each kind has a stable [`code`](Self::code). Later releases may add kinds.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ErrorKind {
            $(#[doc = concat!("`", $code, "`. ", $description)] $variant,)+
        }

        impl ErrorKind {
            /// Every kind.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The stable name of this kind, such as `bad-port`.
            pub const fn code(self) -> &'static str {
                match self {
                    $(Self::$variant => $code,)+
                }
            }

            /// One sentence that holds for every error of this kind.
            pub const fn description(self) -> &'static str {
                match self {
                    $(Self::$variant => $description,)+
                }
            }
        }
    };
}

error_kinds! {
    TooLong "too-long": "The input, or a part of it, exceeds a limit.",
    Empty "empty": "The input is empty.",
    EndsEarly "ends-early": "The input ends before it is complete.",
    Unexpected "unexpected": "The grammar does not allow this character here.",
    OuterSpace "outer-space": "White space precedes or follows the URI.",
    Wrapped "wrapped": "Quotes or angle brackets enclose the URI.",
    WindowsPath "windows-path": "The input is a Windows path.",
    MissingScheme "missing-scheme": "There is no scheme.",
    BadScheme "bad-scheme": "The scheme has a character that no scheme can have.",
    WrongScheme "wrong-scheme": "The scheme is not one that the type or the rule takes.",
    ColonInFirstSegment "colon-in-first-segment": "A relative reference has a `:` before its first `/`.",
    Space "space": "There is a space.",
    NonAscii "non-ascii": "A URI has a character beyond ASCII.",
    NotInIri "not-in-iri": "An IRI has a character that RFC 3987 does not allow there.",
    Invisible "invisible": "There is an invisible or bidirectional formatting character.",
    NotUtf8 "not-utf8": "The input, or its escapes, are not UTF-8.",
    Control "control": "There is a control character.",
    BadEscape "bad-escape": "A `%` is not followed by two hex digits.",
    Bracket "bracket": "A square bracket does not enclose an IP address.",
    UnsafeCharacter "unsafe-character": "There is a character such as `|` or `{` that must be percent-encoded.",
    Backslash "backslash": "There is a backslash.",
    SecondHash "second-hash": "There is a `#` inside the fragment.",
    SecondAt "second-at": "There is a second `@` in the authority.",
    Userinfo "userinfo": "The scheme does not allow userinfo.",
    MissingSlashes "missing-slashes": "The scheme needs `//` before its host.",
    EmptyHost "empty-host": "The scheme needs a host.",
    BadHost "bad-host": "A host name decodes to a character that no name can have.",
    NumericHost "numeric-host": "Clients read the host as an IPv4 address, but it is not written as one.",
    BadDomain "bad-domain": "The host is not a valid internationalised domain name.",
    Ipv6WithoutBrackets "ipv6-without-brackets": "An IPv6 address is not in square brackets.",
    Ipv6Zone "ipv6-zone": "An IPv6 address has a zone.",
    Ipv6TooManyGroups "ipv6-too-many-groups": "An IPv6 address has too many groups.",
    BadIpv6 "bad-ipv6": "An IPv6 address is malformed in another way.",
    BadPort "bad-port": "The port has a character that is not a digit.",
    PortTooLarge "port-too-large": "The port is above 65535.",
    Query "query": "The scheme does not allow a query.",
    Fragment "fragment": "The scheme does not allow a fragment.",
    BadFtpType "bad-ftp-type": "An `ftp` path has a `;` that starts no transfer type.",
    BadFilePath "bad-file-path": "A `file` URI has no absolute path.",
    BadFileHost "bad-file-host": "A `file` URI has a user, a port or a drive in place of its host.",
    BadAddress "bad-address": "A `mailto` URI has a malformed address.",
    BadHeader "bad-header": "A `mailto` URI has a malformed or repeated header field.",
    BadNumber "bad-number": "A `tel` URI has a malformed number.",
    NoPhoneContext "no-phone-context": "A local telephone number has no `phone-context`.",
    BadParameter "bad-parameter": "A `tel` parameter is malformed, or not allowed with this number.",
    RepeatedParameter "repeated-parameter": "A `tel` parameter appears twice.",
    BadData "bad-data": "A `data` URI has no comma.",
    BadMediaType "bad-media-type": "A `data` URI has a malformed media type.",
    BadBase64 "bad-base64": "The base64 content of a `data` URI does not decode.",
    BadNid "bad-nid": "A URN has a malformed namespace identifier.",
    BadNss "bad-nss": "A URN has no valid namespace-specific string.",
    BadUrnComponent "bad-urn-component": "A `?` in a URN starts no r-component or q-component.",
    BadIsbn "bad-isbn": "An ISBN is malformed.",
    BadIssn "bad-issn": "An ISSN is malformed.",
    BadIsan "bad-isan": "An ISAN is malformed.",
    BadUuid "bad-uuid": "A UUID is malformed.",
    BadOid "bad-oid": "An OID is malformed.",
    CheckDigit "check-digit": "An ISBN, ISSN or ISAN has the wrong check digit.",
    WrongForm "wrong-form": "The form of an HTTP request target does not suit its method.",
    BadTemplate "bad-template": "A URI template has a malformed expression, or a reserved operator.",
    BadTemplateValue "bad-template-value": "A template variable with a prefix modifier has a list or a map as its value.",
    SchemeNotAllowed "scheme-not-allowed": "The policy does not allow the scheme.",
    HostNotPublic "host-not-public": "The policy requires a public host.",
    HostNotAllowed "host-not-allowed": "The policy denies the host, or does not list it as allowed.",
    PortNotAllowed "port-not-allowed": "The policy does not allow the port.",
    BadHostPattern "bad-host-pattern": "A host pattern for a policy is malformed.",
    UndefinedTemplateVariable "undefined-template-variable": "A variable is undefined in a strict expansion of a template.",
    BadEdit "bad-edit": "A builder could not make an edit. The error has no offset.",
    SchemeSpecific "scheme-specific": "A check of one scheme failed. The error has a code of that scheme's own.",
}
