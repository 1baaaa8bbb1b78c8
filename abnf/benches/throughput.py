"""Times the `abnf` package, as throughput.rs times urigram-abnf.

pip install 'abnf[rust]==2.9.*' && python3 throughput.py GRAMMAR_FILE RULE CORPUS_FILE
"""

import sys
import time
from pathlib import Path

from abnf import ParseError, Rule


class LoadedRule(Rule):
    """The namespace of the loaded rules."""


def is_valid(rule: Rule, text: str) -> bool:
    """Returns whether `rule` matches all of `text`. The package always builds a tree."""
    try:
        rule.parse_all(text)
    except ParseError:
        return False
    return True


def main(grammar_path: str, rule_name: str, corpus_path: str) -> None:
    LoadedRule.from_file(grammar_path)
    rule = LoadedRule(rule_name)
    inputs = Path(corpus_path).read_text(encoding="utf-8").splitlines()
    start = time.process_time()
    valid_count = sum(is_valid(rule, text) for text in inputs)
    microseconds = (time.process_time() - start) * 1e6 / len(inputs)
    has_rust_backend = "abnf_rust" in sys.modules
    print(f"{microseconds:.1f} µs per input, {valid_count} valid, Rust back end: {has_rust_backend}")


if __name__ == "__main__":
    main(*sys.argv[1:])
