"""The errors that are meant for users."""


class InputError(ValueError):
    """The data or the request is wrong. The message names the cause and, if it can, the fix."""


class MissingInputError(InputError):
    """A method lacks something it needs. Comparisons skip the method and give this reason."""


class RunError(RuntimeError):
    """Work failed for some reason other than its input, such as a full disk."""
