"""The Java library's own tests, which run on the JVM with no Python."""

import re
import subprocess

import pytest

from tests.android.jvm import DEMO, ROOT


def junit(java, tests, **paths):
    properties = [f"-Dkerasnlu.{name}={path}" for name, path in paths.items()]
    command = [*java, *properties, "org.junit.runner.JUnitCore", *(f"kerasnlu.{t}" for t in tests)]
    done = subprocess.run(command, capture_output=True, text=True)
    noise = r"\tat (?!kerasnlu).*\n|INFO: .*\n"  # JUnit's own frames, and LiteRT's log
    assert done.returncode == 0, re.sub(noise, "", done.stdout + done.stderr)
    return int(re.search(r"^OK \((\d+) tests\)", done.stdout, re.MULTILINE)[1])


@pytest.mark.parametrize("name", ["small", "edge"])
def test_the_junit_tests_pass(java, files, name):
    tests = {file.stem for file in (DEMO / "nlu" / "src").rglob("*Test.java")} - {"ConformanceTest"}
    vectors = ROOT / "tests/runtime/values/vectors.jsonl"
    assert junit(java, sorted(tests), model=files / f"{name}.tflite", vectors=vectors) > 10


def test_java_passes_every_case_of_the_conformance_suite(java):
    suite = ROOT / "tests" / "conformance"
    cases = sum(path.read_bytes().count(b"\n") for path in suite.glob("cases/*.jsonl"))
    assert junit(java, ["ConformanceTest"], conformance=suite) == cases
