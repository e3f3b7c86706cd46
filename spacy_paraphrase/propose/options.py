"""From a tagged phrase to the substitutions that it might take, scored out of context."""

from collections.abc import Collection as Container
from dataclasses import dataclass
from functools import lru_cache
from math import isnan, log, log1p
from typing import Any

from ..collection import Collection, Entry, Pattern
from . import context
from .guards import Words, keeps_meaning, pads, rewords
from .ranker import Linear, Ranker, shipped_ranker, sigmoid
from .syntax import Change, Syntax
from .trust import PRUNED, Trust

#: How many of a phrase's paraphrases are looked at, best first. The later ones seldom score above one half.
ENTRIES = 36


@dataclass(slots=True)
class Option:
    """One pair of the collection, made ready for one tagged phrase."""

    left: int  # the words at each end that stay as they are
    right: int
    change: Change
    matched: Words  # the phrase as the collection has it
    entry: Entry
    inflected: bool  # it was found in base form
    odds: float  # log-odds in a place that takes nothing off them
    trusted: bool
    model: Linear
    #: The new words as they are written, the usual spelling of the old ones, and the evidence, once needed.
    shown: tuple[Words, str, dict[str, Any]] | None = None


class Options:
    def __init__(
        self,
        syntax: Syntax,
        collection: Collection,
        ranker: Ranker,
        kinds: Container[str],
        floor: float,
        parsed: bool,
    ) -> None:
        """Options that cannot reach the log-odds `floor` in any place are dropped."""
        self.syntax, self.collection, self.ranker = syntax, collection, ranker
        self.kinds, self.floor = kinds, floor
        self.trust = Trust(collection)
        self._of_place = syntax.parse_features * parsed + context.FEATURES * has_ngrams(collection)
        # In a pruned collection, scores are the shipped ranker's own for a good place.
        self.pruned = collection.manifest.get(PRUNED, {})
        self._least_score = sigmoid(floor - 0.02) if self.pruned and ranker == shipped_ranker() else 0.0
        self._models: dict[tuple[Words, float], Linear] = {}
        self._entries = lru_cache(maxsize=1 << 11)(self._read_entries)
        self._frequency = lru_cache(maxsize=1 << 12)(self._read_frequency)
        self._seeds = lru_cache(maxsize=1 << 10)(self._read_seeds)

    def stored(self, phrase: int, keys: Words, tags: Words, matched: Words) -> tuple[Option, ...]:
        """The options for `keys`, from the entries of the phrase `matched`, which may be its base form."""
        made = [self.make(keys, tags, matched, entry) for entry in self._entries(phrase)]
        return tuple(filter(None, made))

    def _read_entries(self, phrase: int) -> tuple[Entry, ...]:
        limit = ENTRIES if self.floor < 0 or self._least_score else ENTRIES // 3
        entries = self.collection.entries(phrase, limit, self._least_score)
        return tuple([entry for entry in entries if entry.kind in self.kinds])

    def patterned(self, keys: Words, tags: Words, words: Words, pattern: Pattern) -> Option | None:
        """The option that a pattern gives, unless the collection has that pair already."""
        if self.pruned and pattern_label(pattern) not in self.pruned.get("patterns", ()):
            return None
        if "+" in pattern.paraphrase and not all(map(self._is_word, words)):
            return None
        phrase = self.collection.find(keys)
        if phrase is not None and any(
            pair[0] == self.collection.find(words) for pair in self.collection.pairs(phrase)
        ):
            return None
        text = self.collection.text(words)
        probability = None if isnan(pattern.probability) else pattern.probability
        entry = Entry(text, words, pattern.reliability, "pattern", probability, None, None, 0, pattern, -1)
        return self.make(keys, tags, keys, entry)

    def _is_word(self, word: str) -> bool:
        return self.collection.count((word,)) > 0 or self.syntax.knows(word)

    def make(self, keys: Words, tags: Words, matched: Words, entry: Entry) -> Option | None:
        left, right = self.syntax.trim(matched, entry.words)
        core = slice(left, len(keys) - right)
        old, new = matched[core], entry.words[left : len(entry.words) - right]
        share, listed, trusted = self.trust.standing(entry)
        if left + right and entry.kind == "seed" and not trusted and new in self._seeds(old):
            return None  # it only repeats the seed without the context
        pattern = pattern_label(entry.pattern) if entry.pattern and entry.kind != "seed" else ""
        change = self.syntax.change(keys[core], tags[core], old, new, pattern, trusted)
        if change is None or change.new == change.old:
            return None
        inflected = matched != keys
        features = self._features(entry, old, new, left + right > 0, change, inflected)
        model = self._model(tuple(features), share)
        odds = model.bias + model.dot(features) - (1 - share) * self.trust.doubt(features)
        if share:
            odds += share * self.trust.prior_odds(entry, listed, features)
        if odds < self.floor:
            return None
        if not (self.pruned and entry.kind != "pattern") and not self._allowed(old, new, listed, trusted):
            return None
        return Option(left, right, change, matched, entry, inflected, odds, trusted, model)

    def _allowed(self, old: Words, new: Words, listed: bool, trusted: bool) -> bool:
        """The guards that need no tags. The pairs of a pruned collection have passed them already."""
        language = self.syntax.language
        if not keeps_meaning(language, old, new) or not rewords(language, old, new):
            return False
        return (listed or not pads(language, old, new)) and not self.syntax.forbids(old, new, trusted)

    def features(self, option: Option) -> dict[str, float]:
        """What an option's odds rest on."""
        left, right, entry = option.left, option.right, option.entry
        old, new = (words[left : len(words) - right] for words in (option.matched, entry.words))
        return self._features(entry, old, new, left + right > 0, option.change, option.inflected)

    def _features(
        self, entry: Entry, old: Words, new: Words, in_phrase: bool, change: Change, inflected: bool
    ) -> dict[str, float]:
        """What the collection and the language know of a pair. What they do not know is left out."""
        derived = entry.kind != "seed"
        # "main problem -> chief problem" rests on the translations of "main -> chief".
        seed = self._seeds(old).get(new) if derived or in_phrase else entry
        basis = seed or entry
        features = {
            "harvested": float(entry.kind == "harvested"),
            "pattern": entry.kind == "pattern",
            "in_phrase": in_phrase,
            "no_seed": seed is None,
            "support": log(entry.pattern.support or 1) if derived and entry.pattern else 0.0,
            "reliability": entry.pattern.reliability if derived and entry.pattern else 0.0,
            "long_old": len(old) > 1,
            "long_new": len(new) > 1,
            "length": len(old) + len(new) - 2,
        }
        if basis.probability:
            features["probability"] = log(basis.probability)
        if seed is None and derived:
            features["inverse"] = features["shared"] = 0.0
        elif basis.inverse:
            features["inverse"] = log(max(basis.inverse, 1e-4))
        if basis.shared:
            features["shared"] = log1p(basis.shared)
        if basis.similarity is not None:
            features["similarity"] = basis.similarity
        if self.collection.total_words:
            before, after = self._frequency(old), self._frequency(new)
            features["frequency"], features["rarer"] = before, min(after - before, 0.0)
        features |= change.features
        features["inflected"] = inflected
        return features

    def _read_frequency(self, words: Words) -> float:
        return log1p(1e7 * self.collection.count(words) / self.collection.total_words)

    def _read_seeds(self, words: Words) -> dict[Words, Entry]:
        phrase = self.collection.find(words)
        entries = () if phrase is None else self.collection.entries(phrase, ENTRIES)
        return {entry.words: entry for entry in entries if entry.kind == "seed"}

    def _model(self, names: Words, share: float) -> Linear:
        if (names, share) not in self._models:
            given = self.ranker.given(names + self._of_place)
            self._models[names, share] = self.ranker.adjustment.plus(given, 1 - share)
        return self._models[names, share]


def pattern_label(pattern: Pattern) -> str:
    return f"{pattern.phrase} -> {pattern.paraphrase}"


def has_ngrams(collection: Collection) -> bool:
    return collection.total_words >= 1_000_000
