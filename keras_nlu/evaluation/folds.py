"""K-fold cross-validation."""

import random
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from numbers import Integral
from statistics import mean

from keras_nlu.data import Dataset, Example
from keras_nlu.data.messages import quote_all
from keras_nlu.errors import NLUError, NLUWarning
from keras_nlu.evaluation.labelling import check_labelling, has_label
from keras_nlu.evaluation.metrics import Model, parse_lines, summarise
from keras_nlu.evaluation.report import Report
from keras_nlu.runtime.labels import is_out_of_scope


def cross_validate(
    dataset: Dataset,
    fit: Callable[[Dataset], Model],
    folds: int,
    seed: int,
    threshold: float | None = None,
) -> Report:
    """Scores each example once, with a model that `fit` made from the other folds."""
    homes = assign_folds(dataset, folds, seed)
    intents = {one.intent for one in dataset if one.intent and not is_out_of_scope(one.intent)}
    notes = check_labelling(dataset, intents).notes
    scored = [pair for pair in zip(dataset, homes, strict=True) if has_label(pair[0], intents)]
    if intents and len({home for one, home in scored if one.intent}) < folds:
        raise NLUError(
            f"too few examples have an intent for each of {folds} folds to score one; give more "
            "of them an intent, or use fewer folds"
        )
    for note in notes:
        warnings.warn(note, NLUWarning, stacklevel=3)
    _warn_of_unlearnable_intents(dataset, homes)
    reports = []
    for fold in range(folds):
        train = tuple(one for one, home in zip(dataset, homes, strict=True) if home != fold)
        model = fit(replace(dataset, examples=train))
        own = model.threshold if threshold is None else threshold
        test = [one for one, home in scored if home == fold]
        reports.append(summarise(parse_lines(model, test, own), own))
    outcomes = [iter(report.outcomes) for report in reports]
    in_use = mean(report.threshold for report in reports)
    report = summarise((next(outcomes[home]) for _, home in scored), in_use, reports)
    return replace(report, notes=tuple(notes))


def assign_folds(examples: Sequence[Example], folds: int, seed: int) -> list[int]:
    """Each example's fold. Every intent is spread evenly, and equal texts stay together."""
    groups: dict[str, list[int]] = defaultdict(list)
    for index, example in enumerate(examples):
        groups[" ".join(example.text.casefold().split())].append(index)
    if not isinstance(folds, Integral) or folds < 2:
        raise NLUError(f"folds must be a whole number of 2 or more, not {folds!r}")
    if folds > len(groups):
        raise NLUError(
            f"{folds} folds need as many different texts, and the data has {len(groups)}; use "
            "fewer folds or more examples"
        )
    if not isinstance(seed, Integral):
        raise NLUError(f"the seed must be a whole number, not {seed!r}")
    shuffled = random.Random(int(seed)).sample(list(groups.values()), len(groups))
    strata: dict[str | None, list[list[int]]] = defaultdict(list)
    for group in sorted(shuffled, key=len, reverse=True):
        strata[examples[group[0]].intent].append(group)
    homes, sizes = [0] * len(examples), [0] * folds
    for stratum in strata.values():
        of_intent = [0] * folds
        for group in stratum:
            *_, fold = min(zip(of_intent, sizes, range(folds), strict=True))
            of_intent[fold] += len(group)
            sizes[fold] += len(group)
            for index in group:
                homes[index] = fold
    return homes


def _warn_of_unlearnable_intents(examples: Sequence[Example], homes: Sequence[int]) -> None:
    spread: dict[str, set[int]] = defaultdict(set)
    for example, home in zip(examples, homes, strict=True):
        if example.intent is not None and not is_out_of_scope(example.intent):
            spread[example.intent].add(home)
    if lonely := [intent for intent, folds in spread.items() if len(folds) == 1]:
        warnings.warn(
            f"the examples of {quote_all(lonely)} lie in one fold, so the model that is tested on "
            "them never learns that intent; write more different examples",
            NLUWarning,
            stacklevel=4,
        )
