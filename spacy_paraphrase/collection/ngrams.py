"""Counts of the frequent word sequences of a collection's monolingual text."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from .blocks import WHOLE, Blocks, BlockWriter
from .tables import Ragged, Tables
from .trie import Trie, build_nodes, write_trie
from .words import CACHE, Words


def write_ngrams(writer: BlockWriter, tables: Tables, words: np.ndarray) -> None:
    grams = tables.bigrams, tables.trigrams
    values = np.concatenate([rows[:, :-1].ravel() for rows in grams])
    nodes = build_nodes(Ragged.from_lengths(values, np.repeat([2, 3], [len(rows) for rows in grams])), words)
    write_trie(writer, "ngrams", nodes)
    counts = np.zeros(len(nodes.parents), np.int64)
    counts[nodes.ends] = np.concatenate([rows[:, -1] for rows in grams])
    writer.add("ngrams.counts", count=counts)


class Ngrams:
    def __init__(self, blocks: Blocks, words: Words) -> None:
        self._words = words
        self._trie = Trie(blocks, "ngrams")
        self._counts = blocks.array("ngrams.counts", count=WHOLE)
        self._below = lru_cache(CACHE)(self._find_below)

    def _find_below(self, *keys: str) -> tuple[int, int]:
        """The run of nodes that continue a sequence."""
        if not keys:
            return self._trie.children.span(0)
        node = self._trie.symbols.search(self._words.number(keys[-1]), *self._below(*keys[:-1]))
        return (0, 0) if node < 0 else self._trie.children.span(node)

    def count(self, keys: Sequence[str]) -> int:
        """For two or three words."""
        start, end = self._below(*keys[:-1])
        if start == end or (node := self._trie.symbols.search(self._words.number(keys[-1]), start, end)) < 0:
            return 0
        return self._counts.value(node)

    def read(self) -> tuple[np.ndarray, np.ndarray]:
        """The bigrams and trigrams, as `Tables` has them."""
        counts = self._counts.read()["count"]
        nodes = np.flatnonzero(counts).astype(np.int32)
        paths = self._trie.paths(nodes)
        # Nodes are numbered level by level, so the bigrams come first.
        split = int(np.count_nonzero(paths.lengths == 2))
        bigrams = np.column_stack([paths.values[: 2 * split].reshape(-1, 2), counts[nodes[:split]]])
        trigrams = np.column_stack([paths.values[2 * split :].reshape(-1, 3), counts[nodes[split:]]])
        return bigrams.astype(np.int32), trigrams.astype(np.int32)
