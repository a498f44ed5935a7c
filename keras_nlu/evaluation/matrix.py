"""The layout of a confusion matrix that stays readable with many intents."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from keras_nlu.data.example import OUT_OF_SCOPE
from keras_nlu.evaluation.by_label import LabelScore


class Cell(NamedTuple):
    gap: int
    """The empty cells before this one. Only cells with a count are drawn."""
    predicted: str
    examples: int


class Row(NamedTuple):
    expected: str
    cells: list[Cell]
    gap: int
    """The empty cells after the last."""
    elsewhere: int
    """The examples that went to an intent which isn't shown."""


def matrix(intents: Mapping[str, LabelScore], limit: int | None = None) -> list[Row]:
    """Rows in the order of the columns. With a limit, only the most confused intents are kept."""
    pairs: Counter[tuple[str, str]] = Counter()
    for name, score in intents.items():
        for other, count in score.confused_with.items():
            if other is not None and OUT_OF_SCOPE not in (name, other):
                pairs[min(name, other), max(name, other)] += count
    ranked = [pair for pair, _ in pairs.most_common()]
    worst_first = dict.fromkeys([*(name for pair in ranked for name in pair), *intents])
    last = [OUT_OF_SCOPE] if OUT_OF_SCOPE in intents else []
    kept = [name for name in worst_first if name != OUT_OF_SCOPE][: limit and limit - len(last)]
    columns = {name: index for index, name in enumerate(_clustered(kept, ranked) + last)}
    return [_row(name, intents[name], columns) for name in columns]


def _clustered(names: Sequence[str], pairs: Sequence[tuple[str, str]]) -> list[str]:
    """Joins runs of names, the strongest pair first, so that confusions lie near the diagonal."""
    runs = {name: [name] for name in names}
    for one, other in pairs:
        if one in runs and other in runs and runs[one] is not runs[other]:
            left, right = runs[one], runs[other]
            if left.index(one) < (len(left) - 1) / 2:
                left.reverse()
            if right.index(other) > (len(right) - 1) / 2:
                right.reverse()
            left += right
            runs |= dict.fromkeys(right, left)
    return list(dict.fromkeys(name for run in runs.values() for name in run))


def _row(name: str, score: LabelScore, columns: Mapping[str, int]) -> Row:
    counts = {name: score.right, **score.confused_with}
    cells, position = [], 0
    for other, column in columns.items():
        if count := counts.get(other):
            cells.append(Cell(column - position, other, count))
            position = column + 1
    elsewhere = score.expected - sum(cell.examples for cell in cells)
    return Row(name, cells, len(columns) - position, elsewhere)
