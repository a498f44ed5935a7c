"""CLINC150's JSON: a list of `[text, intent]` pairs under the name of each split."""

from keras_nlu.data.contents import Contents
from keras_nlu.data.messages import quote
from keras_nlu.data.sources.source import Source
from keras_nlu.data.spacing import single_spaced
from keras_nlu.data.validation import valid_example
from keras_nlu.errors import NLUError

NAME = "clinc150"


def recognises(source: Source) -> bool:
    return any(
        key.removeprefix("oos_") in ("train", "val", "test")
        and isinstance(pairs, list)
        and any(isinstance(pair, list) for pair in pairs)
        for key, pairs in source.json_fields().items()
    )


def read(source: Source) -> Contents:
    contents = Contents()
    top = source.json_record()
    keys = [key for key, value in top.items() if isinstance(value, list)]
    top.note_unused(keys, contents.notes)
    splits = sorted({key.removeprefix("oos_") for key in keys})
    split = source.choose(splits, "train", "split", contents.notes)
    for pair, origin in top.placed(split) + top.placed(f"oos_{split}"):
        if not isinstance(pair, list) or len(pair) != 2:
            raise NLUError(f'{origin}: write an example as ["text", "intent"], not {quote(pair)}.')
        example = valid_example(pair[0], pair[1], (), origin, contents.notes)
        contents.examples.append(single_spaced(example))
    return contents
