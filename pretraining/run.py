"""The two stages of pretraining. Each goes on from what its work folder holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import keras
import numpy as np

from keras_nlu.files import replacing
from keras_nlu.models.shipped import write_shipped
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.config import Config, StudentConfig
from keras_nlu.training.distillation.projected_encoder import ProjectedEncoder
from keras_nlu.training.distillation.size import encoder_arguments
from keras_nlu.training.distillation.vocabulary import teacher_vectors
from keras_nlu.training.loop.batches import Arrays
from pretraining.batches import INPUTS, batches
from pretraining.model import PretrainingModel
from pretraining.sources import Sources, keys
from pretraining.teacher import Teacher
from pretraining.vocabulary import ranked_pieces, tokenizers

_FOR_COMPONENTS = 6_000
_DROPOUT = 0.03


@dataclass(frozen=True)
class Plan:
    shards: int = 9
    steps: int = 250
    """The batches in a shard. Training saves its state after each shard."""
    passes: int = 4
    teacher: str = Config().encoder


def pretrain(folder: Path, held_out: list[str], work: Path, output: Path, plan: Plan) -> None:
    keras.utils.set_random_seed(0)
    teacher = Teacher(plan.teacher)
    characters = teacher.tokenizer.characters
    sources = Sources(folder, characters, keys(held_out, characters))
    pieces = ranked_pieces(teacher.tokenizer, sources.corpus.samples)
    shards = [work / f"shard-{index}.npz" for index in range(plan.shards)]
    _write_shards(shards, sources, teacher, pieces, plan.steps)

    vectors = teacher_vectors(pieces, teacher.tokenizer, teacher.table)
    encoder = ProjectedEncoder(vectors, **encoder_arguments(StudentConfig(dropout=_DROPOUT)))
    model, epochs = PretrainingModel(encoder, sources.corpus.labels), plan.passes * plan.shards
    model.compile_for(epochs * plan.steps)
    backup = keras.callbacks.BackupAndRestore(str(work / "backup"), double_checkpoint=True)
    model.fit(
        _read_shards(shards),
        epochs=epochs,
        steps_per_epoch=plan.steps,
        callbacks=[backup],
        shuffle=False,
        verbose=2,
    )
    write_shipped(output, pieces, encoder.folded(), model)


def _write_shards(
    shards: Sequence[Path], sources: Sources, teacher: Teacher, pieces: list[str], steps: int
) -> None:
    missing = [path for path in shards if not path.exists()]
    if not missing:
        return
    words = [word for sample in sources.corpus.samples for word in sample.words]
    lexicon, random = Lexicon(teacher.tokenizer, teacher.table, words), Random(0)
    samples = sources.samples(lexicon, random)
    teacher.find_components([sample.text for sample in islice(samples, _FOR_COMPONENTS)])
    random.seed(missing[0].name)  # so that a resumed run doesn't repeat the first shards
    made = batches(samples, teacher, tokenizers(pieces, teacher.tokenizer), random)
    for path in missing:
        shard = list(islice(made, steps))
        arrays: dict[str, Any] = {n: np.stack([one[n] for one in shard]) for n in shard[0]}
        with replacing(path) as draft:
            np.savez(draft, **arrays)
        print(f"wrote {path}", flush=True)


def _read_shards(shards: Sequence[Path]) -> Iterator[tuple[Arrays, Arrays]]:
    random = np.random.default_rng(0)
    while True:
        for index in random.permutation(len(shards)):
            with np.load(shards[index]) as file:
                shard = dict(file)
            for step in random.permutation(len(shard["piece_ids"])):
                targets = {name: arrays[step] for name, arrays in shard.items()}
                yield {name: targets.pop(name) for name in INPUTS}, targets
