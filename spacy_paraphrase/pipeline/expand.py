"""Other ways to put a search query."""

import re
from collections.abc import Iterator
from itertools import combinations, compress
from math import prod
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..edit import substitution, text_of
from ..edit.alignment import Alignment, Change, Range
from ..edit.choice import Selection, check_counts
from ..lang import Language as Words
from ..lang import word_key
from .finder import Finder
from .load import required_paraphrasers
from .rewrite import with_entities

#: Lower than for sentences: a stray alternative costs a search little, and a missing one loses results.
MIN_SCORE = 0.6
_OUT_OF_CONTEXT = 0.8


class Expansion(NamedTuple):
    text: str
    score: float


def expand(nlp: Language, query: str, n: int = 5, min_score: float = MIN_SCORE) -> list[Expansion]:
    """Up to `n` alternatives to a short query, best first, each with one or two of its phrases replaced."""
    check_counts(n, None)
    components = required_paraphrasers(nlp)
    doc = with_entities(nlp, query, _names(query))
    changes = [
        change
        for component in components
        for change in _changes(component.query_finder(min_score), component.language, doc)
    ]
    changes = sorted(changes, key=lambda change: -change.score)[: 3 * n]
    best: dict[str, Expansion] = {}
    for expansion in sorted(
        _expansions(Selection(components[0].language, text_of(doc)), changes), key=lambda found: -found.score
    ):
        if expansion.score >= min_score:
            best.setdefault(expansion.text, expansion)
    return list(best.values())[:n]


def _names(query: str) -> list[Range]:
    """Capitals mark a name, as in "Big Apple hotels", unless all the words or just the first have one."""
    words = [word for word in re.finditer(r"\w+", query) if not word.group()[0].isdigit()]
    capitals = [word.group()[0].isupper() for word in words]
    # Headings leave their short words in lower case.
    if not any(word.group().islower() and len(word.group()) > 3 for word in words):
        return []
    capitals[0] = capitals[:2] == [True, True]
    return [word.span() for word in compress(words, capitals)]


def _changes(find: Finder, language: Words, doc: Doc) -> Iterator[Change]:
    """The substitutions that suit the query as it stands, then those of each word that has none so."""
    done = find.protector(doc)
    for found in find(doc):
        span = doc[found.start : found.end]
        done[found.start : found.end] = [True] * len(span)
        yield Change(span.start_char, span.end_char, found.edits, (), found.score)
    words = [word_key(token.text) for token in doc]
    # In a sentence "car insurance" is a compound to leave alone; a search gains from "vehicle insurance".
    for token in doc:
        if done[token.i] or language.is_stop(words[token.i]):
            continue
        for tag in language.query_tags(words, token.i):
            for found in find(Doc(doc.vocab, [token.text], [False], tags=[tag])):
                _, edits = substitution(language, doc, token.i, token.i + 1, [found.replacement])
                yield Change(token.idx, token.idx + len(token), edits, (), found.score * _OUT_OF_CONTEXT)


def _expansions(nothing: Selection, changes: list[Change]) -> Iterator[Expansion]:
    for size in (1, 2):
        for chosen in combinations(changes, size):
            selection = nothing.copy()
            if all(map(selection.add, chosen)):
                yield Expansion(
                    Alignment(selection.text, chosen).new, prod(change.score for change in chosen)
                )
