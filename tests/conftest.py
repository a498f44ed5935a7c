import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import settings

import keras_nlu
from tests.tools import skip_outside_ci
from tests.toys import toy_data, write_encoder

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    write_encoder(folder)
    return folder


@pytest.fixture(scope="session")
def config(encoder):
    return keras_nlu.Config(
        encoder=str(encoder), learning_rate=2e-3, max_pieces=64, precision="float32", verbose=False
    )


@pytest.fixture(scope="session")
def student():
    return keras_nlu.StudentConfig(table_width=32, width=32, dilations=(1, 0, 2), batch_size=32)


@pytest.fixture(scope="session")
def small(config):
    return keras_nlu.fit(toy_data(), config=config, epochs=300)


@pytest.fixture(scope="session")
def edge(config, student, small):
    config = replace(config, student=student)
    return keras_nlu.fit(toy_data(), config=config, epochs=300, teacher=small)


@pytest.fixture(scope="session")
def files(tmp_path_factory, small, edge):
    """A folder with `small` and `edge`, each as a `.keras` and a `.tflite`."""
    folder = tmp_path_factory.mktemp("models")
    for name, nlu in (("small", small), ("edge", edge)):
        nlu.save(folder / f"{name}.keras")
        nlu.export(folder / f"{name}.tflite")
    return folder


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
def page():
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
