"""Writes a SavedModel, and verifies it against the Keras model before a server can see it."""

import warnings
from dataclasses import replace
from pathlib import Path
from statistics import mean

import keras
import tensorflow as tf

from keras_nlu.errors import NLUError, NLUWarning
from keras_nlu.evaluation import slot_keys
from keras_nlu.export.report import ExportReport
from keras_nlu.export.saved_model.folder import EXTRAS, is_version, write_bundle
from keras_nlu.export.saved_model.graph.features import graph_bundle
from keras_nlu.export.saved_model.graph.parser import ParserGraph
from keras_nlu.export.saved_model.operations import remove_saver
from keras_nlu.export.saved_model.reader import SavedNetwork
from keras_nlu.export.saved_model.warmup import write_warmup
from keras_nlu.export.verification import LOW_AGREEMENT, Disagreement, verify
from keras_nlu.files import replacing
from keras_nlu.models import JointModel
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.parser import Parser
from keras_nlu.runtime.result import Result
from keras_nlu.serving.predictions import MAX_SLOTS
from keras_nlu.serving.remote import BUNDLE
from keras_nlu.serving.remote_parser import remote_parser
from keras_nlu.text.pieces import WordPiece

_BATCH_SIZE = 64


def export_saved_model(model: JointModel, parser: Parser, path: Path) -> ExportReport:
    """`parser` runs `model`, and its probes are the utterances that the two are compared on."""
    bundle = parser.bundle
    if not isinstance(bundle.tokenizer.pieces, WordPiece):
        raise NLUError(
            "this model's tokenizer isn't WordPiece, so it can't run in TF Serving; distil it with "
            'fit(data, preset="edge", teacher=model), and export the student'
        )
    if keras.backend.backend() != "tensorflow":
        raise NLUError("a SavedModel needs Keras on TensorFlow; set KERAS_BACKEND=tensorflow")
    expected = _expected(Parser(graph_bundle(bundle), parser.network), MAX_SLOTS)
    with replacing(path) as draft:
        _write(model, bundle, draft)
        size = sum(file.stat().st_size for file in draft.rglob("*") if file.is_file())
        exported = SavedNetwork(draft, path)
        report = verify(path, size, expected, lambda text: exported.served([text])[0])
        _check_agreement(path, report.agreement)
        _check_agreement(path, _clients_agreement(exported, parser))
    if not is_version(path):
        warnings.warn(
            f"{path}: TF Serving loads only folders that are named with a version number; to serve "
            "this one, move it to a place such as serving/1",
            NLUWarning,
            stacklevel=3,
        )
    return report


def _expected(parser: Parser, max_slots: int | None = None) -> list[Result]:
    """The probes' parses, less any that rounding could reject."""
    bundle = parser.bundle
    results = [replace(r, slots=r.slots[:max_slots]) for r in parser.parse_batch(bundle.probes)]
    thresholds = [bundle.threshold, *(bundle.intent_thresholds or {}).values()]
    return [r for r in results if min(abs(r.in_scope - t) for t in thresholds) > 1e-5] or results


def _clients_agreement(exported: SavedNetwork, parser: Parser) -> float:
    """Parses as `serving.Client` does, which has every feature that `parser` has."""
    expected = _expected(parser)
    client = remote_parser(exported.predict, exported.predict(BUNDLE, [""])[0], _BATCH_SIZE)
    pairs = zip(client.parse_batch(one.text for one in expected), expected, strict=True)
    return mean(a.intent == b.intent and slot_keys(a.slots) == slot_keys(b.slots) for a, b in pairs)


def _check_agreement(path: Path, agreement: float) -> None:
    if agreement < LOW_AGREEMENT:  # nothing is quantized, so no loss is expected
        raise Disagreement(
            f"{path}: not written, since it gave the Keras model's parse on only {agreement:.0%} "
            "of the utterances compared; export with the TensorFlow of the project's "
            "requirements.lock"
        )


def _write(model: JointModel, bundle: Bundle, folder: Path) -> None:
    graph = ParserGraph(model, bundle)
    (folder / EXTRAS).mkdir(parents=True)
    options = tf.saved_model.SaveOptions(experimental_custom_gradients=False)
    try:
        tf.saved_model.save(graph, str(folder), graph.signatures(), options)
        write_warmup(folder)
    except tf.errors.OpError as error:
        raise OSError(error.message) from error
    remove_saver(folder)
    write_bundle(folder, bundle)
