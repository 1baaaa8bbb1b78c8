//! Characters that a reader cannot see.

use alloc::borrow::Cow;
use alloc::string::String;

use urigram_engine::combinators::{chars, range};

/// Whether a character is invisible, or changes how a terminal shows other text.
pub fn is_hidden(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_control();
    }
    // A variation selector is part of the visible character before it, as in many emoji.
    let is_variation_selector = matches!(character, '\u{FE00}'..='\u{FE0F}');
    character.is_control()
        || matches!(character, '\u{2028}' | '\u{2029}' | '\u{FFF9}'..='\u{FFFB}')
        || is_default_ignorable(character) && !is_variation_selector
}

/// Unicode's property `Default_Ignorable_Code_Point`: the character has no glyph of its own.
pub(crate) fn is_default_ignorable(character: char) -> bool {
    #[rustfmt::skip]
    return matches!(
        character as u32,
        0xAD | 0x34F | 0x61C | 0x115F..=0x1160 | 0x17B4..=0x17B5 | 0x180B..=0x180F
        | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x206F | 0x3164 | 0xFE00..=0xFE0F | 0xFEFF
        | 0xFFA0 | 0xFFF0..=0xFFF8 | 0x1BCA0..=0x1BCA3 | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF
    );
}

/// Whether `text` is printable ASCII with no `"` or `\`, as every valid URI is. Such text needs no
/// escaping in JSON or on a terminal.
#[inline]
pub fn is_plain(text: &str) -> bool {
    const { &range(b' ', b'~').difference(chars("\"\\")) }.find_run_length(text.as_bytes())
        == text.len()
}

/// Writes control, invisible and bidirectional characters as escapes.
///
/// ```
/// assert_eq!(urigram::text::printable("é\u{1b}[2J\n"), r"é\u{1b}[2J\n");
/// ```
#[inline]
pub fn printable(text: &str) -> Cow<'_, str> {
    if is_plain(text) || !text.contains(is_hidden) {
        return Cow::Borrowed(text);
    }
    let mut output = String::with_capacity(text.len());
    for character in text.chars() {
        if is_hidden(character) {
            output.extend(character.escape_default());
        } else {
            output.push(character);
        }
    }
    Cow::Owned(output)
}
