"""What cues change in the parse of one request, as `runtime/conversation/cues.py` has it."""

from collections.abc import Sequence

import tensorflow as tf

from keras_nlu.export.saved_model.graph.lists import Matches
from keras_nlu.export.saved_model.graph.slots import SlotGraph
from keras_nlu.export.saved_model.graph.tensors import later
from keras_nlu.layers.types import Tensor
from keras_nlu.runtime.constants import Conversation
from keras_nlu.runtime.conversation.cues import LIKELY
from keras_nlu.runtime.network import Cue


def heeded_tags(slots: SlotGraph, tags: Tensor, matches: Matches, cues: Tensor) -> Tensor:
    """Lists have no say over unread words, and retracted words are in no slot."""
    taken_back = cues[..., int(Cue.RETRACTED)]
    ignored = tf.maximum(taken_back, cues[..., int(Cue.UNREAD)]) > LIKELY
    favoured = matches.favoured & ~tf.gather(ignored, matches.start, batch_dims=1)
    tags = slots.favour_listed(tags, matches._replace(favoured=favoured))
    outside = tf.pad(taken_back[..., None], [[0, 0], [0, 0], [0, tags.shape[2] - 1]])
    return tf.where(taken_back[..., None] > LIKELY, outside, tags)


def doubt_factor(rules: Conversation, matches: Matches, cues: Tensor, lengths: Tensor) -> Tensor:
    """What each row's confidence is multiplied by, for what one result can't express."""
    places = tf.range(tf.shape(cues)[1])
    real = places < lengths[:, None]
    inside = tf.reduce_any((matches.strength > 0) & ~matches.first, axis=2)
    joins = cues[..., int(Cue.JOINS)]
    begins = tf.maximum(cues[..., int(Cue.BEGINS)], later(joins) - joins)
    second = _rise(tf.where(real & (places > 0) & ~inside, begins, 0.0), rules.second_request)
    unread = _rise(tf.where(real, cues[..., int(Cue.UNREAD)], 0.0), rules.unread)
    return 1 - tf.maximum(second, unread) * (1 - rules.least_factor)


def _rise(chances: Tensor, bounds: Sequence[float]) -> Tensor:
    low, high = bounds
    return tf.minimum(tf.nn.relu(tf.reduce_max(chances, axis=1) - low) / (high - low), 1.0)
