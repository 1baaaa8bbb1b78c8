"""The schemas of `Uri` and `Policy` for pydantic, which is the only caller of this module."""

from collections.abc import Callable
from functools import partial

from pydantic_core import PydanticCustomError, core_schema

from urigram._native import Policy, Uri, parse_uri
from urigram._results import ParseError


def unwrap_uri(value: object) -> object:
    """Return the text of a `Uri`, which may have passed only a weaker validation."""
    return value.text if isinstance(value, Uri) else value


def parse_field(parse_text: Callable[[str], Uri], text: str) -> Uri:
    try:
        return parse_text(text)
    except ParseError as error:
        context = {"code": error.code, "index": error.start, "reason": error.message}
        template = "Input should be a valid URI: {reason} (at index {index})"
        raise PydanticCustomError("uri_parsing", template, context) from None


def create_uri_schema(
    parse_text: Callable[[str], Uri] = parse_uri, json_format: str = "uri"
) -> core_schema.CoreSchema:
    text_schema = core_schema.str_schema(metadata={"pydantic_js_updates": {"format": json_format}})
    return core_schema.no_info_after_validator_function(
        partial(parse_field, parse_text),
        core_schema.no_info_before_validator_function(unwrap_uri, text_schema),
        serialization=core_schema.wrap_serializer_function_ser_schema(
            serialize_field, schema=text_schema, info_arg=True
        ),
    )


def serialize_field(
    value: object,
    serialize_text: core_schema.SerializerFunctionWrapHandler,
    info: core_schema.SerializationInfo[object],
) -> object:
    """Keep a `Uri` in Python mode. `serialize_text` rejects the other members of a union."""
    if isinstance(value, Uri):
        return value.text if info.mode_is_json() else value
    return serialize_text(value)


def create_policy_schema(source: object, policy: Policy, is_iri: bool) -> core_schema.CoreSchema:
    schema = create_uri_schema(policy.parse_uri, "iri" if is_iri else "uri")
    if source == Uri | None:
        return core_schema.nullable_schema(schema)
    if source is not Uri:
        raise TypeError(f"a Policy must annotate Uri, as in Annotated[Uri, policy], not {source}")
    return schema
