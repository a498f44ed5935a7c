"""The request and response of Rasa's `POST /model/parse`."""

from pydantic import BaseModel

from keras_nlu.runtime.result import Result, Slot, is_rejection
from keras_nlu.serving.messages import Text

_FALLBACK = "nlu_fallback"
_RANKING_LENGTH = 10  # Rasa's default


class RasaRequest(BaseModel):
    """Other fields, such as `message_id`, are ignored."""

    text: Text


class RasaIntent(BaseModel):
    """The name is null for a text with no words."""

    name: str | None
    confidence: float


class RasaEntity(BaseModel):
    """`role` and `group` are there only for a slot that has them."""

    entity: str
    start: int
    end: int
    value: str | int | float
    confidence_entity: float
    extractor: str
    role: str | None = None
    group: str | None = None


class RasaResponse(BaseModel):
    """A rejection has the intent `nlu_fallback`, whose confidence is the threshold, as in Rasa."""

    text: str
    intent: RasaIntent
    intent_ranking: list[RasaIntent]
    entities: list[RasaEntity]


def rasa_response(result: Result, threshold: float) -> RasaResponse:
    ranking = [RasaIntent(name=n, confidence=p) for n, p in result.ranking[:_RANKING_LENGTH]]
    if is_rejection(result) and result.text.strip():
        ranking.insert(0, RasaIntent(name=_FALLBACK, confidence=threshold))
    return RasaResponse(
        text=result.text,
        intent=ranking[0] if ranking else RasaIntent(name=None, confidence=0.0),
        intent_ranking=ranking,
        entities=list(map(_entity, result.slots)),
    )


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
