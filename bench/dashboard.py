#!/usr/bin/env python3
"""The dashboard and `status` on a run of 50,000 events.

    bench/dashboard.py [ROUNDS]

It needs Chromium, Node.js, and the playwright-core that .ci/install fetches (or PLAYWRIGHT_CORE, the package's folder).
The journal is a real run's, with its turn repeated under new keys and given tool calls, as a long run with Claude Code has.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from repository import SETPOINT, Repository

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 5
EVENTS = 50_000
CALLS_PER_TURN = 90
TOOLS = os.environ.get("SETPOINT_TEST_TOOLS", Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "setpoint-ci"))
PLAYWRIGHT = os.environ.get("PLAYWRIGHT_CORE", f"{TOOLS}/runners/node_modules/playwright-core")
FILES = {
    "total.js": "module.exports = 2;\n",
    "total.test.js": "for (let i = 0; i < 50; i++) require('node:test')(`total ${i}`, () => require('node:assert').equal(require('./total.js'), 3));\n",
}


def tool_call(turn, number):
    step = f"{turn}/tool-{number}"
    deviation = {"delta": 0.0, "category": "functional", "band": "green"}
    signal = {"step": step, "phase": "execution", "expected": f"Bash: node --test src/module-{number}.test.js", "observed": "it succeeded", "deviation": deviation, "correction": "none", "learned": ""}
    return {"type": "noted", "at": 0, "key": step, "kind": "control", "value": {"signal": signal, "measured": False}}


def lengthen(journal):
    lines = journal.read_text().splitlines()
    first = next(i for i, line in enumerate(lines) if '"key":"fix/1"' in line)
    events = [json.loads(line) for line in lines[:first]]
    attempt = 0
    while len(events) < EVENTS - 1:
        attempt += 1
        turn = [json.loads(line.replace("fix/1", f"fix/{attempt}").replace('"key":"reading/', f'"key":"reading/{attempt}').replace('"attempt":1', f'"attempt":{attempt}')) for line in lines[first:-1]]
        events += turn[:2] + [tool_call(f"fix/{attempt}", number + 1) for number in range(CALLS_PER_TURN)] + turn[2:]
    events.append(json.loads(lines[-1]))
    for number, event in enumerate(events):
        event["at"] = events[0]["at"] + 200 * number
    journal.write_text("".join(json.dumps(event, separators=(",", ":")) + "\n" for event in events))
    return len(events), attempt


def browse(repository, journal):
    """A fresh server and browser: the seconds until every panel is drawn, and those from each new event until it is on the page."""
    server = subprocess.Popen([SETPOINT, "ui", "--json"], cwd=repository.path, env=repository.environment, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL)
    length = journal.stat().st_size
    try:
        url = json.loads(server.stdout.readline())["url"]
        script = Path(__file__).with_name("dashboard.cjs")
        chromium = shutil.which("chromium") or shutil.which("google-chrome")
        return json.loads(subprocess.check_output(["node", script, PLAYWRIGHT, chromium, journal], input=url.encode(), env=repository.environment))
    finally:
        server.terminate()
        server.wait()
        os.truncate(journal, length)


with tempfile.TemporaryDirectory() as scratch:
    repository = Repository(scratch, FILES)
    repository.run([SETPOINT, "run", "fix the total", "--check", "node --test", "--agent-cmd", "echo 'module.exports = 3;' > total.js"])
    journal = next(Path(scratch).glob("home/.local/state/setpoint/runs/*/journal.jsonl"))
    events, turns = lengthen(journal)
    print(f"{events:,} events, {turns} turns, {journal.stat().st_size / 1e6:.0f} MB")

    visits = [browse(repository, journal) for _ in range(ROUNDS)]
    opened = [visit["opened"] for visit in visits]
    delays = sorted(delay for visit in visits for delay in visit["delays"])
    print(f"opens in {statistics.median(opened):.2f} s, at worst {max(opened):.2f} s (target: under 2 s)")
    print(f"a new event is on the page after {statistics.median(delays) * 1000:.0f} ms, at worst {delays[-1] * 1000:.0f} ms of {len(delays)} (target: 200 ms)")

    version, first, again = [], [], []
    for _ in range(3 * ROUNDS):
        version.append(repository.run([SETPOINT, "--version"])[0])
        journal.touch()
        first.append(repository.run([SETPOINT, "status"])[0])
        again.append(repository.run([SETPOINT, "status"])[0])
    base = statistics.median(version)
    print(f"--version: {base * 1000:.0f} ms")
    for name, times in [("status", again), ("status when the journal has changed and nothing is kept", first)]:
        print(f"{name}: {statistics.median(times) * 1000:.0f} ms, {statistics.median(times) / base:.1f} times that (target: 2)")
