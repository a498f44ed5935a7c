"""Writes a `.tflite`, and checks it against the Keras model first."""

import warnings
from dataclasses import replace
from functools import partial
from pathlib import Path

from keras_nlu.errors import NLUWarning
from keras_nlu.export.report import ExportReport
from keras_nlu.export.tflite.lowering import lower
from keras_nlu.export.verification import LOW_AGREEMENT, Disagreement, verify
from keras_nlu.files import replacing
from keras_nlu.models import JointModel
from keras_nlu.runtime.litert import read_tflite, tflite_bytes
from keras_nlu.runtime.parser import Parser

# Few bits may cost a few parses, which a user can accept where no file is lost by it.
_BROKEN_AGREEMENT = 0.8


def export_tflite(
    model: JointModel, parser: Parser, path: Path, quantize: str, length: int | None = None
) -> ExportReport:
    """`parser` runs `model`, and its probes are the utterances that the two are compared on."""
    if length is not None:
        tokenizer = parser.bundle.tokenizer.limited(length)
        bundle = replace(parser.bundle, tokenizer=tokenizer, fixed_length=length)
        parser = Parser(bundle, parser.network)
    expected = parser.parse_batch(parser.bundle.probes, threshold=0.0)
    with replacing(path) as draft:
        size = draft.write_bytes(tflite_bytes(lower(model, quantize, length), parser.bundle))
        exported = read_tflite(draft.read_bytes(), path)
        report = verify(path, size, expected, partial(exported.parse, threshold=0.0))
        fault = (
            f"gives the Keras model's parse on only {report.agreement:.1%} of the utterances "
            'compared; train for longer, or export with quantize="float16"'
        )
        if report.agreement < (LOW_AGREEMENT if path.exists() else _BROKEN_AGREEMENT):
            raise Disagreement(f"{path}: not written, since the export {fault}")
    if report.agreement < LOW_AGREEMENT:
        warnings.warn(f"{path} {fault}", NLUWarning, stacklevel=3)
    if length is not None and (cut := sum(result.truncated for result in expected)):
        warnings.warn(
            f"{path} leaves the end of {cut} of the {len(expected)} utterances compared unread, "
            f"since they have more than {length} pieces; export with a greater length",
            NLUWarning,
            stacklevel=3,
        )
    return report
