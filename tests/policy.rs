//! Host policy. Every address here is only text to classify.

#[path = "support/sampling.rs"]
mod sampling;

use std::net::IpAddr;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use urigram::policy::HostClass::{self, *};
use urigram::policy::{HostPattern, Policy};
use urigram::{Iri, IriRef};

use crate::sampling::scale_count;

fn parse_patterns(patterns: &str) -> Vec<HostPattern> {
    patterns.split_whitespace().map(|pattern| pattern.parse().unwrap()).collect()
}

/// The code of the error for `text`, or `ok`.
fn get_code(policy: &Policy, text: &str) -> &'static str {
    policy.check(&IriRef::parse(text).unwrap()).map_or_else(|error| error.code(), |()| "ok")
}

fn assert_hosts(policy: &Policy, expected_code: &str, hosts: &str) {
    for host in hosts.split_whitespace() {
        assert_eq!(get_code(policy, &format!("https://{host}/")), expected_code, "{host}");
    }
}

fn assert_class(expected: HostClass, hosts: &str) {
    let policy = Policy::new().require_public_host();
    assert_hosts(&policy, if expected.is_public() { "ok" } else { "host-not-public" }, hosts);
    for host in hosts.split_whitespace() {
        let text = format!("https://{host}/");
        let canonical = Iri::parse(&text).unwrap().to_canonical_host().unwrap().unwrap();
        assert_eq!(canonical.classify(), expected, "{host}");
        if let Some(address) = canonical.as_address() {
            assert_eq!(policy.allows_address(address), expected.is_public(), "{host}");
        }
    }
}

#[test]
fn canonical_host_is_decoded_mapped_and_without_final_dot() {
    for (host, expected) in [
        ("example.com.", "example.com"),
        ("%45xample%2eCOM%2E", "example.com"),
        ("ｅxample。com。", "example.com"),
        ("exam%C2%ADple.com", "example.com"),
        ("B%C3%9Ccher.example", "xn--bcher-kva.example"),
        ("XN--BCHER-KVA.example", "xn--bcher-kva.example"),
        ("faß.example", "xn--fa-hia.example"),
        ("r3---sn.example", "r3---sn.example"),
        ("[2001:DB8:0::01]", "[2001:db8::1]"),
        ("192.0.2.1", "192.0.2.1"),
    ] {
        let text = format!("a://{host}");
        let canonical = Iri::parse(&text).unwrap().to_canonical_host().unwrap().unwrap();
        assert_eq!(canonical.into_owned().to_string(), expected);
    }
}

#[test]
fn every_policy_requires_well_formed_host() {
    let policy = Policy::new();
    assert_hosts(&policy, "bad-domain", "-a_..b!$ a..b .a a.. -a.b a-.b a~b.c *.a xn--a.b");
    assert_hosts(&policy, "ok", "a_b.c _a.b");
    assert_hosts(
        &policy,
        "numeric-host",
        "127.1 0x7f.0.0.1 2130706433 010.0.0.1 1.2.3.4. １.2.3.4",
    );
    assert_hosts(&policy, "bad-host", "a%2Fb a%00 a%FF a／b %2561");
    assert_hosts(&policy, "bad-ipv6", "[v7.a]");

    let label = "a".repeat(63);
    let longest_name = format!("{label}.{label}.{label}.{}", &label[2..]);
    assert_hosts(&policy, "ok", &format!("{longest_name} {longest_name}."));
    assert_hosts(
        &policy,
        "bad-domain",
        &format!("{longest_name}a {label}a.b {}", "é".repeat(9999)),
    );
}

/// Each range has its first and last address.
#[test]
fn classifies_special_purpose_addresses() {
    assert_class(Unspecified, "0.0.0.0 0.255.255.255 [::]");
    assert_class(Loopback, "127.0.0.0 127.255.255.255 [::1]");
    assert_class(
        Private,
        "10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.0 192.168.255.255
         [fc00::] [fdff:ffff::] [fec0::] [feff::] [64:ff9b:1::] [64:ff9b:1:ffff::]",
    );
    assert_class(Shared, "100.64.0.0 100.127.255.255");
    assert_class(LinkLocal, "169.254.0.0 169.254.255.255 [fe80::] [febf::]");
    assert_class(Multicast, "224.0.0.0 239.255.255.255 [ff00::] [ffff::]");
    assert_class(
        Documentation,
        "192.0.2.0 192.0.2.255 198.51.100.0 198.51.100.255 203.0.113.0 203.0.113.255
         [2001:db8::] [2001:db8:ffff::] [3fff::] [3fff:fff::]",
    );
    assert_class(
        Reserved,
        "192.0.0.0 192.0.0.255 192.88.99.0 192.88.99.255 198.18.0.0 198.19.255.255 240.0.0.0
         255.255.255.255 [2001::] [2001:1ff::] [100::] [1fff::] [4000::] [5f00::] [::1.2.3.4]
         [::ffff:0:1.2.3.4]",
    );
}

#[test]
fn addresses_next_to_special_ranges_are_public() {
    assert_class(
        Public,
        "1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 126.255.255.255 128.0.0.0
         169.253.255.255 169.255.0.0 172.15.255.255 172.32.0.0 191.255.255.255 192.0.1.0 192.0.3.0
         192.88.98.255 192.88.100.0 192.167.255.255 192.169.0.0 198.17.255.255 198.20.0.0
         198.51.99.255 198.51.101.0 203.0.112.255 203.0.114.0 223.255.255.255
         [2000::] [2001:200::] [2001:db7::] [2001:db9::] [2003::] [3fff:1000::]",
    );
}

#[test]
fn classifies_embedded_ipv4_address() {
    assert_class(Loopback, "[::ffff:127.0.0.1] [::ffff:7f00:1] [64:ff9b::7f00:1] [2002:7f00:1::]");
    assert_class(Private, "[::ffff:10.0.0.8] [64:ff9b::10.0.0.8] [2002:c0a8:101::1.2.3.4]");
    assert_class(Public, "[::ffff:1.2.3.4] [64:ff9b::1.2.3.4] [2002:102:304::10.0.0.8]");
}

#[test]
fn classifies_names_by_whole_labels() {
    assert_class(Loopback, "localhost LOCALHOST. %6cocalhost a.b.localhost ⓛocalhost");
    assert_class(LinkLocal, "printer.local a.LOCAL.");
    assert_class(Private, "intranet com. a.internal home.arpa a.home.arpa a.lan a.localdomain");
    assert_class(Documentation, "a.example");
    assert_class(Reserved, "a.test a.invalid a.onion a.alt a.myhome.arpa");
    assert_class(Public, "example.com localhost.example.com a.notlocal local.example.org");
}

#[test]
fn patterns_match_on_label_boundaries() {
    let policy = Policy::new().allow_hosts(parse_patterns("*.Example.com. bücher.example"));
    assert_hosts(
        &policy,
        "ok",
        "a.example.com A.B.Example.COM. a%2Eexample.com xn--bcher-kva.example",
    );
    assert_hosts(
        &policy,
        "host-not-allowed",
        "example.com badexample.com a.example.com.evil.example a.bücher.example 192.0.2.1
         a.example.com@evil.example evil.example#.example.com",
    );
}

#[test]
fn all_host_rules_apply() {
    let policy = Policy::new()
        .allow_hosts(parse_patterns("*.example.com"))
        .allow_hosts(parse_patterns("localhost"))
        .deny_hosts(parse_patterns("admin.example.com"))
        .require_public_host();
    assert_hosts(&policy, "ok", "a.example.com a.admin.example.com");
    assert_hosts(&policy, "host-not-allowed", "%41dmin.example.com. example.org");
    assert_hosts(&policy, "host-not-public", "localhost");
}

#[test]
fn denied_address_is_denied_inside_ipv6() {
    let patterns = || parse_patterns("10.0.0.0/8 [::ffff:192.0.2.1] 2001:db8::/32");
    let (matching, embedded, other) = (
        "10.0.0.0 10.255.255.255 [::ffff:10.0.0.8] 192.0.2.1 [2001:DB8::1]",
        "[64:ff9b::10.0.0.8] [2002:a00:8::]",
        "11.0.0.0 192.0.2.2 [2001:db9::] example.com",
    );
    let denying = Policy::new().deny_hosts(patterns());
    assert_hosts(&denying, "host-not-allowed", &format!("{matching} {embedded}"));
    assert_hosts(&denying, "ok", other);
    assert!(!denying.allows_address("64:ff9b::10.0.0.8".parse().unwrap()));
    assert!(denying.allows_address("127.0.0.1".parse().unwrap()));

    // A translator need not reach the same network, so an allowed address is not unwrapped.
    let allowing = Policy::new().allow_hosts(patterns());
    assert_hosts(&allowing, "ok", matching);
    assert_hosts(&allowing, "host-not-allowed", &format!("{embedded} {other}"));
}

#[test]
fn range_of_all_addresses_matches_one_version() {
    for (pattern, matching, other) in
        [("::/0", "[::1]", "1.2.3.4"), ("0.0.0.0/0", "1.2.3.4", "[::1]")]
    {
        let policy = Policy::new().allow_hosts(parse_patterns(pattern));
        assert_hosts(&policy, "ok", matching);
        assert_hosts(&policy, "host-not-allowed", other);
    }
}

#[test]
fn rejects_malformed_patterns() {
    let patterns = "|*|*.|*a.com|a.*.com|*.*.com|.a.com|a.com:80|https://a.com|a.com/8|a b|127.1|\
                    *.1.2.3.4|10.0.0.1/8|10.0.0.0/33|10.0.0.0/|::/129|%|[v7.a]";
    for pattern in patterns.split('|') {
        assert_eq!(
            HostPattern::parse(pattern).unwrap_err().code(),
            "bad-host-pattern",
            "{pattern}"
        );
    }
    assert!(serde_json::from_str::<HostPattern>(r#""*.a.com""#).is_ok());
    assert!(serde_json::from_str::<HostPattern>(r#""*a.com""#).is_err());
}

#[test]
fn uri_without_server_fails_every_host_rule() {
    for text in [
        "mailto:a@example.com",
        "file:///a",
        "/a",
        "a://",
        "JavaScript://example.com/%0Aalert(1)",
        "file://example.com/etc/hosts",
    ] {
        assert_eq!(get_code(&Policy::new(), text), "ok");
        assert_eq!(get_code(&Policy::new().require_public_host(), text), "host-not-public");
        for add_hosts in [Policy::allow_hosts, Policy::deny_hosts] {
            let policy = add_hosts(Policy::new(), parse_patterns("example.com"));
            assert_eq!(get_code(&policy, text), "host-not-allowed", "{text}");
        }
    }
    let policy = Policy::new().allow_schemes(["file"]).allow_hosts(parse_patterns("example.com"));
    assert_eq!(get_code(&policy, "file://example.com/share"), "ok");
}

#[test]
fn empty_list_allows_nothing() {
    assert_hosts(&Policy::new().allow_hosts([]), "host-not-allowed", "example.com");
    assert_hosts(&Policy::new().allow_ports([]), "port-not-allowed", "example.com");
    assert_hosts(&Policy::new().allow_schemes([""; 0]), "scheme-not-allowed", "example.com");
}

#[test]
fn error_names_rule_and_span() {
    let policy = Policy::new()
        .allow_schemes(["HTTPS", "http", "redis"])
        .allow_ports([443])
        .require_public_host()
        .limit_length(28);
    for text in ["https://example.com/", "hTTp://example.com:0443/", "https://example.com:/1234567"]
    {
        assert_eq!(policy.parse(text).unwrap(), text);
    }
    for (text, code, part) in [
        ("https://example.com/12345678 9", "too-long", " 9"),
        ("https://example.com/1234567é", "too-long", "é"),
        ("ws://example.com:443/", "scheme-not-allowed", "ws"),
        ("https://a@example.com/", "userinfo", "a"),
        ("redis://u@a..b:443", "bad-domain", "a..b"),
        ("redis://u@127.1:443", "numeric-host", "127.1"),
        ("https://[::1]/", "host-not-public", "[::1]"),
        ("https://example.com:8443/", "port-not-allowed", "8443"),
        ("http://example.com/", "port-not-allowed", "http"),
        ("redis://example.com", "port-not-allowed", "redis"),
        ("redis://example.com:65979", "port-too-large", "65979"),
    ] {
        let error = policy.parse(text).unwrap_err();
        assert_eq!((error.code(), &text[error.span()]), (code, part), "{text}");
    }
    assert_eq!(get_code(&policy, "//example.com:443"), "scheme-not-allowed");
}

#[test]
fn checks_canonical_name_without_allocation() {
    let policy = Policy::new().require_public_host().allow_hosts(parse_patterns("*.example.com"));
    let allocations = allocation_counter::measure(|| {
        assert!(policy.parse("https://a.example.com./").is_ok());
        assert!(policy.parse("https://[::1]/").is_err());
    });
    assert_eq!(allocations.count_total, 0);
}

/// Asserts that the `url` crate reads the same host and port, if the policy approves `text`.
fn compare_with_url_crate(text: &str) -> bool {
    let Some(iri) = Iri::try_parse(text).filter(|iri| Policy::new().check(iri).is_ok()) else {
        return false;
    };
    let Some(canonical) = iri.to_canonical_host().unwrap() else { return false };
    let Ok(port) = iri.port_number() else { return false };
    let url = url::Url::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let expected = match url.host().unwrap() {
        url::Host::Domain(name) => (Some(name.strip_suffix('.').unwrap_or(name)), None),
        url::Host::Ipv4(address) => (None, Some(IpAddr::from(address))),
        url::Host::Ipv6(address) => (None, Some(IpAddr::from(address))),
    };
    assert_eq!((canonical.as_name(), canonical.as_address()), expected, "{text}");
    assert_eq!(port.or(Some(443)), url.port_or_known_default(), "{text}");
    true
}

#[test]
fn approved_host_is_that_of_url_crate_for_all_short_authorities() {
    let tokens: Vec<_> =
        "a B 0 1 0x . %2e 。 - @ : / \\ # %41 %25 ß １ %C2%AD xn-- 127.0.0.1 [::1]"
            .split(' ')
            .collect();
    let (mut texts, mut approved_count) = (vec![String::from("https://")], 0);
    for _ in 0..4 {
        texts = texts
            .iter()
            .flat_map(|text| tokens.iter().map(move |token| text.clone() + token))
            .collect();
        approved_count += texts.iter().filter(|text| compare_with_url_crate(text)).count();
    }
    assert!(approved_count > 10_000, "{approved_count}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: scale_count(5000) as u32,
        rng_seed: RngSeed::Fixed(46),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn approved_host_is_that_of_url_crate_for_unicode(host in r"([a-c1.]|[\u{A0}-\u{33FF}\u{FF00}-\u{FFEF}]){1,5}") {
        compare_with_url_crate(&format!("https://{host}/"));
    }
}
