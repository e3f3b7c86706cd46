"""What WordNet and our own ratings say about a pair of phrases."""

import re
from functools import cache, lru_cache

from ...lang.en import English
from ...lang.en.wordnet import DIGEST, expressions, usages
from ..guards import Words

RATINGS = DIGEST.parent / "ratings.tsv"
#: In how many of a phrase's uses a paraphrase can stand: the columns of the ratings file.
GRADES = ("always", "usually", "unsafe")
FEATURES = (
    *GRADES,
    *(
        "verb",
        "adjective",
        "adverb",
        "synonym",
        "synonym_back",
        "related",
        "one_sense",
        "same_part",
        "same_stem",
    ),
)

_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non", "non-", "anti", "anti-", "mis")
_SPELLINGS = [
    (re.compile(british), american)
    for british, american in (
        (r"[- ]", ""),
        (r"([iy])s(?=e|ing|ation)", r"\1z"),
        (r"our", "or"),
        (r"([tb])re?", r"\1er"),
        (r"ence", "ense"),
        (r"actiz", "actic"),
        (r"mme", "m"),
        (r"[ao](?=e)|ue(?=s?$)|e(?=ment|ing|d$)", ""),
        (r"ll", "l"),
        (r"(?<=ward)s$|^en(?=qu)|^in(?=qu)", ""),
    )
]


@lru_cache(maxsize=1 << 12)
def features(part: str, old: str, new: str, pattern: str) -> dict[str, float]:
    """For phrases in base form. The result is shared, and must not be changed."""
    values = dict.fromkeys(FEATURES, 0.0)
    grade = rating(part, old, new) or (pattern and rating("pattern", *pattern.split(" -> ")))
    if grade:
        values[grade] = 1.0
    values["verb"], values["adjective"], values["adverb"] = part == "v", part == "a", part in ("r", "p")
    values["same_stem"] = " " not in old + new and len(old) >= 5 and old[:5] == new[:5]
    before, after = usages(old).get(part), usages(new).get(part)
    values["one_sense"] = max(before.senses.values()) if before else 0.7
    values["same_part"] = after.share if after else 0.7
    if before and after:
        shared = before.senses.keys() & after.senses.keys()
        values["synonym"] = sum(before.senses[synset] for synset in shared) ** 0.5
        values["synonym_back"] = sum(after.senses[synset] for synset in shared) ** 0.5
        values["related"] = max(
            (
                (share * other.senses[synset]) ** 0.5
                for one, other in ((before, after), (after, before))
                for synset, share in one.near.items()
                if synset in other.senses
            ),
            default=0.0,
        )
    return values


def rating(part: str, old: str, new: str) -> str:
    """The grade of a pair in base form, or "" if it has none."""
    cells = _ratings().get(f"{part}\t{old}")
    if cells:
        for grade, listed in zip(GRADES, cells.split("\t"), strict=False):
            if new in listed.split("|"):
                return grade
    return ""


def good_patterns() -> list[str]:
    """The patterns that are rated well enough to be tried on any word."""
    return [
        f"{name.split(maxsplit=1)[1]} -> {paraphrase}"
        for name, cells in _ratings().items()
        if name.startswith("pattern\t")
        for paraphrase in filter(None, "|".join(cells.split("\t")[:2]).split("|"))
    ]


def is_unit(phrase: str) -> bool:
    """Whether WordNet or the ratings know several words as one expression."""
    return phrase in expressions() or any(
        _is_good(_ratings().get(f"{part}\t{phrase}", "")) for part in "nvarp"
    )


def _is_good(cells: str) -> bool:
    return bool(cells) and not cells.startswith("\t\t")


@cache
def _ratings() -> dict[str, str]:
    rows = (line.split("\t", 2) for line in RATINGS.read_text("utf-8").splitlines()[1:])
    return {f"{part}\t{phrase}": cells for part, phrase, cells in rows}


def opposed(english: English, old: Words, new: Words) -> bool:
    """Whether a word of one phrase is an antonym of a word of the other."""
    before, after = (
        {base for word in words if word not in other for base in _stems(english, word)}
        for words, other in ((old, new), (new, old))
    )
    return any(_antonyms(one, other) or _antonyms(other, one) for one in before for other in after)


def _stems(english: English, word: str) -> Words:
    """WordNet opposes few adverbs, but it does their adjectives."""
    return (word, word[:-2]) if word.endswith("ly") else (word, *english.base_forms(word))


def _antonyms(one: str, other: str) -> bool:
    theirs = usages(other)
    negated = one.endswith(other) and one.removesuffix(other) in _NEGATIVE_PREFIXES
    negated |= one.endswith("less") and other == one.removesuffix("less") + "ful"
    for part, usage in usages(one).items():
        if part in theirs:
            senses = theirs[part].senses
            if not usage.senses.keys().isdisjoint(senses):
                return False
            negated |= not senses.keys().isdisjoint(usage.opposite)
            negated |= part == "a" and not theirs[part].near.keys().isdisjoint(usage.opposite)
    return negated


def respells(old: str, new: str) -> bool:
    """Whether two phrases are one, in British and in American spelling."""
    if old[1:3] != new[1:3]:
        return False
    for pattern, replacement in _SPELLINGS:
        old, new = pattern.sub(replacement, old), pattern.sub(replacement, new)
    return old == new
