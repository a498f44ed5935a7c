"""Whatever happens to a model's assets, it gets one clear error or else it parses."""

import io
import json
import zipfile
from pathlib import Path
from random import Random

import pytest

from keras_nlu import NLUError
from keras_nlu.runtime.litert import read_tflite, tflite_bytes
from keras_nlu.runtime.parser import Parser

MODELS = sorted((Path(__file__).parents[1] / "conformance/models").glob("*.tflite"))
TEXTS = ["light the loungge and the attic two", "add A-12345 eggs in 5 minutes", "é 打", ""]
JUNK = [None, True, -1, 0, 1, 7, 10**30, 1e308, -0.5, float("nan"), "", "x", [], [[]], [0], {}]


def open_and_use(content):
    """Whether the file opened. Only opening may refuse it, and then the error names the file."""
    try:
        parser = read_tflite(content, Path("a.tflite"))
    except NLUError as error:
        refusal = str(error)
    else:
        use(parser)
        return True
    assert refusal.startswith("a.tflite: ")
    return False


def use(parser):
    """Every call works on a file that has opened, and it can be saved and opened again."""
    bundle = parser.bundle
    results = parser.parse_batch(TEXTS, threshold=0.0)
    for name in bundle.lists.entries:
        parser.set_list(name, ["Peña", "Pena", "bedroom 2"], True)
    results += parser.parse_batch(TEXTS, bundle.labels.intents[:1] or None)
    for text in TEXTS if bundle.conversation else ():
        results += parser.parse_all(text, expect=list(bundle.lists.entries))
    for result in results:
        assert 0 <= result.confidence <= 1 and 0 <= result.in_scope <= 1
        assert all(result.text[slot.start : slot.end] == slot.text for slot in result.slots)
    read_tflite(tflite_bytes(parser.network.flatbuffer, parser.bundle), Path("b.tflite"))


def test_an_error_after_opening_is_a_failure(monkeypatch):
    def refuse(*_, **__):
        raise NLUError("a.tflite: too late")

    assert open_and_use(MODELS[0].read_bytes()) is True
    monkeypatch.setattr(Parser, "parse_batch", refuse)
    with pytest.raises(NLUError, match="too late"):
        open_and_use(MODELS[0].read_bytes())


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
    opened = set()
    for place in [*range(start, start + 46), *range(len(content) - 22, len(content))]:
        for bit in (1, 64):
            flipped = bytearray(content)
            flipped[place] ^= bit
            opened.add(open_and_use(bytes(flipped)))
    assert opened == {True, False}  # a date may change, and a size may not
