"""The playground and its HTTP API."""

import json
import time
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse

from keras_nlu.data.messages import excerpt
from keras_nlu.errors import NLUError
from keras_nlu.runtime.markup import render
from keras_nlu.serving import messages
from keras_nlu.serving.bodies import JsonBodies
from keras_nlu.serving.messages import Batch, Health, Parse, ParseRequest, Refusal
from keras_nlu.serving.rasa import RasaRequest, RasaResponse, rasa_response

if TYPE_CHECKING:
    from keras_nlu.api.nlu import NLU

_ABOUT = (
    f"A body holds up to {messages.MAX_BODY_BYTES:,} bytes of JSON, a batch up to "
    f"{messages.MAX_TEXTS} texts, and a text up to {messages.MAX_CHARACTERS:,} characters."
)
_POLICY = {
    "Content-Security-Policy": "default-src 'self'; style-src 'unsafe-inline'; img-src data:"
}
_REFUSALS: dict[int | str, dict[str, Any]] = {"4XX": {"model": Refusal}}


def create_app(model: "NLU", name: str, version: str) -> FastAPI:
    # FastAPI's own pages of docs load their scripts from outside.
    app = FastAPI(
        title="keras-nlu", description=_ABOUT, version=version, docs_url=None, redoc_url=None
    )
    app.add_middleware(JsonBodies)
    _add_api(app, model, name)
    _add_pages(app, model, name)

    @app.exception_handler(NLUError)
    async def refuse(request: Request, error: NLUError) -> Response:
        return _json({"detail": str(error)}, 422)

    @app.exception_handler(RequestValidationError)
    async def refuse_invalid(request: Request, error: RequestValidationError) -> Response:
        return _json({"detail": "; ".join(map(_cause, error.errors()[:3]))}, 422)

    return app


def _add_api(app: FastAPI, model: "NLU", name: str) -> None:
    @app.post("/parse", response_model=Parse | Batch, responses=_REFUSALS)
    def parse(request: ParseRequest) -> Response:
        """Parses one text, or a batch. The header Server-Timing has the time that it took."""
        texts = [request.text or ""] if request.texts is None else request.texts
        start = time.perf_counter()
        results = model.parse_batch(texts, request.intents, request.threshold, request.now)
        took = time.perf_counter() - start
        parses = [result.to_dict() for result in results]
        if request.attention:
            for one in parses:
                one["attention"] = model.attention(one["text"]).to_dict()
        response = _json(parses[0] if request.texts is None else {"results": parses})
        response.headers["Server-Timing"] = f"parse;dur={1000 * took:.3f}"
        return response

    @app.post("/model/parse", response_model=RasaResponse, responses=_REFUSALS)
    def parse_as_rasa(request: RasaRequest) -> Response:
        """Parses one text for a client of Rasa's NLU server."""
        answer = rasa_response(model.parse(request.text), model.threshold)
        return _json(answer.model_dump(exclude_unset=True))

    @app.get("/health", response_model=Health)
    async def health() -> Response:
        """Answers once the model is loaded."""
        about = {"intents": model.intents, "slots": model.slots, "threshold": model.threshold}
        return _json({"status": "ok", "model": name, **about})


def _add_pages(app: FastAPI, model: "NLU", name: str) -> None:
    @app.get("/", include_in_schema=False)
    def playground() -> Response:
        values = {"model": model, "name": name, "max_characters": messages.MAX_CHARACTERS}
        return HTMLResponse(render("serving/templates/playground.html", **values), headers=_POLICY)

    @app.get("/playground.js", include_in_schema=False)
    def script() -> Response:
        source = files("keras_nlu.serving").joinpath("templates/playground.js").read_bytes()
        return Response(source, media_type="text/javascript")

    @app.get("/docs", include_in_schema=False)
    def docs() -> Response:
        page = render("serving/templates/docs.html", api=app.openapi())
        return HTMLResponse(page, headers=_POLICY)


def _json(content: object, status: int = 200) -> Response:
    """In ASCII, since a refusal may quote half of a surrogate pair, which UTF-8 can't hold."""
    return Response(json.dumps(content), status, media_type="application/json")


def _cause(error: dict[str, Any]) -> str:
    if error["type"] == "json_invalid":
        return f"the body is not JSON: {error['ctx']['error']}, at character {error['loc'][1]}"
    place = ".".join(map(str, error["loc"][1:])) or "the body"
    return f"{excerpt(place)}: {error['msg'].removeprefix('Value error, ')}"
