"""The classical pipeline that our models are measured against, tuned on development data."""

import pickle
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pycrfsuite
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union

from keras_nlu import Dataset, Example, Result, Slot
from keras_nlu.evaluation import score

Phrase = tuple[str, ...]
Gazetteer = Mapping[Phrase, Counter[str]]
"""For each value in the training data, how often it fills each slot."""

_WORD = re.compile(r"\w+|[^\w\s]")
_LONGEST_VALUE = 6
_PENALTIES = ((0.05, 0.05), (0.01, 0.01), (0.0, 0.1), (0.2, 0.01))  # L1 and L2
_INTENT_C = (10, 100)


class CrfSuite:
    """TF-IDF of words and characters and logistic regression for the intent, then a CRF that has
    the intent and a gazetteer of the training values among its features."""

    def __init__(self, folder: Path, classifier: Any, gazetteer: Gazetteer) -> None:
        self._classifier, self._gazetteer = classifier, gazetteer
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(folder / "slots.crfsuite"))
        self._folder = folder

    @property
    def size(self) -> int:
        return sum(path.stat().st_size for path in self._folder.iterdir())

    @classmethod
    def trained(cls, data: Dataset, development: Dataset, folder: Path) -> "CrfSuite":
        rest, slots = folder / "intents-and-values.pickle", folder / "slots.crfsuite"
        if rest.exists():
            return cls(folder, *pickle.loads(rest.read_bytes()))
        folder.mkdir(parents=True, exist_ok=True)
        gazetteer: dict[Phrase, Counter[str]] = defaultdict(Counter)
        for example in data:
            for phrase, name in _values(example):
                gazetteer[phrase][name] += 1
        texts, intents = zip(*((e.text, e.intent) for e in development), strict=True)
        classifier = max(
            (_classifier(data, c) for c in _INTENT_C), key=lambda one: one.score(texts, intents)
        )
        trainer, tried = pycrfsuite.Trainer("lbfgs", verbose=False), []
        for example in data:
            words = list(_WORD.finditer(example.text))
            # An example's own values don't count, or the gazetteer would never be seen to miss.
            features = _features(words, example.intent, gazetteer, Counter(_values(example)))
            trainer.append(features, _tags(example, words))
        for c1, c2 in _PENALTIES:
            trainer.set_params({"c1": c1, "c2": c2, "max_iterations": 80})
            trainer.train(str(slots))
            parses = list(map(cls(folder, classifier, gazetteer).parse, texts))
            tried.append((score(development, parses).sentence_accuracy, slots.read_bytes()))
        slots.write_bytes(max(tried)[1])
        rest.write_bytes(pickle.dumps((classifier, dict(gazetteer))))
        return cls(folder, classifier, gazetteer)

    def parse(self, text: str) -> Result:
        chances = self._classifier.predict_proba([text])[0]
        intent, words = str(self._classifier.classes_[chances.argmax()]), list(_WORD.finditer(text))
        spans: list[tuple[str, int, int]] = []
        previous = "O"
        tags = self._tagger.tag(_features(words, intent, self._gazetteer, Counter()))
        for word, tag in zip(words, tags, strict=True):
            if tag.startswith("I-") and previous[2:] == tag[2:]:
                spans[-1] = (*spans[-1][:2], word.end())
            elif tag != "O":
                spans.append((tag[2:], *word.span()))
            previous = tag
        slots = tuple(Slot(name, text[a:b], text[a:b], a, b, 1.0) for name, a, b in spans)
        return Result(text, intent, float(chances.max()), 1.0, slots, (), False)


def _classifier(data: Dataset, c: float) -> Any:
    words = TfidfVectorizer(ngram_range=(1, 2), token_pattern=_WORD.pattern, sublinear_tf=True)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4), sublinear_tf=True, min_df=2)
    pipeline = make_pipeline(make_union(words, letters), LogisticRegression(C=c, max_iter=200))
    return pipeline.fit([example.text for example in data], [example.intent for example in data])


def _values(example: Example) -> list[tuple[Phrase, str]]:
    text = example.text
    return [(tuple(_WORD.findall(text[s.start : s.end].lower())), s.name) for s in example.slots]


def _tags(example: Example, words: Sequence[re.Match[str]]) -> list[str]:
    tags = ["O"] * len(words)
    for span in example.slots:
        inside = [i for i, w in enumerate(words) if span.start < w.end() and w.start() < span.end]
        for index in inside:
            tags[index] = ("B-" if index == inside[0] else "I-") + span.name
    return tags


def _features(
    matches: Sequence[re.Match[str]],
    intent: str | None,
    gazetteer: Gazetteer,
    own: Counter[tuple[Phrase, str]],
) -> list[list[str]]:
    words = [match[0].lower() for match in matches]
    padded = ["^", "^", *words, "$", "$"]
    features = [
        [
            *(f"{shift}={padded[index + shift]}" for shift in range(-2, 3)),
            f"before={padded[index - 1]} {word}",
            f"after={word} {padded[index + 1]}",
            f"prefix={word[:3]}",
            f"suffix={word[-3:]}",
            f"digits={word.isdigit()}",
            f"intent={intent}",
            f"intent and word={intent} {word}",
        ]
        for index, word in enumerate(words, 2)
    ]
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + _LONGEST_VALUE) + 1):
            phrase = tuple(words[start:end])
            for name, count in gazetteer.get(phrase, Counter()).items():
                for index in range(start, end) if count > own[phrase, name] else ():
                    features[index].append(f"listed={name} {index == start} {index == end - 1}")
    return features
