import gc
import os
import shutil
import signal
import subprocess
import sys
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings

import keras_nlu
from tests.tools import skip_outside_ci
from tests.toys import TOY_MODELS, TOY_STUDENT, toy_config, write_encoder

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
# On toy models a second thread only spins, and takes a core from another worker.
os.environ.setdefault("TF_NUM_INTRAOP_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
# A shell's background job ignores Ctrl-C, and so would the commands that tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests that are marked slow")


def pytest_configure(config):
    """The quick tests download no model, and find none that was downloaded before."""
    if not config.getoption("--slow"):
        config.add_cleanup((empty := TemporaryDirectory()).cleanup)
        os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_CACHE=empty.name)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Imports make a million lasting objects, which the garbage collector would scan many times."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(tryfirst=True)  # so that `-m slow` sees the marks that this adds
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "slow" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
        if item.get_closest_marker("slow") and not config.getoption("--slow"):
            item.add_marker(pytest.mark.skip(reason="slow: add --slow"))


@pytest.fixture(scope="session")
def slow():
    """A fixture that is costly asks for this one, which marks all of its tests as slow."""


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    write_encoder(folder)
    return folder


@pytest.fixture(scope="session")
def config(encoder):
    return toy_config(encoder)


@pytest.fixture(scope="session")
def student():
    return TOY_STUDENT


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    """A copy of the toy models: `small` and `edge`, each as a `.keras` and a `.tflite`."""
    folder = tmp_path_factory.mktemp("models")
    for path in [*TOY_MODELS.glob("*.keras"), *TOY_MODELS.glob("*.tflite")]:
        shutil.copyfile(path, folder / path.name)
    return folder


@pytest.fixture(scope="session")
def small(files):
    return keras_nlu.load(files / "small.keras")


@pytest.fixture(scope="session")
def edge(files):
    return keras_nlu.load(files / "edge.keras")


@pytest.fixture(params=["small", "edge"])
def device(request, files):
    """A freshly loaded `.tflite`, which a test may change."""
    return keras_nlu.load(files / f"{request.param}.tflite")


@pytest.fixture(scope="session")
def command():
    def run(*arguments, stdin=b"", **options):
        line = [sys.executable, "-m", "keras_nlu.cli", *map(str, arguments)]
        done = subprocess.run(line, input=stdin, capture_output=True, **options)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


@pytest.fixture
def page(slow):
    """A page of headless Chromium, on which a dialog or a script's error fails the test."""
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        skip_outside_ci("no Chromium: sudo apt-get install chromium")
    with sync_playwright() as playwright:
        page, faults = playwright.chromium.launch(executable_path=chromium).new_page(), []
        page.urls = []
        page.on("request", lambda request: page.urls.append(request.url))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        yield page
    assert faults == []
