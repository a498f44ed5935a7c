import pytest

from keras_nlu.data import Example, SlotList, Span, load_dataset
from keras_nlu.errors import NLUError

ROOMS = """\
type: entity
name: place
automatically_extensible: no
values:
- attic
- [living room, lounge]
"""
HEAT = """\
type: intent
name: Heat
slots:
- {{name: room, entity: place}}
utterances:
- {}
"""


def dataset_json(*utterances, **entities):
    data = [
        {"data": [dict(zip(("text", "slot_name", "entity"), c, strict=False)) for c in chunks]}
        for chunks in utterances
    ]
    return {"intents": {"Heat": {"utterances": data}}, "entities": entities}


def test_json_and_yaml_give_the_same_lists_types_and_spans(write):
    rows = [{"value": "attic", "synonyms": []}, {"value": "living room", "synonyms": ["lounge"]}]
    chunks = [
        ("heat  the",),
        (" lounge ", "room", "place"),
        (" and ",),
        ("shed", "room", "place"),
        (" to ",),
        ("20", "level", "snips/temperature"),
    ]
    as_json = dataset_json(chunks, place={"data": rows, "automatically_extensible": False})
    line = "heat the [room](lounge) and [room](shed) to [level:snips/temperature](20)"
    dataset = load_dataset([write("heat.yaml", HEAT.format(line)), write("rooms.yaml", ROOMS)])
    assert dataset == load_dataset(write("snips.json", as_json))
    spans = (Span("room", 9, 15, "living room"), Span("room", 20, 24), Span("level", 28, 30))
    assert list(dataset) == [Example("heat the lounge and shed to 20", "Heat", spans)]
    values = {"attic": (), "living room": ("lounge",), "shed": ()}
    assert dataset.lists == {"room": SlotList(values, closed=True)}
    assert dataset.types == {"level": "temperature"}


def test_a_bare_slot_takes_each_value_of_its_entity(write):
    dataset = load_dataset(write("a.yaml", HEAT.format("heat the [room]") + "---\n" + ROOMS))
    assert {e.text for e in dataset} == {
        "heat the attic",
        "heat the living room",
        "heat the lounge",
    }
    assert {(e.slots[0].start, len(e.text) - e.slots[0].end) for e in dataset} == {(9, 0)}


def test_a_bare_slot_of_a_built_in_type_gets_placeholders(write, read):
    dataset, [warning] = read(write("a.yaml", HEAT.format("heat for [span:snips/duration]")))
    assert len(dataset) == 5
    assert dataset.types == {"span": "duration"}
    assert 'placeholders fill their slots: "snips/duration"' in warning


def test_without_use_synonyms_each_text_is_its_own_value(write):
    text = HEAT.format("heat the [room](lounge)") + "---\nuse_synonyms: false\n" + ROOMS
    dataset = load_dataset(write("a.yaml", text))
    assert dataset.lists["room"].values == {"attic": (), "living room": (), "lounge": ()}


@pytest.mark.parametrize(("text", "kind"), [("on friday", "date"), ("friday 6pm", "time")])
def test_a_datetime_takes_the_type_that_its_examples_have(write, read, text, kind):
    dataset, [warning] = read(write("a.json", dataset_json([(text, "when", "snips/datetime")])))
    assert dataset.types == {"when": kind}
    assert f'get the type "{kind}"' in warning


def test_types_with_no_counterpart_or_a_rival_are_reported(write, read):
    content = dataset_json(
        [("$5", "price", "snips/amountOfMoney")],
        [("5", "n", "snips/number")],
        [("5th", "n", "snips/ordinal")],
    )
    dataset, warned = read(write("a.json", content))
    assert dataset.types == {}
    assert {warning.rpartition(": ")[2] for warning in warned} == {'"n".', '"snips/amountOfMoney".'}


@pytest.mark.parametrize(
    ("entities", "kind"),
    [
        (["snips/datePeriod", "snips/timePeriod"], "period"),
        (["snips/datePeriod", "snips/date"], "date"),
    ],
)
def test_a_period_gives_way_to_a_date(write, read, entities, kind):
    content = dataset_json(*([(f"day {n}", "when", name)] for n, name in enumerate(entities)))
    dataset, warned = read(write("a.json", content))
    assert (dataset.types, warned) == ({"when": kind}, [])


def test_the_benchmark_layout_names_slots_by_entity(write):
    chunks = [{"text": "play "}, {"text": "Blue ", "entity": "album"}, {"text": " now\n"}]
    [example] = load_dataset(write("train_Play.json", {"Play": [{"data": chunks}]}))
    assert example == Example("play Blue now", "Play", (Span("album", 5, 9),))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("heat the [room](attic", "a mark is not closed"),
        ("heat the [room(attic)", "a mark is not closed"),
        ("[room]", ".*Put it in quotes"),
    ],
)
def test_a_fault_names_its_line(write, line, message):
    with pytest.raises(NLUError, match=f"a.yaml:6: {message}"):
        load_dataset(write("a.yaml", HEAT.format(line)))
