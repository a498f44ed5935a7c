"""`compare`: taggers and presets on one data set, over several seeds."""

import hashlib
import json
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from keras_nlu.analysis import spread
from keras_nlu.api.fitting import fit
from keras_nlu.api.loading import load
from keras_nlu.api.nlu import PathLike
from keras_nlu.data import Dataset, DataSource, Example, load_dataset
from keras_nlu.errors import NLUError
from keras_nlu.evaluation import span_f1
from keras_nlu.files import cache_folder, check_output, identity, replacing
from keras_nlu.training.config import PRESETS, Config

_REVISION = 4  # part of each record's name: raise it with any change to the scores
_TIMED = 100


@dataclass(frozen=True)
class Standing:
    """How one model did over its runs."""

    model: str
    scores: tuple[float, ...]
    """Each run's slot F1, from 0 to 1."""
    weights: int
    training_seconds: float
    latency_ms: float
    """The median time to tag one utterance."""

    def to_dict(self) -> dict[str, Any]:
        """The fields, with `runs`, `f1_min`, `f1_mean`, `f1_best` and `f1_deviation`."""
        runs, *f1, _ = spread(self.scores)
        names = ("f1_min", "f1_mean", "f1_best", "f1_deviation")
        summary = {"model": self.model, "runs": runs, **dict(zip(names, f1, strict=True))}
        return summary | vars(self) | {"scores": list(self.scores)}


def compare(
    data: DataSource,
    test: DataSource,
    models: Iterable[str],
    runs: int = 5,
    *,
    settings: str = "movies",
    vectors: PathLike | None = None,
    encoder: PathLike | None = None,
    epochs: int | None = None,
    records: PathLike | None = None,
) -> list[Standing]:
    """Trains each model on `data` with the seeds 0 to `runs` - 1, and scores its slots on `test`.

    Args:
        models: Names from `keras_nlu.taggers.TAGGERS` and `keras_nlu.PRESETS`. A tagger that has
            no randomness runs once.
        settings, vectors: As in `Tagger.fit`.
        encoder: For presets, and for word vectors where `vectors` isn't given.
        epochs: For neural taggers and presets.
        records: The folder that keeps each run's scores, so that no run is made twice. By
            default, in Hugging Face's cache of assets.
    """
    from keras_nlu.taggers.catalogue import NEURAL

    names = _checked_names(models, settings, epochs)
    if not isinstance(runs, int) or runs < 1:
        raise NLUError(f"runs must be a whole number above 0, not {runs!r}")
    trial = _Trial(load_dataset(data), load_dataset(test), settings, vectors, encoder, epochs)
    if not all(any(example.slots for example in part) for part in (trial.train, trial.test)):
        raise NLUError("compare scores slots; mark some in both the data and the test set")
    if vectors is not None and not Path(vectors).is_file():
        raise NLUError(f"{vectors}: there is no such file of word vectors; check the path")
    folder = cache_folder() / "compare" if records is None else Path(records)
    done: dict[str, list[_Run]] = {name: [] for name in names}
    for seed in range(runs):  # so that an interrupted comparison has seen every model
        for name in names:
            if seed == 0 or name in NEURAL or name in PRESETS:
                done[name].append(trial.recorded(name, seed, folder))
    return [
        Standing(
            name,
            tuple(run.f1 for run in its),
            its[0].weights,
            mean(run.training_seconds for run in its),
            median(run.latency_ms for run in its),
        )
        for name, its in done.items()
    ]


def _checked_names(models: Iterable[str], settings: str, epochs: int | None) -> list[str]:
    from keras_nlu.taggers import TAGGERS
    from keras_nlu.taggers.tagger import check_request

    given = models.split(",") if isinstance(models, str) else models
    names = [name.strip().lower().replace("+", "-").replace("_", "-") for name in given]
    names = list(dict.fromkeys(filter(None, names)))
    for name in names or [""]:
        if name in TAGGERS:
            check_request(name, settings, epochs)
        elif name not in PRESETS:
            known = ", ".join([*TAGGERS, *PRESETS])
            raise NLUError(f'there is no model "{name}"; choose from: {known}')
    Config(epochs=epochs)
    return names


class _Run(NamedTuple):
    f1: float
    weights: int
    training_seconds: float
    latency_ms: float


@dataclass(frozen=True)
class _Trial:
    train: Dataset
    test: Dataset
    settings: str
    vectors: PathLike | None
    encoder: PathLike | None
    epochs: int | None

    def recorded(self, name: str, seed: int, folder: Path) -> _Run:
        columns = [example.columns for example in (*self.train, *self.test)]
        sources = identity(self.vectors), identity(self.encoder)
        key = (_REVISION, replace(self, vectors=None, encoder=None), columns, sources)
        path = folder / f"{name}-{seed}-{hashlib.sha256(ascii(key).encode()).hexdigest()[:16]}.json"
        try:
            run, how = _Run(**json.loads(path.read_bytes())), " (on record)"
        except (OSError, ValueError, TypeError):
            check_output(path, ".json")
            run, how = (self._preset if name in PRESETS else self._tagger)(name, seed), ""
            with replacing(path) as draft:
                draft.write_text(json.dumps(run._asdict()))
        print(f"{name}, seed {seed}: F1 {100 * run.f1:.2f}{how}", file=sys.stderr, flush=True)
        return run

    def _tagger(self, name: str, seed: int) -> _Run:
        from keras_nlu.taggers import Tagger

        start, vectors = time.perf_counter(), self.vectors or self.encoder
        tagger = Tagger.fit(
            name, self.train, seed, settings=self.settings, vectors=vectors, epochs=self.epochs
        )
        seconds = time.perf_counter() - start
        f1 = span_f1(self.test, tagger.tag(self.test))
        return _Run(f1, tagger.weights, seconds, _latency(lambda one: tagger.tag([one]), self.test))

    def _preset(self, name: str, seed: int) -> _Run:
        """Scores and times the int8 `.tflite`, which is what would be deployed."""
        start = time.perf_counter()
        nlu = fit(self.train, None, name, seed, encoder=self.encoder, epochs=self.epochs)
        seconds = time.perf_counter() - start
        with TemporaryDirectory() as folder:
            nlu.export(path := Path(folder, "model.tflite"))
            device = load(path)
        results = device.parse_batch([example.text for example in self.test], threshold=0)
        f1 = span_f1(self.test, [result.slots for result in results])
        latency = _latency(lambda one: device.parse(one.text, threshold=0), self.test)
        return _Run(f1, int(nlu.model.count_params()), seconds, latency)


def _latency(tag: Callable[[Example], object], examples: Sequence[Example]) -> float:
    times = []
    for example in examples[:: max(1, len(examples) // _TIMED)]:
        start = time.perf_counter()
        tag(example)
        times.append(time.perf_counter() - start)
    return 1000 * median(times)
