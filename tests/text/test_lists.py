import pytest
from hypothesis import given
from hypothesis import strategies as st

from keras_nlu import NLUWarning
from keras_nlu.text.list_reading import read_list
from keras_nlu.text.lists import Entries, Lists
from keras_nlu.text.unicode import build_characters

PHRASES = st.lists(st.sampled_from("abc"), min_size=1, max_size=3).map(" ".join)


@given(st.lists(st.sets(PHRASES), max_size=3), st.lists(st.sampled_from("abcd"), max_size=9))
def test_matches_are_each_lists_leftmost_longest(lists, words):
    expected = []
    for index, phrases in enumerate(lists):
        start = 0
        while start < len(words):
            ends = [
                e for e in range(start + 1, len(words) + 1) if " ".join(words[start:e]) in phrases
            ]
            expected += [(index, start, ends[-1])] if ends else []
            start = ends[-1] if ends else start + 1
    entries = {str(index): Entries(seen=sorted(phrases)) for index, phrases in enumerate(lists)}
    assert sorted(match[:3] for match in Lists(entries).match(words)) == expected


def test_a_values_own_spelling_wins_over_a_synonym():
    values = {"Den": [], "Living-room": ["lounge", "DEN", " "]}
    with pytest.warns(
        NLUWarning, match='"DEN" stands for "Living-room" and "Den", and gives "Den"'
    ):
        phrases, _ = read_list("room", values, build_characters(), None)
    assert phrases == {"den": "Den", "living - room": "Living-room", "lounge": "Living-room"}
