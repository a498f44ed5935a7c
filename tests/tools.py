"""Tools that some tests need, and that a user's machine may lack."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

# Apart from the other packages, so that no other test finds torch and imports it.
STANZA_AND_TORCH = Path(os.environ.get("STANZA_AND_TORCH", Path(sys.prefix, "stanza")))


def skip_outside_ci(missing):
    """A user's machine may lack an outside tool, but CI installs each one."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)


def need_pynini():
    if not find_spec("pynini"):
        skip_outside_ci("no pynini, which has wheels for x86-64 Linux only")


def run_with_torch(module, scratch_folder, needs):
    """Runs a module that adds its first argument to `sys.path`, and returns what it printed."""
    if not ((STANZA_AND_TORCH / needs).exists() or find_spec(needs)):
        skip_outside_ci(f"no {needs}: see .ci/run")
    line = [sys.executable, "-m", module, STANZA_AND_TORCH, scratch_folder]
    done = subprocess.run(line, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout
