"""The schemas of `Uri` and `Policy` for pydantic, which is the only caller of this module."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from pydantic_core import PydanticCustomError, core_schema

from urigram._native import Policy, Uri, parse_uri
from urigram._results import ParseError

Handler: TypeAlias = Callable[[object], core_schema.CoreSchema]


class UnparsedText:
    """The type of the annotations before a policy. Unlike `str`, another policy accepts it."""

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: object, handler: Handler
    ) -> core_schema.CoreSchema:
        return core_schema.str_schema()


def unwrap_uri(value: object) -> object:
    """Return the text of a `Uri`, which may have passed only a weaker validation."""
    return value.text if isinstance(value, Uri) else value


def parse_field(parse_text: Callable[[str | Uri], Uri], text: str | Uri) -> Uri:
    try:
        return parse_text(text)
    except ParseError as error:
        context = {"code": error.code, "index": error.start, "reason": error.message}
        template = "Input should be a valid URI: {reason} (at index {index})"
        raise PydanticCustomError("uri_parsing", template, context) from None


def create_uri_schema(
    text_schema: core_schema.CoreSchema,
    parse_text: Callable[[str | Uri], Uri] = parse_uri,
    json_format: str = "uri",
) -> core_schema.CoreSchema:
    return core_schema.no_info_after_validator_function(
        partial(parse_field, parse_text),
        core_schema.no_info_before_validator_function(unwrap_uri, text_schema),
        metadata={"pydantic_js_updates": {"format": json_format}},
        serialization=core_schema.wrap_serializer_function_ser_schema(
            serialize_field, schema=core_schema.str_schema(), info_arg=True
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


def create_policy_schema(
    source: object, handler: Handler, policy: Policy, is_iri: bool
) -> core_schema.CoreSchema:
    schema = create_uri_schema(handler(UnparsedText), policy.parse_uri, "iri" if is_iri else "uri")
    if source == Uri | None:
        return core_schema.nullable_schema(schema)
    if source not in (Uri, UnparsedText):
        raise TypeError(f"a Policy must annotate Uri, as in Annotated[Uri, policy], not {source}")
    return schema
