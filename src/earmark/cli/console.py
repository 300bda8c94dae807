"""What the command line says on standard error: one line for each fault or warning."""

import sys


def say(message: object) -> None:
    print(printable(str(message)), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    say(f"warning: {message}")


def printable(text: str) -> str:
    """Control characters, as a file's name may hold, are shown and not obeyed."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def complain(error: Exception) -> None:
    if isinstance(error, OSError) and error.strerror:
        say(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error.strerror}")
    else:
        say(f"error: {error}")
