"""Where the characters of a text end up when paraphrases are made, so that labels can follow."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from .candidate import Edit, Move
from .text import apply_edits

Range = tuple[int, int]


class Change(NamedTuple):
    """A paraphrase apart from its Doc: the characters that are reworded, and how."""

    start: int
    end: int
    edits: Sequence[Edit]
    moves: Sequence[Move]
    score: float

    @property
    def reach(self) -> Range:
        """The characters that it touches, which can be more than those reworded: a/an."""
        return min(self.start, self.edits[0].start), max(self.end, self.edits[-1].end)

    @property
    def growth(self) -> int:
        return sum(len(text) - (end - start) for start, end, text in self.edits)

    @property
    def rearranges(self) -> bool:
        """Whether a new word may play another part than the one in whose place it stands."""
        return bool(self.moves) or sum(self.start <= edit.start <= self.end for edit in self.edits) > 1

    def reworded(self, text: str) -> str:
        """What its reach becomes."""
        start, end = self.reach
        return apply_edits(
            text[start:end], ((left - start, right - start, new) for left, right, new in self.edits)
        )

    def place(self, position: int, is_end: bool) -> int | None:
        """Where an edge of a label is after this change alone; None if the edge is inside replaced text."""
        for old_start, old_end, new_start in self.moves:
            if old_start <= position - is_end < old_end:
                return new_start + position - old_start
        return self.shifted(position, is_end)

    def shifted(self, position: int, before_insertion: bool) -> int | None:
        shift = 0
        for start, end, text in self.edits:
            if start < position < end:
                return None
            if end < position or (end == position and (start < end or not before_insertion)):
                shift += len(text) - (end - start)
        return position + shift

    def edge(self, label: Range, is_end: bool) -> tuple[int | None, bool]:
        """Where one edge of a label goes, and whether the label holds all that changes."""
        start, end = label
        reworded = start <= self.start and self.end <= end
        edited = start <= self.edits[0].start and self.edits[-1].end <= end
        if reworded:  # words inserted at its edge belong to it
            return self.shifted(label[is_end], not is_end), True
        if edited and all(start <= old and old_end <= end for old, old_end, to in self.moves if to != old):
            return self.shifted(label[is_end], is_end), True
        return self.place(label[is_end], is_end), False


class Alignment:
    """A text before and after changes that do not overlap."""

    def __init__(self, text: str, changes: Iterable[Change]) -> None:
        self.old = text
        self.changes = sorted(changes, key=lambda change: change.reach)
        self.starts = [change.reach[0] for change in self.changes]
        self.ends = [change.reach[1] for change in self.changes]
        #: How far the text before each change, and after the last, has shifted.
        self.shifts = [0, *accumulate(change.growth for change in self.changes)]
        self.new = apply_edits(text, (edit for change in self.changes for edit in change.edits))

    def follow(self, start: int, end: int) -> Range | None:
        """Where a label goes; None if what it covered is no longer one stretch of text."""
        (first, moved_first), (last, moved_last) = (self._edge((start, end), side) for side in (False, True))
        if first is None or last is None or first > last:
            return None
        covered = self.new[first:last]
        if moved_first or moved_last:
            return (first, last) if covered.lower() == self.old[start:end].lower() else None
        if covered != self.old[start:end]:
            first += len(covered) - len(covered.lstrip())
            last -= len(covered) - len(covered.rstrip())
        return (first, last) if first < last or start == end else None

    def keeps(self, start: int, end: int) -> bool:
        """Whether a label still covers the same words, give or take a capital."""
        extent = self.follow(start, end)
        return extent is not None and self.new[slice(*extent)].lower() == self.old[start:end].lower()

    def around(self, start: int, end: int) -> Range:
        """The new text that can hold anything of these characters."""
        first, last = bisect_right(self.ends, start), bisect_left(self.starts, end)
        if first < last:
            start, end = min(start, self.starts[first]), max(end, self.ends[last - 1])
        return start + self.shifts[first], end + self.shifts[last]

    def _edge(self, label: Range, is_end: bool) -> tuple[int | None, bool]:
        """The new position of an edge, and whether it lies among words that are rearranged."""
        position = label[is_end]
        index = bisect_right(self.ends, position - is_end)
        if index == len(self.changes) or position - is_end < self.starts[index]:
            return position + self.shifts[index], False
        change = self.changes[index]
        placed, whole = change.edge(label, is_end)
        return None if placed is None else placed + self.shifts[index], change.rearranges and not whole
