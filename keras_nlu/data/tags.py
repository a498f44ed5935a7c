"""Tokens with BIO tags, turned into text with character spans."""

from collections.abc import Sequence

from keras_nlu.data.example import Span
from keras_nlu.data.messages import quote
from keras_nlu.errors import NLUError


def parse_tags(tokens: Sequence[str], tags: Sequence[str], origin: str) -> tuple[str, list[Span]]:
    """The tokens joined by single spaces, and the slots that their tags mark.

    As in conlleval, an `I-` tag that continues no slot of its name starts one.
    """
    spans: list[Span] = []
    start = 0
    previous = ""
    for token, tag in zip(tokens, tags, strict=True):
        prefix, _, name = tag.partition("-")
        if tag != "O" and not (prefix in ("B", "I") and name):
            raise NLUError(
                f"{origin}: the tag {quote(tag)} of {quote(token)} is malformed. "
                "Write O, B-name or I-name."
            )
        end = start + len(token)
        if prefix == "I" and name == previous:
            spans[-1] = Span(name, spans[-1].start, end)
        elif name:
            spans.append(Span(name, start, end))
        start, previous = end + 1, name
    return " ".join(tokens), spans
