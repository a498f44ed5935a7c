"""HTML from the package's templates. Every value is escaped, so users' text stays text."""

import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from jinja2 import Environment, PackageLoader, StrictUndefined

from keras_nlu.data import Span
from keras_nlu.runtime.result import Slot, full_name, is_rejection

_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


def render(template: str, **values: object) -> str:
    """Fills the template at this path in the package."""
    return _UNWRITABLE.sub("\ufffd", _TEMPLATES.get_template(template).render(values))


def _segments(text: str, slots: Iterable[Span | Slot]) -> Iterator[tuple[str, Span | Slot | None]]:
    """The text in parts, each with the slot that it is, if any."""
    end = 0
    for slot in slots:
        yield text[end : slot.start], None
        yield text[slot.start : slot.end], slot
        end = slot.end
    yield text[end:], None


def _percent(share: float | None, digits: int = 1) -> str:
    return "–" if share is None else f"{share:.{digits}%}"


def _place(origin: str) -> str:
    return PurePath(origin).name


def _hue(name: str) -> int:
    """An angle on the colour wheel that a slot keeps from one parse to the next."""
    return zlib.crc32(ascii(name).encode()) % 360


_TEMPLATES = Environment(
    loader=PackageLoader("keras_nlu", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(
    segments=_segments,
    percent=_percent,
    hue=_hue,
    place=_place,
    full_name=full_name,
    number="{:,}".format,
)
_TEMPLATES.tests.update(rejection=is_rejection)
