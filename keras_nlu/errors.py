"""What the package raises and warns with."""


class NLUError(Exception):
    """A mistake that the user can mend. The message says where, what and how."""


class NLUWarning(UserWarning):
    """Something that doesn't stop the work but may spoil its result."""
