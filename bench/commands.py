#!/usr/bin/env python3
"""Each command, MCP tool and dashboard view: on a run of 2 units in a small repository, and on one of 30 among 50,000 files.

    bench/commands.py [ROUNDS]

Other benchmarks time `run`, `audit`, `worker` and the hooks. Commands that wait for a model or for GitHub are left out.
"""

import collections
import json
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from repository import SETPOINT, Repository, bulk

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 3
READING = ["--version", "help", "status", "status --all", "log", "log --briefs", "diff", "report", "report --html ../report.html", "lessons",
           "doctor", "completion bash", "schema planner", "install claude --dry-run", "resume", "verify"]
VIEWS = ["", "panels", "turn?key=unit:u0/1", "diff", "report"]
SUITE = "! grep -rq broken units"


class Timings(Repository):
    def __init__(self, folder, units, files):
        super().__init__(folder, {f"units/u{i}.txt": "open\n" for i in range(units)} | {"setpoint.toml": f"suite = '{SUITE}'\n"} | bulk(files))
        self.seconds = collections.defaultdict(list)
        unit = '[[unit]]\nid = "u{0}"\ngoal = "unit {0}"\nwrites = ["units/u{0}.txt"]\ncheck = "grep -q done units/u{0}.txt"\n'
        Path(folder, "plan.toml").write_text("".join(unit.format(i) for i in range(units)))
        self.run([SETPOINT, "run", "all units", "--plan", "../plan.toml", "--jobs", "1", "--agent-cmd", "echo done > units/$SETPOINT_UNIT.txt"])

    def timed(self, name, action):
        began = time.perf_counter()
        answer = action()
        self.seconds[name].append(time.perf_counter() - began)
        return answer

    def command(self, line, expected=0):
        self.timed(line, lambda: self.run([SETPOINT, *line.split()], expected))

    def serving(self, *arguments):
        return subprocess.Popen([SETPOINT, *arguments], cwd=self.path, env=self.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def commands(self):
        for line in READING:
            # There is no agent for the doctor to find.
            self.command(line, 2 if line == "doctor" else 0)
        self.command("apply")
        self.environment["ROUND"] = str(time.time_ns())
        self.command("check")
        self.shell("git checkout -q units")

    def views(self):
        server = self.serving("ui", "--json")
        address = json.loads(self.timed("ui: start", server.stdout.readline))["url"]
        base, run = address.split("?")
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for view in VIEWS:
            self.timed(f"ui: {view.split('?')[0] or 'page'}", lambda: opener.open(f"{base}{view}{'&' if '?' in view else '?'}{run}").read())
        server.terminate()
        server.wait()

    def hosted(self):
        self.run([SETPOINT, "run", "one unit", "--fresh", "--agent", "host", "--check", "grep -q done units/u0.txt"], 3)
        self.command("next")
        self.command("steer briefly", 3)
        self.command("cancel")

    def tools(self):
        server = self.serving("mcp")

        def ask(method, params):
            print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}), file=server.stdin, flush=True)
            result = next(message for message in map(json.loads, server.stdout) if "id" in message)["result"]
            if result.get("isError"):
                sys.exit(f"{params}: {result}")

        def call(tool, **arguments):
            self.timed(f"mcp: {tool}", lambda: ask("tools/call", {"name": tool, "arguments": arguments}))

        self.timed("mcp: initialize", lambda: ask("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}))
        print(json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}), file=server.stdin, flush=True)
        call("start", goal=f"unit {time.time_ns()}", checks=["grep -q done units/u0.txt"])
        for tool in ("next", "status", "cancel", "resume"):
            call(tool)
        (self.path / "units/u0.txt").write_text("done\n")
        call("submit", answer="It is done.")
        call("check")
        self.shell("git checkout -q units")
        for tool in ("write", "read", "get_status", "clear"):
            call(f"state_{tool}", mode="ralph")
        call("state_list_active")
        server.stdin.close()
        server.wait()


columns = []
with tempfile.TemporaryDirectory() as scratch:
    for size in [(2, 0), (30, 50_000)]:
        timings = Timings(f"{scratch}/{size[0]}", *size)
        for part in (timings.commands, timings.views, timings.hosted, timings.tools):
            for _ in range(ROUNDS):
                part()
        timings.command("clean")
        columns.append({name: statistics.median(seconds) for name, seconds in timings.seconds.items()})
for name in columns[0]:
    print(f"{name:32} {columns[0][name]:6.2f} s {columns[1][name]:6.2f} s")
