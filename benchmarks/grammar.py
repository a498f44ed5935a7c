"""How a model trained on a Home Assistant grammar does on commands that no template matches."""

import json
import tempfile
from pathlib import Path

import hassil

import keras_nlu
from benchmarks import runs
from keras_nlu import Dataset, load_dataset

COMMANDS = Path(__file__).with_name("grammar_commands.yml")

# What Home Assistant would supply when it runs. hassil and the model both get it.
_HOME = {
    "name": ["desk lamp", "ceiling light", "reading lamp", "night light", "porch light"],
    "area": ["kitchen", "living room", "bedroom", "office", "hallway", "bathroom"],
    "floor": ["upstairs", "downstairs"],
}


def main() -> None:
    parser = runs.arguments(__doc__)
    parser.add_argument("--preset", default="small")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--check", action="store_true", help="check the commands; train nothing")
    options = parser.parse_args()
    grammar, commands = options.data / "formats" / "hassil", load_dataset(COMMANDS)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home.yaml")
        home.write_text(json.dumps({"lists": {k: {"values": v} for k, v in _HOME.items()}}))
        files = [*sorted(grammar.glob("*.yaml")), home]
        train = load_dataset(files)
        _check_unmatched(hassil.Intents.from_files(files), train, commands)
        runs.show(examples=len(train), commands=len(commands), matched_by_hassil=0)
        if options.check:
            return
        model = keras_nlu.fit(train, None, options.preset, options.seed, epochs=options.epochs)
        model.export(Path(folder, "model.tflite"))
        nlu = keras_nlu.load(Path(folder, "model.tflite"))
    for rejection, report in (
        ("off", nlu.evaluate(commands, threshold=0.0)),
        ("default", nlu.evaluate(commands)),
    ):
        rejected = sum(outcome.result.intent is None for outcome in report.outcomes)
        runs.show(
            model=options.preset,
            rejection=rejection,
            intent_accuracy=report.intent_accuracy,
            slot_f1=report.slot_f1,
            sentence_accuracy=report.sentence_accuracy,
            rejected=rejected / len(commands),
        )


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


if __name__ == "__main__":
    main()
