"""An interpolated Kneser-Ney n-gram model, in back-off form."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

START, END = -1, -2

History = tuple[int, ...]


class Context(NamedTuple):
    chances: dict[int, float]
    """Of the symbols that were seen after this history."""
    back_off: float
    """Any other symbol has this times its chance after the history without its oldest symbol."""


def kneser_ney(sequences: Iterable[Sequence[int]], order: int) -> dict[History, Context]:
    """The context of each history that was seen. `START` and `END` frame each sequence."""
    counts: list[Counter[History]] = [Counter() for _ in range(order + 1)]
    for sequence in sequences:
        framed = (START, *sequence, END)
        for end in range(2, len(framed) + 1):
            gram = framed[max(0, end - order) : end]
            counts[len(gram)][gram] += 1
    for size in range(order, 1, -1):  # a shorter n-gram counts the symbols that it follows
        counts[size - 1].update(gram[1:] for gram in counts[size])
    contexts: dict[History, Context] = {}
    for grams in counts[1:]:
        of_count = Counter(grams.values())
        discount = (of_count[1] + 1) / (of_count[1] + 2 * of_count[2] + 2)
        followers: dict[History, dict[int, int]] = defaultdict(dict)
        for gram, count in grams.items():
            followers[gram[:-1]][gram[-1]] = count
        for history, seen in followers.items():
            total = sum(seen.values())
            rest = discount * len(seen) / total
            lower = contexts[history[1:]].chances if history else dict.fromkeys(seen, 1 / len(seen))
            chances = {s: (count - discount) / total + rest * lower[s] for s, count in seen.items()}
            contexts[history] = Context(chances, rest)
    return contexts
