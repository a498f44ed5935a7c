"""The README's example, the docs' links, and the notebooks at a small size."""

import doctest
import os
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
SMALL = """
encoder, epochs, seeds, probed, quantizations = {encoder!r}, 2, 1, 5, ["int8"]
variants, taggers = ["first piece", "with a CRF"], ["wfst", "crf"]
"""
SHOWN = {
    "1-examples-to-tflite": ["Pooling attention by word", "95% interval", "home.tflite"],
    "2-layers": ["tags right"],
    "3-size-speed-accuracy": ["small int8", "ms a parse"],
    "4-papers": ["with a CRF", "SlotMeans", "wfst"],
}


@pytest.mark.slow
def test_the_readmes_example_prints_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    example = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "README", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted > 5 and not failed


@pytest.mark.parametrize(
    "path", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda path: path.name
)
def test_links_lead_to_files_and_headings(path):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text(), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = path.parent / file if file else path
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t).replace(" ", "-") for t in titles]


@pytest.mark.parametrize("name", [path.stem for path in sorted(ROOT.glob("notebooks/*.ipynb"))])
@pytest.mark.slow
def test_a_notebook_runs(name, encoder, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4)
    (parameters,) = (
        cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", ())
    )
    parameters.source += SMALL.format(encoder=str(encoder))
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = str([cell.get("outputs") for cell in notebook.cells])
    assert [text for text in SHOWN[name] if text not in outputs] == []
