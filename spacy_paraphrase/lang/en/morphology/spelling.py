"""Regular English inflection, forwards and backwards."""

import re
from collections.abc import Iterator

#: The inflected forms of nouns, verbs, adjectives and adverbs, as Penn tags.
TAGS = {"n": ("NNS",), "v": ("VBZ", "VBD", "VBN", "VBG"), "a": ("JJR", "JJS"), "r": ("RBR", "RBS")}
BASE_TAGS = {"n": ("NN",), "v": ("VB", "VBP"), "a": ("JJ",), "r": ("RB",)}
PART_OF_TAG = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
#: The last letter that each regular form adds to its base.
LAST_LETTERS = {"NNS": "s", "VBZ": "s", "VBD": "d", "VBN": "d", "VBG": "g"}
LAST_LETTERS |= {tag: "" for tags in BASE_TAGS.values() for tag in tags}

_SHORT = re.compile(r"(?:[^aeiou]|qu)*[aeiou][bdgklmnprtv]")
_CONSONANT_Y = re.compile(r"(?:[^aeiou]|qu)y$")


def regular(base: str, tag: str) -> str:
    """The form that the spelling rules give; none for comparison, which most words make with "more"."""
    if tag in ("NNS", "VBZ"):
        if base.endswith(("s", "x", "z", "ch", "sh")):
            return base + "es"
        return base[:-1] + "ies" if _CONSONANT_Y.search(base) else base + "s"
    doubled = base + base[-1] if _SHORT.fullmatch(base) else base
    if tag in ("VBD", "VBN"):
        if base.endswith("e"):
            return base + "d"
        return base[:-1] + "ied" if _CONSONANT_Y.search(base) else doubled + "ed"
    if tag == "VBG":
        if base.endswith("ie"):
            return base[:-2] + "ying"
        silent_e = base.endswith("e") and not base.endswith(("ee", "oe", "ye"))
        return (base[:-1] if silent_e else doubled) + "ing"
    return ""


def stems(word: str) -> Iterator[str]:
    """The bases that a word might be a regular form of, the likeliest first. They need not be words."""
    if word.endswith("s") and not word.endswith(("ss", "'s")):
        if word.endswith("ies"):
            yield word[:-3] + "y"
        if word.endswith(("sses", "xes", "ches", "shes")):
            yield from (word[:-2], word[:-1])
        else:
            yield from (word[:-1], word[:-2])
    elif word.endswith(("ed", "ing")):
        stem = word.removesuffix("ed") if word.endswith("ed") else word[:-3]
        if word.endswith("ied"):
            yield stem[:-1] + "y"
        if stem[-2:-1] == stem[-1:] and not stem.endswith(("ss", "ll", "ff", "zz")):
            yield stem[:-1]
        yield from (
            (stem + "e", stem) if stem.endswith(("iz", "is", "at", "c", "v", "u")) else (stem, stem + "e")
        )
        if word.endswith("ying"):
            yield stem[:-1] + "ie"
