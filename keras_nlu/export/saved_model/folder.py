"""A SavedModel's folder: its version number and its bundle. This module needs no TensorFlow."""

import zlib
from dataclasses import replace
from pathlib import Path

from keras_nlu.errors import NLUError
from keras_nlu.files import check_folder
from keras_nlu.runtime.bundle import Bundle, append_bundle, damaged, read_bundle

GRAPH = "saved_model.pb"
EXTRAS = "assets.extra"  # the one place in a SavedModel for files that aren't TensorFlow's
ASSETS = f"{EXTRAS}/keras_nlu.zip"


def is_version(path: Path) -> bool:
    """Whether TF Serving would pick up a folder of this name."""
    return path.name.isascii() and path.name.isdigit()


def check_new_version(path: Path) -> None:
    """Refuses a place that is taken. A server never reads a version again once it has loaded it."""
    if path.suffix in (".tflite", ".keras"):
        raise NLUError(f"{path}: a SavedModel is a folder; give one such as serving/1")
    _check_spelling(path.absolute())
    if not check_folder(path):
        holds_versions = path.is_dir() and not is_version(path) and not (path / GRAPH).exists()
        base = path if holds_versions else path.parent
        free = base / str(1 + max(_versions(base), default=0))
        raise NLUError(
            f"{path}: this is there already, and an export replaces no folder, since a server may "
            f"be using it; export to {free}, or remove the old one first"
        )


def write_bundle(folder: Path, bundle: Bundle) -> None:
    with (folder / ASSETS).open("w+b") as file:
        append_bundle(file, replace(bundle, probes=(), network_crc=_checksum(folder)))


def checked_bundle(path: Path) -> tuple[Path, Bundle]:
    """The version at `path`, or else the latest in it, and its bundle, if its files are whole."""
    _check_spelling(path)
    try:
        versions = {} if (path / GRAPH).exists() else _versions(path)
        folder = versions[max(versions)] if versions else path
        with (folder / ASSETS).open("rb") as file:
            bundle, _ = read_bundle(file, folder)
        if _checksum(folder) != bundle.network_crc:
            raise damaged(folder)
    except PermissionError as error:
        raise NLUError(f"{error.filename}: can't be read; check its permissions") from None
    except OSError as error:
        raise damaged(path) from error
    return folder, bundle


def _check_spelling(path: Path) -> None:
    if "[" in str(path):  # TensorFlow reads the path of a checkpoint as a glob pattern
        raise NLUError(f'{path}: TensorFlow can\'t load from a path with "[" in it; choose another')


def _versions(base: Path) -> dict[int, Path]:
    return {int(child.name): child for child in base.glob("*") if is_version(child)}


def _checksum(folder: Path) -> int:
    """The CRC-32 of the graph and the weights."""
    crc = 0
    for file in (folder / GRAPH, *sorted(folder.glob("variables/variables.*"))):
        crc = zlib.crc32(file.read_bytes(), crc)
    return crc
