"""An utterance a line, as in `play:O jazz:B-genre <=> PlayMusic`."""

from keras_nlu.data.contents import Contents
from keras_nlu.data.formats.common.tags import parse_tags
from keras_nlu.data.messages import excerpt
from keras_nlu.data.sources.source import Source
from keras_nlu.data.validation import valid_example
from keras_nlu.errors import NLUError

NAME = "word-tag"

_ARROW = "<=>"


def recognises(source: Source) -> bool:
    return source.is_plain() and any(_ARROW in line and ":" in line for _, line in source.lines[:5])


def read(source: Source) -> Contents:
    contents = Contents()
    for number, line in source.lines:
        origin = f"{source.path}:{number}"
        tagged, arrow, intent = line.rpartition(_ARROW)
        # A word may hold colons, as 7:30 does, and a tag holds none.
        pairs = [item.rpartition(":") for item in tagged.split()]
        if not arrow or not all(word for word, _, _ in pairs):
            raise NLUError(
                f'{origin}: write each line as "word:TAG word:TAG {_ARROW} intent", '
                f"instead of: {excerpt(line)}"
            )
        text, spans = parse_tags([pair[0] for pair in pairs], [pair[2] for pair in pairs], origin)
        label = " ".join(intent.split()) or None
        contents.examples.append(valid_example(text, label, spans, origin, contents.notes))
    return contents
