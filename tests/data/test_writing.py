import random
from collections import Counter

import pytest
import yaml

from keras_nlu.data import HOME_TRAIN, Dataset, Example, SlotList, Span, load_dataset
from keras_nlu.data.writing import convert, write_dataset
from keras_nlu.errors import NLUError, NLUWarning

WORDS = [
    "on",
    "no",
    "123",
    "Küche",
    "厨房",
    "🎉",
    "#",
    "-",
    ":",
    "a: b",
    '"',
    "\\",
    "(x)",
    "{",
    "|",
]
AWKWARD = ["[", "](", "\n", "\t", "  ", "\u2028", "\ud800", "\0", "\ufeff", "\x85"]


def random_example(generator, words, intents):
    text, spans = "x", []
    for _ in range(generator.randrange(5)):
        text += " " + generator.choice(words)
        if generator.random() < 0.4:
            word = generator.choice(WORDS)
            start = len(text) + 1
            text += f" {word}"
            value, role, group = (
                generator.choice([None, 7, 2.5]),
                *generator.choices([None, "1"], k=2),
            )
            spans.append(Span(generator.choice(WORDS), start, len(text), value, role, group))
    return Example(text, generator.choice(intents), tuple(spans))


@pytest.mark.parametrize("seed", range(20))
def test_json_lines_reads_back_as_the_same_data(tmp_path, seed):
    generator = random.Random(seed)
    dataset = Dataset(
        tuple(random_example(generator, WORDS + AWKWARD, [*WORDS, None]) for _ in range(30)),
        {
            slot: SlotList({"v": tuple(generator.sample(WORDS, 2)), slot: ()}, seed % 2 == 0)
            for slot in generator.sample(WORDS, 3)
        },
        {generator.choice(WORDS): "duration"},
    )
    write_dataset(dataset, tmp_path / "out.jsonl")
    assert load_dataset(tmp_path / "out.jsonl") == dataset


@pytest.mark.parametrize("seed", range(20))
def test_rasa_yaml_reads_back_as_the_same_data(tmp_path, read, seed):
    generator = random.Random(seed)
    words = [*WORDS, "[y].", "a\0", "\ufeff"]
    examples = tuple(random_example(generator, words, WORDS) for _ in range(30))
    lists = {"room": SlotList({"den": (), "living room": ("lounge", "yes")})}
    write_dataset(Dataset(examples, lists), tmp_path / "out.yml")
    again, _ = read(tmp_path / "out.yml")
    assert Counter(again) == Counter(examples)
    assert again.lists == lists


def test_the_bundled_data_survives_both_formats(tmp_path):
    dataset = load_dataset(HOME_TRAIN)
    write_dataset(dataset, tmp_path / "a.jsonl")
    write_dataset(load_dataset(tmp_path / "a.jsonl"), tmp_path / "b.yml")
    assert load_dataset(tmp_path / "b.yml") == dataset


def test_rasa_yaml_has_rasas_layout_and_reports_what_it_loses(tmp_path):
    example = Example("go  NYC 2", "on", (Span("city", 4, 7, "New York"), Span("n", 8, 9)))
    dataset = Dataset((example,), {"city": SlotList({"Oslo": ()}, True)}, {"n": "number"})
    with pytest.warns(NLUWarning) as caught:
        write_dataset(dataset, tmp_path / "out.yml")
    assert yaml.safe_load((tmp_path / "out.yml").read_text())["nlu"] == [
        {"intent": "on", "examples": '- go [NYC]{"entity": "city", "value": "New York"} [2](n)\n'},
        {"lookup": "city", "examples": "- Oslo\n"},
    ]
    for warning, word in zip(caught, ("closed", "types", "whitespace"), strict=True):
        assert word in str(warning.message)


@pytest.mark.parametrize(
    "example",
    [Example("hi"), Example("[a](b)", "A"), Example("a]", "A", (Span("s", 0, 2),))],
)
def test_what_rasa_yaml_would_change_is_refused_and_nothing_is_written(tmp_path, example):
    with pytest.raises(NLUError, match=r"Write a \.jsonl file"):
        write_dataset(Dataset((example,)), tmp_path / "out.yml")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("given", ["data/nlu.yml", "data", "link.yml"])
def test_converting_onto_a_file_that_is_read_is_refused(write, tmp_path, given):
    text = "nlu:\n- intent: A\n  examples: [hi]\nresponses: {utter_a: [{text: ho}]}\n"
    path = write("data/nlu.yml", text)
    (tmp_path / "link.yml").symlink_to(path)
    with pytest.raises(NLUError, match="one of the files that are read"):
        convert(tmp_path / given, path)
    assert path.read_text() == text
