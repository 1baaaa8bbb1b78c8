//! The components that every rule captures, against splitters that share no code with the rules.

#[path = "support/sampling.rs"]
mod sampling;

use urigram::conformance::Subject;
use urigram::rules::Components;
use urigram::{AnyUri, Rule, Uri};

use crate::sampling::scale_count;

type Texts<'a> = [Option<&'a str>; 7];

/// The rules that have components: the text around a match that completes a URI, and their names.
/// Every other rule must have none.
const CONTEXTS: &[(&str, &str, &str)] = &[
    (
        "",
        "",
        "rfc3986:URI rfc3986:URI-reference rfc3986:absolute-URI rfc3986:relative-ref rfc3986:relative-part \
              rfc3987:IRI rfc3987:IRI-reference rfc3987:absolute-IRI rfc3987:irelative-ref rfc3987:irelative-part \
              rfc9110:http-URI rfc9110:https-URI rfc9110:partial-URI rfc9112:absolute-form rfc6455:ws-URI \
              rfc6455:wss-URI ftp:ftp-URI rfc8089:file-URI rfc6068:mailtoURI rfc3966:telephone-uri rfc2397:dataurl \
              rfc8141:namestring rfc8141:assigned-name \
              rfc1738:url rfc1738:genericurl rfc1738:otherurl rfc1738:ftpurl rfc1738:fileurl rfc1738:httpurl \
              rfc1738:gopherurl rfc1738:mailtourl rfc1738:newsurl rfc1738:nntpurl rfc1738:telneturl rfc1738:waisurl \
              rfc1738:waisdatabase rfc1738:waisindex rfc1738:waisdoc rfc1738:prosperourl \
              rfc1808:URL rfc1808:absoluteURL rfc1808:generic-RL",
    ),
    ("", ":/", "rfc3986:scheme rfc1738:scheme rfc1808:scheme rfc8089:file-scheme"),
    (
        "x:",
        "",
        "rfc3986:hier-part rfc3986:path-absolute rfc3986:path-noscheme rfc3986:path-rootless rfc3986:path-empty \
                rfc3987:ihier-part rfc3987:ipath-absolute rfc3987:ipath-noscheme rfc3987:ipath-rootless rfc3987:ipath-empty \
                rfc8089:file-hier-part rfc8089:local-path rfc1738:schemepart rfc1738:ip-schemepart \
                rfc1808:relativeURL rfc1808:net-path rfc1808:rel-path rfc1808:path",
    ),
    ("x://", "", "rfc8089:auth-path"),
    (
        "x://",
        "/",
        "rfc3986:authority rfc3986:host rfc3987:iauthority rfc3987:ihost rfc9110:uri-host rfc9110:Host \
                   rfc9112:authority-form rfc8089:file-auth rfc1738:login rfc1738:hostport rfc1738:host rfc1808:net-loc",
    ),
    ("x://", "@h/", "rfc3986:userinfo rfc3987:iuserinfo"),
    ("x://h:", "/", "rfc3986:port rfc1738:port"),
    (
        "x://h",
        "",
        "rfc3986:path-abempty rfc3987:ipath-abempty rfc9110:absolute-path rfc9112:origin-form rfc1808:abs-path",
    ),
    ("x:p", "", "rfc6068:hfields rfc8141:rq-components"),
    ("x:p?", "", "rfc3986:query rfc3987:iquery rfc1808:query"),
    ("x:p#", "", "rfc3986:fragment rfc3987:ifragment rfc8141:f-component rfc1808:fragment"),
];

fn find_context(rule: &Rule, input: &str) -> Option<(&'static str, &'static str)> {
    let matches = |name| Rule::find(name).unwrap().matches(input);
    let name = match rule.name() {
        "rfc3986:path" | "rfc3987:ipath" if input.starts_with("//") => "rfc3986:path-abempty",
        "rfc3986:path" | "rfc3987:ipath" => "rfc3986:path-rootless",
        "rfc9112:request-target" if input == "*" => return None,
        "rfc9112:request-target" if matches("origin-form") => "rfc9112:origin-form",
        "rfc9112:request-target" if matches("authority-form") => "rfc9112:authority-form",
        "rfc9112:request-target" => "rfc9112:absolute-form",
        name => name,
    };
    let context =
        CONTEXTS.iter().find(|(.., names)| names.split_whitespace().any(|other| other == name))?;
    Some((context.0, context.1))
}

fn split_off<'a>(text: &mut &'a str, delimiter: char) -> Option<&'a str> {
    let (head, tail) = text.split_once(delimiter)?;
    *text = head;
    Some(tail)
}

fn split_scheme<'a>(text: &mut &'a str, is_scheme: impl Fn(&str) -> bool) -> Option<&'a str> {
    let (scheme, rest) =
        text.split_once(':').filter(|(scheme, _)| !scheme.is_empty() && is_scheme(scheme))?;
    *text = rest;
    Some(scheme)
}

/// The userinfo, host and port, if `text` starts with `//`. Only `/` ends them.
fn split_authority<'a>(text: &mut &'a str) -> [Option<&'a str>; 3] {
    let Some(rest) = text.strip_prefix("//") else { return [None; 3] };
    let authority;
    (authority, *text) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let (userinfo, server) = authority
        .split_once('@')
        .map_or((None, authority), |(userinfo, rest)| (Some(userinfo), rest));
    let literal_end = server.find(']').unwrap_or(0);
    match server[literal_end..].find(':').map(|colon| literal_end + colon) {
        Some(colon) => [userinfo, Some(&server[..colon]), Some(&server[colon + 1..])],
        None => [userinfo, Some(server), None],
    }
}

/// RFC 3986 appendix B.
fn split_by_rfc3986(mut text: &str) -> Texts<'_> {
    // In the grammar of tel, a "#" is a digit.
    let is_tel = text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("tel:"));
    let fragment = if is_tel { None } else { split_off(&mut text, '#') };
    let query = split_off(&mut text, '?');
    let scheme = split_scheme(&mut text, |scheme| !scheme.contains('/'));
    let [userinfo, host, port] = split_authority(&mut text);
    [scheme, userinfo, host, port, Some(text), query, fragment]
}

/// RFC 1808 section 2.4. The params are not a component.
fn split_by_rfc1808(mut text: &str) -> Texts<'_> {
    let fragment = split_off(&mut text, '#');
    let scheme = split_scheme(&mut text, |scheme| {
        scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    });
    let [userinfo, host, port] = split_authority(&mut text);
    let query = split_off(&mut text, '?');
    split_off(&mut text, ';');
    [scheme, userinfo, host, port, Some(text), query, fragment]
}

/// RFC 1738 section 3. Only http and wais have a query, and a scheme part that has no valid login is all path.
fn split_by_rfc1738<'a>(rule: &Rule, url: &'a str) -> Texts<'a> {
    let matches = |name: &str, text| {
        Rule::find(&format!("rfc1738:{name}")).is_ok_and(|rule| rule.matches(text))
    };
    let mut text = url;
    let scheme = split_scheme(&mut text, |_| true).unwrap();
    let is_generic = matches!(rule.short_name(), "genericurl" | "otherurl")
        || !matches(&format!("{scheme}url"), url);
    let own_scheme = if is_generic { String::new() } else { scheme.to_lowercase() };
    let [userinfo, host, port] = match &*own_scheme {
        "mailto" | "news" => [None; 3],
        "" if !matches("ip-schemepart", text) => [None; 3],
        _ => split_authority(&mut text)
            .map(|part| part.filter(|part| own_scheme != "file" || !part.is_empty())),
    };
    let query =
        if matches!(&*own_scheme, "http" | "wais") { split_off(&mut text, '?') } else { None };
    [Some(scheme), userinfo, host, port, Some(text), query, None]
}

fn generate_inputs(rule: &'static Rule) -> Vec<String> {
    let mut generator = Subject::from(rule).create_generator(3986);
    let mut inputs = generator.cover_alternatives();
    inputs.extend((0..scale_count(150)).map(|_| generator.derive_random(4)));
    inputs
}

#[test]
fn every_rule_captures_the_components_that_it_holds() {
    let mut present_count = 0;
    // The generic syntax splits the input of a compiled rule, which `tests/schemes` checks.
    let is_compiled = |rule: &Rule| {
        let path = format!("{}/src/rules/{}.rs", env!("CARGO_MANIFEST_DIR"), rule.grammar());
        std::fs::read_to_string(path).unwrap().starts_with("// Generated")
    };
    for rule in Rule::all().filter(|rule| !is_compiled(rule)) {
        for input in generate_inputs(rule) {
            let actual = rule.components(&input).unwrap().texts();
            let Some((before, after)) = find_context(rule, &input) else {
                assert_eq!(actual, [None; 7], "{input:?} by {rule}");
                continue;
            };
            let uri = format!("{before}{input}{after}");
            let all = match rule.grammar() {
                "rfc1738" => split_by_rfc1738(rule, &uri),
                "rfc1808" => split_by_rfc1808(&uri),
                _ => split_by_rfc3986(&uri),
            };
            let is_in_input = |part: &&str| {
                let range = uri.substr_range(part).unwrap();
                range.start >= before.len() && range.end <= before.len() + input.len()
            };
            assert_eq!(actual, all.map(|part| part.filter(is_in_input)), "{input:?} by {rule}");
            present_count += actual.iter().flatten().count();
        }
    }
    assert!(present_count > scale_count(20_000), "{present_count}");
}

/// A typed URI is parsed in one pass of its own grammar, or shares the generic parser.
#[test]
fn typed_uris_agree_with_their_rules_and_with_the_generic_parser() {
    let names = [
        "http-URI",
        "https-URI",
        "ws-URI",
        "wss-URI",
        "ftp-URI",
        "file-URI",
        "mailtoURI",
        "dataurl",
        "namestring",
    ];
    for rule in names.map(|name| Rule::find(name).unwrap()) {
        let (mut generator, mut accepted_count) = (Subject::from(rule).create_generator(1), 0);
        for valid in generate_inputs(rule) {
            for input in [generator.mutate_input(&valid), generator.mutate_input(&valid), valid] {
                match urigram::parse(&input) {
                    Ok(AnyUri::Other(_)) => assert!(!rule.matches(&input), "{input:?}"),
                    Ok(typed) => {
                        assert_eq!(
                            Components::from(*typed),
                            Uri::parse(&input).unwrap().into(),
                            "{input:?}"
                        );
                        let is_in_grammar = |name: &&str| {
                            let end = if *name == "file-URI" {
                                input.find(['?', '#'])
                            } else {
                                input.find('#')
                            };
                            Rule::find(name).unwrap().matches(&input[..end.unwrap_or(input.len())])
                        };
                        assert!(names.iter().any(is_in_grammar), "{input:?}");
                        accepted_count += 1;
                    }
                    // Only a semantic check can reject a match. The namespace of a URN has rules of its own.
                    Err(error) => assert!(
                        !rule.matches(&input) || error.expected().is_empty(),
                        "{input:?}: {error}"
                    ),
                }
            }
        }
        assert!(accepted_count > scale_count(20), "{rule}");
    }
}
