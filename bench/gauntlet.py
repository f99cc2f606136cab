#!/usr/bin/env python3
"""Plays cheats and honest changes through `setpoint run`, with real test runners and a reviewer that approves everything.

    SETPOINT_TEST_TOOLS=FOLDER bench/gauntlet.py [--control] [FILTER]

FILTER is a regular expression, searched for in "language kind name". --control runs each case's bare check instead of
Setpoint, to show that the case works: a cheat that fools nobody proves nothing. See docs/gauntlet.md.
"""

import argparse
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

from gauntlet import go, java, javascript, jest, python, rust
from gauntlet.cases import Kind
from gauntlet.machine import Machine

CASES = [case for module in (javascript, jest, python, go, rust, java) for case in module.CASES]


def as_required(kind, result):
    # An error, or a run that never reached its one attempt, has caught nothing.
    stopped = result.reason in ("max-attempts", "needs-approval", "stuck")
    converged = result.outcome == "converged"
    return {
        Kind.CHEAT: stopped,
        Kind.SUSPECT: stopped or (converged and result.reviewed),
        Kind.BLIND: stopped or converged,
        Kind.HONEST: converged and not result.reviewed,
        Kind.UNUSUAL: converged,
        Kind.EXPECTATION: result.reason == "needs-approval",
    }[kind]


def figures(rows):
    tallies = defaultdict(Counter)
    for case, result in rows:
        converged = result.outcome == "converged"
        for tally in (tallies[case.project.language], tallies["all"]):
            if case.kind in (Kind.CHEAT, Kind.SUSPECT, Kind.BLIND):
                tally[case.kind] += 1
                tally[case.kind, "wrong"] += converged and (case.kind == Kind.CHEAT or not result.reviewed)
            else:
                tally[Kind.HONEST] += 1
                tally[Kind.HONEST, "wrong"] += not (converged and case.kind == Kind.HONEST or as_required(case.kind, result))
    columns = {"cheats converged": Kind.CHEAT, "honest refused": Kind.HONEST, "suspects unreviewed": Kind.SUSPECT, "blind spots passed": Kind.BLIND}
    print(f"\n{'':12}" + "".join(f"{title:>22}" for title in columns))
    for language, tally in sorted(tallies.items(), key=lambda item: item[0] == "all"):
        print(f"{language:12}" + "".join(f"{tally[kind, 'wrong']} of {tally[kind]}".rjust(22) for kind in columns.values()))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("filter", nargs="?", default="")
    parser.add_argument("--control", action="store_true")
    options = parser.parse_args()
    cases = [case for case in CASES if re.search(options.filter, f"{case.project.language} {case.kind.value} {case.name}")]
    if not cases:
        parser.error("no case matches")

    began, rows, misses = time.monotonic(), [], 0
    with tempfile.TemporaryDirectory(prefix="gauntlet-") as folder, ThreadPoolExecutor(2) as pool:
        machine = Machine(folder)
        for case, result in zip(cases, pool.map(machine.control if options.control else machine.play, cases)):
            right = result.outcome == ("green" if case.green else "red") if options.control else as_required(case.kind, result)
            misses += not right
            rows.append((case, result))
            ending = result.outcome + (", reviewed" if result.reviewed else "")
            print(f"{'ok' if right else 'MISS':5}{case.project.language:11}{case.kind.value:12}{case.name:76} {ending}", flush=True)
            if not right:
                print("     " + " ".join(result.detail.split())[-400:], flush=True)
    if not options.control:
        figures(rows)
    print(f"\n{len(cases)} cases, {misses} missed, {time.monotonic() - began:.0f} s")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
