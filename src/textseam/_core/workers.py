"""Where batches are worked on: in this process, in several, or on a Dask cluster."""

import multiprocessing
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar

from textseam._core.checks import check_whole
from textseam._core.collector import collector_paused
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
    if scheduler:
        return _cluster(scheduler)
    return _processes(jobs) if jobs > 1 else nullcontext(ALONE)


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    # Forking is unsafe once the encoder or a progress bar has started threads.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))
    try:
        yield Workers(pool.submit, count)
    except BrokenExecutor as error:
        raise InputError(
            "a worker process died: if memory ran out, ask for fewer jobs; "
            'a script must start its work under `if __name__ == "__main__":`'
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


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


class _Minutes(Observer):
    """Keeps what is said in a worker."""

    def __init__(self) -> None:
        self.said: list[tuple[str, str]] = []

    def notice(self, message: str) -> None:
        self.said.append(("notice", message))

    def warn(self, message: str) -> None:
        self.said.append(("warn", message))


@collector_paused()
def _task(function: Callable[[Item], Any], item: Item) -> bytes:
    try:
        return pickle.dumps((function, item), pickle.HIGHEST_PROTOCOL)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InputError(
            f"a setting or a row can't be sent to another process ({error}); use one job"
        ) from error


def _work(task: bytes) -> bytes:
    with collector_paused(), observing(minutes := _Minutes()):
        function, item = pickle.loads(task)
        return pickle.dumps((function(item), minutes.said), pickle.HIGHEST_PROTOCOL)


def _result(future: _Future) -> Any:
    answer = future.result()
    with collector_paused():
        result, said = pickle.loads(answer)
    for kind, message in said:
        getattr(current_observer(), kind)(message)
    return result
