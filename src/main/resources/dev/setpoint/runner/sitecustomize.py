"""Has unittest's runner, once something imports it, write a JSON line per test into a file beside this one."""

import os
import sys
from importlib.machinery import PathFinder

_HERE = os.path.dirname(__file__)


class _Finder:
    def find_spec(self, name, path, target=None):
        spec = PathFinder.find_spec(name, path) if name == "unittest.runner" else None
        if spec is not None:
            load = spec.loader.exec_module

            def load_and_record(module):
                load(module)
                _run(PathFinder.find_spec("setpoint_unittest", [_HERE])).install(module.TextTestRunner)

            spec.loader.exec_module = load_and_record
        return spec


def _run(spec):
    from importlib.util import module_from_spec

    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if "SETPOINT_IN_RUNNER" not in os.environ:
    sys.meta_path.insert(0, _Finder())

# This file hides the installation's own.
_hidden = PathFinder.find_spec("sitecustomize", [folder for folder in sys.path if folder != _HERE])
if _hidden is not None:
    _run(_hidden)
