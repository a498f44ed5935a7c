"""The taggers' designs, and their settings from the paper's Tables 1 and 2."""

from typing import Literal, NamedTuple


class Design(NamedTuple):
    """Which of the shared parts a neural tagger is made of."""

    cell: Literal["rnn", "lstm", "gru"]
    characters: bool = False
    two_channels: bool = False
    first_state: Literal["convolutions", "dense"] | None = None
    decoder: Literal["plain", "attention"] | None = None
    crf: bool = False


class Training(NamedTuple):
    hidden: int
    """Counts both directions."""
    epochs: int
    batch_size: int
    learning_rate: float
    dropout: float
    max_norm: float
    """The cap on the length of a word's vector."""


class Windows(NamedTuple):
    """How far before and after a word each kind of feature is read."""

    words: tuple[int, int]
    suffixes: tuple[int, int] = (0, 0)
    pairs: tuple[int, ...] = ()
    """The offsets at which a pair of neighbouring words starts."""


SETTINGS = ("movies", "atis")
"""The paper tuned each tagger on two corpora. Each entry below has their settings in this order."""

_SVM = Windows((-4, 4)), Windows((-6, 4), suffixes=(-1, 0))
_CRF = Windows((-4, 4), pairs=(-1, 0)), Windows((-6, 4), pairs=(-1,))
CLASSICAL = {"svm": _SVM, "crf": _CRF, "crf-emb": _CRF}

_T = Training
# fmt: off
NEURAL = {
    "rnn": (Design("rnn"),
        _T(200, 15, 50, 0.001, 0.3, 4), _T(400, 10, 50, 0.001, 0.25, 2)),
    "lstm": (Design("lstm"),
        _T(200, 15, 20, 0.001, 0.7, 6), _T(200, 15, 10, 0.001, 0.5, 8)),
    "lstm-char-rep": (Design("lstm", characters=True),
        _T(400, 20, 20, 0.001, 0.7, 4), _T(400, 15, 10, 0.001, 0.5, 6)),
    "lstm-2ch": (Design("lstm", two_channels=True),
        _T(200, 20, 15, 0.001, 0.3, 8), _T(400, 10, 100, 0.01, 0.7, 6)),
    "gru": (Design("gru"),
        _T(200, 20, 20, 0.001, 0.5, 4), _T(100, 15, 10, 0.005, 0.5, 10)),
    "conv": (Design("gru", first_state="convolutions"),
        _T(200, 20, 20, 0.001, 0.5, 4), _T(100, 15, 10, 0.005, 0.0, 2)),
    "fc-init": (Design("gru", first_state="dense"),
        _T(100, 30, 20, 0.001, 0.3, 4), _T(400, 15, 50, 0.01, 0.25, 4)),
    "encoder": (Design("gru", decoder="plain"),
        _T(200, 30, 20, 0.001, 0.7, 4), _T(200, 25, 5, 0.001, 0.7, 6)),
    "attention": (Design("gru", decoder="attention"),
        _T(200, 15, 20, 0.001, 0.3, 4), _T(200, 25, 5, 0.001, 0.25, 10)),
    "lstm-crf": (Design("lstm", crf=True),
        _T(200, 10, 1, 0.001, 0.7, 6), _T(400, 15, 10, 0.001, 0.5, 6)),
    "lstm-crf-char-rep": (Design("lstm", characters=True, crf=True),
        _T(200, 15, 1, 0.001, 0.7, 8), _T(200, 20, 5, 0.001, 0.5, 4)),
}
# fmt: on

TAGGERS = ("wfst", *CLASSICAL, *NEURAL)
