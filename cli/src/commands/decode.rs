//! `urigram decode`.

use anyhow::Result;
use clap::Args;
use urigram::encoding::Codec;

use super::encode::create_codec_parser;
use crate::input::InputOptions;
use crate::input_error::InputError;
use crate::output::Output;

#[derive(Args)]
#[command(after_help = "Example:\n  urigram decode --as form a+b%26c")]
pub struct Arguments {
    /// The decoding rules to apply
    #[arg(long = "as", default_value = "component", value_name = "STYLE", value_parser = create_codec_parser())]
    codec: &'static Codec,
    #[command(flatten)]
    inputs: InputOptions,
}

pub fn run_command(arguments: &Arguments, output: &mut Output) -> Result<()> {
    arguments.inputs.transform_each(output, |text| {
        arguments.codec.decode(text).map_err(|error| {
            InputError::new("bad-escape", error, error.offset()..error.offset() + 1)
        })
    })
}
