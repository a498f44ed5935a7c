"""The stages of pretraining. Each goes on from what its work folder holds."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import keras
import numpy as np

from keras_nlu.files import replacing
from keras_nlu.models.low_rank import Update
from keras_nlu.models.shipped import UPDATE, WEIGHTS, write_shipped
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.compact.projected_encoder import ProjectedEncoder
from keras_nlu.training.compact.size import encoder_arguments
from keras_nlu.training.compact.vocabulary import teacher_vectors
from keras_nlu.training.config import Config, StudentConfig
from keras_nlu.training.loop.batches import Arrays
from pretraining.assistant import Assistant
from pretraining.batches import INPUTS, batches
from pretraining.corpora import Corpora
from pretraining.model import PretrainingModel
from pretraining.practice import practise
from pretraining.rehearsal import rehearse
from pretraining.sources import Sources
from pretraining.teacher import Teacher
from pretraining.vocabulary import ranked_pieces, tokenizers

_FOR_COMPONENTS = 6_000
_PRACTISED = ("clinc150.jsonl.gz", "hwu64.jsonl.gz", "topv2.jsonl.gz")


@dataclass(frozen=True)
class Plan:
    episodes: int = 1200
    rehearsal_steps: int = 3000
    shards: int = 12
    steps: int = 250
    """The batches in a shard. Training saves its state after each shard."""
    passes: int = 7
    teacher: str = Config().encoder


def pretrain(corpora: Corpora, work: Path, output: Path, plan: Plan) -> None:
    """Writes the compact encoder and the teacher's update to the folder `output`."""
    keras.utils.set_random_seed(0)
    practice, rehearsal = work / "practice.npz", work / "rehearsal.npz"
    if not practice.exists():
        public = [Assistant.public(corpora.public(file)) for file in _PRACTISED]
        practise(plan.teacher, corpora.written(), public, plan.episodes, work).write(practice)
    update, sources = Update.read(practice), Sources(corpora)
    teacher = Teacher(plan.teacher, update)
    lexicon = Lexicon(teacher.tokenizer, teacher.table, sources.words())
    if not rehearsal.exists():
        exercises = sources.samples(lexicon, Random("rehearsal"))
        rehearse(plan.teacher, update, exercises, plan.rehearsal_steps, work).write(rehearsal)
    pieces = ranked_pieces(teacher.tokenizer, sources.words())
    shards = [work / f"shard-{index}.npz" for index in range(plan.shards)]
    _write_shards(shards, sources, lexicon, teacher, pieces, plan.steps)

    vectors = teacher_vectors(pieces, teacher.tokenizer, teacher.table)
    encoder = ProjectedEncoder(vectors, **encoder_arguments(StudentConfig(dropout=0.0)))
    model = PretrainingModel(encoder, sources.num_intents, sources.num_slots)
    epochs = plan.passes * plan.shards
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
    write_shipped(output / WEIGHTS.name, pieces, encoder.folded(), model.shared_layers())
    shutil.copyfile(rehearsal, output / UPDATE.name)


def _write_shards(
    shards: Sequence[Path],
    sources: Sources,
    lexicon: Lexicon,
    teacher: Teacher,
    pieces: list[str],
    steps: int,
) -> None:
    missing = [path for path in shards if not path.exists()]
    if not missing:
        return
    random = Random(0)
    samples = sources.samples(lexicon, random)
    teacher.find_components([one.sample.text for one in islice(samples, _FOR_COMPONENTS)])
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
