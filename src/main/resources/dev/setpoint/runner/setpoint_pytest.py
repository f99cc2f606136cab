"""A pytest plugin that writes a JSON line per test into a file beside itself."""

import json
import os

# A pytest that a test starts, and each xdist worker, gets the user's options back and reports nothing.
_options = os.environ.pop("SETPOINT_PYTEST_ADDOPTS", None)
_out = None
if _options is not None:
    os.environ["PYTEST_ADDOPTS"] = _options
if _options is not None and "SETPOINT_IN_RUNNER" not in os.environ:
    _out = open(os.path.join(os.path.dirname(__file__), "%d.jsonl" % os.getpid()), "a", buffering=1)

_FROM_BEST = ["passed", "flaky", "skipped", "failed"]


def pytest_load_initial_conftests(args):
    # With this plugin here, Setpoint has no need of the JUnit file, and the project may have asked for its own.
    args[:] = [word for word in args if not word.startswith("--junitxml=" + os.path.dirname(__file__))]


def pytest_configure(config):
    global _out
    if _out is not None:
        os.environ["SETPOINT_IN_RUNNER"] = "1"
        # Otherwise an old failure would hide every test after it.
        config.option.maxfail = 0
        config.pluginmanager.register(Recorder(_out, str(config.rootdir)))
        _out = None


class Recorder:
    def __init__(self, out, root):
        self.out = out
        self.root = root
        self.unreported = set()
        self.results = {}

    def write(self, event):
        self.out.write(json.dumps(event) + "\n")

    def pytest_collection_finish(self, session):
        self.unreported = {item.nodeid for item in session.items}

    def pytest_collectreport(self, report):
        if report.failed:
            errors = [line[1:].strip() for line in report.longreprtext.splitlines() if line.startswith("E ")]
            message = errors[-1] if errors else "could not be collected"
            self.write({"file": os.path.join(self.root, report.fspath), "message": message, "trace": report.longreprtext})

    def pytest_runtest_logreport(self, report):
        file = os.path.join(self.root, report.fspath)
        name = " › ".join([file] + report.nodeid.split("::")[1:])
        result = self.results.setdefault(
            report.nodeid, {"test": name, "status": "passed", "file": file, "line": (report.location[1] or 0) + 1}
        )
        status = "flaky" if report.outcome == "rerun" else report.outcome
        if _FROM_BEST.index(status) > _FROM_BEST.index(result["status"]):
            result["status"] = status
            if status == "failed":
                crash = getattr(report.longrepr, "reprcrash", None)
                result.update(message=crash.message if crash else "failed", trace=report.longreprtext)
                if crash and crash.path == file:
                    result["line"] = crash.lineno
        if report.when == "teardown":
            self.unreported.discard(report.nodeid)
            self.write(self.results.pop(report.nodeid))

    def pytest_sessionfinish(self, exitstatus):
        # A worker that crashed leaves a failure with no teardown.
        for result in self.results.values():
            if result["status"] == "failed":
                self.write(result)
        self.write({"complete": not self.unreported and not self.results and int(exitstatus) in (0, 1, 5)})
