"""A pool of local processes that never outlives its parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from .errors import ParaphraseError


def check_workers(workers: int | None) -> None:
    if workers is not None and workers < 1:
        raise ParaphraseError(f"The number of workers must be at least 1, not {workers}.")


@contextmanager
def process_pool(
    workers: int | None, advice: str, set_up: Callable[[], None] | None = None, *, kill: bool = True
) -> Iterator[ProcessPoolExecutor]:
    """Each worker runs `set_up` first. `advice` tells the user what to do if one is killed.

    On an error, workers are killed or else awaited. To `kill` them, calls and results must be small: the pool
    would wait for ever for the rest of a message that was cut short.
    """
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(set_up,))
    try:
        yield pool
    except BrokenProcessPool as error:
        raise ParaphraseError(f"A worker process was killed, perhaps for lack of memory. {advice}") from error
    except BaseException:
        for process in set(multiprocessing.active_children()) - others if kill else ():
            process.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start(set_up: Callable[[], None] | None) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    if set_up is not None:
        set_up()


def _follow_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)
