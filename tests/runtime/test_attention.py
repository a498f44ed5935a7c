from xml.etree import ElementTree

import pytest

import keras_nlu

TEXT = "Play <b>qz</b> jazz"


@pytest.mark.parametrize("name", ["small", "edge"])
def test_an_export_gives_the_keras_models_weights_by_word(request, tmp_path, name):
    nlu = request.getfixturevalue(name)
    device = keras_nlu.load(nlu.export(tmp_path / "a.tflite", quantize="none").path)
    ours, theirs = nlu.attention(TEXT), device.attention(TEXT)
    weights = [word.weight for word in ours.words]
    assert [word.weight for word in theirs.words] == pytest.approx(weights, abs=1e-4)
    assert sum(weights) + ours.markers == pytest.approx(1) and len(set(weights)) > 3
    assert "".join(TEXT[word.start : word.end] for word in ours.words) == TEXT.replace(" ", "")


@pytest.mark.parametrize("text", [TEXT, "", "play \ud83d & \x00"])
def test_the_picture_has_a_bar_for_each_word(device, text):
    attention = device.attention(text)
    picture = ElementTree.fromstring(attention.to_svg())
    assert len(picture.findall("{*}rect")) == len(attention.words) + 2  # the markers, the ground
    assert not picture.findall(".//{*}b")
