"""The recurrent layers of the neural taggers.

Keras's own multiply each word's vector, and copy their weights for the gradient, inside the loop
over words. These do both before it, which on a CPU is several times as fast.
"""

from collections.abc import Callable

from keras import initializers, layers, ops

from keras_nlu.layers.loops import repeat
from keras_nlu.layers.types import Shape, Tensor

_TAG_WIDTH = 20

# A cell takes the input's part of its gates, the state's part, the state and the LSTM's memory.


def _elman(given: Tensor, own: Tensor, state: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
    return ops.tanh(given + own), memory


def _lstm(given: Tensor, own: Tensor, state: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
    write, keep, new, read = ops.split(given + own, 4, axis=-1)
    memory = ops.sigmoid(keep) * memory + ops.sigmoid(write) * ops.tanh(new)
    return ops.sigmoid(read) * ops.tanh(memory), memory


def _gru(given: Tensor, own: Tensor, state: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
    given, own = ops.split(given, 3, axis=-1), ops.split(own, 3, axis=-1)
    keep, reset = ops.sigmoid(given[0] + own[0]), ops.sigmoid(given[1] + own[1])
    return keep * state + (1 - keep) * ops.tanh(given[2] + reset * own[2]), memory


_CELLS = {"rnn": (_elman, 1), "lstm": (_lstm, 4), "gru": (_gru, 3)}


class Bidirectional(layers.Layer):
    """Gives each word's state and the last state, with `hidden` / 2 values from each direction."""

    def __init__(self, cell: str, hidden: int) -> None:
        super().__init__()
        (self.cell, self.gates), self.units = _CELLS[cell], hidden // 2

    def build(self, words_shape: Shape) -> None:
        size = self.gates * self.units
        self.kernel = _weight(self, words_shape[-1], 2 * size)
        self.bias = _weight(self, 2 * size)
        self.recurrent = [_weight(self, self.units, size) for _ in range(2)]

    def call(self, words: Tensor, live: Tensor, first: Tensor = None) -> tuple[Tensor, Tensor]:
        batch, length, width = ops.shape(words)
        rows = ops.reshape(ops.transpose(words, (1, 0, 2)), (-1, width))
        given = ops.reshape(rows @ self.kernel + self.bias, (length, batch, self.bias.shape[0]))
        live = ops.transpose(live)[..., None]
        first = ops.zeros((batch, 2 * self.units)) if first is None else first
        given, first = ops.split(given, 2, axis=-1), ops.split(first, 2, axis=-1)
        forward = self._run(given[0], live, first[0], self.recurrent[0])
        backward = self._run(given[1][::-1], live[::-1], first[1], self.recurrent[1])
        states = ops.transpose(ops.concatenate([forward, backward[::-1]], axis=-1), (1, 0, 2))
        return states, ops.concatenate([forward[-1], backward[-1]], axis=-1)

    def _run(self, given: Tensor, live: Tensor, first: Tensor, kernel: Tensor) -> Tensor:
        kernel = ops.convert_to_tensor(kernel)

        def step(t: Tensor, *old: Tensor) -> tuple[Tensor, ...]:
            new = self.cell(given[t], old[0] @ kernel, *old)
            return tuple(ops.where(live[t], *pair) for pair in zip(new, old, strict=True))

        return _unfold(step, ops.shape(given)[0], first, ops.zeros_like(first))


class Decoder(layers.Layer):
    """A GRU that is fed the tag that it chose last, in training too. It gives the tags' scores.

    With `places`, one dense layer over the current word and the state attends to that many of the
    encoder's states, and the GRU is also fed the word with what it attended to.
    """

    def __init__(self, hidden: int, num_tags: int, places: int) -> None:
        super().__init__()
        self.hidden, self.num_tags, self.places = hidden, num_tags, places

    def build(self, words_shape: Shape) -> None:
        hidden, places = self.hidden, self.places
        self.tags = self.add_weight((self.num_tags, _TAG_WIDTH), initializers.RandomNormal(0, 1))
        self.tag_kernel, self.bias = (
            _weight(self, _TAG_WIDTH, 3 * hidden),
            _weight(self, 3 * hidden),
        )
        self.recurrent = _weight(self, hidden, 3 * hidden)
        self.classify = [_weight(self, hidden, self.num_tags), _weight(self, self.num_tags)]
        if places:
            self.from_word = layers.Dense(places + hidden)
            self.from_word.build(words_shape)
            self.attention = [_weight(self, hidden, n) for n in (places, hidden, 3 * hidden)]

    def call(
        self, words: Tensor, live: Tensor, encoded: Tensor, first: Tensor, kept: Tensor = None
    ) -> Tensor:
        """`kept`, `(words, batch, hidden)`, is dropout's factor for each state that is scored.

        With it a state is normalised first. A decoder without attention learns slowly otherwise.
        """
        from_tag, gate_bias = self.tags @ self.tag_kernel, ops.convert_to_tensor(self.bias)
        recurrent, kernel, bias = map(ops.convert_to_tensor, (self.recurrent, *self.classify))
        attend = self._attender(words, live, encoded) if self.places else lambda t, state: 0.0

        def step(t: Tensor, scores: Tensor, state: Tensor, tag: Tensor) -> tuple[Tensor, ...]:
            given = tag @ from_tag + gate_bias + attend(t, state)
            state, _ = _gru(given, state @ recurrent, state, None)
            read = state if kept is None else ops.rms_normalization(state, epsilon=1e-5) * kept[t]
            scores = read @ kernel + bias
            return scores, state, ops.one_hot(ops.argmax(scores, axis=-1), self.num_tags)

        none = ops.zeros((ops.shape(first)[0], self.num_tags))
        return ops.transpose(_unfold(step, ops.shape(words)[1], none, first, none), (1, 0, 2))

    def _attender(self, words: Tensor, live: Tensor, encoded: Tensor) -> Callable[..., Tensor]:
        from_state, combine, to_gates = map(ops.convert_to_tensor, self.attention)
        of_word = ops.transpose(self.from_word(words), (1, 0, 2))
        encoded = to_length(encoded @ combine, self.places)
        barred = 1e4 * (1 - to_length(ops.cast(live, "float32")[..., None], self.places)[..., 0])

        def attend(t: Tensor, state: Tensor) -> Tensor:
            scores, word = ops.split(of_word[t], [self.places], axis=-1)
            weights = ops.softmax(scores + state @ from_state - barred)
            return ops.relu(word + ops.sum(weights[..., None] * encoded, axis=1)) @ to_gates

        return attend


def to_length(rows: Tensor, places: int) -> Tensor:
    """`(batch, words, width)`, cut or padded with zeros to `places` words."""
    padded = ops.pad(rows, ((0, 0), (0, places), (0, 0)))[:, :places]
    return ops.reshape(padded, (-1, places, rows.shape[-1]))


def _weight(layer: layers.Layer, *shape: int) -> Tensor:
    return layer.add_weight(shape, "glorot_uniform" if len(shape) > 1 else "zeros")


def _unfold(step: Callable[..., tuple[Tensor, ...]], length: Tensor, *first: Tensor) -> Tensor:
    """Runs `step(t, *states)` for each word, and stacks the first of the states that it gives."""

    def body(t: Tensor, stacked: Tensor, *states: Tensor) -> tuple[Tensor, ...]:
        states = step(t, *states)
        return ops.where(places == t, states[0][None], stacked), *states

    places = ops.arange(length, dtype="int32")[:, None, None]
    blank = ops.zeros_like(first[0])[None] * ops.cast(places, "float32")
    return repeat(length, body, blank, *first)[0]
