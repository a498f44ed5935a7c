"""What the exported files accept and refuse, on our speech benchmark and HINT3's live queries."""

import argparse
from collections.abc import Sequence
from functools import partial
from statistics import mean
from typing import NamedTuple

import keras_nlu
from benchmarks import runs, speech
from benchmarks.assistant import calibration_error
from benchmarks.corpora import read_corpus
from benchmarks.speech.cases import outcomes
from keras_nlu import NLU, Example, Result
from keras_nlu.data import HOME_TEST
from keras_nlu.evaluation import is_right
from keras_nlu.runtime.labels import is_out_of_scope

_VALID = ("plain", "roundabout", "misheard")
_NOT_ASKED = ("negation", "cancellation", "question")
_SINGLE = (*_VALID, *_NOT_ASKED, "nearby", "unrelated")  # one request, with no context


class Heard(NamedTuple):
    kind: str
    example: Example
    result: Result
    """With nothing rejected."""
    accepted: bool

    @classmethod
    def by(cls, nlu: NLU, kind: str, example: Example) -> "Heard":
        result = nlu.parse(example.text, threshold=0)
        return cls(kind, example, result, result.in_scope >= nlu.threshold)

    @property
    def is_right(self) -> bool:
        return self.kind in _VALID and is_right(self.example, self.result)


def main() -> None:
    parser = runs.arguments(__doc__)
    parser.add_argument("--model", nargs="+", choices=keras_nlu.PRESETS, default=["small", "edge"])
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--hint3", action="store_true", help="score on HINT3, which has no dev")
    options = parser.parse_args()
    for preset in options.model:
        (_live_queries if options.hint3 else _assistants)(options, preset)


def _assistants(options: argparse.Namespace, preset: str) -> None:
    everything: list[Heard] = []
    for name in speech.ASSISTANTS:
        nlu = keras_nlu.load(runs.trained(options, name, preset).tflite)
        lines = [line for line in speech.lines(name, options.split) if line.kind in _SINGLE]
        heard = [Heard.by(nlu, line.kind, line.parts[0]) for line in lines]
        runs.show(corpus=name, model=preset, **_scores(heard))
        everything += heard
    runs.show(corpus="all", model=preset, **_scores(everything))
    load = partial(keras_nlu.load, runs.trained(options, "home", preset).tflite)
    cases = list(outcomes(load))
    runs.show(model=preset, cases=len(cases), failed=[text for text, holds in cases if not holds])
    if options.split == "test":
        nlu = load()
        known = [e for e in keras_nlu.load_dataset(HOME_TEST) if e.intent in nlu.intents]
        runs.show(model=preset, home_test=nlu.evaluate(known).sentence_accuracy)


def _scores(heard: Sequence[Heard]) -> dict[str, float]:
    def accepted(*kinds: str) -> float:
        return mean(one.accepted for one in heard if one.kind in kinds)

    valid = [one for one in heard if one.kind in _VALID]
    return {
        "not_asked_accepted": accepted(*_NOT_ASKED),
        "nearby_accepted": accepted("nearby"),
        "unrelated_accepted": accepted("unrelated"),
        "valid_rejected": 1 - accepted(*_VALID),
        "intent_accuracy": mean(one.result.intent == one.example.intent for one in valid),
        "sentence_accuracy": mean(one.is_right for one in valid),
        "calibration_error": _calibration_error(heard),
    }


def _live_queries(options: argparse.Namespace, preset: str) -> None:
    nlu = keras_nlu.load(runs.trained(options, "hint3", preset).tflite)
    heard = [
        Heard.by(nlu, "unrelated" if is_out_of_scope(example.intent) else "plain", example)
        for example in read_corpus(options.data, "hint3").test
    ]
    valid = [one for one in heard if one.kind in _VALID]
    runs.show(
        corpus="hint3",
        model=preset,
        top_intent=mean(one.is_right for one in valid),
        accuracy=mean(one.is_right if one.accepted else one.kind not in _VALID for one in heard),
        valid_rejected=1 - mean(one.accepted for one in valid),
        calibration_error=_calibration_error(heard),
    )


def _calibration_error(heard: Sequence[Heard]) -> float:
    """Over the parses that were accepted. Accepting what is out of scope is wrong."""
    accepted = [one for one in heard if one.accepted]
    confidences = [one.result.confidence for one in accepted]
    return calibration_error(confidences, [float(one.is_right) for one in accepted])


if __name__ == "__main__":
    main()
