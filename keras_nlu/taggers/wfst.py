"""A word-to-concept transducer, composed with an n-gram model of concepts, on OpenFst.

A concept is a slot's tag or, outside the slots, the word itself.
"""

from collections import Counter
from collections.abc import Sequence
from math import log

import numpy as np
import pynini

from keras_nlu.taggers.kneser_ney import END, START, Context, History, kneser_ney
from keras_nlu.taggers.method import Arrays, Task, byte_array, index_of
from keras_nlu.taggers.sentences import Sentence

_ORDER = 4
_EPSILON, _UNKNOWN, _FIRST_WORD = 0, 1, 2


class Wfst:
    def __init__(self, name: str, settings: int, arrays: Arrays) -> None:
        self._words, self._num_tags = index_of(arrays["words"], _FIRST_WORD), int(arrays["tags"])
        self._lexicon = pynini.Fst.read_from_string(arrays["lexicon"].tobytes())
        self._grammar = pynini.Fst.read_from_string(arrays["grammar"].tobytes())
        parts = (self._lexicon, self._grammar)
        self.weights = sum(fst.num_arcs(state) for fst in parts for state in fst.states())

    @staticmethod
    def train(name: str, settings: int, task: Task) -> Arrays:
        words = np.array(sorted({word for sentence in task.sentences for word in sentence.words}))
        index = index_of(words, _FIRST_WORD)
        rows = [
            [
                (index[word], tag or task.num_tags + index[word])
                for word, tag in zip(sentence.words, tags, strict=True)
            ]
            for sentence, tags in zip(task.sentences, task.tags, strict=True)
        ]
        lexicon = _lexicon(Counter(pair for row in rows for pair in row))
        grammar = _grammar(kneser_ney(([concept for _, concept in row] for row in rows), _ORDER))
        return {
            "words": words,
            "tags": np.array(task.num_tags),
            "lexicon": byte_array(lexicon.write_to_string()),
            "grammar": byte_array(grammar.write_to_string()),
        }

    def tag(self, sentences: Sequence[Sentence]) -> list[list[int]]:
        return list(map(self._tag, sentences))

    def _tag(self, sentence: Sentence) -> list[int]:
        chain = pynini.Fst()
        chain.add_states(len(sentence.words) + 1)
        for state, word in enumerate(sentence.words):
            label = self._words.get(word, _UNKNOWN)
            chain.add_arc(state, pynini.Arc(label, label, 0, state + 1))
        lattice = chain.set_start(0).set_final(len(sentence.words)) @ self._lexicon
        best = pynini.shortestpath(lattice.arcsort("olabel") @ self._grammar).topsort()
        concepts = [arc.olabel for state in best.states() for arc in best.arcs(state)]
        return [c if c < self._num_tags else 0 for c in concepts if c != _EPSILON]


def _lexicon(pairs: Counter[tuple[int, int]]) -> pynini.Fst:
    """Costs are -log P(word | concept). An unknown word may be any concept, at one cost."""
    totals = Counter(concept for _, concept in pairs.elements())
    fst = pynini.Fst()
    state = fst.add_state()
    for (word, concept), count in pairs.items():
        fst.add_arc(state, pynini.Arc(word, concept, -log(count / totals[concept]), state))
    for concept in totals:
        fst.add_arc(state, pynini.Arc(_UNKNOWN, concept, log(len(totals)), state))
    return fst.set_start(state).set_final(state).arcsort("ilabel")


def _grammar(contexts: dict[History, Context]) -> pynini.Fst:
    """A state for each history, with an empty arc on which it backs off."""
    fst = pynini.Fst()
    states = {history: fst.add_state() for history in contexts}
    for history, (chances, back_off) in contexts.items():
        state = states[history]
        if history:
            fst.add_arc(state, pynini.Arc(_EPSILON, _EPSILON, -log(back_off), states[history[1:]]))
        for concept, chance in chances.items():
            if concept == END:
                fst.set_final(state, -log(chance))
            else:
                after = states[(*history, concept)[1 - _ORDER :]]
                fst.add_arc(state, pynini.Arc(concept, concept, -log(chance), after))
    return fst.set_start(states[START,]).arcsort("ilabel")
