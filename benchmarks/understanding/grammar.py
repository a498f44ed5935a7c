"""Home Assistant's grammar, and commands that none of its templates matches."""

import json
import tempfile
from pathlib import Path

import hassil

from keras_nlu import Dataset, load_dataset

_COMMANDS = Path(__file__).with_name("grammar_commands.yml")

# What Home Assistant would supply when it runs. hassil and the model both get it.
_HOME = {
    "name": ["desk lamp", "ceiling light", "reading lamp", "night light", "porch light"],
    "area": ["kitchen", "living room", "bedroom", "office", "hallway", "bathroom"],
    "floor": ["upstairs", "downstairs"],
}


def examples_and_commands(data: Path) -> tuple[Dataset, Dataset]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home.yaml")
        home.write_text(json.dumps({"lists": {k: {"values": v} for k, v in _HOME.items()}}))
        files = [*sorted((data / "formats" / "hassil").glob("*.yaml")), home]
        train, commands = load_dataset(files), load_dataset(_COMMANDS)
        _check_unmatched(hassil.Intents.from_files(files), train, commands)
    return train, commands


def _check_unmatched(grammar: hassil.Intents, train: Dataset, commands: Dataset) -> None:
    def matches(text: str) -> bool:
        context = {"domain": "light", "area": "kitchen"}
        return hassil.recognize(text, grammar, intent_context=context) is not None

    # If hassil matched nothing at all, its silence on the commands would prove nothing.
    sample = train[:: len(train) // 20]
    if 10 * sum(matches(example.text) for example in sample) < 9 * len(sample):
        raise SystemExit("hassil doesn't match the examples that were drawn from its own grammar")
    if matched := [command.text for command in commands if matches(command.text)]:
        raise SystemExit(f"The templates match these commands: {matched}")
