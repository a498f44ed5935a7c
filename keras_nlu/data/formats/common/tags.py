"""Tokens with BIO or BIOES tags, turned into text with character spans."""

from collections.abc import Sequence

from keras_nlu.data.example import Span
from keras_nlu.data.messages import quote
from keras_nlu.errors import NLUError


def is_tag(text: str) -> bool:
    return text == "O" or (len(text) > 2 and text[0] in "BIES" and text[1] == "-")


def check_tag(tag: str, token: str, origin: str) -> None:
    if not is_tag(tag):
        raise NLUError(
            f"{origin}: the tag {quote(tag)} of {quote(token)} is malformed. "
            "Write O, or B-, I-, E- or S- before the slot's name."
        )


def parse_tags(tokens: Sequence[str], tags: Sequence[str], origin: str) -> tuple[str, list[Span]]:
    """The tokens joined by single spaces, and the slots that their tags mark.

    As in conlleval, an `I-` or `E-` tag that continues no slot of its name starts one.
    """
    spans: list[Span] = []
    start = 0
    previous = ""
    for token, tag in zip(tokens, tags, strict=True):
        prefix, _, name = tag.partition("-")
        check_tag(tag, token, origin)
        end = start + len(token)
        if prefix in ("I", "E") and name == previous:
            spans[-1] = Span(name, spans[-1].start, end)
        elif name:
            spans.append(Span(name, start, end))
        start, previous = end + 1, name if prefix in ("B", "I") else ""
    return " ".join(tokens), spans
