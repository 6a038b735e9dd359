"""The errors that users are meant to see."""


class InputError(ValueError):
    """Bad input. The message is one line that names the file, the place and the remedy."""


class ConflictError(InputError):
    """Someone else changed the same thing meanwhile. Nothing was stored."""
