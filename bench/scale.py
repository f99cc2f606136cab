#!/usr/bin/env python3
"""How time and memory grow with ten times the files, and ten times the tests. bench/units.py and bench/dashboard.py have units and events.

    bench/scale.py [ROUNDS]
"""

import statistics
import sys
import tempfile
import time

from repository import SETPOINT, Repository, bulk

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 5
# Each attempt mends one more of five tests, so the run takes as many as it has to mend.
STAIRS = {
    "src/level.js": "module.exports = 10;\n",
    "test/level.test.js": "for (const n of [20, 30, 40, 50, 60]) require('node:test')(`reaches ${n}`, () => require('node:assert').ok(require('../src/level.js') > n));\n",
}
CHECK = "node --test"


def files(folder, count):
    repository = Repository(folder, STAIRS | bulk(count))

    def climb(attempts, watch=False):
        # Another environment every time, so that no reading is reused.
        repository.environment["ROUND"] = str(time.time_ns())
        agent = f'echo "module.exports = $((65 - 10 * ({attempts} - SETPOINT_ATTEMPT)));" > src/level.js'
        return repository.run([SETPOINT, "run", "raise the level", "--check", CHECK, "--agent-cmd", agent], watch=watch)

    cold = climb(1)[0]
    climb(5)
    check, one, five = map(statistics.median, zip(*((repository.shell(CHECK, 1), climb(1)[0], climb(5)[0]) for _ in range(ROUNDS))))
    print(f"{count:,} files: own cost of a fix {one - 2 * check:.2f} s, the first time {cold - 2 * check:.2f} s; "
          f"of each further attempt {(five - one) / 4 - check:.2f} s; peak {climb(5, watch=True)[1]:.0f} MB")


def tests(folder, count):
    cases = f'awk \'BEGIN {{ print "<testsuite>"; for (i = 0; i < {count}; i++) print "<testcase classname=\\"shop.Case" int(i / 50) "\\" name=\\"checks number " i "\\"/>"; print "</testsuite>" }}\''
    repository = Repository(folder, {"setpoint.toml": f"suite = '''{cases} > report.xml'''\nreports = 'report.xml'\n"})
    (repository.path / "notes.txt").write_text("changed")
    results = []
    for _ in range(ROUNDS):
        repository.environment["ROUND"] = str(time.time_ns())
        results.append(repository.run([SETPOINT, "check"], watch=True))
    print(f"check, two reports of {count:,} tests: {statistics.median(r[0] for r in results):.2f} s; peak {max(r[1] for r in results):.0f} MB")


with tempfile.TemporaryDirectory() as scratch:
    for size in (5_000, 50_000):
        files(f"{scratch}/files-{size}", size)
    for size in (10_000, 100_000):
        tests(f"{scratch}/tests-{size}", size)
