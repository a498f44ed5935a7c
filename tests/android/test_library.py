"""The Java library's own tests, on freshly exported models."""

import re
import subprocess

import pytest

from tests.android.jvm import DEMO, ROOT


@pytest.mark.parametrize("name", ["small", "edge"])
def test_the_junit_tests_pass(java, files, name):
    tests = [f"kerasnlu.{file.stem}" for file in (DEMO / "nlu" / "src").rglob("*Test.java")]
    properties = [
        f"-Dkerasnlu.model={files / name}.tflite",
        f"-Dkerasnlu.vectors={ROOT / 'tests/runtime/values/vectors.jsonl'}",
    ]
    command = [*java, *properties, "org.junit.runner.JUnitCore", *tests]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"^OK \([1-9]\d+ tests\)", done.stdout, re.MULTILINE)
