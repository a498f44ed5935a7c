"""What training says and does about GPUs. The driver's tool and the backends' devices are mocks."""

import json
import os
import subprocess
import sys
import warnings
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import jax
import keras
import pytest
import tensorflow as tf

import keras_nlu
from keras_nlu import NLUWarning
from keras_nlu.training.inputs import Job
from keras_nlu.training.loop.devices import Devices
from tests.toys import toy_data

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the mock tool is a shell script")

ROOT = Path(__file__).parents[2]
GROWTH, PREALLOCATE = "TF_FORCE_GPU_ALLOW_GROWTH", "XLA_PYTHON_CLIENT_PREALLOCATE"
FRACTIONS = "XLA_CLIENT_MEM_FRACTION", "XLA_PYTHON_CLIENT_MEM_FRACTION"


class Started(Exception):
    """Ends a `fit` where its slow work would begin."""


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """Sets what `nvidia-smi` does, and which GPUs a backend finds and may use."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)

    def set_up(backend="tensorflow", tool="echo Tesla T4", usable=(), hidden=()):
        if tool is not None:
            (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\n{tool}\n")
            (tmp_path / "nvidia-smi").chmod(0o755)
        monkeypatch.setattr(keras.backend, "backend", lambda: backend)
        monkeypatch.setattr(tf.config, "get_visible_devices", lambda _: usable)
        monkeypatch.setattr(tf.config, "list_physical_devices", lambda _: [*usable, *hidden])
        details = lambda name: {"device_name": name, "compute_capability": (7, 5)}  # noqa: E731
        monkeypatch.setattr(tf.config.experimental, "get_device_details", details)
        gpus = [SimpleNamespace(platform="gpu", device_kind=name) for name in usable]
        monkeypatch.setattr(jax, "local_devices", lambda: gpus or [SimpleNamespace(platform="cpu")])
        monkeypatch.setattr(jax, "config", SimpleNamespace(jax_platforms="cpu" if hidden else None))

    import keras_nlu.training.pipeline  # noqa: F401 (with the real backend)

    return set_up


@pytest.fixture
def start(config, monkeypatch, capsys):
    """Starts training, and gives what it printed and what it warned of."""
    monkeypatch.setattr(Job, "of", Mock(side_effect=Started))
    monkeypatch.setattr(keras.ops, "zeros", Mock())  # which would start the real devices

    def call(verbose=True):
        capsys.readouterr()
        with warnings.catch_warnings(record=True) as caught, pytest.raises(Started):
            warnings.simplefilter("always", NLUWarning)
            keras_nlu.fit(toy_data(), config=replace(config, verbose=verbose))
        warned = [str(one.message) for one in caught if one.category is NLUWarning]
        return capsys.readouterr().err, warned

    return call


@pytest.mark.parametrize("backend", ["tensorflow", "jax"])
@pytest.mark.parametrize(
    ("hardware", "name"),
    [
        ({"tool": None}, "the CPU"),
        ({"tool": "echo No devices were found; exit 6"}, "the CPU"),
        ({"hidden": ["Tesla T4"]}, "the CPU"),
        ({"usable": ["Tesla T4"]}, "Tesla T4"),
        ({"usable": ["NVIDIA L4", "Tesla T4"]}, "NVIDIA L4, the first of 2 GPUs"),
    ],
)
def test_training_starts_by_naming_its_device(machine, start, backend, hardware, name):
    machine(backend, **hardware)
    assert start() == (f"training on {name}\n", [])
    assert start(verbose=False) == ("", [])


@pytest.mark.parametrize(("backend", "extra"), [("tensorflow", "cuda"), ("jax", "jax-cuda")])
def test_a_gpu_that_cant_be_used_gets_a_warning_with_the_install(machine, start, backend, extra):
    machine(backend)
    _, warned = start(verbose=False)
    assert len(warned) == 1 and "Tesla T4, so training runs on the CPU" in warned[0]
    assert f'pip install ".[{extra}]"' in warned[0]


@pytest.mark.parametrize("visible", ["", "-1"])
def test_a_user_who_chose_the_cpu_gets_no_warning(machine, start, monkeypatch, visible):
    machine()
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert start() == ("training on the CPU\n", [])


@pytest.mark.parametrize(
    ("places", "name"), [(["/CPU:0"], "the CPU"), (["/GPU:0", "/GPU:1"], "Tesla T4, in 2 replicas")]
)
def test_a_strategy_is_named_by_its_own_devices(machine, places, name):
    machine(usable=["Tesla T4"] * 2)
    extended = SimpleNamespace(worker_devices=places)
    assert (
        Devices(SimpleNamespace(num_replicas_in_sync=len(places), extended=extended)).name == name
    )


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, ["true", "false"]),
        ({GROWTH: "false", PREALLOCATE: "true"}, ["false", "true"]),
        *(({name: ".9"}, ["true", None]) for name in FRACTIONS),
    ],
)
def test_a_backend_starts_without_reserving_memory_unless_told_to(given, expected, tmp_path):
    """In place of Keras, a module prints the settings that a backend would start with."""
    seen = f"[os.environ.get(name) for name in {(GROWTH, PREALLOCATE)}]"
    (tmp_path / "keras.py").write_text(f"import json, os, numpy as ops; print(json.dumps({seen}))")
    unset = {GROWTH, PREALLOCATE, *FRACTIONS}
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    environment |= given | {"PYTHONPATH": str(tmp_path)}
    line = [sys.executable, "-c", "from keras_nlu.framework import *; import_keras('training')"]
    assert json.loads(subprocess.check_output(line, cwd=ROOT, env=environment)) == expected


@pytest.mark.slow
@pytest.mark.parametrize(("extra", "needs"), [("cuda", []), ("jax-cuda", ["jax-cuda12-plugin"])])
def test_an_extra_for_a_gpu_brings_cuda(extra, needs):
    line = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--extra", extra]
    line += ["--python-platform", "x86_64-manylinux_2_28", "--constraints", "requirements.lock"]
    pins = subprocess.check_output([*line, "--quiet"], cwd=ROOT, text=True)
    assert all(f"\n{name}==" in pins for name in ("nvidia-cudnn-cu12", *needs))
