"""The file formats. To add one, write a module that fits a protocol here and list it."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from keras_nlu.data.contents import Contents
from keras_nlu.data.formats import (
    alexa,
    clinc150,
    conll,
    delimited,
    dialogflow,
    home_assistant,
    intents_json,
    json_lines,
    luis,
    massive,
    rasa_json,
    rasa_markdown,
    rasa_yaml,
    seq_folder,
    snips_benchmark,
    snips_json,
    snips_yaml,
    word_tag,
    xlsx,
)
from keras_nlu.data.messages import quote
from keras_nlu.data.sources.source import Source
from keras_nlu.errors import NLUError


@runtime_checkable
class Format(Protocol):
    """A format whose files each stand alone."""

    NAME: str

    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Contents: ...


class JointFormat(Protocol):
    """A format in which one file may use what another defines."""

    NAME: str

    def recognises(self, source: Source) -> bool: ...

    def read_together(self, sources: Sequence[Source]) -> Contents: ...


# Where two formats would take a file, the one that asks more of it comes first.
_IN_ORDER: tuple[Format | JointFormat, ...] = (
    massive,
    json_lines,
    rasa_yaml,
    rasa_json,
    rasa_markdown,
    snips_yaml,
    snips_json,
    snips_benchmark,
    dialogflow,
    alexa,
    luis,
    home_assistant,
    clinc150,
    intents_json,
    seq_folder,
    word_tag,
    conll,
    delimited,
    xlsx,
)
FORMATS = {each.NAME: each for each in _IN_ORDER} | {"tsv": delimited}
_LIKELIEST: tuple[tuple[Format, tuple[str, ...]], ...] = (
    (rasa_yaml, (".yml", ".yaml")),
    (json_lines, json_lines.SUFFIXES),
    (dialogflow, (".zip",)),
    (delimited, delimited.SUFFIXES),
    (xlsx, xlsx.SUFFIXES),
)


def recognise(source: Source) -> Format | JointFormat | None:
    return next((each for each in _IN_ORDER if each.recognises(source)), None)


def by_suffix(source: Source) -> Format | JointFormat | None:
    """The likeliest reader of a file that none recognises. It will read it or say what is amiss."""
    return next((each for each, suffixes in _LIKELIEST if source.is_file(*suffixes)), None)


def named(name: object) -> Format | JointFormat:
    key = str(name).lower().replace("_", "-")
    if key not in FORMATS:
        raise NLUError(f"The format {quote(name)} is unknown. Use one of: {', '.join(FORMATS)}.")
    return FORMATS[key]
