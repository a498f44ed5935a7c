from functools import cache

import pytest

import keras_nlu
from keras_nlu.runtime.bundle import FEATURES
from tests.conformance.cases import EXPECTED, HERE, TOLERANCE, outcome, read_cases

MODELS = sorted(path.stem for path in HERE.glob("models/*.tflite"))
CASES = [
    pytest.param(model, case, id=f"{model}:{line}")
    for model in MODELS
    for line, case in enumerate(read_cases(model), 1)
]


@cache
def parser_of(model):
    return keras_nlu.load(HERE / "models" / f"{model}.tflite")._parser


def within_tolerance(value):
    if isinstance(value, dict):
        return {name: within_tolerance(part) for name, part in value.items()}
    if isinstance(value, list):
        return list(map(within_tolerance, value))
    return pytest.approx(value, abs=TOLERANCE) if isinstance(value, float) else value


def assert_result(found, expected):
    """Each is the JSON of a result, or of those of `parse_all`."""
    if isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_result(*pair)
        return
    expected, ranking = within_tolerance(expected), found.pop("ranking")
    assert dict(ranking) == dict(expected.pop("ranking"))
    assert ranking == sorted(ranking, key=lambda pair: -pair[1])
    assert found == expected


@pytest.mark.filterwarnings("ignore:.*keep a synonym under one value")
@pytest.mark.parametrize(("model", "case"), CASES)
def test_a_case(model, case):
    parser = parser_of(model)
    found = outcome(parser.bundle, parser.network, case)
    assert_result(found.pop("result"), case["result"])
    assert found == {name: case[name] for name in EXPECTED if name != "result"}


@pytest.mark.parametrize("feature", FEATURES)
def test_each_feature_has_a_model(feature):
    attribute = FEATURES[feature].attribute
    assert any(getattr(parser_of(model).bundle, attribute) is not None for model in MODELS)


def test_a_model_has_both_a_crf_and_cues_as_the_quick_preset_does():
    bundles = [parser_of(model).bundle for model in MODELS if read_cases(model)]
    assert any(one.transitions is not None and one.conversation for one in bundles)
