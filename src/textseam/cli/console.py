"""Notices and progress bars, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from textseam._core.observer import Observer
from textseam.io.output.terminal import one_line


class ConsoleObserver(Observer):
    """Says each thing once, and draws bars only on a terminal."""

    uses_flags = True

    def __init__(self) -> None:
        self.is_quiet = False
        self._said: set[str] = set()
        self._has_bar = False

    def notice(self, message: str) -> None:
        if not self.is_quiet:
            self.warn(message)

    def warn(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            print(one_line(message), file=sys.stderr)

    @contextmanager
    def task(self, description: str, total: int | None) -> Iterator[Callable[[int], None]]:
        if self.is_quiet or self._has_bar or not sys.stderr.isatty():
            yield lambda steps: None
            return
        from rich.console import Console
        from rich.progress import Progress

        self._has_bar = True
        try:
            with Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            ) as bar:
                task = bar.add_task(description, total=total)
                yield lambda steps: bar.advance(task, steps)
        finally:
            self._has_bar = False
