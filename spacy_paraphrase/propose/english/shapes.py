"""Whether two phrases fit the same place, and the second one inflected like the first."""

from functools import lru_cache

from ...lang.en import English
from ...lang.en.morphology import context
from ...lang.en.wordnet import usages
from ..guards import Words, word_set
from ..syntax import Change

#: The tag of a verb that may be a past tense or a participle.
PAST = "VBX"
PREPOSITIONS = context.PREPOSITIONS | word_set(
    "across after against along among amongst around as before behind below beyond despite during "
    "near onto than through throughout toward towards until upon via within without"
)
#: Words that call for something after them.
OPEN = PREPOSITIONS | {"that", "because", "since", "although", "though", "if", "whether", "while", "when"}
_ARTICLES = ("a", "an", "the")
DANGLING = context.DETERMINERS | {"and", "or", "but", "which", "who", "it", "is", "are", "be", "'s", "-"}


@lru_cache(maxsize=1 << 8)
def part_of(words: Words, tags: Words) -> str:
    """What a tagged phrase is: n(oun), v(erb), a(djective), (adve)r(bial), p(repositional), or ""."""
    first, last = tags[0][:2], tags[-1][:2]
    if not all(tags) or words[-1] in DANGLING:
        return ""
    if first == "VB" or (first == "RB" and tags[1:2] and tags[1][:2] == "VB"):
        return "v"
    if first == "JJ" and words[1:] == ("enough",):
        return "a"
    if words[-1] in OPEN or last == "IN":
        return "p"
    if first == "IN" or words[0] in PREPOSITIONS:
        return "r"
    if any(tag[:2] in ("VB", "MD", "CC") for tag in tags):
        return ""
    return {"NN": "n", "JJ": "a", "RB": "r"}.get(last, "")


def reshape(english: English, old: Words, tags: Words, matched: Words, new: Words) -> Change | None:
    """The change from `old`, found as `matched`, to `new`, if both are the same kind of phrase."""
    part = part_of(old, tags)
    if not part or new[-1] in DANGLING:
        return None
    if part in "vn" or tags in (("JJR",), ("JJS",)):
        return _inflected(english, part, old, tags, matched, new)
    if part == "r" and old[0] in PREPOSITIONS and new[0] in _ARTICLES:
        return None
    if matched != old or not _is_a(english, new, part):
        return None
    return Change(old, new, part, (" ".join(old), " ".join(new)))


def clashes(english: English, old: Words, tags: Words, new: Words) -> bool:
    """Whether `new` is a known word that is never what `old` is here: "book" to "reserve" in "a book"."""
    for one, other in (old, new), (new, old):
        # A noun can neither take the place of "lack of" nor give way to it.
        if one[-1] in PREPOSITIONS and len(other) == 1 and english.parts_of_speech(other[0]) == "n":
            return True
    part = part_of(old, tags)
    if part not in ("n", "v") or (part == "n" and len(new) > 1) or tags[0] in ("VBN", "VBG", PAST):
        return False
    head = new[english.head_index(new, "VB")]
    parts = "".join(english.parts_of_speech(base) for base in english.base_forms(head))
    return bool(parts) and part not in parts and not head.endswith("ing")


def _is_a(english: English, words: Words, part: str) -> bool:
    first, last = words[0], words[-1]
    if part == "p":
        return last in OPEN or (len(words) == 1 and (last.endswith("ing") or _can_be(english, last, "a")))
    if last in OPEN:
        return False
    if part == "r":
        return first in PREPOSITIONS or first in _ARTICLES or _can_be(english, last, "r")
    if words[1:] == ("enough",):
        return _can_be(english, first, "a")
    modifiers = all(_can_be(english, word, "r") or word == "-" for word in words[:-1])
    return (modifiers or "-" in words) and (_can_be(english, last, "a") or last.endswith(("ed", "ing")))


def _can_be(english: English, word: str, part: str) -> bool:
    return part in usages(word) or part in english.parts_of_speech(word)


def _inflected(
    english: English, part: str, old: Words, tags: Words, matched: Words, new: Words
) -> Change | None:
    kind = {"v": "VB", "n": "NN", "a": "JJ"}[part]
    index = int(tags[0][:2] == "RB") if part == "v" else english.head_index(old, kind)
    place = english.head_index(new, kind)
    tag = tags[index].replace("NNP", "NN")
    if tag[:2] != kind or old[:index] + old[index + 1 :] != matched[:index] + matched[index + 1 :]:
        return None
    if part == "n" and not _noun_phrases(old, new):
        return None
    looked_up = "VBD" if tag == PAST else tag
    old_base = english.base_form(old[index], looked_up)
    if matched[index] not in (old[index], old_base):
        return None
    form = looked_up if matched == old else kind
    new_base = _base_in_form(english, new[place], "VB" if form == "VBP" else form, part)
    if form in ("VBD", "VBN") and old[index] == old_base:
        # "put" is its own base form, so its paraphrases may be too. "lay" could then be of either verb.
        readings = {new_base, _base_in_form(english, new[place], kind, part)} - {None}
        new_base = readings.pop() if len(readings) == 1 else None
    if new_base is None:
        return None
    base = (*new[:place], new_base, *new[place + 1 :])
    words = new if matched == old and part != "v" else _inflect(english, base, tag)
    if words is None:
        return None
    bases = " ".join((*old[:index], old_base, *old[index + 1 :])), " ".join(base)
    return Change(old, words, part, bases)


def _noun_phrases(old: Words, new: Words) -> bool:
    """Whether both are bare, or both have a determiner."""
    if new[-1] in OPEN or new[0] in OPEN or "s 's" in " ".join(new):
        return False
    return (old[0] in context.DETERMINERS) == (new[0] in context.DETERMINERS)


@lru_cache(maxsize=1 << 13)
def _base_in_form(english: English, word: str, tag: str, part: str) -> str | None:
    """The base of which `word` is the form `tag`."""
    wanted = {"VBD", "VBN"} if tag in ("VBD", "VBN") else {tag}
    for base in english.base_forms(word):
        known = english.parts_of_speech(base)
        if wanted.intersection(english.tags(word, base)) and (known or part in usages(base)):
            return base
    return None


def _inflect(english: English, base: Words, tag: str) -> Words | None:
    if base[0] == "be" and tag not in ("VB", "VBZ"):  # the other forms depend on the subject
        return None
    if tag == PAST:
        past = english.inflect(base, "VBD")
        return past if past == english.inflect(base, "VBN") else None
    return english.inflect(base, tag)
