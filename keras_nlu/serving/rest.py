"""One request to TF Serving's REST API, and what can go wrong with it."""

import json
from collections.abc import Sequence
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from keras_nlu.errors import NLUError
from keras_nlu.serving.predictions import PARSE

_MAX_QUOTED = 300  # characters of a server's complaint, which may repeat the whole request


class Unanswered(NLUError):
    """The server can't be reached or is silent, so that asking it anything else is no use."""


class NoSignature(NLUError):
    """The model that the server has now lacks the signature."""


def predict(
    url: str, timeout: float, signature: str, instances: Sequence[object]
) -> list[dict[str, Any]]:
    """The signature's outputs for each instance."""
    named = {} if signature == PARSE else {"signature_name": signature}
    answer = _post(url, timeout, json.dumps({**named, "instances": instances}).encode())
    try:
        predictions = json.loads(answer)["predictions"]
        return [{**one} for one, _ in zip(predictions, instances, strict=True)]
    except (ValueError, LookupError, TypeError) as error:
        raise foreign_answer(url) from error


def foreign_answer(url: str) -> NLUError:
    return NLUError(
        f"{url}: this answer is not a keras_nlu model's; check the address, and that the model "
        'was exported with format="saved_model"'
    )


def _post(url: str, timeout: float, body: bytes) -> bytes:
    try:
        request = Request(f"{url}:predict", body, {"Content-Type": "application/json"})
        with urlopen(request, timeout=timeout) as response:
            return bytes(response.read())
    except HTTPError as error:
        with error:
            raise _refusal(url, error) from None
    except (OSError, HTTPException, ValueError) as error:
        reason = error.reason if isinstance(error, URLError) else error
        if isinstance(reason, TimeoutError):
            raise Unanswered(
                f"{url}: no answer in {timeout:g} seconds; raise the timeout, or lower batch_size"
            ) from None
        raise Unanswered(
            f"{url}: can't be reached ({reason}); check that the server is running, and that this "
            "is its REST port (usually 8501) and not its gRPC port"
        ) from None


def _refusal(url: str, error: HTTPError) -> NLUError:
    try:
        reason = str(json.load(error)["error"])
    except (ValueError, LookupError, TypeError, OSError, HTTPException):
        reason = error.reason
    fix = "check the model's name and version" if error.code == 404 else "see the server's log"
    if "maximum input batch size" in reason:
        fix = "lower the client's batch_size"
    kind = NoSignature if "not found in signature def" in reason else NLUError
    return kind(f"{url}: the server answered {error.code} ({reason[:_MAX_QUOTED]}); {fix}")
