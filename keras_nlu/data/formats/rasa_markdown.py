"""Rasa's Markdown training data, from before version 2."""

import re
from collections.abc import Iterator

from keras_nlu.data.contents import Contents
from keras_nlu.data.formats.common.rasa_sections import KINDS, add_section, lookup_file
from keras_nlu.data.messages import quote
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.files import split_lines
from keras_nlu.data.sources.source import Source
from keras_nlu.data.validation import check_keys
from keras_nlu.errors import NLUError

NAME = "rasa-markdown"

_HEADING = re.compile(rf"##+ ?({'|'.join(KINDS)}) ?:(.*)", re.IGNORECASE)
_UNKNOWN = ""
_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)


def recognises(source: Source) -> bool:
    if not source.is_file(".md", ".markdown"):
        return False
    return any(_HEADING.match(" ".join(line.split())) for _, line in source.lines)


def read(source: Source) -> Contents:
    contents = Contents()
    sections: list[tuple[str, str, list[tuple[str, str]], str]] = []
    for line, origin in _lines(source):
        if heading := _HEADING.match(line):
            sections.append((heading[1].lower(), heading[2], [], origin))
        elif line.startswith("##") and (sections or ":" in line):
            # As with a key, a misspelling is refused, since it would lose a whole intent.
            check_keys([line.lstrip("# ").partition(":")[0]], KINDS, origin, Notes())
            sections.append((_UNKNOWN, line, [], origin))
        elif sections and line[0] in "-*+":
            if line[1:]:
                sections[-1][2].append((line[1:].strip(), origin))
        elif sections and sections[-1][0] == "lookup" and line[0] != "#":
            sections[-1][2].extend(lookup_file(line, source.path, origin, contents))
        else:
            message = 'lines that don\'t start with "- " under a heading of the data are not used.'
            contents.notes.add(origin, message)
    for kind, name, entries, origin in sections:
        if kind != _UNKNOWN:
            add_section(contents, kind, name, entries, origin)
        else:
            message = (
                f"the section {quote(name)} is not used. A heading must start with one of "
                f'{", ".join(KINDS)} and a colon, as in "## intent:greet".'
            )
            contents.notes.add(origin, message, "heading", name)
    return contents


def _lines(source: Source) -> Iterator[tuple[str, str]]:
    """Each line with single spaces and no comments, with its origin."""

    def blank(comment: re.Match[str]) -> str:
        if not comment[1]:
            line = source.text.count("\n", 0, comment.start()) + 1
            raise NLUError(f'{source.path}:{line}: this comment never ends. Close it with "-->".')
        return "\n" * comment[0].count("\n")

    for number, line in split_lines(_COMMENT.sub(blank, source.text)):
        yield " ".join(line.split()), f"{source.path}:{number}"
