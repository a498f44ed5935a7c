import random

import pytest
from seqeval import metrics as seqeval

from keras_nlu import Example, Result, Slot, Span
from keras_nlu.evaluation import score


def result(intent, spans=()):
    slots = tuple(Slot(s.name, "", "", s.start, s.end, 1.0, s.role) for s in spans)
    return Result("", intent, 1.0 if intent else 0.0, 1.0, slots, (), False)


@pytest.mark.parametrize("seed", range(5))
def test_span_scores_equal_seqevals(seed):
    choices = random.Random(seed).choices
    gold, guess = ([choices(["O", "O", "B-a", "I-a", "B-b"], k=4) for _ in range(80)] for _ in "gg")

    def spans(tags):
        entities = seqeval.sequence_labeling.get_entities(tags)
        return tuple(Span(name, first, last + 1) for name, first, last in entities)

    report = score(
        [Example("", "A", spans(t)) for t in gold], [result("A", spans(t)) for t in guess]
    )
    assert report.slot_f1 == pytest.approx(seqeval.f1_score(gold, guess))
    assert report.slot_precision == pytest.approx(seqeval.precision_score(gold, guess))
    assert report.slot_recall == pytest.approx(seqeval.recall_score(gold, guess))


def test_a_sentence_needs_its_intent_slots_and_roles_right():
    to, origin = (Span("city", 0, 4, role="to"),), (Span("city", 0, 4, role="from"),)
    examples = [Example("", "A", to)] * 3 + [Example("", "NeverSeen"), Example("", "oos")]
    results = [result("A", to), result("A", origin), result("B", to), result("A"), result(None)]
    report = score(examples, results)
    assert (report.intent_accuracy, report.sentence_accuracy) == (3 / 5, 2 / 5)
