"""The batch functions, which return a column of the library that their argument is from."""

import importlib.util
import sys
from collections.abc import Callable, Iterable
from typing import Any, Literal, Protocol, TypeAlias, overload

from urigram import _native
from urigram._native import Uri


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = ..., /) -> object: ...


class ArrowArray(Protocol):
    def __arrow_c_array__(self, requested_schema: Any = ..., /) -> object: ...


Column: TypeAlias = ArrowStream | ArrowArray
Texts: TypeAlias = Iterable[str | Uri | None]
Level: TypeAlias = Literal["syntax", "scheme"]


def is_instance_of(value: object, module_name: str, class_name: str) -> bool:
    """Like `isinstance`, but imports nothing: a module that is not loaded has no instances."""
    return isinstance(value, getattr(sys.modules.get(module_name), class_name, ()))


def map_pandas(function: Callable[..., Any], texts: Any, *options: object) -> Any:
    pandas = sys.modules["pandas"]
    series = texts.to_series() if isinstance(texts, pandas.Index) else texts
    has_pyarrow = importlib.util.find_spec("pyarrow") is not None
    # Arrow cannot hold every object that is a text: a `Uri`, or a str with a lone surrogate.
    is_arrow_input = has_pyarrow and series.dtype != object
    rows = series if is_arrow_input else series.to_numpy(dtype=object, na_value=None).tolist()
    if not has_pyarrow:
        return pandas.Series(function(rows, "list", *options), series.index, object, series.name)
    pyarrow = importlib.import_module("pyarrow")
    result = function(pyarrow.array(rows) if is_arrow_input else rows, "arrow", *options)
    values = pandas.arrays.ArrowExtensionArray(pyarrow.array(result))
    return pandas.Series(values, series.index, name=series.name)


def map_polars(function: Callable[..., Any], series: Any, *options: object) -> Any:
    polars = sys.modules["polars"]
    # polars exports its null type with a buffer, which arrow-rs rejects.
    rows = series.cast(polars.String) if series.dtype == polars.Null else series
    return polars.Series(function(rows, "views", *options)).alias(series.name)


def map_texts(function: Callable[..., Any], texts: Any, *options: object) -> Any:
    if is_instance_of(texts, "pandas", "Series") or is_instance_of(texts, "pandas", "Index"):
        return map_pandas(function, texts, *options)
    if is_instance_of(texts, "polars", "Series"):
        return map_polars(function, texts, *options)
    is_arrow = hasattr(texts, "__arrow_c_stream__") or hasattr(texts, "__arrow_c_array__")
    result = function(texts, "arrow" if is_arrow else "list", *options)
    if is_instance_of(texts, "pyarrow", "Array"):
        return sys.modules["pyarrow"].array(result)
    if is_instance_of(texts, "pyarrow", "ChunkedArray"):
        return sys.modules["pyarrow"].chunked_array([sys.modules["pyarrow"].array(result)])
    return result


@overload
def validate_batch(texts: Column, rule: str | None = None, *, iri: bool = False) -> Any: ...
@overload
def validate_batch(
    texts: Iterable[str | Uri], rule: str | None = None, *, iri: bool = False
) -> list[bool]: ...
@overload
def validate_batch(
    texts: Texts, rule: str | None = None, *, iri: bool = False
) -> list[bool | None]: ...
def validate_batch(texts: Column | Texts, rule: str | None = None, *, iri: bool = False) -> Any:
    """Return `is_valid(text, rule)` for each of `texts` or, with `iri`, `is_valid_iri(text)`.

    An iterable gives a list, and a pandas, polars or pyarrow column gives such a column. A null
    stays null. Other threads can run meanwhile.
    """
    return map_texts(_native.validate_rows, texts, rule, iri)


@overload
def normalize_batch(texts: Column, *, level: Level = "syntax", iri: bool = False) -> Any: ...
@overload
def normalize_batch(
    texts: Texts, *, level: Level = "syntax", iri: bool = False
) -> list[str | None]: ...
def normalize_batch(texts: Column | Texts, *, level: Level = "syntax", iri: bool = False) -> Any:
    """Return `normalize_uri` for each of `texts`, or null where that would raise `ParseError`.

    `texts` and the result are as for `validate_batch`.
    """
    return map_texts(_native.normalize_rows, texts, level, iri)


@overload
def parse_batch(texts: Column, *, iri: bool = False) -> Any: ...
@overload
def parse_batch(texts: Texts, *, iri: bool = False) -> list[Uri | None]: ...
def parse_batch(texts: Column | Texts, *, iri: bool = False) -> Any:
    """Return `parse_uri`, or with `iri` `parse_iri`, for each of `texts`, or null if it is invalid.

    An iterable gives a list of `Uri`. A pandas, polars or pyarrow column gives such a column of
    structs, whose fields are scheme, userinfo, host, port, path, query and fragment.
    """
    return map_texts(_native.parse_rows, texts, iri)
