"""The SavedModel's two signatures."""

from functools import partial
from typing import Any

import tensorflow as tf

from keras_nlu.export.saved_model.graph.confidence import calibrate
from keras_nlu.export.saved_model.graph.decoding import DecoderGraph
from keras_nlu.export.saved_model.graph.lists import ListGraph
from keras_nlu.export.saved_model.graph.network import scores
from keras_nlu.export.saved_model.graph.slots import SlotGraph
from keras_nlu.export.saved_model.graph.tensors import strings
from keras_nlu.export.saved_model.graph.tokenizer import TokenizerGraph
from keras_nlu.layers.types import Tensor
from keras_nlu.models import JointModel
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.serving.predictions import MAX_SLOTS

PARSE, SCORES = "serving_default", "scores"
INPUT = "text"


class ParserGraph(tf.Module):
    def __init__(self, model: JointModel, bundle: Bundle) -> None:
        super().__init__()
        self._weights = [weight.value for weight in model.weights]
        self._tokenizer = TokenizerGraph(bundle.tokenizer)
        self._lists = ListGraph(bundle)
        self._slots = SlotGraph(bundle, self._lists)
        self._decode = DecoderGraph(bundle.labels, bundle.transitions, bundle.argmax)
        self._bundle = bundle
        inputs = [
            tf.TensorSpec((None, None), tf.int32, "piece_ids"),
            tf.TensorSpec((None, None), tf.int32, "first_pieces"),
            tf.TensorSpec((None, None, model.match_width), tf.float32, "list_matches"),
        ]
        self._scores = tf.function(partial(scores, model), inputs, autograph=False)

    def signatures(self) -> dict[str, Any]:
        texts = tf.TensorSpec((None,), tf.string, INPUT)
        return {PARSE: tf.function(self._parse, [texts], autograph=False), SCORES: self._scores}

    def _parse(self, text: Tensor) -> dict[str, Tensor]:
        bundle, utterances = self._bundle, self._tokenizer(text)
        words = utterances.rows
        matches = self._lists.match(utterances.words, words)
        scored = self._scores(utterances.piece_ids, utterances.first_pieces, matches.marks())

        # A model of slots alone has one output with no name.
        names = strings(bundle.labels.intents or [""])
        probabilities, ranking = tf.math.top_k(scored["intents"], names.shape[0])
        worded = words.lengths > 0
        accepted = worded & (tf.cast(scored["in_scope"], tf.float64) >= bundle.threshold)

        tags = self._slots.favour_listed(scored["tags"], matches)
        path, chances = map(words.flat, self._decode(tags, words.lengths, ranking[:, 0]))
        path = tf.where(tf.gather(accepted, words.owners), path, 0)
        chances = tf.cast(chances, tf.float64)
        chance = tf.math.unsorted_segment_prod(chances, words.owners, words.count)
        chance *= tf.cast(probabilities[:, 0], tf.float64)

        found, fields = self._slots.filled(utterances, path, chances)
        fits = found.places < MAX_SLOTS
        slots = found.only(fits)
        return {
            "intent": tf.where(accepted, tf.gather(names, ranking[:, 0]), ""),
            "confidence": tf.where(accepted, calibrate(chance, bundle.parse_calibration), 0.0),
            "in_scope": tf.where(worded, scored["in_scope"], 0.0),
            "truncated": utterances.truncated | (found.lengths > MAX_SLOTS),
            "ranking_intent": tf.where(worded[:, None], tf.gather(names, ranking), ""),
            "ranking_probability": tf.where(worded[:, None], probabilities, 0.0),
            "slot_count": slots.lengths,
            **{f"slot_{name}": slots.padded(x[fits], MAX_SLOTS) for name, x in fields.items()},
        }
