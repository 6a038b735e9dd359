"""Where batches are worked on: in this process, in several, or on a Dask cluster."""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar

from textseam._core.checks import check_texts, check_whole
from textseam._core.collector import COLLECTOR_THRESHOLD
from textseam._core.errors import InputError
from textseam._core.extras import require
from textseam._core.observer import Observer, current_observer, observing

Item = TypeVar("Item")
Result = TypeVar("Result")

_TASKS_PER_WORKER = 2  # one in hand and one waiting: nobody idles, and memory stays bounded
_CONNECT_SECONDS = 10


class _Future(Protocol):
    def result(self) -> bytes: ...


@dataclass(frozen=True)
class Workers:
    """`submit` is that of an executor, or of a Dask client. Without it, this process works."""

    submit: Callable[[Callable[[bytes], bytes], bytes], _Future] | None = None
    count: int = 1

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Lazily and in order. What a worker has to say is said here, with its result."""
        if self.submit is None:
            yield from map(function, items)
            return
        pending: deque[_Future] = deque()
        for item in items:
            pending.append(self.submit(_work, _task(function, item)))
            if len(pending) >= _TASKS_PER_WORKER * self.count:
                yield _result(pending.popleft())
        while pending:
            yield _result(pending.popleft())


ALONE = Workers()


def start_workers(jobs: int = 1, scheduler: str | None = None) -> AbstractContextManager[Workers]:
    check_whole("jobs", jobs, 1)
    check_texts(scheduler=scheduler)
    if scheduler and jobs > 1:
        raise InputError("jobs and scheduler both choose the workers; give one")
    if scheduler:
        return _cluster(scheduler)
    return _processes(jobs) if jobs > 1 else nullcontext(ALONE)


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    # Forking is unsafe once the encoder or a progress bar has started threads.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_process)
    try:
        yield Workers(pool.submit, count)
    except BrokenExecutor as error:
        raise InputError(
            "a worker process died: if memory ran out, ask for fewer jobs; "
            'a script must start its work under `if __name__ == "__main__":`'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_process() -> None:
    gc.set_threshold(COLLECTOR_THRESHOLD)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C is for the parent to report
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A parent that is killed can't stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    distributed, dask = require("distributed", "dask"), require("dask", "dask")
    try:
        distributed.comm.get_address_host_port(address)  # or the client hangs
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{address}: no Dask scheduler answers; start one, and give its tcp://HOST:PORT"
        ) from error
    # Batches travel inside their tasks, so that the workers need not see the input's files.
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"}):
        if not (count := sum(client.nthreads().values())):
            current_observer().warn(f"{address}: has no workers; waiting for one")
        try:
            yield Workers(partial(client.submit, pure=False), max(count, 1))
        except (distributed.KilledWorker, CancelledError, ModuleNotFoundError) as error:
            raise InputError(
                f"{address}: the cluster gave up ({type(error).__name__}); see its log, and check "
                "that each worker has this version of textseam and enough memory"
            ) from error


class _Recorder(Observer):
    """Keeps what is said in a worker."""

    def __init__(self, uses_flags: bool) -> None:
        self.uses_flags = uses_flags
        self.said: list[tuple[str, str]] = []

    def notice(self, message: str) -> None:
        self.said.append(("notice", message))

    def warn(self, message: str) -> None:
        self.said.append(("warn", message))


def _task(function: Callable[[Item], Any], item: Item) -> bytes:
    try:
        return pickle.dumps(
            (function, item, current_observer().uses_flags), pickle.HIGHEST_PROTOCOL
        )
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InputError(
            f"a setting or a row can't be sent to another process ({error}); use one job"
        ) from error


def _work(task: bytes) -> bytes:
    function, item, uses_flags = pickle.loads(task)
    with observing(recorder := _Recorder(uses_flags)):
        return pickle.dumps((function(item), recorder.said), pickle.HIGHEST_PROTOCOL)


def _result(future: _Future) -> Any:
    result, said = pickle.loads(future.result())
    for kind, message in said:
        getattr(current_observer(), kind)(message)
    return result
