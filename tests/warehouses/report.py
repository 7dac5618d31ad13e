"""What all suites share: where things are, and how a check ends."""

import functools
import importlib.machinery
import os
import pathlib
import subprocess
import types

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = pathlib.Path(os.environ.get("LAPIDARY_BUILD", ROOT / "build"))
SHARED = ROOT.parent / "shared"


class Failure(Exception):
    pass


class Unsupported(Failure):
    """The export has a ToDo, and so says that it cannot give these rows."""


class LeftOut(Exception):
    """The check does not apply, and is counted apart."""


@functools.cache
def shared_tool(name):
    """One of the programs in ../shared/tools, as a module."""
    path = SHARED / "tools" / name
    if not path.exists():
        raise LeftOut(f"{path} is absent")
    module = types.ModuleType(name)
    importlib.machinery.SourceFileLoader(name, str(path)).exec_module(module)
    return module


def cli(*arguments):
    done = subprocess.run([BUILD / "src/cli/lapidary-cli", *arguments], capture_output=True)
    if done.returncode != 0:
        said = done.stderr.decode(errors="replace").strip()
        raise Failure(f"{arguments[0]} ended with {done.returncode}: {said}")
    return done.stdout.decode()
