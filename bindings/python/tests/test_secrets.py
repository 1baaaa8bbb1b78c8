import copy
import json
import pickle
import pprint
import traceback

import pytest

import urigram
from urigram import Policy, find_error, parse_uri

SECRET = "hunter2"
VALID_URIS = [
    f"ftp://anna:{SECRET}@a.example/",
    f"https://a.example/b?token={SECRET}",
    f"wss://a.example/b?password={SECRET}",
    f"urn:example:a?=b&token={SECRET}",
]
INVALID_URI = f"https://anna:{SECRET}@a.example/b c?token={SECRET}"


def test_repr_shows_the_masked_text():
    assert repr(parse_uri(VALID_URIS[0])) == "Uri('ftp://***@a.example/')"
    assert "token=***" in repr(urigram.extract_uris(VALID_URIS[1]))
    assert "'/b?token=***'" in repr(parse_uri(VALID_URIS[1]).details)


@pytest.mark.parametrize("text", VALID_URIS)
def test_printed_results_have_no_secret(text):
    uri = parse_uri(text)
    results = [uri, uri.details, urigram.extract_uris(text), urigram.build_tree(text, "URI")]
    assert SECRET not in f"{results} {uri.details} {pprint.pformat(results, width=20)}"


def test_details_keep_their_values():
    details = parse_uri(VALID_URIS[1]).details
    assert details["request_target"] == f"/b?token={SECRET}"
    for restored in pickle.loads(pickle.dumps(details)), copy.deepcopy(details):
        assert (restored, repr(restored)) == (json.loads(json.dumps(details)), repr(details))


def test_printed_error_omits_its_fix():
    error = find_error(f"https://a/b c?token={SECRET}")
    assert SECRET in error.fix
    assert SECRET not in f"{error} {error!r}"


@pytest.mark.parametrize(
    "call",
    [
        parse_uri,
        urigram.normalize_uri,
        lambda text: parse_uri(text + "\ud800"),
        lambda text: urigram.resolve_reference(text, "a"),
        lambda text: urigram.expand_template(text, {}),
        lambda text: urigram.is_valid("URI", text),
        lambda text: urigram.build_tree("URI", text),
        lambda text: Policy(allow_hosts=[text]),
        lambda text: urigram.edit_uri(text, port=1),
        lambda text: urigram.encode_component("path", text),
        lambda text: urigram.convert_uri("uri", text),
        Policy().parse_uri,
        Policy().allows_address,
    ],
)
def test_printed_exceptions_have_no_secret(call):
    with pytest.raises(ValueError, match=r"\w") as caught:
        call(INVALID_URI)
    assert SECRET not in "".join([repr(caught.value), *traceback.format_exception(caught.value)])
