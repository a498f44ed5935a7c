"""Draws sentence accuracy on SNIPS against file size and latency, from two benchmarks' output."""

import argparse
import json
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

_BERT_BASE = 91.86  # the Transformer-NLU paper's Table 3
_COLOURS = {"edge": "#0072b2", "quick": "#cc79a7", "small": "#009e73", "crfsuite": "#777777"}
_NAMES = {"crfsuite": "CRFsuite +\nscikit-learn"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("accuracy", type=Path, help="what benchmarks.accuracy printed")
    parser.add_argument("speed", type=Path, help="what benchmarks.speed printed")
    parser.add_argument("--output", type=Path, default=Path("docs/tradeoff.png"))
    options = parser.parse_args()
    scores = {row["model"]: row for row in _rows(options.accuracy) if row["corpus"] == "snips"}
    times = {row["model"]: row["p50_ms"] for row in _rows(options.speed) if "p50_ms" in row}
    sizes = {model: row["bytes"] / 1e6 for model, row in scores.items()}
    figure = Figure(figsize=(8, 3), layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True)
    left.set_ylabel("Sentence accuracy on SNIPS, %")
    for axes, costs, label in ((left, sizes, "File, MB"), (right, times, "Text to result, ms")):
        axes.axhline(_BERT_BASE, color="#d55e00", linestyle="--", linewidth=1)
        for model, colour in _COLOURS.items():
            point = costs[model], 100 * scores[model]["sentence_accuracy"]
            axes.plot(*point, "o", color=colour, markersize=8)
            name = _NAMES.get(model, model)
            axes.annotate(name, point, (8, 0), textcoords="offset points", va="center")
        axes.set(xscale="log", xlabel=label)
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.margins(0.3, 0.15)
        axes.spines[["top", "right"]].set_visible(False)
    place = left.get_yaxis_transform()
    left.text(0.02, _BERT_BASE, "BERT-base, published", transform=place, va="bottom", c="#d55e00")
    figure.savefig(options.output, dpi=110)


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text().splitlines()]


if __name__ == "__main__":
    main()
