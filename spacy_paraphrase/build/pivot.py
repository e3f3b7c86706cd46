"""Steps 4 and 5: pivot translation tables into paraphrases, and filter them."""

from collections import Counter

import numpy as np

from ..collection.tables import Ragged
from .accounts import account, sift, total
from .arrays import among, concatenate, cut, distinct_rows, grown, kernel, leaf, pack, row_offsets
from .pairs import new_pairs, used_phrases
from .settings import SeedSettings
from .shards import Parts, Shard
from .trie import MISSING, ROOT, ROW, child, make_trie
from .trivia import alignment_debris, signatures, trivial_pairs
from .vocabulary import Lexicon, Vocabulary
from .workspace import Tasks

TASK_PRODUCTS = (2_000_000, 200_000_000)
#: Sums that are equal on paper can differ in their last bits.
_ROUNDING = 1 + 1e-9
_SOURCE, _TARGET, _PROBABILITY, _INVERSE, _SHARED, _LICENSED = range(6)


def pivot(tasks: Tasks, tables: list[Shard], lexicon: Lexicon, settings: SeedSettings) -> Shard:
    """Has "pairs", the "phrases" over "words" that they name, and each phrase's "bitext_counts"."""
    merged = tasks.run("merging tables", _merge, tables, lexicon, settings)
    jobs = [(merged, lo, hi, settings) for lo, hi in cut(merged["work"], *TASK_PRODUCTS)]
    rows = tasks.map("pivoting", _pivot_rows, jobs)
    return tasks.run("filtering", _intersect, merged, rows, lexicon, settings)


def _merge(tables: list[Shard], lexicon: Lexicon, settings: SeedSettings) -> Parts:
    """One table with the pivot phrases of all languages, each language weighted by its share of a phrase."""
    words = Vocabulary()
    phrases, ids = distinct_rows(concatenate([words.adopt(t["phrases"], t["words"]) for t in tables]))
    own_counts = np.concatenate([table["counts"] for table in tables])
    counts = np.bincount(ids, own_counts, phrases.size)
    weights = own_counts / counts[ids]
    parts, phrases_before, pivots = [], 0, 0
    for table in tables:
        part = table["translations"].copy()
        own = part["phrase"] + phrases_before
        part["phrase"], part["pivot"] = ids[own], part["pivot"] + pivots
        part["forward"] *= weights[own]
        parts.append(part)
        phrases_before, pivots = phrases_before + len(table["counts"]), part["pivot"].max(initial=pivots) + 1
    entries = np.concatenate(parts)
    pivot_offsets = row_offsets(entries["pivot"], pivots)
    return {
        "words": list(words),
        "phrases": phrases,
        "counts": counts.astype(np.int64),
        "by_phrase": entries[np.argsort(pack(entries["phrase"], entries["pivot"]))],
        "phrase_offsets": row_offsets(entries["phrase"], phrases.size),
        "by_pivot": entries[np.argsort(pack(entries["pivot"], entries["phrase"]))],
        "pivot_offsets": pivot_offsets,
        "work": np.bincount(entries["phrase"], np.diff(pivot_offsets)[entries["pivot"]] + 20, phrases.size),
        "trie": make_trie(phrases).table,
        "signatures": signatures(phrases, list(words), lexicon, settings),
    }


def _pivot_rows(merged: Shard, lo: int, hi: int, settings: SeedSettings) -> Parts:
    """The pairs from some phrases that pass every filter but the left-hand one, and that filter's vetoes.

    A left-hand phrase is unqualified for a right-hand one exactly when the right-hand filter refuses the
    reverse pair, so one test serves both. It compares with all pairs, whatever their probability.
    """
    signature, floor = merged["signatures"], settings.th_p / _ROUNDING
    table = tuple(merged[name] for name in ("by_phrase", "phrase_offsets", "by_pivot", "pivot_offsets"))
    phrases, filtering = tuple(merged["phrases"]), settings.subsequence_filters
    rows, raw = _pivot(table, phrases, merged["trie"], signature, lo, hi, floor, filtering)
    pairs = new_pairs(rows[:, _SOURCE], rows[:, _TARGET], rows[:, _PROBABILITY])
    pairs["inverse"], pairs["shared"] = rows[:, _INVERSE], np.minimum(rows[:, _SHARED], 2**16 - 1)
    refused = rows[:, _LICENSED] == 0
    lengths = merged["phrases"].lengths
    dropped = Counter({"below th_p": raw - len(rows)})
    tests = {
        "below th_p": rows[:, _PROBABILITY] < floor,
        "too long": np.maximum(lengths[pairs["source"]], lengths[pairs["target"]]) > settings.max_length,
        "too few shared translations": pairs["shared"] < settings.min_shared,
        **trivial_pairs(signature, pairs),
        "right-hand sub-sequence": refused,
    }
    keep = sift(len(rows), dropped, tests)
    vetoes = pairs[refused & (rows[:, _INVERSE] >= floor)]
    return {"pairs": pairs[keep], "vetoes": pack(vetoes["target"], vetoes["source"]), "dropped": dropped}


def _intersect(merged: Shard, shards: list[Shard], lexicon: Lexicon, settings: SeedSettings) -> Parts:
    pairs = np.concatenate([shard["pairs"] for shard in shards])
    vetoed = among(pack(pairs["source"], pairs["target"]), np.concatenate([s["vetoes"] for s in shards]))
    dropped = total(shards)
    pairs = pairs[sift(len(pairs), dropped, {"left-hand sub-sequence": vetoed})]
    phrases: Ragged = merged["phrases"]
    if settings.strict:
        pairs = pairs[sift(len(pairs), dropped, alignment_debris(phrases, merged["words"], lexicon, pairs))]
    used = used_phrases(pairs, phrases.size)
    return {
        "pairs": pairs,
        "words": merged["words"],
        "phrases": phrases.take(used),
        "bitext_counts": merged["counts"][used],
        "accounts": [account("pivot", "paraphrase pairs", len(pairs), dropped)],
    }


@kernel
def _pivot(
    table: tuple[np.ndarray, ...],
    phrases: tuple[np.ndarray, ...],
    trie: np.ndarray,
    signature: np.ndarray,
    lo: int,
    hi: int,
    floor: float,
    filtering: bool,
) -> tuple[np.ndarray, int]:
    """Equation 1, a row at a time. Returns the pairs that reach `floor` either way, and the count of all."""
    by_phrase, phrase_offsets, by_pivot, pivot_offsets = table
    sums = np.zeros((len(signature), 3))
    touched = np.empty(len(signature), np.int32)
    rows, size, raw = np.empty((1024, 6)), 0, 0
    for source in range(lo, hi):
        count = 0
        for there in by_phrase[phrase_offsets[source] : phrase_offsets[source + 1]]:
            for k in range(pivot_offsets[there["pivot"]], pivot_offsets[there["pivot"] + 1]):
                back = by_pivot[k]
                target = back["phrase"]
                if target == source:
                    continue
                if sums[target, 2] == 0:
                    touched[count] = target
                    count += 1
                sums[target, 0] += there["forward"] * back["backward"]
                sums[target, 1] += back["forward"] * there["backward"]
                sums[target, 2] += 1
        raw += count
        rows = grown(rows, size + count)
        for target in touched[:count]:
            if max(sums[target, 0], sums[target, 1]) >= floor:
                rows[size, _SOURCE], rows[size, _TARGET] = source, target
                for c in range(3):
                    rows[size, _PROBABILITY + c] = sums[target, c]
                rows[size, _LICENSED] = not filtering or _licensed(
                    source, target, sums, phrases, trie, signature
                )
                size += 1
        for target in touched[:count]:
            sums[target, 0] = sums[target, 1] = sums[target, 2] = 0
    return rows[:size], raw


@leaf
def _licensed(
    source: int,
    target: int,
    sums: np.ndarray,
    phrases: tuple[np.ndarray, ...],
    trie: np.ndarray,
    signature: np.ndarray,
) -> bool:
    """Whether no part of the target is a likelier paraphrase of the source, trivial ones aside."""
    words, offsets = phrases
    for start in range(offsets[target], offsets[target + 1]):
        node = np.int64(ROOT)
        for at in range(start, offsets[target + 1] - (start == offsets[target])):
            node = child(trie, node, np.int64(words[at]))
            if node == MISSING:
                break
            part = trie[node, ROW]
            if part >= 0 and sums[part, 0] > sums[target, 0] * _ROUNDING:
                trivial = False
                for c in range(signature.shape[1]):
                    trivial |= signature[part, c] == signature[source, c]
                if not trivial:
                    return False
    return True
