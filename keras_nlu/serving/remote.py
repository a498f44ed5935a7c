"""The parser's two halves on a server: its bundle, and its network.

A server joins the requests of many clients into one batch, which it can only do with tensors of
one shape. So each row of numbers travels as one string, with spaces between them.
"""

import io
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from keras_nlu.errors import NLUError
from keras_nlu.runtime.bundle import Bundle, append_bundle, read_bundle
from keras_nlu.runtime.network import Cue, Floats, Query, Scores, mark_matches, match_width
from keras_nlu.runtime.parser import Parser
from keras_nlu.serving.predictions import MODEL_ID

BUNDLE, SCORE_PIECES = "bundle", "score_pieces"
"""The signatures."""

Predict: TypeAlias = Callable[[str, Sequence[object]], list[dict[str, Any]]]
"""Runs a signature on some instances."""


class OtherModel(NLUError):
    """The scores came from another model than the bundle did."""


def bundle_text(bundle: Bundle) -> str:
    """The bundle's zip, in base64."""
    file = io.BytesIO()
    append_bundle(file, replace(bundle, probes=(), network_crc=None))
    return b64encode(file.getvalue()).decode()


def remote_parser(predict: Predict, handed: Mapping[str, Any], batch_size: int) -> Parser:
    """`handed` is a prediction of the signature `bundle`."""
    bundle, _ = read_bundle(io.BytesIO(b64decode(handed[BUNDLE])), Path("the server's model"))
    return Parser(bundle, RemoteNetwork(predict, bundle, handed[MODEL_ID], batch_size))


class RemoteNetwork:
    """Gives the scores of the model `model_id`, and never those of another."""

    def __init__(self, predict: Predict, bundle: Bundle, model_id: str, batch_size: int) -> None:
        self._predict, self._model_id, self._batch_size = predict, model_id, batch_size
        self._labels = bundle.labels
        self._match_width = match_width(len(bundle.lists.entries))

    def score(self, query: Query) -> Scores:
        return self.score_batch([query])[0]

    def score_batch(self, queries: Sequence[Query]) -> list[Scores]:
        scores: list[Scores] = []
        for start in range(0, len(queries), self._batch_size):
            batch = queries[start : start + self._batch_size]
            scores += map(self._scores, batch, self._predictions(list(map(self._instance, batch))))
        return scores

    def attention(self, query: Query) -> list[float]:
        raise NLUError("a server gives no pooling weights; load the model's own file")

    def _predictions(self, instances: list[dict[str, str]]) -> list[dict[str, Any]]:
        # During a roll-out, the next replica behind a load balancer may still have our model.
        for _ in range(2):
            predictions = self._predict(SCORE_PIECES, instances)
            if all(one.get(MODEL_ID) == self._model_id for one in predictions):
                return predictions
        raise OtherModel("the server has moved to another model")

    def _instance(self, query: Query) -> dict[str, str]:
        utterance = query.utterance
        marks = np.zeros((len(utterance.words), self._match_width), np.float32)
        mark_matches(marks, query.matches, range(len(marks)))
        return {
            "piece_ids": _spaced(utterance.piece_ids),
            "first_pieces": _spaced(utterance.first_pieces),
            "list_matches": _spaced(
                f"{mark:.9g}" if mark else 0 for mark in marks.ravel().tolist()
            ),
        }

    def _scores(self, query: Query, prediction: Mapping[str, Any]) -> Scores:
        tags: Floats = np.array(prediction["tags"].split(), np.float32)
        cues: Floats | None = None
        if "cues" in prediction:
            cues = np.array(prediction["cues"].split(), np.float32).reshape(-1, len(Cue))
        return Scores(
            np.array(prediction["intents"], np.float32).tolist(),
            tags.reshape(len(query.utterance.words), self._labels.num_tags),
            float(np.float32(prediction["in_scope"])),
            cues,
        )


def _spaced(numbers: Iterable[object]) -> str:
    return " ".join(map(str, numbers))
