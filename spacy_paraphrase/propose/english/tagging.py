"""Penn tags without a tagger, from how often a word is each part of speech and from the word before it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import prod

from ...lang.en import English
from ...lang.en.morphology.context import DETERMINERS
from ...lang.en.morphology.spelling import PART_OF_TAG
from ...lang.en.wordnet import usages
from ..guards import Words, word_set
from .shapes import PAST, PREPOSITIONS

_SURE = 0.9
_UNLIKELY = 0.02
_NOMINAL = ("NN", "NNS", "JJ", "JJR", "JJS", "RB")
#: The tags that are likely after a word.
_EXPECTED = {
    **dict.fromkeys([*DETERMINERS, "of", "in", "on", "at", "with", "from"], _NOMINAL),
    **dict.fromkeys(
        word_set("will would can could shall should may might must n't 'll please"), ("VB", "RB")
    ),
    **dict.fromkeys(["i", "we", "they", "he", "she", "who"], ("VBP", "VBZ", "VBD", "RB")),
    **dict.fromkeys(word_set("is are was were be been being"), ("VBN", "VBG", "JJ", "JJR", "RB", "NNS")),
}


def guess_tags(english: English, keys: Sequence[str]) -> list[str]:
    expected = _EXPECTED.get
    return [_guess(english, key, expected(before)) for before, key in zip(["", *keys], keys, strict=False)]


def taggings(english: English, keys: Words) -> list[Words]:
    """The likeliest first. VBP is left out: it allows the same paraphrases as VB."""
    choices = [
        [
            (tag, chance)
            for tag, chance in _chances(english, key).items()
            if chance > _UNLIKELY and tag != "VBP"
        ]
        for key in keys
    ]
    ranked = sorted(product(*choices), key=lambda tags: -prod(chance for _, chance in tags))
    return [tuple(tag for tag, _ in tags) for tags in ranked]


@lru_cache(maxsize=1 << 13)
def _guess(english: English, word: str, expected: Words | None) -> str:
    chances = _chances(english, word)
    if expected:
        chances = {tag: chance * (1 if tag in expected else _UNLIKELY) for tag, chance in chances.items()}
    total = sum(chances.values())
    for tag, together in (("VB", ("VB", "VBP")), (PAST, ("VBD", "VBN"))):
        if all(chances.get(one, 0) / (total or 1) > 0.1 for one in together):
            merged = sum(chances[one] for one in together)
            chances = {one: chance for one, chance in chances.items() if one not in together} | {tag: merged}
    return next((tag for tag, chance in chances.items() if chance >= _SURE * total), "")


@lru_cache(maxsize=1 << 13)
def _chances(english: English, word: str) -> dict[str, float]:
    if english.is_stop(word):
        return {_closed_tag(english, word): 1.0}
    chances: dict[str, float] = {}
    for base in english.base_forms(word):
        known = usages(base)
        for tag in english.tags(word, base):
            part = PART_OF_TAG[tag[:2]]
            if part in known:
                chances[tag] = chances.get(tag, 0.0) + known[part].share
    return chances


def _closed_tag(english: English, word: str) -> str:
    base = english.base_form(word)
    if base in ("be", "have", "do"):
        return next((tag for tag in english.tags(word, base) if tag.startswith("VB")), "VBP")
    if word in PREPOSITIONS:
        return "IN"
    return "DT" if word in DETERMINERS else "RB" if word.isalpha() else "HYPH"
