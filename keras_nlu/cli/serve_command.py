"""`keras-nlu serve`."""

import socket
import sys
from typing import Annotated

import typer

import keras_nlu
from keras_nlu import extras
from keras_nlu.cli.commands import Model
from keras_nlu.errors import NLUError


def serve(
    model: Model,
    host: Annotated[
        str, typer.Option(help="The address to listen on. There is no authentication.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 5005,
) -> None:
    """Serve a playground page and an HTTP API, which a client of Rasa can use too."""
    extras.require("serve", "serving", "fastapi", "uvicorn")
    import uvicorn

    from keras_nlu.serving.app import create_app

    if not host.strip():  # which would mean every address
        raise NLUError("--host is empty; give an address, such as 127.0.0.1")
    nlu = keras_nlu.load(model)
    nlu.parse("hello")  # a Keras model traces its graph in the first parse
    app = create_app(nlu, model.absolute().name, keras_nlu.__version__)
    family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise NLUError(
            f"can't listen on {shown}:{port} ({error}); choose another --host or --port"
        ) from None
    # asyncio sets this only on sockets of its own. Without it, each answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"Serving on http://{shown}:{listener.getsockname()[1]}/", file=sys.stderr, flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off")).run([listener])
