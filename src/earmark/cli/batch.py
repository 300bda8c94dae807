"""Work on many files, where one that is bad must neither stop the rest nor go unnoticed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from earmark.cli.console import complain, say
from earmark.errors import EarmarkError


class Batch:
    def __init__(self) -> None:
        self.done = self.failed = 0

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Do one file's work. A fault in it is reported at once, and counted."""
        try:
            yield
        except EarmarkError as error:
            self.fail(error)
        else:
            self.done += 1

    def audio_files(self, sources: Iterable[Path]) -> list[Path]:
        """What the sources hold. One that is missing, or has no audio, counts as a bad file."""
        from earmark.listening.audio.find import audio_files

        found = []
        for source in sources:
            try:
                found += audio_files([source], self.fail)
            except EarmarkError as error:
                self.fail(error)
        return audio_files(found)

    def fail(self, error: EarmarkError) -> None:
        complain(error)
        self.failed += 1

    def finish(self) -> None:
        """Exit with a failure if any file did."""
        if self.failed and self.done:
            say(f"{self.failed:,} of {self.failed + self.done:,} files could not be read, and are left out")
        if self.failed:
            raise typer.Exit(1)
