//! The `help` line of a diagnostic.

use std::ops::Range;

use urigram::text::{find_secret_ranges, printable};

use super::window::compute_column;
use crate::input_error::InputError;

/// A longer fix is described as an edit.
const MAX_FIX_LENGTH: usize = 160;

/// Returns the repaired input, or its first edit if the result is empty, long or has a secret.
///
/// A repaired input with `***` in it must not be offered, and neither must an edit of a secret.
pub fn describe_fix(
    text: &str,
    error: &InputError,
    secret_ranges: &[Range<usize>],
    is_in_document: bool,
) -> Option<String> {
    let fix = error.compute_fix(text)?;
    let is_printable =
        |text: &str| text.len() <= MAX_FIX_LENGTH && find_secret_ranges(text).is_empty();
    if !fix.is_empty() && secret_ranges.is_empty() && is_printable(&fix) {
        return Some(format!("write {}", printable(&fix)));
    }
    let edits = error.error()?.edits(text);
    let edit = edits.first().filter(|edit| is_printable(&edit.replacement))?;
    if secret_ranges.iter().any(|range| edit.span.start < range.end && range.start < edit.span.end)
    {
        return None;
    }
    let (column, replacement) =
        (compute_column(text, edit.span.start), printable(&edit.replacement));
    let column = if is_in_document { format!("{column} of the link") } else { column.to_string() };
    let advice = match text[edit.span.clone()].chars().count() {
        0 => format!("insert `{replacement}` at column {column}"),
        1 if replacement.is_empty() => format!("remove the character at column {column}"),
        1 => format!("replace the character at column {column} with `{replacement}`"),
        count if replacement.is_empty() => {
            format!("remove the {count} characters from column {column}")
        }
        count => {
            format!("replace the {count} characters from column {column} with `{replacement}`")
        }
    };
    Some(if edits.len() > 1 {
        format!("{advice}; `urigram repair` makes all the changes")
    } else {
        advice
    })
}

/// Returns how to supply the definition that a `prose-value` error lacks.
pub fn describe_missing_grammar(error: &InputError) -> Option<String> {
    if error.code != "prose-value" {
        return None;
    }
    // The message quotes the prose value.
    let message = error.message.to_ascii_lowercase();
    let rfc_number = message.split("rfc").skip(1).find_map(|suffix| {
        let mut numbers = suffix.trim_start().split(|next: char| !next.is_ascii_digit());
        numbers.next().filter(|number| !number.is_empty())
    });
    Some(match rfc_number {
        Some(number) => format!("add RFC {number} with another `--grammar FILE`"),
        None => {
            "if an RFC or a file defines this rule, add it with another `--grammar FILE`".into()
        }
    })
}
