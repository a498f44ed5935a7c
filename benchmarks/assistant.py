"""Rejection, calibration, tolerance and lists, measured on the exported files."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np
from sklearn.metrics import roc_auc_score

import keras_nlu
from benchmarks import runs
from benchmarks.corpora import read_corpus
from keras_nlu import NLU, Dataset, Example
from keras_nlu.evaluation import is_right, score

# Training's own fillers include the first pair and none of the others.
_EVERYDAY = (["um"], ["please"])
_HELD_OUT = (
    ["erm", "kindly", "ahem", "hang on", "pardon me"],
    ["erm", "kindly", "cheers", "if you don't mind", "thanks ever so much"],
)
_LISTED = ("artist", "playlist", "track")


def main() -> None:
    parser = runs.arguments(__doc__)
    parser.add_argument("--model", nargs="+", choices=keras_nlu.PRESETS, default=["small", "edge"])
    parser.add_argument("--corpus", nargs="+", default=["snips-70", "clinc150"])
    options = parser.parse_args()
    snips, clinc = read_corpus(options.data, "snips"), read_corpus(options.data, "clinc150")
    outside = [example.text for example in clinc.test if example.intent == "oos"]
    inside = [example for example in clinc.test if example.intent != "oos"]
    for preset in options.model:
        if "snips-70" in options.corpus:
            files = [
                runs.trained(options, "snips-70", preset, seed).tflite
                for seed in range(options.seeds)
            ]
            slips = misspellings(options.data)
            rows = [_snips(path, snips.train, snips.test, outside, slips) for path in files]
            means = {key: mean(row[key] for row in rows) for key in rows[0]}
            runs.show(corpus="snips-70", model=preset, **means)
        if "clinc150" in options.corpus:
            nlu = keras_nlu.load(runs.trained(options, "clinc150", preset).tflite)
            accuracy, recall = nlu.evaluate(inside).intent_accuracy, _rejected(nlu, outside)
            runs.show(
                corpus="clinc150", model=preset, in_scope_accuracy=accuracy, oos_recall=recall
            )


def _snips(
    path: Path,
    train: Dataset,
    test: Dataset,
    outside: Sequence[str],
    slips: Mapping[str, list[str]],
) -> dict[str, float]:
    nlu, texts, random = keras_nlu.load(path), [example.text for example in test], Random(0)
    results = nlu.parse_batch(texts, threshold=0.0)
    right = list(map(is_right, test, results))
    confidences = [result.confidence for result in results]

    def lost(change: Callable[[Example], Example]) -> float:
        changed = nlu.evaluate(list(map(change, test)), threshold=0.0)
        return mean(right) - changed.sentence_accuracy

    def between(openers: Sequence[str], closers: Sequence[str]) -> Callable[[Example], Example]:
        return lambda e: _wrapped(e, f"{random.choice(openers)} ", f" {random.choice(closers)}")

    return {
        "out_of_scope_rejected": _rejected(nlu, outside),
        "valid_rejected": _rejected(nlu, texts),
        "calibration_error": calibration_error(confidences, right),
        "auroc": roc_auc_score(right, confidences),
        "auroc_of_intent": roc_auc_score(right, [result.ranking[0][1] for result in results]),
        "lost_to_capitals_and_punctuation": lost(
            lambda e: _wrapped(replace(e, text=_capitalised(e.text)), "", random.choice(".?!"))
        ),
        "lost_to_um_please": lost(between(*_EVERYDAY)),
        "lost_to_held_out_fillers": lost(between(*_HELD_OUT)),
        "lost_to_a_typo": lost(lambda example: _mistyped(example, random)),
        "lost_to_real_misspellings": lost(lambda example: _misspelt(example, slips, random)),
        **_lists(nlu, train, test),
    }


def _rejected(nlu: NLU, texts: Sequence[str]) -> float:
    return mean(result.intent is None for result in nlu.parse_batch(texts))


def calibration_error(confidences: Sequence[float], right: Sequence[bool]) -> float:
    """The expected calibration error, over ten bins of equal width."""
    bins = np.minimum(np.multiply(confidences, 10).astype(int), 9)
    return float(np.abs(np.bincount(bins, np.subtract(confidences, right))).sum() / len(right))


def _wrapped(example: Example, before: str, after: str) -> Example:
    shift = len(before)
    slots = tuple(replace(s, start=s.start + shift, end=s.end + shift) for s in example.slots)
    return Example(before + example.text + after, example.intent, slots)


def _capitalised(text: str) -> str:
    return text.title() if len(text.title()) == len(text) else text


def _mistyped(example: Example, random: Random) -> Example:
    """Swaps two neighbouring letters inside a word."""
    text = example.text
    places = [at for at in range(2, len(text) - 1) if text[at - 2 : at + 2].isalpha()]
    if not places:
        return example
    at = random.choice(places)
    return replace(example, text=text[: at - 1] + text[at] + text[at - 1] + text[at + 1 :])


def misspellings(folder: Path) -> dict[str, list[str]]:
    """How people misspelt each word, from ATIS's test lines beside the same lines with slips."""
    clean, slips = read_corpus(folder, "atis").test, defaultdict(list)
    with (folder / "atis_noisy" / "misspellings.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            meant = clean[int(row["u_id"].removeprefix("test-"))].text.split()
            if len(typed := row["utterance"].split()) == len(meant):
                for word, slip in zip(meant, typed, strict=True):
                    slips[word] += [slip] if slip != word else []
    return {word: its for word, its in slips.items() if its}


def _misspelt(example: Example, slips: Mapping[str, list[str]], random: Random) -> Example:
    """Misspells one word as somebody once did, if the text has such a word."""
    words = [word for word in re.finditer(r"\S+", example.text) if word[0] in slips]
    if not words:
        return example
    word = random.choice(words)
    slip = random.choice(slips[word[0]])

    def moved(place: int) -> int:
        return place + (len(slip) - len(word[0])) * (place >= word.end())

    slots = tuple(replace(s, start=moved(s.start), end=moved(s.end)) for s in example.slots)
    text = example.text[: word.start()] + slip + example.text[word.end() :]
    return Example(text, example.intent, slots)


def _lists(nlu: NLU, train: Dataset, test: Dataset) -> dict[str, float]:
    """Slot F1 on the listed slots: as exported, with distractors, and with the answers among them.

    A list has ten distractors for each answer: the corpus's 50 commonest words, then the slot's
    values in the full training split, then other slots' values where those run out.
    """

    def values(data: Dataset, names: Sequence[str]) -> list[str]:
        found = (e.text[s.start : s.end] for e in data for s in e.slots if s.name in names)
        return list(dict.fromkeys(found))

    def f1() -> float:
        results = nlu.parse_batch([example.text for example in test], threshold=0.0)
        gold, found = (
            [replace(x, slots=tuple(s for s in x.slots if s.name in _LISTED)) for x in side]
            for side in (test, results)
        )
        return score(gold, found).slot_f1

    words = Counter(word for example in train for word in example.text.split())
    common, answers = [word for word, _ in words.most_common(50)], set(values(test, _LISTED))
    scores = [f1()]
    for with_answers in (False, True):
        for name in _LISTED:
            pool = dict.fromkeys(common + values(train, [name]) + values(train, _LISTED))
            own = values(test, [name])
            distractors = [value for value in pool if value not in answers][: 10 * len(own)]
            nlu.set_list(name, distractors + own * with_answers)
        scores.append(f1())
    plain, distracted, helped = scores
    return {
        "list_f1": plain,
        "gained_by_lists": helped - plain,
        "lost_to_distractors": plain - distracted,
    }


if __name__ == "__main__":
    main()
