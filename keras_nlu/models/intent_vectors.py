from typing import Any

import keras
from keras import ops

from keras_nlu.layers.types import Config, Shape, Tensor

EVIDENCE = 5
LEARNED = slice(1, 3)
"""Where the evidence has the two sides of the learned logit."""


def unit(rows: Tensor) -> Tensor:
    return rows * ops.rsqrt(ops.sum(ops.square(rows), axis=-1, keepdims=True) + 1e-6)


@keras.saving.register_keras_serializable("keras_nlu")
class IntentVectors(keras.layers.Layer):
    """A few vectors of meaning for each intent, and the logit of being in scope.

    An intent's nearness is the greatest product of one of its vectors with the utterance's meaning,
    whitened and of unit length, plus its score from any `Keywords`. It is added to the intent's
    learned logit. The logit of being in scope is a weighted sum of evidence:

    - the likely intents' nearness;
    - the learned logit that tells requests from negative examples, where it is above 0;
    - the same, where it is below 0, as it also is for a request in other words;
    - the likely intents' learned probability;
    - the log of the meaning's squared length, which is short for a wording that is hard to place.

    The weights are set after training. Until then the intents' logits pass through unchanged.
    """

    def __init__(self, num_intents: int, vectors_per_intent: int, **kwargs: Any) -> None:
        super().__init__(**{**kwargs, "dtype": "float32"})
        self.num_intents = num_intents
        self.vectors_per_intent = vectors_per_intent

    def build(self, meaning_shape: Shape) -> None:
        def fixed(name: str, shape: Shape, value: Any = "zeros") -> keras.Variable:
            return self.add_weight(shape, value, trainable=False, name=name)

        width = meaning_shape[-1]
        self.vectors = fixed("vectors", (self.num_intents, self.vectors_per_intent, width))
        self.learned_weight = fixed("learned_weight", (), "ones")
        self.nearness_weight = fixed("nearness_weight", ())
        self.evidence_weights = fixed("evidence_weights", (EVIDENCE, 1))
        self.bias = fixed("bias", ())
        self.whitening = fixed("whitening", (width, width), "identity")

    def call(
        self, meaning: Tensor, intents: Tensor, scope: Tensor, keywords: Tensor | None = None
    ) -> dict[str, Tensor]:
        """`intents` and `scope` are the logits that training taught.

        The output `nearness` is the likely intents' in meaning alone, for a lesson's to match.
        """
        whitened = unit(ops.matmul(meaning, self.whitening))
        by_meaning = ops.max(ops.einsum("...w,ikw->...ik", whitened, self.vectors), axis=-1)
        nearness = by_meaning if keywords is None else by_meaning + keywords
        logits = self.learned_weight * intents + self.nearness_weight * nearness
        likely, learned = (ops.exp(ops.log_softmax(x)) for x in (logits, intents))
        parts = [
            ops.sum(likely * nearness, axis=-1),
            ops.maximum(scope[..., 0], 0.0),
            ops.minimum(scope[..., 0], 0.0),
            ops.sum(likely * learned, axis=-1),
            ops.log(ops.sum(ops.square(meaning), axis=-1) + 1e-6),
        ]
        evidence = ops.stack(parts, axis=-1)
        scope = ops.matmul(evidence, self.evidence_weights) + self.bias
        found = {"intent": logits, "scope": scope, "evidence": evidence}
        return found | {"nearness": ops.sum(likely * by_meaning, axis=-1)}

    def get_config(self) -> Config:
        own = {"num_intents": self.num_intents, "vectors_per_intent": self.vectors_per_intent}
        return {**super().get_config(), **own}
