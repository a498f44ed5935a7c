"""What lists do to slots: before decoding, and to their bounds and values after it."""

import tensorflow as tf

from keras_nlu.export.saved_model.graph.confidence import calibrate
from keras_nlu.export.saved_model.graph.decoding import normalised
from keras_nlu.export.saved_model.graph.lists import ListGraph, Matches, interleaved
from keras_nlu.export.saved_model.graph.tensors import Rows, indices_of, joined, ranges, strings
from keras_nlu.export.saved_model.graph.tokenizer import Utterances
from keras_nlu.layers.types import Tensor
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.slots import FOR_BOUNDS, FOR_SLOT


class SlotGraph:
    def __init__(self, bundle: Bundle, lists: ListGraph) -> None:
        slots, names = bundle.labels.slots, list(bundle.lists.entries)
        owners = [names.index(slot.name) for slot in slots]
        self._lists, self._calibration = lists, bundle.slot_calibration
        self._list_of = tf.constant(owners, tf.int32)
        self._list_tags = [0, *(2 * index + part for index in owners for part in (1, 2))]
        self._closed = tf.constant([bundle.lists.entries[s.name].closed for s in slots], tf.bool)
        self._labels = {
            field: strings(getattr(slot, field) or "" for slot in slots)
            for field in ("name", "role", "group")
        }

    def favour_listed(self, tags: Tensor, matches: Matches) -> Tensor:
        """Raises the odds that an entry which the user listed is exactly one slot."""
        weight = tf.where(matches.favoured, matches.strength * tf.sqrt(matches.strength), 0.0)
        starting = tf.where(matches.first, weight, 0.0)
        ended = tf.pad(tf.where(matches.last, weight, 0.0), [[0, 0], [1, 0], [0, 0]])[:, :-1]
        begin = FOR_SLOT * weight - FOR_BOUNDS * (weight - starting)
        inside = FOR_SLOT * weight - FOR_BOUNDS * (starting + ended)
        nats = tf.pad(interleaved(begin, inside), [[0, 0], [0, 0], [1, 0]])  # none for outside
        return normalised(tags * tf.exp(tf.gather(nats, self._list_tags, axis=2)))

    def filled(
        self, utterances: Utterances, path: Tensor, chances: Tensor
    ) -> tuple[Rows, dict[str, Tensor]]:
        """Each slot's row and fields, from each word's tag and its probability."""
        text, words, begins = utterances.text, utterances.rows, path % 2
        firsts = indices_of(begins == 1)
        slot_of_word = tf.where(path > 0, tf.cumsum(begins) - 1, -1)
        sizes = tf.math.unsorted_segment_sum(tf.ones_like(path), slot_of_word, tf.size(firsts))
        lasts, slots = firsts + sizes, tf.gather(path, firsts) // 2
        owners = tf.gather(words.owners, firsts)
        # The next word counts too: its tag says that the slot ends here.
        slot, word = ranges(firsts, tf.minimum(lasts + 1, tf.gather(words.ends, owners)))
        chance = tf.math.unsorted_segment_prod(tf.gather(chances, word), slot, tf.size(firsts))

        # A slot with a closed list shrinks to an entry, or is dropped.
        lists, closed = tf.gather(self._list_of, slots), tf.gather(self._closed, slots)
        entry = self._lists.longest_listed(utterances.words, firsts, lasts, lists)
        listed = entry.found & (closed | (entry.lasts - entry.firsts == sizes))
        starts = tf.gather(utterances.spans[:, 0], tf.where(listed, entry.firsts, firsts))
        ends = tf.gather(utterances.spans[:, 1], tf.where(listed, entry.lasts, lasts) - 1)
        fields = {field: tf.gather(labels, slots) for field, labels in self._labels.items()} | {
            "text": joined(text.characters, starts, ends),
            "value": tf.where(listed, entry.values, text.visible(starts, ends)),
            "start": starts - tf.gather(text.starts, owners),
            "end": ends - tf.gather(text.starts, owners),
            "confidence": calibrate(chance, self._calibration),
        }
        kept = listed | ~closed
        return Rows(owners[kept], words.count), {name: x[kept] for name, x in fields.items()}
