"""The `keras-nlu` command."""

import io
import os
import sys
import warnings

from keras_nlu.cli.commands import app
from keras_nlu.cli.data_commands import check, convert
from keras_nlu.cli.display import harmless
from keras_nlu.errors import NLUError, NLUWarning

app.command()(check)
app.command()(convert)


def main() -> None:
    """Runs a command. A user's mistake gives one message on stderr and no traceback."""
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if not sys.warnoptions:
        warnings.simplefilter("ignore")
        warnings.simplefilter("default", NLUWarning)
        warnings.formatwarning = lambda message, *_, **__: f"warning: {harmless(str(message))}\n"
    try:
        app(prog_name="keras-nlu")
    except NLUError as error:
        sys.exit(f"error: {harmless(str(error))}")
