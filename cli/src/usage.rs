//! Usage errors and help requests.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::display::display_text;
use crate::output::ExitStatus;

const OPTION_TIP: &str = "if it is an input, put `--` before it";

/// Prints clap's `error`, which may be a help or version request, and returns the exit status.
pub fn report_usage_error(error: &clap::Error) -> ExitCode {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into()).collect();
    // A failed write to standard error cannot be reported, so write results are discarded.
    if error.use_stderr() {
        let message = error.to_string();
        let masked_message = mask_arguments(&message, &arguments);
        let _ = match masked_message == message {
            true => error.print(),
            false => write!(io::stderr(), "{masked_message}"),
        };
        return ExitStatus::Failure.into();
    }
    // clap stops at `-h`, even in `-http://a`. Status 0 would then report unread inputs as valid.
    if let Some(argument) = arguments.iter().find(|argument| starts_with_help_flag(argument)) {
        let argument = display_text(argument);
        let _ = writeln!(io::stderr(), "urigram: unexpected argument '{argument}'; {OPTION_TIP}");
        return ExitStatus::Failure.into();
    }
    let _ = error.print();
    if arguments.len() > 2 {
        let _ = writeln!(io::stderr(), "urigram: the help flag stopped the run; {OPTION_TIP}");
        return ExitStatus::Failure.into();
    }
    ExitStatus::Success.into()
}

fn starts_with_help_flag(argument: &str) -> bool {
    argument.len() > 2 && (argument.starts_with("-h") || argument.starts_with("-V"))
}

/// clap quotes an unexpected argument or option value, which may be a URI with a secret.
fn mask_arguments(message: &str, arguments: &[String]) -> String {
    let mut message = message.to_owned();
    for argument in arguments {
        let option_value = argument.split_once('=').map(|(_, value)| value);
        for text in [argument.as_str()].into_iter().chain(option_value) {
            message = message.replace(text, &display_text(text));
        }
    }
    message
}
