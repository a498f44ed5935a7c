"""Folders with an utterance a line in `seq.in`, its tags in `seq.out`, its intent in `label`."""

from pathlib import Path

from keras_nlu.data.contents import Contents
from keras_nlu.data.formats.common.tags import parse_tags
from keras_nlu.data.sources.files import read_lines
from keras_nlu.data.sources.source import Source
from keras_nlu.data.validation import valid_example
from keras_nlu.errors import NLUError

NAME = "seq"

_FILES = ("seq.in", "seq.out", "label")


def recognises(source: Source) -> bool:
    """True for the neighbours of such a folder too, so that `read` can name the right path."""
    path = source.path
    if path.is_dir():
        return _has_data(path) or bool(_splits(path))
    return path.name in _FILES


def read(source: Source) -> Contents:
    path = source.path
    _check_folder(path)
    contents = Contents()
    columns = {name: read_lines(path / name, contents.notes) for name in _FILES}
    _check_alignment(path, {name: [n for n, _ in lines] for name, lines in columns.items()})
    utterances, tag_file = path / "seq.in", path / "seq.out"
    for (line, utterance), (tag_line, tagging), (_, intent) in zip(*columns.values(), strict=True):
        origin, tag_origin = f"{utterances}:{line}", f"{tag_file}:{tag_line}"
        tokens, tags = utterance.split(), tagging.split()
        if len(tokens) != len(tags):
            raise NLUError(
                f"{tag_origin}: the number of tags is {len(tags)}, but the number of tokens at "
                f"{origin} is {len(tokens)}. Give each token one tag."
            )
        text, spans = parse_tags(tokens, tags, tag_origin)
        label = " ".join(intent.split())
        contents.examples.append(valid_example(text, label, spans, origin, contents.notes))
    return contents


def _has_data(folder: Path) -> bool:
    return any((folder / name).is_file() for name in _FILES)


def _splits(folder: Path) -> list[Path]:
    found = (file.parent for file in folder.glob("*/seq.in"))
    return sorted(found, key=lambda split: (split.name != "train", split.name))


def _check_folder(path: Path) -> None:
    if not path.is_dir():
        raise NLUError(
            f"{path}: this file is only part of the data. Pass its folder, {path.parent}"
        )
    if not _has_data(path):
        splits = _splits(path)
        raise NLUError(
            f"{path}: the data is in sub-folders ({', '.join(split.name for split in splits)}), "
            f"which must stay apart. Pass one of them, such as {splits[0]}"
        )
    for name in _FILES:
        if not (path / name).exists():
            raise NLUError(
                f"{path / name}: there is no such file. Add it: the folder needs seq.in, seq.out "
                "and label, each with one line for each utterance."
            )


def _check_alignment(folder: Path, numbers: dict[str, list[int]]) -> None:
    """Check that the filled lines, given by number for each file, pair up in one way only."""
    if len({tuple(lines[-1:]) for lines in numbers.values()}) == 1:
        # The files end on the same line, so a blank in only some of them is a hole, not spacing.
        filled = set[int]().union(*numbers.values())
        holes = [(n, name) for name, lines in numbers.items() for n in filled.difference(lines)]
        if holes:
            line, name = min(holes)
            raise NLUError(
                f"{folder / name}:{line}: this line is blank, but not in all three files. "
                "Fill it in, or remove it from all three."
            )
    fewest = min(len(lines) for lines in numbers.values())
    for name, lines in numbers.items():
        if len(lines) > fewest:
            counts = ", ".join(f"{file} has {len(each)}" for file, each in numbers.items())
            raise NLUError(
                f"{folder / name}:{lines[fewest]}: the files differ in their number of lines "
                f"({counts}). Give each utterance one line in each file."
            )
