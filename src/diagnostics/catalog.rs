//! The errors that any URI can have. Each scheme declares its own beside its typed URI.

use urigram_engine::{HasCharSet, Syntax};

use super::descriptor::{Fix, error_descriptors};
use crate::rules::rfc3986::syntax::pct_encoded;
use crate::rules::rfc3987::syntax::ucschar;
use crate::text::printable::is_hidden;

pub(super) fn is_unsafe(byte: u8) -> bool {
    b"|{}^\"<>`".contains(&byte)
}

pub(super) fn starts_with_malformed_escape(text: &[u8]) -> bool {
    text.starts_with(b"%") && pct_encoded::find_prefix_length(text).is_none()
}

/// A character that is invisible, or that marks lost data, needs a person's decision.
fn is_encodable_non_ascii(character: char) -> bool {
    !character.is_ascii() && character != char::REPLACEMENT_CHARACTER && !is_hidden(character)
}

error_descriptors! {
    TOO_LONG TooLong "": "the input reaches the limit of 4 GiB";
    TOO_LONG_FOR_TREE TooLong "": "the input is longer than 1 MiB, the limit for a tree";
    EMPTY Empty "": "the input is empty; expected {expected}";
    ENDS_EARLY EndsEarly "": "the input ends too soon; expected {expected}";
    UNEXPECTED Unexpected "": "unexpected {character}; expected {expected}";
    UNEXPECTED_NON_ASCII Unexpected "": "unexpected {character}, which is not ASCII; expected {expected}";
    UNEXPECTED_DELIMITER Unexpected "":
        "unexpected {character} (as data it is written `{escape}`); expected {expected}";
    UNEXPECTED_ESCAPE Unexpected "": "unexpected `{escape}`, which stands for {meaning}, in <{name}>";
    UNEXPECTED_NON_ASCII_ESCAPE Unexpected "": "unexpected escape of a byte outside ASCII in <{name}>";

    OUTER_SPACE OuterSpace "RFC 3986 appendix C":
        "white space before or after a URI is not part of it" => Fix::Replace("");
    WRAPPED Wrapped "RFC 3986 appendix C":
        "the quotes or angle brackets around a URI are not part of it" => Fix::Unwrap;
    WINDOWS_PATH WindowsPath "RFC 8089 appendix E.2":
        "this is a Windows path; as a URI it starts with `file:` and has forward slashes"
        => Fix::WindowsPath;
    UNC_PATH WindowsPath "RFC 8089 appendix E.3":
        "this looks like a Windows share; as a URI it is `file://host/share`";

    RELATIVE MissingScheme "RFC 3986 section 4.2":
        "there is no scheme such as `https:`; this must be an absolute URI, not a relative reference";
    BARE_HOST MissingScheme "RFC 3986 section 4.5":
        "a host name is not a URI without a scheme such as `https://`"
        => Fix::Surround("https://", "");
    SCP_ADDRESS MissingScheme "RFC 3986 section 3":
        "this is Git's and scp's `user@host:path`, which is not a URI; write `ssh://user@host/path`";
    SCP_ADDRESS_AS_REFERENCE ColonInFirstSegment "RFC 3986 section 4.2": SCP_ADDRESS.message;
    SEVERAL_HOSTS BadPort "RFC 3986 section 3.2":
        "this connection string lists several hosts, but a URI has only one host and port";
    BAD_SCHEME BadScheme "RFC 3986 section 3.1":
        "a scheme is a letter followed by letters, digits, `+`, `-` or `.`";
    HAS_SCHEME ColonInFirstSegment "RFC 3986 section 4.2":
        "this starts with a scheme, so it is not a relative reference or a relative path";
    EARLY_COLON ColonInFirstSegment "RFC 3986 section 4.2":
        "the first segment of a relative path cannot hold `:`; start the path with `./`";

    SPACE Space "RFC 3986 section 2":
        "a space is not allowed; as data it is written `%20`"
        => Fix::Encode(|rest| rest.starts_with(' '));
    SPACE_NOT_DATA Space "RFC 3986 section 2": "a space is not allowed; expected {expected}";
    NON_ASCII NonAscii "RFC 3986 section 2.5":
        "a URI holds only ASCII; percent-encode this text, or check it as an IRI (rule `IRI`)"
        => Fix::Encode(|rest| rest.starts_with(is_encodable_non_ascii));
    NON_ASCII_IN_PART NonAscii "RFC 3986 section 2.5":
        "a URI holds only ASCII; percent-encode this text"
        => Fix::Encode(|rest| rest.starts_with(is_encodable_non_ascii));
    NOT_IN_IRI NotInIri "RFC 3987 section 2.2":
        "even in an IRI, this character must be percent-encoded here"
        => Fix::Encode(|rest| {
            rest.starts_with(|first| is_encodable_non_ascii(first) && !ucschar::CHAR_SET.contains(first))
        });
    HIDDEN Invisible "RFC 3986 section 2": "there is an invisible character here; remove it";
    NOT_UTF8 NotUtf8 "RFC 3629 section 3":
        "these bytes are not UTF-8 text; the input may be in another encoding";
    REPLACEMENT_CHARACTER NotUtf8 "RFC 3986 section 2.5":
        "this is U+FFFD, which marks text that was lost in decoding; check the source's encoding";
    CONTROL Control "RFC 3986 section 2": "a tab or other control character is not allowed";
    LINE_BREAK Control "RFC 3986 section 2":
        "a line break (CR or LF) is not allowed inside a URI";
    NUL Control "RFC 3986 section 2":
        "a NUL byte is not allowed; the text may be UTF-16 without a byte order mark";
    MALFORMED_ESCAPE BadEscape "RFC 3986 section 2.4":
        "`%` must be followed by two hex digits; a percent sign itself is written `%25`"
        => Fix::Encode(|rest| starts_with_malformed_escape(rest.as_bytes()));
    BRACKET Bracket "RFC 3986 section 3.2.2":
        "{character} may only enclose an IP address; as data it is written `{escape}`"
        => Fix::Encode(|rest| rest.starts_with(['[', ']']));
    UNSAFE UnsafeCharacter "RFC 3986 section 2":
        "{character} is not allowed; as data it is written `{escape}`"
        => Fix::Encode(|rest| rest.bytes().next().is_some_and(is_unsafe));
    LEGACY_BRACKET Bracket "RFC 1738 section 2.2":
        "{character} is not allowed, even around an IP address; as data it is written `{escape}`"
        => Fix::Encode(|rest| rest.starts_with(['[', ']']));
    BACKSLASH Backslash "RFC 3986 section 3.3":
        "a backslash is not allowed; write `/` to separate segments, or `%5C` for data";
    BACKSLASH_AS_DATA Backslash "RFC 3986 section 2":
        "a backslash is not allowed; as data it is written `%5C`"
        => Fix::Encode(|rest| rest.starts_with('\\'));
    SECOND_HASH SecondHash "RFC 3986 section 3.5":
        "only one `#` is allowed; inside a fragment it is written `%23`"
        => Fix::Encode(|rest| rest.starts_with('#'));

    SPACE_IN_HOST Space "RFC 3986 section 3.2.2": "a host cannot hold a space";
    UNSAFE_IN_HOST UnsafeCharacter "RFC 3986 section 3.2.2": "a host cannot hold {character}";
    SECOND_AT SecondAt "RFC 3986 section 3.2.1":
        "only one `@` may precede the host; in a user name or password it is written `%40`";
    BAD_PORT BadPort "RFC 3986 section 3.2.3": "a port may hold only digits";
    PORT_OR_PASSWORD BadPort "RFC 3986 section 3.2":
        "what follows the `:` is not a port; if it is a password, encode any `/`, `?` or `#` in it";
    BARE_IPV6 Ipv6WithoutBrackets "RFC 3986 section 3.2.2":
        "an IPv6 address must stand in square brackets" => Fix::Surround("[", "]");
    BARE_IPV6_OR_PORT Ipv6WithoutBrackets "RFC 3986 section 3.2.2":
        "an IPv6 address must stand in square brackets, with any port after them";
    IPV6_ZONE Ipv6Zone "RFC 9844":
        "a zone such as `%eth0` is not part of URI syntax";
    IPV6_TOO_LONG Ipv6TooManyGroups "RFC 3986 section 3.2.2":
        "too many groups: an IPv6 address has eight, or at most seven with `::`";
    IPV6_TWO_ELISIONS BadIpv6 "RFC 3986 section 3.2.2": "an IPv6 address may have only one `::`";
    BAD_IPV6_START BadIpv6 "RFC 3986 section 3.2.2":
        "square brackets enclose an IPv6 address, which starts with a hex digit or `::`";
    IPV6_OCTET_LEADING_ZERO BadIpv6 "RFC 3986 section 3.2.2":
        "a number of the IPv4 address inside this IPv6 address has a leading zero";
    IPV6_OCTET_TOO_LARGE BadIpv6 "RFC 3986 section 3.2.2":
        "a number of the IPv4 address inside this IPv6 address is above 255";
    BAD_IPV6 BadIpv6 "RFC 3986 section 3.2.2":
        "this is not an IPv6 address; expected {expected}";
    UNCLOSED_BRACKET BadIpv6 "RFC 3986 section 3.2.2": "this `[` has no closing `]`";
    LATE_BRACKET BadIpv6 "RFC 3986 section 3.2.2":
        "the host ends at the first `/`, `?` or `#`, so no `]` after that closes this `[`";
    UNCLOSED_ADDRESS BadIpv6 "RFC 3986 section 3.2.2":
        "this IPv6 address needs a closing `]` at its end" => Fix::Surround("", "]");
    PORT_TOO_LARGE PortTooLarge "RFC 6335 section 6": "a TCP port cannot be above 65535";
}
