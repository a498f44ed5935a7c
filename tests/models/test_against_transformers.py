"""Checkpoints as transformers saves them, against what transformers computes from them."""

import numpy as np
import pytest

from keras_nlu.annotators.bert import Bert
from keras_nlu.annotators.masked_head import MaskedHead
from keras_nlu.models.checkpoint import Checkpoint
from tests.models.saved_by_transformers import CASES, PIECE_IDS
from tests.tools import run_with_torch

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkpoints")
    run_with_torch("tests.models.saved_by_transformers", folder, needs="torch")
    return folder


@pytest.mark.parametrize("name", CASES)
def test_the_states_are_the_same(saved, name):
    encoder = Checkpoint(str(saved / name)).encoder(max_pieces=512)
    states = encoder(PIECE_IDS, np.ones((1, PIECE_IDS.size, PIECE_IDS.size), bool))
    np.testing.assert_allclose(states, np.load(saved / name / "states.npy"), atol=2e-5)


@pytest.mark.parametrize("name", ["bert-masked-lm", "bert-in-shards"])
def test_the_pretraining_head_gives_the_same_scores(saved, name):
    head = MaskedHead(Bert(str(saved / name)))
    logits = head.logits(head.queries(np.load(saved / name / "states.npy")[0]))
    np.testing.assert_allclose(logits, np.load(saved / name / "logits.npy")[0], atol=1e-2)
