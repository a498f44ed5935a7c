import json

import pytest

from keras_nlu.data import Example, Span, load_dataset
from keras_nlu.data.writing import write_dataset
from keras_nlu.errors import NLUError

EXAMPLES = [
    Example("at 7:30 pm", "Wake", (Span("time", 3, 10),)),
    Example("# eggs rice", "Add", (Span("item", 2, 6), Span("item", 7, 11))),
]
WAKE, ADD = "at O\n7:30 B-time\npm I-time\n", "# O\neggs B-item\nrice B-item\n"
NUMBERED = (
    "# id = 1\n# intent = Wake\n1\tat\tWake\tO\n2\t7:30\tWake\tB-time\n3\tpm\tWake\tE-time\n\n"
    "# intent: Add\n1\t#\tAdd\tO\n2\teggs\tAdd\tS-item\n3\trice\tAdd\tS-item\n"
)
WORD_TAG = "at:O 7:30:B-time pm:I-time <=> Wake\n#:O eggs:B-item rice:B-item <=> Add\n"


@pytest.mark.parametrize(
    "text", [f"{WAKE}Wake\n\n{ADD}Add", f"Wake\n{WAKE}\n\nAdd\n{ADD}", NUMBERED, WORD_TAG]
)
@pytest.mark.parametrize(
    "respell", [str, lambda text: "\ufeff" + text.replace(" ", "  ").replace("\n", " \r\n")]
)
def test_each_tagged_layout_gives_the_same_examples(write, read, text, respell):
    assert list(read(write("train.txt", respell(text)))[0]) == EXAMPLES


def test_conll_takes_its_intents_from_a_labels_file_or_has_none(write, read):
    path = write("train.conll.txt", f"-DOCSTART- O\n\n{WAKE}\n{ADD}")
    assert [example.intent for example in read(path)[0]] == [None, None]
    write("train.utterance.labels.txt", "Wake\nAdd\n")
    assert list(read(path)[0]) == EXAMPLES
    write("train.utterance.labels.txt", "Wake\n")
    with pytest.raises(NLUError, match=r"has 1 intents, but .* has 2 utterances"):
        load_dataset(path)


def test_a_slot_that_has_ended_is_not_continued(write, slots):
    [example] = load_dataset(write("a.conll", "a B-x\nb E-x\nc I-x\nd S-x\ne E-x\n"))
    assert [text for _, text in slots(example)] == ["a b", "c", "d", "e"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{WAKE}\n{ADD}beans\n", ':1: this utterance has no intent line, .* has "beans"'),
        (WAKE + "now\nplease O\n", ":4: this line must have 2 columns"),
        (WAKE + "new york B-city\n", ":4: this line must have 2 columns"),
        (WAKE + "now time\n", ':4: the tag "time" of "now" is malformed'),
        (f"{WAKE}\nWake\n", ':5: the intent "Wake" has no tokens'),
        (WORD_TAG + "stop <=> Stop\n", ":3: write each line as"),
        (WORD_TAG + "stop:O\n", ":3: write each line as"),
    ],
)
def test_a_fault_names_its_line(write, text, message):
    with pytest.raises(NLUError, match=f"train{message}"):
        load_dataset(write("train", text))


def massive(*rows):
    keys = ("partition", "intent", "utt", "annot_utt")
    return "".join(json.dumps(dict(zip(keys, row, strict=True))) + "\n" for row in rows)


def test_massive_keeps_its_partitions_apart(write, read):
    text = massive(
        ("test", "Light", "打开厨房的灯", "打开 [room : 厨房] 的灯"),
        ("train", "Wake", "at 7:30 pm", "at [time : 7:30 pm]"),
    )
    path = write("xx-XX.jsonl", text)
    dataset, [warning] = read(path)
    assert list(dataset) == EXAMPLES[:1]
    assert '"xx-XX.jsonl#test"' in warning
    [example] = load_dataset(f"{path}#test")
    assert example == Example("打开厨房的灯", "Light", (Span("room", 2, 4),))
    with pytest.raises(NLUError, match='no split "dev"'):
        load_dataset(f"{path}#dev")


def test_a_broken_massive_mark_is_refused(write):
    with pytest.raises(NLUError, match=":1: a mark is malformed"):
        load_dataset(write("a.jsonl", massive(("train", "Wake", "at six", "at [time six]"))))


def test_a_clinc_split_has_its_out_of_scope_examples(write, read):
    splits = {"oos_train": [["sing", "oos"]], "train": [["hi", "A"]], "val": [["yo", "A"]]}
    path = write("data_full.json", splits)
    dataset, _ = read(path)
    assert list(dataset) == [Example("hi", "A"), Example("sing", "oos")]
    assert [example.origin for example in dataset] == [f"{path}:9", f"{path}:3"]
    assert list(load_dataset(f"{path}#val")) == [Example("yo", "A")]


def test_conll_columns_come_from_the_file_or_beside_it_and_survive_json_lines(write, tmp_path):
    inside = load_dataset(write("a.conll", "star NN star B-title\nwars NNS war I-title\n"))
    assert inside[0].columns == (("NN", "star"), ("NNS", "war"))
    path = write("b.conll.txt", "star B-title\nwars I-title\n")
    write("b.features.conll.txt", "star\tNN\tstar\r\nwars\tNNS\twar\r\n\r\n")
    assert load_dataset(path) == inside
    write_dataset(inside, tmp_path / "c.jsonl")
    assert load_dataset(tmp_path / "c.jsonl") == inside
    for text, message in [
        ("star NN star\nwar NN war\n", ':2: this line must have the token "wars"'),
        ("star NN star\nwars NNS\n", ":2: .* as many columns"),
        ("star NN star\n", "this has 1 tokens, but .* has 2"),
    ]:
        write("b.features.conll.txt", text)
        with pytest.raises(NLUError, match=message):
            load_dataset(path)
    with pytest.raises(NLUError, match="for each of the 2 tokens"):
        load_dataset([Example("star wars", columns=[["NN"]])])


def test_slurp_is_read_as_massive_is(write, read, slots):
    line = '{"sentence": "dim the hall", "sentence_annotation": "dim the [place : hall]", '
    [example], _ = read(write("a.jsonl", line + '"intent": "dim"}\n'))
    assert (example.intent, slots(example)) == ("dim", [("place", "hall")])
