"""What each step read, kept and dropped, and why."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..collection.summary import step_line
from .shards import Shard

Account = dict[str, Any]


def account(step: str, unit: str, kept: int, dropped: Mapping[str, int], **more: Any) -> Account:
    counts = {reason: int(count) for reason, count in dropped.items()}
    read = int(kept) + sum(counts.values())
    return {"step": step, "unit": unit, "read": read, "kept": int(kept), "dropped": counts, **more}


def describe(entry: Account) -> str:
    lines = entry.get("first_too_long")
    if not lines:
        return step_line(entry)
    more = " and more" * (len(lines) < entry["dropped"]["too long"])
    unit = entry.get("numbered_by", "line")
    return f"{step_line(entry)}; too long at {unit} {', '.join(map(str, lines))}{more}"


def total(shards: Iterable[Shard], part: str = "dropped") -> Counter[str]:
    """The sum of the shards' counts by reason."""
    counts: Counter[str] = Counter()
    for shard in shards:
        counts.update(shard[part])
    return counts


def sift(size: int, dropped: Counter[str], tests: Mapping[str, np.ndarray]) -> np.ndarray:
    """The mask of the items that fail no test. Each other item counts under its first reason."""
    keep = np.ones(size, bool)
    for reason, fails in tests.items():
        dropped[reason] += int(np.count_nonzero(keep & fails))
        keep &= ~fails
    return keep
