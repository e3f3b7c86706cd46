"""Find the phrases of a Doc that have options, as written and in base form."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ..lang import word_key
from .guards import Words
from .options import Option, Options
from .syntax import Text

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

#: What is remembered is dropped beyond this many words and phrases, so that a service does not grow.
CAPACITY = 60_000
PATTERNS_A_PLACE = 4
#: What a pattern of a large collection needs to be tried on words that it was not harvested with.
MIN_RELIABILITY = 0.2
_REACH = 3

#: A phrase as it is looked up, and the range of the collection's trie in which it goes on.
Reading = tuple[Words, int, int]
#: The start, end and options of phrases.
Found = list[tuple[int, int, Sequence[Option]]]


@dataclass(slots=True, eq=False)
class Word:
    key: str
    tag: str
    base: str
    number: int  # in the collection
    bases: tuple[tuple[str, int], ...]  # other than the key, with their numbers
    alone: "Node | None" = None


@dataclass(slots=True)
class Node:
    """A tagged phrase that has been met. Nodes form a trie that grows as text is read.

    It holds tuples and no lists, because the garbage collector stops visiting those that hold only text.
    """

    keys: Words
    tags: Words
    #: Those with which a longer phrase of the collection starts. The one as written comes first.
    readings: tuple[Reading, ...]
    options: tuple[Option, ...]
    next: dict[Word, "Node | None"] | None  # if there are readings


class Lookup:
    def __init__(self, options: Options) -> None:
        self.options = options
        self._triggers = {
            max(filter(str.islower, label.partition(" -> ")[0].split()), key=len)
            for label in options.pruned.get("patterns", ())
        }
        self._step = options.collection.step
        self._forget()

    @cached_property
    def _root(self) -> Node:
        return Node((), (), (((), *self.options.collection.first_words()),), (), None)

    def _forget(self) -> None:
        self._words: dict[tuple[int, int | str], Word] = {}
        self._keys: dict[int, str] = {}
        self._patterned: dict[tuple[Words, Words, Words], Option | None] = {}
        self._size = 0

    def __call__(self, doc: "Doc", parsed: bool) -> tuple[Text, Found]:
        """The Doc's words, and the phrases among them."""
        if self._size + len(self._words) + len(self._patterned) > CAPACITY:
            self._forget()
        places, words = self._read(doc)
        keys, bases, tags = (
            zip(*[(word.key, word.base, word.tag) for word in words], strict=True) if words else ((), (), ())
        )
        text = Text(doc, places, keys, bases, tags, parsed)
        found = self._walk(words)
        if "pattern" in self.options.kinds:
            found += self._patterns(text)
        return text, found

    def _read(self, doc: "Doc") -> tuple[Sequence[int], list[Word]]:
        table = doc.to_array(["LOWER", "TAG", "IS_SPACE"]).T.tolist()
        lowers, tags, spaces = table
        places: Sequence[int] = range(len(doc))
        if any(spaces):
            # A phrase may run over a line break, but not over an empty line or a tab.
            places = [
                i for i in places if not spaces[i] or "\t" in doc[i].text or doc[i].text.count("\n") > 1
            ]
            lowers, tags = [lowers[i] for i in places], [tags[i] for i in places]
        if not any(tags):
            tags = self.options.syntax.guess_tags(
                [self._key(doc, *each) for each in zip(places, lowers, strict=True)]
            )
        known = self._words.get
        names = zip(lowers, tags, strict=True)
        return places, [
            known(name) or self._learn(name, doc[i]) for i, name in zip(places, names, strict=True)
        ]

    def _key(self, doc: "Doc", index: int, lower: int) -> str:
        if lower not in self._keys:
            self._keys[lower] = word_key(doc[index].text)
        return self._keys[lower]

    def _learn(self, name: tuple[int, int | str], token: "Token") -> Word:
        key = word_key(token.text)
        tag = name[1] if isinstance(name[1], str) else token.tag_
        bases = self.options.syntax.bases(token, key, tag) if key else ()
        number = self.options.collection.word_number
        numbered = tuple([(base, number(base)) for base in bases])
        word = Word(key, tag, bases[0] if bases else key, number(key), numbered)
        word.alone = self._grow(self._root, word)
        self._words[name] = word
        return word

    def _walk(self, words: list[Word]) -> Found:
        found: Found = []
        size = len(words)
        for start, word in enumerate(words):
            node, end = word.alone, start + 1
            while node:
                if node.options:
                    found.append((start, end, node.options))
                if (known := node.next) is None or end == size:
                    break
                word, end = words[end], end + 1
                if word not in known:
                    self._size += 1
                    known[word] = self._grow(node, word)
                node = known[word]
        return found

    def _grow(self, parent: Node, word: Word) -> Node | None:
        """The phrase with one more word. At most one of its words is put in base form."""
        step, steps = self._step, []
        for phrase, first, last in parent.readings:
            if state := step(first, last, word.number):
                steps.append(((*phrase, word.key), state))
        if word.bases and parent.readings[0][0] == parent.keys:
            phrase, first, last = parent.readings[0]
            for base, number in word.bases:
                if state := step(first, last, number):
                    steps.append(((*phrase, base), state))
        if not steps:
            return None
        keys, tags = (*parent.keys, word.key), (*parent.tags, word.tag)
        readings: tuple[Reading, ...] = ()
        options: tuple[Option, ...] = ()
        for phrase, (number, has_entries, first, last) in steps:
            if first < last:
                readings += ((phrase, first, last),)
            if has_entries:
                options += self.options.stored(number, keys, tags, phrase)
        if not readings and not options:
            return None
        return Node(keys, tags, readings, _distinct(options), {} if readings else None)

    def _patterns(self, text: Text) -> Iterator[tuple[int, int, list[Option]]]:
        least = 0.0 if self.options.pruned else MIN_RELIABILITY * (1 - self.options.trust.share)
        find, wanted = self.options.collection.pattern_matches, self.options.trust.generalises
        for first, stop in self._stretches(text.keys):
            for match in find(text.keys[first:stop], least, PATTERNS_A_PLACE, wanted):
                start, end = first + match.start, first + match.end
                name = text.keys[start:end], text.tags[start:end], match.words
                if name not in self._patterned:
                    self._patterned[name] = self.options.patterned(*name, match.pattern)
                if option := self._patterned[name]:
                    yield start, end, [option]

    def _stretches(self, keys: Words) -> list[tuple[int, int]]:
        """Where to look for patterns. A pruned collection names the few that are worth trying."""
        if not self.options.pruned:
            return [(0, len(keys))]
        if self._triggers.isdisjoint(keys):
            return []
        return [(max(i - _REACH, 0), i + _REACH + 1) for i, key in enumerate(keys) if key in self._triggers]


def _distinct(options: tuple[Option, ...]) -> tuple[Option, ...]:
    """The best option for each change: a word and its base form often have the same paraphrase."""
    if len(options) < 2:
        return options
    best: dict[tuple[int, int, Words], Option] = {}
    for option in sorted(options, key=lambda option: -option.odds):
        best.setdefault((option.left, option.right, option.change.new), option)
    return tuple(best.values())
