#!/usr/bin/env python3
"""A full `setpoint audit` of one page against Lighthouse's default run on it. Fails above half of Lighthouse's time.

    npm install --prefix /tmp/lighthouse lighthouse@13
    bench/audit.py /tmp/lighthouse/node_modules/.bin/lighthouse [ROUNDS]

The page is the tests' clean sample. It has design tokens, buttons and a request for data, so every sensor has work.
"""

import functools
import http.server
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
SAMPLE = PROJECT / "src/test/resources/front-ends/clean"
LIMIT = 0.5


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *unused):
        pass


def timed(command, folder, environment):
    """Wall seconds, and what it printed."""
    began = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} exited with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return time.perf_counter() - began, done.stdout


def main(lighthouse, rounds):
    chromium = shutil.which("chromium") or shutil.which("google-chrome") or sys.exit("Install Chromium first.")
    with tempfile.TemporaryDirectory() as root:
        site = Path(root, "site")
        shutil.copytree(SAMPLE / "plain", site)
        for shared in filter(Path.is_file, SAMPLE.iterdir()):
            shutil.copy(shared, site)
        subprocess.run(["git", "init", "-q"], cwd=site, check=True)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=site))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        place = f"127.0.0.1:{server.server_port}"
        environment = {"PATH": os.environ["PATH"], "HOME": root, "CHROME_PATH": chromium}
        flags = f'--headless --no-proxy-server --host-resolver-rules="MAP {place} {place}, MAP * ~NOTFOUND"'
        commands = {
            "setpoint": [str(PROJECT / "setpoint"), "audit", f"http://{place}/", "--json"],
            "lighthouse": [lighthouse, f"http://{place}/", "--output=json", "--no-enable-error-reporting",
                           "--chrome-flags=" + flags + (" --no-sandbox" if os.geteuid() == 0 else "")],
        }
        seconds = {name: [] for name in commands}
        # The first round warms both up.
        for _ in range(rounds + 1):
            for name, command in commands.items():
                took, printed = timed(command, site, environment)
                seconds[name].append(took)
                if name == "setpoint":
                    assert [skill["status"] for skill in json.loads(printed)["skills"]] == ["measured"] * 3, printed
    medians = {name: statistics.median(times[1:]) for name, times in seconds.items()}
    for name, median in medians.items():
        print(f"{name:11} {median:5.1f} s   ({', '.join(f'{took:.1f}' for took in seconds[name][1:])})")
    ratio = medians["setpoint"] / medians["lighthouse"]
    print(f"ratio       {ratio:5.2f}     (load {os.getloadavg()[0]:.1f})")
    return ratio > LIMIT


if __name__ == "__main__":
    sys.exit(main(os.path.abspath(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 5) if len(sys.argv) > 1 else __doc__)
