//! One input with its location.

use crate::output::Output;
use crate::output::json::JsonObject;

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub text: &'a str,
    /// The file name, `<stdin>` or `<argument>`, already prepared for display.
    pub source_name: &'a str,
    /// The exact file name as a JSON string, if the source is a file.
    pub file_name_json: Option<&'a [u8]>,
    pub line_number: u64,
}

impl Record<'_> {
    /// Starts this input's JSON object with the fields that every subcommand prints.
    #[inline(always)]
    pub fn start_json<'o>(&'o self, output: &'o mut Output, is_valid: bool) -> JsonObject<'o> {
        let mut object = JsonObject::with_input(output.get_stdout(), self.text);
        if let Some(file_name) = self.file_name_json {
            object.add_raw("file", file_name).add_number("line", self.line_number);
        }
        object.add_bool("valid", is_valid);
        object
    }
}
