import copy
import doctest
import importlib.metadata
import pickle
import sys
import threading

import pytest

import urigram
from urigram import ParseError, find_error, is_valid, parse_iri, parse_reference, parse_uri


def get_components(uri):
    return uri.scheme, uri.userinfo, uri.host, uri.port, uri.path, uri.query, uri.fragment


def test_validates_by_default_and_by_rule():
    assert is_valid("https://example.com/")
    assert not is_valid("http:///no-host")
    assert is_valid("http:///no-host", "URI")
    assert is_valid("::1", rule="ipv6address")
    assert not is_valid("http://a/é")
    assert urigram.is_valid_iri("http://a/é")
    assert not urigram.is_valid_iri("http:///é")
    with pytest.raises(ValueError, match="no-such-rule"):
        is_valid("a:", "no-such-rule")


def test_validates_a_batch():
    assert urigram.validate_batch(["a:b", "a b", "a:\ud800"]) == [True, False, False]
    assert urigram.validate_batch(iter(["1", "256"]), "dec-octet") == [True, False]
    assert urigram.validate_batch([]) == []


def test_batch_lets_another_thread_run():
    texts = ["a:" + "b" * 100_000] * 100
    is_started = threading.Event()
    thread = threading.Thread(target=lambda: is_started.wait() and texts.clear())
    switch_interval = sys.getswitchinterval()
    # Only a call that releases the lock now switches threads.
    sys.setswitchinterval(1000)
    try:
        thread.start()
        is_started.set()
        for _ in range(2000):
            assert urigram.validate_batch(texts) == [True] * 100
            if not texts:
                break
        assert not texts
    finally:
        sys.setswitchinterval(switch_interval)
        thread.join()


def test_returns_components_as_written():
    text = "FOO://user@[::1]:08042/a%20b?#nose"
    uri = parse_uri(text)
    assert get_components(uri) == ("FOO", "user", "[::1]", "08042", "/a%20b", "", "nose")
    assert (uri.text, str(uri), uri.details) == (text, text, {})
    assert get_components(parse_reference("")) == (None, None, None, None, "", None, None)
    with pytest.raises(AttributeError):
        uri.host = "a"


def test_splits_an_iri():
    uri = parse_iri("http://é.example/😀/語?😀=1#é")
    assert get_components(uri) == ("http", None, "é.example", None, "/😀/語", "😀=1", "é")
    assert parse_reference("../😀?a", iri=True).query == "a"


def test_decodes_details():
    details = parse_iri("mailto:a@b.example?subject=é%20x").details
    assert details == {"to": ["a@b.example"], "headers": [["subject", "é x"]]}


def test_compares_and_hashes_by_text():
    assert parse_uri("a:b") == parse_reference("a:b") != parse_uri("A:b")
    assert parse_uri("a:b") != "a:b"
    assert len({parse_uri("a:b"), parse_iri("a:b"), parse_uri("a:c")}) == 2
    assert sorted([parse_uri("b:"), parse_uri("a:")]) == [parse_uri("a:"), parse_uri("b:")]


@pytest.mark.parametrize(
    "value",
    [
        parse_uri("http://a/b?c"),
        parse_reference("../é", iri=True),
        urigram.extract_uris("see http://a.example/")[0],
        urigram.build_tree("a:80", "authority"),
        urigram.Policy(allow_hosts={"*.example.com"}, allow_ports=[443], require_public_host=True),
    ],
    ids=lambda value: type(value).__name__,
)
def test_values_survive_pickling(value):
    for protocol in range(2, pickle.HIGHEST_PROTOCOL + 1):
        restored = pickle.loads(pickle.dumps(value, protocol))
        assert (restored, hash(restored), repr(restored)) == (value, hash(value), repr(value))
    assert copy.deepcopy(value) == value


def test_reports_an_error_with_a_fix():
    with pytest.raises(ParseError) as caught:
        parse_uri("https://example.com/my docs")
    error = caught.value
    assert isinstance(error, ValueError)
    assert (error.code, error.offset, error.start, error.end) == ("space", 22, 22, 23)
    assert error.fix == "https://example.com/my%20docs"
    assert str(error) == f"{error.message} (at index 22 of text)"
    assert vars(pickle.loads(pickle.dumps(error))) == vars(error)
    assert vars(find_error("https://example.com/my docs")) == vars(error)
    assert find_error("https://example.com/") is None


def test_counts_offsets_in_code_points():
    text = "http://a/é語😀 b"
    with pytest.raises(ParseError) as caught:
        parse_iri(text)
    assert (caught.value.offset, caught.value.fix) == (text.index(" "), "http://a/é語😀%20b")


def test_every_public_name_has_a_docstring():
    assert [name for name in urigram.__all__ if not getattr(urigram, name).__doc__] == []
    assert doctest.testmod(urigram) == (0, 3)


def test_specification_says_what_was_checked():
    uri = urigram.parse_uri("urn:example:a")
    assert uri.specification == pickle.loads(pickle.dumps(uri)).specification == "RFC 8141"
    assert urigram.parse_uri("ssh://example.com/").specification is None
    assert urigram.parse_reference("urn:example:a").specification is None


def test_version_is_that_of_the_distribution():
    assert urigram.__version__ == importlib.metadata.version("urigram")
