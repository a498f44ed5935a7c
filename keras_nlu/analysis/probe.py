"""What a pretrained BERT knows of a data set's slots, before any fine-tuning."""

import os
from collections.abc import Iterator
from itertools import islice

import numpy as np

from keras_nlu.analysis.slot_means import SlotMeans, slot_means, with_slots
from keras_nlu.annotators.bert import Bert
from keras_nlu.annotators.masked_head import MaskedHead
from keras_nlu.data import Dataset, DataSource

_CHUNK = 1024  # bounds the memory of the scores over the whole vocabulary


def probe_slots(
    data: DataSource, encoder: str | os.PathLike[str] = "google-bert/bert-base-uncased"
) -> SlotMeans:
    """Masks each piece of each slot in turn, and gives the mean reciprocal rank of the true piece.

    Args:
        encoder: A BERT with its pretraining head, as a Hugging Face name or a folder.
    """
    dataset = with_slots(data)
    bert = Bert(os.fspath(encoder))
    head, questions, mask = (
        MaskedHead(bert),
        _questions(dataset, bert),
        bert.tokenizer.mask_token_id,
    )
    found: list[tuple[str, float]] = []
    while chunk := list(islice(questions, _CHUNK)):
        masked = [[*ids[:at], mask, *ids[at + 1 :]] for _, ids, at in chunk]
        states = bert.states(masked, [[at] for _, _, at in chunk])
        logits = head.logits(head.queries(np.concatenate(states)))
        for (name, ids, at), row in zip(chunk, logits, strict=True):
            found.append((name, 1 / (1 + int((row > row[ids[at]]).sum()))))
    return slot_means(found)


def _questions(dataset: Dataset, bert: Bert) -> Iterator[tuple[str, list[int], int]]:
    """A slot's name, its utterance's pieces, and the place of the one to mask."""
    for example in dataset:
        ids, end, places = [], 0, []
        for span in example.slots:
            ids += bert.text_pieces(example.text[end : span.start])
            inside = bert.pieces(example.text[span.start : span.end])
            places += [(span.name, len(ids) + offset) for offset in range(len(inside))]
            ids, end = ids + inside, span.end
        ids += bert.text_pieces(example.text[end:])
        yield from ((name, ids, at) for name, at in places)
