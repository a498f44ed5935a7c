from dataclasses import replace

import keras
import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import keras_nlu
from keras_nlu import Example, NLUError, NLUWarning
from tests.toys import marked, toy_data


class Saboteur(keras.callbacks.Callback):
    """Keeps each epoch's logs, and ruins the model just before the last is scored."""

    def on_train_begin(self, logs=None):
        self.history = []

    def on_train_batch_end(self, batch, logs=None):
        if len(self.history) == self.params["epochs"] - 1:
            for weight in self.model.slot_head.weights:
                weight.assign(keras.random.normal(weight.shape))

    def on_epoch_end(self, epoch, logs=None):
        self.history.append(dict(logs))


@pytest.mark.slow
def test_one_seed_gives_one_file(config, tmp_path):
    config = replace(config, precision="auto")
    for name, seed in (("a", 7), ("b", 7), ("c", 8)):
        keras_nlu.fit(toy_data(), seed=seed, config=config, epochs=2).export(
            tmp_path / f"{name}.tflite", quantize="none"
        )
    a, b, c = ((tmp_path / f"{name}.tflite").read_bytes() for name in "abc")
    assert a == b != c


@pytest.mark.slow
def test_numpy_has_one_thread_during_training_and_its_own_number_afterwards(config):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    during = set()
    watcher = keras.callbacks.LambdaCallback(on_train_begin=lambda _: during.update(threads()))
    with threadpool_limits(2, "blas"):
        keras_nlu.fit(toy_data(), config=config, epochs=1, callbacks=[watcher])
        assert (during, threads()) == ({1}, {2})


@pytest.mark.slow
def test_a_crf_trains_with_callbacks_and_keeps_its_best_epoch(config, tmp_path, capsys):
    watcher, validation = Saboteur(), toy_data()[::3]
    config = replace(config, batch_size=8, augment=False, verbose=True)
    nlu = keras_nlu.fit(
        toy_data(), validation, config=config, crf=True, epochs=25, callbacks=[watcher]
    )
    scores = [logs["val_sentence_accuracy"] for logs in watcher.history]
    assert len(scores) == 25 and scores[-1] < 0.5 < max(scores)
    assert np.abs(nlu.model.crf.transitions.numpy()).max() > 0.1
    device = keras_nlu.load(nlu.export(tmp_path / "crf.tflite", quantize="none").path)
    assert device.evaluate(validation, threshold=0.0).sentence_accuracy == max(scores)
    printed = capsys.readouterr()
    assert "s left" in printed.err and not printed.out


@pytest.mark.slow
def test_one_intent_with_one_example_and_no_slots_trains(config, tmp_path):
    with pytest.warns(NLUWarning, match='"Stop" has 1 example.*write ten'):
        nlu = keras_nlu.fit([Example("stop", "Stop")], config=config, epochs=2)
    device = keras_nlu.load(nlu.export(tmp_path / "a.tflite").path)
    assert device.parse("stop", threshold=0.0).ranking == (("Stop", 1.0),)


@pytest.mark.slow
def test_slots_alone_train_and_named_negatives_are_rejected(config):
    data = [replace(example, intent=None) for example in toy_data() if example.intent == "Play"]
    data += [Example(f"play the {game}", "out_of_scope") for game in ("list", "timer", "weather")]
    nlu = keras_nlu.fit(data, config=replace(config, batch_size=16), epochs=190)
    result = nlu.parse("put on some rock")
    assert (nlu.intents, result.intent, result.slots[0].text) == ((), None, "rock")
    assert nlu.parse("play the timer").in_scope < nlu.threshold < result.in_scope


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"data": []}, "no examples"),
        ({"data": [Example("hello")]}, "nothing to learn"),
        ({"validation_data": "absent.yml"}, r"absent\.yml"),
        ({"preset": "huge"}, 'no preset "huge".*small'),
        ({"epochs": 0}, "epochs must be"),
        ({"seed": -1}, "seed must be"),
        ({"config": {"crf": True}}, r"must be a keras_nlu\.Config"),
        ({"types": {"genre": "colour"}}, 'the type "colour"'),
        ({"types": {"when": "time"}}, 'the slot "when"'),
        ({"unlabelled": ["play pop"]}, 'add preset="edge"'),
        ({"preset": "edge", "teacher": "absent.keras"}, r"absent\.keras"),
    ],
)
def test_a_mistake_is_refused_before_training(monkeypatch, arguments, message):
    monkeypatch.setattr("keras_nlu.training.pipeline.train", pytest.fail)
    with pytest.raises(NLUError, match=message):
        keras_nlu.fit(**{"data": [marked("play [jazz](genre)", "Play")] * 2} | arguments)
