//! The `$id` and `$ref` of a JSON Schema, as Ajv needs them: a base may be relative, and text such
//! as `#/$defs/List<T>` stands for its encoded form. Results are normalised, since Ajv compares them.

use std::borrow::Cow;

use urigram::template::{Template, Variables};
use urigram::{ErrorKind, Report, Uri, UriRef};
use urigram_bindings::error;
use urigram_bindings::input::Input;
use urigram_bindings::parse::parse_reference;
use urigram_wasm::operands::{Operands, create_input};
use urigram_wasm::response::{Response, Result};

/// The scheme that a relative base has during resolution.
const PLACEHOLDER_SCHEME: &str = "x:";
/// A directory above a relative base. No normalised reference has this escape.
const PLACEHOLDER_DIRECTORY: &str = "%2d/";

fn encode_brackets(text: &str) -> String {
    text.replace('[', "%5B").replace(']', "%5D")
}

/// Encodes each character that is not allowed where it stands. Unlike `repair`, it never declines.
#[cold]
fn encode_reference(text: &str) -> String {
    let template = Template::parse("{+text}").expect("the template is valid");
    let expanded =
        template.expand(&Variables::new().with("text", text)).expect("`text` is a string");
    // Reserved expansion keeps `#`, `[` and `]`.
    let (head, fragment) = expanded.split_at(expanded.find('#').unwrap_or(expanded.len()));
    let (valid_head, rest) = head.split_at(match UriRef::parse(head) {
        Err(error) if error.kind() == ErrorKind::Bracket => error.span().start,
        _ => head.len(),
    });
    let fragment = fragment.replace('#', "%23").replacen("%23", "#", 1);
    [valid_head, &encode_brackets(rest), &encode_brackets(&fragment)].concat()
}

/// Parses and normalises `input`. `buffer` holds the encoded text, if `input` needs encoding.
fn parse_normalized<'a>(
    input: Input<'a>,
    buffer: &'a mut String,
) -> error::Result<UriRef<Cow<'a, str>>> {
    if let Some(reference) = UriRef::try_parse(input.text) {
        return Ok(reference.normalize());
    }
    *buffer = encode_reference(input.text);
    match UriRef::try_parse(buffer) {
        Some(reference) => Ok(reference.normalize()),
        None => Err(parse_reference(input, false).expect_err("`input` did not parse")),
    }
}

/// Returns the reference that has, against any base, the target of `base` and then `reference`.
fn resolve_against_relative(base: UriRef<&str>, reference: UriRef<&str>) -> String {
    let depth =
        [base, reference].iter().map(|part| part.path().matches("..").count()).sum::<usize>() + 1;
    let root = [PLACEHOLDER_SCHEME, "/", &PLACEHOLDER_DIRECTORY.repeat(depth)].concat();
    let target = Uri::try_parse(&root).expect("`root` is valid").resolve(&base).resolve(&reference);

    let rooted = &target.as_str()[PLACEHOLDER_SCHEME.len()..];
    let rest = rooted[1..].trim_start_matches(PLACEHOLDER_DIRECTORY);
    let kept_depth = (rooted.len() - 1 - rest.len()) / PLACEHOLDER_DIRECTORY.len();
    if kept_depth == 0 {
        return rooted.into();
    }
    // Without a prefix, `rest` could read as a scheme, a root or the base's own document.
    let is_misread = UriRef::try_parse(rest).is_none_or(|parsed| {
        let has_lost_path =
            parsed.path().is_empty() && base.path().len() + reference.path().len() > 0;
        parsed.scheme().is_some() || rest.starts_with('/') || has_lost_path
    });
    match depth - kept_depth {
        0 if is_misread => ["./", rest].concat(),
        parent_count => "../".repeat(parent_count) + rest,
    }
}

pub fn resolve_schema_id<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let (mut base_buffer, mut reference_buffer) = (String::new(), String::new());
    let base = parse_normalized(operands.read_input("base"), &mut base_buffer)?;
    let reference = parse_normalized(operands.read_input("reference"), &mut reference_buffer)?;
    let (base, reference) = (base.borrowed(), reference.borrowed());
    Ok(Response::from_text(match base.into_absolute().or(reference.into_absolute()) {
        Some(base) => base.resolve(&reference).into(),
        None => resolve_against_relative(base, reference),
    }))
}

pub fn normalize_schema_id<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let (input, mut buffer) = (operands.read_input("text"), String::new());
    Ok(match parse_normalized(input, &mut buffer)? {
        normalized if normalized.as_str() == input.text => Response::from_text(input.text),
        normalized => Response::from_text(String::from(normalized)),
    })
}

#[inline(always)]
fn append_component(
    text: &mut String,
    prefix: Option<char>,
    component: Option<&str>,
    suffix: Option<char>,
) {
    if let Some(component) = component {
        prefix.into_iter().for_each(|delimiter| text.push(delimiter));
        text.push_str(component);
        suffix.into_iter().for_each(|delimiter| text.push(delimiter));
    }
}

/// Joins seven encoded components (RFC 3986 section 5.3). `Builder` would also apply a scheme's
/// rules, which an identifier need not meet.
pub fn serialize_schema_id<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let mut text = String::with_capacity(operands.count_text_bytes() + "://@:?#".len());
    let mut read_component = || operands.read_optional_text();
    let (scheme, userinfo, host) = (read_component(), read_component(), read_component());
    let (port, path) = (read_component(), read_component());
    let (query, fragment) = (read_component(), read_component());
    append_component(&mut text, None, scheme, Some(':'));
    append_component(&mut text, None, host.and(Some("//")), None);
    append_component(&mut text, None, userinfo, Some('@'));
    append_component(&mut text, None, host, None);
    append_component(&mut text, Some(':'), port, None);
    append_component(&mut text, None, path, None);
    append_component(&mut text, Some('?'), query, None);
    append_component(&mut text, Some('#'), fragment, None);

    let has_same_components = |parsed: &UriRef<&str>| {
        let has_length = |actual: Option<&str>, expected: Option<&str>| {
            actual.map(str::len) == expected.map(str::len)
        };
        has_length(parsed.scheme(), scheme)
            && has_length(parsed.userinfo(), userinfo)
            && has_length(parsed.host_str(), host)
            && has_length(parsed.port(), port)
            && has_length(Some(parsed.path()), path)
            && has_length(parsed.query(), query)
            && has_length(parsed.fragment(), fragment)
    };
    let reference = UriRef::try_parse(&text).filter(has_same_components).ok_or_else(|| {
        let message = "a component is not encoded, or cannot be combined with the others";
        create_input("components", "").create_error(Report::new("bad-edit", message, 0..0))
    })?;
    // Ajv finds a schema by this text, so `http://a:80` must name the schema `http://a/`. An
    // identifier with no host stays as `resolve_schema_id` wrote it.
    let has_server = host.is_some_and(|host| !host.is_empty());
    let normalized =
        if has_server { reference.normalize_by_scheme() } else { reference.normalize() };
    Ok(Response::from_text(match normalized.into() {
        Cow::Borrowed(_) => text,
        Cow::Owned(changed_text) => changed_text,
    }))
}
