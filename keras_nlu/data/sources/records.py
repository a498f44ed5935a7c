"""Mappings from JSON or YAML that know their place and check the types of their fields."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

from keras_nlu.data.messages import quote
from keras_nlu.data.notes import Notes
from keras_nlu.data.validation import valid_name
from keras_nlu.errors import NLUError

_T = TypeVar("_T")
_KINDS: dict[type, str] = {str: "text", list: "a list"}
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Record(dict[str, Any]):
    """A mapping in a file. An absent field and a null one are the same.

    Args:
        origin: Where it starts, as `file:line`.
        origins: Gives the origin of each item in the list under a key. By default, `origin`.
    """

    __slots__ = ("_origins", "origin")

    def __init__(
        self,
        fields: dict[str, Any],
        origin: str,
        origins: Callable[[str], Iterable[str]] | None = None,
    ) -> None:
        super().__init__(fields)
        self.origin = origin
        self._origins = origins

    def field(self, key: str, kind: type[_T], default: _T | None = None) -> _T:
        value = default if self.get(key) is None else self[key]
        if not isinstance(value, kind):
            raise self._wrong(key, _KINDS.get(kind, "a mapping of keys to values"))
        return value

    def name(self, key: str) -> str:
        return " ".join(valid_name(self.get(key), quote(key), self.origin).split())

    def flag(self, key: str, default: bool = False) -> bool:
        flag = default if self.get(key) is None else _FLAGS.get(str(self[key]).strip().lower())
        if flag is None:
            raise self._wrong(key, "true or false")
        return flag

    def integer(self, key: str, default: int | None = None) -> int:
        value = default if self.get(key) is None else self[key]
        try:
            return int(str(value).removesuffix(".0"))
        except ValueError:
            raise self._wrong(key, "a whole number") from None

    def record(self, key: str) -> "Record":
        return self.field(key, Record, Record({}, self.origin))

    def records(self, key: str) -> list["Record"]:
        items = self.field(key, list, [])
        if not all(isinstance(item, Record) for item in items):
            raise self._wrong(key, "a list of mappings")
        return items

    def placed(self, key: str) -> list[tuple[Any, str]]:
        """Each item of a list, with its origin."""
        items = self.field(key, list, [])
        origins = self._origins(key) if items and self._origins else [self.origin] * len(items)
        return list(zip(items, origins, strict=True))

    def texts(self, key: str) -> list[str]:
        return texts_of(self.field(key, list, []), self.origin)

    def lines(self, key: str) -> list[tuple[str, str]]:
        """Each text of a list that isn't blank, with its origin."""
        return [(text, at) for item, at in self.placed(key) for text in texts_of([item], at)]

    def note_unused(self, used: Collection[str], notes: Notes) -> None:
        """Report each other key that says something."""
        for key, value in self.items():
            if value and key not in used:
                notes.add_name(self.origin, "these keys are not used", key)

    def _wrong(self, key: str, wanted: str) -> NLUError:
        found = "missing" if self.get(key) is None else quote(self[key])
        return NLUError(f"{self.origin}: {quote(key)} must be {wanted}, but it is {found}.")


def as_record(value: object, origin: str) -> Record:
    if not isinstance(value, Record):
        raise NLUError(
            f"{origin}: this format has a mapping of keys to values here, not {quote(value)}."
        )
    return value


def texts_of(items: Iterable[object], origin: str) -> list[str]:
    """The items with single spaces, and without those that are blank."""
    texts = []
    for item in items:
        if not isinstance(item, str | None):
            raise NLUError(f"{origin}: {quote(item)} is not read as text. Put it in quotes.")
        if item and item.strip():
            texts.append(" ".join(item.split()))
    return texts
