"""A scratch repository with a fresh home, in which commands are timed."""

import os
import subprocess
import sys
import time
from pathlib import Path

SETPOINT = str(Path(__file__).resolve().parent.parent / "setpoint")


class Repository:
    def __init__(self, folder, files):
        self.path = Path(folder, "repository")
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(Path(folder, "home")), "npm_config_update_notifier": "false"}
        Path(folder, "home").mkdir(parents=True)
        for name, text in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_text(text)
        self.shell("git init -q && git add -A && git -c user.name=b -c user.email=b@b -c gc.auto=0 commit -qm start")

    def shell(self, command, expected=0):
        return self.run(["sh", "-c", command], expected)[0]

    def run(self, command, expected=0, watch=False):
        """Returns the seconds it took and, if watched, the peak resident megabytes of that process alone."""
        began, peak = time.perf_counter(), 0
        process = subprocess.Popen(command, cwd=self.path, env=self.environment, stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL)
        while watch and process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = max([peak] + [int(line.split()[1]) for line in status.splitlines() if line.startswith("VmHWM")])
            time.sleep(0.002)
        if process.wait() != expected:
            sys.exit(f"{command} exited with {process.returncode}")
        return time.perf_counter() - began, peak / 1024


def bulk(files):
    """That many tracked files, and an ignored node_modules with 4 KB for each of them."""
    tracked = {f"data/{i // 100}/{i}.txt": f"{i}\n" * 300 for i in range(files)}
    return tracked | {f"node_modules/p{i // 20}/{i}.js": f"// {i:05}\n" * 889 for i in range(files // 2)} | {".gitignore": "node_modules/\n"}
