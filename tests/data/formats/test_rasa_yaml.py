import warnings

import pytest

from keras_nlu.data import Example, SlotList, Span, load_dataset
from keras_nlu.errors import NLUError, NLUWarning

pytestmark = pytest.mark.filterwarnings("error::keras_nlu.errors.NLUWarning")

NLU = """\
version: "3.1"
nlu:
- intent: Light
  examples: |
    - light the [Lounge](room)
    # A comment.
    - light the [attic](room)
- intent: Fly
  examples:
  - text: |
      to [NYC]{"entity": "city", "value": "New York", "role": "to"}
  - from [nyc](city)
"""
LISTS = """\
nlu:
- lookup: room
  examples: |
    - attic
    - lounge
- synonym: living room
  examples: |
    - lounge
    - front room
"""


@pytest.fixture
def load(tmp_path):
    def load(*texts):
        paths = [tmp_path / f"nlu{number or ''}.yml" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode())
        return load_dataset(paths)

    return load


def test_both_layouts_of_examples_are_read_with_their_lines(load):
    dataset = load(NLU)
    assert list(dataset) == [
        Example("light the Lounge", "Light", (Span("room", 10, 16),)),
        Example("light the attic", "Light", (Span("room", 10, 15),)),
        Example("to NYC", "Fly", (Span("city", 3, 6, "New York", role="to"),)),
        Example("from nyc", "Fly", (Span("city", 5, 8, "New York"),)),
    ]
    assert [example.origin.split("nlu.yml:")[1] for example in dataset] == ["5", "7", "11", "12"]


def test_synonyms_and_lookups_find_their_slot_across_files(load):
    dataset = load(LISTS, NLU)
    assert dataset.lists == {
        "room": SlotList({"attic": (), "living room": ("lounge", "front room")}),
        "city": SlotList({"New York": ("NYC",)}),
    }
    assert [example.slots[0].value for example in dataset[:2]] == ["living room", None]


def test_a_value_in_a_mark_stays_with_its_slot(load):
    dataset = load("nlu:\n- intent: A\n  examples: |\n    - [may](month:5) [may](contact)\n")
    assert [span.value for span in dataset[0].slots] == ["5", None]


@pytest.mark.parametrize("name", ["on", "no", "123", "1.50", "null", "faq/hours"])
def test_names_and_examples_stay_text(load, name):
    assert list(load(f"nlu:\n- intent: {name}\n  examples:\n  - {name}\n")) == [Example(name, name)]


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace(")\n", ")  \n").replace("light the ", "  light   the\t"),
        lambda text: text.replace("- intent: Fly", "---\nnlu:\n- intent: Fly"),
    ],
)
def test_spacing_and_line_ends_change_nothing(load, respell):
    assert load(respell(NLU)) == load(NLU)


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ("stories:\n- story: a\n- story: b\n", 'nlu.yml:13: the key "stories" is not used'),
        ("- regex: a\n- regex: b\n", "nlu.yml:13: the regex"),
        ("- intent: B\n  examples: |\n    - b\n    c\n", "nlu.yml:16: each line under"),
        ("- intent: B\n  examples: |\n    - b\n    -\n", "nlu.yml:16: the text is empty"),
        ("- story: a\n  steps: []\n", 'nlu.yml:13: the item "story" is not used'),
        ("  - où est le vol #7\n", 'nlu.yml:13: YAML reads "#7" as a comment'),
        ("  - text: gate # 7\n", 'nlu.yml:13: YAML reads "# 7" as a comment'),
        ("  - text: up\n    metadata: {mood: calm}\n", 'nlu.yml:14: the key "metadata"'),
        ("- intent: Idle\n  examples: |\n", 'the intent "Idle" has no examples'),
        ("- synonym: red\n  examples: |\n    - ruby\n", 'synonyms of "red" are not used'),
        ("- lookup: rooms\n  examples: |\n    - den\n", '"rooms" is named after no slot'),
        ("  - in [NYC](city:York)\n", '"NYC" means "York" here and "New York" at'),
    ],
)
def test_what_is_not_used_is_reported_once(load, extra, message):
    with pytest.warns(NLUWarning) as caught:
        load(NLU + extra)
    assert len(caught) == 1
    assert message in str(caught[0].message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (NLU.replace("[attic]", "[attic"), 'nlu.yml:7: the slot "room" has no closing bracket'),
        ("nlu:\n- intent: A\n  examples: |\n    a\n    b\n", 'nlu.yml:4: .* must start with "- "'),
        (NLU.replace("examples: |", "examples: >"), 'nlu.yml:4: write "examples: [|]"'),
        (NLU.replace("examples: |", "exampels: |"), 'nlu.yml:4: .*Write "examples"'),
        (NLU.replace("intent: Fly", "intnet: Fly"), 'nlu.yml:8: .*"intnet"'),
        (NLU.replace("intent: Fly", "intent:"), "nlu.yml:8: the intent has no name"),
        (NLU.replace("- intent: Fly", "  intent: Fly"), 'nlu.yml:8: the key "intent" is repeated'),
        (NLU.replace("from [nyc]", "note: [nyc]").replace("(city)", ""), "nlu.yml:12: .*quotes"),
        (NLU.replace("from [nyc]", "[nyc]"), "nlu.yml:12: this is not valid YAML"),
        (NLU.replace("  - from", "\t- from"), "Replace the tab on line 12"),
        (NLU.replace("version: ", "version:\xa0"), "Replace the no-break space on line 1"),
        (NLU.replace("attic", "é\0"), r"nlu.yml:7: .*U\+0000"),
        ("- intent: Fly\n", "nlu.yml:1: this is not Rasa's layout"),
        ("nlu:\n  intent: Fly\n", 'nlu.yml:1: "nlu" must be a list'),
        ("stories: []\n", 'no examples.*"stories" is not used'),
        ("# Nothing yet.\n", "nlu.yml: there are no examples"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_fault_names_its_line(load, text, message):
    with pytest.raises(NLUError, match=message):
        load(text)


def test_a_hash_in_quotes_or_a_block_and_a_plain_comment_give_no_warning(load):
    more = '  - "gate #1" # checked\n- intent: B # new\n  examples: |\n    - gate #2\n'
    assert [example.text for example in load(NLU + more)[-2:]] == ["gate #1", "gate #2"]


def test_an_alias_repeats_its_anchor(load):
    dataset = load("nlu:\n- {intent: A, examples: &same [hi]}\n- {intent: B, examples: *same}\n")
    assert list(dataset) == [Example("hi", "A"), Example("hi", "B")]


def test_an_alias_bomb_is_refused(load):
    levels = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(30)]
    with pytest.raises(NLUError, match="aliases add more than"):
        load("a0: &a0 x\n" + "".join(levels))


def test_an_alias_to_itself_is_refused(load):
    with pytest.raises(NLUError, match="no finished anchor"):
        load("nlu: &loop [*loop]\n")


@pytest.mark.parametrize("level", ["[\n ", "- "])
def test_deep_nesting_is_refused(load, level):
    with pytest.raises(NLUError, match="nested more than 50 levels"):
        load("nlu:\n " + level * 200_000)


def test_a_python_tag_runs_nothing(load, tmp_path):
    made = tmp_path / "made"
    with warnings.catch_warnings(action="ignore"):
        load(NLU + f"x: !!python/object/apply:os.mkdir ['{made}']\n")
    assert not made.exists()
