"""Cutting a stream into batches by the size of its items."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def by_size(
    items: Iterable[Item], size_of: Callable[[Item], int], enough: int, most_items: float = math.inf
) -> Iterator[list[Item]]:
    """A batch ends with the item that brings it to `enough`, or to `most_items`."""
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= enough or len(batch) >= most_items:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
