"""Python's urllib.parse: urigram conform --rule URI-reference -- python3 adapters/python.py

For --op resolve and --op normalize, add that word after this file's name.
"""

import json
import sys
from typing import Any
from urllib.parse import urljoin, urlsplit


def compute_response(operation: str, case: Any) -> dict[str, object]:
    if operation == "resolve":
        return {"output": urljoin(case["base"], case["input"])}
    parts = urlsplit(case)
    if operation == "normalize":
        return {"output": parts.geturl()}
    _ = parts.port  # An invalid port raises ValueError only when it is read.
    return {
        "valid": True,
        "scheme": parts.scheme or None,
        "host": parts.hostname,
        "path": parts.path,
    }


for line in sys.stdin:
    try:
        print(json.dumps(compute_response(sys.argv[-1], json.loads(line))))
    except ValueError:
        print(json.dumps({"valid": False}))
    except Exception as error:  # noqa: BLE001
        print(json.dumps({"valid": False, "crashed": True, "message": repr(error)}))
