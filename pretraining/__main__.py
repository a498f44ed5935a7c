"""Makes the shipped weights. After an interruption, the same command goes on."""

import argparse
import warnings
from pathlib import Path

from keras_nlu import NLUWarning
from keras_nlu.framework import import_keras
from pretraining.corpora import Corpora
from pretraining.held_out import held_out_texts


def main() -> None:
    import_keras("pretraining")
    from keras_nlu.models.shipped import WEIGHTS
    from pretraining.run import Plan, pretrain

    parser = argparse.ArgumentParser(prog="python -m pretraining", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the public corpora")
    parser.add_argument("--work", type=Path, default=Path("build/pretraining"))
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS.parent, help="a folder")
    parser.add_argument("--episodes", type=int, default=Plan.episodes)
    parser.add_argument("--rehearsal-steps", type=int, default=Plan.rehearsal_steps)
    parser.add_argument("--shards", type=int, default=Plan.shards)
    parser.add_argument("--passes", type=int, default=Plan.passes)
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    warnings.simplefilter("ignore", NLUWarning)  # they are advice on how to write examples
    plan = Plan(options.episodes, options.rehearsal_steps, options.shards, passes=options.passes)
    corpora = Corpora(options.data / "pretraining", held_out_texts(options.data))
    pretrain(corpora, options.work, options.output, plan)


if __name__ == "__main__":
    main()
