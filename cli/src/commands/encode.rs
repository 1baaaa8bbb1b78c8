//! `urigram encode`.

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use urigram::encoding::Codec;

use crate::input::InputOptions;
use crate::output::Output;

#[derive(Args)]
#[command(after_help = "Example:\n  urigram encode --as segment 'a/b c'")]
pub struct Arguments {
    /// The encoding rules to apply
    #[arg(long = "as", default_value = "component", value_name = "STYLE", value_parser = create_codec_parser())]
    codec: &'static Codec,
    #[command(flatten)]
    inputs: InputOptions,
}

pub fn create_codec_parser() -> impl TypedValueParser<Value = &'static Codec> {
    let values =
        Codec::ALL.iter().map(|codec| PossibleValue::new(codec.name()).help(codec.description()));
    PossibleValuesParser::new(values)
        .map(|name| Codec::find(&name).expect("`name` is a possible value"))
}

pub fn run_command(arguments: &Arguments, output: &mut Output) -> Result<()> {
    arguments.inputs.transform_each(output, |text| Ok(arguments.codec.encode(text)))
}
