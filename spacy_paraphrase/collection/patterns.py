"""A collection's patterns. Their sides share a trie whose symbols are words and, after them, slots."""

import json
import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ..lang import Language
from .blocks import WHOLE, Blocks, BlockWriter
from .tables import PATTERN, SLOT_NAMES, Ragged, Shape, Tables, split_slot_code
from .trie import MAX_LENGTH, Trie, build_nodes, offsets_of, write_trie
from .words import CACHE, Words

_COLUMNS = {
    "source": WHOLE,
    "target": WHOLE,
    "slots": "B",
    "support": WHOLE,
    "probability": "ef",
    "attested": WHOLE,
    "harvested": WHOLE,
    "reliability": "ef",
}

_LONE_CAPITAL = re.compile(f"(?<![A-Za-z])[{SLOT_NAMES}](?![A-Za-z])")

#: A side of a pattern: word keys, and for each slot its number and shape.
Template = tuple[str | tuple[int, Shape], ...]


class Pattern(NamedTuple):
    id: int
    phrase: str
    paraphrase: str
    slots: int
    support: int
    probability: float
    attested: int
    harvested: int
    reliability: float

    def __str__(self) -> str:
        return f"{self.phrase} -> {self.paraphrase}"


def write_patterns(writer: BlockWriter, tables: Tables, words: np.ndarray) -> np.ndarray:
    """Store the patterns by source, most reliable first, and give the new number of each."""
    # Slot codes are negative, so they index the end of the array.
    slots = len(words) + np.arange(len(SLOT_NAMES) * len(tables.shapes), dtype=np.int32)
    nodes = build_nodes(tables.templates, np.concatenate([words, slots[::-1]]))
    write_trie(writer, "templates", nodes)
    columns = {name: tables.patterns[name] for name in _COLUMNS}
    columns |= {side: nodes.ends[columns[side]] for side in ("source", "target")}
    columns["reliability"] = np.nan_to_num(columns["reliability"])
    order = np.lexsort((columns["target"], -columns["support"], -columns["reliability"], columns["source"]))
    writer.add("patterns", **{name: values[order] for name, values in columns.items()})
    writer.add("patterns.offsets", start=offsets_of(columns["source"]))
    best = np.full(len(nodes.parents), -1, np.float32)
    np.maximum.at(best, columns["source"], columns["reliability"])
    for start, end in zip(nodes.levels[-2::-1], nodes.levels[:0:-1], strict=True):
        np.maximum.at(best, nodes.parents[start:end], best[start:end].copy())
    writer.add("templates", parent=nodes.parents, best=best)
    writer.add("shapes", byte=np.frombuffer(json.dumps(list(tables.shapes)).encode(), np.uint8))
    numbers = np.empty(len(order), np.int32)
    numbers[order] = np.arange(len(order))
    return numbers


class Patterns:
    def __init__(self, blocks: Blocks, words: Words, language: Callable[[], Language]) -> None:
        self._blocks, self.words, self.language = blocks, words, language
        self.trie = Trie(blocks, "templates")
        #: For each node, its parent and the best reliability at or below it.
        self.nodes = blocks.array("templates", parent=WHOLE, best="ef")
        self.offsets = blocks.array("patterns.offsets", start=WHOLE)
        self.rows = blocks.array("patterns", **_COLUMNS)
        self._shapes = blocks.array("shapes", byte="B")
        self.pattern = lru_cache(CACHE)(self._pattern)
        self.template = lru_cache(CACHE)(self._template)

    @cached_property
    def shapes(self) -> Sequence[Shape]:
        data = bytes(self._shapes.values(0, self._shapes.size))
        try:
            return [
                Shape(str(prefix), str(suffix), bool(plural)) for prefix, suffix, plural in json.loads(data)
            ]
        except (ValueError, TypeError, RecursionError) as error:
            raise self._blocks.damaged("its shapes cannot be read") from error

    def slot(self, symbol: int) -> tuple[int, int]:
        """The slot's number and the index of its shape, for a symbol that is no word."""
        slot, shape = split_slot_code(self.words.size - 1 - symbol)
        if not 0 <= shape < len(self.shapes):
            raise self._blocks.damaged("a slot has no shape")
        return slot, shape

    def _template(self, node: int) -> Template:
        parts: list[str | tuple[int, Shape]] = []
        while node:
            if len(parts) == MAX_LENGTH:
                raise self._blocks.damaged("a pattern has no end")
            symbol = self.trie.symbols.value(node)
            if symbol < self.words.size:
                parts.append(self.words.forms(symbol)[0])
            else:
                slot, shape = self.slot(symbol)
                parts.append((slot, self.shapes[shape]))
            node = self.nodes.row(node)[0]
        return tuple(parts[::-1])

    def _pattern(self, index: int) -> Pattern:
        source, target, *evidence = self.rows.row(index)
        return Pattern(index, self._text(source), self._text(target), *evidence)

    def _text(self, node: int) -> str:
        """A side as it is printed: anti-Y X."""
        return self.language().join(list(map(self._label, self.template(node))))

    def _label(self, part: str | tuple[int, Shape]) -> str:
        if not isinstance(part, str):
            return part[1].label(part[0])
        spelling = self.words.spelling(part)
        # A word that is spelled like a slot stays in lower case.
        return part if _LONE_CAPITAL.search(spelling) else spelling

    def read(self) -> tuple[np.ndarray, Ragged]:
        """The patterns and their templates, as `Tables` has them."""
        stored = self.rows.read()
        patterns = np.empty(len(stored), PATTERN)
        for name in _COLUMNS:
            patterns[name] = stored[name]
        nodes, sides = np.unique(
            np.concatenate([patterns["source"], patterns["target"]]), return_inverse=True
        )
        patterns["source"], patterns["target"] = np.split(sides, 2)
        templates = self.trie.paths(nodes)
        is_slot = templates.values >= self.words.size
        templates.values[is_slot] = self.words.size - 1 - templates.values[is_slot]
        return patterns, templates
