"""Where tasks run: this process, local processes, or a Dask cluster."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import contextmanager
from typing import Any

from ..errors import ParaphraseError, require
from ..workers import check_workers, process_pool

_GO_ON = "Run the command again to go on from the last finished shard"

Call = Callable[[], Any]
#: Runs calls in any order, and yields once as each ends.
Engine = Callable[[Sequence[Call]], Iterator[Any]]


def run_here(calls: Sequence[Call]) -> Iterator[Any]:
    return (call() for call in calls)


@contextmanager
def open_engine(workers: int | None = None, scheduler: str | None = None) -> Iterator[Engine]:
    """`workers` local processes (by default one a core), or the Dask cluster at `scheduler`."""
    check_workers(workers)
    if scheduler:
        with _cluster(scheduler) as engine:
            yield engine
    elif workers == 1:
        yield run_here
    else:
        with process_pool(workers, f"{_GO_ON}, with fewer --workers if need be.") as pool:
            # A lone task gains nothing from another process, and a small build then starts none.
            yield lambda calls: _run_on(pool, calls) if len(calls) > 1 else run_here(calls)


def _run_on(executor: Executor, calls: Sequence[Call]) -> Iterator[Any]:
    for future in as_completed([executor.submit(call) for call in calls]):
        yield future.result()


@contextmanager
def _cluster(address: str) -> Iterator[Engine]:
    distributed = require("distributed", "dask")
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ParaphraseError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            yield lambda calls: _run_on(client.get_executor(pure=False), calls)
        except distributed.KilledWorker as error:
            raise ParaphraseError(
                f"One task took down several Dask workers, perhaps for lack of memory. {_GO_ON}."
            ) from error
