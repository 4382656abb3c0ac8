"""Print the slowest self-check of a solved notebook. Runs in the release folder, in a fresh process."""

import contextlib
import io
import json
import sys
import time

import IPython.display  # noqa: F401  (a kernel has it loaded)

sys.path.insert(0, ".")
request = json.load(sys.stdin)
namespace = {"__name__": "notebook"}
seconds = {}
with contextlib.redirect_stdout(io.StringIO()):
    for name, source in request:
        start = time.perf_counter()
        exec(source, namespace)
        if name.startswith("test_"):
            seconds[name.removeprefix("test_")] = time.perf_counter() - start
slowest, second = sorted(seconds, key=seconds.__getitem__, reverse=True)[:2]
print(f"{seconds[slowest]:.2f} (`{slowest}`) | {seconds[second]:.2f} (`{second}`)")
