from dataclasses import replace

import pytest

from keras_nlu import NLU, NLUError
from tests.runtime.conversation.cued import Cued, toy_bundle
from tests.toys import marked

SCRIPT = "play jazz/B-genre and/joins add/begins tea/B-item and/joins dance/begins"
BOTH = "play [jazz](genre) and add [tea](item)"


@pytest.mark.parametrize(
    ("line", "label", "intent_is_right", "is_right"),
    [
        (BOTH, "Play#Add", True, True),
        (BOTH, "Add+Play+Add", True, True),
        (BOTH, "Play", False, False),
        (BOTH, "Play#Add#Light", False, False),
        ("play [jazz](genre) and add tea", "Play#Add", True, False),
        ("add [tea](item) and dance", "Add+out_of_scope", True, True),
        ("dance", "out_of_scope", True, True),
        ("dance", "Play#Add", False, False),
    ],
)
def test_a_line_is_scored_on_its_set_of_intents(line, label, intent_is_right, is_right):
    nlu = NLU(Cued(SCRIPT, toy_bundle()).parser)
    report = nlu.evaluate([marked(line, label)], parse_all=True)
    assert (report.intent_accuracy, report.sentence_accuracy) == (intent_is_right, is_right)
    assert "95% interval" in report._repr_html_()


def test_by_default_such_a_label_is_one_intent(device):
    example = marked(BOTH, "Play#Add")
    assert device.evaluate([example, replace(example, intent="Play+Add")]).intent_accuracy == 0
    with pytest.raises(NLUError, match="can't go with parse_all"):
        device.evaluate([example], annotator="rules", parse_all=True)
