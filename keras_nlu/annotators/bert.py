"""Runs a pretrained BERT as it is, with the heads that its checkpoint holds."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from keras_nlu.errors import NLUError
from keras_nlu.framework import import_keras
from keras_nlu.runtime.network import Floats

_PIECES_A_BATCH = 1024
_LONGEST = 512


class Bert:
    """The model called `name` on the Hugging Face hub, or in the folder `name`."""

    def __init__(self, name: str) -> None:
        import_keras(f'reading "{name}"')
        from keras_nlu.models.checkpoint import Checkpoint

        # New layers draw seeds, and a training must not depend on whether its cache was warm.
        state = random.getstate()
        try:
            checkpoint = Checkpoint(name)
            self.encoder = checkpoint.encoder(_LONGEST, dtype="float32")
        finally:
            random.setstate(state)
        self.name = name
        self.config = checkpoint.config
        self.tokenizer: Any = checkpoint.tokenizer
        self._weights = checkpoint.folder / "model.safetensors"

    def head(self, purpose: str, *names: str) -> list[Floats]:
        """The checkpoint's weights of these names, which it must have to serve `purpose`."""
        from safetensors import safe_open

        with safe_open(self._weights, "np") as file:
            # The first BERT releases call a layer norm's weights gamma and beta.
            keys = {
                key.replace(".gamma", ".weight").replace(".beta", ".bias"): key
                for key in file.keys()  # noqa: SIM118
            }
            if missing := [name for name in names if name not in keys]:
                raise NLUError(
                    f'"{self.name}" has no weight called {missing[0]}; choose a BERT that was '
                    f"saved with its head for {purpose}"
                )
            return [file.get_tensor(keys[name]).astype(np.float32) for name in names]

    def pieces(self, word: str) -> list[int]:
        """The ids of a word's pieces, of which there is at least one."""
        ids = self.tokenizer.encode(word, add_special_tokens=False, split_special_tokens=True)
        return list(ids or [self.tokenizer.unk_token_id])

    def states(
        self, utterances: Sequence[Sequence[int]], places: Sequence[Sequence[int]]
    ) -> list[Floats]:
        """For each utterance's piece ids, the last states at its `places`, `(places, width)`.

        An utterance longer than the model's limit is read in consecutive windows.
        """
        from keras import ops

        found = [np.zeros((len(wanted), self.encoder.width), np.float32) for wanted in places]
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        for length, windows in self._batches(utterances, places):
            ids = [[first, *utterances[row][at : at + length], last] for row, at in windows]
            together = np.ones((len(ids), length + 2, length + 2), bool)
            states = ops.convert_to_numpy(self.encoder(np.array(ids, np.int32), together))
            for (row, at), window in zip(windows, states, strict=True):
                offsets = np.array(places[row]) - at
                inside = (offsets >= 0) & (offsets < length)
                found[row][inside] = window[offsets[inside] + 1]
        return found

    def _batches(
        self, utterances: Sequence[Sequence[int]], places: Sequence[Sequence[int]]
    ) -> Iterator[tuple[int, list[tuple[int, int]]]]:
        """A length, and the row and start of windows of that length, so that none is padded."""
        room = self.encoder.max_pieces - 2
        by_length = defaultdict(list)
        for row, (ids, wanted) in enumerate(zip(utterances, places, strict=True)):
            for at in sorted({place - place % room for place in wanted}):
                by_length[min(room, len(ids) - at)].append((row, at))
        for length, windows in by_length.items():
            size = _PIECES_A_BATCH // (length + 2)
            for start in range(0, len(windows), size):
                yield length, windows[start : start + size]
