import os

import pytest


def skip_outside_ci(missing):
    """A user's machine may lack an outside tool, but CI installs each one."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
