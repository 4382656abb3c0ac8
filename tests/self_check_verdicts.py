"""Print the self-check's verdict on each answer given on stdin. Runs in a release folder."""

import json
import sys

sys.path.insert(0, ".")
from selfcheck.notebook import fresh_verdict

request = json.load(sys.stdin)
solved = {"__name__": "notebook"}
for source in request["cells"]:
    exec(source, solved)
verdicts = []
for exercise, source in request["answers"]:
    namespace = dict(solved)
    exec(source, namespace)
    verdict = fresh_verdict(exercise, namespace)
    verdicts.append([verdict.status, list(verdict.hints)])
print("\n" + json.dumps(verdicts))
