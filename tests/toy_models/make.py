"""Trains the toy models in this folder, which most tests load in place of training their own.

python -m tests.toy_models.make           trains them, saves them and exports them
python -m tests.toy_models.make --resave  writes the same weights in today's format
"""

import argparse
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import keras_nlu
from tests.toys import TOY_MODELS, TOY_STUDENT, toy_config, toy_data, write_encoder


def train(encoder):
    config = toy_config(encoder)
    small = keras_nlu.fit(toy_data(), config=config, epochs=300)
    config = replace(config, student=TOY_STUDENT)
    edge = keras_nlu.fit(toy_data(), config=config, epochs=300, teacher=small)
    return {"small": small, "edge": edge}


def write(models, folder):
    for name, nlu in models.items():
        nlu.save(folder / f"{name}.keras")
        nlu.export(folder / f"{name}.tflite")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--resave", action="store_true")
    if parser.parse_args().resave:
        write({path.stem: keras_nlu.load(path) for path in TOY_MODELS.glob("*.keras")}, TOY_MODELS)
    else:
        with TemporaryDirectory() as encoder:
            write_encoder(Path(encoder))
            write(train(encoder), TOY_MODELS)
