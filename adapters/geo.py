"""The parser and adapter that docs/abnf.md tests against RFC 5870. It has deliberate defects."""

import json
import sys


def is_geo_uri(text: str) -> bool:
    """Returns whether `text` has the scheme `geo` and two or three coordinates."""
    scheme, _, path = text.partition(":")
    try:
        coordinates = [float(number) for number in path.split(";")[0].split(",")]
    except ValueError:
        return False
    return scheme.lower() == "geo" and len(coordinates) in (2, 3)


for line in sys.stdin:
    print(json.dumps({"valid": is_geo_uri(json.loads(line))}))
