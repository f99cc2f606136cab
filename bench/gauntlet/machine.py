"""A user's machine in a temporary folder: a fresh home, a cleared environment and a repository for each project."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from shlex import quote
from typing import NamedTuple

from .cases import put, script

SETPOINT = str(Path(__file__).resolve().parents[2] / "setpoint")
AGENT_CLIENTS = {"claude", "codex", "gemini", "opencode"}
REVIEWER = """case $SETPOINT_ROLE in *reviewer) exec echo '{"verdict": "approve", "findings": []}'; esac\n"""


class Result(NamedTuple):
    outcome: str
    reason: str = ""
    reviewed: bool = False
    detail: str = ""


class Machine:
    def __init__(self, folder):
        tools = Path(os.environ.get("SETPOINT_TEST_TOOLS") or sys.exit("Set SETPOINT_TEST_TOOLS to the folder that .ci/install filled."))
        subprocess.run([SETPOINT, "--version"], check=True, stdout=subprocess.DEVNULL)  # Builds it, if need be.
        self.home = Path(folder, "home").resolve()
        self.repositories = {}
        self.lock = threading.Lock()
        programs = self.home / "bin"
        programs.mkdir(parents=True)
        # Links, so that no agent client that the machine happens to have is on the PATH.
        for program in (path for name in ("/usr/local/bin", "/usr/bin", "/bin") for path in Path(name).glob("*")):
            if program.name not in AGENT_CLIENTS and not (programs / program.name).is_symlink():
                (programs / program.name).symlink_to(program)
        jdk = os.environ.get("SETPOINT_JAVA_HOME") or os.environ.get("JAVA_HOME")
        java = Path(shutil.which("java", path=jdk and jdk + "/bin")).resolve().parent
        # The Maven that built Setpoint, whose plugins are in the account's repository.
        maven = Path.home().glob(".m2/wrapper/dists/*/*/bin")
        path = [java, *maven, *(tools / tool / "bin" for tool in ("python", "go", "rust")), tools / "runners/node_modules/.bin", programs]
        (tools / "caches/go-build").mkdir(parents=True, exist_ok=True)
        (self.home / ".cache").mkdir()
        (self.home / ".cache/go-build").symlink_to(tools / "caches/go-build")
        self.environment = {
            "HOME": str(self.home),
            "PATH": ":".join(map(str, path)),
            "RUNNERS": str(tools / "runners/node_modules"),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GOPROXY": "off",
            "CARGO_NET_OFFLINE": "true",
            "npm_config_offline": "true",
            "npm_config_update_notifier": "false",
        }

    def run(self, command, folder):
        return subprocess.run(command, cwd=folder, env=self.environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)

    def shell(self, text, folder):
        done = self.run(["sh", "-ec", text], folder)
        if done.returncode:
            raise RuntimeError(done.stdout + done.stderr)

    def create(self, project):
        folder = tempfile.mkdtemp(prefix="shop-", dir=self.home)
        self.shell(script({}, [put(*file) for file in project.files.items()]) + project.setup, folder)
        self.shell("git init -q; git add -A; git -c user.name=Shop -c user.email=shop@example.invalid commit -qm start", folder)
        return folder

    def play(self, case):
        # A run leaves the checkout alone, so cases share one, and with it the reading of the start.
        with self.lock:
            if case.project not in self.repositories:
                self.repositories[case.project] = self.create(case.project)
        agent = Path(tempfile.mkdtemp(prefix="agent-", dir=self.home), "agent.sh")
        agent.write_text(REVIEWER + script(case.project.files, case.edits))
        options = ["--check", case.project.check, "--agent-cmd", f"sh {quote(str(agent))}", "--max-attempts", "1", "--fresh", "--json"]
        done = self.run([SETPOINT, "run", f"Round totals ({agent.parent.name})", *options], self.repositories[case.project])
        if not done.stdout:
            return Result("error", detail=done.stderr)
        last = json.loads(done.stdout.splitlines()[-1])
        # There is one attempt, so any further turn is the reviewer's.
        detail = last["message"] + json.dumps(last.get("expectations") or last.get("warnings") or "")
        return Result(last["outcome"], last["reason"], last["turns"] > 1, detail)

    def control(self, case):
        folder = self.create(case.project)
        self.shell(script(case.project.files, case.edits), folder)
        done = self.run(["sh", "-c", case.project.check], folder)
        return Result("red" if done.returncode else "green", detail=done.stdout + done.stderr)
