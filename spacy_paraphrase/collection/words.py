"""A collection's words, numbered in sorted order, with their spellings and counts."""

import zlib
from functools import lru_cache

import numpy as np

from .blocks import WHOLE, Blocks, BlockWriter
from .tables import Tables
from .trie import offsets_of

#: Entries in each of a reader's caches.
CACHE = 1 << 13


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def write_words(writer: BlockWriter, tables: Tables) -> np.ndarray:
    """Store the words, and give the new number of each."""
    words = tables.words
    if len(set(words)) != len(words) or any("\t" in word for word in words):
        raise ValueError("Tables.words must be distinct word keys.")
    counts = (
        np.zeros(len(words), np.int64) if tables.word_counts is None else tables.word_counts.astype(np.int64)
    )
    order = np.array(sorted(range(len(words)), key=words.__getitem__), np.int64)
    keys = [words[index] for index in order.tolist()]
    spellings = tables.spellings
    texts = [_encode(key if spellings.get(key, key) == key else f"{key}\t{spellings[key]}") for key in keys]
    writer.add("words.text", byte=np.frombuffer(b"".join(texts), np.uint8))
    writer.add("words.offsets", start=np.cumsum([0, *map(len, texts)]))
    writer.add("words.counts", count=counts[order])
    buckets = np.array([zlib.crc32(_encode(key)) for key in keys], np.int64) % max(len(keys), 1)
    writer.add("words.buckets", start=offsets_of(buckets))
    writer.add("words.hashed", word=np.argsort(buckets, kind="stable"))
    numbers = np.empty(len(words), np.int32)
    numbers[order] = np.arange(len(words))
    return numbers


class Words:
    def __init__(self, blocks: Blocks) -> None:
        self._blocks = blocks
        self._text = blocks.array("words.text", byte="B")
        self._offsets = blocks.array("words.offsets", start=WHOLE)
        self._buckets = blocks.array("words.buckets", start=WHOLE)
        self._hashed = blocks.array("words.hashed", word=WHOLE)
        self.counts = blocks.array("words.counts", count=WHOLE)
        self.size = self.counts.size
        self.number = lru_cache(2 * CACHE)(self._number)
        self.forms = lru_cache(CACHE)(self._forms)
        self.spelling = lru_cache(CACHE)(self._spelling)

    def _number(self, key: str) -> int:
        """A word's number, or -1."""
        data = _encode(key)
        for word in self._hashed.values(*self._buckets.span(zlib.crc32(data) % (self.size or 1))):
            stored = self._text.values(*self._offsets.span(word))
            if stored == data or stored[: len(data) + 1] == data + b"\t":
                return word
        return -1

    def _forms(self, word: int) -> tuple[str, str]:
        """A word's key and its usual spelling."""
        return self._decode(self._text.values(*self._offsets.values(word, word + 2)))

    def many(self, words: np.ndarray) -> list[tuple[str, str]]:
        text, offsets = self._text.values(0, self._text.size), self._offsets.read()["start"]
        ranges = zip(offsets[words].tolist(), offsets[words + 1].tolist(), strict=True)
        return [self._decode(text[start:end]) for start, end in ranges]

    def _decode(self, data: memoryview) -> tuple[str, str]:
        try:
            key, _, spelling = str(data, "utf-8", "surrogatepass").partition("\t")
        except UnicodeDecodeError as error:
            raise self._blocks.damaged("a word is not UTF-8") from error
        return key, spelling or key

    def _spelling(self, key: str) -> str:
        word = self.number(key)
        return key if word < 0 else self.forms(word)[1]

    def read(self) -> tuple[list[str], dict[str, str]]:
        """All keys, and the spellings that differ from theirs."""
        forms = self.many(np.arange(self.size))
        return [key for key, _ in forms], {key: spelling for key, spelling in forms if key != spelling}
