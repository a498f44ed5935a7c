"""Time from text to result beside an older checkout's, by turns in one run.

git worktree add ../release 6bb3de3
python -m benchmarks.against_release ../release old.tflite new.tflite dev.yml
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from statistics import median, quantiles

import keras_nlu
from benchmarks import runs
from keras_nlu.data import load_dataset

# Two versions of a package can't share a process. Each line in is a turn's texts, and each line
# out is their milliseconds.
_TIMER = """
import json, sys, time
sys.path.insert(0, sys.argv[1])
import keras_nlu
nlu = keras_nlu.load(sys.argv[2])
for line in sys.stdin:
    milliseconds = []
    for text in json.loads(line):
        start = time.perf_counter()
        nlu.parse(text)
        milliseconds.append(1000 * (time.perf_counter() - start))
    print(json.dumps(milliseconds), flush=True)
"""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "checkout", type=runs.checkout, help="the folder that holds the older keras_nlu/"
    )
    parser.add_argument("old_model", type=Path, help="the model that the older checkout runs")
    parser.add_argument("new_model", type=Path, help="the model that this checkout runs")
    parser.add_argument("texts", type=Path, help="a .txt file of one text a line, or labelled data")
    parser.add_argument("--parses", type=int, default=5000, help="the least that each side times")
    parser.add_argument("--turn", type=int, default=50, help="texts in each side's turn")
    options = parser.parse_args()
    if min(options.parses, options.turn) < 2:
        parser.error("--parses and --turn must be 2 or more")
    try:
        texts = _texts(options.texts)
    except (keras_nlu.NLUError, OSError, UnicodeError) as error:
        parser.error(str(error))
    if not texts:
        parser.error(f"{options.texts} has no texts")
    timed = texts * ceil(options.parses / len(texts))
    with (
        _timer(options.checkout, options.old_model) as old,
        _timer(Path(keras_nlu.__file__).parents[1], options.new_model) as new,
    ):
        sides = {"old": old, "new": new}
        times: dict[str, list[float]] = {name: [] for name in sides}
        for side in sides.values():
            _milliseconds(side, texts)  # loads the model and warms it
        for first in range(0, len(timed), options.turn):
            for name, side in sides.items():
                times[name] += _milliseconds(side, timed[first : first + options.turn])
    p50 = {name: median(each) for name, each in times.items()}
    for name, each in times.items():
        runs.show(side=name, parses=len(each), p50_ms=p50[name], p90_ms=quantiles(each, n=10)[-1])
    runs.show(p50_ratio=p50["new"] / p50["old"])


def _texts(path: Path) -> list[str]:
    if path.suffix == ".txt":
        return [line for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
    return [example.text for example in load_dataset(path)]


def _timer(checkout: Path, model: Path) -> subprocess.Popen[str]:
    command = [sys.executable, "-c", _TIMER, str(checkout), str(model)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _milliseconds(timer: subprocess.Popen[str], texts: Sequence[str]) -> list[float]:
    assert timer.stdin is not None
    assert timer.stdout is not None
    print(json.dumps(texts), file=timer.stdin, flush=True)
    if not (line := timer.stdout.readline()):
        sys.exit("error: one side stopped; its own error is above")
    return list(json.loads(line))


if __name__ == "__main__":
    main()
