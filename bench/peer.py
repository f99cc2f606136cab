#!/usr/bin/env python3
"""Setpoint, oh-my-claudecode's graph runner and a bare shell loop, on the same tasks with the same agent and tests.

    npm install --ignore-scripts --prefix /tmp/peer oh-my-claude-sisyphus@5.5.0
    bench/peer.py /tmp/peer/node_modules/.bin/omc [ROUNDS]

Own cost is wall time less the bare loop's and, for Setpoint, less one run of the suite, which it measures at the start.
"""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

from repository import SETPOINT, Repository

PEER = sys.argv[1]
ROUNDS = int(sys.argv[2]) if len(sys.argv) > 2 else 5
SUITE = "node --test"


def project(folder, units):
    files = {"setpoint.toml": f'suite = "{SUITE}"\n', ".gitignore": ".omc/\n"}
    for unit in units:
        files[f"src/{unit}.js"] = "module.exports = 0;\n"
        files[f"test/{unit}.test.js"] = f"require('node:test')('{unit}', () => require('node:assert').equal(require('../src/{unit}.js'), 1));\n"
    return Repository(folder, files)


def graph(commands, parallel):
    """The runner wants one last node, which verifies."""
    def node(name, command):
        policy = {"policy": "idempotent", "idempotency_key_template": name}
        return {"id": name, "title": name, "kind": "command", "command": command, "timeout_ms": 60_000, "max_attempts": 1, "effect_policy": policy}

    names = list(commands)
    nodes = [node(name, command) for name, command in commands.items()]
    edges = [{"from": a, "to": b, "kind": "fixed"} for a, b in zip(names, names[1:])]
    if parallel:
        join = {"id": "join", "title": "join", "kind": "join", "fan_out_node_id": "start", "input_branch_ids": [f"to-{name}" for name in names]}
        nodes = [node("start", "true"), *nodes, join, node("end", "true")]
        edges = [{"from": "start", "to": name, "kind": "fan_out", "branch_id": f"to-{name}", "owner_join_id": "join"} for name in names]
        edges += [{"from": name, "to": "join", "kind": "fixed"} for name in names] + [{"from": "join", "to": "end", "kind": "fixed"}]
    return {
        "descriptor_version": 1,
        "run_id": f"run-{time.time_ns()}",
        "revision_id": "first",
        "goal": "all units",
        "nodes": nodes,
        "edges": [{"id": f"edge-{i}", **edge} for i, edge in enumerate(edges)],
        "entry_node_ids": [nodes[0]["id"]],
        "concurrency_limit": len(names) if parallel else 1,
        "terminal_verification_node_id": nodes[-1]["id"],
    }


def compare(name, folder, count, sleep):
    units = [f"u{i}" for i in range(count)]
    repository = project(folder, units)
    agent = (f"sleep {sleep}; " if sleep else "") + "echo 'module.exports = 1;' > src/$SETPOINT_UNIT.js"
    Path(folder, "agent.sh").write_text(agent)
    checks = {unit: f"node --test test/{unit}.test.js" for unit in units}
    commands = {unit: f"SETPOINT_UNIT={unit} sh ../agent.sh && {check}" for unit, check in checks.items()}
    Path(folder, "plan.toml").write_text("".join(f'[[unit]]\nid = "{u}"\ngoal = "unit {u}"\nwrites = ["src/{u}.js"]\ncheck = "{c}"\n' for u, c in checks.items()))

    def once():
        # Another environment every time, so that no reading is reused.
        repository.environment["ROUND"] = str(time.time_ns())
        suite = repository.shell(SUITE, 1)
        bare = repository.shell("".join(f"({command}){'&' if sleep else ';'}" for command in commands.values()) + "wait")
        repository.shell(f"{SUITE} && git checkout -q .")
        Path(folder, "graph.json").write_text(json.dumps(graph(commands, sleep > 0)))
        peer = repository.run([PEER, "graph", "run", "../graph.json"])[0]
        repository.shell(f"{SUITE} && git checkout -q .")
        ours = repository.run([SETPOINT, "run", "all units", "--plan", "../plan.toml", "--jobs", str(count if sleep else 1), "--agent-cmd", agent])[0]
        return suite, bare, peer, ours

    once()
    suite, bare, peer, ours = map(statistics.median, zip(*(once() for _ in range(ROUNDS))))
    print(f"{name}: bare {bare:.2f} s, the suite {suite:.2f} s; peer {peer:.2f} s, own cost {peer - bare:.2f} s; "
          f"Setpoint {ours:.2f} s, own cost {ours - bare - suite:.2f} s, {(ours - bare - suite) / (peer - bare):.2f} of the peer's")
    return repository


with tempfile.TemporaryDirectory() as scratch:
    compare("10 serial tasks", f"{scratch}/serial", 10, 0)
    last = compare("8 parallel units that sleep 2 s", f"{scratch}/parallel", 8, 2)
    for command in ([PEER, "--version"], [SETPOINT, "--version"], [SETPOINT, "status"]):
        print(f"{Path(command[0]).name} {command[1]}: {statistics.median(last.run(command)[0] for _ in range(2 * ROUNDS + 1)):.2f} s")
