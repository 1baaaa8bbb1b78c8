import random

import jsonschema
import pytest

import urigram
from urigram import ParseError

POLICY = urigram.Policy()

PREDICATES = [
    urigram.is_valid,
    urigram.is_valid_iri,
    POLICY.allows_uri,
    lambda text: urigram.is_valid(text, "IRI"),
]

OPERATIONS = [
    urigram.parse_uri,
    urigram.parse_iri,
    urigram.repair_uri,
    urigram.extract_uris,
    urigram.mask_secrets,
    POLICY.parse_uri,
    POLICY.allows_address,
    lambda text: urigram.parse_reference(text, iri=True).details,
    lambda text: urigram.resolve_reference(text, "a", iri=True),
    lambda text: urigram.resolve_reference("a:b", text, iri=True),
    lambda text: urigram.normalize_uri(text, level="scheme", iri=True),
    lambda text: urigram.build_tree(text, "IRI"),
    lambda text: urigram.expand_template(text, {"a": "b"}),
    lambda text: urigram.match_template(text, "a"),
    lambda text: urigram.match_template("{+a}", text),
    lambda text: urigram.relativize_uri("a:b", text, iri=True),
    lambda text: urigram.is_equivalent("a:b", text, iri=True),
    lambda text: urigram.edit_uri(text, iri=True, segments=["a"], password=None),
    lambda text: urigram.convert_uri(text, "punycode"),
    urigram.compute_equivalence_key,
    urigram.encode_component,
    urigram.decode_component,
    urigram.decode_pairs,
]


@pytest.mark.parametrize("value", [None, 1, b"a:", ["a:"]])
def test_a_value_that_is_not_a_text_is_a_type_error(value):
    for call in PREDICATES + OPERATIONS:
        with pytest.raises(TypeError):
            call(value)


@pytest.mark.parametrize("call", PREDICATES + OPERATIONS)
def test_a_uri_stands_for_its_text(call):
    def get_outcome(value):
        try:
            return call(value)
        except ParseError as error:
            return vars(error)

    text = "HTTP://a.example/%7Eb?c=d"
    assert get_outcome(urigram.parse_uri(text)) == get_outcome(text)


def test_a_subclass_of_str_gives_a_plain_str():
    class Markup(str):
        pass

    assert type(urigram.decode_component(Markup("a"))) is str


@pytest.mark.parametrize(
    "call",
    [
        lambda: urigram.is_valid("a:", 1),
        lambda: urigram.validate_batch("a:"),
        lambda: urigram.repair_uri("a:", iri="no"),
        lambda: urigram.expand_template("a", [("a", "b")]),
        lambda: urigram.register_formats(object()),
        lambda: urigram.register_formats(jsonschema.FormatChecker),
    ],
)
def test_another_argument_of_a_wrong_type_is_a_type_error(call):
    with pytest.raises(TypeError):
        call()


@pytest.mark.parametrize("text", ["a:😀\ud83d", "a:😀\ude00b", "a:😀\ud83d\ude00"], ids=ascii)
def test_a_lone_surrogate_is_invalid(text):
    assert not any(call(text) for call in PREDICATES)
    for call in [*OPERATIONS, lambda value: urigram.expand_template("{a}", {"a": value})]:
        with pytest.raises(ParseError) as caught:
            call(text)
        assert (caught.value.code, caught.value.offset, caught.value.fix) == ("not-utf8", 3, None)


def test_random_text_gives_a_result_or_an_error_with_offsets_inside_it():
    pieces = ["http://", "mailto:", "data:", "tel:+", "urn:", "file:///", "{a}", "%41"]
    pieces += ":/?#@[]%a1é😀 \0=,"
    generator = random.Random(1)
    for index in range(1500):
        text = "".join(generator.choices(pieces, k=index % 9))
        assert urigram.is_valid(text) == (urigram.find_error(text) is None)
        for call in OPERATIONS:
            try:
                call(text)
            except ParseError as error:
                offsets = (error.offset, error.start, error.end)
            else:
                continue
            assert max(offsets) <= len(text), text
