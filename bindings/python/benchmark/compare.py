"""Time each call beside its alternatives: python benchmark/compare.py FILE...

A file has one URI on each line. Only the lines that every candidate accepts are timed. Lines are
distinct, so the caches in `urlsplit` and yarl do not apply.
"""

import sys
import time
import timeit
from pathlib import Path
from urllib import parse

import ada_url
import pandas
import polars
import pyarrow
import rfc3986_validator
import yarl

import urigram

ROUND_COUNT = 9
MAX_INPUT_COUNT = 4000

# For each job: the loop's variable, and each candidate's expression. urigram's is the first.
JOBS = {
    "validate": (
        "text",
        {
            "urigram": "is_valid(text)",
            "ada-url": "check_url(text)",
            "rfc3986-validator": "validate_rfc3986(text)",
        },
    ),
    "read the path": (
        "text",
        {
            "urigram": "parse_uri(text).path",
            "urllib": "urlsplit(text).path",
            "yarl": "YarlUrl(text).raw_path",
            "ada-url": "AdaUrl(text).pathname",
        },
    ),
    "read the host": (
        "text",
        {
            "urigram": "parse_uri(text).canonical_host",
            "urllib": "urlsplit(text).hostname",
            "yarl": "YarlUrl(text).raw_host",
            "ada-url": "AdaUrl(text).hostname",
        },
    ),
    "read the query pairs": (
        "text",
        {
            "urigram": "parse_uri(text).query_pairs",
            "urllib": "parse_qsl(urlsplit(text).query, True)",
            "yarl": "YarlUrl(text).query",
            "ada-url": "parse_search_params(AdaUrl(text).search)",
        },
    ),
    "resolve": (
        "text",
        {
            "urigram": "resolve_reference(text, '../a?b')",
            "urllib": "urljoin(text, '../a?b')",
            "yarl": "str(YarlUrl(text).join(YarlUrl('../a?b')))",
            "ada-url": "join_url(text, '../a?b')",
        },
    ),
    "normalise": (
        "text",
        {
            "urigram": "normalize_uri(text, level='scheme')",
            "urllib": "urlsplit(text).geturl()",
            "yarl": "str(YarlUrl(text))",
            "ada-url": "normalize_url(text)",
        },
    ),
    "set the fragment": (
        "text",
        {
            "urigram": "edit_uri(text, fragment='a')",
            "urllib": "urlsplit(text)._replace(fragment='a').geturl()",
            "yarl": "str(YarlUrl(text).with_fragment('a'))",
            "ada-url": "replace_url(text, hash='a')",
        },
    ),
    "build": (
        "host, path, pairs",
        {
            "urigram": "build_uri(scheme='https', host=host, path=path, query_pairs=pairs)",
            "urllib": "urlunsplit(('https', host, quote(path), urlencode(pairs), ''))",
            "yarl": "str(YarlUrl.build(scheme='https', host=host, path=path, query=pairs))",
        },
    ),
    "encode": ("text", {"urigram": "encode_component(text)", "urllib": "quote(text, '')"}),
    "decode": ("encoded", {"urigram": "decode_component(encoded)", "urllib": "unquote(encoded)"}),
    "encode pairs": ("pairs", {"urigram": "encode_pairs(pairs)", "urllib": "urlencode(pairs)"}),
}

COLUMN_TYPES = {
    "list": list,
    "pandas str": pandas.Series,
    "pandas object": lambda texts: pandas.Series(texts, dtype=object),
    "polars": polars.Series,
    "pyarrow": pyarrow.array,
}
BATCH_FUNCTIONS = ["validate_batch", "normalize_batch", "parse_batch"]

NAMESPACE = vars(parse) | vars(ada_url) | vars(rfc3986_validator) | vars(urigram)
NAMESPACE |= {"AdaUrl": ada_url.URL, "YarlUrl": yarl.URL}


def is_accepted(text: str) -> bool:
    try:
        uri = urigram.parse_uri(text)
        _ = uri.canonical_host, uri.query_pairs, uri.segments, yarl.URL(text)
    except ValueError:
        return False
    return bool(uri.host and rfc3986_validator.validate_rfc3986(text) and ada_url.check_url(text))


def measure_statements(statements: list[str], variables: dict[str, object]) -> list[float]:
    """Return the CPU seconds of each statement in its fastest round. The statements take turns."""
    timers = [
        timeit.Timer(code, timer=time.process_time, globals=NAMESPACE | variables)
        for code in statements
    ]
    rounds = [[timer.timeit(1) for timer in timers] for _ in range(ROUND_COUNT)]
    return [min(durations) for durations in zip(*rounds, strict=True)]


def print_calls(texts: list[str]) -> None:
    """Print urigram's time for a call, and each other candidate's as a multiple of it."""
    uris = urigram.parse_batch(texts)
    inputs = {
        "text": texts,
        "encoded": [parse.quote(text, "") for text in texts],
        "pairs": [uri.query_pairs for uri in uris],
        "host, path, pairs": [(uri.host, parse.unquote(uri.path), uri.query_pairs) for uri in uris],
    }
    for job, (variable, expressions) in JOBS.items():
        statements = [f"for {variable} in rows: {code}" for code in expressions.values()]
        own, *others = measure_statements(statements, {"rows": inputs[variable]})
        names = list(expressions)[1:]
        ratios = [f"{name} {other / own:.1f}x" for name, other in zip(names, others, strict=True)]
        print(f"  {job:22} {own * 1e9 / len(texts):6.0f} ns  {', '.join(ratios)}")


def print_batches(texts: list[str]) -> None:
    """Print the time of mapping `urlsplit` over a pandas column, as a multiple of each batch's."""
    texts = texts * 10
    columns = {name: create_column(texts) for name, create_column in COLUMN_TYPES.items()}
    calls = [f"{function}(columns[{name!r}])" for name in columns for function in BATCH_FUNCTIONS]
    statements = ["columns['pandas str'].map(urlsplit)", *calls]
    baseline, *durations = measure_statements(statements, {"columns": columns})
    for call, duration in zip(calls, durations, strict=True):
        print(f"  {call:42} {duration * 1e9 / len(texts):6.0f} ns  {baseline / duration:.0f}x")


def print_results(path: Path) -> None:
    lines = dict.fromkeys(path.read_text(encoding="utf-8").splitlines())
    texts = list(filter(is_accepted, lines))[:MAX_INPUT_COUNT]
    print(f"{path.name}: {len(texts)} URIs, mean length {sum(map(len, texts)) / len(texts):.0f}")
    print_calls(texts)
    print_batches(texts)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print_results(Path(argument))
