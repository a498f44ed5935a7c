"""`cross_validate`."""

import sys
from itertools import count
from numbers import Real

from keras_nlu.api.fitting import fit
from keras_nlu.api.nlu import NLU, PathLike
from keras_nlu.data import Dataset, DataSource, load_dataset
from keras_nlu.errors import NLUError
from keras_nlu.evaluation import Report
from keras_nlu.training.config import Config


def cross_validate(
    data: DataSource,
    folds: int = 5,
    preset: str = "small",
    seed: int = 0,
    *,
    threshold: float | None = None,
    encoder: PathLike | None = None,
    crf: bool | None = None,
    epochs: int | None = None,
    config: Config | None = None,
) -> Report:
    """Estimates the scores of a model of `data` where there is no test set.

    It trains `folds` models, and scores each example with the one that didn't see it. The report
    covers all the examples, and its `folds` has a report for each model. `threshold` is as in
    `evaluate`, and the rest as in `fit`.
    """
    from keras_nlu.evaluation import folds as k_fold

    if threshold is not None and not (isinstance(threshold, Real) and 0 <= threshold <= 1):
        raise NLUError(f"the threshold must be a number from 0 to 1, not {threshold!r}")
    numbers = count(1)

    def fit_fold(train: Dataset) -> NLU:
        if not isinstance(config, Config) or config.verbose:
            print(f"fold {next(numbers)} of {folds}", file=sys.stderr)
        return fit(
            train, None, preset, seed, encoder=encoder, crf=crf, epochs=epochs, config=config
        )

    return k_fold.cross_validate(load_dataset(data), fit_fold, folds, seed, threshold)
