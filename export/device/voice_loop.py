"""Acts on what a speech recogniser hears, one utterance a line on stdin.

    RECOGNISER | python voice_loop.py demo.tflite actions.toml

An action is a shell command. Slots reach it only as environment variables, `slot_NAME`, so nothing
that is said can become a command.
"""

import argparse
import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Collection
from pathlib import Path

import keras_nlu
from keras_nlu import NLUError, Result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", type=Path, help="a .tflite model")
    parser.add_argument("actions", type=Path, help="a TOML file with a command for each intent")
    parser.add_argument("--confidence", type=float, default=0.5, help="the least to act on")
    parser.add_argument("--timeout", type=float, default=10.0, help="seconds for each action")
    options = parser.parse_args()
    nlu = keras_nlu.load(options.model)
    actions = read_actions(options.actions, nlu.intents)
    for line in sys.stdin.buffer:
        result = nlu.parse(line.decode(errors="replace").strip())
        if result.intent is None:
            continue  # silence, or talk that wasn't meant for the device
        if result.confidence < options.confidence or result.truncated:
            print("Sorry, please say that again.", flush=True)
        elif result.intent not in actions:
            print("Sorry, I can't do that.", flush=True)
        else:
            act(actions[result.intent], result, options.timeout)


def read_actions(path: Path, intents: Collection[str]) -> dict[str, str]:
    try:
        actions = tomllib.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise NLUError(f"{path}: {error}; write lines like: PauseMusic = 'mpc pause'") from None
    for intent, command in actions.items():
        if intent not in intents:
            raise NLUError(f'{path}: there is no intent "{intent}"; use: {", ".join(intents)}')
        if not isinstance(command, str):
            raise NLUError(f"{path}: the action for {intent} must be a shell command in quotes")
    return actions


def act(command: str, result: Result, timeout: float) -> None:
    """Runs `command`. One that fails or hangs is reported, and the loop goes on."""
    values: dict[str, list[str]] = {}
    for slot in result.slots:
        name = "_".join(filter(None, ("slot", slot.name, slot.role)))
        values.setdefault(re.sub(r"\W", "_", name, flags=re.ASCII), []).append(str(slot.value))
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
