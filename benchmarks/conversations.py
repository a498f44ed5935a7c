"""Several requests, answers and corrections, measured on given model files.

python -m benchmarks.conversations DATA home=home.tflite snips-70=snips.tflite --split dev

Each file is named for what it was trained on: an assistant of the speech benchmark, `snips`,
`snips-70`, `restaurants8k`, or `restaurants8k-dev` for the dev split. MixSNIPS has a dev split
only, made of SNIPS's dev lines: its even lines are `dev` here, and its odd lines are `test`.
"""

import argparse
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import keras_nlu
from benchmarks import runs, speech
from benchmarks.corpora import read_corpus, restaurant_turns
from keras_nlu import NLU, Example, Result
from keras_nlu.evaluation import slot_keys
from keras_nlu.evaluation.outcome import slot_f1

_CORPORA = (*speech.ASSISTANTS, "snips", "snips-70", "restaurants8k", "restaurants8k-dev")
_CONFIDENT = 0.5


class Check(NamedTuple):
    measure: str
    holds: bool
    is_wanted: bool
    results: Sequence[Result]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder that holds the public corpora")
    parser.add_argument("models", nargs="+", metavar="CORPUS=FILE")
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--errors", action="store_true", help="print the assistants' mistakes")
    options = parser.parse_args()
    files = [given.partition("=")[::2] for given in options.models]
    for corpus, file in files:
        if corpus not in _CORPORA or not file:
            parser.error(f"write CORPUS=FILE, where CORPUS is one of: {', '.join(_CORPORA)}")
        if corpus.startswith("restaurants") and corpus.endswith("-dev") != (options.split == "dev"):
            parser.error("restaurants8k-dev goes with --split dev, and restaurants8k with test")
    everything: list[Check] = []
    for corpus, file in files:
        nlu = keras_nlu.load(file)
        if corpus in speech.ASSISTANTS:
            lines = speech.lines(corpus, options.split)
            checks = [check for line in lines for check in _checks(nlu, line)]
            runs.show(corpus=corpus, **_shares(checks))
            everything += checks
        elif corpus.startswith("snips"):
            runs.show(corpus=corpus, **_snips(nlu, options.data, options.split))
        else:
            runs.show(corpus=corpus, **_restaurants(nlu, options.data, options.split))
    if everything:
        runs.show(corpus="assistants", **_shares(everything))
    for measure, holds, is_wanted, results in everything if options.errors else ():
        if holds != is_wanted:
            print(f"{measure}:", " | ".join(map(_described, results)))


def _checks(nlu: NLU, line: speech.Line) -> Iterator[Check]:
    first, whole = line.parts[0], nlu.parse(line.text)
    if line.kind == "answer":
        asking = [first.intent] if first.intent else None
        told, untold = (nlu.parse(line.text, some, expect=line.expect) for some in (asking, None))
        yield Check("answers_right", _is_right(first, told), True, [told])
        yield Check("answers_right_without_intents", _has_slots(first, untold), True, [untold])
    elif line.kind == "correction":
        yield Check("corrections_right", _is_right(first, whole), True, [whole])
    elif line.kind == "compound":
        results, parts = nlu.parse_all(line.text), list(_placed(line.parts))
        intents = [one.intent for one in results] == [part.intent for part in parts]
        is_right = intents and all(map(_is_right, parts, results))
        yield Check("compound_intents_right", intents, True, results)
        yield Check("compounds_right", is_right, intents, results)
        yield Check("compounds_confident_in_parse", whole.confidence >= _CONFIDENT, False, [whole])
    else:
        results = nlu.parse_all(line.text)
        yield Check("singles_cut", len(results) > 1, False, results)


def _placed(parts: Sequence[Example]) -> Iterator[Example]:
    """Each part, with its slots where they are in the whole line."""
    start = 0
    for part in parts:
        slots = (replace(s, start=s.start + start, end=s.end + start) for s in part.slots)
        yield Example(" " * start + part.text, part.intent, tuple(slots))
        start += len(part.text) + 1


def _is_right(example: Example, result: Result) -> bool:
    return example.intent == result.intent and _has_slots(example, result)


def _has_slots(example: Example, result: Result) -> bool:
    return slot_keys(example.slots) == slot_keys(result.slots)


def _shares(checks: Sequence[Check]) -> dict[str, float]:
    measures = sorted({check.measure for check in checks})
    return {name: mean(float(c.holds) for c in checks if c.measure == name) for name in measures}


def _described(result: Result) -> str:
    slots = " ".join(f"[{slot.text}]({slot.name})" for slot in result.slots)
    said = result.text[result.start : result.end]
    return f"{said} -> {result.intent} {result.confidence:.2f} {slots}"


def _snips(nlu: NLU, folder: Path, split: str) -> dict[str, float]:
    """Nothing is rejected, as in published figures."""
    mixed = keras_nlu.load_dataset(folder / "mixsnips_clean" / "dev.txt").examples
    report = nlu.evaluate(mixed[split == "test" :: 2], threshold=0.0, parse_all=True)
    same_sets = [  # published figures don't count how often a line has an intent
        one
        for one in report.outcomes
        if {*(one.expected_intent or "").split("#")} == {*one.predicted_intent.split("#")}
    ]
    corpus = read_corpus(folder, "snips")
    singles = [one.text for one in (corpus.test if split == "test" else corpus.validation or ())]
    times = [[_seconds(call, text) for call in (nlu.parse, nlu.parse_all)] for text in singles]
    alone, every = map(median, zip(*times, strict=True))

    def per_request(count: int) -> float:
        return _seconds(nlu.parse_all, " and then ".join(islice(cycle(singles), count))) / count

    return {
        "intent_sets_right": len(same_sets) / report.examples,
        "lines_right": sum(not (o.missed_slots or o.wrong_slots) for o in same_sets)
        / report.examples,
        "singles_cut": mean(float(len(nlu.parse_all(text)) > 1) for text in singles),
        "time_of_parse_all_over_parse": every / alone,
        **{f"ms_a_request_among_{count}": 1000 * per_request(count) for count in (4, 32, 256)},
    }


def _seconds(call: Callable[[str], object], text: str) -> float:
    """The faster of two calls, since the first may resize the network."""
    times = []
    for _ in range(2):
        start = time.perf_counter()
        call(text)
        times.append(time.perf_counter() - start)
    return min(times)


def _restaurants(nlu: NLU, folder: Path, split: str) -> dict[str, float]:
    _, turns = restaurant_turns(folder, held_out=split == "dev")

    def f1(is_told: bool) -> float:
        right = expected = predicted = 0
        for example, labels, requested in turns:
            result = nlu.parse(example.text, threshold=0.0, expect=requested if is_told else None)
            right += len(slot_keys(labels) & slot_keys(result.slots))
            expected, predicted = expected + len(labels), predicted + len(result.slots)
        return slot_f1(right, expected, predicted)

    return {"slot_f1": f1(False), "slot_f1_with_expect": f1(True)}


if __name__ == "__main__":
    main()
