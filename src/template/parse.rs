//! The template type.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use borrow_or_share::{BorrowOrShare, Bos};
use urigram_engine::{HasCharSet, NamedRule};

use super::item::{Item, parse_items};
use crate::diagnostics::descriptor::error_descriptors;
use crate::diagnostics::error::{Error, check_length};
use crate::diagnostics::failure::Failure;
use crate::diagnostics::template::diagnose_template;
use crate::rules::rfc6570::syntax::{op_reserve, uri_template};
use crate::text::mask::mask_secrets;

error_descriptors! {
    RESERVED_OPERATOR BadTemplate "RFC 6570 section 2.2":
        "this operator is reserved for future extensions; expected `+`, `#`, `.`, `/`, `;`, `?`, `&` \
         or a variable name";
}

/// A valid URI template.
///
/// `S` holds the text: `&str` borrows it, and `String` owns it. `Debug` masks secrets.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Template<S> {
    text: S,
    pub(super) items: Vec<Item>,
}

impl<'a> Template<&'a str> {
    /// Parses all of `text`. It allocates a table of the variables, so that expansion parses nothing.
    ///
    /// ```
    /// use urigram::template::Template;
    ///
    /// assert!(Template::parse("/search{?q,page}").is_ok());
    /// assert_eq!(Template::parse("/search{?q").unwrap_err().span(), 7..10);
    /// ```
    ///
    /// # Errors
    ///
    /// If `text` does not match the rule `URI-Template`, has an operator that is reserved for future
    /// extensions, or is longer than [`MAX_INPUT`](crate::MAX_INPUT).
    #[inline]
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        let (rule, bytes) = (uri_template::INFO, text.as_bytes());
        check_length(rule, bytes)?;
        let items = parse_items(text).ok_or_else(|| {
            diagnose_template(Failure::explain::<uri_template>(rule, bytes), bytes)
        })?;
        if let Some(item) = items.iter().find(|item| has_reserved_operator(item)) {
            let name_start = item.get_name_range().start;
            return Err(Error::new(
                &RESERVED_OPERATOR,
                op_reserve::INFO,
                name_start - 1..name_start,
            ));
        }
        Ok(Self { text, items })
    }

    /// Like [`parse`](Self::parse), but does not explain a rejection, and so links less code.
    #[inline]
    pub fn try_parse(text: &'a str) -> Option<Self> {
        check_length(uri_template::INFO, text.as_bytes()).ok()?;
        let items = parse_items(text)?;
        (!items.iter().any(has_reserved_operator)).then_some(Self { text, items })
    }
}

#[inline]
fn has_reserved_operator(item: &Item) -> bool {
    item.operator.is_some_and(|byte| op_reserve::CHAR_SET.contains_byte(byte))
}

impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> Template<S> {
    /// The text, as written.
    pub fn as_str(&'i self) -> &'o str {
        self.text.borrow_or_share()
    }

    /// The name of each variable, in the order of the text and with any repetitions.
    ///
    /// ```
    /// let template = urigram::template::Template::parse("/{id:2}/{id}{?tags*}")?;
    /// assert!(template.iter_variable_names().eq(["id", "id", "tags"]));
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub fn iter_variable_names(&'i self) -> impl Iterator<Item = &'o str> + Clone {
        let text = self.as_str();
        self.items.iter().map(|item| &text[item.get_name_range()]).filter(|name| !name.is_empty())
    }
}

impl<S: Into<String>> Template<S> {
    /// The owned form. It copies the text only if it was borrowed.
    pub fn into_owned(self) -> Template<String> {
        Template { text: self.text.into(), items: self.items }
    }
}

impl FromStr for Template<String> {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        Template::parse(text).map(Template::into_owned)
    }
}

impl TryFrom<String> for Template<String> {
    type Error = Error;

    #[inline]
    fn try_from(text: String) -> Result<Self, Error> {
        let items = Template::parse(&text)?.items;
        Ok(Self { text, items })
    }
}

impl<S: Bos<str>> AsRef<str> for Template<S> {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl<S: Bos<str>> fmt::Display for Template<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl<S: Bos<str>> fmt::Debug for Template<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Template").field(&mask_secrets(self.as_str())).finish()
    }
}
