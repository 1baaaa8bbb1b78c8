//! RFC 6570: URI templates.
//!
//! The syntax of templates to level 4, with erratum 6937, which allows an apostrophe in a literal.
//! To expand one, see [`template`](crate::template).

use self::TemplatePart::{Explode, MaxLength, Name, Operator};

urigram_engine::captures! {
    /// The parts of a template item. The item captures `Literal` and `OpeningBrace` itself.
    pub(crate) enum TemplatePart { Literal, OpeningBrace, Operator, Name, MaxLength, Explode }
}

urigram_engine::grammar! {
    "rfc6570";
    use crate::rules::rfc5234::{alpha, digit};
    use crate::rules::rfc3986::{pct_encoded};
    use crate::rules::rfc3987::{ucschar, iprivate};
    =>

    /// Section 2: `URI-Template = *( literals / expression )`
    rule uri_template "URI-Template" = repeat(ANY, alt((take_while1(literals), expression)));

    /// Section 2.1:
    /// ```abnf
    /// literals = %x21 / %x23-24 / %x26-3B / %x3D / %x3F-5B
    ///          / %x5D / %x5F / %x61-7A / %x7E / ucschar / iprivate
    ///          / pct-encoded
    /// ```
    class literals "literals" = one_of![
        chars("!"), range(0x23, 0x24), range(0x26, 0x3B), chars("="), range(0x3F, 0x5B),
        chars("]_"), range(0x61, 0x7A), chars("~"), ucschar, iprivate,
        pct_encoded,
    ];

    /// Section 2.2: `expression = "{" [ operator ] variable-list "}"`
    rule expression "expression" = (lit("{"), opt(operator), variable_list, lit("}"));

    /// Section 2.2: `operator = op-level2 / op-level3 / op-reserve`
    rule operator "operator" as Operator =
        alt((op_level2, op_level3, op_reserve));

    /// Section 2.2: `op-level2 = "+" / "#"`
    class op_level2 "op-level2" = one_of![chars("+#")];

    /// Section 2.2: `op-level3 = "." / "/" / ";" / "?" / "&"`
    class op_level3 "op-level3" = one_of![chars("./;?&")];

    /// Section 2.2: `op-reserve = "=" / "," / "!" / "@" / "|"`
    class op_reserve "op-reserve" = one_of![chars("=,!@|")];

    /// Section 2.3: `variable-list = varspec *( "," varspec )`
    rule variable_list "variable-list" = (varspec, repeat(ANY, (lit(","), varspec)));

    /// Section 2.3: `varspec = varname [ modifier-level4 ]`
    rule varspec "varspec" = (varname, opt(modifier_level4));

    /// Section 2.3: `varname = varchar *( ["."] varchar )`
    rule varname "varname" as Name =
        (take_while1(varchar), repeat(ANY, (lit("."), take_while1(varchar))));

    /// Section 2.3: `varchar = ALPHA / DIGIT / "_" / pct-encoded`
    class varchar "varchar" = one_of![alpha, digit, chars("_"), pct_encoded];

    /// Section 2.4: `modifier-level4 = prefix / explode`
    rule modifier_level4 "modifier-level4" = alt((prefix, explode));

    /// Section 2.4.1: `prefix = ":" max-length`
    rule prefix "prefix" = (lit(":"), max_length);

    /// Section 2.4.1: `max-length = %x31-39 0*3DIGIT`
    rule max_length "max-length" as MaxLength = (const { range(b'1', b'9') }, repeat(0..=3, digit));

    /// Section 2.4.2: `explode = "*"`
    rule explode "explode" as Explode = lit("*");
}
