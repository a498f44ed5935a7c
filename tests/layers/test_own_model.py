import re
from pathlib import Path

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema

import keras_nlu
from keras_nlu import NLUError

PAGE = Path(__file__).parents[2] / "docs" / "layers.md"


@pytest.mark.slow
def test_the_docs_example_learns_and_converts_to_builtin_operators(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL)), names)
    scores, expected = names["scores"], names["model"](names["inputs"])
    for name in ("intent", "tags"):
        np.testing.assert_allclose(scores[name], expected[name], atol=1e-4)
    assert (scores["intent"].argmax(), scores["tags"][0, :3].argmax(-1).tolist()) == (2, [0, 1, 2])
    codes = schema.ModelT.InitFromPackedBuf(Path("mine.tflite").read_bytes()).operatorCodes
    assert schema.BuiltinOperator.CUSTOM not in {code.builtinCode for code in codes}
    with pytest.raises(NLUError, match="another tool made it"):
        keras_nlu.load("mine.tflite")
