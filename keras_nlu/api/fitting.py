"""`fit`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from keras_nlu.api.loading import load
from keras_nlu.api.nlu import NLU, PathLike
from keras_nlu.data import DataSource, load_dataset
from keras_nlu.errors import NLUError
from keras_nlu.framework import collecting_only_new_objects, import_keras
from keras_nlu.text.characters import DIGIT
from keras_nlu.training.config import Config, choose_config


def fit(
    data: DataSource,
    validation_data: DataSource | None = None,
    preset: str = "small",
    seed: int = 0,
    *,
    encoder: Any = None,
    crf: bool | None = None,
    epochs: int | None = None,
    callbacks: Sequence[Any] | None = None,
    config: Config | None = None,
    types: Mapping[str, str] | None = None,
    language: str = "en",
    format: str | None = None,
    teacher: NLU | PathLike | None = None,
    unlabelled: PathLike | Iterable[str] | None = None,
    strategy: Any = None,
) -> NLU:
    """Trains a model on `data`: a path, a list of paths, a `Dataset` or a list of `Example`.

    Args:
        validation_data: Examples that choose the checkpoint and calibrate the scores.
        preset: `small`, `quick`, `edge`, `multilingual`, `base` or `paper`.
        seed: The same seed and data give the same model on one CPU.
        encoder: In place of the preset's: a Hugging Face name, a folder, or from keras-hub a
            preset's name, a task, a backbone or a `(backbone, tokenizer)` pair.
        crf: Whether to learn transitions between tags, as `quick` and `edge` do.
        epochs: Passes over the data, for a teacher and its student alike.
        callbacks: Keras callbacks. With validation data they see `val_intent_accuracy`,
            `val_slot_f1` and `val_sentence_accuracy`.
        config: Every other setting, in place of the preset.
        types: A type for each slot whose value should be resolved, as in `{"when": "time"}`.
        language: The grammar that reads typed values: `en` or `es`.
        format: The format of the data's files, where it isn't recognised.
        teacher: For `edge`, a trained model or its `.keras` file, to save training one.
        unlabelled: For `edge`, more utterances for the teacher to label, or a text file of them.
        strategy: A `tf.distribute` strategy, to train on several devices or workers.

    Example:
        >>> import keras_nlu
        >>> from keras_nlu.data import HOME_TRAIN
        >>> nlu = keras_nlu.fit(HOME_TRAIN, preset="quick", types={"duration": "duration"})
        >>> result = nlu.parse("set a timer for ten minutes")
        >>> result.intent, result.slots[0].value
        ('SetTimer', 600)
    """
    config = choose_config(preset, config, encoder, crf, epochs)
    if not config.distils and (teacher is not None or unlabelled is not None):
        raise NLUError('a teacher and unlabelled text are for distilling; add preset="edge"')
    from keras_nlu.training.inputs import Inputs

    validation = None if validation_data is None else load_dataset(validation_data, format)
    examples = load_dataset(data, format)
    inputs = Inputs.check(examples, validation, config, seed, types, unlabelled, language)
    if teacher is not None:
        teacher = teacher if isinstance(teacher, NLU) else load(teacher)
        teacher.model  # noqa: B018 (refuses a .tflite)
        if teacher._parser.bundle.tokenizer.characters.classify("1") != DIGIT:
            raise NLUError(
                "a model of the paper's recipe parts words at spaces only, so it can't teach; "
                'train the teacher with preset="base"'
            )
    import_keras("training")
    from threadpoolctl import threadpool_limits

    # NumPy's products in training are small, and on a busy machine its threads mostly spin.
    with collecting_only_new_objects(), threadpool_limits(1, "blas"):
        from keras_nlu.training.inputs import Job
        from keras_nlu.training.loop.devices import Devices
        from keras_nlu.training.pipeline import train

        Devices.of(strategy).announce(config.verbose)  # an annotator may take minutes
        job = Job.of(inputs, callbacks or (), strategy)
        trained = train(job, None if teacher is None else teacher._parser)
    return NLU(*trained, job.devices.is_chief)
