"""Practice: a low-rank update with which an encoder sorts and tags requests from a few examples."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import keras
from keras import ops

from keras_nlu.layers.types import Tensor
from keras_nlu.models import TransformerEncoder
from keras_nlu.models.intent_vectors import unit
from keras_nlu.models.losses import CrossEntropy
from keras_nlu.models.low_rank import Update
from keras_nlu.models.pretrained import load_pretrained
from pretraining import lora
from pretraining.assistant import Assistant
from pretraining.episodes import LAYOUT, episodes
from pretraining.tags import BOUNDS, tag_logits

_STRENGTH = 0.75  # of the update. With all of it, an encoder forgets fine topics
_SHARPNESS = 20.0
_VALUE_WIDTH, _VALUE_SHARPNESS = 128, 12.0
_EPOCH = 50  # steps, after which the state is saved


def practise(
    name: str,
    written: Sequence[Assistant],
    public: Sequence[Assistant],
    steps: int,
    work: Path,
) -> Update:
    pretrained = load_pretrained(name, LAYOUT.length, dropout=0.0)
    model = PracticeModel(pretrained.encoder)
    losses = {"intent": CrossEntropy(), "tags": CrossEntropy()}
    model.compile(lora.optimizer(steps), loss=losses, jit_compile=True)
    batches = episodes(written, public, pretrained.tokenizer, Random(0))
    lora.fit(model, batches, steps, _EPOCH, work / "practice")
    return lora.update_of(model.adapters, {"bounds": model.bounds}, _STRENGTH)


class PracticeModel(keras.Model):
    """Scores each line of an episode for each intent, and each word for each tag."""

    def __init__(self, encoder: TransformerEncoder) -> None:
        super().__init__()
        self.encoder, self.adapters = encoder, lora.adapt(encoder)
        self.none = self.add_weight((), keras.initializers.Constant(0.5))
        self.bounds = keras.layers.Dense(BOUNDS, kernel_initializer="zeros", name="bounds")
        self.kind = keras.layers.Dense(_VALUE_WIDTH, name="kind")
        for head in (self.bounds, self.kind):
            head.build((None, encoder.width))
        self.built = True

    def call(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        piece_ids, members = inputs["piece_ids"][0], inputs["utterances"][0]
        together = ops.matmul(ops.swapaxes(members, 1, 2), members) + ops.eye(LAYOUT.length) > 0
        states = self.encoder(piece_ids, together)
        lines, words = (
            ops.reshape(x, (-1, self.encoder.width)) for x in (ops.matmul(members, states), states)
        )
        return {
            "intent": self._intents(unit(lines), inputs["examples"][0])[None],
            "tags": self._tags(words, inputs["values"][0])[None],
        }

    def _intents(self, lines: Tensor, examples: Tensor) -> Tensor:
        """By the cosines with the examples' mean and the nearest of them. The last is for none."""
        means = unit(ops.matmul(examples, lines))  # (draws, intents, width)
        to_mean = ops.einsum("lw,diw->dli", lines, means)
        cosines = ops.matmul(lines, ops.transpose(lines))
        to_nearest = ops.max(cosines[None, :, None, :] + 4 * (examples[:, None] - 1), axis=-1)
        scores = (to_mean + to_nearest) / 2
        none = self.none * ops.ones_like(scores[..., :1])
        return _SHARPNESS * ops.concatenate([scores, none], axis=-1)

    def _tags(self, words: Tensor, values: Tensor) -> Tensor:
        """By the cosine with the mean of each slot's words in the examples."""
        kinds = unit(self.kind(words))
        cosines = ops.einsum("pw,dsw->dps", kinds, unit(ops.matmul(values, kinds)))
        absent = 1 - ops.max(values, axis=-1)[:, None]
        return tag_logits(self.bounds(words)[None], _VALUE_SHARPNESS * (cosines - 0.5 - 4 * absent))
