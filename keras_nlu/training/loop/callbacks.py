"""Choosing the best checkpoint, and showing progress."""

from collections.abc import Callable
from typing import Any

import keras
from rich import progress
from rich.console import Console

from keras_nlu.evaluation import Report

MEASURES = ("intent_accuracy", "slot_f1", "sentence_accuracy")


class KeepBest(keras.callbacks.Callback):
    """Logs `val_` scores every few epochs, and ends with the weights whose sum of them is best."""

    def __init__(self, evaluate: Callable[[], Report], every: int) -> None:
        super().__init__()
        self._evaluate, self._every = evaluate, every
        self.score, self.weights = -1.0, list[Any]()

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        if (self.params["epochs"] - 1 - epoch) % self._every:
            return
        report = self._evaluate()
        scores = {f"val_{name}": getattr(report, name) for name in MEASURES}
        logs.update(scores)
        if sum(scores.values()) >= self.score:  # of equals, the later has the lower rate
            self.score = sum(scores.values())
            self.weights = [weight.numpy() for weight in self.model.trainable_weights]

    def on_train_end(self, logs: Any = None) -> None:
        for weight, best in zip(self.model.trainable_weights, self.weights, strict=False):
            weight.assign(best)


class ProgressBar(keras.callbacks.Callback):
    """One bar on stderr for the whole run, with the time left. A log file gets a line a tenth."""

    def __init__(self, title: str, epochs_done: int) -> None:
        super().__init__()
        self._epochs_done = epochs_done
        self._title, self._validation = title, ""
        self._bar = progress.Progress(
            progress.TextColumn(title),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(elapsed_when_finished=True),
            progress.TextColumn("{task.description}"),
            console=Console(stderr=True),
            redirect_stdout=False,
        )

    def __enter__(self) -> "ProgressBar":
        if self._bar.console.is_interactive:
            self._bar.start()
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar.console.is_interactive:
            self._bar.stop()

    def on_train_begin(self, logs: Any = None) -> None:
        self._steps = self.params["epochs"] * self.params["steps"]
        self._task = self._bar.add_task(
            "", total=self._steps, completed=self._epochs_done * self.params["steps"]
        )

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        status = f"loss {logs['loss']:.3f}{self._validation}"
        self._bar.update(self._task, advance=1, description=status)
        task = self._bar.tasks[0]
        if not self._bar.console.is_interactive and task.completed * 10 % self._steps < 10:
            left = f"{task.time_remaining or 0:.0f} s left"
            line = f"{self._title} {task.percentage:3.0f}%, {left}, {status}"
            self._bar.console.print(line, highlight=False, soft_wrap=True)

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        if "val_sentence_accuracy" in logs:
            self._validation = f", validation {logs['val_sentence_accuracy']:.1%}"
