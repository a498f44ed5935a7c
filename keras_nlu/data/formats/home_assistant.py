"""Home Assistant's sentence templates."""

from collections.abc import Sequence

from keras_nlu.data.contents import Contents
from keras_nlu.data.records import Record
from keras_nlu.data.source import Source
from keras_nlu.data.yaml_tree import to_records
from keras_nlu.errors import NLUError

NAME = "home-assistant"

_COMMON = "_common.yaml"


def recognises(source: Source) -> bool:
    fields = source.yaml_fields()
    if "language" in fields and "data" in fields:
        return True
    # A Rasa domain has "intents" too, but as a list.
    return any(
        key in fields and isinstance(fields[key].value, dict)
        for key in ("intents", "lists", "expansion_rules")
    )


def read_together(sources: Sequence[Source]) -> Contents:
    try:
        from keras_nlu.data.grammar.sampling import sample_documents
    except ImportError:
        raise NLUError(
            f"{sources[0].path}: reading sentence templates needs hassil. Run: pip install hassil"
        ) from None

    given = {source.path.resolve() for source in sources}
    beside = dict.fromkeys(source.path.with_name(_COMMON) for source in sources)
    common = [Source(path) for path in beside if path.is_file() and path.resolve() not in given]
    return sample_documents([each for source in (*common, *sources) for each in _documents(source)])


def _documents(source: Source) -> list[Record]:
    documents = to_records(source.yaml, source.path)
    for document in documents:
        # In the layout with a folder for each intent, a file has only that intent's "data".
        if "data" in document and "intents" not in document:
            intent = Record({"data": document.pop("data")}, document.origin)
            name = source.path.resolve().parent.name
            document["intents"] = Record({name: intent}, document.origin)
    return documents
