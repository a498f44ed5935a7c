"""The request and response of Rasa's `POST /model/parse`, as Rasa 3.6 has them."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field, JsonValue

from keras_nlu.runtime.result import Slot, is_rejection
from keras_nlu.serving.messages import Text

if TYPE_CHECKING:
    from keras_nlu.api.nlu import NLU

_FALLBACK = "nlu_fallback"
_PAYLOAD_EXTRACTOR = "RegexMessageHandler"
_RANKING_LENGTH = 10  # Rasa's default
_RETRIEVAL = re.compile(r"[\w .-]+/[^/]+")  # as in faq/hours; Rasa allows no second slash
_PAYLOAD = re.compile(r"/(?P<intent>[^{@]+)(?:@(?P<confidence>[0-9.]+))?(?P<entities>\{.+\})?")


class RasaRequest(BaseModel):
    """Other fields, such as `message_id`, are ignored."""

    text: Text


class RasaIntent(BaseModel):
    """The name is null for a text with no words."""

    name: str | None
    confidence: float
    full_retrieval_intent_name: str | None = Field(
        default=None,
        description="Only for a retrieval intent: `faq/hours`, where the name is `faq`.",
    )


class RasaEntity(BaseModel):
    """`role` and `group` are there only for a slot that has them."""

    entity: str
    start: int
    end: int
    value: JsonValue
    confidence_entity: float | None = Field(
        default=None, description="A button's payload has none."
    )
    extractor: str
    role: str | None = None
    group: str | None = None


class RasaResponse(BaseModel):
    """A rejection has the intent `nlu_fallback`, whose confidence is the threshold, as in Rasa."""

    text: str
    intent: RasaIntent
    intent_ranking: list[RasaIntent]
    entities: list[RasaEntity]
    response_selector: dict[str, JsonValue] | None = Field(
        default=None,
        description="Only from a model that has retrieval intents, such as `faq/hours`.",
    )


def rasa_response(model: "NLU", text: str) -> RasaResponse:
    if payload := _PAYLOAD.match(text.strip()):
        return _from_payload(payload)
    result = model.parse(text)
    families = _families(result.ranking)
    ranking = [
        RasaIntent(name=name, confidence=min(sum(members.values()), 1.0))
        for name, members in list(families.items())[:_RANKING_LENGTH]
    ]
    if is_rejection(result) and text.strip():
        ranking.insert(0, RasaIntent(name=_FALLBACK, confidence=model.threshold))
    elif families and result.intent not in (likeliest := next(iter(families.values()))):
        result = model.parse(text, intents=list(likeliest))  # its slots were another intent's
    intent = ranking[0].model_copy() if ranking else RasaIntent(name=None, confidence=0.0)
    response = RasaResponse(
        text=text, intent=intent, intent_ranking=ranking, entities=list(map(_entity, result.slots))
    )
    if retrieval := {name: members for name, members in families.items() if {*members} != {name}}:
        selections = {name: _selection(members) for name, members in retrieval.items()}
        # A client reads the retrieval intent's own key or "default", as its pipeline was set up.
        response.response_selector = {
            "all_retrieval_intents": [*sorted(retrieval)],
            "default": next(iter(selections.values())),
            **selections,
        }
        if intent.name in retrieval:
            intent.full_retrieval_intent_name = next(iter(retrieval[intent.name]))
    return response


def _families(ranking: Iterable[tuple[str, float]]) -> dict[str, dict[str, float]]:
    """Rasa's intents, the likeliest first, each with its own of ours: `faq` has `faq/hours`."""
    families: dict[str, dict[str, float]] = {}
    for intent, probability in ranking:
        name = intent.partition("/")[0] if _RETRIEVAL.fullmatch(intent) else intent
        families.setdefault(name, {})[intent] = probability
    return dict(sorted(families.items(), key=lambda family: -sum(family[1].values())))


def _selection(members: Mapping[str, float]) -> JsonValue:
    """What a `ResponseSelector` gives. With no texts for a response, Rasa too gives its key."""
    total = sum(members.values()) or 1.0
    best, probability = next(iter(members.items()))
    return {
        "response": {
            "responses": [{"text": best}],
            "confidence": probability / total,
            "intent_response_key": best,
            "utter_action": f"utter_{best}",
        },
        "ranking": [
            {"confidence": members[key] / total, "intent_response_key": key}
            for key in list(members)[:_RANKING_LENGTH]
        ],
    }


def _entity(slot: Slot) -> RasaEntity:
    return RasaEntity(
        entity=slot.name,
        start=slot.start,
        end=slot.end,
        value=slot.value,
        confidence_entity=slot.confidence,
        extractor="keras_nlu",
        **{key: part for key, part in (("role", slot.role), ("group", slot.group)) if part},
    )


def _from_payload(payload: re.Match[str]) -> RasaResponse:
    """A button may name any intent or entity, since only the assistant's domain knows them all."""
    try:
        confidence = min(float(payload["confidence"] or 1), 1.0)
    except ValueError:
        confidence = 0.0
    intent = RasaIntent(name=payload["intent"].strip(), confidence=confidence)
    start, end = payload.span("entities")
    try:
        entities = [
            RasaEntity(entity=name, start=start, end=end, value=one, extractor=_PAYLOAD_EXTRACTOR)
            for name, values in json.loads(payload["entities"] or "{}").items()
            for one in (values if isinstance(values, list) else [values])
        ]
    except (ValueError, RecursionError):
        entities = []
    return RasaResponse(
        text=payload.string, intent=intent, intent_ranking=[intent], entities=entities
    )
