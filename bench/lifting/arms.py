"""Three ways to spend an agent's turns on a task. Setpoint starts the agent in each, so that only the loop differs."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from repository import SETPOINT

from .tasks import save


@dataclass
class Try:
    solution: dict
    done: bool  # whether the user is told that it is
    turns: int
    tokens: int
    seconds: float


class Arms:
    def __init__(self, agent, turns, environment):
        self.agent, self.turns, self.environment = agent, turns, environment

    def all(self, task):
        """The first of the blind tries is the one shot."""
        tries = [self.open_loop(task)]
        while not (passed := task.passes(tries[-1].solution, self.environment, whole=False)) and len(tries) < self.turns:
            tries.append(self.open_loop(task))
        totals = {field: sum(getattr(each, field) for each in tries) for field in ("turns", "tokens", "seconds")}
        return {
            "one shot": tries[0],
            "blind retries": replace(tries[-1], done=passed, **totals),
            "Setpoint": self.run(task, task.command, {}, self.turns),
        }

    def open_loop(self, task):
        """One turn with no measurement to go by: its only check is that the solution was touched. The agent may run the tests itself."""
        before = hashlib.sha256(b"".join(task.files[name] for name in task.solution)).hexdigest()
        script = f"cat {' '.join(task.solution)} | sha256sum | grep -qv {before}\n"
        return self.run(task, "sh .changed", {".changed": script.encode()}, 1)

    def run(self, task, check, more, turns):
        with tempfile.TemporaryDirectory() as folder:
            repository = Path(folder, "task")
            save(repository, {**task.files, **more, "setpoint.toml": b"suite = []\nbuild = []\ntypes = []\nlint = []\ncoverage = []\n"})
            environment = {**os.environ, "SETPOINT_HOME": str(Path(folder, "state"))}

            def call(*command):
                return subprocess.run(command, cwd=repository, env=environment, stdin=subprocess.DEVNULL, capture_output=True)

            call("sh", "-c", "git init -q && git add -A && git -c user.name=b -c user.email=b@b commit -qm start").check_returncode()
            goal = f"{task.goal}\n\nThe tests run with: {task.command}"
            ended = call(SETPOINT, "run", goal, "--json", "--workflow", "correct", "--check", check, "--max-turns", str(turns), *self.agent)
            result = json.loads(ended.stdout.splitlines()[-1]) if ended.stdout else {}
            if result.get("outcome", "error") == "error" or result["reason"] in ("usage-limit", "rate-limit"):
                sys.exit(f"{task.name}: {result.get('message') or ended.stderr.decode()}")
            shown = {name: call("git", "show", f"{result['branch']}:{name}") for name in task.solution if result["branch"]}
            solution = {name: file.stdout for name, file in shown.items()}
            return Try(solution, result["outcome"] == "converged", result["turns"], result["tokens"], result["seconds"])
