//! RFC 3966's `telephone-uri` and RFC 5724's `sms-uri`, as a URI can hold them.
//!
//! The RFC's `local-number-digits` has a raw `#`, which in a URI would start the fragment, so here
//! it is `%23`. That a local number has a context is a semantic check. Errors name the RFC's rules,
//! so this is not a rule of its own. `tests/differential/tel.rs` compares it with the ABNF below.

use urigram_engine::combinators::{ANY, alt, capture, lit, opt, repeat, repeat_separated};
use urigram_engine::syntax;

use super::parts::TelPart::{Number, Parameters};
use super::rfc3966::syntax::{global_number_digits, hexdig, parameter, visual_separator};
use super::rfc3986::syntax::fragment;
use super::rfc5724::syntax::sms_fields;

syntax!(
    /// ```abnf
    /// tel-URI = "tel:"
    ///           ( global-number-digits
    ///           / *visual-separator ( HEXDIG / "*" / "%23" )
    ///             *( HEXDIG / "*" / "%23" / visual-separator ) )
    ///           *parameter [ "#" <rfc3986:fragment> ]
    /// ```
    pub TelUri = (lit("tel:"), Subscriber, opt((lit("#"), fragment)))
);

syntax!(
    /// `sms-uri` with the numbers of [`TelUri`], and an optional fragment.
    pub SmsUri = (
        (lit("sms:"), repeat_separated(Subscriber, lit(","))),
        opt((lit("?"), sms_fields)),
        opt((lit("#"), fragment)),
    )
);

syntax!(
    Subscriber = (
        capture(
            Number,
            alt((
                global_number_digits,
                (
                    repeat(ANY, visual_separator),
                    LocalDigit,
                    repeat(ANY, alt((LocalDigit, visual_separator)))
                ),
            ))
        ),
        capture(Parameters, repeat(ANY, parameter)),
    )
);

syntax!(LocalDigit = alt((hexdig, lit("*"), lit("%23"))));
