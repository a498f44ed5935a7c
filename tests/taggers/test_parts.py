import gzip

import keras
import numpy as np
import pytest

from keras_nlu import NLUError
from keras_nlu.taggers.kneser_ney import END, START, kneser_ney
from keras_nlu.taggers.recurrent import Bidirectional
from keras_nlu.taggers.vectors import Vectors, read_vectors
from tests.taggers.patterns import TABLE, WORDS, glove_text

HEADER = f"{len(WORDS)} 12\n"


def chance(contexts, history, symbol):
    chances, back_off = contexts[history]
    return chances.get(symbol) or back_off * chance(contexts, history[1:], symbol)


def test_kneser_ney_sums_to_one_after_every_history():
    contexts = kneser_ney(np.random.default_rng(0).integers(5, size=(40, 6)).tolist(), 4)
    assert {len(history) for history in contexts} == {0, 1, 2, 3} and (START,) in contexts
    for history in contexts:
        assert sum(chance(contexts, history, s) for s in [*range(5), END]) == pytest.approx(1)


def test_kneser_ney_prefers_a_symbol_of_many_contexts_to_a_frequent_one():
    san, francisco, glasses = 10, 11, 12
    contexts = kneser_ney([[san, francisco]] * 20 + [[i, glasses] for i in range(4)], 4)
    assert chance(contexts, (), glasses) > chance(contexts, (), francisco)


@pytest.mark.parametrize(("cell", "kind"), [("rnn", "SimpleRNN"), ("lstm", "LSTM"), ("gru", "GRU")])
def test_a_recurrent_layer_computes_what_keras_does(cell, kind):
    words = np.random.default_rng(0).normal(size=(2, 5, 3)).astype(np.float32)
    live = np.arange(5) < np.array([[5], [3]])
    ours = Bidirectional(cell, 8)
    states, _ = ours(words, live)
    theirs = keras.layers.Bidirectional(getattr(keras.layers, kind)(4, return_sequences=True))
    theirs.build(words.shape)
    kernels = np.split(ours.kernel.numpy(), 2, axis=1)
    for index, layer in enumerate((theirs.forward_layer, theirs.backward_layer)):
        layer.set_weights([kernels[index], ours.recurrent[index].numpy(), 0 * layer.cell.bias])
    expected = theirs(words, mask=keras.ops.array(live))
    np.testing.assert_allclose(np.array(states)[live], np.array(expected)[live], atol=1e-5)


BINARY = b"".join(
    f"{w} ".encode() + row.tobytes() + b"\n" for w, row in zip(WORDS, TABLE, strict=True)
)
FILES = {
    "glove.txt": glove_text().encode(),
    "word2vec.vec": (HEADER + glove_text()).encode(),
    "windows.txt": ("\ufeff" + HEADER + glove_text().upper()).replace("\n", " \r\n").encode(),
    "blank-lines.txt": ("\n" + glove_text().replace(" ", "\t") + "\n\n").encode(),
    "spaced-word.txt": (". . . " + glove_text().split(" ", 1)[1].split("\n")[0] + "\n")
    .join([glove_text(), ""])
    .encode(),
    "word2vec.bin.gz": gzip.compress(HEADER.encode() + BINARY),
}


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_vector_file_keeps_the_words_geometry(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    found = Vectors(read_vectors(str(tmp_path / name), WORDS))(WORDS)
    differences, expected = found - found[0], TABLE - TABLE[0]
    scale = np.linalg.norm(expected) / np.linalg.norm(differences)
    np.testing.assert_allclose(differences * scale, expected, atol=0.01)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "No such file"),
        (b"", "it is empty"),
        (b"oslo 1 2\nrome 1\n", "can't be read as word vectors"),
        (b"oslo 1 nan\n", "NaN"),
        (b"hund 1 2\n", "no word of the examples"),
    ],
)
def test_a_bad_vector_file_is_refused(tmp_path, content, message):
    if content is not None:
        (tmp_path / "vectors.txt").write_bytes(content)
    with pytest.raises(NLUError, match=message):
        read_vectors(str(tmp_path / "vectors.txt"), WORDS)


def test_an_encoder_gives_its_whole_words(encoder):
    vectors = Vectors(read_vectors(str(encoder), ["kitchen"], width=5))
    assert "kitchen" in vectors and "paris" in vectors and vectors.width == 5
    assert "##ing" not in vectors and "[cls]" not in vectors
