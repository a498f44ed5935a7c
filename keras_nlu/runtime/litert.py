"""Reads, writes and runs a `.tflite` model: the network, with the bundle's zip after it."""

import io
import threading
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from keras_nlu.errors import NLUError
from keras_nlu.quiet import native_logs_hidden
from keras_nlu.runtime.bundle import Bundle, append_bundle, damaged, read_bundle
from keras_nlu.runtime.network import PADDING, Query, Scores, mark_matches
from keras_nlu.runtime.parser import Parser

SIGNATURE = "scores"
INPUTS = ("piece_ids", "list_matches")
OUTPUTS = ("intents", "tags", "in_scope")
ATTENTION = "attention"
"""One more output, which a file may lack."""

# Resizing an interpreter takes about as long as a compact network does to run, and each
# interpreter packs its own copy of the weights, which crowd the CPU's cache. So a compact network
# is padded to one of two lengths, and any other input resizes one interpreter to its exact length.
_COMPACT_BYTES = 2_000_000
_OWN_LENGTHS = (20, 40)


def tflite_bytes(network: bytes, bundle: Bundle) -> bytes:
    file = io.BytesIO(network)
    append_bundle(file, replace(bundle, probes=(), network_crc=zlib.crc32(network)))
    return file.getvalue()


def read_tflite(content: bytes, path: Path) -> Parser:
    bundle, size = read_bundle(io.BytesIO(content), path)
    if zlib.crc32(memoryview(content)[:size]) != bundle.network_crc:
        raise damaged(path)
    try:
        return Parser(bundle, LiteNetwork(content, size))
    except (ValueError, RuntimeError, KeyError) as error:
        raise damaged(path) from error


class LiteNetwork:
    """Safe to call from several threads, which take turns."""

    def __init__(self, content: bytes, size: int) -> None:
        self._content, self._size = content, size
        self._lock = threading.Lock()
        self._shared = _Session(content)
        self._own: dict[int, _Session] = {}
        if size <= _COMPACT_BYTES:
            for length in reversed(_OWN_LENGTHS):
                self._own |= dict.fromkeys(range(length + 1), _Session(content, length))

    @property
    def flatbuffer(self) -> bytes:
        return self._content[: self._size]

    def score(self, query: Query) -> Scores:
        with self._lock:
            return self._session(len(query[0].piece_ids)).score(query)

    def attention(self, query: Query) -> list[float]:
        length = len(query[0].piece_ids)
        with self._lock:
            return self._session(length).attention(query)[:length]

    def score_batch(self, queries: Sequence[Query]) -> list[Scores]:
        order = sorted(range(len(queries)), key=lambda index: len(queries[index][0].piece_ids))
        scores = {index: self.score(queries[index]) for index in order}
        return [scores[index] for index in range(len(queries))]

    def _session(self, length: int) -> "_Session":
        session = self._own.get(length)
        if session is None:
            session = self._shared
            if length != session.length:  # a row of padding costs as much as resizing
                session.resize(length)
        return session


class _Session:
    """One interpreter, at one length."""

    def __init__(self, content: bytes, length: int = 16) -> None:
        with native_logs_hidden():
            self._interpreter = Interpreter(model_content=content, num_threads=1)
            runner = self._interpreter.get_signature_runner(SIGNATURE)
            inputs, outputs = runner.get_input_details(), runner.get_output_details()
            del runner  # the interpreter refuses to run while anything else refers to it
            self._ids, self._matches = (inputs[name]["index"] for name in INPUTS)
            self._intents, self._tags, self._in_scope = (outputs[name]["index"] for name in OUTPUTS)
            self._attention = outputs.get(ATTENTION)
            self._match_width = inputs["list_matches"]["shape"][1]
            self.resize(length)

    def resize(self, length: int) -> None:
        self.length = 0  # an interruption below must not leave a length that looks usable
        self._interpreter.resize_tensor_input(self._ids, [length])
        self._interpreter.resize_tensor_input(self._matches, [length, self._match_width])
        self._interpreter.allocate_tensors()
        self.length = length

    def score(self, query: Query) -> Scores:
        (_, _, piece_ids, first_pieces, _, _), matches = query
        interpreter, length = self._interpreter, self.length
        padded = piece_ids + [PADDING] * (length - len(piece_ids))
        rows = np.zeros((length, self._match_width), np.float32)
        mark_matches(rows, matches, first_pieces)
        interpreter.set_tensor(self._ids, np.array(padded, np.int32))
        interpreter.set_tensor(self._matches, rows)
        interpreter.invoke()
        return Scores(
            interpreter.get_tensor(self._intents).tolist()[0],
            interpreter.get_tensor(self._tags).take(first_pieces, 0),
            interpreter.get_tensor(self._in_scope).item(),
        )

    def attention(self, query: Query) -> list[float]:
        if self._attention is None:
            raise NLUError("this .tflite has no pooling weights; export its .keras file again")
        self.score(query)
        return list(self._interpreter.get_tensor(self._attention["index"]).tolist()[0])
