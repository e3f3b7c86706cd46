"""The user's own pairs: matched by base form, and inflected to fit."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from ..edit import substitution, text_of
from ..edit.alignment import Change
from ..edit.candidate import Candidate, Edit
from ..lang import Language, word_key

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

KIND = "custom"
_PARTICLE_LABELS = ("prt", "compound:prt")

Keys = tuple[str, ...]


class Pair(NamedTuple):
    phrase: str
    paraphrase: str
    tokens: tuple[str, ...]  # the phrase as the pipeline splits it


class CustomProposer:
    def __init__(self, language: Language, pairs: Iterable[Pair]) -> None:
        self.language = language
        self._pairs: dict[Keys, list[Pair]] = {}
        for pair in pairs:
            self._pairs.setdefault(tuple(map(word_key, pair.tokens)), []).append(pair)
        self._prefixes = {keys[:size] for keys in self._pairs for size in range(1, len(keys) + 1)}

    def __call__(self, doc: "Doc", protected: list[bool]) -> list[Candidate]:
        found = [
            self._candidate(doc[start:end], keys, pair, protected)
            for start, end, keys in self._matches(doc, protected)
            if len(keys) > 1 or not self._has_longer_pair(doc[start], keys[0])
            for pair in self._pairs[keys]
        ]
        return [candidate for candidate in (*found, *self._separated(doc, protected)) if candidate]

    def _matches(self, doc: "Doc", protected: list[bool]) -> Iterator[tuple[int, int, Keys]]:
        begun: list[tuple[int, Keys]] = []
        for index, token in enumerate(doc):
            text = token.text
            if text.isspace():
                # A phrase may run over the end of a line, but not of a paragraph or a table cell.
                if text.count("\n") > 1 or "\t" in text:
                    begun = []
                continue
            forms = () if protected[index] else self._forms(token)
            begun = [
                (start, longer)
                for start, keys in (*begun, (index, ()))
                for form in forms
                if (longer := (*keys, form)) in self._prefixes
            ]
            for start, keys in begun:
                if keys in self._pairs:
                    yield start, index + 1, keys

    def _has_longer_pair(self, token: "Token", base: str) -> bool:
        """Where the user has a pair for "put off", the one for "put" does not apply to it."""
        following = [word_key(word.text) for word in token.doc[token.i + 1 : token.i + 2]]
        particles = [word_key(child.text) for child in token.rights if child.dep_ in _PARTICLE_LABELS]
        return any(
            (base, word) in self._pairs for word in (*particles, *filter(self.language.is_stop, following))
        )

    def _separated(self, doc: "Doc", protected: list[bool]) -> Iterator[Candidate]:
        """Phrasal verbs with their object in between: "put the launch off"."""
        for particle in doc:
            if particle.dep_ not in _PARTICLE_LABELS or protected[particle.i]:
                continue
            verb, before = particle.head, doc[particle.i - 1]
            if verb.i + 1 >= particle.i or doc[verb.i + 1 : particle.i].text.isspace():
                continue
            end = particle.idx + len(particle)
            for base in self._forms(verb):
                for pair in self._pairs.get((base, word_key(particle.text)), ()):
                    if found := self._candidate(doc[verb.i : verb.i + 1], (base,), pair, protected):
                        found.edits.append(Edit(before.idx + len(before), end, ""))
                        change = Change(verb.idx, end, found.edits, (), found.score)
                        found.end, found.replacement = particle.i + 1, change.reworded(text_of(doc))
                        yield found

    def _forms(self, token: "Token") -> Iterable[str]:
        return dict.fromkeys((word_key(token.text), *self.language.token_bases(token)))

    def _candidate(self, span: "Span", keys: Keys, pair: Pair, protected: list[bool]) -> Candidate | None:
        language = self.language
        words = pair.paraphrase.split() if language.spaced else language.tokenize(pair.paraphrase)
        fit = language.fit(span, keys, words)
        if fit is None or any(protected[fit.start : fit.end]):
            return None
        replacement, edits = substitution(language, span.doc, *fit, usual=pair.phrase)
        evidence = {"phrase": pair.phrase, "paraphrase": pair.paraphrase}
        return Candidate(fit.start, fit.end, replacement, edits, 1.0, KIND, evidence) if edits else None
