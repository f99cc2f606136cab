#!/usr/bin/env python3
"""Setpoint's own cost: time beyond the agent and the tests, and peak memory. Needs node, npm and bubblewrap.

    bench/cost.py [ROUNDS]
"""

import statistics
import sys
import tempfile
import time

from repository import SETPOINT, Repository

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 9
FIX = "sed -i s/floor/round/ src/totals.js"
SAMPLE = {
    "package.json": '{"scripts": {"test": "node --test"}}',
    ".gitignore": "node_modules/\n",
    "src/totals.js": "exports.total = (amount) => Math.floor(amount);\n",
    "test/totals.test.js": "require('node:test')('rounds', () => require('node:assert').equal(require('../src/totals.js').total(2.7), 3));\n",
}


class Sample(Repository):
    def fix(self, agent=FIX, watch=False):
        # Another environment every time, so that no reading is reused.
        self.environment["ROUND"] = str(time.time_ns())
        return self.run([SETPOINT, "run", "fix the rounding", "--check", "npm test", "--agent-cmd", agent], watch=watch)


def one_fix(name, repository):
    repository.fix()
    by_hand, by_setpoint = [], []
    for _ in range(ROUNDS):
        by_hand.append(repository.shell(f"npm test; {FIX} && npm test"))
        repository.shell("git checkout -q src")
        by_setpoint.append(repository.fix()[0])
    hand, own = statistics.median(by_hand), statistics.median(by_setpoint)
    print(f"one fix, {name}: {own:.2f} s, by hand {hand:.2f} s, own cost {own - hand:.2f} s; peak {repository.fix(watch=True)[1]:.0f} MB")


with tempfile.TemporaryDirectory() as scratch:
    small = Sample(f"{scratch}/small", SAMPLE)
    one_fix("4 files", small)
    for name, flood in [("short lines", "yes"), ("one line", "(printf ASK; cat /dev/zero)"), ("standard error", "yes")]:
        seconds, peak = small.fix(f"{flood} | head -c 1073741824 {'>&2' if 'error' in name else ''}; {FIX}", watch=True)
        print(f"an agent prints 1 GB, {name}: {seconds:.1f} s; peak {peak:.0f} MB")
