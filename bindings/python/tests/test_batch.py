import subprocess
import sys

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from urigram import normalize_batch, parse_batch, parse_uri, validate_batch

# The first text is too long to be inline in a string view.
TEXTS = ["HTTP://Example.com:80/%7Ea?b#", None, "a b", "", "http:///é", "a:b", None, "a:b"]
ABSENT = dict.fromkeys(["scheme", "userinfo", "host", "port", "path", "query", "fragment"])
FIRST_ROW = ABSENT | {"scheme": "HTTP", "host": "Example.com", "port": "80", "path": "/%7Ea"}
FIRST_ROW |= {"query": "b", "fragment": ""}
LAST_ROW = ABSENT | {"scheme": "a", "path": "b"}

EXPECTED = {
    validate_batch: [True, None, False, False, False, True, None, True],
    normalize_batch: ["http://example.com:80/~a?b#", None, None, "", None, "a:b", None, "a:b"],
    parse_batch: [FIRST_ROW, None, None, None, None, LAST_ROW, None, LAST_ROW],
}

COLUMNS = {
    "pyarrow string": pa.array(TEXTS, pa.string()),
    "pyarrow large_string": pa.array(TEXTS, pa.large_string()),
    "pyarrow string_view": pa.array(TEXTS, pa.string_view()),
    "pyarrow dictionary": pa.array(TEXTS).dictionary_encode(),
    "pyarrow null in dictionary": pa.array(TEXTS).dictionary_encode(null_encoding="encode"),
    "pyarrow slice": pa.array([None, "c:", "d", *TEXTS, "e"])[3:-1],
    "pyarrow chunks": pa.chunked_array([TEXTS[:1], [], TEXTS[1:2], TEXTS[2:]], pa.string()),
    "polars String": pl.Series(TEXTS),
    "polars Categorical": pl.Series(TEXTS, dtype=pl.Categorical),
    "polars chunks": pl.concat([pl.Series(TEXTS[:3]), pl.Series(TEXTS[3:])], rechunk=False),
    "pandas str": pd.Series(TEXTS),
    "pandas string[python]": pd.Series(TEXTS, dtype="string[python]"),
    "pandas category": pd.Series(TEXTS, dtype="category"),
    "pandas object": pd.Series([*TEXTS[:6], float("nan"), parse_uri("a:b")], dtype=object),
    "pandas object with NA": pd.Series([*TEXTS[:6], pd.NA, "a:b"], dtype=object),
}


def list_values(column):
    return pa.chunked_array(column).to_pylist() if is_stream(column) else column.to_pylist()


def is_stream(column):
    return hasattr(column, "__arrow_c_stream__")


@pytest.mark.parametrize("function", EXPECTED)
@pytest.mark.parametrize("name", COLUMNS)
def test_a_column_gives_a_column_of_its_library(name, function):
    column = COLUMNS[name]
    result = function(column)
    assert isinstance(result, pa.Array if isinstance(column, pa.Array) else type(column))
    assert list_values(result) == EXPECTED[function]


def test_an_iterable_gives_a_list():
    assert validate_batch(iter(TEXTS)) == EXPECTED[validate_batch]
    assert normalize_batch(tuple(TEXTS)) == EXPECTED[normalize_batch]
    first, *others = parse_batch([TEXTS[0], "a b", "a:\ud800", None, float("nan")])
    assert (first.host, first.specification, others) == ("Example.com", "RFC 9110", [None] * 4)


@pytest.mark.parametrize("create_column", [list, pa.array])
def test_options_apply(create_column):
    def run_batch(function, *arguments, **options):
        result = function(create_column(["HTTP://a:80", "http://a/é", "7"]), *arguments, **options)
        return result if isinstance(result, list) else result.to_pylist()

    assert run_batch(validate_batch, "dec-octet") == [False, False, True]
    assert run_batch(validate_batch, iri=True) == [True, True, False]
    assert run_batch(normalize_batch, level="scheme") == ["http://a/", None, "7"]
    assert run_batch(normalize_batch, iri=True) == ["http://a:80", "http://a/é", "7"]
    assert [row is None for row in run_batch(parse_batch, iri=True)] == [False, False, True]
    with pytest.raises(ValueError, match="level"):
        run_batch(normalize_batch, level="all")
    with pytest.raises(ValueError, match="iri does not apply"):
        run_batch(validate_batch, "URI", iri=True)


def test_a_series_keeps_its_index_and_name():
    frame = pd.DataFrame({"link": ["a b", "a:b", None]}, index=[7, 3, 3])
    result = validate_batch(frame["link"])
    assert (result.name, list(result.index), list(frame[result]["link"])) == (
        "link",
        [7, 3, 3],
        ["a:b"],
    )
    assert list(validate_batch(pd.Index(["a:b", "a b"]))) == [True, False]
    assert validate_batch(pl.Series("link", ["a:b"])).name == "link"


@pytest.mark.parametrize("function", EXPECTED)
@pytest.mark.parametrize(
    "column",
    [
        pa.nulls(2),
        pa.array([None], pa.string()).dictionary_encode(),
        pa.chunked_array([], pa.string()),
        pl.Series([None, None]),
        pl.Series([], dtype=pl.String),
        pd.Series([float("nan")]),
        pd.Series([], dtype=object),
    ],
    ids=lambda column: type(column).__module__,
)
def test_a_column_with_no_values_gives_nulls(column, function):
    assert list_values(function(column)) == [None] * len(column)


def test_text_that_is_not_unicode_is_invalid():
    mislabelled = pa.array([b"a:\xc3", b"a:b"]).view(pa.string())
    for column in mislabelled, pd.Series(["a:\ud800", "a:b"], dtype=object):
        assert list_values(validate_batch(column, iri=True)) == [False, True]


@pytest.mark.parametrize(
    "column",
    [
        pa.array([1]),
        pa.array([b"a:"]),
        pa.table({"link": ["a:"]}),
        pl.DataFrame({"link": ["a:"]}),
        pd.DataFrame({"link": ["a:"]}),
        pd.Series(["a:", 1]),
    ],
    ids=lambda column: type(column).__module__,
)
def test_data_that_is_not_one_column_of_strings_is_a_type_error(column):
    with pytest.raises(TypeError, match="texts"):
        validate_batch(column)


def test_another_producer_gets_an_arrow_array():
    class Producer:
        def __arrow_c_stream__(self, requested_schema=None):
            return pa.chunked_array([TEXTS]).__arrow_c_stream__()

    assert pa.array(validate_batch(Producer())).to_pylist() == EXPECTED[validate_batch]


def test_a_batch_releases_its_input():
    initial_size = pa.total_allocated_bytes()
    results = [parse_batch(pa.array(TEXTS)), parse_batch(pa.chunked_array([TEXTS]))]
    assert (len(results), pa.total_allocated_bytes()) == (2, initial_size)


def test_pandas_works_without_pyarrow():
    program = """
import sys
sys.modules["pyarrow"] = None
import pandas, urigram
result = urigram.validate_batch(pandas.Series(["a:b", None, "a b"], index=[3, 2, 1]))
print(result.to_dict())
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.strip() == "{3: True, 2: None, 1: False}"


def test_importing_loads_no_optional_library():
    program = "import sys, urigram; urigram.parse_batch(['a:']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"pandas", "polars", "pyarrow", "pydantic", "pydantic_core"}.isdisjoint(modules)
