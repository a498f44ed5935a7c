"""Lists what an app can link to in the Java library and its host code."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.android.jvm import DEMO, compile_java


def describe(classes):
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


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        compile_java(folder, [DEMO / "nlu" / "src" / part for part in ("main", "host")])
        public = (line for line in describe(folder) if "kerasnlu.internal." not in line)
        print("\n".join(sorted(public)))
