//! RFC 3966: tel.
//!
//! The syntax of section 3, with errata 203 and 4376.

use super::parts::PairPart::{Name, Value};
use super::parts::UriPart::{Path, Scheme};

urigram_engine::grammar! {
    "rfc3966";
    use crate::rules::rfc5234::{alpha, digit, hexdig};
    =>

    /// Section 3: `telephone-uri = "tel:" telephone-subscriber`
    rule telephone_uri "telephone-uri" =
        (capture(Scheme, lit("tel")), lit(":"), capture(Path, telephone_subscriber));

    /// Section 3: `telephone-subscriber = global-number / local-number`
    rule telephone_subscriber "telephone-subscriber" = alt((global_number, local_number));

    /// Section 5.1.4: `global-number = global-number-digits *par`
    rule global_number "global-number" = (global_number_digits, repeat(ANY, par));

    /// Section 5.1.5: `local-number = local-number-digits *par context *par`
    // A `context` is also a `par`. Stopping at the first whole one keeps the time linear.
    rule local_number "local-number" = (
        local_number_digits,
        repeat_then(usize::MAX, (not((context, lit(";"))), par), (context, repeat(ANY, par))),
    );

    /// Section 3: `par = parameter / extension / isdn-subaddress`
    rule par "par" = prefer_specific(alt((extension, isdn_subaddress)), parameter);

    /// Section 5.2: `isdn-subaddress = ";isub=" 1*paramchar`
    rule isdn_subaddress "isdn-subaddress" = (lit(";isub="), take_while1(paramchar));

    /// Section 5.3: `extension = ";ext=" 1*phonedigit`
    rule extension "extension" = (lit(";ext="), take_while1(phonedigit));

    /// Section 5.1.5: `context = ";phone-context=" descriptor`
    rule context "context" = (lit(";phone-context="), descriptor);

    /// Section 5.1.5: `descriptor = domainname / global-number-digits`
    rule descriptor "descriptor" = alt((domainname, global_number_digits));

    /// Section 5.1.4: `global-number-digits = "+" *phonedigit DIGIT *phonedigit`
    rule global_number_digits "global-number-digits" =
        (lit("+"), repeat(ANY, (not(digit), phonedigit)), digit, take_while0(phonedigit));

    /// Section 5.1.5:
    /// ```abnf
    /// local-number-digits = *phonedigit-hex ( HEXDIG / "*" / "#" ) *phonedigit-hex
    /// ```
    rule local_number_digits "local-number-digits" = (
        repeat(ANY, (not(alt((hexdig, lit("*"), lit("#")))), phonedigit_hex)),
        alt((hexdig, lit("*"), lit("#"))),
        take_while0(phonedigit_hex),
    );

    /// Section 3: `domainname = *( domainlabel "." ) toplabel [ "." ]`
    rule domainname "domainname" =
        repeat_then(usize::MAX, (domainlabel, lit(".")), (toplabel, opt(lit("."))));

    /// Section 3: `domainlabel = alphanum / alphanum *( alphanum / "-" ) alphanum`
    rule domainlabel "domainlabel" =
        (alphanum, opt(take_while_then(usize::MAX, one_of![alphanum, chars("-")], alphanum)));

    /// Section 3: `toplabel = ALPHA / ALPHA *( alphanum / "-" ) alphanum`
    rule toplabel "toplabel" =
        (alpha, opt(take_while_then(usize::MAX, one_of![alphanum, chars("-")], alphanum)));

    /// Section 5.4: `parameter = ";" pname [ "=" pvalue ]`
    rule parameter "parameter" = (lit(";"), pname, opt((lit("="), pvalue)));

    /// Section 5.4: `pname = 1*( alphanum / "-" )`
    run pname "pname" as Name = take_while1(one_of![alphanum, chars("-")]);

    /// Section 5.4: `pvalue = 1*paramchar`
    run pvalue "pvalue" as Value = take_while1(paramchar);

    /// Section 3: `paramchar = param-unreserved / unreserved / pct-encoded`
    class paramchar "paramchar" = one_of![param_unreserved, unreserved, pct_encoded];

    /// Section 3: `unreserved = alphanum / mark`
    class unreserved "unreserved" = one_of![alphanum, mark];

    /// Section 3: `mark = "-" / "_" / "." / "!" / "~" / "*" / "'" / "(" / ")"`
    class mark "mark" = one_of![chars("-_.!~*'()")];

    /// Section 3: `pct-encoded = "%" HEXDIG HEXDIG`
    escape pct_encoded "pct-encoded" = (lit("%"), hexdig, hexdig);

    /// Section 3: `param-unreserved = "[" / "]" / "/" / ":" / "&" / "+" / "$"`
    class param_unreserved "param-unreserved" = one_of![chars("[]/:&+$")];

    /// Section 3: `phonedigit = DIGIT / visual-separator`
    class phonedigit "phonedigit" = one_of![digit, visual_separator];

    /// Section 3: `phonedigit-hex = HEXDIG / "*" / "#" / visual-separator`
    class phonedigit_hex "phonedigit-hex" = one_of![hexdig, chars("*#"), visual_separator];

    /// Section 5.1.1: `visual-separator = "-" / "." / "(" / ")"`
    class visual_separator "visual-separator" = one_of![chars("-.()")];

    /// Section 3: `alphanum = ALPHA / DIGIT`
    class alphanum "alphanum" = one_of![alpha, digit];

    /// Section 3: `reserved = ";" / "/" / "?" / ":" / "@" / "&" / "=" / "+" / "$" / ","`
    class reserved "reserved" = one_of![chars(";/?:@&=+$,")];

    /// Section 3: `uric = reserved / unreserved / pct-encoded`
    class uric "uric" = one_of![reserved, unreserved, pct_encoded];
}
