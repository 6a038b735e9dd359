"""What the command changes in its process while it runs. The library changes nothing."""

import gc
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType

from textseam._core.collector import COLLECTOR_THRESHOLD

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def own_process() -> Iterator[None]:
    with ExitStack() as undo:
        undo.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(COLLECTOR_THRESHOLD)
        if threading.current_thread() is threading.main_thread():
            for number in _STOP_SIGNALS:
                if signal.getsignal(number) is signal.SIG_DFL:  # nohup ignores SIGHUP
                    undo.callback(signal.signal, number, signal.signal(number, _stop))
        yield


def _stop(number: int, frame: FrameType | None) -> None:
    """By an exception, so that drafts of files are removed and workers are stopped."""
    raise SystemExit(128 + number)
