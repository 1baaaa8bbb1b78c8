//! The message of an error names the part that is wrong or missing.

use urigram::Rule;
use urigram::conformance::abnf::Grammar;
use urigram::conformance::{Definition, find_abnf_rule};
use urigram::reference::RuleDescription;

/// Each line of `table` is `RULE INPUT CODE OFFSET MESSAGE`. The rule `-` is the default validation.
#[track_caller]
fn assert_errors(table: &str) {
    let mut mismatches = Vec::new();
    for line in table.trim().lines() {
        let fields: Vec<&str> = line.trim().splitn(3, ' ').collect();
        let [rule, input, expected] = fields[..] else { panic!("{line}") };
        let error = match rule {
            "-" => urigram::parse(input).expect_err(input),
            name => Rule::find(name).unwrap().check(input).expect_err(input),
        };
        let actual = format!("{} {} {}", error.code(), error.offset(), error.message());
        mismatches.extend((actual != expected).then(|| format!("{rule} {input} {actual}")));
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}

#[test]
fn a_rejected_escape_is_named_by_its_character() {
    assert_errors(
        "
        addr-spec a%20b@c unexpected 3 unexpected `%20`, which stands for a space, in <atom-text>
        addr-spec a%3Cb@c unexpected 3 unexpected `%3C`, which stands for `<`, in <atom-text>
        - gopher://a/%09 unexpected 13 unexpected `%09`, which stands for a tab, in <gopher-char>
        - mailto:a%3Cb@c bad-address 10 `%3C` stands for `<`, which a mail address cannot hold here
        dtext-no-obs %C3 unexpected 1 unexpected escape of a byte outside ASCII in <dtext-no-obs>
        ",
    );
}

#[test]
fn a_rejected_escape_in_a_secret_is_not_named() {
    let input = "gopher://a/1?password=x%09y%09z";
    let error = Rule::find("rfc4266:selector").unwrap().check(input).unwrap_err();
    assert_eq!(
        error.message().to_string(),
        "a character in a password or another secret is not allowed there"
    );
}

#[test]
fn an_input_that_ends_too_soon_is_told_what_is_missing() {
    assert_errors(
        r#"
        - nntp://example.com ends-early 18 the input ends too soon; expected "/" after <server>
        - did:example ends-early 11 the input ends too soon; expected ":" after <method-name>
        - geo:1 ends-early 5 the input ends too soon; expected "," after <coord-a>
        - sip:a@b: ends-early 8 the input ends too soon; expected a digit to start <port>
        addr-spec a@ ends-early 2 the input ends too soon; expected <domain>
        rfc4151:date 2001-9 ends-early 6 the input ends too soon; expected a digit to continue <month>
        "#,
    );
}

#[test]
fn a_long_set_is_described_by_a_rule_or_a_range() {
    assert_errors(
        r##"
        hpath a~ unexpected 1 unexpected `~` (as data it is written `%7E`); expected more of <hsegment>, "/" or the end of the input
        - ldap://a/??wide unexpected 11 unexpected `w`; expected <scope>, "#", "?" or the end of the input
        "##,
    );
    let error = Rule::find("dec-octet").unwrap().check("256").unwrap_err();
    assert_eq!(error.expected().to_string(), "a digit from 0 to 5 or the end of the input");
}

#[test]
fn a_bad_host_or_port_is_named() {
    assert_errors(
        "
        dec-octet 256 unexpected 2 each number of an IPv4 address is from 0 to 255, with no leading zero
        hostname a.9 ends-early 3 the last label of a host name, <toplabel>, must start with a letter
        - sip:a@b.9;lr unexpected 9 the last label of a host name, <toplabel>, must start with a letter
        - sip:a@1.2.3.999 ends-early 15 this is neither an IPv4 address nor a host name, whose last label starts with a letter
        - sip:a@b:x unexpected 8 unexpected `x`; a port may hold only digits
        - sip:a@b:80x unexpected 10 unexpected `x`; a port may hold only digits
        - sip:b:x ends-early 7 a port may hold only digits; if this is a password, an `@` and a host must follow it
        - sip:a@[::g] bracket 6 this `[` does not start a whole IPv6 address, and RFC 3986 allows one only after `//`
        - acct:a@b:80 unexpected 8 unexpected `:`; the host cannot have a port here
        ",
    );
}

#[test]
fn a_part_that_the_scheme_lacks_or_needs_is_named() {
    assert_errors(
        "
        - news://example.com ends-early 18 a `/` must follow the server; a newsgroup with no server is written `news:name`
        - news://example.com#a unexpected 18 a `/` must follow the server; a newsgroup with no server is written `news:name`
        - geo:1,2?z=3 unexpected 7 a geo URI has no query; its parameters start with `;`, as in `geo:1,2;u=3`
        - sms:hello unexpected 4 unexpected `h`; expected a recipient, which is a telephone number
        - turn:a?x=1 unexpected 7 the only query of a TURN URI is `?transport=` and a name such as `udp` or `tcp`
        absolute-URI a:b#c unexpected 3 unexpected `#`; a fragment is not allowed here, and as data it is written `%23`
        ",
    );
}

#[test]
fn a_bracket_is_called_unclosed_only_if_none_follows() {
    assert_errors(
        "
        - http://[a bad-ipv6 9 this `[` has no closing `]`
        - http://[a/] bad-ipv6 9 the host ends at the first `/`, `?` or `#`, so no `]` after that closes this `[`
        - http://[::1/x] bad-ipv6 11 this IPv6 address needs a closing `]` at its end
        ",
    );
}

#[test]
fn an_error_names_no_rule_of_another_scheme() {
    for (input, expected) in [
        ("sip:a@b_c", "rfc3261:host"),
        ("sip:a@b;x=", "rfc3261:other-param"),
        ("tag:x", "rfc4151:authorityName"),
        ("news:a@", "rfc5538:article"),
    ] {
        assert_eq!(urigram::parse(input).unwrap_err().rule(), expected);
    }
}

#[test]
fn every_rejected_example_has_a_reason_without_a_long_list() {
    for rule in Rule::all() {
        let description = RuleDescription::new(&find_abnf_rule(rule));
        assert_eq!(description.rejections.len(), Definition::of(rule).refuses.len(), "{rule}");
        // A `Refuses:` line that does not parse would become a part of the description.
        assert!(!description.description.contains("Refuses"), "{rule}");
        for example in description.rejections {
            let quoted_count = example.reason.matches('"').count() / 2;
            assert!(quoted_count <= 6, "{rule} on {:?}: {}", example.input, example.reason);
        }
    }
}

#[test]
fn a_written_reason_replaces_the_message() {
    let abnf = "; A digit.\n; Refuses: \"a because b\", \"c\" because it is a letter\n; Refuses: \"12\"\nd = DIGIT\n";
    let grammar = Grammar::load("test", abnf).unwrap();
    let description = RuleDescription::new(&grammar.find_rule("d").unwrap());
    assert_eq!(description.description, "A digit.");
    let examples = description.rejections.iter();
    let actual: Vec<_> =
        examples.map(|each| (&*each.input, each.span.start, &*each.reason)).collect();
    assert_eq!(
        actual,
        [
            ("a because b", 0, "it is a letter"),
            ("c", 0, "it is a letter"),
            ("12", 1, "unexpected `2`; expected the end of the input"),
        ]
    );
}

#[test]
fn an_invalid_number_of_an_embedded_ipv4_address_is_explained() {
    assert_errors(
        "
        - http://[::ffff:01.2.3.4] bad-ipv6 17 a number of the IPv4 address inside this IPv6 address has a leading zero
        - http://[::1.2.03.4] bad-ipv6 15 a number of the IPv4 address inside this IPv6 address has a leading zero
        - http://[::1.2.3.256] bad-ipv6 18 a number of the IPv4 address inside this IPv6 address is above 255
        - a://[::256.2.3.4] bad-ipv6 10 a number of the IPv4 address inside this IPv6 address is above 255
        IPv6address ::1.2.3.1000 bad-ipv6 11 a number of the IPv4 address inside this IPv6 address is above 255
        ",
    );
}

#[test]
fn the_first_character_of_an_ip_literal_is_not_attributed_to_ipv6address() {
    assert_errors(
        "- http://[g] bad-ipv6 8 square brackets enclose an IPv6 address, which starts with a hex digit or `::`",
    );
    for input in ["http://[g]", "a://[]", "http://[g::1::2]"] {
        assert_eq!(urigram::parse(input).unwrap_err().rule(), "rfc3986:IP-literal", "{input}");
    }
}

#[test]
fn an_error_names_the_rule_of_its_own_scheme() {
    for (input, expected) in [
        ("http://[::]0", "rfc9110:http-URI"),
        ("https://[::]0", "rfc9110:https-URI"),
        ("HTTPS:/a", "rfc9110:https-URI"),
    ] {
        assert_eq!(urigram::parse(input).unwrap_err().rule(), expected, "{input}");
    }
}

#[test]
fn a_mailto_field_that_cannot_continue_a_value_gets_no_advice_to_encode() {
    assert_errors(
        "
        - mailto:?&subject=a bad-header 8 a header field cannot be empty; `name=value` must follow the `?` and each `&`
        - mailto:?a=b& bad-header 12 a header field cannot be empty; `name=value` must follow the `?` and each `&`
        - mailto:?subject bad-header 15 a header field is `name=value`
        ",
    );
}
