"""A Doc's parse as plain objects, which a grammar may relabel, repair and merge."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, count, repeat
from operator import add, attrgetter
from typing import TYPE_CHECKING, Any

from spacy.attrs import DEP, HEAD, LEMMA, ORTH, POS, SPACY, TAG

from ...lang import word_key

if TYPE_CHECKING:
    from spacy.strings import StringStore
    from spacy.tokens import Doc, Token

_ATTRS = [ORTH, LEMMA, TAG, POS, DEP, HEAD, SPACY]
_MAX_CACHED = 20_000
position = attrgetter("i")


class Word:
    """A node of the tree: one token, or several once it has absorbed its neighbours."""

    __slots__ = ("children", "dep", "end", "head", "i", "key", "pos", "start", "tag", "text", "tree")

    def __init__(self, tree: Tree, i: int, text: str, key: str, tag: str, pos: str, dep: str) -> None:
        self.tree = tree
        self.i = self.start = i
        self.end = i + 1
        self.text = text
        self.key = key
        self.tag = tag
        self.pos = pos
        self.dep = dep
        self.head: Word | None = None
        self.children: list[Word] = []

    def __repr__(self) -> str:
        return f"Word({self.i}, {self.text!r}, {self.dep!r})"

    @property
    def token(self) -> Token:
        return self.tree.doc[self.i]

    @property
    def previous(self) -> Word | None:
        """The word before this one, white space aside."""
        i = self.start - 1
        while i >= 0 and self.tree.texts[i].isspace():
            i -= 1
        return self.tree.words[i] if i >= 0 else None

    @property
    def next(self) -> Word | None:
        texts, i = self.tree.texts, self.end
        while i < len(texts) and texts[i].isspace():
            i += 1
        return self.tree.words[i] if i < len(texts) else None

    def child(self, *deps: str) -> Word | None:
        """The first child with one of these labels."""
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def subtree(self) -> list[Word]:
        """This word and all below it, in the order of the text."""
        words = [self]
        for word in words:
            words += word.children
        words.sort(key=position)
        return words

    def is_below(self, other: Word) -> bool:
        head = self.head
        while head is not None and head is not other:
            head = head.head
        return head is other

    def attach(self, head: Word | None, dep: str) -> None:
        """Hang this word on another. If that one was below it, it first takes this word's place."""
        if head is not None and head.is_below(self):
            head.attach(self.head, self.dep)
        if self.head is not None:
            self.head.children.remove(self)
        self.head, self.dep = head, dep
        if head is not None:
            head.children.append(self)
            head.children.sort(key=position)

    def absorb(self, other: Word) -> None:
        """Make one word of this and an adjacent one. The caller sets the key."""
        if self.is_below(other):
            self.attach(other.head, other.dep)
        for child in list(other.children):
            child.attach(self, child.dep)
        other.attach(None, "")
        self.text = self.text + other.text if other.start >= self.end else other.text + self.text
        self.start, self.end = min(self.start, other.start), max(self.end, other.end)
        self.tree.words[other.start : other.end] = [self] * (other.end - other.start)


class Tree:
    """`words[i]` is the word that token `i` belongs to. White space hangs on nothing."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.names: Sequence[bool] = ()  # the tokens that are protected only as parts of named entities
        self.cache: dict[Any, Any] = {}  # for what a grammar works out about this Doc
        columns = doc.to_array(_ATTRS).reshape(-1, len(_ATTRS)).T
        lists: list[Any] = columns.tolist()
        orths, lemmas, tags, poses, deps, _, spaces = lists
        self.spaces: list[int] = spaces
        text, key, label = _strings(doc.vocab.strings)
        self.texts: list[str] = list(map(text, orths))
        self.keys: list[str] = list(map(key, lemmas if all(lemmas) else map(_either, lemmas, orths)))
        self.tags: list[str] = list(map(label, tags))
        self.poses: list[str] = list(map(label, poses))
        self.deps: list[str] = list(map(label, deps))
        self.heads: list[int] = list(map(add, columns[5].view("int64").tolist(), count()))

    @cached_property
    def words(self) -> list[Word]:
        """Built on first use from the lists above, which hold what the parser said of each token."""
        words = list(
            map(Word, repeat(self), count(), self.texts, self.keys, self.tags, self.poses, self.deps)
        )
        for word, head in zip(words, map(words.__getitem__, self.heads), strict=True):
            if head is not word and word.key:
                word.head = head
                head.children.append(word)
        return words

    def release(self) -> None:
        """Break the cycles between words, so that they are freed at once and not by the garbage collector."""
        for word in vars(self).pop("words", ()):
            word.head = None
        self.cache.clear()

    @cached_property
    def offsets(self) -> list[int]:
        """Where each token starts, and last the length of the text."""
        return [0, *accumulate(map(add, map(len, self.texts), self.spaces))]


def _either(lemma: int, orth: int) -> int:
    return lemma or orth


class _Strings(dict[int, str]):
    """Strings by spaCy's id. A StringStore decodes its bytes anew on each look-up."""

    def __init__(self, store: StringStore, convert: Callable[[str], str]) -> None:
        self.store = store
        self.convert = convert

    def __missing__(self, key: int) -> str:
        if len(self) > _MAX_CACHED:
            self.clear()
        value = self[key] = self.convert(self.store[key])
        return value


@lru_cache(maxsize=2)
def _strings(store: StringStore) -> tuple[Callable[[int], str], ...]:
    """Look-ups of texts, of word keys and of labels. The few labels are quicker to find by themselves."""
    return tuple(_Strings(store, convert).__getitem__ for convert in (str, word_key, str))
