"""Quoting the user's data in errors and warnings."""

import reprlib

_LONGEST = 120

_REPR = reprlib.Repr()
_REPR.maxlevel = 2
_REPR.maxstring = _REPR.maxother = _LONGEST


def excerpt(text: str) -> str:
    """`text` as one short line that is safe to print."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:_LONGEST])
    return shown + "…" if len(text) > _LONGEST else shown


def quote(value: object) -> str:
    """A string in double quotes, or a short form of anything else."""
    return f'"{excerpt(value)}"' if isinstance(value, str) else _REPR.repr(value)
