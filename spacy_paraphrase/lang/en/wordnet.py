"""The digest of WordNet that ranking uses: senses with their frequencies, antonyms and fixed expressions."""

import gzip
import re
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

DIGEST = Path(__file__).parent / "ranking" / "wordnet.tsv.gz"
_PAGE = re.compile(r"\n(?s:.{0,800})[^\n]*")


class Usage(NamedTuple):
    """A word as one part of speech. Synsets are opaque names."""

    share: float  # of the word's occurrences
    senses: dict[str, float]  # each synset's share of this part of speech
    near: dict[str, float]  # hypernyms and similar synsets, with the share of the senses that lead there
    opposite: tuple[str, ...]
    frames: dict[str, float]  # the share of a verb's senses that take each complement


@cache
def _pages() -> tuple[str, ...]:
    """The sorted lines, a few dozen to a string that starts with a line break. The first is the expressions.

    They are searched as they are: a dict of them would take longer to make than all other loading.
    """
    return tuple(_PAGE.findall("\n" + gzip.decompress(DIGEST.read_bytes()).decode()))


def _first_from(prefix: str) -> str:
    pages, prefix = _pages(), "\n" + prefix
    page = pages[bisect_left(pages, prefix + "\U0010ffff") - 1]
    start = page.find(prefix)
    return "" if start < 0 else page[start + 1 :].partition("\n")[0]


@lru_cache(maxsize=1 << 13)
def usages(lemma: str) -> dict[str, Usage]:
    """A base form's usages by part of speech (n, v, a, r). The words of a phrase are joined by spaces."""
    senses: dict[str, list[tuple[float, list[str]]]] = {}
    for sense in _first_from(lemma + "\t").split("\t")[1:]:
        pos, count, *fields = sense.split(":")
        listed = senses.setdefault(pos, [])
        # Senses come commonest first, which is all that is known of those never seen in tagged text.
        listed.append((int(count) + 0.7 / (len(listed) + 1), fields))
    total = sum(weight for listed in senses.values() for weight, _ in listed)
    return {pos: _usage(listed, total) for pos, listed in senses.items()}


def _usage(listed: list[tuple[float, list[str]]], total: float) -> Usage:
    own = sum(weight for weight, _ in listed)
    senses: dict[str, float] = {}
    near: dict[str, float] = {}
    frames: dict[str, float] = {}
    opposite: list[str] = []
    for weight, (synset, neighbours, antonyms, complements) in listed:
        senses[synset] = share = weight / own
        for other in neighbours.split():
            near[other] = near.get(other, 0.0) + share
        for frame in complements:
            frames[frame] = frames.get(frame, 0.0) + share
        opposite += antonyms.split()
    return Usage(own / total, senses, near, tuple(opposite), frames)


@cache
def expressions() -> frozenset[str]:
    """The base forms of more than one word."""
    return frozenset(_pages()[0].split("\t")[1:])
