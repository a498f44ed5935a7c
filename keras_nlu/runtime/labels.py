"""The intents, slots and tags that a model knows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import exp
from typing import NamedTuple, Protocol

import numpy as np

from keras_nlu.runtime.network import Doubles

_OUT_OF_SCOPE = frozenset({"out_of_scope", "oos", "None", "nlu_fallback"})


def is_out_of_scope(intent: str | None) -> bool:
    """Whether examples of `intent` are to be rejected, as those of `out_of_scope/other` are."""
    return intent is not None and intent.partition("/")[0] in _OUT_OF_SCOPE


class SlotLabel(NamedTuple):
    name: str
    role: str | None = None
    group: str | None = None


class Labelled(Protocol):
    """A slot of an example or of a result."""

    @property
    def name(self) -> str: ...

    @property
    def role(self) -> str | None: ...

    @property
    def group(self) -> str | None: ...


def full_name(slot: Labelled) -> str:
    """The name with its role and group, as in `city.from`."""
    return ".".join(part for part in (slot.name, slot.role, slot.group) if part)


@dataclass(frozen=True)
class Labels:
    """Tag 0 is outside any slot; slot `k` begins with tag `2k + 1` and goes on with `2k + 2`."""

    intents: Sequence[str]
    slots: Sequence[SlotLabel]
    intent_slots: Sequence[Sequence[int]]
    """For each intent, the slots that it had in training."""
    out_of_scope: str | None = None
    """What the data called the examples to reject, if it had any, such as `oos`."""

    @cached_property
    def list_names(self) -> list[str]:
        """Slots that differ only in role or group share a list."""
        return list(dict.fromkeys(slot.name for slot in self.slots))

    @cached_property
    def slots_by_list(self) -> list[list[int]]:
        names = [slot.name for slot in self.slots]
        return [[i for i, name in enumerate(names) if name == own] for own in self.list_names]

    @cached_property
    def slots_by_intent(self) -> dict[str | None, tuple[int, ...]]:
        """A model of slots alone has its slots under `None`."""
        names: Sequence[str | None] = self.intents or (None,)
        return dict(zip(names, map(tuple, self.intent_slots), strict=True))

    @property
    def num_tags(self) -> int:
        return 2 * len(self.slots) + 1


def slot_tags(slot: int, words: int) -> list[int]:
    """The tags of a slot that is `words` long."""
    return [2 * slot + 1] + [2 * slot + 2] * (words - 1)


@lru_cache(maxsize=1024)
def own_tags(num_tags: int, slots: tuple[int, ...]) -> Doubles:
    """1 for the tags of `slots`, and 0 for the others and for outside."""
    own = np.zeros(num_tags)
    own[[tag for slot in slots for tag in slot_tags(slot, 2)]] = 1
    return own


@lru_cache(maxsize=1024)
def tag_weights(num_tags: int, slots: tuple[int, ...], penalty: float) -> Doubles:
    """1 for outside and for the tags of `slots`, and less by `penalty` nats for the others."""
    weights = np.maximum(own_tags(num_tags, slots), exp(-penalty))
    weights[0] = 1
    return weights
