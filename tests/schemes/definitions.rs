//! Scheme definitions: the built-in ones, and those of another crate.

use std::borrow::Cow;

use urigram::engine::combinators::chars;
use urigram::scheme::{LazyDetail, Scheme, SchemeDefinition, SchemeError};
use urigram::{Error, Rule, Uri, Validator, typed_uri};

mod rules {
    urigram::engine::captures! {
        pub enum RelayPart { Key, Channel }
    }

    urigram::engine::grammar! {
        "relay";
        use urigram::rules::rfc3986::{host, port};
        use urigram::rules::rfc5234::{alpha};
        =>
        /// `plain = "web+relay.v2:" rest`
        rule plain "plain" = (lit("web+relay.v2:"), rest);
        /// `secure = "web+relay.v2s:" rest`
        rule secure "secure" = (lit("web+relay.v2s:"), rest);
        /// `rest = "//" host [ ":" port ] "/" channel *( "!" key )`
        rule rest "rest" = (lit("//"), host, opt((lit(":"), port)), lit("/"), channel, repeat(ANY, (lit("!"), key)));
        /// `channel = 1*( ALPHA / "[" / "#" / "%" / "2" / "1" )`
        run channel "channel" as RelayPart::Channel = take_while1(one_of![alpha, chars("[#%21")]);
        /// `bare = "bare://" host [ ":" port ]`
        rule bare "bare" = (lit("bare://"), host, opt((lit(":"), port)));
        /// `key = 1*ALPHA`
        run key "key" as RelayPart::Key = take_while1(alpha);
    }
}
use rules::{RelayPart, syntax};

const RESERVED: SchemeError = SchemeError::new("reserved-channel", "`{root}` is reserved");

const fn define_scheme(name: &'static str, port: u16) -> SchemeDefinition {
    SchemeDefinition::new(name)
        .with_default_port(port)
        .with_segment_delimiters(const { &chars("!") })
}

typed_uri! {
    struct RelayUri {
        schemes: [
            syntax::plain => define_scheme("web+relay.v2", 7000),
            syntax::secure => define_scheme("web+relay.v2s", 7001),
        ],
        parts: RelayPart,
        secrets: [RelayPart::Key],
    }
}

typed_uri! {
    struct BareUri { schemes: [syntax::bare => define_scheme("bare", 1)] }
}

impl<'a> Scheme<'a> for BareUri<&'a str> {}

impl<'a> Scheme<'a> for RelayUri<&'a str> {
    fn validate_semantics(&self) -> Result<(), Error> {
        match self.get_part(RelayPart::Channel) {
            Some(channel @ "root") => Err(self.create_error(&RESERVED, channel)),
            _ => Ok(()),
        }
    }

    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        [("channel", self.get_part(RelayPart::Channel).into())]
    }

    fn compute_normal_form(&self) -> Cow<'a, str> {
        self.as_str().to_ascii_lowercase().into()
    }

    fn compute_comparison_key(&self) -> String {
        self.as_str().split('!').next().unwrap().into()
    }
}

#[test]
fn each_built_in_definition_is_found_and_names_a_rule_of_its_scheme() {
    for scheme in SchemeDefinition::all() {
        let name = scheme.name();
        let is_named = |other: &&SchemeDefinition| other.name() == name;
        assert_eq!(SchemeDefinition::all().filter(is_named).count(), 1, "{name}");
        assert_eq!(SchemeDefinition::find(&name.to_uppercase()).unwrap().name(), name);
        if let Some(rule) = scheme.rule() {
            let prefix = format!("{name}:");
            let error = Rule::find(rule).unwrap().check(&prefix).err();
            assert!(error.is_none_or(|error| error.offset() == prefix.len()), "{name}");
            assert!(scheme.specification().is_some(), "{name}");
        }
        for label in scheme.labelled_rules() {
            assert!(Rule::all().any(|rule| rule.short_name() == *label), "{name}: {label}");
        }
    }
}

#[test]
fn a_name_may_be_long_and_have_punctuation() {
    let secure = RelayUri::parse("WEB+Relay.V2S://a.example/b").unwrap();
    assert_eq!(secure.definition().default_port(), Some(7001));
    assert_eq!(
        RelayUri::parse("web+relay.v3://a.example/b").unwrap_err().message().to_string(),
        "unexpected scheme: expected `web+relay.v2` or `web+relay.v2s`"
    );
}

#[test]
fn a_uri_meets_the_generic_syntax_and_the_rule() {
    let find_error = |rest: &str| {
        let error = RelayUri::parse(&format!("web+relay.v2:{rest}")).err()?;
        Some((error.code(), error.offset() - "web+relay.v2:".len()))
    };
    assert_eq!(find_error("//a/b#c9"), None);
    assert_eq!(find_error("//a/b["), Some(("bracket", 5)));
    assert_eq!(find_error("//a/b9"), Some(("unexpected", 5)));
    assert_eq!(find_error("//a/root"), Some(("reserved-channel", 4)));
    let error = RelayUri::parse("web+relay.v2://a/root").unwrap_err();
    assert_eq!(error.message().to_string(), "`{root}` is reserved");
}

#[test]
fn secrets_are_masked() {
    let uri = RelayUri::parse("web+relay.v2://a.example/b!hunter#token=x").unwrap();
    assert_eq!(format!("{uri:?}"), r#"RelayUri("web+relay.v2://a.example/b!***#token=***")"#);
    assert_eq!(uri.redacted(), "web+relay.v2://a.example/b!***#token=***");
    let validator = Validator::new().add_schemes(RelayUri::SCHEMES);
    assert_eq!(validator.find_secret_ranges(uri.as_str()), [27..33, 40..41]);

    // In text that does not match, a secret could be anywhere after the authority.
    for text in
        ["web+relay.v2://a/b c!hunter", " web+relay.v2://a/b!hunter", "web+relay.v2://a/é!hunter"]
    {
        let secret = text.find("hunter").unwrap();
        let ranges = validator.find_secret_ranges(text);
        assert!(
            ranges.iter().any(|range| range.start <= secret && range.end == text.len()),
            "{text}"
        );
    }
    let repeated = RelayUri::parse("web+relay.v2://a/b!one!two#c").unwrap();
    assert_eq!(repeated.redacted(), "web+relay.v2://a/b!***#c");
}

#[test]
fn a_normal_form_adds_no_slash_that_the_rule_forbids() {
    let uri = BareUri::parse("bare://A.example:1").unwrap();
    assert_eq!(uri.normalize_by_scheme(), "bare://a.example");
}

#[test]
fn operations_read_the_definition() {
    let uri = RelayUri::parse("web+relay.v2://A.example:7000/News!k").unwrap();
    assert_eq!(uri.normalize_by_scheme(), "web+relay.v2://a.example/news!k");
    assert!(uri.is_equivalent(&Uri::parse("web+relay.v2://a.example/news").unwrap()));
    assert!(uri.compute_equivalence_key().as_str().starts_with("web+relay.v2 "));
    assert!(!uri.is_equivalent(&Uri::parse("web+relay.v2s://a.example/news").unwrap()));
    let edited = uri.edit().pop_segment().push_segment("a!").build().unwrap();
    assert_eq!(edited.path(), "/a%21");

    let mut details = Vec::new();
    let parsed = Validator::new().add_schemes(RelayUri::SCHEMES).parse(uri.as_str()).unwrap();
    parsed.for_each_detail(|name, detail| details.push(format!("{name}={detail:?}")));
    assert_eq!(details, [r#"channel="News""#]);
}

#[test]
fn a_definition_needs_no_typed_uri() {
    const SCHEMES: &[SchemeDefinition] = &[
        SchemeDefinition::new("web+relay.v2").with_rule::<syntax::plain>(),
        SchemeDefinition::new("mailto"),
    ];
    let validator = Validator::new().add_schemes(SCHEMES);
    assert!(validator.matches("web+relay.v2://a/root#9") && !validator.matches("web+relay.v2:a"));
    assert!(validator.matches("mailto:nobody") && !validator.matches("mailto:a b"));
    assert_eq!(validator.find_specification("web+relay.v2://a/b"), Some("relay:plain"));
    assert_eq!(validator.find_specification("mailto:nobody"), None);
    assert_eq!(validator.find_specification("https://a/"), Some("RFC 9110"));
}
