//! `urigram decode`.

use anyhow::Result;
use clap::Args;
use urigram::encoding::{self, form};

use super::encode::EncodingStyle;
use crate::input::InputOptions;
use crate::input_error::InputError;
use crate::output::Output;

#[derive(Args)]
#[command(after_help = "Example:\n  urigram decode --as form a+b%26c")]
pub struct Arguments {
    /// The decoding rules to apply
    #[arg(long = "as", default_value = "component")]
    style: EncodingStyle,
    #[command(flatten)]
    inputs: InputOptions,
}

pub fn run_command(arguments: &Arguments, output: &mut Output) -> Result<()> {
    arguments.inputs.transform_each(output, |text| {
        let result = match arguments.style {
            EncodingStyle::Uri => encoding::decode_uri(text),
            EncodingStyle::Form => form::decode(text),
            EncodingStyle::Escape => encoding::unescape(text),
            _ => encoding::decode(text),
        };
        result.map_err(|error| {
            InputError::new("bad-escape", error, error.offset()..error.offset() + 1)
        })
    })
}
