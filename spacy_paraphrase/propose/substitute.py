"""Substitutions from a collection: found, guarded, ranked in context and made into edits."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from ..collection import Collection
from ..edit import apply_edits, substitution, text_of
from ..edit.candidate import Candidate
from ..lang import Language
from ..lang.base import Fit
from ..lang.en import English
from .context import ContextFit
from .english import EnglishSyntax
from .guards import Words
from .lookup import Found, Lookup
from .options import Option, Options, has_ngrams, pattern_label
from .ranker import DEFAULT_MIN_SCORE, Ranker, logit, shipped_ranker, sigmoid
from .scorers import get_scorer, rescore
from .syntax import Site, Syntax, Text

if TYPE_CHECKING:
    from spacy.tokens import Doc

KINDS = ("seed", "harvested", "pattern")
#: With scorers, candidates this far below `min_score`, in log-odds, get a second look.
SCORER_REACH = 1.2


class Trial(NamedTuple):
    """An option in a place that it fits."""

    odds: float
    start: int  # the words of the whole phrase
    end: int
    option: Option
    features: dict[str, float]  # of the place


class Place(NamedTuple):
    """Words that may be replaced, and their neighbours."""

    site: Site
    before: Words
    after: Words
    near: Words


def syntax_of(language: Language) -> Syntax:
    return EnglishSyntax(language) if isinstance(language, English) else Syntax(language)


def _as_written(doc: "Doc", start: int, end: int, words: Words) -> Words:
    """Words that only move keep their capitals, unless they have one for coming first."""
    kept = {
        token.lower_: token.text for token in doc[start + doc[start].is_title : end] if not token.is_lower
    }
    return tuple(kept.get(word.lower(), word) for word in words) if kept else words


class Substituter:
    """Proposes the kinds seed, harvested and pattern."""

    def __init__(
        self,
        language: Language,
        collection: Collection,
        kinds: Iterable[str] = KINDS,
        min_score: float = DEFAULT_MIN_SCORE,
        max_per_span: int = 5,
        ranker: Ranker | None = None,
        scorers: Iterable[str] = (),
    ) -> None:
        self.language, self.collection, self.kinds = language, collection, frozenset(kinds)
        self.min_score, self.max_per_span = min_score, max_per_span
        self.ranker = ranker or shipped_ranker()
        self.scorers = {name: get_scorer(name) for name in scorers}
        self._floor = logit(min_score) - SCORER_REACH * bool(self.scorers)
        self._syntax = syntax_of(language)
        self._context = ContextFit(language, collection.count) if has_ngrams(collection) else None
        self._lookups = [
            Lookup(Options(self._syntax, collection, self.ranker, self.kinds, self._floor, parsed))
            for parsed in (False, True)
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        settings = self.kinds, self.min_score, self.max_per_span, self.ranker, list(self.scorers)
        return type(self), (self.language, self.collection, *settings)

    def __call__(self, doc: "Doc", protected: Sequence[bool]) -> list[Candidate]:
        return self.batch([(doc, protected)])[0]

    def batch(self, work: Sequence[tuple["Doc", Sequence[bool]]]) -> list[list[Candidate]]:
        """The candidates for each Doc with its protected tokens, found one step at a time for them all."""
        masks = [protected for _, protected in work]
        read = [self._find(doc) for doc, _ in work]
        ranked = [self._ranked(text, mask, found) for (text, found), mask in zip(read, masks, strict=True)]
        return [
            self._rescored(text.doc, [candidate for candidate, _ in self._best(text, mask, trials)])
            for (text, _), mask, trials in zip(read, masks, ranked, strict=True)
        ]

    def _rescored(self, doc: "Doc", candidates: list[Candidate]) -> list[Candidate]:
        if not self.scorers or not candidates:
            return candidates
        for name, scorer in self.scorers.items():
            rescore(scorer, self.ranker.stages.get(name), doc, candidates)
        return sorted((one for one in candidates if one.score >= self.min_score), key=lambda one: -one.score)

    def explain(self, doc: "Doc", protected: Sequence[bool]) -> Iterator[tuple[Candidate, Trial]]:
        """The candidates before any scorer has seen them, best first, each with all its features."""
        text, found = self._find(doc)
        features = self._lookups[text.parsed].options.features
        for candidate, trial in self._best(text, protected, self._ranked(text, protected, found)):
            yield candidate, trial._replace(features=features(trial.option) | trial.features)

    def _find(self, doc: "Doc") -> tuple[Text, Found]:
        if not len(doc):
            return Text(doc, (), (), (), (), parsed=False), []
        parsed = doc.has_annotation("DEP")
        return self._lookups[parsed](doc, parsed)

    def _ranked(self, text: Text, protected: Sequence[bool], found: Found) -> list[Trial]:
        return sorted(self._trials(text, protected, found), key=attrgetter("odds"), reverse=True)

    def _best(
        self, text: Text, protected: Sequence[bool], trials: list[Trial]
    ) -> Iterator[tuple[Candidate, Trial]]:
        changes: dict[tuple[int, int], set[tuple[str, ...]]] = {}
        made = set()
        for trial in trials:
            option = trial.option
            here = changes.setdefault((trial.start + option.left, trial.end - option.right), set())
            if option.change.new in here or len(here) >= self.max_per_span:
                continue
            candidate = self._realise(text, protected, trial)
            if candidate and (edits := tuple(candidate.edits)) not in made:
                here.add(option.change.new)
                made.add(edits)
                yield candidate, trial

    def _trials(self, text: Text, protected: Sequence[bool], found: Found) -> Iterator[Trial]:
        places: dict[tuple[int, int, str, tuple[int, int] | None], Place | None] = {}
        for start, end, options in found:
            for option in options:
                change = option.change
                # The user's own phrase is a unit because the user says so.
                name = (
                    start + option.left,
                    end - option.right,
                    change.part,
                    (start, end) if option.trusted else None,
                )
                if name not in places:
                    places[name] = self._place(text, protected, *name)
                place = places[name]
                if place is None or self._repeats(place, change.new):
                    continue
                features = self._syntax.admit(place.site, change, option.trusted)
                if features is None:
                    continue
                if self._context:
                    fit = self._context(place.before, change.old, change.new, place.after, place.site.governs)
                    features = features | fit
                odds = option.odds + min(option.model.dot(features), 0.0)
                if odds >= self._floor:
                    yield Trial(odds, start, end, option, features)

    def _place(
        self,
        text: Text,
        protected: Sequence[bool],
        start: int,
        end: int,
        part: str,
        unit: tuple[int, int] | None,
    ) -> Place | None:
        if any(protected[text.places[start] : text.places[end - 1] + 1]):
            return None
        if unit is None and self._is_name(text, start, end):
            return None
        site = self._syntax.site(text, *(unit or (start, end)), part, unit is not None)
        if site is None:
            return None
        before, after = text.keys[max(start - 3, 0) : start], text.keys[end : end + 3]
        return Place(site, before[-2:], after[:2], before + after)

    def _is_name(self, text: Text, start: int, end: int) -> bool:
        """Whether a word has a capital that neither its usual spelling nor its place explains."""
        for index in range(start, end):
            token = text.doc[text.places[index]]
            if token.is_title and self.collection.spelling(text.keys[index]) != token.text:
                opens = not index or token.is_sent_start or not text.keys[index - 1][-1:].isalnum()
                if not opens or text.tags[index].startswith("NNP"):
                    return True
        return False

    def _repeats(self, place: Place, new: Words) -> bool:
        """Whether a new word stands close by already: "aims and objectives", "return back"."""
        for word in new:
            if word in place.near and not self.language.is_stop(word):
                return True
        return place.before[-1:] == new[:1] or place.after[:1] == new[-1:]

    def _realise(self, text: Text, protected: Sequence[bool], trial: Trial) -> Candidate | None:
        doc, option = text.doc, trial.option
        if option.shown is None:
            option.shown = self._show(option)
        words, usual, evidence = option.shown
        start, end = text.places[trial.start + option.left], text.places[trial.end - option.right - 1] + 1
        if end - start > 1:
            words = _as_written(doc, start, end, words)
        fit = self._syntax.settle(doc, Fit(start, end, words), option.change)
        if fit is None or any(protected[fit.start : fit.end]):
            return None
        replacement, edits = substitution(self.language, doc, *fit, usual)
        if not edits:
            return None
        start, end = fit.start, fit.end
        if option.left + option.right and (option.entry.kind != "seed" or option.trusted):
            article = option.left and text.keys[trial.start] in ("a", "an", "the")
            start, end = (
                min(start, text.places[trial.start + bool(article)]),
                max(end, text.places[trial.end - 1] + 1),
            )
            left, right = doc[start].idx, doc[end - 1].idx + len(doc[end - 1])
            inside = [(i - left, j - left, new) for i, j, new in edits if i >= left]
            replacement = apply_edits(text_of(doc)[left:right], inside)
        return Candidate(start, end, replacement, edits, sigmoid(trial.odds), option.entry.kind, {**evidence})

    def _show(self, option: Option) -> tuple[Words, str, dict[str, Any]]:
        entry, change, spell = option.entry, option.change, self.collection.spelling
        words = tuple(map(spell, change.new))
        if not option.trusted:
            words = tuple(map(self._syntax.spell, change.new, words))
        evidence = {
            "phrase": self.collection.text(option.matched),
            "paraphrase": entry.paraphrase,
            **entry.evidence,
        }
        if entry.pattern and entry.kind != "seed":
            evidence["pattern"] = pattern_label(entry.pattern)
        return words, spell(change.old[0]), evidence | self._syntax.evidence(change)
