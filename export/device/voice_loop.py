"""Acts on what a speech recogniser hears, one utterance a line on stdin.

    RECOGNISER | python voice_loop.py demo.tflite actions.toml

An action is a shell command. Slots reach it only as environment variables, `slot_NAME`, so nothing
that is said can become a command. An amount that is a change, as in "dim it by ten percent", also
sets `change_NAME` to `-10` or `+10`, or to `unclear` if its size or its direction wasn't said.

Each request in an utterance is acted on. If one lacks a slot that its action needs, the loop asks.
"""

import argparse
import os
import re
import subprocess
import sys
import time
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import keras_nlu
from keras_nlu import NLU, NLUError, Result


class Action(NamedTuple):
    run: str
    ask: dict[str, str]
    """The question for each slot that the command needs."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", type=Path, help="a .tflite model")
    parser.add_argument("actions", type=Path, help="a TOML file with a command for each intent")
    parser.add_argument("--confidence", type=float, default=0.5, help="the least to act on")
    parser.add_argument("--timeout", type=float, default=10.0, help="seconds for each action")
    parser.add_argument("--wait", type=float, default=30.0, help="seconds for each answer")
    options = parser.parse_args()
    nlu = keras_nlu.load(options.model)
    dialogue = Dialogue(nlu, read_actions(options.actions, nlu), options)
    for line in sys.stdin.buffer:
        if text := line.decode(errors="replace").strip():
            dialogue.hear(text)


class Dialogue:
    def __init__(self, nlu: NLU, actions: dict[str, Action], options: argparse.Namespace) -> None:
        self.nlu, self.actions, self.options = nlu, actions, options
        self.waiting: list[Result] = []  # requests that lack a slot; the first was asked about
        self.asked_at = 0.0
        self.parse_all = nlu.parse_all
        try:
            nlu.parse_all("")
        except NLUError:  # an older model, which reads one request at a time
            if any(action.ask for action in actions.values()):
                raise
            self.parse_all = lambda text: (nlu.parse(text),)

    def hear(self, text: str) -> None:
        if time.monotonic() - self.asked_at > self.options.wait:
            self.waiting.clear()
        if self.waiting:
            (request, *later), self.waiting = self.waiting, []
            self.hear_answer(text, request)
            self.waiting += later
        else:
            self.handle(self.parse_all(text))
        if self.waiting:
            request = self.waiting[0]
            print(self.actions[request.intent].ask[self.missing(request)[0]], flush=True)
            self.asked_at = time.monotonic()

    def hear_answer(self, text: str, request: Result) -> None:
        """Anything but an answer, such as "never mind" or a new request, ends the question."""
        slot = self.missing(request)[0]
        answer, *rest = self.nlu.parse_all(text, [request.intent], now=day_of(request), expect=slot)
        names = {one.name for one in (*answer.slots, *answer.unlisted)}
        if slot not in names:
            self.handle(self.parse_all(text))
            return
        if self.is_sure(answer):  # or else the question is asked again
            kept = tuple(one for one in request.slots if one.name not in names)
            request = replace(request, slots=kept + answer.slots)
        self.handle([request, *(self.nlu.parse(text[one.start : one.end]) for one in rest)])

    def handle(self, results: Sequence[Result]) -> None:
        for result in results:
            if result.intent is None and not any(one.intent for one in results):
                continue  # talk that wasn't meant for the device
            if result.intent is not None and not self.is_sure(result):
                print("Sorry, please say that again.", flush=True)
            elif result.intent not in self.actions:
                print("Sorry, I can't do that.", flush=True)
            elif self.missing(result):
                self.waiting.append(result)
            else:
                act(self.actions[result.intent].run, result, self.options.timeout)

    def is_sure(self, result: Result) -> bool:
        return result.confidence >= self.options.confidence and not result.truncated

    def missing(self, request: Result) -> list[str]:
        given = {slot.name for slot in request.slots}
        return [name for name in self.actions[request.intent].ask if name not in given]


def day_of(request: Result) -> datetime | None:
    """The start of a later day that the request named, on which an answer's time then falls."""
    for slot in request.slots:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", day := str(slot.value)) and day != slot.text:
            return max(datetime.fromisoformat(day), datetime.now())
    return None


def read_actions(path: Path, nlu: NLU) -> dict[str, Action]:
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise NLUError(f"{path}: {error}; write lines like: PauseMusic = 'mpc pause'") from None
    actions = {}
    for intent, given in tables.items():
        if intent not in nlu.intents:
            raise NLUError(f'{path}: there is no intent "{intent}"; use: {", ".join(nlu.intents)}')
        table = given if isinstance(given, dict) else {"run": given}
        run, ask = table.pop("run", None), table.pop("ask", {})
        if not isinstance(run, str):
            raise NLUError(f"{path}: the action for {intent} must be a shell command in quotes")
        if table or not isinstance(ask, dict) or not all(isinstance(q, str) for q in ask.values()):
            raise NLUError(f'{path}: beside {intent}.run, write only {intent}.ask.SLOT = "Which?"')
        if unknown := [slot for slot in ask if slot not in nlu.slots]:
            raise NLUError(f'{path}: there is no slot "{unknown[0]}"; use: {", ".join(nlu.slots)}')
        actions[intent] = Action(run, ask)
    return actions


def act(command: str, result: Result, timeout: float) -> None:
    """Runs `command`. One that fails or hangs is reported, and the loop goes on."""
    values: dict[str, list[str]] = {}
    for slot in result.slots:
        name = re.sub(r"\W", "_", "_".join(filter(None, (slot.name, slot.role))), flags=re.ASCII)
        values.setdefault(f"slot_{name}", []).append(str(slot.value))
        if slot.relative:
            change = "unclear" if slot.change is None else f"{slot.change:+}"
            values.setdefault(f"change_{name}", []).append(change)
    env = os.environ | {name: ", ".join(each) for name, each in values.items()}
    try:
        # The action must not read the utterances that follow.
        subprocess.run(
            command, shell=True, env=env, stdin=subprocess.DEVNULL, timeout=timeout, check=True
        )
    except subprocess.SubprocessError as error:
        print(f"warning: {result.intent}: {error}", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except NLUError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
