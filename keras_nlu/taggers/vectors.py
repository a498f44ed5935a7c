"""Word vectors, from a word2vec or GloVe file or from a pretrained encoder's table."""

import gzip
import io
import zlib
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import repeat, takewhile
from pathlib import Path

import numpy as np

from keras_nlu.errors import NLUError
from keras_nlu.framework import import_keras
from keras_nlu.runtime.network import Floats
from keras_nlu.taggers.method import Arrays, index_of
from keras_nlu.taggers.sentences import normal

_MOST_READ, _MOST_UNSEEN = 500_000, 50_000  # such files list the commonest words first
_LENGTH = 3.0  # the paper's caps on length, 2 to 10, suit vectors of about this length
_FILE_SUFFIXES = (".txt", ".vec", ".bin", ".gz")


class Vectors:
    """Looks words up in the arrays that `read_vectors` gave."""

    def __init__(self, arrays: Arrays) -> None:
        self._rows, self._table = index_of(arrays["vector_words"], 1), arrays["vectors"]
        self.width: int = self._table.shape[1]

    def __contains__(self, word: str) -> bool:
        return word in self._rows

    def __call__(self, words: Sequence[str]) -> Floats:
        """A word that has no vector gets zeros."""
        return self._table[[self._rows.get(word, 0) for word in words]].astype(np.float32)


def read_vectors(source: str, needed: Collection[str], width: int | None = None) -> Arrays:
    """The vectors of the `needed` words and of the commonest others, centred and scaled.

    With a `width`, they are cut to that many principal components, the strongest first.
    """
    is_file = Path(source).is_file() or Path(source).suffix in _FILE_SUFFIXES
    words, table = _from_file(Path(source)) if is_file else _from_encoder(source)
    rows: dict[str, int] = {}
    for row, word in enumerate(map(normal, words)):
        if word in needed or (row < _MOST_UNSEEN and len(word) < 32):
            rows.setdefault(word, row)
    if not any(word in rows for word in needed):
        raise NLUError(f"{source}: no word of the examples has a vector; check the language")
    table = table[list(rows.values())]
    if not np.isfinite(table).all():
        raise NLUError(f"{source}: some vectors hold NaN or an infinity; remove them")
    table = table - table.mean(axis=0)
    if width is not None:
        table = table @ np.linalg.eigh(table.T @ table).eigenvectors[:, : -width - 1 : -1]
    table *= _LENGTH / (np.linalg.norm(table, axis=1).mean() or 1)
    table = np.concatenate([np.zeros_like(table[:1]), table])
    return {"vector_words": np.array(list(rows)), "vectors": table.astype(np.float16)}


def _from_file(path: Path) -> tuple[Sequence[str], Floats]:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            if ".bin" in path.suffixes:
                return _from_binary(file)
            return _from_text(io.TextIOWrapper(file, "utf-8-sig"))
    except (OSError, ValueError, EOFError, zlib.error) as error:
        raise NLUError(
            f"{path}: can't be read as word vectors ({str(error)[:200]}); give a UTF-8 file with "
            "a word and its numbers on each line, or word2vec's .bin, either plain or as .gz"
        ) from error


def _from_text(file: Iterable[str]) -> tuple[Sequence[str], Floats]:
    """A word may hold spaces, as a few of GloVe's do, so the numbers are counted from the end."""
    words: list[str] = []
    rows, width = [], 0
    for number, line in enumerate(file, 1):
        cells = line.split()
        if not cells or (not width and len(cells) == 2 and all(map(str.isdecimal, cells))):
            continue
        width = width or len(cells) - 1
        if not 0 < width <= len(cells) - (not line[0].isspace()):
            raise ValueError(f"line {number} lacks some numbers")
        words.append(" ".join(cells[:-width]))
        rows.append(np.array(cells[-width:], np.float32))
        if len(rows) == _MOST_READ:
            break
    if not rows:
        raise ValueError("it is empty")
    return words, np.stack(rows)


def _from_binary(file: io.BufferedIOBase) -> tuple[Sequence[str], Floats]:
    count, width = map(int, file.readline(100).split())
    words, rows = [], []
    for _ in range(min(count, _MOST_READ)):
        word = b"".join(takewhile(lambda byte: byte not in (b"", b" "), map(file.read, repeat(1))))
        words.append(word.decode(errors="replace").strip())  # word2vec cuts long words anywhere
        rows.append(np.frombuffer(file.read(4 * width), "<f4", width))
    return words, np.stack(rows)


@lru_cache(maxsize=1)
def _from_encoder(name: str) -> tuple[Sequence[str], Floats]:
    """The pieces that are whole words."""
    import_keras(f'reading "{name}"')
    from keras_nlu.models.checkpoint import Checkpoint

    checkpoint = Checkpoint(name)
    tokenizer, table = checkpoint.tokenizer, checkpoint.table()
    ids = sorted(set(tokenizer.get_vocab().values()) - set(tokenizer.all_special_ids))
    words = [word.strip() for word in tokenizer.batch_decode([[piece] for piece in ids])]
    split = tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
    rows = {w: piece for w, piece, back in zip(words, ids, split, strict=True) if back == [piece]}
    return list(rows), table[list(rows.values())]
