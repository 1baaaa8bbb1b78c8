//! Expansion: RFC 6570 section 3.

use alloc::string::String;

use borrow_or_share::BorrowOrShare;
use urigram_engine::{CharSet, HasCharSet, NamedRule, Syntax};

use super::item::Item;
use super::parse::Template;
use super::variables::{Value, Variables};
use crate::diagnostics::descriptor::error_descriptors;
use crate::diagnostics::error::Error;
use crate::encoding::{Encoder, decode_first_char};
use crate::rules::rfc3986::syntax::{pct_encoded, reserved, unreserved};
use crate::rules::rfc6570::syntax::{prefix, varname};

error_descriptors! {
    PREFIX_OF_COMPOSITE BadTemplateValue "RFC 6570 section 2.4.1":
        "this variable has a prefix modifier, so its value must be a string, not a list or a map";
    UNDEFINED UndefinedTemplateVariable "RFC 6570 section 2.3":
        "this variable is undefined: it is not set, or its value is an empty list or map";
}

/// What `+`, `#` and literal text copy to the result.
const URI_CHARACTERS: &CharSet =
    &unreserved::CHAR_SET.union(*reserved::CHAR_SET).union(CharSet::ESCAPES);

/// The capacity that the result has for values, before it must grow.
const INITIAL_VALUE_CAPACITY: usize = 64;

/// How an operator expands its variables: a column of the table in appendix A.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub first: Option<char>,
    pub separator: char,
    /// Whether a value follows its variable's name.
    pub is_named: bool,
    /// Whether `=` follows a name whose value is empty.
    pub is_form: bool,
    pub allows_reserved: bool,
}

impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> Template<S> {
    /// Replaces each expression with the values of its variables. An undefined variable is omitted.
    ///
    /// The result is ASCII, but RFC 6570 does not make it a valid URI: `{+a}` can put a `[` in a
    /// path. Pass it to [`parse`](crate::parse) where that matters.
    ///
    /// ```
    /// use urigram::template::{Template, Variables};
    ///
    /// let variables = Variables::new().with("id", 1234).with("tags", ["a b", "c"]);
    /// assert_eq!(Template::parse("/{id:2}{?tags*,page}")?.expand(&variables)?, "/12?tags=a%20b&tags=c");
    /// assert!(Template::parse("{tags:2}")?.expand(&variables).is_err());
    /// # Ok::<(), urigram::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a variable with a prefix modifier, such as `{tags:2}`, has a list or a map as its value.
    pub fn expand(&'i self, variables: &Variables) -> Result<String, Error> {
        expand_items(self.as_str(), &self.items, |_, name| variables.get(name))
    }

    /// Like [`expand`](Self::expand), but every variable must be defined.
    ///
    /// ```
    /// use urigram::template::{Template, Variables};
    ///
    /// let template = Template::parse("/users/{id}")?;
    /// assert_eq!(template.expand_strict(&Variables::new().with("id", 7))?, "/users/7");
    /// assert_eq!(template.expand_strict(&Variables::new().with("ID", 7)).unwrap_err().span(), 8..10);
    /// # Ok::<(), urigram::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As `expand`, and if a variable is not set, or is an empty list or map.
    pub fn expand_strict(&'i self, variables: &Variables) -> Result<String, Error> {
        let is_undefined = |name| !variables.get(name).is_some_and(Value::is_defined);
        let mut spans = self.items.iter().map(Item::get_name_range).filter(|span| !span.is_empty());
        match spans.find(|span| is_undefined(&self.as_str()[span.clone()])) {
            Some(span) => Err(Error::new(&UNDEFINED, varname::INFO, span)),
            None => self.expand(variables),
        }
    }
}

/// `get_value` takes the index of one of `items`, and the name of its variable.
#[inline]
pub(super) fn expand_items<'v>(
    template: &str,
    items: &[Item],
    get_value: impl Fn(usize, &str) -> Option<&'v Value>,
) -> Result<String, Error> {
    let mut output = String::with_capacity(template.len() + INITIAL_VALUE_CAPACITY);
    let (mut style, mut delimiter) = (Style::from_operator(b'{'), None);
    for (index, item) in items.iter().enumerate() {
        match &template[item.get_literal_range()] {
            "" => {}
            literal if literal.is_ascii() => output.push_str(literal),
            literal => push_reserved(literal, &mut output),
        }
        if let Some(operator) = item.operator {
            style = Style::from_operator(operator);
            delimiter = style.first;
        }
        let name = &template[item.get_name_range()];
        if name.is_empty() {
            break;
        }
        let Some(value) = get_value(index, name).filter(|value| value.is_defined()) else {
            continue;
        };
        if let Some(delimiter) = delimiter.replace(style.separator) {
            output.push(delimiter);
        }
        match (value, item.max_length) {
            (Value::String(text), Some(count)) => {
                style.push_string(name, style.truncate_value(text, count.into()), &mut output);
            }
            (_, Some(_)) => {
                let span = item.get_name_range();
                return Err(Error::new(&PREFIX_OF_COMPOSITE, prefix::INFO, span));
            }
            (_, None) => style.push_value(name, value, item.is_exploded, &mut output),
        }
    }
    Ok(output)
}

impl Style {
    #[inline]
    pub fn from_operator(operator: u8) -> Self {
        let (first, separator, is_named, is_form, allows_reserved) = match operator {
            b'{' => (None, ',', false, false, false),
            b'+' => (None, ',', false, false, true),
            b'#' => (Some('#'), ',', false, false, true),
            b'.' => (Some('.'), '.', false, false, false),
            b'/' => (Some('/'), '/', false, false, false),
            b';' => (Some(';'), ';', true, false, false),
            b'?' => (Some('?'), '&', true, true, false),
            b'&' => (Some('&'), '&', true, true, false),
            _ => unreachable!("`Template::parse` rejects a reserved operator"),
        };
        Self { first, separator, is_named, is_form, allows_reserved }
    }

    /// Section 3.2.1.
    #[inline]
    fn push_value(self, name: &str, value: &Value, is_exploded: bool, output: &mut String) {
        if self.is_named && !is_exploded && !matches!(value, Value::String(_)) {
            output.extend([name, "="]);
        }
        let separator = if is_exploded { self.separator } else { ',' };
        match value {
            Value::String(text) => self.push_string(name, text, output),
            Value::List(members) => {
                for (index, member) in members.iter().enumerate() {
                    if index > 0 {
                        output.push(separator);
                    }
                    match is_exploded {
                        true => self.push_string(name, member, output),
                        false => self.push_encoded(member, output),
                    }
                }
            }
            Value::Map(pairs) => {
                for (index, (key, member)) in pairs.iter().enumerate() {
                    if index > 0 {
                        output.push(separator);
                    }
                    self.push_encoded(key, output);
                    if is_exploded {
                        self.push_assignment(member, output);
                    } else {
                        output.push(',');
                        self.push_encoded(member, output);
                    }
                }
            }
        }
    }

    #[inline]
    fn push_string(self, name: &str, text: &str, output: &mut String) {
        if self.is_named {
            output.push_str(name);
            self.push_assignment(text, output);
        } else {
            self.push_encoded(text, output);
        }
    }

    /// Appends what follows a name: `=` and `text`.
    #[inline]
    fn push_assignment(self, text: &str, output: &mut String) {
        if self.is_form || !text.is_empty() {
            output.push('=');
            self.push_encoded(text, output);
        }
    }

    #[inline]
    fn push_encoded(self, text: &str, output: &mut String) {
        match self.allows_reserved {
            true => push_reserved(text, output),
            false => const { &Encoder::keeping(*unreserved::CHAR_SET) }.append(text, output),
        }
    }

    /// The first `count` characters of `text`. Where escapes are copied, those of one code point are
    /// one character (section 3.2.1).
    #[inline]
    fn truncate_value(self, text: &str, count: usize) -> &str {
        let mut end = 0;
        for _ in 0..count {
            let rest = &text[end..];
            let Some(first) = rest.chars().next() else { break };
            end += match self.allows_reserved && starts_with_escape(rest) {
                // An escape that starts no UTF-8 sequence is a character by itself.
                true => 3 * decode_escaped_char(rest).map_or(1, char::len_utf8),
                false => first.len_utf8(),
            };
        }
        &text[..end]
    }
}

#[inline]
pub(super) fn starts_with_escape(text: &str) -> bool {
    pct_encoded::find_prefix_length(text.as_bytes()).is_some()
}

/// The character that the escapes at the start of `text` spell in UTF-8.
#[inline]
pub(super) fn decode_escaped_char(text: &str) -> Option<char> {
    let escape_count = (0..4).take_while(|index| starts_with_escape(&text[3 * index..])).count();
    decode_first_char(&text.as_bytes()[..3 * escape_count])
}

/// Appends `text`, and encodes all but [`URI_CHARACTERS`].
#[inline]
fn push_reserved(mut text: &str, output: &mut String) {
    while !text.is_empty() {
        let (copied, rest) = text.split_at(URI_CHARACTERS.find_run_length(text.as_bytes()));
        // `rest` may start with a `%` that is data, but any later one may start an escape.
        let next_percent = rest.bytes().skip(1).position(|byte| byte == b'%');
        let (encoded, rest) = rest.split_at(next_percent.map_or(rest.len(), |index| index + 1));
        output.push_str(copied);
        const { &Encoder::keeping(*URI_CHARACTERS) }.append(encoded, output);
        text = rest;
    }
}
