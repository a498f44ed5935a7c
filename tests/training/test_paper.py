"""The paper's recipe, and its variants."""

from dataclasses import replace
from random import Random

import keras
import numpy as np
import pytest

import keras_nlu
from keras_nlu import NLUError
from keras_nlu.annotators import ENTITIES, Annotation
from keras_nlu.models.losses import PieceLoss
from keras_nlu.training.corpus import Corpus
from keras_nlu.training.targets import PieceTargets
from keras_nlu.training.word_features import rule_classes
from tests.served import assert_same
from tests.toys import marked, toy_data, write_encoder

RATE = {"learning_rate": 6e-3, "batch_size": 16, "precision": "float32", "verbose": False}
NAMES = [f"{a}{b}" for a in "bcdfgklm" for b in ("ax", "ez", "iv", "oq", "uw")]


def is_person(word):
    return word in NAMES and Random(word).random() < 0.5


def directory(utterances):
    """An annotator that knows what no spelling gives away."""
    return [[Annotation("LOWER", "PERSON" if is_person(w) else "O") for w in u] for u in utterances]


def calls(names):
    return [
        marked(f"call [{n}]({'person' if is_person(n) else 'firm'}) now", "Call") for n in names
    ]


@pytest.fixture(scope="module")
def recipe(encoder):
    return replace(keras_nlu.PRESETS["paper"], encoder=str(encoder), annotator=directory, **RATE)


@pytest.fixture(scope="module")
def paper(recipe):
    joined = [marked("play [jazz](genre) at 7:30 o'clock", "Play#Timer")] * 4
    return keras_nlu.fit([*toy_data(), *joined, *calls(NAMES[:24])], config=recipe, epochs=30)


def test_the_preset_has_the_papers_settings():
    config = keras_nlu.PRESETS["paper"]
    assert (config.gamma, config.max_pieces, config.batch_size) == (0.6, 50, 64)
    assert (config.learning_rate, config.warmup, config.epochs) == (8e-5, 0.1, 50)
    with pytest.raises(NLUError, match="no augmentation"):
        replace(config, augment=True)


@pytest.mark.slow
def test_it_keeps_the_corpus_tokens_and_labels_and_rejects_nothing(paper):
    text = "play jazz at 7:30 o'clock"
    assert [word.text for word in paper.attention(text).words] == text.split()
    assert paper.parse(text).intent == "Play#Timer"
    assert paper.parse("blorf zzt qq").intent is not None
    assert paper.evaluate(toy_data()).sentence_accuracy > 0.9


@pytest.mark.slow
def test_a_list_does_not_sway_it(paper, tmp_path):
    paper.save(tmp_path / "paper.keras")
    nlu = keras_nlu.load(tmp_path / "paper.keras")
    nlu.set_list("room", ["jazz"])
    assert nlu.parse("play jazz") == paper.parse("play jazz")


@pytest.mark.slow
def test_later_pieces_have_the_tag_x_and_their_words_features(paper):
    bundle = paper._parser.bundle
    corpus = Corpus.read(
        keras_nlu.Dataset((marked("qz [12](length) play", "Timer"),) * 2),
        bundle.tokenizer.characters,
    )
    instance = PieceTargets(bundle, rule_classes)(corpus.samples[0], Random(0))
    x, number = bundle.labels.num_tags, ENTITIES.index("NUMBER")
    places = np.argsort(instance.query.utterance.first_pieces)  # [CLS] q ##z 1 ##2 play [SEP]
    assert instance.tags.argmax(axis=-1)[places].tolist() == [x, 0, x, 1, x, 0, x]
    assert np.array(instance.entities)[places].tolist() == [-1, 0, 0, number, number, 0, -1]


def test_the_slot_loss_is_a_sum_over_pieces_with_a_class_for_x():
    logits, tags = np.float32([[[1, -2], [0.5, 3], [2, 2], [9, 9]]]), [0, 2, 1]
    targets = np.pad(np.eye(3, dtype="float32")[tags], ((0, 1), (0, 0)))[None]
    full = np.pad(logits[0, :3], ((0, 0), (0, 1))) + 4
    summed = keras.losses.SparseCategoricalCrossentropy(from_logits=True, reduction="sum")
    expected = summed(np.array(tags), full)
    assert float(PieceLoss(None)(targets, logits)) == pytest.approx(float(expected))


@pytest.mark.slow
def test_real_word_features_reach_the_slot_head(paper):
    unseen = calls(NAMES[24:])
    real, predicted = paper.evaluate(unseen, annotator=directory), paper.evaluate(unseen)
    assert real.slot_f1 > predicted.slot_f1


@pytest.mark.slow
def test_its_export_needs_no_annotator(paper, tmp_path):
    device = keras_nlu.load(paper.export(tmp_path / "paper.tflite", quantize="none").path)
    texts = [example.text for example in calls(NAMES)] + ["york new in hop play 7:30"]
    assert_same(device.parse_batch(texts), paper.parse_batch(texts))
    with pytest.raises(NLUError, match=r"takes no annotator; use the \.keras file"):
        device.evaluate(toy_data(), annotator=directory)


def test_a_model_without_an_annotator_refuses_one(small):
    with pytest.raises(NLUError, match="wasn't trained with an annotator"):
        small.evaluate(toy_data(), annotator=directory)


@pytest.mark.parametrize(
    ("family", "changes"),
    [
        ("roberta", {"pooling": "first", "slot_features": False}),
        ("bert", {"slot_features": False, "crf": True}),
    ],
)
@pytest.mark.slow
def test_a_variant_learns_and_exports(recipe, tmp_path, family, changes):
    write_encoder(tmp_path / family, family)
    config = replace(recipe, encoder=str(tmp_path / family), annotator=pytest.fail, **changes)
    nlu = keras_nlu.fit(toy_data(), config=config, epochs=45)
    assert nlu.evaluate(toy_data()).sentence_accuracy > 0.7
    assert nlu.model.slot_head.weights[0].shape[0] == nlu.model.encoder.width
    texts = [example.text for example in toy_data()]
    device = keras_nlu.load(nlu.export(tmp_path / "nlu.tflite", quantize="none").path)
    assert_same(device.parse_batch(texts), nlu.parse_batch(texts))
    assert (device.attention("play jazz").markers == 1) == (config.pooling == "first")


@pytest.mark.slow
def test_the_command_has_a_flag_for_each_variant(command, encoder, tmp_path):
    (tmp_path / "a.csv").write_text("text,intent\nplay jazz,Play\nplay pop,Play\n")
    flags = ["--preset", "paper", "--pooling", "first", "--no-slot-features", "--crf"]
    flags += ["--encoder", encoder, "--epochs", 1, "--backup", tmp_path / "backup"]
    status, _, errors = command("train", tmp_path / "a.csv", "-o", tmp_path / "a.keras", *flags)
    assert status == 0, errors
    model = keras_nlu.load(tmp_path / "a.keras").model
    assert (model.pooling, model.slot_features, model.use_crf) == ("first", False, True)
    status, _, errors = command("train", tmp_path / "a.csv", "-o", "b.keras", "--annotator", "x")
    assert status and "annotator must be one of" in errors
