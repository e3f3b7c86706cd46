"""How far a collection's pairs are taken at their word.

The ranker has learned from large collections that a pair with little evidence is noise. In a small one every
pair has little evidence, and the collection was made for the user's own kind of text. So its scores start
from a prior, which gives way to the ranker as collections grow.
"""

import re
from collections.abc import Mapping
from math import log, log1p
from typing import NamedTuple

from ..collection import Collection, Entry, Pattern

#: The key in the manifest of a collection that `evaluate bundle` has cut down.
PRUNED = "pruned"
#: Up to the first number of seed pairs only the prior counts, and from the second only the ranker.
SMALL, LARGE = 5_000, 100_000
#: At this share of the strength that earns the full prior, a pair is hardly an accident.
STRONG = 0.63

_PRIORS = {"seed": 2.2, "harvested": 2.0, "pattern": 1.9}
_WITNESSES, _DOUBT = 3, 1.2
_LOOSE = {"harvested": 0.5, "pattern": 0.15}
#: The further seeds that a large collection's pattern needs if it has no content word.
_LOOSE_SUPPORT = 4
_LETTER = re.compile(r"[^\W\dA-Z_]")
_SUPPORT = {"synonym": 0.8, "related": 0.4, "always": 1.0, "usually": 0.5, "unsafe": -0.5}


class Standing(NamedTuple):
    share: float  # of the score that comes from the prior
    listed: bool  # the user listed the pair, or the seeds of its pattern
    trusted: bool  # only what is plainly wrong is refused


class Trust:
    def __init__(self, collection: Collection) -> None:
        seeds = min(max(collection.counts["seed"], SMALL), LARGE)
        self._pruned = PRUNED in collection.manifest
        self.share = 0.0 if self._pruned else log(LARGE / seeds) / log(LARGE / SMALL)
        # The fewer pairs a corpus gives, the cleaner it is likely to be: a glossary, or short sentences.
        self._full = 0.35 * min(max(collection.counts["seed"] / SMALL, 0.02), 1.0) ** 0.2
        self._is_stop = collection.language.is_stop
        self._pivoted = "bitext_counts" in collection.manifest["data"]["counted"]

    def standing(self, entry: Entry) -> Standing:
        if entry.probability is None:
            return Standing(1.0, listed=True, trusted=True)
        if self.share <= 0.5:
            return Standing(self.share, listed=False, trusted=False)
        listed = not entry.shared and (entry.kind == "seed" or not self._pivoted)
        return Standing(self.share, listed, listed or self._strength(entry) >= STRONG)

    def doubt(self, features: Mapping[str, float]) -> float:
        """Log-odds to take off a pair of a large collection that nothing but its probability speaks for.

        The ranker was fitted on a pruned collection, where every pair has several shared translations.
        """
        if self._pruned or "synonym" not in features or features.get("shared", 0.0) >= log1p(_WITNESSES):
            return 0.0
        supported = any(features[name] for name, weight in _SUPPORT.items() if weight > 0)
        return 0.0 if supported else _DOUBT * (1 + features["long_old"])

    def prior_odds(self, entry: Entry, listed: bool, features: Mapping[str, float]) -> float:
        """The log-odds of a pair in a small collection."""
        prior = _PRIORS[entry.kind]
        if listed:
            return prior + 0.15 * log(max(entry.probability or 1.0, 1e-6))
        witnesses = entry.pattern.support if entry.kind != "seed" and entry.pattern else entry.shared
        gain = 0.9 * log(self._strength(entry)) + 0.3 * log(max(witnesses, 1))
        gain += sum(weight * features.get(name, 0.0) for name, weight in _SUPPORT.items())
        return prior + min(gain, 0.0) + 0.1 * max(gain, 0.0)

    def generalises(self, pattern: Pattern) -> bool:
        """Whether a pattern is worth trying on words that it was never harvested with.

        A large collection has many accidents like "the X" to "the X+ic agent", which fit in every sentence.
        """
        if not _LETTER.search(pattern.phrase.replace(":pl", "")):
            return False
        enough = self._pruned or pattern.support >= 1 + int(_LOOSE_SUPPORT * (1 - self.share))
        return enough or self._has_content_word(pattern)

    def _has_content_word(self, pattern: Pattern) -> bool:
        words = pattern.phrase.split()
        return any(word.isalpha() and word == word.lower() and not self._is_stop(word) for word in words)

    def _strength(self, entry: Entry) -> float:
        """The mean of the two probabilities, as a share of what earns the full prior."""
        probability = max(entry.probability or 0.0, 1e-6)
        # A pattern has only the probability of its best seed, which flatters it.
        strength = (probability * (entry.inverse or probability / 2)) ** 0.5 / self._full
        if entry.kind == "seed" or entry.pattern is None:
            return strength
        if self._has_content_word(entry.pattern):
            return strength
        # With no content word to hold it, a pattern fits many places that its seeds say nothing about.
        return min(strength * _LOOSE[entry.kind], 0.99 * STRONG)
