"""Decoded parts, editing and encoding."""

import pickle
from urllib.parse import parse_qsl, quote, unquote, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import urigram
from urigram import ParseError, build_uri, edit_uri, parse_iri, parse_reference, parse_uri

SEEDED = settings(derandomize=True, database=None, deadline=None)
TEXTS = st.text() | st.text(":/?#[]@%&=+; .a1é")
PAIRS = st.lists(st.tuples(TEXTS, TEXTS), max_size=4)
BASE = "https://example.com/a/b%20c?x=1&utm_id=2&y=%7E#top"


def test_decodes_each_part():
    uri = parse_reference("x://an%40na:p%3A:w@B%C3%BCcher.Example.:080/a%2Fb//?q=a+b%26&&q&=")
    assert (uri.user, uri.password, uri.port_number) == ("an@na", "p::w", 80)
    assert uri.canonical_host == "xn--bcher-kva.example"
    assert uri.segments == ["a/b", "", ""]
    assert uri.query_pairs == [("q", "a b&"), ("q", ""), ("", "")]
    assert parse_uri("http://[0:0::1]:/").canonical_host == "[::1]"


def test_an_absent_part_is_none_or_empty():
    uri = parse_reference("")
    assert (uri.user, uri.password, uri.port_number, uri.canonical_host) == (None,) * 4
    assert uri.segments == uri.query_pairs == []


@pytest.mark.parametrize(
    ("text", "name", "code", "mistake"),
    [
        ("x://é%FF@h", "user", "bad-escape", "%"),
        ("x://é:%FF@h", "password", "bad-escape", "%"),
        ("x:/é/%FF", "segments", "bad-escape", "%"),
        ("x:é?a=b&c=%FF", "query_pairs", "bad-escape", "%"),
        ("x://é:65536", "port_number", "port-too-large", "65536"),
        ("x://é@a..b", "canonical_host", "bad-domain", "a..b"),
    ],
)
def test_a_part_with_no_decoded_form_is_an_error(text, name, code, mistake):
    with pytest.raises(ParseError) as caught:
        getattr(parse_reference(text, iri=True), name)
    assert (caught.value.code, text[caught.value.start : caught.value.end]) == (code, mistake)


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ({}, BASE),
        ({"query": None, "fragment": None, "path": None}, "https://example.com"),
        (
            {"scheme": "wss", "host": "::1", "port": 1, "fragment": None},
            "wss://[::1]:1" + BASE[19:-4],
        ),
        ({"user": "a@", "password": "b:"}, BASE.replace("//", "//a%40:b%3A@")),
        ({"path": "/%?"}, BASE.replace("/a/b%20c", "/%25%3F")),
        ({"encoded_path": "/%25"}, BASE.replace("/a/b%20c", "/%25")),
        ({"segments": ["", "d/e"]}, BASE.replace("/a/b%20c", "//d%2Fe")),
        ({"append_segments": iter(["d/e"])}, BASE.replace("c?", "c/d%2Fe?")),
        ({"query_pairs": {}}, "https://example.com/a/b%20c#top"),
        ({"remove_pairs": ["utm_*"]}, BASE),
        ({"remove_pairs_matching": ["utm_*"]}, BASE.replace("&utm_id=2", "")),
        ({"set_pairs": {"x": [3, 4]}}, BASE.replace("x=1", "x=3").replace("#", "&x=4#")),
        (
            {"set_pairs": {"x": None}, "remove_pairs": ["y"]},
            "https://example.com/a/b%20c?utm_id=2#top",
        ),
        ({"append_pairs": [("x", True), ("z", None)]}, BASE.replace("#", "&x=true#")),
        ({"sort_query": True}, BASE.replace("x=1&utm_id=2", "utm_id=2&x=1")),
    ],
)
def test_an_edit_changes_only_its_part(edits, expected):
    assert edit_uri(BASE, **edits) == expected


def test_edits_a_reference_and_an_iri():
    assert edit_uri("/a/b?c", segments=["d"]) == "/d?c"
    assert edit_uri("ftp://anna:secret@a/", user=None) == "ftp://a/"
    assert edit_uri(parse_iri("http://a/é"), iri=True, encoded_query="ü") == "http://a/é?ü"
    assert build_uri(path="a:b", query_pairs={"c": 0.5}) == "./a:b?c=0.5"


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({"host": "a:80"}, "one name or address"),
        ({"host": "127.1"}, "would be invalid"),
        ({"append_segments": [".."]}, "segment cannot"),
        ({"encoded_query": "#"}, "encoded query"),
        ({"encoded_query": "é"}, "must be ASCII"),
        ({"query": "a", "query_pairs": {}}, "only one option may replace the query"),
        ({"path": "a", "encoded_path": "b"}, "only one option may replace the path"),
    ],
)
def test_an_impossible_edit_is_an_error(edits, message):
    with pytest.raises(ParseError, match=message) as caught:
        edit_uri(BASE, **edits)
    assert caught.value.code == "bad-edit"


@pytest.mark.parametrize(
    "edits",
    [
        {"hostname": "a"},
        {"host": 1},
        {"port": "80"},
        {"port": True},
        {"segments": "ab"},
        {"remove_pairs": "ab"},
        {"query_pairs": "a=b"},
        {"query_pairs": ["ab"]},
        {"query_pairs": {"a": {"b": "c"}}},
        {"sort_query": "no"},
    ],
)
def test_an_edit_of_a_wrong_type_is_a_type_error(edits):
    with pytest.raises(TypeError, match=next(iter(edits))):
        build_uri(**edits)


@SEEDED
@given(TEXTS, TEXTS, st.lists(TEXTS.filter(lambda text: text not in (".", ".."))), PAIRS)
def test_built_parts_decode_to_their_data(user, password, segments, pairs):
    parts = {"user": user, "password": password, "segments": segments, "query_pairs": pairs}
    uri = parse_reference(build_uri(scheme="https", host="example.com", **parts))
    assert {name: getattr(uri, name) for name in parts} == parts
    assert edit_uri(uri, **parts) == uri.text


@SEEDED
@given(TEXTS, PAIRS)
def test_encoding_agrees_with_urllib(text, pairs):
    assert urigram.encode_component(text) == quote(text, safe="!*'()")
    assert unquote(urigram.encode_component(text, "path")) == text
    assert urigram.decode_component(quote(text)) == text
    assert urigram.decode_pairs(urlencode(pairs)) == pairs
    assert parse_qsl(urigram.encode_pairs(pairs), keep_blank_values=True) == pairs


def test_decoding_is_strict():
    assert urigram.decode_component("a+b", "form") == "a b" != urigram.decode_component("a+b")
    for decode in urigram.decode_component, urigram.decode_pairs:
        with pytest.raises(ParseError, match=r"two hex digits \(at index 3 of text\)$"):
            decode("😀=1%")
    with pytest.raises(ValueError, match='kind must be one of .*"segment"'):
        urigram.encode_component("a", "segments")


def test_converts_between_uris_and_iris():
    iri, uri = "http://bücher.example/é", "http://xn--bcher-kva.example/%C3%A9"
    assert urigram.convert_uri(iri, "uri") == "http://b%C3%BCcher.example/%C3%A9"
    assert urigram.convert_uri(iri, "punycode") == uri
    assert urigram.convert_uri(uri, "iri") == "http://xn--bcher-kva.example/é"
    assert urigram.convert_uri(uri, to="unicode") == iri
    with pytest.raises(ParseError):
        urigram.convert_uri("http://xn--a.example/", "unicode")


def test_a_policy_accepts_iris_and_userinfo_only_if_asked():
    texts = ["https://a.example/é", "https://anna@a.example/", "https://é@a.example/"]

    def list_results(**options):
        return [urigram.Policy(**options).allows_uri(text) for text in texts]

    assert list_results() == [False, False, False]
    assert list_results(allow_iris=True) == [True, False, False]
    assert list_results(allow_userinfo=True) == [False, True, False]
    policy = urigram.Policy(allow_hosts=["a.example"], allow_iris=True, allow_userinfo=True)
    assert not policy.allows_uri("https://a.example@b.example/")
    restored = pickle.loads(pickle.dumps(policy.parse_uri(texts[2])))
    assert (restored.user, restored.specification) == ("é", "RFC 9110")
