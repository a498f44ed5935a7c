"""The stages of `fit`, in order. They are the same for every preset."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import keras

from keras_nlu.evaluation import is_right
from keras_nlu.models import JointModel
from keras_nlu.models.keras_file import compile_fresh
from keras_nlu.models.network import KerasNetwork
from keras_nlu.runtime.parser import Parser
from keras_nlu.training.assets.origin import origin_of
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.augmentation.negatives import shipped_negatives
from keras_nlu.training.augmentation.stream import Stream
from keras_nlu.training.calibration.confidence import Parses, calibrated, for_topics, parses_of
from keras_nlu.training.calibration.keywords import fit_keywords, keywords_per_intent
from keras_nlu.training.calibration.mending import mend_heads
from keras_nlu.training.calibration.recall import warn_about_unlearned
from keras_nlu.training.calibration.scope import fit_scope, move_vectors, read_generated
from keras_nlu.training.config import Config
from keras_nlu.training.corpus import Sample
from keras_nlu.training.distillation.lessons import with_lessons
from keras_nlu.training.distillation.teacher import Teacher
from keras_nlu.training.inputs import Job
from keras_nlu.training.loop.backup import remove_backups
from keras_nlu.training.loop.feed import Feed
from keras_nlu.training.loop.schedule import Schedule
from keras_nlu.training.loop.trainer import run, with_transitions
from keras_nlu.training.starts import Start, start_of, suits_shipped
from keras_nlu.training.suitability import warn_about_fit
from keras_nlu.training.targets import Instance, PieceTargets, WordTargets
from keras_nlu.training.warm_start import WholeRun, remember, run_before

_PROBES = 200


class _Trained(NamedTuple):
    parser: Parser
    model: JointModel
    training: Parses


def train(job: Job, given: Parser | None) -> tuple[Parser, JointModel]:
    """`given` is the teacher that the user passed, if any."""
    if given is None and (last := run_before(job)) and (warm := _warm(job, last)):
        warn_about_unlearned(warm.training, warm.parser.bundle.threshold)
        return warm.parser, warm.model
    if given is not None:
        warn_about_fit(job.corpus, given.bundle.tokenizer, "the teacher's")
    elif _needs_teacher(job):
        # The user's callbacks, and the CRF, are for the model that they get back.
        config = replace(job.config, crf=False, student=None)
        given, *_ = _train(replace(job, callbacks=(), config=config, unlabelled=()), None)
    parser, model, training = _train(job, Teacher(given, job.corpus.labels) if given else None)
    warn_about_unlearned(training, parser.bundle.threshold)
    remove_backups(job)
    if given is None and job.config.recipe != "paper":
        remember(WholeRun(job, parser.bundle, model))
    return parser, model


def _needs_teacher(job: Job) -> bool:
    """The default teacher has nothing to add to what the shipped encoder learned from it."""
    config = job.config
    if config.student is None or not config.distils:
        return False
    is_default = config.encoder == Config.encoder and not job.unlabelled
    return not (is_default and suits_shipped(job, config.student))


def _train(job: Job, teacher: Teacher | None) -> _Trained:
    keras.utils.set_random_seed(job.seed)
    model, bundle, recipe, _ = start = start_of(job, teacher)
    stream = _stream(job, start)
    targets: Callable[[Sample, Random], Instance] = PieceTargets(bundle, job.classes)
    if not recipe.is_paper:
        targets = words = WordTargets(bundle, recipe, stream.values.novelty, job.classes)

    shortest = Schedule.of(job, recipe)

    def instances(schedule: Schedule, random: Random) -> Iterator[Instance]:
        """What is added to a run is for the examples, so it has no more near misses."""
        passes = schedule.utterances / len(job.corpus.dataset)
        samples = stream.samples(random, passes, extras=shortest.total / schedule.total)
        return (targets(sample, random) for sample in samples)

    feed = Feed(model, bundle.tokenizer, instances(shortest, Random(job.seed)), job, recipe)
    schedule = Schedule.of(job, recipe, feed.mistakes, len(job.corpus.labels.slots))
    more = instances(schedule, Random(f"{job.seed} more"))
    if teacher is not None:
        feed.go_on_with(with_lessons(more, job, teacher, stream, words, schedule.utterances))
    elif not recipe.is_paper:
        feed.go_on_with(more)
    run(model, bundle, feed.batches(schedule.total), feed.layout, job, recipe, schedule)
    return _finished(job, _plain(job, start), stream)


def _warm(job: Job, last: WholeRun) -> _Trained | None:
    """`None` if the model changes its shape, or an added example stays unlearned."""
    if keywords_per_intent(job) != last.model.keywords_per_intent:
        return None
    start = start_of(job, None)
    stream, plain, added = _stream(job, start), _plain(job, start), last.added(job.corpus)
    last.restore(plain.model, plain.bundle)
    trained = _finished(job, plain, stream, added)
    old = set(last.inputs.corpus.dataset)
    new = [example for example in job.corpus.dataset if example not in old]
    return trained if all(is_right(e, trained.parser.parse(e.text)) for e in new) else None


def _plain(job: Job, start: Start) -> Start:
    """With a float32 copy of the model, without what only training needs."""
    encoder = start.model.encoder.folded() if job.config.student else None
    keywords = keywords_per_intent(job)
    return start._replace(model=start.model.twin(encoder, keywords))


def _stream(job: Job, start: Start) -> Stream:
    corpus, tokenizer, augment = job.corpus, start.bundle.tokenizer, job.config.augment
    lexicon = Lexicon(*start.vocabulary, (w for sample in corpus.samples for w in sample.words))
    network = KerasNetwork(start.model)
    negatives = shipped_negatives(corpus.samples, tokenizer, network) if augment else []
    rates = start.recipe.augmentation.for_size(len(corpus.samples))
    return Stream(corpus, job.types, tokenizer.characters, lexicon, negatives, rates, augment)


def _finished(job: Job, trained: Start, stream: Stream, added: Sequence[Sample] = ()) -> _Trained:
    """Sets what follows from the trained weights: the vectors, threshold and confidences.

    With `added`, the model has been finished before, for the other examples.
    """
    (model, bundle, recipe, _), random, config = trained, Random(job.seed), job.config
    compile_fresh(model, config.learning_rate, config.weight_decay, config.gamma)
    network = KerasNetwork(model)
    bundle = with_transitions(bundle, model)
    if model.keywords is not None:
        fit_keywords(model.keywords, job, bundle.tokenizer, stream.topic_share)
    generated = read_generated(network, bundle, stream, random)
    if added:
        move_vectors(model, generated, added)
    else:
        fit_scope(model, generated, stream, recipe)
    if not recipe.is_paper:
        mend_heads(network, bundle, job.corpus, generated.inside + generated.outside)
    bundle = replace(bundle, probes=_probes(job, stream, random), origin=origin_of(job))
    raw = Parser(bundle, network)
    training = parses_of(raw, job.corpus.dataset)
    validation = parses_of(raw, job.validation or ())
    bundle = calibrated(bundle, recipe, training, validation, job.corpus.scarcity)
    return _Trained(Parser(for_topics(bundle, stream.topic_share), network), model, training)


def _probes(job: Job, stream: Stream, random: Random) -> list[str]:
    """Validation texts or, without them, fresh variations of the examples."""
    if job.validation is not None:
        texts = [example.text for example in job.validation]
    else:
        known = {sample.text for sample in job.corpus.samples}
        chosen = random.choices(job.corpus.samples, k=2 * _PROBES)
        varied = dict.fromkeys(stream.vary(sample, random).text for sample in chosen)
        texts = [text for text in varied if text not in known] or list(varied)
    return random.sample(texts, min(len(texts), _PROBES))
