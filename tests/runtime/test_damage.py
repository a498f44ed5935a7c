"""Whatever happens to a model's assets, it gets one clear error or else it parses."""

import io
import json
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from keras_nlu import NLUError
from keras_nlu.runtime.litert import read_tflite, tflite_bytes

MODELS = sorted((Path(__file__).parents[1] / "conformance/models").glob("*.tflite"))
TEXTS = ["light the loungge and the attic two", "add A-12345 eggs in 5 minutes", "é 打", ""]
JUNK = [None, True, -1, 0, 1, 7, 10**30, 1e308, -0.5, float("nan"), "", "x", [], [[]], [0], {}]


def open_and_use(content):
    with suppress(NLUError):
        parser = read_tflite(content, Path("a.tflite"))
        for result in parser.parse_batch(TEXTS, threshold=0.0):
            assert 0 <= result.confidence <= 1
        for name in parser.bundle.lists.entries:
            parser.set_list(name, ["Peña", "Pena", "bedroom 2"], True)
        parser.parse_batch(TEXTS, parser.bundle.labels.intents[:1] or None)
        tflite_bytes(b"", parser.bundle)


def spoiled(value, random):
    """`value` with one part replaced or left out."""
    if not isinstance(value, dict | list) or not value or random.random() < 0.15:
        return random.choice(JUNK)
    value = value.copy()
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if random.random() < 0.15:
        del value[key]
    else:
        value[key] = spoiled(value[key], random)
    return value


def with_spoiled_asset(path, random):
    content = path.read_bytes()
    with zipfile.ZipFile(path) as old:
        file = io.BytesIO(content[: old.infolist()[0].header_offset])
        victim = random.choice([*old.namelist(), *["keras_nlu/manifest.json"] * 3])
        with zipfile.ZipFile(file, "a") as new:
            for name in old.namelist():
                body = old.read(name)
                if name == victim and name.endswith(".json"):
                    body = json.dumps(spoiled(json.loads(body), random))
                elif name == victim:
                    body = random.choice([body * 2, body[: len(body) // 2], b"", b"\xff"])
                new.writestr(name, body)
    return file.getvalue()


@pytest.mark.parametrize("path", MODELS, ids=lambda path: path.stem)
def test_a_spoiled_asset(path):
    random = Random(path.name)
    for _ in range(12):
        open_and_use(with_spoiled_asset(path, random))


def test_a_flipped_bit_in_the_zips_directory():
    content = MODELS[0].read_bytes()
    start = content.rindex(b"PK\x01\x02")
    for place in [*range(start, start + 46), *range(len(content) - 22, len(content))]:
        for bit in (1, 64):
            flipped = bytearray(content)
            flipped[place] ^= bit
            open_and_use(bytes(flipped))
