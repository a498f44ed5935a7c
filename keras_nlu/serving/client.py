"""A client for TF Serving's REST API."""

import json
from collections.abc import Iterable
from http.client import HTTPException
from math import inf
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from keras_nlu.errors import NLUError
from keras_nlu.runtime.result import Result
from keras_nlu.serving.predictions import instance_of, result_of

_EXAMPLE = "http://localhost:8501/v1/models/nlu"
_MAX_QUOTED = 300  # characters of a server's complaint, which may repeat the whole request


class Client:
    """Parses with a SavedModel that TF Serving runs. Several threads can share one.

    Args:
        url: The model's address. Add `/versions/2` for one version in place of the latest.
        timeout: The seconds to wait for a connection, and then for each part of an answer.
        batch_size: The most texts in one request. A server that batches has a limit of its own.

    Example:
        client = Client("http://localhost:8501/v1/models/nlu")
        client.parse("play jazz").intent
    """

    def __init__(self, url: str, timeout: float = 10.0, batch_size: int = 64) -> None:
        if not (isinstance(url, str) and url.startswith(("http://", "https://"))):
            raise NLUError(f"{url!r} is not an HTTP address; give one like {_EXAMPLE}")
        if "/v1/models/" not in url:
            raise NLUError(f"{url}: this names no model; give an address like {_EXAMPLE}")
        if not (isinstance(timeout, int | float) and 0 < timeout < inf):
            raise NLUError(f"timeout must be a number of seconds above 0, not {timeout!r}")
        if not (isinstance(batch_size, int) and batch_size > 0):
            raise NLUError(f"batch_size must be a whole number above 0, not {batch_size!r}")
        self.url = url.rstrip("/").removesuffix(":predict")
        self.timeout = timeout
        self.batch_size = batch_size

    def parse(self, text: str) -> Result:
        """The intent and slots of `text`. Every slot's value is text, even a typed slot's."""
        return self._predict([text])[0]

    def parse_batch(self, texts: Iterable[str]) -> list[Result]:
        """One result for each text, in order."""
        if isinstance(texts, str):
            raise NLUError("parse_batch takes a list of texts; for one text, call parse")
        texts, results = list(texts), []
        for start in range(0, len(texts), self.batch_size):
            results += self._predict(texts[start : start + self.batch_size])
        return results

    def _predict(self, texts: list[str]) -> list[Result]:
        answer = self._post(json.dumps({"instances": list(map(instance_of, texts))}).encode())
        try:
            predictions = json.loads(answer)["predictions"]
            return [result_of(*pair) for pair in zip(texts, predictions, strict=True)]
        except (ValueError, LookupError, TypeError) as error:
            raise NLUError(
                f"{self.url}: this answer is not a keras_nlu model's; check the address, and that "
                'the model was exported with format="saved_model"'
            ) from error

    def _post(self, body: bytes) -> bytes:
        try:
            request = Request(f"{self.url}:predict", body, {"Content-Type": "application/json"})
            with urlopen(request, timeout=self.timeout) as response:
                return bytes(response.read())
        except HTTPError as error:
            with error:
                raise NLUError(f"{self.url}: {_refusal(error)}") from None
        except (OSError, HTTPException, ValueError) as error:
            reason = error.reason if isinstance(error, URLError) else error
            if isinstance(reason, TimeoutError):
                raise NLUError(
                    f"{self.url}: no answer in {self.timeout:g} seconds; raise the timeout, or "
                    "lower batch_size"
                ) from None
            raise NLUError(
                f"{self.url}: can't be reached ({reason}); check that the server is running, and "
                "that this is its REST port (usually 8501) and not its gRPC port"
            ) from None


def _refusal(error: HTTPError) -> str:
    try:
        reason = str(json.load(error)["error"])
    except (ValueError, LookupError, TypeError, OSError, HTTPException):
        reason = error.reason
    fix = "check the model's name and version" if error.code == 404 else "see the server's log"
    if "maximum input batch size" in reason:
        fix = "lower the client's batch_size"
    return f"the server answered {error.code} ({reason[:_MAX_QUOTED]}); {fix}"
