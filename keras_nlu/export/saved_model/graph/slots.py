"""What lists do to slots: before decoding, and to their bounds and values after it."""

from typing import NamedTuple

import tensorflow as tf

from keras_nlu.export.saved_model.graph.confidence import calibrate
from keras_nlu.export.saved_model.graph.decoding import normalised
from keras_nlu.export.saved_model.graph.lists import ListGraph, Matches, interleaved
from keras_nlu.export.saved_model.graph.tensors import (
    Rows,
    indices_of,
    joined,
    later,
    ranges,
    strings,
)
from keras_nlu.export.saved_model.graph.tokenizer import Utterances
from keras_nlu.layers.types import Tensor
from keras_nlu.runtime.bundle import Bundle


class Slots(NamedTuple):
    """A batch's slots, end to end."""

    rows: Rows
    fields: dict[str, Tensor]

    def outputs(self, prefix: str, width: int) -> dict[str, Tensor]:
        """The first `width` slots of each row."""
        fits = self.rows.places < width
        rows = self.rows.only(fits)
        padded = {name: rows.padded(x[fits], width) for name, x in self.fields.items()}
        return {f"{prefix}_{name}": x for name, x in {"count": rows.lengths, **padded}.items()}


class SlotGraph:
    def __init__(self, bundle: Bundle, lists: ListGraph) -> None:
        slots, names = bundle.labels.slots, list(bundle.lists.entries)
        owners = [names.index(slot.name) for slot in slots]
        self._lists, self._calibration = lists, bundle.slot_calibration
        self._constants = bundle.constants
        self._list_of = tf.constant(owners, tf.int32)
        self._list_tags = [0, *(2 * index + part for index in owners for part in (1, 2))]
        self._text_tags = [2 * slot + 2 for slot in bundle.text_slots]
        self._is_text = tf.constant([n in bundle.text_slots for n in range(len(slots))], tf.bool)
        closed = tf.constant([bundle.lists.entries[slot.name].closed for slot in slots], tf.bool)
        self._closed = closed & ~self._is_text
        self._labels = {
            field: strings(getattr(slot, field) or "" for slot in slots)
            for field in ("name", "role", "group")
        }

    def favour_listed(self, tags: Tensor, matches: Matches) -> Tensor:
        """Raises the odds that an entry which the user listed is exactly one slot."""
        favoured = matches.favoured
        if self._text_tags:  # a message may hold a name from a list, and stays whole
            in_text = tf.reduce_any(tf.gather(tags, self._text_tags, axis=2) > 0.5, axis=2)
            favoured &= ~tf.gather(in_text, matches.start, batch_dims=1)
        weight = tf.where(favoured, matches.strength * tf.sqrt(matches.strength), 0.0)
        starting = tf.where(matches.first, weight, 0.0)
        ended = later(tf.where(matches.last, weight, 0.0))
        for_slot, for_bounds = self._constants.for_slot, self._constants.for_bounds
        begin = for_slot * weight - for_bounds * (weight - starting)
        inside = for_slot * weight - for_bounds * (starting + ended)
        nats = tf.pad(interleaved(begin, inside), [[0, 0], [0, 0], [1, 0]])  # none for outside
        raised = normalised(tags * tf.exp(tf.gather(nats, self._list_tags, axis=2)))
        return tf.where(tf.reduce_any(favoured, axis=(1, 2), keepdims=True), raised, tags)

    def filled(
        self, utterances: Utterances, path: Tensor, chances: Tensor
    ) -> tuple[Slots, Slots, Tensor]:
        """The slots, those that a closed list refused, and a factor of each row's confidence."""
        text, words, begins = utterances.text, utterances.rows, path % 2
        firsts = indices_of(begins == 1)
        slot_of_word = tf.where(path > 0, tf.cumsum(begins) - 1, -1)
        sizes = tf.math.unsorted_segment_sum(tf.ones_like(path), slot_of_word, tf.size(firsts))
        lasts, slots = firsts + sizes, tf.gather(path, firsts) // 2
        owners = tf.gather(words.owners, firsts)
        # The next word counts too: its tag says that the slot ends here.
        slot, word = ranges(firsts, tf.minimum(lasts + 1, tf.gather(words.ends, owners)))
        chance = tf.math.unsorted_segment_prod(tf.gather(chances, word), slot, tf.size(firsts))
        confidence = calibrate(chance, self._calibration)

        # A slot with a closed list shrinks to an entry, or is refused.
        lists, closed = tf.gather(self._list_of, slots), tf.gather(self._closed, slots)
        entry = self._lists.longest_listed(utterances.words, firsts, lasts, lists)
        listed = entry.found & (closed | (entry.lasts - entry.firsts == sizes))
        listed &= ~tf.gather(self._is_text, slots)
        # "the kitchen" is the kitchen, but "john smith" may be someone else than John.
        slot, word = ranges(firsts, lasts)
        kept = (word >= tf.gather(entry.firsts, slot)) & (word < tf.gather(entry.lasts, slot))
        frame = self._lists.is_frame(tf.gather(utterances.words, word), tf.gather(lists, slot))
        lost = tf.math.unsorted_segment_sum(tf.cast(~kept & ~frame, tf.int32), slot, tf.size(slots))
        refused = closed & (~listed | (lost > 0))
        doubt = tf.where(refused, float(self._constants.unlisted_factor), 1.0)

        def found(mask: Tensor, firsts: Tensor, lasts: Tensor, own: dict[str, Tensor]) -> Slots:
            starts = tf.gather(utterances.spans[:, 0], firsts)
            ends = tf.gather(utterances.spans[:, 1], lasts - 1)
            fields = {field: tf.gather(labels, slots) for field, labels in self._labels.items()}
            fields |= {
                "text": joined(text.characters, starts, ends),
                "start": starts - tf.gather(text.starts, owners),
                "end": ends - tf.gather(text.starts, owners),
                **own,
            }
            return Slots(Rows(owners[mask], words.count), {n: x[mask] for n, x in fields.items()})

        spans = (
            tf.gather(utterances.spans[:, 0], firsts),
            tf.gather(utterances.spans[:, 1], lasts - 1),
        )
        said = text.visible(*spans)
        filled = found(
            listed | ~closed,
            tf.where(listed, entry.firsts, firsts),
            tf.where(listed, entry.lasts, lasts),
            {"value": tf.where(listed, entry.values, said), "confidence": confidence * doubt},
        )
        unlisted = found(refused, firsts, lasts, {"value": said, "confidence": confidence})
        return filled, unlisted, tf.math.unsorted_segment_prod(doubt, owners, words.count)
