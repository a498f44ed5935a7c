"""The assets that every model file carries beside its network, as entries of a zip."""

import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import IO, Any

import numpy as np

from keras_nlu.errors import NLUError
from keras_nlu.runtime.labels import Labels, SlotLabel
from keras_nlu.runtime.network import Floats
from keras_nlu.text.characters import Characters
from keras_nlu.text.lists import Entries, Lists
from keras_nlu.text.pieces import LibraryPieces, WordPiece
from keras_nlu.text.tokenizer import Tokenizer

FORMAT_VERSION = 1
_FOLDER = "keras_nlu/"
_MAX_ENTRY_BYTES = 256 * 2**20


@dataclass(frozen=True)
class Bundle:
    tokenizer: Tokenizer
    labels: Labels
    lists: Lists
    common_words: frozenset[str] = frozenset()
    """Words that training saw often, about which a list tells the network nothing new."""
    types: Mapping[str, str] = field(default_factory=dict)
    threshold: float = 0.5
    """An utterance whose `in_scope` is lower is rejected."""
    parse_calibration: Sequence[float] = (1.0, 0.0)
    """The slope and offset that turn the logit of a parse's probability into its confidence's."""
    slot_calibration: Sequence[float] = (1.0, 0.0)
    transitions: Floats | None = None
    """A CRF's scores, `(previous tag, next tag)`."""
    argmax: bool = False
    """Whether each word takes its own best tag, even where the sequence isn't valid."""
    probes: Sequence[str] = ()
    """Utterances that the model wasn't trained on, to check an export with. Exports have none."""
    network_crc: int | None = None
    """The CRC-32 of the bytes before the zip, in a `.tflite`."""


def append_bundle(file: IO[bytes], bundle: Bundle) -> None:
    """Adds the assets to a zip, or as a new zip after whatever else `file` holds."""
    with zipfile.ZipFile(file, "a") as archive:
        for name, text in _entries(bundle).items():
            # A ZipInfo of our own has a fixed date, so equal models make equal files.
            archive.writestr(zipfile.ZipInfo(_FOLDER + name), text, zipfile.ZIP_DEFLATED, 9)


def read_bundle(file: IO[bytes], path: Path) -> tuple[Bundle, int]:
    """The assets, and the offset in `file` at which they start. `path` is for messages."""
    try:
        with zipfile.ZipFile(file) as archive:
            ours = [entry for entry in archive.infolist() if entry.filename.startswith(_FOLDER)]
            if any(entry.file_size > _MAX_ENTRY_BYTES for entry in ours):
                raise NLUError(f"{path}: an asset is over the limit of {_MAX_ENTRY_BYTES} bytes")
            entries = {e.filename.removeprefix(_FOLDER): archive.read(e).decode() for e in ours}
        manifest = json.loads(entries["manifest.json"])
        if manifest["format_version"] > FORMAT_VERSION:
            raise NLUError(
                f"{path}: this model has format version {manifest['format_version']}, and this "
                f"keras_nlu reads up to {FORMAT_VERSION}; upgrade keras_nlu to open it"
            )
        return _bundle(manifest, entries), ours[0].header_offset
    except (zipfile.BadZipFile, zlib.error, LookupError, ValueError, TypeError, OSError) as error:
        raise damaged(path) from error


def damaged(path: Path) -> NLUError:
    return NLUError(
        f"{path}: this is not a whole keras_nlu model; it is cut short or damaged, or another tool "
        "made it. Copy it again, or save or export it again with keras_nlu"
    )


def _entries(bundle: Bundle) -> dict[str, str]:
    tokenizer, labels, transitions = bundle.tokenizer, bundle.labels, bundle.transitions
    pieces, characters = tokenizer.pieces, tokenizer.characters
    documents = {
        "manifest.json": {
            "format_version": FORMAT_VERSION,
            "network_crc": bundle.network_crc,
            "max_pieces": tokenizer.max_pieces,
            "start_id": tokenizer.start_id,
            "end_id": tokenizer.end_id,
            "unknown_id": pieces.unknown_id,
            "intents": labels.intents,
            "slots": labels.slots,
            "intent_slots": labels.intent_slots,
            "common_words": sorted(bundle.common_words),
            "types": dict(bundle.types),
            "threshold": bundle.threshold,
            "parse_calibration": bundle.parse_calibration,
            "slot_calibration": bundle.slot_calibration,
            "transitions": None if transitions is None else transitions.tolist(),
            "argmax": bundle.argmax,
            "probes": bundle.probes,
        },
        "characters.json": {
            "steps": np.diff(characters.starts, prepend=0).tolist(),
            "classes": characters.classes,
            "foldings": characters.foldings,
        },
        "lists.json": [
            {
                "name": name,
                "closed": entries.closed,
                "phrases": list(entries.listed),
                "values": list(entries.listed.values()),
                "seen": entries.seen,
            }
            for name, entries in bundle.lists.entries.items()
        ],
    }
    entries = {name: json.dumps(body, separators=(",", ":")) for name, body in documents.items()}
    if isinstance(pieces, WordPiece):
        return entries | {"vocabulary.txt": "\n".join(pieces.vocabulary)}
    return entries | {"tokenizer.json": pieces.definition}


def _bundle(manifest: dict[str, Any], entries: dict[str, str]) -> Bundle:
    table = json.loads(entries["characters.json"])
    characters = Characters(list(accumulate(table["steps"])), table["classes"], table["foldings"])
    pieces = (
        WordPiece(entries["vocabulary.txt"].split("\n"), manifest["unknown_id"])
        if "vocabulary.txt" in entries
        else LibraryPieces(entries["tokenizer.json"], manifest["unknown_id"])
    )
    lists = {
        one["name"]: Entries(
            dict(zip(one["phrases"], one["values"], strict=True)), one["closed"], one["seen"]
        )
        for one in json.loads(entries["lists.json"])
    }
    slots = [SlotLabel(*slot) for slot in manifest["slots"]]
    transitions = manifest["transitions"]
    return Bundle(
        Tokenizer(
            characters, pieces, manifest["start_id"], manifest["end_id"], manifest["max_pieces"]
        ),
        Labels(manifest["intents"], slots, manifest["intent_slots"]),
        Lists(lists),
        frozenset(manifest["common_words"]),
        manifest["types"],
        manifest["threshold"],
        manifest["parse_calibration"],
        manifest["slot_calibration"],
        None if transitions is None else np.array(transitions, np.float32),
        manifest.get("argmax", False),
        manifest["probes"],
        manifest["network_crc"],
    )
