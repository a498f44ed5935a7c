from itertools import pairwise, product

import numpy as np
import pytest

from keras_nlu.runtime.decoding import Decoder, slots_of
from keras_nlu.runtime.labels import Labels, SlotLabel

TAGS = ["O", "B-a", "I-a", "B-b", "I-b"]
LABELS = Labels(["Both", "OnlyA"], [SlotLabel("a"), SlotLabel("b")], [[0, 1], [0]])


def is_valid(path):
    names = ["O", *(TAGS[tag] for tag in path)]
    return all(now[0] != "I" or before[2:] == now[2:] for before, now in pairwise(names))


def test_neighbouring_slots_of_one_type_stay_apart():
    assert slots_of([0, 1, 1, 2]) == [(0, 1, 2), (0, 2, 4)]


def test_argmax_takes_each_words_best_tag_and_a_stray_inside_tag_begins_a_slot():
    chances = np.float32(np.eye(5)[[0, 2, 2, 4, 0]] * 0.5 + 0.1)
    found, _ = Decoder(LABELS, argmax=True)(chances, 1, 2.0)
    assert found == [(0, 1, 3), (1, 3, 4)]


@pytest.mark.parametrize("crf", [False, True])
@pytest.mark.parametrize("seed", range(40))
def test_decoding_finds_the_best_valid_path(seed, crf):
    random = np.random.default_rng(seed)
    words, intent = random.integers(1, 5), seed % 2
    chances = np.float32(random.dirichlet([0.3] * 5, words)) + np.float32(1e-9)
    moves = np.float32(random.normal(size=(5, 5)) * crf)
    scores = np.log(chances) - 2.0 * intent * np.array([0, 0, 0, 1, 1])
    paths = {
        path: scores[range(words), path].sum() + sum(moves[move] for move in pairwise(path))
        for path in filter(is_valid, product(range(5), repeat=words))
    }
    best = max(paths, key=paths.get)
    found, certainty = Decoder(LABELS, moves if crf else None)(chances, intent, 2.0)
    assert found == slots_of(best)
    if crf:
        first = sum(np.exp(score) for path, score in paths.items() if path[0] == best[0])
        assert certainty[0] == pytest.approx(first / np.exp(list(paths.values())).sum(), abs=1e-4)


@pytest.mark.parametrize("moves", [None, np.zeros((5, 5), np.float32)])
@pytest.mark.parametrize("row", [[0, 0, 0, 0, 1], [0, 0, 0, 1, 0], [np.nan] * 5])
def test_degenerate_scores_still_give_allowed_slots(moves, row):
    found, chances = Decoder(LABELS, moves)(np.float32([row] * 200), 1, 200.0)
    assert all(slot == 0 for slot, _, _ in found)
    assert moves is None or all(0 < chance <= 1 for chance in chances)
