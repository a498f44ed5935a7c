import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keras_nlu.data import Example, Span
from keras_nlu.data.formats.common.marks import parse_marks
from keras_nlu.data.notes import Notes
from keras_nlu.errors import NLUError

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def parse(marked, notes=None):
    return parse_marks(marked, "Intent", "nlu.yml:41", notes or Notes())


@pytest.mark.parametrize(
    ("marked", "text", "slots"),
    [
        ("heat to [21](temp)c", "heat to 21c", [Span("temp", 8, 10)]),
        ("ring [Noor](who)'s phone", "ring Noor's phone", [Span("who", 5, 9)]),
        ("🎉 play [jazz](genre)", "🎉 play jazz", [Span("genre", 7, 11)]),
        ("打开[厨房](room)的灯", "打开厨房的灯", [Span("room", 2, 4)]),
        ("[Yorkshire](a) [York](b)", "Yorkshire York", [Span("a", 0, 9), Span("b", 10, 14)]),
        ("  play \t[ hip  hop ](genre)  now ", "play hip hop now", [Span("genre", 5, 12)]),
        ("[NYC](city:New York (NY))", "NYC", [Span("city", 0, 3, "New York (NY)")]),
        ("[noon](time:12:00) (sharp)", "noon (sharp)", [Span("time", 0, 4, "12:00")]),
        ("[Oslo](city:Oslo)", "Oslo", [Span("city", 0, 4)]),
        ('[Oslo]("city")', "Oslo", [Span("city", 0, 4)]),
        ('[Oslo] {"entity": "city"}', "Oslo", [Span("city", 0, 4)]),
        ('[Oslo][{"entity": "city"}]', "Oslo", [Span("city", 0, 4)]),
        ('[x]{"entity": "a", "value": "}[y](b)"}!', "x!", [Span("a", 0, 1, "}[y](b)")]),
        (
            '[two]{"entity": "n", "value": 2, "role": " adults", "group": 1}',
            "two",
            [Span("n", 0, 3, 2, "adults", "1")],
        ),
    ],
)
def test_marks_become_spans(marked, text, slots):
    assert parse(marked) == Example(text, "Intent", tuple(slots))


@pytest.mark.parametrize(
    ("marked", "problem"),
    [
        ("turn on the [kitchen(room) light", 'the slot "room" has no closing bracket'),
        ('[kitchen{"entity": "room"} [light](device)', 'the slot "room" has no closing bracket'),
        ("the kitchen](room) light", "has no .marked text."),
        ("[the [kitchen](room) light](device)", "can't nest"),
        ("[kitchen](room [light](device)", "no closing round bracket"),
        ("[kitchen]()", "names no slot"),
        ("on [ ](room)", "no text"),
        ("[kitchen]{'entity': 'room'}", "not valid JSON"),
        ('[kitchen]{"role": "to"}', "names no slot"),
        ('[kitchen]{"entity": "room", "vlaue": "k"}', 'Write "value"'),
    ],
)
def test_a_broken_mark_is_refused_with_its_place(marked, problem):
    with pytest.raises(NLUError, match=f"^nlu.yml:41: .*{problem}"):
        parse(marked)


def test_brackets_with_no_slot_stay_in_the_text_and_are_reported():
    notes = Notes()
    example = parse("[cough] play [jazz](genre)", notes)
    assert example == Example("[cough] play jazz", "Intent", (Span("genre", 13, 17),))
    assert "read as text" in notes.messages()[0]


@pytest.mark.parametrize(
    ("marked", "text", "slots", "problem"),
    [
        ("[kitchen] (room)", "[kitchen] (room)", (), "a space parts"),
        ('[den][{"entity": "a"}, {"entity": "b"}]', "den", (Span("a", 0, 3),), "only the first"),
    ],
)
def test_an_odd_mark_gives_a_warning(marked, text, slots, problem):
    notes = Notes()
    assert parse(marked, notes) == Example(text, "Intent", slots)
    [warning] = notes.messages()
    assert warning.startswith("nlu.yml:41: ") and problem in warning


words = st.text(
    st.characters(exclude_categories=("Z", "Cc"), exclude_characters="[]{"), min_size=1, max_size=6
)
phrases = st.lists(words, min_size=1, max_size=3).map(" ".join)
labels = st.sampled_from([None, "(a)", "(a:v)", '{"entity": "a"}'])


@seeded
@given(st.lists(st.tuples(st.sampled_from(["", " "]), phrases, labels), min_size=1, max_size=6))
def test_offsets_are_those_of_the_text_without_its_marks(parts):
    marked, text, offsets = "go", "go", []
    for gap, phrase, label in parts:
        marked += gap + (f"[{phrase}]{label}" if label else phrase)
        text += gap + phrase
        if label:
            offsets.append((len(text) - len(phrase), len(text)))
    example = parse(marked)
    assert example.text == text
    assert [(span.start, span.end) for span in example.slots] == offsets


fragments = st.sampled_from(
    [*'[](){}:", \t', "a", "é🎵", "[b]", "[ c ](d)", "(e)", '{"entity":"f"}', '"entity"', "[{", "1"]
)


@seeded
@given(st.lists(fragments, max_size=10).map("".join))
def test_any_text_gives_spans_that_were_marked_or_an_nlu_error(marked):
    try:
        example = parse(marked)
    except NLUError:
        return
    for span in example.slots:
        found = example.text[span.start : span.end]
        assert found == found.strip() != ""
        assert "".join(f"[{found}]".split()) in "".join(marked.split())
