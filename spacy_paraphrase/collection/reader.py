"""An open collection."""

import os
import struct
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Self

import numpy as np

from ..errors import ParaphraseError
from ..lang import Language, get_language, word_key
from .blocks import Blocks, damaged
from .folder import data_path, hold_generation, publish, read_manifest
from .manifest import Manifest, decode_manifest, encode_manifest
from .matching import Matcher, PatternMatch, Wanted
from .ngrams import Ngrams
from .patterns import Pattern, Patterns
from .phrases import Phrases, State
from .tables import KINDS, SLOT_NAMES, Tables
from .words import Words

_LENGTH = struct.Struct("<Q")


class Entry(NamedTuple):
    """A paraphrase of a phrase. Evidence that the collection does not have is None."""

    paraphrase: str
    words: tuple[str, ...]
    score: float
    kind: str
    probability: float | None
    inverse: float | None
    similarity: float | None
    shared: int
    pattern: Pattern | None
    target: int

    @property
    def evidence(self) -> dict[str, float | str]:
        known = {
            "probability": self.probability,
            "inverse": self.inverse,
            "similarity": self.similarity,
            "shared": self.shared or None,
            "pattern": None if self.pattern is None else str(self.pattern),
        }
        return {name: value for name, value in known.items() if value is not None}


class Collection:
    """Paraphrase pairs, patterns and counts for one language. Immutable, and safe to share between threads.

    Methods that take `keys` take word keys (see `lang.word_key`). Ids hold for one generation.
    """

    def __init__(self, manifest: Manifest, data: bytes | memoryview | BinaryIO, path: Path | None) -> None:
        self.manifest = manifest
        self.path = path
        self.lang: str = manifest["lang"]
        self.counts: dict[str, int] = manifest["counts"]
        self.generation: str = manifest["data"]["generation"]
        #: Tokens in the monolingual text that `count` refers to.
        self.total_words = self.counts["tokens"]
        self._blocks = Blocks(data, manifest["data"], _origin(path))
        self._words = Words(self._blocks)
        self._ngrams = Ngrams(self._blocks, self._words)
        self._phrases = Phrases(self._blocks, self._words)
        self._patterns = Patterns(self._blocks, self._words, partial(get_language, self.lang))
        self._matcher = lru_cache(4)(partial(Matcher, self._patterns))

    @classmethod
    def open(cls, path: str | os.PathLike[str], lang: str | None = None) -> Self:
        """Map the collection in a folder. Given `lang`, a collection of another language is an error."""
        folder = Path(path).absolute()
        manifest = read_manifest(folder)
        _check_lang(manifest, lang, folder)
        if (collection := cls._open_generation(folder, manifest)) is not None:
            return collection
        if read_manifest(folder)["data"] == manifest["data"] and not data_path(folder, manifest).exists():
            raise damaged(_origin(folder), f"{data_path(folder, manifest).name} is missing")
        return cls.open(folder, lang)  # A writer came between the manifest and the data.

    @classmethod
    def _open_generation(cls, folder: Path, manifest: Manifest) -> Self | None:
        if (held := hold_generation(folder, manifest)) is None:
            return None
        data, hold = held
        collection = cls.__new__(cls)
        weakref.finalize(collection, hold.close)
        Collection.__init__(collection, manifest, data, folder)
        return collection

    @classmethod
    def _reopen(cls, folder: Path, manifest: Manifest) -> Self:
        if (collection := cls._open_generation(folder, manifest)) is None:
            raise ParaphraseError(
                f"The collection that was open in {folder} has since been replaced or removed. "
                "To keep a pipeline with its collection, save it with to_disk or to_bytes."
            )
        return collection

    def __reduce__(self) -> tuple[Any, ...]:
        if self.path is None or not data_path(self.path, self.manifest).exists():
            return type(self).from_bytes, (self.to_bytes(),)
        return self._reopen, (self.path, self.manifest)

    def __repr__(self) -> str:
        return f"<Collection {_origin(self.path)}: {self.lang}, {self.counts['pairs']:,} pairs>"

    @classmethod
    def from_bytes(cls, data: bytes, lang: str | None = None) -> Self:
        view = memoryview(data)
        end = _LENGTH.size + (_LENGTH.unpack_from(view)[0] if len(view) >= _LENGTH.size else 0)
        manifest = decode_manifest(bytes(view[_LENGTH.size : end]), _origin(None))
        _check_lang(manifest, lang, None)
        return cls(manifest, view[end:], None)

    def to_bytes(self) -> bytes:
        self.verify()
        text = encode_manifest(self.manifest)
        text += b" " * (-len(text) % 8)
        return b"".join([_LENGTH.pack(len(text)), text, self._blocks.view])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Copy the collection to a folder, which may be its own."""

        def write(file: BinaryIO) -> Manifest:
            file.write(self._blocks.view)
            return self.manifest

        self.verify()
        publish(Path(path), write)

    def verify(self) -> None:
        """Check every block now, and not only when it is first read."""
        self._blocks.verify(0, self._blocks.size)

    @cached_property
    def language(self) -> Language:
        return get_language(self.lang)

    def lookup(self, text: str, limit: int | None = None) -> list[Entry]:
        """The paraphrases of a phrase, best first."""
        # Words that the collection has need no tokeniser, and importing spaCy takes a second.
        phrase = self.find(list(map(word_key, text.split())))
        if phrase is None:
            phrase = self.find(self.language.keys(text))
        return [] if phrase is None else list(self.entries(phrase, limit))

    def matches(self, keys: Sequence[str]) -> list[tuple[int, int, int]]:
        """The start, end and id of every phrase in `keys` that has entries, by start and then by end."""
        return self._phrases.matches(keys)

    def word_number(self, key: str) -> int:
        """The number under which `step` takes a word, or -1 if the collection does not have it."""
        return self._words.number(key)

    def first_words(self) -> tuple[int, int]:
        """The range in which `step` finds the first word of a phrase."""
        return self._phrases.root[2:]

    @property
    def step(self) -> Callable[[int, int, int], State | None]:
        """From a range and a word's number to a phrase's id, whether it has entries, and the next range."""
        return self._phrases.step

    def find(self, keys: Sequence[str]) -> int | None:
        """The id of a phrase, whether it has entries or is only another's paraphrase."""
        return self._phrases.find(keys)

    def words(self, phrase: int) -> tuple[str, ...]:
        return self._phrases.keys(phrase)

    def phrase_counts(self, phrase: int) -> tuple[int, int]:
        """Occurrences in the monolingual text, and extractions from the bitexts."""
        return self._phrases.counts(phrase)

    def pairs(self, phrase: int, limit: int | None = None) -> list[tuple[Any, ...]]:
        """`entries` as stored: (target, score, probability, inverse, similarity, pattern, shared, kind).

        An unknown float is NaN, no pattern is -1, and the kind is an index into `tables.KINDS`.
        """
        return self._phrases.pairs(phrase, limit)

    def entries(self, phrase: int, limit: int | None = None, least_score: float = 0.0) -> tuple[Entry, ...]:
        """The paraphrases of a phrase id, best first."""
        pairs = self._phrases.pairs(phrase, limit)
        return tuple([self._entry(pair) for pair in pairs if not pair[1] < least_score])

    def _entry(self, pair: tuple[Any, ...]) -> Entry:
        target, score, probability, inverse, similarity, pattern, shared, kind = pair
        if kind >= len(KINDS):
            raise self._blocks.damaged("a pair is of no known kind")
        words = self._phrases.keys(target)
        return Entry(
            self.text(words),
            words,
            score,
            KINDS[kind],
            probability if probability == probability else None,
            inverse if inverse == inverse else None,
            similarity if similarity == similarity else None,
            shared,
            None if pattern < 0 else self._patterns.pattern(pattern),
            target,
        )

    def spelling(self, key: str) -> str:
        """A word as it is usually written: EU for eu."""
        return self._words.spelling(key)

    def text(self, keys: Sequence[str]) -> str:
        """Running text, in the usual spelling."""
        return self.language.join(list(map(self._words.spelling, keys)))

    def count(self, keys: Sequence[str]) -> int:
        """Occurrences of a word, a frequent n-gram or a stored phrase in the monolingual text, or else 0."""
        if len(keys) == 1:
            word = self._words.number(keys[0])
            return 0 if word < 0 else self._words.counts.value(word)
        if 1 < len(keys) <= 3 and (count := self._ngrams.count(keys)):
            return count
        state = self._phrases.walk(keys)
        return self._phrases.counts(state[0])[0] if state else 0

    def pattern(self, index: int) -> Pattern:
        return self._patterns.pattern(index)

    def patterns(self) -> Iterator[Pattern]:
        return map(self._patterns.pattern, range(self._patterns.rows.size))

    def pattern_matches(
        self,
        keys: Sequence[str],
        min_reliability: float = 0.0,
        limit: int | None = None,
        where: Wanted = None,
    ) -> list[PatternMatch]:
        """Where patterns fit, with one word that is no stop word in each slot.

        Of the patterns with one source, the `limit` most reliable are tried, if `where` accepts them.
        Its answers are cached, so pass the same function each time.
        """
        return self._matcher(min_reliability, limit, where)(keys)

    def scan(self) -> Iterator[np.ndarray]:
        """All pairs, as `tables.PAIR` rows with phrase ids, in runs that keep a phrase's pairs together."""
        with self._in_bulk():
            yield from self._phrases.scan()

    def spelled(self, phrases: np.ndarray) -> list[tuple[str, ...]]:
        """The words of many phrase ids, in their usual spelling."""
        with self._in_bulk():
            return self._phrases.spelled(phrases, 1)

    def sources(self) -> dict[tuple[str, ...], int]:
        """The id of every phrase that has entries, by its keys."""
        with self._in_bulk():
            ids = self._phrases.sources()
            return dict(zip(self._phrases.spelled(ids, 0), ids.tolist(), strict=True))

    def tables(self) -> Tables:
        """Everything, in memory. Words are sorted, and so are pairs, by source and then best first."""
        with self._in_bulk():
            tables = self._read_tables()
            _check_indices(tables)
        return tables

    @contextmanager
    def _in_bulk(self) -> Iterator[None]:
        """Whole arrays are read by numpy, which checks their indices."""
        try:
            yield
        except ParaphraseError:
            raise
        except (ValueError, IndexError) as error:
            raise self._blocks.damaged("its arrays disagree") from error

    def _read_tables(self) -> Tables:
        words, spellings = self._words.read()
        phrases, nodes, pairs = self._phrases.read()
        patterns, templates = self._patterns.read()
        bigrams, trigrams = self._ngrams.read()
        counts = {
            "word_counts": self._words.counts.read()["count"],
            "phrase_counts": nodes["count"],
            "bitext_counts": nodes["bitext_count"],
        }
        counted = self.manifest["data"]["counted"]
        return Tables(
            self.lang,
            words,
            phrases,
            pairs,
            spellings,
            patterns=patterns,
            templates=templates,
            shapes=tuple(self._patterns.shapes),
            bigrams=bigrams,
            trigrams=trigrams,
            **{name: values.astype(np.int64) for name, values in counts.items() if name in counted},
        )


def _check_indices(tables: Tables) -> None:
    """Compiled build steps take these arrays as they are, and check no bounds."""
    words, pairs = len(tables.words), tables.pairs
    for values, low, high in (
        (tables.phrases.values, 0, words),
        (tables.templates.values, -len(SLOT_NAMES) * len(tables.shapes), words),
        (tables.bigrams[:, :-1], 0, words),
        (tables.trigrams[:, :-1], 0, words),
        (pairs["source"], 0, tables.phrases.size),
        (pairs["target"], 0, tables.phrases.size),
        (pairs["pattern"], -1, len(tables.patterns)),
        (pairs["kind"], 0, len(KINDS)),
        (tables.phrases.lengths, 1, len(tables.phrases.values) + 1),
    ):
        if values.size and not low <= values.min() <= values.max() < high:
            raise IndexError


def _origin(path: Path | None) -> str:
    return "given as bytes" if path is None else f"in {path}"


def _check_lang(manifest: Manifest, lang: str | None, path: Path | None) -> None:
    if lang is not None and manifest["lang"] != lang:
        raise ParaphraseError(
            f"The collection {_origin(path)} is for the language '{manifest['lang']}', "
            f"but '{lang}' is needed here."
        )
