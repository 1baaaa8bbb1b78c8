from typing import Annotated

import pytest
from pydantic import BaseModel, Field, StringConstraints, TypeAdapter, ValidationError

from urigram import Policy, Uri, parse_reference, parse_uri

POLICY = Policy(allow_schemes=["https"], allow_iris=True, allow_userinfo=True)


class Link(BaseModel):
    target: Uri
    proxy: Annotated[Uri, POLICY] | None = None


def catch_details(**fields):
    with pytest.raises(ValidationError) as caught:
        Link(**fields)
    (details,) = caught.value.errors()
    return details


def test_a_field_keeps_its_text_through_python_and_json():
    link = Link(target="HTTP://Example.com", proxy="https://anna@é.example")
    assert (link.target.host, link.proxy.user) == ("Example.com", "anna")
    assert link.model_dump() == {"target": link.target, "proxy": link.proxy}
    assert link.model_dump(mode="json")["target"] == "HTTP://Example.com"
    assert Link.model_validate_json(link.model_dump_json(), strict=True) == link
    assert Link.model_validate(link.model_dump(), strict=True) == link.model_copy(deep=True)


def test_an_error_has_its_location_code_and_index():
    details = catch_details(target="https://example.com/{a}")
    assert (details["type"], details["loc"]) == ("uri_parsing", ("target",))
    assert (details["ctx"]["code"], details["ctx"]["index"]) == ("unsafe-character", 20)
    assert details["msg"] == (
        f"Input should be a valid URI: {details['ctx']['reason']} (at index 20)"
    )
    assert catch_details(target=1)["type"] == "string_type"


def test_a_uri_is_validated_again():
    assert catch_details(target=parse_reference("http:///a"))["ctx"]["code"] == "empty-host"
    details = catch_details(target="a:", proxy=parse_uri("http://a/"))
    assert details["ctx"]["code"] == "scheme-not-allowed"


@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_json_schema_has_the_format(mode):
    properties = Link.model_json_schema(mode=mode)["properties"]
    assert properties["target"] == {"type": "string", "format": "uri", "title": "Target"}
    assert properties["proxy"]["anyOf"][0] == {"type": "string", "format": "iri"}


def test_serialises_in_a_union_and_as_a_key():
    adapter = TypeAdapter(dict[Uri, Uri | int])
    data = b'{"a:b":1,"a:c":"a:d"}'
    assert adapter.dump_json(adapter.validate_json(data)) == data


def test_a_policy_annotates_an_optional_uri():
    adapter = TypeAdapter(Annotated[Uri | None, POLICY])
    assert adapter.validate_python(None) is None
    assert adapter.validate_python("https://example.com/").host == "example.com"
    with pytest.raises(ValidationError):
        adapter.validate_python("http://example.com/")


def test_a_policy_annotates_only_a_uri():
    with pytest.raises(TypeError, match="must annotate Uri"):
        TypeAdapter(Annotated[str, POLICY])


LENGTH = Field(min_length=10, max_length=11)


@pytest.mark.parametrize(
    "annotation",
    [
        Annotated[Uri, LENGTH],
        Annotated[Uri | None, LENGTH],
        Annotated[Uri, LENGTH, POLICY],
        Annotated[Uri, POLICY, LENGTH],
        Annotated[Uri | None, LENGTH, POLICY],
    ],
)
def test_limits_the_length(annotation):
    adapter = TypeAdapter(annotation)
    uri = adapter.validate_python("https://a.b")
    assert (uri, adapter.dump_json(uri)) == (parse_uri("https://a.b"), b'"https://a.b"')
    for value, error_type in [("https://a", "too_short"), (parse_uri("https://a.bc"), "too_long")]:
        with pytest.raises(ValidationError, match=error_type):
            adapter.validate_python(value)
    schema = adapter.json_schema()
    assert schema.get("anyOf", [schema])[0].items() >= {"minLength": 10, "maxLength": 11}.items()


def test_a_length_counts_code_points():
    assert len(parse_reference("é😀", iri=True)) == 2
    assert parse_reference("")


@pytest.mark.parametrize("parser", [Uri, POLICY])
def test_constraints_before_the_parser_apply_to_the_text(parser):
    constraints = StringConstraints(strip_whitespace=True, to_lower=True, pattern="/a$")
    adapter = TypeAdapter(Annotated[Uri, constraints, parser])
    assert adapter.validate_python(" HTTPS://B.C/a\n") == parse_uri("https://b.c/a")
    assert adapter.json_schema()["pattern"] == "/a$"
    with pytest.raises(ValidationError, match="string_pattern_mismatch"):
        adapter.validate_python(parse_uri("https://b.c/d"))


def test_an_assigned_field_constrains_the_text_of_a_policy():
    class Webhook(BaseModel):
        target: Annotated[Uri, POLICY] = Field(pattern="/in$")

    assert Webhook(target="https://a.b/in").target.path == "/in"
    with pytest.raises(ValidationError, match="string_pattern_mismatch"):
        Webhook(target="https://a.b/out")


def test_every_policy_applies():
    adapter = TypeAdapter(Annotated[Uri, POLICY, Policy(allow_ports=[443])])
    assert adapter.validate_python("https://a.b/").host == "a.b"
    for text, code in [("http://a.b:443/", "scheme"), ("https://a.b:1/", "port")]:
        with pytest.raises(ValidationError) as caught:
            adapter.validate_python(text)
        assert caught.value.errors()[0]["ctx"]["code"] == f"{code}-not-allowed"
