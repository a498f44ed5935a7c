import json
import shutil
import subprocess
from pathlib import Path

import ai_edge_litert
import pytest

from tests.android.jvm import DEMO, JARS, TOOLS, class_path, compile_java
from tests.tools import skip_outside_ci


@pytest.fixture(scope="session")
def tools(slow):
    """Skips on a machine without the Java tools, except in CI."""
    missing = None
    if not shutil.which("javac"):
        missing = "no JDK: sudo apt-get install default-jdk-headless"
    elif not all(path.exists() for path in [*JARS, TOOLS / "bin" / "aapt2"]):
        missing = "no Android tools: android_demo/install-host-tools"
    if missing:
        skip_outside_ci(missing)


@pytest.fixture(scope="session")
def javac(tools):
    return compile_java


@pytest.fixture(scope="session")
def classes(javac, tmp_path_factory):
    """The library, its host code and tests, the probe, and the app's LiteRT adapter."""
    folder = tmp_path_factory.mktemp("classes")
    adapter = next((DEMO / "app" / "src").rglob("LiteRtNetwork.java"))
    javac(folder, [DEMO / "nlu" / "src", Path(__file__).with_name("java"), adapter])
    shutil.copytree(DEMO / "nlu" / "src" / "main" / "resources", folder, dirs_exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def jvm(tools):
    """Starts a command for a class path. In its Turkish locale, the lower case of I isn't i."""
    properties = {
        "user.language": "tr",
        "user.country": "TR",
        "jna.nosys": "false",
        "java.library.path": next(TOOLS.glob("lib/*/jni")),
        "kerasnlu.litert": Path(ai_edge_litert.__path__[0], "libLiteRt.so"),
    }
    defined = [f"-D{name}={value}" for name, value in properties.items()]
    return lambda *path: ["java", "-XX:TieredStopAtLevel=1", "-cp", class_path(*path), *defined]


@pytest.fixture(scope="session")
def java(jvm, classes):
    """The start of a command that can reach all of `classes`."""
    return jvm(classes)


@pytest.fixture(scope="session")
def ask(java):
    """Sends one request to `Probe.java`, and returns its answer."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*java, "kerasnlu.Probe"], text=True, **pipes) as probe:

        def request(do, **fields):
            print(json.dumps({"do": do, **fields}, default=as_json), file=probe.stdin, flush=True)
            answer = json.loads(probe.stdout.readline())
            if "error" in answer:
                raise RuntimeError(f"{answer['error']}, on {fields}")
            return answer

        yield request


def as_json(value):
    return str(value) if isinstance(value, Path) else value.isoformat()
