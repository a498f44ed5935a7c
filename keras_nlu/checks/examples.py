"""Faults of single examples and of whole intents."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from keras_nlu.checks.findings import Finding
from keras_nlu.data import Example
from keras_nlu.data.messages import counted, quote
from keras_nlu.text.characters import Characters
from keras_nlu.text.patterns import compile_pattern

ENOUGH_EXAMPLES = 10


def cut_spans(examples: Iterable[Example], characters: Characters) -> list[Finding]:
    """Slots that start or end inside a word, or that hold no word."""
    findings = []
    for example in examples:
        text = example.text
        words = list(characters.words(text)) if example.slots else []
        starts, ends = [start for start, _ in words], [end for _, end in words]
        for span in example.slots:
            touched = words[bisect_right(ends, span.start) : bisect_left(starts, span.end)]
            marked = text[span.start : span.end]
            if not touched:
                findings.append(Finding(example, f"{quote(marked)} ({span.name}) holds no word"))
            elif touched[0][0] < span.start or span.end < touched[-1][1]:
                whole = quote(text[touched[0][0] : touched[-1][1]])
                findings.append(Finding(example, f"{quote(marked)} ({span.name}) cuts {whole}"))
    return findings


def unfitting_values(
    examples: Iterable[Example], regexes: Mapping[str, str], characters: Characters
) -> list[Finding]:
    """Marked texts in which their slot's pattern wouldn't find a match from end to end."""
    patterns = {slot: compile_pattern(regex) for slot, regex in regexes.items()}
    findings = []
    for example in examples:
        for span in (span for span in example.slots if span.name in patterns):
            marked = example.text[span.start : span.end]
            words = list(characters.words(marked))
            matches = patterns[span.name].find(marked, words)
            if [(match.start, match.end) for match in matches] != [(0, len(words))]:
                findings.append(Finding(example, f"{quote(marked)} ({span.name})"))
    return findings


def thin_intents(examples: Sequence[Example], enough: int = ENOUGH_EXAMPLES) -> list[Finding]:
    """The first example of each intent that has fewer than `enough` different texts."""
    first: dict[str | None, Example] = {}
    for example in examples:
        first.setdefault(example.intent, example)
    counts = Counter(intent for intent, _ in {(each.intent, each.text) for each in examples})
    return [
        Finding(example, f"{quote(intent)} has {counted(counts[intent], 'example')}")
        for intent, example in first.items()
        if intent is not None and counts[intent] < enough
    ]


def long_examples(examples: Iterable[Example], characters: Characters, most: int) -> list[Finding]:
    """Utterances of more than `most` words."""
    candidates = (example for example in examples if len(example.text) > most)
    sizes = ((each, sum(1 for _ in characters.words(each.text))) for each in candidates)
    return [Finding(example, f"{count} words") for example, count in sizes if count > most]
