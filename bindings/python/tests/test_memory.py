import subprocess
import sys

import pytest

# A new process, because the peak size of this one depends on the other tests.
PROGRAM = """
import resource, sys, urigram

def run_calls(call_count):
    for index in range(call_count // 2):
        text = f"https://example.com/{index}"
        urigram.is_valid(text)
        urigram.parse_uri(text).path
        if index % 200 == 0:
            urigram.parse_iri(text + "é").details
            urigram.find_error(text + " b")
            urigram.validate_batch([text, text + "\\ud800"], "URI")
            urigram.expand_template("{text}", {"text": text})
            urigram.Policy(allow_hosts=[f"host{index}.example"]).allows_uri(text)
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit

initial_size = run_calls(100_000)
print(run_calls(10_000_000) - initial_size)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="the module resource needs Unix")
def test_memory_stays_flat_over_ten_million_calls():
    assert int(subprocess.check_output([sys.executable, "-c", PROGRAM])) < 500_000
