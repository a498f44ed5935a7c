"""The benchmarks are run seldom, so a change to the package could break one unnoticed."""

import importlib
import pkgutil

import pytest

import benchmarks

NAMES = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
HELPERS = {"corpora", "crfsuite", "onnx_peer", "runs", "speech"}


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(set(NAMES) - HELPERS))
def test_a_benchmark_explains_its_arguments(name, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", [name, "--help"])
    with pytest.raises(SystemExit, match="0"):
        importlib.import_module(f"benchmarks.{name}").main()
    assert "usage:" in capsys.readouterr().out
