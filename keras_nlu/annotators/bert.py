"""Runs a pretrained BERT as it is, with the heads that its checkpoint holds."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from keras_nlu.errors import NLUError
from keras_nlu.framework import import_keras
from keras_nlu.runtime.network import Floats

_ROW = 128
_LONGEST = 512  # and the pieces in a batch


class Bert:
    """The model called `name` on the Hugging Face hub, or in the folder `name`."""

    def __init__(self, name: str) -> None:
        import_keras(f'reading "{name}"')
        import keras

        from keras_nlu.hardware import precision
        from keras_nlu.models.checkpoint import Checkpoint

        # New layers draw seeds, and a training must not depend on whether its cache was warm.
        state = random.getstate()
        try:
            checkpoint = Checkpoint(name)
            self.encoder = checkpoint.encoder(_LONGEST, dtype=precision("auto"))
        finally:
            random.setstate(state)
        inputs = [keras.Input((None,), dtype="int32"), keras.Input((None, None), dtype="bool")]
        self._model = keras.Model(inputs, keras.ops.cast(self.encoder(*inputs), "float32"))
        self._model.compile(optimizer=None, jit_compile=True)
        self.name = name
        self.config = checkpoint.config
        self.tokenizer: Any = checkpoint.tokenizer
        self._checkpoint = checkpoint

    def head(self, purpose: str, *names: str) -> list[Floats]:
        """The checkpoint's weights of these names, which it must have to serve `purpose`."""
        weights = []
        for name in names:
            if (weight := self._checkpoint.find(name)) is None:
                raise NLUError(
                    f'"{self.name}" has no weight called {name}; choose a BERT that was saved '
                    f"with its head for {purpose}"
                )
            weights.append(weight)
        return weights

    def pieces(self, word: str) -> list[int]:
        """The ids of a word's pieces, of which there is at least one."""
        return self.text_pieces(word) or [self.tokenizer.unk_token_id]

    def text_pieces(self, text: str) -> list[int]:
        return list(
            self.tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
        )

    def states(
        self, utterances: Sequence[Sequence[int]], places: Sequence[Sequence[int]]
    ) -> list[Floats]:
        """For each utterance's piece ids, the last states at its `places`, `(places, width)`.

        An utterance longer than the model's limit is read in consecutive windows.
        """
        found = [np.zeros((len(wanted), self.encoder.width), np.float32) for wanted in places]
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        room = self.encoder.max_pieces - 2
        windows = [
            (index, at, [first, *utterances[index][at : at + room], last])
            for index, wanted in enumerate(places)
            for at in sorted({place - place % room for place in wanted})
        ]
        states = self._run([ids for _, _, ids in windows])
        for (index, at, _), window in zip(windows, states, strict=True):
            offsets = np.array(places[index]) - at
            inside = (offsets >= 0) & (offsets < room)
            found[index][inside] = window[offsets[inside] + 1]
        return found

    def _run(self, windows: list[list[int]]) -> Iterator[Floats]:
        """Packs the windows into batches of one shape, which XLA then compiles once."""
        length = _ROW if all(len(ids) <= _ROW for ids in windows) else _LONGEST
        waiting = deque(windows)
        while waiting:
            ids, owners = np.zeros((2, _LONGEST // length, length), np.int32)
            placed = []
            for row in range(len(ids)):
                start = 0
                while waiting and (end := start + len(waiting[0])) <= length:
                    placed.append((row, slice(start, end)))
                    ids[placed[-1]], owners[placed[-1]], start = waiting.popleft(), len(placed), end
            together = owners[:, :, None] == owners[:, None, :]
            together &= (owners[:, :, None] > 0) | np.eye(length, dtype=bool)
            states = self._model.predict_on_batch([ids, together])
            yield from (states[place] for place in placed)
