import enum
import ipaddress

import pytest

import urigram
from urigram import ParseError, Policy, expand_template


def catch_error(function, *arguments, **keywords):
    with pytest.raises(ParseError) as caught:
        function(*arguments, **keywords)
    return caught.value


def test_resolves_a_reference():
    assert urigram.resolve_reference("http://a/b/c/d;p?q", "../g") == "http://a/b/g"
    assert urigram.resolve_reference("http://a/é/", "ü", iri=True) == "http://a/é/ü"
    assert catch_error(urigram.resolve_reference, "/a", "b").argument == "base"
    assert catch_error(urigram.resolve_reference, "http://a/", "b c").argument == "reference"


def test_normalizes_at_each_level():
    assert urigram.normalize_uri("HTTP://A:80/%7e/./b") == "http://a:80/~/b"
    assert urigram.normalize_uri("HTTP://A:80", level="scheme") == "http://a/"
    with pytest.raises(ValueError, match="level"):
        urigram.normalize_uri("a:", level="full")


def test_repairs_only_text_that_has_one_reading():
    assert urigram.repair_uri(" http://a/é b ") == "http://a/%C3%A9%20b"
    assert urigram.repair_uri("http://a/é b", iri=True) == "http://a/é%20b"
    assert catch_error(urigram.repair_uri, "http://good.example\\@evil.example/").fix is None


def test_extracts_links_with_ranges_that_index_the_text():
    text = "😀 See https://a.example/x, é and https://b.example/?a[]=1."
    links = urigram.extract_uris(text)
    assert [(link.text, link.valid) for link in links] == [
        ("https://a.example/x", True),
        ("https://b.example/?a[]=1", False),
    ]
    assert all(text[link.start : link.end] == link.text for link in links)


def test_builds_a_tree_with_ranges_that_index_the_text():
    text = "😀@é:80"
    root = urigram.build_tree(text, "iauthority")
    assert root.rule == "rfc3987:iauthority"
    assert [text[node.start : node.end] for node in root.children] == ["😀", "é", "80"]
    assert catch_error(urigram.build_tree, "a" * (2**20 + 1), "path").code == "too-long"


def test_expands_a_template_with_each_type_of_value():
    class Level(int, enum.Enum):
        HIGH = 3

    variables = {"a": "é /", "b": 1.5, "c": 2**64, "d": True, "e": None, "f": Level.HIGH}
    expected = "%C3%A9%20%2F,1.5,18446744073709551616,true,3"
    assert expand_template("{a,b,c,d,e,f}", variables) == expected
    variables = {"list": ("x", None, 2), "pairs": {"2": "b", "1": "a", "0": None}}
    assert expand_template("{/list*}{?pairs*}", variables) == "/x/2?2=b&1=a"


def test_rejects_an_invalid_template_or_value():
    error = catch_error(expand_template, "/😀{a-b}", {})
    assert (error.argument, error.offset) == ("template", 4)
    for value in ([[1]], {"b": {}}, {1: "b"}, {"b"}, b"b", object()):
        with pytest.raises(TypeError, match="variables"):
            expand_template("{a}", {"a": value})
    for number in float("nan"), 2.0**53:
        with pytest.raises(ValueError, match="finite"):
            expand_template("{a}", {"a": number})


def test_numbers_expand_in_plain_decimal():
    assert expand_template("{a}", {"a": [1.0, 1e-7, 2**64]}) == f"1,0.0000001,{2**64}"


def test_matches_a_template():
    variables = urigram.match_template("/{user}{/path*}{?page}", "/a%20b/c/d")
    assert variables == {"user": "a b", "path": ["c", "d"]}
    assert urigram.match_template("{?filter*}", "?a=1&b=2") == {"filter": {"a": "1", "b": "2"}}
    variables = urigram.match_template("{?filter*}", "?a=1&a=2")
    assert variables == {"filter": [("a", "1"), ("a", "2")]}
    assert expand_template("{?filter*}", variables) == "?a=1&a=2"
    assert urigram.match_template("/users/{id}", "/groups/1") is None
    assert catch_error(urigram.match_template, "{", "").argument == "template"


def test_relativizes():
    assert urigram.relativize_uri("http://a/b/c/d", "http://a/b/g#h") == "../g#h"
    assert urigram.relativize_uri("a:/é/b", "a:/é/ü", iri=True) == "ü"
    assert catch_error(urigram.relativize_uri, "a:/b", "a:/../c").argument == "target"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("http://a:80/~b", "HTTP://A/%7Eb", True),
        ("urn:example:a?+b", "URN:EXAMPLE:a", True),
        ("tel:+1-201-555-0123", "tel:+12015550123", True),
        ("http://a/b", "http://a/B", False),
    ],
)
def test_keys_are_equal_for_equivalent_uris(first, second, expected):
    first_key, second_key = map(urigram.compute_equivalence_key, (first, second))
    assert urigram.is_equivalent(first, second) == (first_key == second_key) == expected


@pytest.mark.parametrize("valid", [True, False])
@pytest.mark.parametrize("rule", [None, "IPv6address"])
def test_generates_seeded_inputs(rule, valid):
    texts = urigram.generate_inputs(rule, count=50, seed=1, valid=valid)
    assert urigram.validate_batch(texts, rule) == [valid] * 50
    assert texts == urigram.generate_inputs(rule, count=50, seed=1, valid=valid)


@pytest.mark.parametrize("count", [-1, 1_000_001])
def test_rejects_a_count_outside_its_range(count):
    with pytest.raises(ValueError, match="count must be"):
        urigram.generate_inputs(count=count)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("http://api.example.com/", "scheme-not-allowed"),
        ("https://example.org/", "host-not-allowed"),
        ("https://%61dmin.example.com/", "host-not-allowed"),
        ("https://api.example.com:22/", "port-not-allowed"),
        ("https://api.example.com/" + "a" * 20, "too-long"),
    ],
)
def test_policy_applies_each_option(text, code):
    policy = Policy(
        allow_schemes=["https"],
        allow_hosts=["*.example.com"],
        deny_hosts=["admin.example.com"],
        allow_ports={443},
        max_length=40,
    )
    assert policy.parse_uri("https://API.example.com/v1").path == "/v1"
    assert not policy.allows_uri(text)
    assert catch_error(policy.parse_uri, text).code == code


def test_policy_requires_a_public_host_and_a_public_address():
    policy = Policy(require_public_host=True)
    assert catch_error(policy.parse_uri, "http://localhost/").code == "host-not-public"
    assert not policy.allows_address("10.0.0.8")
    assert not policy.allows_address(ipaddress.ip_address("::1"))
    assert policy.allows_address(ipaddress.ip_address("1.2.3.4"))
    assert catch_error(policy.allows_address, "example.com").argument == "address"
    assert repr(policy) == "Policy(require_public_host=True)"


def test_policy_with_an_empty_list_allows_nothing():
    assert Policy().allows_uri("http://a.example/")
    assert not Policy(allow_hosts=[]).allows_uri("http://a.example/")


def test_policy_rejects_an_invalid_option():
    assert catch_error(Policy, deny_hosts=["a", "*a"]).argument == "deny_hosts[1]"
    with pytest.raises(TypeError, match="allow_hosts must be a collection"):
        Policy(allow_hosts="example.com")
    with pytest.raises(TypeError, match="allow_ports"):
        Policy(allow_ports="443")
    with pytest.raises(ValueError, match="65535"):
        Policy(allow_ports=[65536])
