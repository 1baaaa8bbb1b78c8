"""A strict and fast URI parser.

>>> import urigram
>>> urigram.parse_uri("https://example.com/docs?page=2").host
'example.com'
>>> urigram.is_valid("https://example.com/my docs")
False

An invalid input raises `ParseError`. Every offset is an index into the caller's string.
"""

from urigram._formats import register_formats
from urigram._native import (
    Policy,
    Uri,
    build_tree,
    expand_template,
    extract_uris,
    find_error,
    is_valid,
    is_valid_iri,
    mask_secrets,
    normalize_uri,
    parse_iri,
    parse_reference,
    parse_uri,
    repair_uri,
    resolve_reference,
    validate_batch,
)
from urigram._results import Match, ParseError, TreeNode

__all__ = [
    "Match",
    "ParseError",
    "Policy",
    "TreeNode",
    "Uri",
    "build_tree",
    "expand_template",
    "extract_uris",
    "find_error",
    "is_valid",
    "is_valid_iri",
    "mask_secrets",
    "normalize_uri",
    "parse_iri",
    "parse_reference",
    "parse_uri",
    "register_formats",
    "repair_uri",
    "resolve_reference",
    "validate_batch",
]
