#!/usr/bin/env python3
"""What units cost: eight side by side against the same commands run bare, and the cost per unit at 50 and at 500.

    bench/units.py [ROUNDS]
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from repository import SETPOINT, Repository

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 5
NODE = {
    "files": lambda i: {f"test/u{i}.test.js": f"require('node:test')('u{i}', () => require('node:assert').equal(require('../src/u{i}.js'), 1));\n", f"src/u{i}.js": "module.exports = 0;\n"},
    "agent": "echo 'module.exports = 1;' > src/$SETPOINT_UNIT.js",
    "writes": "src/u{}.js",
    "check": "node --test test/u{}.test.js",
}
SHELL = {
    "files": lambda i: {f"data/u{i}.txt": "open\n"},
    "agent": "echo done > data/$SETPOINT_UNIT.txt",
    "writes": "data/u{}.txt",
    "check": "grep -q done data/u{}.txt",
}


def compare(folder, kind, count, sleep, jobs, rounds):
    """The median seconds of Setpoint, and of each unit's agent and check from a shell."""
    repository = Repository(folder, {name: text for i in range(count) for name, text in kind["files"](i).items()})
    plan = Path(folder, "plan.toml")
    plan.write_text("".join(f'[[unit]]\nid = "u{i}"\ngoal = "unit {i}"\nwrites = ["{kind["writes"].format(i)}"]\ncheck = "{kind["check"].format(i)}"\n' for i in range(count)))
    agent = (f"sleep {sleep}; " if sleep else "") + kind["agent"]
    Path(folder, "agent.sh").write_text(agent)
    bare = "".join(f"(SETPOINT_UNIT=u{i} sh ../agent.sh && {kind['check'].format(i)}){'&' if sleep else ';'}" for i in range(count)) + "wait"
    repository.run([SETPOINT, "--version"])
    times = []
    for _ in range(rounds + 1):
        by_hand = repository.shell(bare)
        repository.shell("git checkout -q .")
        repository.environment["ROUND"] = str(time.time_ns())
        command = [SETPOINT, "run", "all units", "--plan", str(plan), "--jobs", str(jobs), "--max-turns", "1000", "--agent-cmd", agent]
        times.append((repository.run(command)[0], by_hand))
    return times[0][0], statistics.median(t[0] for t in times[1:]), statistics.median(t[1] for t in times[1:])


with tempfile.TemporaryDirectory() as scratch:
    for name, kind in [("node --test", NODE), ("grep", SHELL)]:
        first, own, bare = compare(f"{scratch}/{name[:4]}", kind, 8, 5, 8, ROUNDS)
        print(f"8 units that sleep 5 s, {name}: {own:.2f} s, bare {bare:.2f} s, {own - bare:.2f} s later; the first run {first - bare:.2f} s later")
    each = {}
    for count in (50, 500):
        _, own, bare = compare(f"{scratch}/{count}", SHELL, count, 0, 4, 1 if count > 100 else 3)
        each[count] = (own - bare) / count
        print(f"{count} instant units: {own:.1f} s, own cost {each[count] * 1000:.0f} ms each")
    print(f"at 500, {each[500] / each[50]:.2f} times the cost per unit at 50")
