"""How well new words go with their neighbours, by the collection's n-gram counts."""

from collections.abc import Callable
from functools import lru_cache
from math import log

from ..lang import Language
from .guards import Words

#: None is ever above zero, so a pair's score out of context is the most that it can have anywhere.
FEATURES = ("left_loss", "right_loss", "governed_loss", "collocation_loss", "unseen_loss")

# Rare n-grams are not stored, so a small count says little.
_SMOOTHING = 2.0
_FITS = (0.0, False)


class ContextFit:
    """Compares each n-gram across an edge of the replacement with what the old words lead one to expect.

    If "heavy" comes before "rain" in 1% of its uses, a true substitute should too. A loss is the log of the
    seen over the expected count where that is below one, so rare words are not punished for being rare.
    """

    def __init__(self, language: Language, count: Callable[[Words], int]) -> None:
        self._agree, self._stops = language.agree, language.function_words
        self._count = lru_cache(maxsize=1 << 13)(count)

    def __call__(
        self, before: Words, old: Words, new: Words, after: Words, governs: bool
    ) -> dict[str, float]:
        """`before` and `after` hold up to two words; `governs` says that the old words select the next."""
        left, new_left = self._compare(before[-1:], old[:2], new[:2], ()) if before else _FITS
        right, new_right = self._compare((), old[-2:], new[-2:], after[:1]) if after else _FITS
        collocation = 0.0
        if before and before[-1] not in self._stops:
            collocation += left * before[-1].isalpha()
        elif len(before) == 2 and before[0] not in self._stops and before[0].isalpha():
            collocation += self._compare(before, old[:1], new[:1], (), loss_only=True)[0]
        if after and after[0] not in self._stops:
            collocation += right * after[0].isalpha()
        elif len(after) == 2 and after[1] not in self._stops and after[1].isalpha():
            collocation += self._compare((), old[-1:], new[-1:], after, loss_only=True)[0]
        return {
            "left_loss": left,
            "right_loss": right,
            "governed_loss": right * governs,
            "collocation_loss": collocation,
            "unseen_loss": -new_left - new_right,
        }

    def _compare(
        self, before: Words, old: Words, new: Words, after: Words, loss_only: bool = False
    ) -> tuple[float, bool]:
        """The loss, and whether the new n-gram was never seen."""
        count = self._count
        usual = count(before + old + after)
        if loss_only and not usual:
            return _FITS
        if before:
            before = (*before[:-1], self._agree(before[-1], new[0]))
        seen = count(before + new + after)
        if seen >= usual:
            return 0.0, not seen
        expected = usual * min((count(new) + _SMOOTHING) / max(count(old), usual), 1.0)
        return min(log((seen + _SMOOTHING) / (expected + _SMOOTHING)), 0.0), not seen
