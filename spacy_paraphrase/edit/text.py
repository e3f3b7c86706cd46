"""Edits on plain text."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from .candidate import Edit

if TYPE_CHECKING:
    from spacy.tokens import Doc

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f"
#: What an edit never splits: a word, a run of white space, a mark, or a character of a script without spaces.
ATOM = re.compile(rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f])+|\s+|.[\u3099\u309a]?", re.S)
_PHRASE = 100  # characters, of both sides

_texts: "WeakKeyDictionary[Doc, str]" = WeakKeyDictionary()


def text_of(doc: "Doc") -> str:
    """`doc.text`, which spaCy builds anew on each access."""
    text = _texts.get(doc)
    if text is None:
        text = _texts[doc] = doc.text
    return text


def apply_edits(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """The text with edits made that are in order and disjoint."""
    parts: list[str] = []
    position = 0
    for start, end, new in edits:
        parts += text[position:start], new
        position = end
    return "".join(parts) + text[position:]


def smallest_edits(old: str, new: str, offset: int = 0) -> list[Edit]:
    """The changes of whole words that turn `old`, which starts at `offset`, into `new`."""
    if old.isascii() and old.isalpha() and new.isascii() and new.isalpha():
        return [Edit(offset, offset + len(old), new)] if old != new else []
    compare = _remembered if len(old) + len(new) < _PHRASE else _compare
    return [Edit(start + offset, end + offset, text) for start, end, text in compare(old, new)]


def _compare(old: str, new: str) -> list[Edit]:
    offset = 0
    before, after = ATOM.findall(old), ATOM.findall(new)
    # Spaces alone are no anchor: they would pair up unrelated words.
    matcher = SequenceMatcher(" ".__eq__, before, after, autojunk=False)
    edits: list[Edit] = []
    for operation, i, j, k, m in matcher.get_opcodes():
        end = offset + sum(map(len, before[i:j]))
        if operation != "equal":
            text = "".join(after[k:m])
            if edits and edits[-1].end == offset - 1 and before[i - 1] == " ":
                offset, _, earlier = edits.pop()
                text = f"{earlier} {text}"
            edits.append(Edit(offset, end, text))
        offset = end
    return edits


_remembered = lru_cache(4096)(_compare)
