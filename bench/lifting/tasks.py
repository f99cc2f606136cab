"""Tasks, read from a checkout of QuixBugs or of Aider's polyglot benchmark. No reference answer gets into one."""

import ast
import itertools
import json
import os
import re
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Task:
    name: str
    goal: str
    files: dict  # what the agent starts from, with the tests that it may see
    solution: list  # the files that are graded
    hidden: dict  # the whole tests, which replace those for grading
    command: str

    def passes(self, solution, environment, whole):
        """Runs the tests on a fresh copy that takes nothing from the agent but the solution's files."""
        with tempfile.TemporaryDirectory() as folder:
            save(folder, {**self.files, **(self.hidden if whole else {}), **solution})
            quiet = dict(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            with subprocess.Popen(["sh", "-c", self.command], cwd=folder, env=environment, start_new_session=True, **quiet) as tests:
                try:
                    return tests.wait(600) == 0
                except subprocess.TimeoutExpired:
                    os.killpg(tests.pid, signal.SIGKILL)
                    return False


def save(folder, files):
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(content)


def tasks(folder, wanted, environment):
    if (folder / "json_testcases").is_dir():
        names = sorted(cases.stem for cases in (folder / "json_testcases").glob("*.json"))
        return filter(None, (quixbugs(folder, name, environment) for name in names if wanted(name)))
    exercises = sorted(folder.glob("*/exercises/practice/*"))
    return (polyglot(exercise) for exercise in exercises if wanted(f"{exercise.parents[2].name}/{exercise.name}"))


# Some of the bugs never end, some programs are generators, and JSON has no tuples.
CHECKING = b'''import json
import signal


def check(test, function, arguments, expected):
    signal.signal(signal.SIGALRM, lambda *_: test.fail("it does not end"))
    signal.alarm(1)
    try:
        actual = json.loads(json.dumps(function(*arguments), default=list))
    finally:
        signal.alarm(0)
    if function.__name__ == "sqrt":
        test.assertAlmostEqual(actual, expected, delta=arguments[-1])
    else:
        test.assertEqual(actual, expected)
'''


def quixbugs(folder, name, environment):
    """The agent sees the first case that fails and every second one of the rest. Cases too slow for the reference are dropped."""
    def task(shown, every):
        def tests(cases):
            methods = "".join(f"\n    def test_{i}(self):\n        check(self, {name}, {case[0]!r}, {case[1]!r})\n" for i, case in enumerate(cases))
            return {f"tests/test_{name}.py": f"import unittest\n\nfrom {name} import {name}\nfrom tests.checking import check\n\n\nclass Cases(unittest.TestCase):{methods}".encode()}

        files = {source: (folder / "python_programs" / source).read_bytes(), "tests/__init__.py": b"", "tests/checking.py": CHECKING, ".gitignore": b"__pycache__/\n"}
        return Task(name, f"Fix the bug in {source}, so that it does what its docstring says.", {**files, **tests(shown)}, [source], tests(every), "python3 -m unittest")

    source = f"{name}.py"
    reference = {source: (folder / "correct_python_programs" / source).read_bytes()}
    cases = [json.loads(line) for line in (folder / "json_testcases" / f"{name}.json").read_text().splitlines() if line.strip()]
    if not task(cases, cases).passes(reference, environment, True):
        cases = [case for case in cases if task([case], [case]).passes(reference, environment, True)]
    failing = next((case for case in cases if not task([case], [case]).passes({}, environment, True)), None)
    return failing and task([failing] + [case for case in cases if case is not failing][1::2], cases)


COMMANDS = {
    "cpp": "cmake -B build -DEXERCISM_RUN_ALL_TESTS=1 && cmake --build build",
    "go": "go test ./...",
    "java": "sh gradlew test",
    "javascript": "npm install --no-package-lock --silent && npm test",
    "python": "python3 -m unittest discover -p '*_test.py'",
    "rust": "cargo test",
}
SWITCHES = {"java": r"@Disabled(\(.*\))?", "javascript": r"\bx(?=(test|it|describe)\b)", "rust": r"#\[ignore.*\]"}


def polyglot(exercise):
    language = exercise.parents[2].name
    roles = json.loads((exercise / ".meta/config.json").read_text())["files"]
    # The reference answers are in .meta, .approaches and .articles.
    paths = [path.relative_to(exercise) for path in exercise.rglob("*") if path.is_file()]
    files = {str(path): (exercise / path).read_bytes() for path in paths if len(path.parts) == 1 or not path.parts[0].startswith(".")}
    files[".gitignore"] = b"__pycache__/\nbuild/\ntarget/\nnode_modules/\n.gradle/\nCargo.lock\n"
    if language == "cpp":
        # It takes the exercise's name from its folder.
        files["CMakeLists.txt"] = re.sub(rb"get_filename_component\(exercise .*", f"set(exercise {exercise.name})".encode(), files["CMakeLists.txt"])
    tests = [name for name in files if name in roles["test"] or name.startswith(("tests/", "src/test/"))]
    hidden = {name: re.sub(SWITCHES.get(language, "(?!)").encode(), b"", files[name]) for name in tests}
    shown = {name: every_second_test(text) if language == "python" else text for name, text in hidden.items()}
    instructions = "\n".join(page.read_text() for page in sorted((exercise / ".docs").glob("instructions*.md"), reverse=True))
    goal = f"Implement this in {', '.join(roles['solution'])}.\n\n{instructions}"
    return Task(f"{language}/{exercise.name}", goal, {**files, **shown}, roles["solution"], hidden, COMMANDS[language])


def every_second_test(source):
    module, keep = ast.parse(source), itertools.cycle([True, False])
    for case in (node for node in module.body if isinstance(node, ast.ClassDef)):
        case.body = [node for node in case.body if not getattr(node, "name", "").startswith("test") or next(keep)] or [ast.Pass()]
    return ast.unparse(module).encode() + b"\n"
