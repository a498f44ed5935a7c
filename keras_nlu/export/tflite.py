"""Writes a `.tflite`, and proves it against the Keras model first."""

import warnings
from functools import partial
from pathlib import Path

from keras_nlu.errors import NLUWarning
from keras_nlu.export.lowering import lower
from keras_nlu.export.proof import LOW_AGREEMENT, prove
from keras_nlu.export.report import ExportReport
from keras_nlu.files import replacing
from keras_nlu.models import JointModel
from keras_nlu.runtime.litert import read_tflite, tflite_bytes
from keras_nlu.runtime.parser import Parser


def export_tflite(model: JointModel, parser: Parser, path: Path, quantize: str) -> ExportReport:
    """`parser` runs `model`, and its probes are the utterances that the two are compared on."""
    expected = parser.parse_batch(parser.bundle.probes, threshold=0.0)
    with replacing(path) as draft:
        size = draft.write_bytes(tflite_bytes(lower(model, quantize), parser.bundle))
        exported = read_tflite(draft.read_bytes(), path)
        report = prove(path, size, expected, partial(exported.parse, threshold=0.0))
    if report.agreement < LOW_AGREEMENT:
        warnings.warn(
            f"{path} gives the Keras model's parse on only {report.agreement:.0%} of the "
            'utterances compared; train for longer, or export with quantize="float16"',
            NLUWarning,
            stacklevel=3,
        )
    return report
