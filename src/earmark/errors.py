"""The error and the warning that earmark shows to people."""


class EarmarkError(Exception):
    """Something the user can put right. The message is one line that names the file and the cause."""


class EarmarkWarning(UserWarning):
    """The work went on, but the user should know what was passed over or looks wrong."""
