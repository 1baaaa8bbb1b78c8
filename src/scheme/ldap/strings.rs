//! The syntax of the decoded fields of an LDAP URL: RFC 4512 section 1.4, RFC 4514 and RFC 4515.
//!
//! These are not combinators, since a filter is recursive and any character may be an escape. They
//! decode as they read, and so do not allocate.

use core::iter::Peekable;

use crate::encoding::iter_decoded_bytes;
use crate::scheme::text_parts::decodes_to_utf8;

/// Bounds the recursion, and so the stack.
const MAX_FILTER_DEPTH: usize = 64;

/// Decoded bytes. Each `read_` method returns whether they continue with its rule, and after
/// `false` the position is unspecified.
struct Reader<I: Iterator<Item = u8>>(Peekable<I>);

fn create_reader(text: &str) -> Reader<impl Iterator<Item = u8> + Clone> {
    Reader(iter_decoded_bytes(text.as_bytes()).peekable())
}

pub(super) fn is_oid(text: &str) -> bool {
    let mut reader = create_reader(text);
    reader.read_oid() && reader.is_at_end()
}

/// An `attributeSelector`, with the `+` of RFC 3673 and the `@class` of RFC 4529.
pub(super) fn is_selector(text: &str) -> bool {
    let mut reader = create_reader(text);
    let is_wildcard = reader.skip_any_of(b"*+");
    if !is_wildcard {
        reader.skip_any_of(b"@");
    }
    (is_wildcard || reader.read_attribute()) && reader.is_at_end()
}

/// `distinguishedName`, in which `,` joins the components and `+` the pairs of one component.
pub(super) fn is_distinguished_name(text: &str) -> bool {
    let mut reader = create_reader(text);
    while reader.read_oid() && reader.skip_any_of(b"=") && reader.read_attribute_value() {
        if !reader.skip_any_of(b",+") {
            return reader.is_at_end() && decodes_to_utf8(text);
        }
    }
    text.is_empty()
}

pub(super) fn is_filter(text: &str) -> bool {
    let mut reader = create_reader(text);
    reader.read_filter(MAX_FILTER_DEPTH) && reader.is_at_end() && decodes_to_utf8(text)
}

fn is_keychar(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'-'
}

impl<I: Iterator<Item = u8> + Clone> Reader<I> {
    fn is_at_end(&mut self) -> bool {
        self.0.peek().is_none()
    }

    fn starts_with(&mut self, byte: u8) -> bool {
        self.0.peek() == Some(&byte)
    }

    /// Skips the next byte if it is one of `bytes`, and returns whether it was.
    #[inline]
    fn skip_any_of<const N: usize>(&mut self, bytes: &[u8; N]) -> bool {
        self.0.next_if(|byte| bytes.contains(byte)).is_some()
    }

    /// Returns the number of skipped bytes.
    fn skip_while(&mut self, predicate: impl Fn(&u8) -> bool + Copy) -> usize {
        core::iter::from_fn(|| self.0.next_if(predicate)).count()
    }

    /// `hexpair = HEX HEX`
    fn read_hex_pair(&mut self) -> bool {
        (0..2).all(|_| self.0.next_if(u8::is_ascii_hexdigit).is_some())
    }

    /// `oid = descr / numericoid`
    fn read_oid(&mut self) -> bool {
        if self.0.peek().is_some_and(u8::is_ascii_alphabetic) {
            return self.skip_while(is_keychar) > 0;
        }
        let mut has_dot = false;
        while self.skip_any_of(b"0") || self.skip_while(u8::is_ascii_digit) > 0 {
            if !self.skip_any_of(b".") {
                return has_dot;
            }
            has_dot = true;
        }
        false
    }

    /// `attributedescription = oid *( ";" 1*keychar )`
    fn read_attribute(&mut self) -> bool {
        let mut is_valid = self.read_oid();
        while is_valid && self.skip_any_of(b";") {
            is_valid = self.skip_while(is_keychar) > 0;
        }
        is_valid
    }

    /// `attributeValue = string / hexstring`
    fn read_attribute_value(&mut self) -> bool {
        if self.skip_any_of(b"#") {
            let digit_count = self.skip_while(u8::is_ascii_hexdigit);
            return digit_count > 0 && digit_count.is_multiple_of(2);
        }
        let (starts_with_space, mut ends_with_space) = (self.starts_with(b' '), false);
        while let Some(byte) =
            self.0.next_if(|byte| !matches!(byte, 0 | b'"' | b'+' | b',' | b';' | b'<' | b'>'))
        {
            if byte == b'\\' && !self.skip_any_of(b"\\\"+,;<> #=") && !self.read_hex_pair() {
                return false;
            }
            ends_with_space = byte == b' ';
        }
        !starts_with_space && !ends_with_space
    }

    /// `filter = "(" ( and / or / not / item ) ")"`. RFC 4526 lets a list be empty.
    fn read_filter(&mut self, max_depth: usize) -> bool {
        if max_depth == 0 || !self.skip_any_of(b"(") {
            return false;
        }
        let mut is_valid = true;
        if self.skip_any_of(b"&|") {
            while is_valid && self.starts_with(b'(') {
                is_valid = self.read_filter(max_depth - 1);
            }
        } else if self.skip_any_of(b"!") {
            is_valid = self.read_filter(max_depth - 1);
        } else {
            is_valid = self.read_item();
        }
        is_valid && self.skip_any_of(b")")
    }

    /// `item = simple / present / substring / extensible`
    fn read_item(&mut self) -> bool {
        let has_attribute = !self.starts_with(b':');
        if has_attribute && !self.read_attribute() {
            return false;
        }
        if self.skip_any_of(b"=") {
            while self.read_assertion_value() {
                if !self.skip_any_of(b"*") {
                    return true;
                }
            }
            return false;
        }
        let has_operator = self.skip_any_of(b"~<>")
            || self.skip_any_of(b":") && self.read_match_options(has_attribute);
        has_operator && self.skip_any_of(b"=") && self.read_assertion_value()
    }

    /// `[ "dn:" ] [ oid ":" ]`, between the first `:` of `extensible` and its `=`.
    fn read_match_options(&mut self, has_attribute: bool) -> bool {
        let has_dn = self.0.clone().take(3).map(|byte| byte.to_ascii_lowercase()).eq(*b"dn:");
        if has_dn {
            self.0.nth(2);
        }
        match self.starts_with(b'=') {
            // Without an attribute, `dn` is the name of the matching rule.
            true => has_attribute || has_dn,
            false => self.read_oid() && self.skip_any_of(b":"),
        }
    }

    /// `assertionvalue = *( normal / escaped )`
    fn read_assertion_value(&mut self) -> bool {
        loop {
            self.skip_while(|byte| !b"\0()*\\".contains(byte));
            if !self.skip_any_of(b"\\") {
                return true;
            }
            if !self.read_hex_pair() {
                return false;
            }
        }
    }
}
