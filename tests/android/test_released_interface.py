"""What a program that was compiled against the first release links to."""

import re
import subprocess
from pathlib import Path

RECORD = Path(__file__).with_name("released_interface.txt")
"""`interface()` of that release's library and host code. Never edit or remove a line."""


def interface(classes):
    """A line for each public class, each of its supertypes, and each of its public members."""
    files = sorted(map(str, Path(classes, "kerasnlu").rglob("*.class")))
    printed = subprocess.run(["javap", "-protected", *files], capture_output=True, check=True)
    lines, name = set(), None
    for line in printed.stdout.decode().replace("synchronized ", "").splitlines():
        if header := re.fullmatch(r"(public .*?(?:class|interface) (\S+))(.*) \{", line):
            name = header[2]
            lines.add(header[1])
            for parent in re.findall(r"\w+(?:\.\w+)+", header[3]):
                lines.add(f"{name} is a {parent}")
        elif line == "}":
            name = None
        elif name:
            lines.add(f"{name}: {line.strip().removesuffix(';')}")
    return lines


def test_every_released_class_constructor_method_and_field_is_still_there(classes):
    released = set(RECORD.read_text().splitlines())
    assert "kerasnlu.Nlu: public kerasnlu.Result parse(java.lang.String)" in released
    assert sorted(released - interface(classes)) == []


def test_no_released_interface_has_a_new_method_that_an_app_must_implement(classes):
    released = set(RECORD.read_text().splitlines())
    owners = {line.partition(":")[0] for line in released if ": public abstract" in line}
    added = interface(classes) - released
    abstract = [line for line in added if ": public abstract" in line]
    assert "kerasnlu.Network" in owners
    assert [line for line in abstract if line.partition(":")[0] in owners] == []
