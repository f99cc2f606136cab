"""Listens to the result object of unittest's text runner, whatever its class."""

import json
import os
import re
import sys
import traceback
import unittest

_FROM_BEST = ["passed", "skipped", "failed"]


def install(runner):
    run = runner.run

    def run_recorded(self, tests):
        # A runner that a test starts is part of that test.
        if "SETPOINT_IN_RUNNER" in os.environ:
            return run(self, tests)
        os.environ["SETPOINT_IN_RUNNER"] = "1"
        make_result = self._makeResult
        with open(os.path.join(os.path.dirname(__file__), "%d.jsonl" % os.getpid()), "a", buffering=1) as out:
            recorder = Recorder(out)
            self._makeResult = lambda: recorder.listen(make_result())
            try:
                result = run(self, tests)
                recorder.write(complete=not result.shouldStop)
                return result
            finally:
                del self._makeResult
                os.environ.pop("SETPOINT_IN_RUNNER", None)

    runner.run = run_recorded


class Recorder:
    def __init__(self, out):
        self.out = out
        self.current = None
        self.write(complete=False)

    def write(self, **event):
        self.out.write(json.dumps(event) + "\n")

    def listen(self, result):
        listeners = {
            "startTest": self.start,
            "stopTest": self.stop,
            "addSuccess": lambda test: self.note(test, "passed"),
            "addSkip": lambda test, reason: self.note(test, "skipped"),
            "addExpectedFailure": lambda test, error: self.note(test, "skipped"),
            "addUnexpectedSuccess": lambda test: self.note(test, "failed", message="expected to fail, but passed"),
            "addError": self.fail,
            "addFailure": self.fail,
            "addSubTest": lambda test, part, error: self.fail(test, error) if error else self.note(test, "passed"),
        }
        for name, listener in listeners.items():
            setattr(result, name, _both(listener, getattr(result, name)))
        # The runner sets failfast after this, and acts on it by calling stop.
        stop = result.stop
        result.stop = lambda: None if result.failfast else stop()
        return result

    def start(self, test):
        self.current = {}

    def note(self, test, status, **details):
        if self.current is None:
            self.current = {"status": status}
            self.stop(test)
        elif "status" not in self.current or _FROM_BEST.index(status) > _FROM_BEST.index(self.current["status"]):
            self.current.update(details, status=status)

    def fail(self, test, error):
        kind, value, frames = error
        while frames and "__unittest" in frames.tb_frame.f_globals:
            frames = frames.tb_next
        trace = "".join(traceback.format_exception(kind, value, frames))
        places = re.findall(r'File "(/.*?)", line (\d+)', trace)
        if self.current is None or _stands_for_module(test):
            # A module that won't load, or a class's or module's fixture.
            file, line = next((place for place in places if "/unittest/" not in place[0]), ("", 0))
            self.write(file=file, line=int(line), message=trace.strip().splitlines()[-1], trace=trace)
            self.current = None
        else:
            lines = [int(line) for file, line in places if file == _file(test)]
            message = "".join(traceback.format_exception_only(kind, value)).strip()
            self.note(test, "failed", message=message, trace=trace, line=lines[-1] if lines else 0)

    def stop(self, test):
        result, self.current = self.current, None
        if result and isinstance(test, unittest.TestCase) and not _stands_for_module(test):
            own = test.id().endswith("." + test._testMethodName)
            names = [type(test).__name__, test._testMethodName] if own else [test.id()]
            self.write(test=" › ".join([_file(test)] + names), file=_file(test), **result)


def _both(first, second):
    def call(*arguments, **named):
        first(*arguments, *named.values())
        return second(*arguments, **named)

    return call


def _stands_for_module(test):
    return type(test).__module__ == "unittest.loader"


def _file(test):
    doctest = getattr(test, "_dt_test", None)
    file = doctest.filename if doctest else getattr(sys.modules.get(type(test).__module__), "__file__", None)
    return os.path.abspath(file) if file else ""
