"""A strict and fast URI parser.

>>> import urigram
>>> urigram.parse_uri("https://example.com/docs?page=2").host
'example.com'
>>> urigram.is_valid("https://example.com/my docs")
False

An invalid input raises `ParseError`. Every offset is an index into the caller's string.
"""

from urigram import _native
from urigram._batch import normalize_batch, parse_batch, validate_batch
from urigram._formats import register_formats
from urigram._native import (
    Policy,
    Uri,
    build_tree,
    build_uri,
    compute_equivalence_key,
    convert_uri,
    decode_component,
    decode_pairs,
    edit_uri,
    encode_component,
    encode_pairs,
    expand_template,
    extract_uris,
    find_error,
    generate_inputs,
    is_equivalent,
    is_valid,
    is_valid_iri,
    mask_secrets,
    match_template,
    normalize_uri,
    parse_iri,
    parse_reference,
    parse_uri,
    relativize_uri,
    repair_uri,
    resolve_reference,
)
from urigram._results import Match, ParseError, TreeNode

__version__: str = _native.VERSION

__all__ = [
    "Match",
    "ParseError",
    "Policy",
    "TreeNode",
    "Uri",
    "build_tree",
    "build_uri",
    "compute_equivalence_key",
    "convert_uri",
    "decode_component",
    "decode_pairs",
    "edit_uri",
    "encode_component",
    "encode_pairs",
    "expand_template",
    "extract_uris",
    "find_error",
    "generate_inputs",
    "is_equivalent",
    "is_valid",
    "is_valid_iri",
    "mask_secrets",
    "match_template",
    "normalize_batch",
    "normalize_uri",
    "parse_batch",
    "parse_iri",
    "parse_reference",
    "parse_uri",
    "register_formats",
    "relativize_uri",
    "repair_uri",
    "resolve_reference",
    "validate_batch",
]
