"""The package behind the protocol of `urigram conform`: python adapter.py OPERATION [RULE]"""

import json
import sys

import urigram

COMPONENTS = ("scheme", "userinfo", "host", "port", "path", "query", "fragment")


def parse_components(text, iri):
    reference = urigram.parse_reference(text, iri=iri)
    return {"valid": True} | {name: getattr(reference, name) for name in COMPONENTS}


OPERATIONS = {
    "validate": lambda text: {"valid": urigram.is_valid(text, sys.argv[2])},
    "parse-uri-reference": lambda text: parse_components(text, iri=False),
    "parse-iri-reference": lambda text: parse_components(text, iri=True),
    "resolve": lambda case: {"output": urigram.resolve_reference(case["base"], case["input"])},
    "normalize": lambda text: {"output": urigram.normalize_uri(text)},
}

for line in sys.stdin.buffer:
    try:
        print(json.dumps(OPERATIONS[sys.argv[1]](json.loads(line))))
    except urigram.ParseError:
        print(json.dumps({"valid": False}))
