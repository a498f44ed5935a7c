"""The SavedModel's signatures."""

from collections.abc import Callable
from functools import partial
from typing import Any

import tensorflow as tf

from keras_nlu.export.saved_model.graph.confidence import calibrate
from keras_nlu.export.saved_model.graph.cues import doubt_factor, heeded_tags
from keras_nlu.export.saved_model.graph.decoding import DecoderGraph
from keras_nlu.export.saved_model.graph.lists import ListGraph
from keras_nlu.export.saved_model.graph.network import scores
from keras_nlu.export.saved_model.graph.remote import RemoteGraph
from keras_nlu.export.saved_model.graph.slots import SlotGraph
from keras_nlu.export.saved_model.graph.tensors import strings
from keras_nlu.export.saved_model.graph.tokenizer import TokenizerGraph
from keras_nlu.layers.types import Tensor
from keras_nlu.models import JointModel
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.constants import TRUNCATED_FACTOR
from keras_nlu.serving.predictions import MAX_SLOTS, MAX_UNLISTED, PARSE
from keras_nlu.serving.remote import BUNDLE, LOOK_UP, SCORE_PIECES

SCORES = "scores"
INPUT = "text"


class ParserGraph(tf.Module):
    def __init__(self, model: JointModel, bundle: Bundle) -> None:
        super().__init__()
        self._weights = [weight.value for weight in model.weights]
        self._tokenizer = TokenizerGraph(bundle.tokenizer)
        self._lists = ListGraph(bundle)
        self._slots = SlotGraph(bundle, self._lists)
        self._decode = DecoderGraph(bundle)
        self._remote = RemoteGraph(bundle, self._weights)
        self._bundle = bundle
        inputs = [
            tf.TensorSpec((None, None), tf.int32, "piece_ids"),
            tf.TensorSpec((None, None), tf.int32, "first_pieces"),
            tf.TensorSpec((None, None, model.match_width), tf.float32, "list_matches"),
        ]
        self._scores = tf.function(partial(scores, model), inputs, autograph=False)

    def signatures(self) -> dict[str, Any]:
        def of_strings(function: Callable[..., dict[str, Tensor]], *names: str) -> Any:
            inputs = [tf.TensorSpec((None,), tf.string, name) for name in names]
            return tf.function(function, inputs, autograph=False)

        return {
            PARSE: of_strings(self._parse, INPUT),
            SCORES: self._scores,
            BUNDLE: of_strings(self._remote.bundle, "unused"),
            LOOK_UP: of_strings(self._remote.look_up, "keys"),
            SCORE_PIECES: of_strings(
                self._score_pieces, "piece_ids", "first_pieces", "list_matches"
            ),
        }

    def _score_pieces(
        self, piece_ids: Tensor, first_pieces: Tensor, list_matches: Tensor
    ) -> dict[str, Tensor]:
        return self._remote.score_pieces(self._scores, piece_ids, first_pieces, list_matches)

    def _parse(self, text: Tensor) -> dict[str, Tensor]:
        bundle, utterances = self._bundle, self._tokenizer(text)
        words = utterances.rows
        matches = self._lists.match(utterances.words, words)
        scored = self._scores(utterances.piece_ids, utterances.first_pieces, matches.marks())

        # A model of slots alone has one output with no name.
        names = strings(bundle.labels.intents or [""])
        probabilities, ranking = tf.math.top_k(scored["intents"], names.shape[0])
        worded = words.lengths > 0
        thresholds = list(map(bundle.threshold_for, bundle.labels.intents or [""]))
        least = tf.gather(tf.constant(thresholds, tf.float64), ranking[:, 0])
        accepted = worded & (tf.cast(scored["in_scope"], tf.float64) >= least)

        if bundle.conversation is None:
            tags = self._slots.favour_listed(scored["tags"], matches)
        else:
            tags = heeded_tags(self._slots, scored["tags"], matches, scored["cues"])
        decoded = self._decode(tags, utterances, ranking[:, 0], matches.seams())
        path, chances = map(words.flat, decoded)
        path = tf.where(tf.gather(accepted, words.owners), path, 0)
        chances = tf.cast(chances, tf.float64)
        chance = tf.math.unsorted_segment_prod(chances, words.owners, words.count)
        chance *= tf.cast(probabilities[:, 0], tf.float64)

        slots, unlisted, factor = self._slots.filled(utterances, path, chances)
        confidence = factor * calibrate(chance, bundle.parse_calibration)
        if bundle.scope_calibration is not None:
            in_scope = tf.cast(scored["in_scope"], tf.float64)
            confidence *= calibrate(in_scope, bundle.scope_calibration)
        if bundle.conversation is not None:
            confidence *= doubt_factor(bundle.conversation, matches, scored["cues"], words.lengths)

        too_many = (slots.rows.lengths > MAX_SLOTS) | (unlisted.rows.lengths > MAX_UNLISTED)
        truncated = utterances.truncated | too_many
        confidence *= tf.where(truncated, TRUNCATED_FACTOR, 1.0)
        outputs = {
            "intent": tf.where(accepted, tf.gather(names, ranking[:, 0]), ""),
            "confidence": tf.where(accepted, confidence, 0.0),
            "in_scope": tf.where(worded, scored["in_scope"], 0.0),
            "truncated": truncated,
            "ranking_intent": tf.where(worded[:, None], tf.gather(names, ranking), ""),
            "ranking_probability": tf.where(worded[:, None], probabilities, 0.0),
            **slots.outputs("slot", MAX_SLOTS),
            **unlisted.outputs("unlisted", MAX_UNLISTED),
        }
        return self._remote.identified(text, outputs)
