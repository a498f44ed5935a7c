"""The search and the CRF, against sums over everything that they could choose."""

from itertools import combinations, pairwise, product
from math import exp
from random import Random

import numpy as np
import pytest

from keras_nlu.runtime.crf import Crf, tag_marginals
from keras_nlu.runtime.decoding.lattice import BEAM, Lattice, tagged_spans
from keras_nlu.runtime.decoding.search import best_path
from keras_nlu.text.phonetics import edit_distance


def test_neighbouring_slots_of_one_type_stay_apart():
    assert tagged_spans([0, 1, 1, 2]) == [(1, 2, 0), (2, 4, 0)]


def test_a_stray_inside_tag_begins_a_slot():
    assert tagged_spans([0, 2, 2, 4, 0]) == [(1, 3, 0), (3, 4, 1)]


@pytest.mark.parametrize("seed", range(60))
def test_the_search_finds_the_best_choice_and_each_spans_chance(seed):
    random = Random(seed)
    every = [(start, end, slot) for start, end in combinations(range(6), 2) for slot in (0, 1)]
    scores = {span: random.gauss(0, 3) for span in sorted(random.sample(every, 8))}
    weights = {
        choice: exp(sum(map(scores.get, choice)))
        for count in range(6)
        for choice in combinations(scores, count)
        if all(before[1] <= after[0] for before, after in pairwise(choice))
    }
    best, total = max(weights, key=weights.get), sum(weights.values())
    path = best_path(scores, 5)
    assert tuple(path.spans) == best and path.chance == pytest.approx(weights[best] / total)
    for span, chance in path.spans.items():
        assert chance == pytest.approx(sum(w for c, w in weights.items() if span in c) / total)


def is_valid(path):
    return all(tag % 2 or not tag or tag - before in (0, 1) for before, tag in pairwise([0, *path]))


@pytest.mark.parametrize("seed", range(20))
def test_a_crfs_marginals_are_sums_over_the_valid_paths(seed):
    random = np.random.default_rng(seed)
    words = random.integers(1, 5)
    chances, moves = np.float32(random.dirichlet([0.5] * 5, words)), random.normal(size=(5, 5))
    sums = np.zeros((words, 5))
    for path in filter(is_valid, product(range(5), repeat=words)):
        weight = chances[range(words), path].prod() * exp(sum(moves[m] for m in pairwise(path)))
        sums[range(words), path] += weight
    expected = sums / sums.sum(1, keepdims=True)
    np.testing.assert_allclose(tag_marginals(chances, np.float32(moves)), expected, atol=1e-5)


def test_one_likely_path_beats_a_tag_that_only_many_unlikely_paths_share():
    # `B-0 I-0` weighs 0.4, and `B-1` before each of three tags weighs 0.2.
    moves = np.full((5, 5), -30, "float32")
    moves[1, 2], moves[3, [0, 3, 4]] = np.log(0.4), np.log(0.2)
    chances = np.full((2, 5), 0.2)
    assert tag_marginals(chances, moves).argmax(1).tolist() == [3, 2]
    assert Crf(moves).marginals(chances).argmax(1).tolist() == [1, 2]


@pytest.mark.parametrize("row", [[0, 0, 0, 0, 1], [0, 0, 0, 1, 0], [np.nan] * 5])
def test_degenerate_scores_still_have_marginals(row):
    moves = np.float32(np.random.default_rng(0).choice([-300, 300], (5, 5)))
    weights = Crf(moves).marginals(np.fmax(np.float64([row] * 250), 1e-30))
    assert np.isfinite(weights).all() and weights.any(axis=1).all()
    marginals = tag_marginals(np.float32([row] * 250), moves)
    np.testing.assert_allclose(marginals.sum(1), 1, atol=1e-5)


def test_a_network_in_doubt_everywhere_proposes_a_few_spans_for_each_word():
    lattice = Lattice(np.full((250, 21), 1 / 21), [8.0] * 10, ())
    assert 250 <= len(lattice.scores) <= 250 * BEAM


def test_the_edit_distance_is_that_of_the_whole_table():
    random = Random(0)
    for _ in range(300):
        one, other = ("".join(random.choices("abé", k=random.randrange(9))) for _ in range(2))
        row = list(range(len(other) + 1))
        for place, a in enumerate(one, 1):
            above, row = row, [place]
            for b, (diagonal, up) in zip(other, pairwise(above), strict=True):
                row.append(min(diagonal + (a != b), up + 1, row[-1] + 1))
        assert edit_distance(one, other) == row[-1]
