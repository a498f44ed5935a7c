import json
import zipfile

import pytest

from keras_nlu.data import Example, SlotList, Span, load_dataset
from keras_nlu.data.sources.archives import MAX_UNPACKED_BYTES
from keras_nlu.errors import NLUError

ORDER = [
    {"text": "please", "meta": "@sys.ignore"},
    {"text": " get "},
    {"text": "2", "meta": "@sys.number", "alias": "count"},
    {"text": " "},
    {"text": "chai", "meta": "@drinks", "alias": "drink"},
]
AGENT = {
    "agent.json": {"language": "en"},
    "entities/drinks.json": {"name": "drinks", "automatedExpansion": False},
    "entities/drinks_entries_en.json": [{"value": "tea", "synonyms": ["tea", "chai"]}],
    "intents/Order.json": {"name": "Order", "contexts": ["shop"]},
    "intents/Order_usersays_en.json": [{"data": ORDER}],
    "intents/Order_usersays_de.json": [{"data": [{"text": "Tee bitte"}]}],
    "intents/Other.json": {"name": "Other", "fallbackIntent": True},
    "intents/Other_usersays_en.json": [{"data": [{"text": "sing"}]}],
}


@pytest.fixture
def pack(tmp_path):
    def pack(files, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / "agent.zip", "w", method) as archive:
            archive.writestr("__MACOSX/shop/intents/._Order.json", b"\xff")
            for name, content in files.items():
                archive.writestr(f"shop/{name}", json.dumps(content))
        return tmp_path / "agent.zip"

    return pack


def test_a_zip_and_a_folder_give_the_same_data(write, read, pack, tmp_path):
    dataset, warned = read(pack(AGENT))
    assert [path.name for path in tmp_path.iterdir()] == ["agent.zip"]
    assert list(dataset) == [
        Example(
            "please get 2 chai", "Order", (Span("count", 11, 12), Span("drink", 13, 17, "tea"))
        ),
        Example("sing", "out_of_scope"),
    ]
    assert dataset.lists == {"drink": SlotList({"tea": ("chai",)}, closed=True)}
    assert dataset.types == {"count": "number"}
    assert '"contexts"' in warned[0]
    assert 'and not "de"' in warned[1]
    for name, content in AGENT.items():
        write(f"shop/{name}", content)
    assert read(tmp_path / "shop")[0] == dataset


def test_another_language_is_chosen_in_the_path(read, pack):
    assert list(read(f"{pack(AGENT)}#de")[0]) == [Example("Tee bitte", "Order")]


@pytest.mark.parametrize("option", ["automatedExpansion", "allowFuzzyExtraction"])
def test_an_entity_that_may_grow_stays_open(read, pack, option):
    dataset, _ = read(pack(AGENT | {"entities/drinks.json": {"name": "drinks", option: True}}))
    assert not dataset.lists["drink"].closed


def test_a_regex_entity_gives_a_pattern_and_no_list(read, pack):
    changes = {
        "entities/drinks.json": {"name": "drinks", "isRegexp": True},
        "entities/drinks_entries_en.json": [{"value": "ch?ai"}, {"value": r"\d+up"}],
    }
    dataset, _ = read(pack(AGENT | changes))
    assert dataset.lists == {}
    assert dataset.patterns == {"drink": r"ch?ai|\d+up"}


def test_a_template_phrase_is_filled(read, pack):
    phrases = [{"data": [{"text": "one @drinks:drink now"}], "isTemplate": True}]
    dataset, _ = read(pack(AGENT | {"intents/Order_usersays_en.json": phrases}))
    assert {example.text for example in dataset[:-1]} == {"one tea now", "one chai now"}


def test_phrases_without_their_intent_are_refused(pack):
    files = {name: content for name, content in AGENT.items() if name != "intents/Order.json"}
    with pytest.raises(NLUError, match=r'Order\.json" is missing'):
        load_dataset(pack(files))


def test_other_zips_are_refused(write, pack):
    with pytest.raises(NLUError, match="must hold one Dialogflow ES agent"):
        load_dataset(pack({"nlu.json": {}}))
    with pytest.raises(NLUError, match="unusual compression"):
        load_dataset(pack(AGENT, zipfile.ZIP_BZIP2))
    with pytest.raises(NLUError, match="damaged"):
        load_dataset(write("cut.zip", "PK\3\4"))


@pytest.mark.parametrize("name", ["big.zip", "big.xlsx"])
def test_a_zip_past_the_unpacked_limit_is_refused(tmp_path, name):
    with zipfile.ZipFile(tmp_path / name, "w") as archive:
        archive.writestr("agent.json", "{}")
        archive.infolist()[0].file_size = MAX_UNPACKED_BYTES + 1
    with pytest.raises(NLUError, match="the limits are 200,000,000"):
        load_dataset(tmp_path / name)
