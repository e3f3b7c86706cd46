"""Work on a stream of texts, a batch at a time and on every core, in order and in constant memory."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..batching import by_size
from ..workers import check_workers, process_pool
from .rewrite import check_length

Item = TypeVar("Item")
Result = TypeVar("Result")

#: Batches go by size and not by number, since the parser's memory goes with the length of its batch.
CHARACTERS = 20_000
_MOST_DEFAULT_WORKERS = 8
_worker: dict[str, Callable[[Any], Any]] = {}


def batched(items: Iterable[Item], text: Callable[[Item], str] = str) -> Iterator[list[Item]]:
    return by_size(items, lambda item: len(text(item)) + 1, CHARACTERS)


def map_batches(
    nlp: Language, work: Callable[[Item], Result], batches: Iterable[Item], workers: int | None
) -> Iterator[Result]:
    """The result of `work`, which uses `nlp`, for each batch. A lone batch starts no process."""
    check_workers(workers)
    workers, batches = workers or _usual_workers(nlp), iter(batches)
    first = list(islice(batches, 2)) if workers > 1 else []
    if len(first) < 2:
        yield from map(work, chain(first, batches))
        return
    ended = multiprocessing.Event()
    with process_pool(workers, "Try fewer --workers.", partial(_set_up, work, ended), kill=False) as pool:
        pending: deque[Future[Result]] = deque()
        try:
            for batch in chain(first, batches):
                pending.append(pool.submit(_in_worker, batch))
                if len(pending) > 2 * workers:
                    yield pending.popleft().result()
            yield from (future.result() for future in pending)
        finally:
            ended.set()


def _usual_workers(nlp: Language) -> int:
    """A transformer uses every core by itself, and a copy of it takes gigabytes."""
    heavy = any("transformer" in factory for factory in nlp.pipe_factories.values())
    return 1 if heavy else min(os.cpu_count() or 1, _MOST_DEFAULT_WORKERS)


def _set_up(work: Callable[[Any], Any], ended: Any) -> None:
    """Batches that are queued already when the caller stops are passed over."""
    _worker["work"] = lambda batch: None if ended.is_set() else work(batch)


def _in_worker(batch: Any) -> Any:
    return _worker["work"](batch)


def from_docs(nlp: Language, result: Callable[[Doc], Result], texts: list[str]) -> list[Result]:
    """`result` of each text's Doc. It must not hold the Doc, whose words are then forgotten."""
    for text in texts:
        check_length(nlp, text)
    with nlp.memory_zone():
        return [result(doc) for doc in nlp.pipe(texts)]


def analyse(nlp: Language, texts: Iterable[str], workers: int | None = None) -> Iterator[Doc]:
    """A Doc for each text. A Doc is valid only until the next is asked for."""
    for data in map_batches(nlp, partial(_parsed, nlp), batched(texts), workers):
        with nlp.memory_zone():
            yield from unpacked(data).get_docs(nlp.vocab)


def _parsed(nlp: Language, texts: list[str]) -> bytes:
    docs = DocBin(store_user_data=True)
    from_docs(nlp, docs.add, texts)
    return docs.to_bytes()


def packed(docs: Iterable[Doc]) -> bytes:
    """Docs for another process. A pickled Doc takes its vocabulary along, and a DocBin loses `user_data`."""
    return DocBin(store_user_data=True, docs=docs).to_bytes()


def unpacked(data: bytes) -> DocBin:
    return DocBin(store_user_data=True).from_bytes(data)
