"""A model as plain values, for `pickle`, and so for `multiprocessing`, Spark and `deepcopy`."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

from keras_nlu.api.opening import open_model
from keras_nlu.runtime.bundle import append_bundle, read_bundle
from keras_nlu.runtime.litert import LiteNetwork, read_tflite, tflite_bytes
from keras_nlu.runtime.parser import Parser

if TYPE_CHECKING:
    from keras_nlu.models import JointModel


class Packed(NamedTuple):
    path: Path
    """A SavedModel's folder, or else a name that tells the kind of file."""
    content: bytes
    """The file. For a SavedModel it is the assets alone, whose lists may have changed."""


def pack(parser: Parser, model: "JointModel | None") -> Packed:
    network: Any = parser.network
    if isinstance(network, LiteNetwork):
        return Packed(Path("pickled.tflite"), tflite_bytes(network.flatbuffer, parser.bundle))
    if model is None:
        append_bundle(file := io.BytesIO(), parser.bundle)
        return Packed(network.folder, file.getvalue())
    from keras_nlu.models.keras_file import write_keras

    with TemporaryDirectory() as folder:
        write_keras(model, parser.bundle, path := Path(folder, "pickled.keras"))
        return Packed(Path(path.name), path.read_bytes())


def unpack(packed: Packed) -> tuple[Parser, "JointModel | None"]:
    path, content = packed
    if path.is_absolute():
        bundle, _ = read_bundle(io.BytesIO(content), path)
        return Parser(bundle, open_model(path)[0].network), None
    if path.suffix == ".tflite":
        return read_tflite(content, path), None
    with TemporaryDirectory() as folder:
        (file := Path(folder, path.name)).write_bytes(content)
        return open_model(file)
