"""The assistants that are scored: their training data, and what is then said to them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from benchmarks import assistants, speech
from benchmarks.assistants import Kind
from benchmarks.corpora import read_corpus
from benchmarks.understanding.grammar import examples_and_commands
from keras_nlu import Dataset, Example, load_dataset
from keras_nlu.runtime.labels import is_out_of_scope

GROUPS = ("hint3", "banking77-5", "banking77-10", "banking77_oos", "written", "speech", "grammar")
VALID, NEARBY, NOT_ASKED, UNRELATED = "valid", "nearby", "not_asked", "unrelated"
_WRITTEN = {
    Kind.PARAPHRASE: VALID,
    Kind.INDIRECT: VALID,
    Kind.NEARBY: NEARBY,
    Kind.NO_REQUEST: NOT_ASKED,
}
_SPOKEN = {
    **dict.fromkeys(("plain", "roundabout", "misheard"), VALID),
    **dict.fromkeys(("negation", "cancellation", "question"), NOT_ASKED),
    "nearby": NEARBY,
    "unrelated": UNRELATED,
}


class Task(NamedTuple):
    name: str
    train: Dataset
    lines: list[tuple[str, Example]]
    """Each with its kind."""


def tasks(data: Path, group: str, split: str) -> Iterator[Task]:
    is_dev, few_shot = split == "dev", data / "few_shot"
    if group == "written":
        for path in assistants.held_out(split):
            lines = assistants.read_assistant(path)
            said = [(_WRITTEN[kind], example) for kind, example in lines if kind in _WRITTEN]
            yield Task(path.stem, assistants.plain_examples(lines), said)
    elif group == "speech":
        for name in speech.ASSISTANTS:
            spoken = (line for line in speech.lines(name, split) if line.kind in _SPOKEN)
            said = [(_SPOKEN[line.kind], line.parts[0]) for line in spoken]
            yield Task(name, speech.training_data(name), said)
    elif group == "grammar":
        if not is_dev:  # its sixty commands are too few to part
            train, commands = examples_and_commands(data)
            yield Task(group, train, _kinds(commands))
    elif group == "hint3":
        train, _, live = read_corpus(data, "hint3")
        yield Task(group, train, _kinds(e for n, e in enumerate(live) if (n % 3 == 0) == is_dev))
    elif group == "banking77_oos":
        held_out = load_dataset(few_shot / group / ("valid.csv" if is_dev else "test.csv"))
        yield Task(group, load_dataset(few_shot / group / "train.csv"), _kinds(held_out))
    else:
        train = load_dataset(few_shot / "banking77" / f"train_{group.partition('-')[2]}.csv")
        yield Task(group, train, _kinds(_banking77(few_shot, is_dev)))


def _banking77(few_shot: Path, is_dev: bool) -> Iterable[Example]:
    """The dev lines are those of `banking77_oos` that have an intent and are in no other split."""
    test, train = (load_dataset(few_shot / "banking77" / f"{n}.csv") for n in ("test", "train_10"))
    if not is_dev:
        return test
    used = {example.text for example in (*test, *train)}
    lines = load_dataset(few_shot / "banking77_oos" / "valid.csv")
    return (e for e in lines if e.text not in used and not is_out_of_scope(e.intent))


def _kinds(examples: Iterable[Example]) -> list[tuple[str, Example]]:
    return [
        (NEARBY, replace(e, intent=None)) if is_out_of_scope(e.intent) else (VALID, e)
        for e in examples
    ]
