"""Keeps a run's state after each epoch, so that an interrupted `fit` goes on from there."""

import hashlib
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import keras
import numpy as np

from keras_nlu.errors import NLUError
from keras_nlu.files import replacing
from keras_nlu.training.inputs import Job
from keras_nlu.training.loop.callbacks import KeepBest

_SUFFIX = ".keras-nlu-backup.npz"


class Backup(keras.callbacks.Callback):
    """Keras's `BackupAndRestore` would lose the best epoch and dropout's random state, and would
    write from every worker."""

    def __init__(self, job: Job, stage: str, best: KeepBest | None) -> None:
        super().__init__()
        assert job.config.backup is not None
        self._path = Path(job.config.backup) / f"{stage}{_SUFFIX}"
        self._run, self._best = _fingerprint(job), best
        self._writes = job.devices.is_chief

    def restore(self, model: keras.Model) -> int:
        """Loads the last state, if there is one, and returns how many epochs are done."""
        if not self._path.exists():
            return 0
        try:
            with np.load(self._path) as saved:
                if saved["run"] != self._run:
                    raise NLUError(
                        f"{self._path}: this is a backup of a run with other data or settings; "
                        "delete it to start again, or choose another folder"
                    )
                for index, variable in enumerate(_changing(model)):
                    variable.assign(saved[f"state{index}"])
                if self._best is not None:
                    self._best.score = float(saved["score"])
                    count = sum(name.startswith("best") for name in saved.files)
                    self._best.weights = [saved[f"best{index}"] for index in range(count)]
                return int(saved["epochs"])
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise NLUError(f"{self._path}: this backup is damaged; delete it") from error

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        if not self._writes:
            return
        arrays: dict[str, Any] = {"run": self._run, "epochs": epoch + 1}
        arrays |= {f"state{i}": v.numpy() for i, v in enumerate(_changing(self.model))}
        if self._best is not None:
            arrays["score"] = self._best.score
            arrays |= {f"best{i}": weights for i, weights in enumerate(self._best.weights)}
        with replacing(self._path) as draft:
            np.savez(draft, **arrays)


def remove_backups(job: Job) -> None:
    if job.config.backup is not None and job.devices.is_chief:
        for path in Path(job.config.backup).glob(f"*{_SUFFIX}"):
            path.unlink()


def _changing(model: keras.Model) -> list[keras.Variable]:
    """The weights that learn, the random states and the optimizer's."""
    frozen = set(map(id, model.non_trainable_weights))
    return [v for v in (*model.variables, *model.optimizer.variables) if id(v) not in frozen]


def _fingerprint(job: Job) -> str:
    config = job.config
    annotator = config.annotator if isinstance(config.annotator, str | None) else "the user's"
    settings = {**vars(replace(config, verbose=True, backup=None)), "annotator": annotator}
    parts = (job.corpus.dataset, job.validation, job.unlabelled, job.seed, settings)
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
