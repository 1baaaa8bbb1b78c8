//! What must hold for any text at all. The property tests and the fuzzer share these.

use urigram::encoding::{self, Component, form};
use urigram::rules::Components;
use urigram::{AnyUri, Iri, IriRef, Rfc1808Url, Rule, UriRef};

/// A result that was put together by hand must be what parsing its text gives.
fn assert_reparses(uri: IriRef<&str>) {
    assert_eq!(
        Components::from(IriRef::parse(uri.as_str()).unwrap()).iter().collect::<Vec<_>>(),
        Components::from(uri).iter().collect::<Vec<_>>()
    );
}

pub fn assert_unary_invariants(text: &str) {
    assert_validation_invariants(text);
    assert_codecs_round_trip(text);
    for found in urigram::extract(text) {
        assert!(
            text[found.span()]
                .bytes()
                .filter(|byte| !byte.is_ascii_whitespace())
                .eq(found.as_str().bytes().filter(|byte| !byte.is_ascii_whitespace()))
        );
        assert_eq!(found.is_valid(), found.check().is_ok());
    }
    assert!(
        urigram::text::find_secret_ranges(text).into_iter().all(|range| text.get(range).is_some())
    );
    assert!(!urigram::text::redact(text).is_empty() || text.is_empty());
    assert!(urigram::parse_iri(text).err().is_none_or(|error| text.get(error.span()).is_some()));
    assert!(
        !urigram::reference::explain(text)
            .contains(|shown: char| shown != '\n' && urigram::text::is_hidden(shown))
    );
    if let Ok(uri) = IriRef::parse(text) {
        assert_normal_form_invariants(uri);
    }
}

fn assert_validation_invariants(text: &str) {
    let result = urigram::parse(text);
    assert_eq!(result.ok(), AnyUri::try_parse(text));
    match result {
        Ok(uri) => drop((uri.details(), uri.host(), uri.redacted())),
        Err(error) => assert!(
            text.get(error.span()).is_some() && text.is_char_boundary(error.offset()),
            "{error:?}"
        ),
    }
    // `HttpUri` shares the generic parser in place of its own grammar.
    let in_grammar = |rule| Rule::find(rule).unwrap().matches(text.split('#').next().unwrap());
    if urigram::HttpUri::try_parse(text).is_some() {
        assert!(in_grammar("http-URI") || in_grammar("https-URI"));
    }
    if let Ok(repaired) = urigram::repair(text) {
        let host = urigram::parse(&repaired).unwrap().host_str().unwrap_or_default();
        assert!(result.is_err() || repaired == text);
        assert!(text.contains(host.trim_matches(['[', ']'])), "{text:?} became {repaired:?}");
    }
    for rule in
        ["URI-reference", "IRI", "rfc1738:url", "mailtoURI"].map(|name| Rule::find(name).unwrap())
    {
        assert!(rule.repair(text).ok().is_none_or(|repaired| rule.matches(&*repaired)));
        assert_eq!(rule.components(text).is_ok(), rule.matches(text));
    }
    if let Ok(target) = urigram::request::RequestTarget::parse(text) {
        assert!(text.contains(target.path()) && text.ends_with(target.query().unwrap_or_default()));
    }
}

fn assert_codecs_round_trip(text: &str) {
    for component in [
        Component::User,
        Component::Host,
        Component::Path,
        Component::QueryValue,
        Component::Fragment,
    ] {
        assert_eq!(encoding::decode(&encoding::encode(text, component)).unwrap(), text);
    }
    assert_eq!(encoding::decode_uri(&encoding::encode_uri(text)).unwrap(), text);
    assert_eq!(encoding::unescape(&encoding::escape(text)).unwrap(), text);
    let query = form::encode_pairs([(text, "é"), ("a", text)]);
    assert!(
        form::pairs(&query)
            .map(Result::unwrap)
            .eq([(text.into(), "é".into()), ("a".into(), text.into())])
    );
    let errors = [
        encoding::decode(text).err(),
        encoding::decode_uri(text).err(),
        encoding::unescape(text).err(),
    ];
    for error in errors.into_iter().flatten().chain(form::pairs(text).filter_map(Result::err)) {
        assert!(text[error.offset()..].starts_with('%'), "{error} in {text:?}");
    }
}

fn assert_normal_form_invariants(uri: IriRef<&str>) {
    let (normal, by_scheme) = (uri.normalize(), uri.normalize_by_scheme());
    assert_eq!(normal.normalize(), normal);
    assert_eq!(by_scheme.normalize_by_scheme(), by_scheme);
    assert_eq!(
        (normal.scheme().is_some(), normal.has_authority()),
        (uri.scheme().is_some(), uri.has_authority())
    );
    assert!(
        [&normal, &by_scheme].iter().all(|normal| uri.is_equivalent(normal)),
        "{uri} became {by_scheme}"
    );
    assert!(uri.is_equivalent(&uri.to_uri()));
    assert!(
        AnyUri::try_parse(uri.as_str()).is_none()
            || AnyUri::try_parse(by_scheme.as_str()).is_some(),
        "{uri} became {by_scheme}"
    );
    assert!(UriRef::parse(uri.to_uri().as_str()).is_ok());
    assert_eq!(uri.to_iri().to_uri().normalize(), uri.to_uri().normalize());
    assert_eq!(uri.edit().build().unwrap(), uri);
}

pub fn assert_binary_invariants(first: &str, second: &str) {
    if let (Ok(base), Ok(reference)) = (Rfc1808Url::parse(first), Rfc1808Url::parse(second)) {
        assert!(
            base.resolve(&reference)
                .ok()
                .is_none_or(|target| Rfc1808Url::parse(target.as_str()).is_ok())
        );
    }
    let Ok(base) = Iri::parse(first) else { return };
    if let Ok(reference) = IriRef::parse(second) {
        let target = base.resolve(&reference);
        assert_reparses(target.borrowed().into());
        let shortest = base.relativize(&target).unwrap();
        assert_eq!(base.resolve(&shortest), target);
        urigram::reference::explain_resolution(&base, &reference);
    }
    if let Ok(edited) = base
        .edit()
        .host(second)
        .user(second)
        .path(second)
        .set_pair(second, second)
        .fragment(second)
        .build()
    {
        assert_eq!((edited.scheme(), edited.port()), (base.scheme(), base.port()));
        assert_eq!(encoding::decode(edited.fragment().unwrap()).unwrap(), second);
        assert_eq!(
            edited
                .query_pairs()
                .flatten()
                .filter(|(name, _)| name == second)
                .map(|(_, value)| value)
                .collect::<Vec<_>>(),
            [second]
        );
    }
}
