"""`keras-nlu`, with a `fit` whose model is a JSON file of what it was given.

It goes on for as long as a file named `hold` exists.
"""

import json
import os
import sys
import time
import weakref
from pathlib import Path

import keras_nlu
from keras_nlu.cli import main, retraining
from keras_nlu.files import replacing

models = weakref.WeakSet()


class Model:
    def __init__(self, facts):
        self.facts, self.cycle = facts, self  # as a Keras model has

    def export(self, path, quantize):
        with replacing(path) as draft:
            draft.write_text(json.dumps(self.facts))
        return f"{path}: exported"


def fit(data, validation, **options):
    print("training", file=sys.stderr, flush=True)
    while Path("hold").exists():
        time.sleep(0.01)
    if any(example.intent == "Unlearnable" for example in data):
        raise keras_nlu.NLUError("there is nothing to learn")
    texts, held_out = ([one.text for one in examples or ()] for examples in (data, validation))
    fit.calls += 1
    model = Model({"texts": texts, "held_out": held_out, "kept": len(models), "call": fit.calls})
    models.add(model)
    return model


if __name__ == "__main__":
    fit.calls, keras_nlu.fit = 0, fit
    retraining.TRAININGS_PER_PROCESS = int(os.environ.get("TRAININGS", 100))
    main()
