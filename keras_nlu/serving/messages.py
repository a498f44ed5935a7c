"""The requests and answers of the server's own routes, and their limits."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from keras_nlu.runtime.attention import Attention
from keras_nlu.runtime.result import Result

MAX_BODY_BYTES = 1_000_000
MAX_TEXTS = 256
MAX_CHARACTERS = 10_000

Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]


class ParseRequest(BaseModel):
    """One of `text` and `texts`."""

    model_config = ConfigDict(extra="forbid")

    text: Text | None = None
    texts: list[Text] | None = Field(None, max_length=MAX_TEXTS)
    intents: list[str] | None = Field(None, description="The only intents to choose from.")
    threshold: float | None = Field(
        None, ge=0, le=1, strict=True, description="The least in-scope score to accept."
    )
    now: datetime | None = Field(None, description="What dates and times are relative to.")
    attention: bool = Field(False, strict=True, description="Whether to add the pooling weights.")

    @model_validator(mode="after")
    def _one_of_text_and_texts(self) -> Self:
        if (self.text is None) == (self.texts is None):
            raise ValueError('give either "text" or "texts"')
        return self


@dataclass(frozen=True)
class Parse(Result):
    """The parse of one text. Offsets count code points."""

    attention: Attention | None = None


class Batch(BaseModel):
    """A parse for each text, in order."""

    results: list[Parse]


class Health(BaseModel):
    """The model that is being served."""

    status: str
    model: str
    intents: list[str]
    slots: list[str]
    threshold: float


class Refusal(BaseModel):
    """The cause of a 4xx status."""

    detail: str
