"""Where the Java code is, and how its answers compare with Python's."""

from pathlib import Path

from keras_nlu import Result, Slot

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "android_demo"
TOOLS = DEMO / ".host" / "usr"


def code_points(text, units):
    """A Java index into `text` as a Python index."""
    start = text.encode("utf-16-le", "surrogatepass")[: 2 * units]
    return len(start.decode("utf-16-le", "surrogatepass"))


def as_java_sees(text):
    """`text` with neighbouring surrogates joined, since a Java string can't keep them apart."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def as_result(fields):
    """A line of `parse-on-host` as a `Result`, with offsets in code points."""

    def slots(some):
        ends = ("start", "end")
        return tuple(
            Slot(**slot | {end: code_points(fields["text"], slot[end]) for end in ends})
            for slot in some
        )

    changed = {name: slots(fields[name]) for name in ("slots", "unlisted")}
    changed |= {end: code_points(fields["text"], fields[end]) for end in ("start", "end")}
    return Result(**fields | changed | {"ranking": tuple(map(tuple, fields["ranking"]))})
