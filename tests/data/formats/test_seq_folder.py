import pytest

from keras_nlu.data import Example, Span, load_dataset
from keras_nlu.errors import NLUError

FILES = {
    "seq.in": "play hey jude\nadd eggs rice\n",
    "seq.out": "O B-song I-song\nO B-item B-item\n",
    "label": "Play\nAdd\n",
}
EXAMPLES = [
    Example("play hey jude", "Play", (Span("song", 5, 13),)),
    Example("add eggs rice", "Add", (Span("item", 4, 8), Span("item", 9, 13))),
]


def write(folder, changes=None):
    folder.mkdir(exist_ok=True)
    for name, text in (FILES | (changes or {})).items():
        (folder / name).write_bytes(text.encode())
    return folder


def test_tags_become_character_spans(tmp_path):
    dataset = load_dataset(write(tmp_path))
    assert list(dataset) == EXAMPLES
    assert dataset[1].origin == f"{tmp_path / 'seq.in'}:2"


@pytest.mark.parametrize(
    ("tags", "slots"),
    [
        ("O I-a I-a", [Span("a", 2, 5)]),
        ("B-a I-b I-b", [Span("a", 0, 1), Span("b", 2, 5)]),
        ("B-a O I-a", [Span("a", 0, 1), Span("a", 4, 5)]),
        ("B-to-city I-to-city O", [Span("to-city", 0, 3)]),
    ],
)
def test_spans_start_and_end_as_in_conlleval(tmp_path, tags, slots):
    [example] = load_dataset(write(tmp_path, {"seq.in": "x y z", "seq.out": tags, "label": "I"}))
    assert list(example.slots) == slots


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "respell",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\n\ufeff"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\n" + text.replace("\n", "\n \n"),
        lambda text: text.replace(" ", " \t ").replace("\n", "  \n "),
        str.rstrip,
    ],
)
def test_spacing_and_line_ends_change_nothing(tmp_path, name, respell):
    assert list(load_dataset(write(tmp_path, {name: respell(FILES[name])}))) == EXAMPLES


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"label": "Play\n"}, "seq.in:2: .*seq.in has 2, seq.out has 2, label has 1"),
        ({"label": "\nAdd\n"}, "label:1: this line is blank"),
        ({"seq.out": "O O O\nO O\n"}, "seq.out:2: the number of tags is 2, .*seq.in:2 is 3"),
        ({"seq.out": "O O O\nO item O\n"}, 'seq.out:2: the tag "item" of "eggs" is malformed'),
        ({"seq.out": "O O O\nO B- O\n"}, 'seq.out:2: the tag "B-"'),
        ({"seq.out": "O O O\nO O-item O\n"}, 'seq.out:2: the tag "O-item"'),
        ({"label": "Play\nAdd\0\n"}, ":2: the intent holds a control character"),
        (dict.fromkeys(FILES, ""), "no examples"),
    ],
)
def test_a_fault_names_its_file_and_line(tmp_path, changes, message):
    with pytest.raises(NLUError, match=message):
        load_dataset(write(tmp_path, changes))


def test_holes_at_different_lines_never_shift_the_labels(tmp_path):
    changes = {"seq.in": "\nb\nc\n", "seq.out": "\nO\nO\n", "label": "A\n\nC\n"}
    with pytest.raises(NLUError, match=r"seq\.in:1: this line is blank"):
        load_dataset(write(tmp_path, changes))


def test_a_missing_file_is_named(tmp_path):
    (write(tmp_path) / "seq.out").unlink()
    with pytest.raises(NLUError, match=r"seq\.out: there is no such file"):
        load_dataset(tmp_path)


def test_splits_are_never_merged(tmp_path):
    for split in ("dev", "test", "train"):
        write(tmp_path / split)
    with pytest.raises(NLUError) as error:
        load_dataset(tmp_path)
    assert str(error.value).endswith(f"such as {tmp_path / 'train'}")


def test_one_file_of_the_three_points_to_its_folder(tmp_path):
    with pytest.raises(NLUError, match="Pass its folder"):
        load_dataset(write(tmp_path) / "seq.in")
