"""How the library tells its caller what is going on, without printing."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar


class Observer:
    """Logs notices and ignores progress. The command line shows both."""

    uses_flags = False  # whether its user types `--text-column`, and not `text_column=`

    def notice(self, message: str) -> None:
        """Something that was chosen or skipped."""
        logging.getLogger("textseam").info(message)

    def warn(self, message: str) -> None:
        """Something that makes the result other than the caller may expect."""
        logging.getLogger("textseam").warning(message)

    @contextmanager
    def task(self, description: str, total: int | None) -> Iterator[Callable[[int], None]]:
        """A piece of long work. Yields a function that takes the number of steps just done."""
        yield lambda steps: None


class _Silent(Observer):
    def __init__(self, outer: Observer) -> None:
        self.uses_flags = outer.uses_flags

    def notice(self, message: str) -> None:
        pass

    def warn(self, message: str) -> None:
        pass


class _Insistent(Observer):
    def __init__(self, outer: Observer) -> None:
        self.uses_flags, self._outer = outer.uses_flags, outer

    def notice(self, message: str) -> None:
        self._outer.warn(message)

    warn = notice


_current: ContextVar[Observer] = ContextVar("observer")


def current_observer() -> Observer:
    return _current.get(Observer())


@contextmanager
def observing(observer: Observer) -> Iterator[None]:
    token = _current.set(observer)
    try:
        yield
    finally:
        _current.reset(token)


def silenced() -> AbstractContextManager[None]:
    """For a trial reading, of which the user need not hear. Don't yield within it."""
    return observing(_Silent(current_observer()))


def notices_as_warnings() -> AbstractContextManager[None]:
    """For input where any guess or omission changes the result. Don't yield within it."""
    return observing(_Insistent(current_observer()))


def argument(name: str, value: str = "") -> str:
    """For a message: an argument as its reader would type it, in Python or in a shell."""
    if current_observer().uses_flags:
        return f"--{name.replace('_', '-')} {value}".rstrip()
    return f"{name}={value and repr(value)}"
