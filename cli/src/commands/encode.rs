//! `urigram encode`.

use std::borrow::Cow;

use anyhow::Result;
use clap::{Args, ValueEnum};
use urigram::encoding::{self, Component, form};

use crate::input::InputOptions;
use crate::output::Output;

#[derive(Args)]
#[command(after_help = "Example:\n  urigram encode --as segment 'a/b c'")]
pub struct Arguments {
    /// The encoding rules to apply
    #[arg(long = "as", default_value = "component")]
    style: EncodingStyle,
    #[command(flatten)]
    inputs: InputOptions,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum EncodingStyle {
    /// ECMAScript's encodeURI and decodeURI
    Uri,
    /// ECMAScript's encodeURIComponent and decodeURIComponent
    Component,
    /// A name or value of an HTML form, where a space is `+`
    Form,
    /// ECMAScript's legacy escape and unescape
    Escape,
    /// The whole userinfo, keeping `:`
    Userinfo,
    /// A user name or a password
    #[value(alias = "password")]
    User,
    /// A host name
    Host,
    /// A whole path, keeping `/`
    Path,
    /// One segment of a path
    Segment,
    /// A whole query, keeping `&`, `=` and `+`
    Query,
    /// A name or value in a query
    QueryValue,
    /// A fragment
    Fragment,
}

pub fn run_command(arguments: &Arguments, output: &mut Output) -> Result<()> {
    arguments.inputs.transform_each(output, |text| Ok(encode_text(text, arguments.style)))
}

#[inline]
fn encode_text(text: &str, style: EncodingStyle) -> Cow<'_, str> {
    let component = match style {
        EncodingStyle::Uri => return encoding::encode_uri(text),
        EncodingStyle::Component => return encoding::encode_uri_component(text),
        EncodingStyle::Form => return form::encode(text),
        EncodingStyle::Escape => return encoding::escape(text),
        EncodingStyle::Userinfo => Component::Userinfo,
        EncodingStyle::User => Component::User,
        EncodingStyle::Host => Component::Host,
        EncodingStyle::Path => Component::Path,
        EncodingStyle::Segment => Component::Segment,
        EncodingStyle::Query => Component::Query,
        EncodingStyle::QueryValue => Component::QueryValue,
        EncodingStyle::Fragment => Component::Fragment,
    };
    encoding::encode(text, component)
}
