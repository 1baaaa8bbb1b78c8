"""Time each call beside its alternatives: python benchmark/compare.py FILE...

A file has one URI on each line. Only the lines that every candidate accepts are timed. Lines are
distinct, so the cache in `urlsplit` does not apply.
"""

import sys
import time
import timeit
from pathlib import Path
from urllib.parse import urlsplit

import ada_url
import rfc3986_validator

import urigram

ROUND_COUNT = 25
MAX_INPUT_COUNT = 4000

FUNCTIONS = {
    "is_valid": urigram.is_valid,
    "parse_uri": urigram.parse_uri,
    "validate_batch": urigram.validate_batch,
    "validate_rfc3986": rfc3986_validator.validate_rfc3986,
    "urlsplit": urlsplit,
    "check_url": ada_url.check_url,
    "URL": ada_url.URL,
}

STATEMENTS = {
    "is_valid": "for text in texts: is_valid(text)",
    'is_valid(text, "URI")': "for text in texts: is_valid(text, 'URI')",
    "validate_batch": "validate_batch(texts)",
    "rfc3986-validator": "for text in texts: validate_rfc3986(text)",
    "ada_url.check_url": "for text in texts: check_url(text)",
    "parse_uri(text).path": "for text in texts: parse_uri(text).path",
    "urlsplit(text).path": "for text in texts: urlsplit(text).path",
    "ada_url.URL(text).pathname": "for text in texts: URL(text).pathname",
}


def read_inputs(path: Path) -> list[str]:
    lines = dict.fromkeys(path.read_text(encoding="utf-8").splitlines())
    validators = (urigram.is_valid, rfc3986_validator.validate_rfc3986, ada_url.check_url)
    return [line for line in lines if all(accept(line) for accept in validators)][:MAX_INPUT_COUNT]


def measure_candidates(texts: list[str]) -> dict[str, float]:
    """Return each candidate's CPU nanoseconds for a text, in its fastest round."""
    namespace = {**FUNCTIONS, "texts": texts}
    timers = {
        name: timeit.Timer(code, timer=time.thread_time, globals=namespace)
        for name, code in STATEMENTS.items()
    }
    rounds = [{name: timer.timeit(1) for name, timer in timers.items()} for _ in range(ROUND_COUNT)]
    return {name: min(times[name] for times in rounds) * 1e9 / len(texts) for name in timers}


def print_results(path: Path) -> None:
    texts = read_inputs(path)
    print(f"{path.name}: {len(texts)} URIs, mean length {sum(map(len, texts)) / len(texts):.0f}")
    for name, duration in measure_candidates(texts).items():
        print(f"  {name:28} {duration:8.0f} ns")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print_results(Path(argument))
