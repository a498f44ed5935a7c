import os
import signal
import socket
import time
from dataclasses import replace

import httpx
import pytest
from playwright.sync_api import expect

import keras_nlu
from keras_nlu.runtime.labels import SlotLabel
from tests.browser import SCRIPT, assert_fits
from tests.serving.playground import NOW, crowd, serving
from tests.toys import toy_data


@pytest.fixture(scope="module")
def model(files, tmp_path_factory):
    """The toy model, with markup for the name of an intent and a role for each slot."""
    nlu, path = (
        keras_nlu.load(files / "edge.tflite"),
        tmp_path_factory.mktemp("served") / "m.tflite",
    )
    labels = nlu._parser.bundle.labels
    intents = [SCRIPT if name == "Play" else name for name in labels.intents]
    slots = [SlotLabel(slot.name, "<i>" if slot.name == "genre" else None) for slot in labels.slots]
    labels = replace(labels, intents=intents, slots=slots)
    nlu._parser.bundle = replace(nlu._parser.bundle, labels=labels)
    nlu.save(path)
    return path


@pytest.fixture(scope="module")
def address(model, tmp_path_factory):
    """Of a server that can't import a training framework."""
    blockers = tmp_path_factory.mktemp("blockers")
    for name in ("tensorflow", "keras"):
        (blockers / f"{name}.py").write_text("raise SystemExit('imported')")
    path = os.pathsep.join([str(blockers), os.environ.get("PYTHONPATH", ".")])
    with serving(model, env=os.environ | {"PYTHONPATH": path}) as address:
        yield address


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
        yield client


def test_it_listens_on_loopback_and_describes_itself(address, client):
    assert address.startswith("http://127.0.0.1:")
    assert "Timer" in client.get("/health").json()["intents"]
    assert set(client.get("/openapi.json").json()["paths"]) == {"/parse", "/model/parse", "/health"}
    assert "confidence_entity" in client.get("/docs").text


def test_one_text_or_a_batch_gives_what_python_gives(client, model):
    nlu, texts = keras_nlu.load(model), ["🎉 count down an hour", "", "light the küche"]
    answer = client.post("/parse", json={"text": texts[0], "attention": True}).json()
    assert answer == nlu.parse(texts[0]).to_dict() | {
        "attention": nlu.attention(texts[0]).to_dict()
    }
    options = {"intents": ["Light", "Add"], "threshold": 0}
    answer = client.post("/parse", json={"texts": texts, **options}).json()
    assert answer["results"] == [one.to_dict() for one in nlu.parse_batch(texts, **options)]


def test_every_answer_matches_its_request_under_a_crowd(address, model):
    texts = [f"{example.text} {n}" for n in range(8) for example in toy_data()]
    expected = keras_nlu.load(model).parse_batch(texts, now=NOW)
    assert crowd(address, texts)[0] == [result.to_dict() for result in expected]


def test_a_rasa_client_gets_rasas_answer(client, model):
    def ask(text):  # as Rasa's docs ask, with curl's default content type
        headers = {"content-type": "application/x-www-form-urlencoded"}
        body = f'{{"text": "{text}", "message_id": "b2831e73"}}'
        return client.post("/model/parse?token=x", content=body, headers=headers).json()

    nlu = keras_nlu.load(model)
    result, answer = nlu.parse("play jazz"), ask("play jazz")
    assert answer["intent"] == {"name": SCRIPT, "confidence": result.ranking[0][1]}
    assert answer["intent_ranking"][0] == answer["intent"] and answer["text"] == "play jazz"
    assert answer["entities"] == [
        {"entity": "genre", "start": 5, "end": 9, "value": "jazz", "role": "<i>"}
        | {"confidence_entity": result.slots[0].confidence, "extractor": "keras_nlu"}
    ]
    assert "role" not in ask("light the hall")["entities"][0]
    rejected = ask("who built the pyramids")
    assert rejected["intent"] == {"name": "nlu_fallback", "confidence": nlu.threshold}
    assert (len(rejected["intent_ranking"]), rejected["entities"]) == (6, [])
    assert ask(" ")["intent"] == {"name": None, "confidence": 0}


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("/parse", b"", 422, "the body"),
        ("/parse", b"{'text': 1}", 422, "not JSON"),
        ("/parse", b'{"text": "caf\xe9"}', 400, "parsing the body"),
        ("/parse", b"[" * 100_000, 400, "parsing the body"),
        ("/parse", b"{}", 422, 'either "text" or "texts"'),
        ("/parse", b'{"text": 5}', 422, "text: Input should be a valid string"),
        ("/parse", b'{"text": "\\ud800"}', 422, "text: "),
        ("/parse", b'{"txt": "a"}', 422, "txt: Extra"),
        ("/parse", b'{"text": "a", "threshold": NaN}', 422, "threshold"),
        ("/parse", b'{"text": "a", "intents": ["\\ud800"]}', 422, "no intent"),
        ("/parse", b'{"texts": [' + b'"a",' * 256 + b'"a"]}', 422, "at most 256"),
        ("/model/parse", b'{"text": "' + b"a" * 10_001 + b'"}', 422, "at most 10000"),
        ("/model/parse", b'{"message": "a"}', 422, "text: Field required"),
        ("/model/parse", [b" " * 600_000] * 2, 413, "1,000,000 bytes"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_request_gets_its_cause(client, route, body, status, cause):
    answer = client.post(route, content=body)
    assert answer.status_code == status and cause in answer.json()["detail"]


def test_a_huge_body_is_refused_before_it_is_sent(address):
    with socket.create_connection(("127.0.0.1", httpx.URL(address).port), 60) as connection:
        connection.sendall(b"POST /parse HTTP/1.1\r\nHost: x\r\nContent-Length: 9000000000\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_port_in_use_gets_one_line(command, address, model):
    code, _, said = command("serve", model, "--port", httpx.URL(address).port)
    assert (code, len(said.splitlines())) == (1, 1) and "another --host or --port" in said


def test_a_second_ctrl_c_gives_no_traceback(model):
    def impatiently(server):
        for _ in range(2):
            server.send_signal(signal.SIGINT)
            time.sleep(0.02)

    with serving(model, impatiently) as address:
        assert httpx.get(address + "health", trust_env=False).is_success


def test_the_page_follows_the_keyboard_at_phone_width(page, address):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(address)
    expect(page.get_by_label("Type what")).to_be_focused()
    page.keyboard.type("🎉 set a timer for an hour and a half")
    expect(page.locator("#slots td")).to_contain_text(["length", "an hour and a half", "5400"])
    assert page.inner_text("#marked") == "🎉 set a timer for an hour and a halflength"
    assert (page.inner_text("#intent"), page.locator("#ranking tr").count()) == ("Timer", 5)
    assert page.locator("#attention tr").count() == 11 and " ms" in page.inner_text("#time")
    assert_fits(page)
    assert all(url.startswith((address, "data:")) for url in page.urls)


def test_text_and_labels_stay_text_on_the_page(page, address):
    page.goto(address)
    page.fill("#text", "play jazz")
    expect(page.locator("#intent")).to_have_text(SCRIPT)
    expect(page.locator("#marked small")).to_have_text("genre.<i>")
    page.fill("#text", SCRIPT)
    expect(page.locator("#marked")).to_contain_text("<script>")
    assert page.locator("script, img, i").count() == 1
