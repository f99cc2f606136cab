#!/usr/bin/env python3
"""64 units whose agents sleep 10 s, on 4 workers of 4 slots: the speed-up against the ideal, and what dispatching a step costs.

    bench/workers.py TEMPORAL [ROUNDS]

TEMPORAL is the `temporal` program, which .ci/install puts in temporal/bin. The server, the store, the workers and the run all share
this machine, so its cores are the limit.
"""

import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from repository import SETPOINT, Repository

if len(sys.argv) < 2:
    sys.exit(__doc__)
TEMPORAL = os.path.abspath(sys.argv[1])
ROUNDS = int(sys.argv[2]) if len(sys.argv) > 2 else 3
UNITS, WORKERS, SLOTS, SLEEP = 64, 4, 4, 10
AGENT = f'case $SETPOINT_UNIT in slow*) sleep {SLEEP} ;; esac; echo done > data/$SETPOINT_UNIT.txt'


def start(stack, command, home, ready):
    """Starts a process that ends with the benchmark, and waits until it has printed `ready`."""
    home.mkdir()
    log = home / "log"
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TEMPORAL_VERSION_CHECK_DISABLED": "1"}
    process = subprocess.Popen(command, cwd=home, env=environment, stdin=subprocess.DEVNULL, stdout=log.open("w"), stderr=subprocess.STDOUT)
    stack.callback(process.wait)
    stack.callback(process.terminate)
    while ready not in log.read_text():
        if process.poll() is not None:
            sys.exit(log.read_text())
        time.sleep(0.1)


def run(folder, kind, count, options):
    """The seconds of one run in a repository of its own, and how many turns and measurements it took."""
    ids = [f"{kind}{i}" for i in range(count)]
    repository = Repository(folder, {f"data/{unit}.txt": "open\n" for unit in ids})
    plan = Path(folder, "plan.toml")
    plan.write_text("".join(f'[[unit]]\nid = "{unit}"\ngoal = "unit {unit}"\nwrites = ["data/{unit}.txt"]\ncheck = "grep -q done data/{unit}.txt"\n' for unit in ids))
    seconds = repository.run([SETPOINT, "run", "all units", "--plan", str(plan), *options])[0]
    (journal,) = Path(folder, "home").glob(".local/state/setpoint/runs/*/journal.jsonl")
    repository.run([SETPOINT, "clean"])
    return seconds, sum(json.loads(line)["type"] == "began" for line in journal.read_text().splitlines())


with tempfile.TemporaryDirectory() as temporary, ExitStack() as processes:
    scratch = Path(temporary)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = [TEMPORAL, "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", str(port)]
    start(processes, [*server, "--dynamic-config-value", "frontend.enableServerVersionCheck=false"], scratch / "server", "Server:")
    subprocess.run(["git", "init", "-q", "--bare", scratch / "store"], check=True)
    cluster = ["--temporal", f"127.0.0.1:{port}", "--store", str(scratch / "store")]
    for number in range(WORKERS):
        start(processes, [SETPOINT, "worker", *cluster, "--slots", str(SLOTS), "--agent-cmd", AGENT], scratch / f"worker-{number}", "ready")

    ideal = WORKERS * SLOTS
    for number in range(ROUNDS):
        seconds, steps = run(scratch / f"slow-{number}", "slow", UNITS, [*cluster, "--jobs", str(2 * ideal)])
        gain = UNITS * SLEEP / seconds
        print(f"{UNITS} units, {steps} steps, run {number + 1} on these workers: {seconds:.1f} s, {gain:.1f} times as fast as the sleeping alone, {gain / ideal:.0%} of the ideal {ideal}", flush=True)

    # One step at a time, so that every wait counts. Two lengths, so that starting up does not.
    each = {}
    for place, options in [("local", ["--agent-cmd", AGENT]), ("workers", cluster)]:
        slopes = []
        for number in range(ROUNDS):
            (short, few), (long, many) = (run(scratch / f"{place}-{count}-{number}", "quick", count, [*options, "--jobs", "1"]) for count in (4, 24))
            slopes.append((long - short) / (many - few) * 1000)
        each[place] = statistics.median(slopes)
    print(f"an instant step: {each['workers']:.0f} ms on workers, {each['local']:.0f} ms without; dispatch costs {each['workers'] - each['local']:.0f} ms")
