"""One model among threads and processes."""

import copy
import multiprocessing
import pickle
import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import keras_nlu

TEXT = "light the winter garden"


def room(nlu):
    return nlu.parse(TEXT, threshold=0.0).slots[0].value


def test_threads_that_set_different_lists_lose_none(device):
    both = threading.Barrier(2)

    def entries(name):
        both.wait(10)  # each call has begun before either ends
        yield name

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: device.set_list(name, entries(name)), ["room", "city"]))
    lists = device._parser.bundle.lists.entries
    assert (lists["room"].listed, lists["city"].listed) == ({"room": "room"}, {"city": "city"})


@pytest.mark.parametrize("name", ["edge.tflite", "edge.keras"])
@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_has_the_lists_and_then_its_own(files, name, clone):
    nlu = keras_nlu.load(files / name)
    nlu.set_list("room", {"Den": ["winter garden"]})
    other = clone(nlu)
    assert other.parse(TEXT) == nlu.parse(TEXT) and room(other) == "Den"
    other.set_list("room", {"Study": ["winter garden"]})
    assert (room(nlu), room(other)) == ("Den", "Study")


@pytest.mark.slow
def test_a_saved_model_is_pickled_with_its_lists(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "formats/1/saved_model.zip", tmp_path / "1")
    nlu = keras_nlu.load(tmp_path)
    nlu.set_list("room", {"Den": ["winter garden"]})
    assert room(pickle.loads(pickle.dumps(nlu))) == "Den"


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_child_forked_during_a_parse_can_parse(device):
    inside, expected = threading.Event(), device.parse(TEXT)

    def parse_slowly():
        with device._parser.network._lock:
            inside.set()
            threading.Event().wait(0.2)

    def child():
        sys.exit(device.parse(TEXT) != expected)

    threading.Thread(target=parse_slowly).start()
    inside.wait()
    process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
    process.start()
    process.join(30)
    assert process.exitcode == 0 and device.parse(TEXT) == expected
