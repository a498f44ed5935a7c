"""What each kind of training text in a model's file is worth, by removing it after training."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

import keras_nlu
from benchmarks import runs, speech
from benchmarks.corpora import read_corpus
from keras_nlu import Example
from keras_nlu.evaluation import is_right
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.parser import Parser
from keras_nlu.text.characters import Characters
from keras_nlu.text.lists import Lists
from keras_nlu.training.augmentation.speech_noise import mistyped

_VALID = ("plain", "roundabout", "misheard")
_LEAST_MISTYPED = 300  # lines; a short split is repeated, with other typos


def main() -> None:
    parser = runs.arguments(__doc__)
    parser.add_argument("--corpus", nargs="+", default=["snips-70", "atis", "messages"])
    options = parser.parse_args()
    for corpus in options.corpus:
        model = keras_nlu.load(runs.trained(options, corpus, "quick").tflite)._parser
        for removed, bundle in ablations(model.bundle):
            row = scores(Parser(bundle, model.network), options.data, corpus)
            runs.show(corpus=corpus, removed=removed, **row)


def ablations(bundle: Bundle) -> Iterator[tuple[str, Bundle]]:
    unseen = {name: replace(one, seen=()) for name, one in bundle.lists.entries.items()}
    yield "nothing", bundle
    yield "training values", replace(bundle, lists=Lists(unseen))
    yield "spelling words", replace(bundle, spelling=None)
    yield "common words", replace(bundle, common_words=frozenset())


def scores(parser: Parser, data: Path, corpus: str) -> dict[str, float]:
    """The share of dev lines that are wholly right, with nothing rejected."""

    def right(examples: Sequence[Example]) -> float:
        return mean(
            map(is_right, examples, parser.parse_batch([e.text for e in examples], None, 0))
        )

    if corpus in speech.ASSISTANTS:
        dev = [line.parts[0] for line in speech.lines(corpus, "dev") if line.kind in _VALID]
    else:
        whole, validation, _ = read_corpus(data, corpus.removesuffix("-70"))
        dev = list(validation or ())
    random, characters = Random(0), parser.bundle.tokenizer.characters
    repeated = dev * (1 + _LEAST_MISTYPED // len(dev))
    row = {"dev": right(dev), "mistyped": right([_typo(e, characters, random) for e in repeated])}
    if corpus == "snips-70":  # a catalogue has titles such as `the` and `play`
        lists = defaultdict[str, dict[str, None]](dict)
        for example in whole:
            for span in example.slots:
                lists[span.name][example.text[span.start : span.end]] = None
        for name in parser.bundle.lists.entries:
            parser.set_list(name, list(lists[name]), None)
        row["long_lists"] = right(dev)
    return row


def _typo(example: Example, characters: Characters, random: Random) -> Example:
    text = example.text
    words = [(a, b) for a, b in characters.words(text) if b - a > 3 and text[a:b].isalpha()]
    if not words:
        return example
    start, end = random.choice(words)
    word = mistyped(text[start:end], random)
    shift = len(word) - (end - start)
    slots = (
        replace(s, start=s.start + shift * (s.start >= end), end=s.end + shift * (s.end >= end))
        for s in example.slots
    )
    return Example(text[:start] + word + text[end:], example.intent, tuple(slots))


if __name__ == "__main__":
    main()
