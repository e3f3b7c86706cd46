"""The numbers behind the figures, from a collection's pairs and patterns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ...collection.tables import HARVESTED, SEED
from ...judge.measures import ratio

SLOT_GROUPS = ("one slot", "two slots", "three or more slots")


@dataclass(frozen=True)
class Counts:
    """A phrase counts if it is the left side of a pair. The lists follow SLOT_GROUPS."""

    seed_pairs: int
    seed_phrases: int
    harvested_pairs: int
    harvested_phrases: int
    patterns: list[int]
    #: The seeds that gave a pattern.
    covered: list[int]

    @classmethod
    def of(cls, pairs: np.ndarray, patterns: np.ndarray) -> Self:
        is_seed, groups = pairs["kind"] == SEED, patterns["slots"].clip(1, len(SLOT_GROUPS)) - 1
        seeds, harvested = pairs["source"][is_seed], pairs["source"][~is_seed]
        given = pairs["pattern"][is_seed]
        return cls(
            len(seeds),
            int(np.count_nonzero(np.bincount(seeds))),
            len(harvested),
            int(np.count_nonzero(np.bincount(harvested))),
            np.bincount(groups, minlength=len(SLOT_GROUPS)).tolist(),
            np.bincount(groups[given[given >= 0]], minlength=len(SLOT_GROUPS)).tolist(),
        )

    @property
    def seed_yield(self) -> float | None:
        return ratio(self.seed_pairs, self.seed_phrases)

    @property
    def harvested_yield(self) -> float | None:
        return ratio(self.harvested_pairs, self.harvested_phrases)

    @property
    def pair_ratio(self) -> float | None:
        return ratio(self.harvested_pairs, self.seed_pairs)

    @property
    def phrase_ratio(self) -> float | None:
        return ratio(self.harvested_phrases, self.seed_phrases)


def surviving(
    pairs: np.ndarray, column: str, thresholds: Sequence[float]
) -> dict[str, Sequence[float | None]]:
    """For each kind with known values in a column, how many pairs reach each threshold."""
    counts: dict[str, Sequence[float | None]] = {}
    for name, kind in (("seeds", SEED), ("harvested", HARVESTED)):
        values = pairs[column][pairs["kind"] == kind]
        if not np.isnan(values).all():
            counts[name] = [int(np.count_nonzero(values >= threshold)) for threshold in thresholds]
    return counts
