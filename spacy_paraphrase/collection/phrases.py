"""A collection's phrases and the pairs between them. A phrase's id is its node in the trie."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from .blocks import WHOLE, Blocks, BlockWriter, narrowest, row_type
from .tables import KINDS, PAIR, Ragged, Tables
from .trie import MAX_LENGTH, Trie, build_nodes, offsets_of, owners_of, write_trie
from .words import CACHE, Words

_FLOAT = "ef"
_PAIR_COLUMNS = {
    "target": WHOLE,
    "score": _FLOAT,
    "probability": _FLOAT,
    "inverse": _FLOAT,
    "similarity": _FLOAT,
    "pattern": "Bbhi",
    "shared": WHOLE,
    "kind": "B",
}
_CHUNK = 1 << 19

#: A node, whether it has pairs, and the range of its children.
State = tuple[int, bool, int, int]


def write_phrases(writer: BlockWriter, tables: Tables, words: np.ndarray, patterns: np.ndarray) -> int:
    """Store phrases and pairs, given the new numbers of words and patterns. Gives the count of sources."""
    ids = _write_nodes(writer, tables, words)
    sources = ids[tables.pairs["source"]]
    offsets = offsets_of(sources)
    writer.add("pairs.offsets", start=offsets)
    order = sources.astype(np.int64)
    del sources
    order <<= 32
    order |= np.arange(len(order), dtype=np.int32)
    order.sort()
    codes = {name: narrowest(tables.pairs[name]) for name in _PAIR_COLUMNS}
    codes |= {"target": narrowest(ids), "pattern": narrowest(np.array([-1, len(patterns)]))}
    # A pair's pattern -1 picks the last number, which is -1 again.
    numbers = {"target": ids, "pattern": np.append(patterns, -1)}
    writer.add_rows("pairs", codes, _pair_chunks(tables.pairs, order, offsets, numbers, row_type(codes)))
    return int(np.count_nonzero(np.diff(offsets)))


def _write_nodes(writer: BlockWriter, tables: Tables, words: np.ndarray) -> np.ndarray:
    nodes = build_nodes(tables.phrases, words)
    write_trie(writer, "phrases", nodes)
    is_phrase = np.zeros(len(nodes.parents), np.uint8)
    is_phrase[nodes.ends] = 1
    if is_phrase[0] or np.count_nonzero(is_phrase) != tables.phrases.size:
        raise ValueError("Tables.phrases must be distinct and not empty.")
    counts = {}
    for name, values in (("count", tables.phrase_counts), ("bitext_count", tables.bitext_counts)):
        counts[name] = np.zeros(len(is_phrase), "B" if values is None else narrowest(values.astype(np.int64)))
        counts[name][nodes.ends] = 0 if values is None else values
    writer.add("phrases", parent=nodes.parents, is_phrase=is_phrase, **counts)
    return nodes.ends


def _pair_chunks(
    pairs: np.ndarray, order: np.ndarray, offsets: np.ndarray, numbers: dict[str, np.ndarray], dtype: np.dtype
) -> Iterator[np.ndarray]:
    """The pairs by source, then falling score, then target. `order` has source << 32 | index, sorted."""
    for start, end in _runs(offsets, _CHUNK):
        chunk = np.take(pairs, order[start:end] & 0xFFFFFFFF)
        sources = order[start:end] & ~0xFFFFFFFF
        if not ((chunk["score"] >= 0) & (chunk["score"] <= 1)).all() or chunk["kind"].max() >= len(KINDS):
            raise ValueError("Tables.pairs must have scores from 0 to 1, and known kinds.")
        by_target = np.argsort(sources | numbers["target"][chunk["target"]])
        # The bits of a float that is not negative sort as the float does.
        falling = 0x7FFFFFFF - np.abs(chunk["score"][by_target]).view(np.int32)
        chunk = np.take(chunk, by_target[np.argsort(sources | falling, kind="stable")])
        rows = np.empty(len(chunk), dtype)
        for name in _PAIR_COLUMNS:
            rows[name] = numbers[name][chunk[name]] if name in numbers else chunk[name]
        yield rows


def _runs(offsets: np.ndarray, size: int) -> Iterator[tuple[int, int]]:
    """Ranges of about `size` pairs that keep each source's pairs together."""
    cuts = offsets[np.searchsorted(offsets, np.arange(0, offsets[-1], size))]
    return pairwise(np.unique(np.append(cuts, offsets[-1])).tolist())


class Phrases:
    def __init__(self, blocks: Blocks, words: Words) -> None:
        self._blocks, self._words = blocks, words
        self._trie = Trie(blocks, "phrases")
        self._nodes = blocks.array("phrases", parent=WHOLE, is_phrase="B", count=WHOLE, bitext_count=WHOLE)
        self._offsets = blocks.array("pairs.offsets", start=WHOLE)
        self._pairs = blocks.array("pairs", **_PAIR_COLUMNS)
        self._step = lru_cache(CACHE)(self._take_step)
        self.keys = lru_cache(CACHE)(self._keys)

    def _take_step(self, first: int, last: int, key: str) -> State | None:
        return self.step(first, last, self._words.number(key))

    def step(self, first: int, last: int, word: int) -> State | None:
        """Where a word's number leads, among the children of a node."""
        if word < 0 or (node := self._trie.symbols.search(word, first, last)) < 0:
            return None
        first_pair, pairs_end = self._offsets.span(node)
        return node, first_pair < pairs_end, *self._trie.children.span(node)

    @cached_property
    def root(self) -> State:
        return 0, False, *self._trie.children.span(0)

    def matches(self, keys: Sequence[str]) -> list[tuple[int, int, int]]:
        found, step, size = [], self._step, len(keys)
        _, _, first_word, last_word = self.root
        for start, key in enumerate(keys):
            state, end = step(first_word, last_word, key), start + 1
            while state:
                node, has_pairs, first, last = state
                if has_pairs:
                    found.append((start, end, node))
                if first == last or end == size or end - start == MAX_LENGTH:
                    break
                state = step(first, last, keys[end])
                end += 1
        return found

    def walk(self, keys: Sequence[str]) -> State | None:
        state = self.root
        for key in keys:
            if state[2] == state[3] or not (following := self._step(state[2], state[3], key)):
                return None
            state = following
        return state

    def find(self, keys: Sequence[str]) -> int | None:
        state = self.walk(keys)
        return state[0] if state and (state[1] or self._nodes.row(state[0])[1]) else None

    def _keys(self, node: int) -> tuple[str, ...]:
        keys: list[str] = []
        while node:
            if len(keys) == MAX_LENGTH:
                raise self._blocks.damaged("a phrase has no end")
            keys.append(self._words.forms(self._trie.symbols.value(node))[0])
            node = self._nodes.row(node)[0]
        return tuple(keys[::-1])

    def counts(self, node: int) -> tuple[int, int]:
        _, _, count, bitext_count = self._nodes.row(node)
        return count, bitext_count

    def pairs(self, node: int, limit: int | None) -> list[tuple[Any, ...]]:
        start, end = self._offsets.span(node)
        return self._pairs.rows(start, end if limit is None else min(end, start + max(limit, 0)))

    def scan(self) -> Iterator[np.ndarray]:
        """All pairs as PAIR rows with phrase ids, in runs of whole sources."""
        stored, offsets = self._pairs.read(), self._offsets.read()["start"]
        sources = owners_of(offsets, len(stored))
        for start, end in _runs(offsets.astype(np.int64), _CHUNK // 8):
            pairs = np.empty(end - start, PAIR)
            pairs["source"] = sources[start:end]
            for name in _PAIR_COLUMNS:
                pairs[name] = stored[name][start:end]
            yield pairs

    def spelled(self, ids: np.ndarray, form: int) -> list[tuple[str, ...]]:
        """The words of many phrases: their keys for form 0, their spellings for form 1."""
        paths = self._trie.paths(ids)
        words, places = np.unique(paths.values, return_inverse=True)
        forms = np.array([forms[form] for forms in self._words.many(words)], object)[places].tolist()
        return [tuple(forms[start:end]) for start, end in pairwise(paths.offsets.tolist())]

    def sources(self) -> np.ndarray:
        return np.flatnonzero(np.diff(self._offsets.read()["start"].astype(np.int64))).astype(np.int32)

    def read(self) -> tuple[Ragged, np.ndarray, np.ndarray]:
        """All phrases, their rows of counts, and the pairs between them."""
        nodes = self._nodes.read()
        ids = np.flatnonzero(nodes["is_phrase"]).astype(np.int32)
        index = np.full(len(nodes), -1, np.int32)
        index[ids] = np.arange(len(ids))
        pairs, done = np.empty(self._pairs.size, PAIR), 0
        for run in self.scan():
            run["source"], run["target"] = index[run["source"]], index[run["target"]]
            pairs[done : done + len(run)] = run
            done += len(run)
        return self._trie.paths(ids), nodes[ids], pairs
