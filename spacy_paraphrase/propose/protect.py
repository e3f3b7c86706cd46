"""The text that no paraphrase may change."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ..edit.text import ATOM, text_of
from ..lang import Language, word_key

if TYPE_CHECKING:
    from spacy.tokens import Doc

_NUMBERS_AND_ADDRESSES = ["LIKE_NUM", "LIKE_URL", "LIKE_EMAIL"]
_STREET = "Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Boulevard|Blvd|Way|Square|Place|Court|Terrace"
_CODE_TAGS = "code|pre|kbd|samp|tt|var|script|style"
_MARKED = re.compile(
    r"```.*?```|~~~.*?~~~|``[^`\n]+``|(?<![A-Za-z])`[^`\n]+`"
    rf"|(?i:<({_CODE_TAGS})\b[^<>]*>(?:(?!<\1\b).)*?</\1>)"
    r"|</?[A-Za-z][^<>\n]*>|<[A-Za-z]\w*\s+[\w-]+=[^<>]*>|&\w+;"
    r"|%\(\w+\)\w|%[sd]\b|(?<!\w)[$@#]\w+|(?<=\]\()[^()\s]+"
    rf"|(?<!\w)\d+\w? (?:[A-Z]\w+ ){{1,3}}(?:{_STREET})\b",
    re.S,
)
_ANY_MARK = re.compile(r"[`~<&%$@#\]\d]")
_CHUNK = re.compile(r"[!-~]+")
# URLs, mail addresses, paths, file names, identifiers and options, wherever the tokeniser splits them.
_TECHNICAL = re.compile(
    r"://|\w@\w|[^\W_]_+[^\W_]|\w\\\w|^\W?[~.]*/\w|[a-z]\.[a-z]{2}|\w\(\)|\w=\w|^--?[a-z]"
    r"|[a-z]\.[A-Z]{2}|[a-z]::?[a-z]|__\w+__|\w/.*\w\.[A-Za-z]"
)
_ANY_TECHNICAL = re.compile(r"[/@_\\=]|[.:][A-Za-z]|\(\)|(?<!\S)--?[a-z]")
_BRACE = re.compile(r"[{}]")
_DIGIT = re.compile(r"\d")


class Protector:
    """Marks entities, numbers, URLs, addresses, code, placeholders and the user's own phrases.

    Those phrases match in any case, in the singular or plural, and however the Doc is tokenised.
    """

    def __init__(self, language: Language, phrases: Iterable[str] = ()) -> None:
        self.language = language
        self._phrases = {tuple(key for key, _, _ in self._words(phrase)) for phrase in phrases} - {()}
        self._prefixes = {phrase[:size] for phrase in self._phrases for size in range(1, len(phrase) + 1)}

    def __call__(self, doc: "Doc") -> list[bool]:
        return self._marked(doc, ["ENT_TYPE", *_NUMBERS_AND_ADDRESSES])

    def names(self, doc: "Doc") -> list[bool]:
        """The tokens that are protected only as part of an entity, which a lossy rewrite may leave out."""
        otherwise = self._marked(doc, _NUMBERS_AND_ADDRESSES)
        return [bool(token.ent_type) and not kept for token, kept in zip(doc, otherwise, strict=True)]

    def _marked(self, doc: "Doc", attributes: list[str]) -> list[bool]:
        if not len(doc):
            return []
        table = doc.to_array(["IDX", *attributes])
        protected: list[bool] = (table[:, 1:].max(axis=1) > 0).tolist()
        starts = table[:, 0].tolist()
        for start, end in self._ranges(text_of(doc)):
            first, stop = bisect_right(starts, start) - 1, bisect_left(starts, end)
            protected[first:stop] = [True] * (stop - first)
        return protected

    def _ranges(self, text: str) -> Iterator[tuple[int, int]]:
        if _ANY_MARK.search(text):
            yield from (found.span() for found in _MARKED.finditer(text))
            yield from (found.span() for found in _DIGIT.finditer(text))
        if _ANY_TECHNICAL.search(text):
            yield from (chunk.span() for chunk in _CHUNK.finditer(text) if _TECHNICAL.search(chunk.group()))
        if "{" in text:
            yield from _braces(text)
        if self._phrases:
            yield from self._occurrences(text)

    def _words(self, text: str) -> list[tuple[str, int, int]]:
        atoms = (atom for atom in ATOM.finditer(text) if not atom.group().isspace())
        return [(self.language.singular(word_key(atom.group())), *atom.span()) for atom in atoms]

    def _occurrences(self, text: str) -> Iterator[tuple[int, int]]:
        words = self._words(text)
        for first, (_, start, _) in enumerate(words):
            phrase: tuple[str, ...] = ()
            for index in range(first, len(words)):
                phrase += (words[index][0],)
                if phrase not in self._prefixes:
                    break
                if phrase in self._phrases:
                    yield start, words[index][2]


def _braces(text: str) -> list[tuple[int, int]]:
    """The outermost pairs of braces."""
    opened: list[int] = []
    pairs: list[tuple[int, int]] = []
    for brace in _BRACE.finditer(text):
        if brace.group() == "{":
            opened.append(brace.start())
        elif opened:
            start = opened.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, brace.end()))
    return pairs
