"""The annotators that a setting or a command can ask for by name."""

from keras_nlu.annotators.bert_annotator import BertAnnotator
from keras_nlu.annotators.stanza_annotator import StanzaAnnotator
from keras_nlu.errors import NLUError

ANNOTATORS = ("bert", "bert-airports", "stanza", "stanza-airports")


def named_annotator(name: str) -> BertAnnotator | StanzaAnnotator:
    """One of `ANNOTATORS`, with the default models and cache."""
    if name not in ANNOTATORS:
        raise NLUError(f'there is no annotator "{name}"; choose from {", ".join(ANNOTATORS)}')
    kind = BertAnnotator if name.startswith("bert") else StanzaAnnotator
    return kind(airport_codes=name.endswith("-airports"))
