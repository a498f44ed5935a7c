"""Writes a `.tflite`, and proves it against the Keras model first."""

import statistics
import time
import warnings
from pathlib import Path

from keras_nlu.errors import NLUWarning
from keras_nlu.evaluation.metrics import slot_keys
from keras_nlu.export.lowering import lower
from keras_nlu.export.report import ExportReport
from keras_nlu.files import replacing
from keras_nlu.models import JointModel
from keras_nlu.runtime.litert import read_tflite, tflite_bytes
from keras_nlu.runtime.parser import Parser

_LOW_AGREEMENT = 0.95


def export_tflite(model: JointModel, parser: Parser, path: Path, quantize: str) -> ExportReport:
    """`parser` runs `model`, and its probes are the utterances that the two are compared on."""
    probes = parser.bundle.probes
    with replacing(path) as draft:
        size = draft.write_bytes(tflite_bytes(lower(model, quantize), parser.bundle))
        exported = read_tflite(draft.read_bytes(), path)
        same, seconds = 0, []
        for expected in parser.parse_batch(probes, threshold=0.0):
            start = time.perf_counter()
            result = exported.parse(expected.text, threshold=0.0)
            seconds.append(time.perf_counter() - start)
            same_slots = slot_keys(result.slots) == slot_keys(expected.slots)
            same += same_slots and result.intent == expected.intent
    report = ExportReport(
        path, size, len(probes), same / len(probes), 1000 * statistics.median(seconds)
    )
    if report.agreement < _LOW_AGREEMENT:
        warnings.warn(
            f"{path} gives the Keras model's parse on only {report.agreement:.0%} of the "
            'utterances compared; train for longer, or export with quantize="float16"',
            NLUWarning,
            stacklevel=3,
        )
    return report
