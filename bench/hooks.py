#!/usr/bin/env python3
"""What `setpoint hook` adds to a tool call, started through a shell as the clients start it. Fails above 50 ms.

    bench/hooks.py [ROUNDS]
"""

import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HOOK = shlex.quote(str(Path(__file__).resolve().parent.parent / "setpoint")) + " hook"
ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 50
LIMIT = 50
LINE = 'const name = "a \\"quoted\\" 名字"; // and a comment\n'


def text(kilobytes):
    return LINE * (kilobytes * 1000 // len(LINE.encode()))


def tool(name, given, response):
    """Both events of one call."""
    call = {"tool_name": name, "tool_input": given}
    return [{"hook_event_name": "PreToolUse", **call}, {"hook_event_name": "PostToolUse", **call, "tool_response": response}]


def write(kilobytes):
    return tool("Write", {"file_path": "src/a.js", "content": text(kilobytes)}, {"content": text(kilobytes)})


SHELL = tool("Bash", {"command": "npm test"}, {"stdout": text(30)})
PATCH = "*** Begin Patch\n" + "".join(f"*** Add File: src/{n}.js\n{text(5)}" for n in range(20)) + "*** End Patch"
# What is measured, whether a step is pending, its events, and what the last answer must hold.
CASES = [
    ("a command, with no run", False, SHELL, ""),
    ("a command that prints 30 KB", True, SHELL, "GREEN"),
    ("a command of 100 KB", True, tool("Bash", {"command": f"cat > src/a.js <<'EOF'\n// for setpoint\n{text(100)}EOF"}, {}), "GREEN"),
    ("writing 4 KB", True, write(4), "GREEN"),
    ("writing 1 MB", True, write(1000), "GREEN"),
    ("a patch of 20 files, 100 KB", True, tool("apply_patch", {"command": PATCH}, "Exit code: 0"), "GREEN"),
    ("a refused edit", True, tool("Edit", {"file_path": "test/999.test.js"}, {})[:1], "is locked"),
    ("a stop", True, [{"hook_event_name": "Stop"}], "block"),
]


def measure(root, pending, events, expected):
    """The milliseconds of each round."""
    step = root / "state/host/0123456789abcdef"
    step.parent.mkdir(parents=True)
    if pending:
        locked = "".join(f"locked\ttest/{n}.test.js\n" for n in range(1000))
        step.write_text(f"root\t{root}\nrun\tbench\nstep\tfix/1\nrole\texecutor\nphase\texecution\nexpected\tit passes\nwrites\t^src/.*$\n{locked}")
    environment = {"PATH": os.environ["PATH"], "SETPOINT_HOME": str(root / "state")}
    inputs = [json.dumps({"session_id": "one", "cwd": str(root), **event}, ensure_ascii=False).encode() for event in events]
    for _ in range(ROUNDS):
        step.with_suffix(".refusals").unlink(missing_ok=True)
        began = time.perf_counter()
        for given in inputs:
            answer = subprocess.run(HOOK, shell=True, input=given, env=environment, capture_output=True, check=True).stdout.decode()
        yield (time.perf_counter() - began) * 1000
        if expected not in answer or bool(answer) != bool(expected):
            sys.exit(f"expected {expected!r}, but the hook said {answer!r}")


print("| call | median | slowest |\n|---|---|---|")
medians = []
for name, *case in CASES:
    with tempfile.TemporaryDirectory() as folder:
        times = list(measure(Path(folder).resolve(), *case))
    medians.append(statistics.median(times))
    print(f"| {name} | {medians[-1]:.0f} ms | {max(times):.0f} ms |")
sys.exit(f"a median is above {LIMIT} ms" if max(medians) > LIMIT else 0)
