//! The schemes that have compiled rules, against their specifications' examples and requirements.

use urigram::text::mask_secrets;
use urigram::{AnyUri, Rule, Uri, parse};

/// Each line has URIs that are all equivalent.
const EQUIVALENT: &str = "
    sip:%61lice@atlanta.com;transport=TCP sip:alice@AtLanTa.CoM;Transport=tcp
    sip:biloxi.com;transport=tcp;method=REGISTER?to=sip:bob%40biloxi.com sip:biloxi.com;method=REGISTER;transport=tcp?to=sip:bob%40biloxi.com
    sip:alice@atlanta.com?subject=project%20x&priority=urgent sip:alice@atlanta.com?priority=urgent&subject=project%20x
    sip:a%2ab@c:5060;y;x=ON sip:a*b@c:05060;X=on;y
    geo:90,-22.43;crs=WGS84 geo:90,46
    geo:22.300,-118.44 geo:22.3,-118.4400
    geo:66,30;u=6.500;FOo=this%2dthat geo:66.0,30;u=6.5;foo=this-that
    geo:47,11;foo=blue;bar=white geo:47,11;bar=white;foo=blue
    geo:-0,180 geo:00.0,-180.0
    ldap://ldap.example.net ldap://ldap.example.net/ ldap://ldap.example.net/? ldap://ldap.example.net:389/??BASE?(objectclass=*)
    ldap:///o=a%2Cc=b?CN ldap:///o=a,c=b?cn
    coap://example.com:5683/~sensors/temp.xml coap://EXAMPLE.com/%7Esensors/temp.xml coap://EXAMPLE.com:/%7esensors/temp.xml
    news://news.server.example/* news://news.server.example/ news://news.server.example:119/%2A
    news:a%2Bb@c news:a+b@c news:///a+b@c
    gopher://example.com gopher://example.com:70/ gopher://example.com/1
    gopher://a/0b?c/d gopher://a/0b%3Fc%2Fd
    sms:+1-555,+1556?body=a sms:+1556,+1555?BODY=a
    acct:%61nna@EXAMPLE.com acct:anna@example.com
    xmpp:Anna@Example.com/a%2Cb xmpp:anna@example.com/a,b
    stun:EXAMPLE.org: stun:example.org
    turn:b%C3%BCcher.example?TRANSPORT=UDP turn:B%C3%9Ccher.example?transport=udp
    telnet://example.com:23 telnet://EXAMPLE.com/";

/// Each line has URIs of which no two are equivalent.
const DIFFERENT: &str = "
    SIP:ALICE@AtLanTa.CoM;Transport=udp sip:alice@AtLanTa.CoM;Transport=UDP
    sip:bob@biloxi.com sip:bob@biloxi.com:5060 sip:bob@biloxi.com;transport=udp sip:bob@biloxi.com:6000;transport=tcp
    sip:carol@chicago.com sip:carol@chicago.com?Subject=next%20meeting sips:carol@chicago.com
    sip:bob@phone21.boxesbybob.com sip:bob@192.0.2.4
    sip:carol@chicago.com sip:carol@chicago.com;security=on sip:carol@chicago.com;security=off
    sip:a@b sip:b sip:a:@b sip:a:c@b sip:a@b;user=ip sip:a@b;ttl=1 sip:a@b;maddr=c sip:a@b;method=INVITE sip:a@b#c
    sip:a;b@c sip:a%3Bb@c
    geo:70,20;foo=1.00;bar=white geo:70,20;foo=1;bar=white
    geo:22,0;bar=Blue geo:22,0;BAR=blue
    geo:1,2 geo:1,2,0 geo:1,2;u=0 geo:-1,2 geo:10,2 geo:1,2;crs=other
    geo:90,1;crs=other geo:90,2;crs=other
    tag:EXAMPLE.com,2000: tag:example.com,2000: tag:example.com,2000-01-01:
    tag:example.com,2000:a tag:example.com,2000:%61
    ldap:///??sub??e-bindname=a ldap:///??sub??!e-bindname=a ldap:///??one??e-bindname=a ldap:///??sub??e-bindname=a,b ldap:///??sub??e-bindname=a%2Cb
    coap://a/ coaps://a/ coap://a:5684/
    gopher://a/1b/../c gopher://a/1c gopher://a/c gopher://a/1? gopher://a/1
    news:a@b news:a%40b
    sms:+1555?body=a sms:+1555?body=A sms:+1555 sms:+1555,+1556
    acct:anna@example.com acct:Anna@example.com
    xmpp:a@b/c xmpp:a@b/C xmpp:a@b xmpp://a@b
    stun:example.org stun:example.org:3478
    did:web:a:b did:web:a%3Ab did:web:A:b";

/// The specifications' other examples, and then the limits of the semantic checks.
const VALID: &str = "
    sip:alice@atlanta.com sip:alice:secretword@atlanta.com;transport=tcp sips:1212@gateway.com
    sips:alice@atlanta.com?subject=project%20x&priority=urgent sip:alice@192.0.2.4
    sip:+1-212-555-1212:1234@gateway.com;user=phone sip:alice;day=tuesday@atlanta.com
    sip:atlanta.com;method=REGISTER?to=alice%40atlanta.com sip:alice@atlanta.com;maddr=239.255.255.1;ttl=15
    geo:48.2010,16.3695,183 geo:48.198634,16.371648;crs=wgs84;u=40 geo:13.4125,103.8667
    ldap:///o=University%20of%20Michigan,c=US ldap://ldap1.example.net/o=University%20of%20Michigan,c=US
    ldap://ldap1.example.net/o=University%20of%20Michigan,c=US?postalAddress
    ldap://ldap1.example.net:6666/o=University%20of%20Michigan,c=US??sub?(cn=Babs%20Jensen)
    LDAP://ldap1.example.com/c=GB?objectClass?ONE ldap://ldap2.example.com/o=Question%3f,c=US?mail
    ldap://ldap3.example.com/o=Babsco,c=US???(four-octet=%5c00%5c00%5c00%5c04)
    ldap://ldap.example.com/o=An%20Example%5C2C%20Inc.,c=US
    ldap:///??sub??e-bindname=cn=Manager%2cdc=example%2cdc=com
    ldap:///??sub??!e-bindname=cn=Manager%2cdc=example%2cdc=com
    sms:+15105550101 sms:+15105550101,+15105550102 sms:+15105550101?body=hello%20there
    tag:timothy@hpl.hp.com,2001:web/externalHome tag:sandro@w3.org,2004-05:Sandro tag:yaml.org,2002:int
    tag:my-ids.com,2001-09-15:TimKindberg:presentations:UBath2004-05-19 tag:blogger.com,1999:blog-555
    acct:foobar@status.example.net acct:juliet%40capulet.example@shoppingsite.example acct:bob@example.com
    xmpp:node@example.com xmpp://guest@example.com xmpp://guest@example.com/support@example.com?message
    xmpp:example-node@example.com/some-resource xmpp:example.com xmpp:ji%C5%99i@%C4%8Dechy.example/v%20Praze
    xmpp:example-node@example.com?message;subject=Hello%20World
    xmpp:nasty!%23$%25()*+,-.;=%3F%5B%5C%5D%5E_%60%7B%7C%7D~node@example.com
    xmpp:node@example.com/repulsive%20!%23%22$%25&'()*+,-.%2F:;%3C=%3E%3F%40%5B%5C%5D%5E_%60%7B%7C%7D~resource
    coap://[2001:db8::2:1]/ coap://example.net/.well-known/core coap://xn--18j4d.example/
    coap://198.51.100.1:61616//%2F//?%2F%2F&?%26
    stun:example.org stuns:example.org stun:example.org:8000 turn:example.org turns:example.org
    turn:example.org:8000 turn:example.org?transport=udp turns:example.org?transport=tcp
    nntp://news.server.example/example.group.this/12345 nntp://wild.server.example/example.group.n%2Fa/12345
    nntp://news.server.example/example.group.this news://news.server.example/example.group.this
    news://wild.server.example/example.group.th%3Fse news:example.group.* news:example.group.this
    prospero://example.com//pros/name gopher://a/0b%09%09+%091%0D%0A+-1%0D%0Ac%0D%0A.%0D%0A

    sip:a@b;ttl=255 sip:a@b;transport=udp geo:-90.000,180.000 geo:94,1000;crs=other
    tag:a.b,2000-02-29: sms:%2312;phone-context=a.b ldap://:389/?*,+,@person,1.1,cn;lang-en";

/// Each line has an error code, and URIs that get it.
const INVALID: &str = "
    repeated-sip-parameter sip:a@b;ttl=1;ttl=2 sip:a@b;lr;%4CR
    sip-authority sip://anna@example.com sips://a.example/b@c.example
    bad-host sip:a_b sip:a%40b.example;user=phone sip:444.555.666.777
    ends-early sip: sip:a; sip:a@
    bad-sip-ttl sip:a@b;ttl=256 sip:a@b;ttl=x sip:a@b;ttl
    unreliable-sips-transport sips:a@b;transport=UDP
    port-too-large sip:a@b:65536 stun:a:65536 turn:a:65536 ldap://:65536/ ldap://a:65536 coap://a:65536 news://a:65536/
    numeric-host telnet://127.1 gopher://1 wais://1/a prospero://1/a nntp://1/a acct:a@1 xmpp:a@1 xmpp://a@1 stun:1
    empty-host telnet:/// coap:///a nntp:///a gopher:// stun: turn::1 acct:a@ xmpp: xmpp://a@b/
    userinfo coap://a@b/ gopher://a@b/ ldap://a:b@c/ wais://a@b/c prospero://a@b/c
    missing-slashes gopher:nohost ldap:x nntp:a telnet:a wais:x prospero:x coap:a
    unexpected stun://a turn://a sip://a geo://1,2 sms://+1 did://a acct://a@b sip:bob@444.555.666.777;a geo:22.300;-118.44
    bracket sip:bob@[::ffff:192.0.2.128] stun:[::1]:1 acct:a@[::1] xmpp:[::1] geo:1,2;a=[b]
    bad-latitude geo:94,0 geo:-90.000000000000000000001,0 geo:001,0
    bad-longitude geo:0,181 geo:0,-180.5;crs=WGS84 geo:0,0001
    bad-geo-parameter geo:1,2;u=1;crs=wgs84 geo:1,2;u=1;u=2 geo:1,2;a;U=1 geo:1,2;u=5x geo:1,2;crs
    bad-ldap-attribute ldap:///?a_b ldap:///?cn; ldap:///?1 ldap:///?*a
    bad-ldap-extension ldap:///????1 ldap:///????a=%FF
    repeated-sms-body sms:+1?body=a&BODY=b
    bad-sms-body sms:+1?body=%FF
    no-phone-context sms:+1,555
    repeated-parameter sms:+1;a,+2;a;a
    bad-tag-date tag:a.b,2001-13: tag:a.b,1900-02-29: tag:a.b,2001-04-31: tag:a.b,2001-01-00:
    bad-account-name acct:a%20b@c acct:%FF@c
    bad-xmpp-node xmpp:@b xmpp:a%40b@c xmpp://@b xmpp:%FF@b
    bad-xmpp-resource xmpp:a@b/ xmpp:b/%0A
    bad-message-id news:a@%5B%3E%5D news:%C3%A9@b
    bad-gopher-selector gopher://a/_b%0D%0Ac gopher://a/%0a";

fn iter_lines(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table
        .lines()
        .map(|line| line.split_whitespace().collect())
        .filter(|line: &Vec<_>| !line.is_empty())
}

fn parse_valid(text: &str) -> AnyUri<&str> {
    parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn examples_are_valid_and_so_are_their_normal_forms() {
    for text in [VALID, EQUIVALENT, DIFFERENT].into_iter().flat_map(str::split_whitespace) {
        let uri = parse_valid(text);
        let normal = uri.normalize_by_scheme();
        assert!(parse_valid(normal.as_str()).is_equivalent(&*uri), "{text}");
        assert_eq!(normal.normalize_by_scheme(), normal);
        assert!(uri.details().len() > 1, "{text}");
    }
}

#[test]
fn equivalence_follows_each_specification() {
    for (table, expected) in [(EQUIVALENT, true), (DIFFERENT, false)] {
        for line in iter_lines(table) {
            for (first, second) in
                line.iter().flat_map(|first| line.iter().map(move |second| (first, second)))
            {
                let [first, second] = [first, second].map(|text| parse_valid(text));
                let expected = expected || first == second;
                assert_eq!(first.is_equivalent(&*second), expected, "{first} and {second}");
                let keys = [first, second].map(|uri| uri.compute_equivalence_key().into_string());
                assert_eq!(keys[0] == keys[1], expected, "{keys:?}");
            }
        }
    }
}

#[test]
fn sip_comparison_ignores_most_parameters_that_only_one_uri_has() {
    for (first, second, expected) in [
        ("sip:carol@chicago.com", "sip:carol@chicago.com;newparam=5", true),
        ("sip:carol@chicago.com;newparam=5", "sip:carol@chicago.com;security=on", true),
        ("SIP:%61@B;x=ON;y?h=1&g=2", "sip:a@b;z;%58=on?g=2&h=1", true),
        ("sip:carol@chicago.com;security=on", "sip:carol@chicago.com;security=off", false),
        ("sip:a@b", "sip:a@b;transport=udp", false),
        ("sip:a@b", "sip:a@b;%6Daddr=c", false),
        ("sip:a@b", "sip:a@b?subject=x", false),
        ("sip:a@b", "sip:a@b:5060", false),
        ("sip:a@b", "sips:a@b", false),
    ] {
        let [first, second] = [first, second].map(|text| urigram::SipUri::parse(text).unwrap());
        assert_eq!(first.is_equivalent_by_rfc3261(&second), expected, "{first} and {second}");
        assert_eq!(second.is_equivalent_by_rfc3261(&first), expected, "{second} and {first}");
        assert!(!first.is_equivalent(&second));
    }
}

#[test]
fn each_requirement_has_its_code() {
    for line in iter_lines(INVALID) {
        for text in &line[1..] {
            assert_eq!(parse(text).expect_err(text).code(), line[0], "{text}");
            // A URI that fails its scheme's checks can still be compared.
            assert!(Uri::parse(text).ok().is_none_or(|uri| uri.is_equivalent(&uri)));
        }
    }
    let parameters: String = (0..64).map(|index| format!(";a{index}")).collect();
    parse_valid(&format!("sip:a{parameters}"));
    assert_eq!(
        parse(&format!("sip:a{parameters};b")).unwrap_err().code(),
        "too-many-sip-parameters"
    );
}

#[test]
fn normal_forms_keep_what_is_significant() {
    for (text, expected) in [
        (
            "SIP:Anna@EXAMPLE.com:5060;Method=INVITE?Subject=Hi",
            "sip:Anna@example.com:5060;method=INVITE?subject=Hi",
        ),
        ("GEO:1.0,2;CRS=WGS84;U=3;Foo=Bar", "geo:1.0,2;crs=wgs84;u=3;foo=Bar"),
        ("LDAP://A:389/o=B/../c??ONE?#d", "ldap://a/o=B/../c??one#d"),
        ("coaps://[2001:DB8:0::01]:5684", "coaps://[2001:db8::1]/"),
        ("TURN:A:03478?transport=TCP#B", "turn:a:3478?transport=tcp#B"),
        ("gopher://a:70/1#b", "gopher://a/#b"),
        ("xmpp://A@B/C@D/E", "xmpp://a@b/c@d/E"),
    ] {
        assert_eq!(parse_valid(text).normalize_by_scheme(), expected);
    }
}

#[test]
fn an_ipv6_address_in_a_path_names_the_rule_that_accepts_it() {
    for (text, rule) in [
        ("sip:a@[::1]", "rfc3261:SIP-URI"),
        ("sips:a@[::1]:5061", "rfc3261:SIPS-URI"),
        ("turn:[::1]?transport=udp", "rfc7065:turnURI"),
    ] {
        let error = parse(text).unwrap_err();
        let message = error.message().to_string();
        assert!(message.contains("RFC 3986") && message.contains(rule), "{message}");
        assert_eq!(&text[error.span()], "[::1]");
        assert!(Rule::find(rule).unwrap().matches(text));
    }
}

/// The valid ones are the examples of RFC 4514 section 4 and RFC 4515 section 4.
#[test]
fn ldap_fields_are_checked_after_decoding() {
    let find_code = |prefix: &str, field: &str| {
        let text = format!("{prefix}{}", urigram::encoding::encode_uri_component(field));
        parse(&text).err().map(|error| error.code())
    };
    for name in [
        "UID=jsmith,DC=example,DC=net",
        "OU=Sales+CN=J.  Smith,DC=example,DC=net",
        r#"CN=James \"Jim\" Smith\, III,DC=example,DC=net"#,
        r"CN=Before\0dAfter,DC=example,DC=net",
        "1.3.6.1.4.1.1466.0=#04024869",
        r"CN=Lu\C4\8Di\C4\87",
        r"a=\ é#=\ ,b=",
    ] {
        assert_eq!(find_code("ldap:///", name), None, "{name}");
    }
    for name in
        ["a", "a=b,", "a=b, c=d", "a= b", "a=b ", "a=b;c=d", "a=#1", r"a=\x", "01.2=a", "a=\0"]
    {
        assert_eq!(find_code("ldap:///", name), Some("bad-ldap-dn"), "{name}");
    }
    let nest_filter =
        |depth: usize| format!("{}(a=b){}", "(!".repeat(depth - 1), ")".repeat(depth - 1));
    for filter in [
        "(!(cn=Tim Howes))",
        "(&(objectClass=Person)(|(sn=Jensen)(cn=Babs J*)))",
        "(o=univ*of*mich*)",
        "(seeAlso=)",
        "(cn:caseExactMatch:=Fred Flintstone)",
        "(cn:=Betty Rubble)",
        "(sn:dn:2.4.6.8.10:=Barney Rubble)",
        "(o:dn:=Ace Industry)",
        "(:1.2.3:=Wilma Flintstone)",
        "(:DN:2.4.6.8.10:=Dino)",
        r"(o=Parens R Us \28for all your parenthetical needs\29)",
        r"(cn=*\2A*)",
        r"(1.3.6.1.4.1.1466.0=\04\02\48\69)",
        "(&(a>=1)(b<=2)(c~=3)(|))",
        &nest_filter(64),
    ] {
        assert_eq!(find_code("ldap:///???", filter), None, "{filter}");
    }
    for filter in [
        "a=b",
        "(a=b",
        "(a=b)(c=d)",
        "(!(a=b)(c=d))",
        "(a>b)",
        "(a>=*)",
        "(:=a)",
        r"(a=\2)",
        "(a=(b)",
        &nest_filter(65),
    ] {
        assert_eq!(find_code("ldap:///???", filter), Some("bad-ldap-filter"), "{filter}");
    }
}

#[test]
fn a_password_in_a_path_is_masked_in_valid_and_invalid_text() {
    for (text, expected) in [
        ("sip:anna@example.com:5060", "sip:anna@example.com:5060"),
        ("sips:anna:Zq9@example.com", "sips:anna:***@example.com"),
        ("sip:anna:Zq9@exa mple", "sip:anna:***@exa mple"),
        ("sip:anna:Z.q/9@x@example.com", "sip:anna:***@example.com"),
        ("<sip:anna:Zq9@[::1]>", "<sip:anna:***@[::1]>"),
        ("turn:anna:Zq9@example.com", "turn:anna:***@example.com"),
        ("news:a1@example.com", "news:a1@example.com"),
    ] {
        assert_eq!(mask_secrets(text), expected);
    }
}

#[test]
#[cfg(feature = "idna")]
fn a_port_in_a_path_does_not_pass_a_policy_as_the_default() {
    let policy = urigram::policy::Policy::new().allow_ports([5060, 3478]);
    for text in ["sip:a@b:22", "stun:b:22"] {
        assert_eq!(policy.parse(text).unwrap_err().code(), "port-not-allowed");
    }
}

#[test]
fn a_compiled_rule_does_not_take_the_bare_name_of_another() {
    let find_name = |name| Rule::find(name).unwrap().name();
    assert_eq!(
        ["newsurl", "hostport", "sip-uri", "rfc5538:newsurl"].map(find_name),
        ["rfc1738:newsurl", "rfc1738:hostport", "rfc3261:SIP-URI", "rfc5538:newsURL"]
    );
}

#[test]
fn only_the_rule_of_a_scheme_has_components() {
    let get_texts = |rule, text| Rule::find(rule).unwrap().components(text).unwrap().texts();
    assert_eq!(get_texts("coap-URI", "coap://a:1/b?c"), get_texts("URI", "coap://a:1/b?c"));
    assert_eq!(get_texts("did-url", "did:a:b/c#d"), get_texts("URI", "did:a:b/c#d"));
    assert_eq!(get_texts("authxmpp", "a@b"), [None; 7]);
}
