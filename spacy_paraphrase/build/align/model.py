"""The model that expected link counts give.

Both directions share the counts. With c for counts of word pairs, C for those of stem pairs and u for shares
of the text, the odds that source word e gives target word f, against drawing f from the text at large, are

    odds(f | e) = (c(e, f) / u(f) + WORD_PRIOR * stem odds) / (c(e) + WORD_PRIOR)
    stem odds   = (C(E, F) / u(F) + STEM_PRIOR) / (C(E) + STEM_PRIOR)
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..arrays import row_offsets
from ..shards import Shard
from .posteriors import BACK, FAR, JUMPS, F, Lists, Model, Side, Table
from .stems import SIDES

WORD_PRIOR, STEM_PRIOR = 300.0, 3.0
#: Links credited to two stems that are spelled alike, such as names, numbers and cognates.
ALIKE = 4.0
#: The odds of staying unaligned for an average word, and the occurrences after which its own record counts.
NULL_ODDS, NULL_PRIOR = 0.15, 5.0
#: So many of the most frequent words have their own jumps, smoothed with this many of all words' jumps.
JUMPING_WORDS, JUMP_PRIOR = 256, 30.0
#: A pair is forgotten if it has less than this share of the links of each of its words.
LEAST_SHARE = 3e-4
DENSE_WORDS = 512
LEVELS = ("words", "stems")


def add_up(rows: np.ndarray, columns: np.ndarray, counts: np.ndarray, shape: Sequence[int]) -> Any:
    """A sparse matrix of sums. As a product it needs no sorting, which halves the time."""
    from scipy import sparse  # here, so that the other steps of a build start sooner

    each = np.arange(len(counts) + 1, dtype=np.int32)
    by_row = sparse.csc_array((counts, rows, each), (shape[0], len(counts))).tocsr()
    return by_row @ sparse.csr_array((np.ones_like(counts), columns, each), (len(counts), shape[1]))


def estimate(stems: Shard, tallies: list[Shard], level: str) -> Iterator[tuple[str, Any]]:
    """The half of a model that is about words, or the half about their stems."""
    sizes = [len(stems[f"{side}_stems"]) for side in SIDES]
    rows, columns, counts = (
        np.concatenate([np.zeros(0, kind), *(tally[part] for tally in tallies)])
        for part, kind in (("rows", np.int32), ("columns", np.int32), ("counts", F))
    )
    if level == "stems":
        alike = stems["alike"]
        rows = np.concatenate([stems["left_stems"][rows], alike[0]])
        columns = np.concatenate([stems["right_stems"][columns], alike[1]])
        # Before any link is counted, a full credit would tie frequent words to their false friends.
        counts = np.concatenate([counts, np.full(alike.shape[1], ALIKE if tallies else ALIKE / 8, F)])
    matrix = add_up(rows, columns, counts, sizes)
    totals = [matrix.sum(axis=1), matrix.sum(axis=0)]
    yield from _table(matrix, totals)
    for side, size, linked in zip(SIDES, sizes, totals, strict=True):
        yield f"{side}_linked", linked
        if level == "words":
            seen = sum((tally[f"{side}_seen"] for tally in tallies), np.zeros(size))
            jumps = sum((tally[f"{side}_jumps"] for tally in tallies), np.zeros((JUMPING_WORDS, JUMPS)))
            yield f"{side}_null", _null_odds(seen, linked)
            yield f"{side}_jumps", _jump_probabilities(jumps)


def _table(matrix: Any, totals: list[np.ndarray]) -> Iterator[tuple[str, np.ndarray]]:
    from scipy import sparse

    pairs = matrix.tocoo(copy=False)
    pairs.data[pairs.data <= LEAST_SHARE * np.minimum(totals[0][pairs.row], totals[1][pairs.col])] = 0
    # Discounting by up to one link keeps a sentence from vouching for its own rare words.
    counts = pairs.data * pairs.data / (pairs.data + 1)
    is_dense = np.maximum(pairs.row, pairs.col) < DENSE_WORDS
    dense = np.zeros((DENSE_WORDS + 1, DENSE_WORDS + 1), F)
    dense[pairs.row[is_dense], pairs.col[is_dense]] = counts[is_dense]
    yield "dense", dense
    listed = (counts > 0) & ~is_dense
    for side, rarer in zip(SIDES, (pairs.row >= pairs.col, pairs.row < pairs.col), strict=True):
        own = np.flatnonzero(listed & rarer)
        offsets = row_offsets(pairs.row[own], matrix.shape[0]).astype(np.int32)
        lists = sparse.csr_array((counts[own], pairs.col[own], offsets), matrix.shape)
        lists = lists if side == "left" else lists.tocsc()
        yield f"{side}_offsets", lists.indptr.astype(np.int64)
        yield f"{side}_partners", lists.indices.astype(np.int32, copy=False)
        yield f"{side}_counts", lists.data


def _null_odds(seen: np.ndarray, linked: np.ndarray) -> np.ndarray:
    unaligned = (seen - linked).clip(0)
    usual = (unaligned.sum() + 1) / (seen.sum() + 2)
    return NULL_ODDS * (unaligned / usual + NULL_PRIOR) / (seen + NULL_PRIOR)


def _jump_probabilities(counts: np.ndarray) -> np.ndarray:
    onwards = 10 * 0.5 ** np.abs(np.arange(JUMPS) - (BACK + 1))
    onwards[FAR] = 3
    overall = counts.sum(axis=0) + onwards
    smoothed = counts + JUMP_PRIOR * overall / overall.sum()
    return (smoothed / smoothed.sum(axis=1, keepdims=True)).astype(F)


def open_model(stems: Shard, halves: list[Shard]) -> Model:
    words, by_stem = (
        Table(half["dense"], *(Lists(*(half[f"{side}_{part}"] for part in Lists._fields)) for side in SIDES))
        for half in halves
    )
    return Model(words, by_stem, *(_side(side, stems, *halves) for side in SIDES))


def _side(side: str, stems: Shard, words: Shard, by_stem: Shard) -> Side:
    stem, share = stems[f"{side}_stems"], stems[f"{side}_shares"]
    word_weight = 1 / (words[f"{side}_linked"] + WORD_PRIOR)
    stem_weight = WORD_PRIOR * word_weight / (by_stem[f"{side}_linked"][stem] + STEM_PRIOR)
    as_source = [word_weight, stem_weight, stem_weight * STEM_PRIOR]
    as_target = [1 / share, 1 / np.bincount(stem, share)[stem], words[f"{side}_null"]]
    return Side(stem, np.stack(as_source + as_target, axis=1, dtype=F), words[f"{side}_jumps"])
