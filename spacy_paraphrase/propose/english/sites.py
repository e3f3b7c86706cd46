"""Which places in an English sentence can take a substitution, and what they ask of it."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from ...files import read_word_list
from ...lang.en.morphology.context import DETERMINERS, OBJECT_PRONOUNS, PARTICLES
from ...lang.en.morphology.lexicon import lexicon
from ...lang.en.wordnet import DIGEST, expressions, usages
from ..guards import word_set
from ..syntax import Change, Site, Text
from .shapes import OPEN, PREPOSITIONS

if TYPE_CHECKING:
    from spacy.tokens import Token

IDIOMS = DIGEST.parent / "idioms.txt"
FEATURES = ("in_compound", "participle", "frame_gap")

#: A verb's dependents, as the complement letters of the WordNet digest.
_FRAMES = {
    "dobj": "O",
    "obj": "O",
    "nsubjpass": "O",
    "auxpass": "O",
    "aux:pass": "O",
    "dative": "D",
    "iobj": "D",
    "ccomp": "T",
    "acomp": "A",
    "oprd": "A",
}
# Further letters of Site.needs.
_PRONOUN_OBJECT, _BEFORE_NOUN, _PASSIVE, _GRADED = "p", "b", "s", "g"
_DEGREE = word_set("very so too as how more most less least quite rather extremely really pretty")
_RARE_FRAME = 0.1


def site(text: Text, start: int, end: int, part: str, trusted: bool) -> Site | None:
    if _in_expression(text, start, end) or _is_quantity(text, start, end):
        return None
    keys = text.keys
    following = keys[end] if end < len(keys) else ""
    needs = _PRONOUN_OBJECT * (following in OBJECT_PRONOUNS) + _BEFORE_NOUN * (following in ("'s", "'"))
    needs += _GRADED * (part in ("a", "r") and start > 0 and keys[start - 1] in _DEGREE)
    needs += _BEFORE_NOUN * (part == "r" and start > 0 and keys[start - 1] in DETERMINERS)
    governs = following in OPEN and part != "r"
    if part == "r" and end - start > 1 and keys[start] in PREPOSITIONS and following in ("to", "of", "with"):
        return None  # "in addition" is no adverb in "in addition to"
    if not text.parsed:
        phrasal = part == "v" and following in PARTICLES
        return None if phrasal else Site({}, governs, needs)
    first, last = text.places[start], text.places[end - 1]
    root = text.doc[first] if first == last else _root(text, first, last, part, trusted)
    if root is None:
        return None
    dep = root.dep_
    compound = dep == "compound" or (part == "n" and start > 0 and text.doc[first - 1].dep_ == "compound")
    if dep in ("compound", "amod", "nmod"):
        needs += _BEFORE_NOUN
    if part == "v":
        frames = _complements(text, root, first, last)
        if frames is None:
            return None
        needs += frames
    participle = part == "v" and dep in ("amod", "acl", "acomp", "prep", "compound")
    return Site({"in_compound": compound, "participle": participle}, governs, needs)


def admit(site: Site, change: Change, trusted: bool) -> dict[str, float] | None:
    needs, new = site.needs, change.new
    if not needs:
        return site.features
    if len(new) > 1:
        if _GRADED in needs and "-" not in new:
            return None
        if _PRONOUN_OBJECT in needs and new[-1] in PARTICLES:
            return None
        if _BEFORE_NOUN in needs and "-" not in new and not (OPEN | PARTICLES).isdisjoint(new):
            return None
    if change.part != "v" or trusted:
        return site.features
    gap = _frame_gap(needs, *change.bases)
    return None if gap is None else {**site.features, "frame_gap": gap}


@cache
def _fixed() -> frozenset[str]:
    return expressions().union(read_word_list(IDIOMS))


def _in_expression(text: Text, start: int, end: int) -> bool:
    """Whether the words are a part of a longer fixed expression."""
    fixed = _fixed()
    keys, bases = text.keys, text.bases
    for left, right in ((1, 0), (0, 1), (2, 0), (1, 1), (0, 2), (3, 0), (2, 1), (1, 2), (0, 3)):
        first, stop = start - left, end + right
        if first >= 0 and stop <= len(keys):
            written, based = keys[first:stop], bases[first:stop]
            if " ".join(written) in fixed or (based != written and " ".join(based) in fixed):
                return True
    return False


def _is_quantity(text: Text, start: int, end: int) -> bool:
    """Whether the word is "little" as an amount, and not as the size of something that can be counted."""
    if text.keys[start:end] != ("little",):
        return False
    if end == len(text.keys) or text.tags[end] not in ("NN", "NNS", ""):
        return True
    if text.bases[end] != text.keys[end]:
        return False
    determined = not (DETERMINERS | {"'s"}).isdisjoint(text.keys[max(start - 2, 0) : start])
    return not determined or lexicon().is_mass(text.keys[end])


def _root(text: Text, first: int, last: int, part: str, trusted: bool) -> "Token | None":
    """The head of several tokens, if they hang together and the sentence reaches them only through it."""
    tokens = [token for token in text.doc[first : last + 1] if not token.is_space]
    roots = [token for token in tokens if not first <= token.head.i <= last or token.head.i == token.i]
    if trusted:
        return roots[0]
    if any(token.lower_ not in OPEN for token in roots[1:]) or len(roots) > 2:
        return None
    for token in tokens:
        inner = token.i != roots[0].i and not (token.i == last and token.lower_ in OPEN)
        outside = (child for child in token.children if not first <= child.i <= last and child.is_alpha)
        # In "take part in it", the parser may hang the preposition on "part".
        if inner and any(part != "v" or child.dep_ != "prep" or child.lower_ == "of" for child in outside):
            return None
    return roots[0]


def _complements(text: Text, verb: "Token", first: int, last: int) -> str | None:
    """The letters of what a verb takes outside the tokens; None if it is no verb by itself."""
    if verb.dep_.startswith("aux"):
        return None
    frames = "O" * (text.doc[last].lower_ in PREPOSITIONS and last > first)
    for child in verb.children:
        if first <= child.i <= last:
            continue
        dep = child.dep_
        if dep in ("prt", "compound:prt"):
            return None
        if dep in ("dobj", "obj") and f"{verb.lemma_.lower()} {child.lower_}" in _fixed():
            return None
        if dep == "xcomp":
            frames += "G" if child.tag_ == "VBG" else "F"
        elif dep == "ccomp" and child.tag_ == "VB" and not any(t.tag_ == "MD" for t in child.lefts):
            frames += "C"
        elif child.tag_ != "IN":
            frames += _FRAMES.get(dep, "") + _PASSIVE * (dep == "auxpass")
    if "F" in frames and "O" in frames:
        frames = frames.replace("F", "C")
    if verb.tag_ == "VBN" and verb.dep_ in ("acl", "amod"):
        frames += "O" + _PASSIVE
    return frames or "I"


@lru_cache(maxsize=1 << 12)
def _frame_gap(needs: str, old: str, new: str) -> float | None:
    """How much less at home the new verb is with these complements; None if it takes one of them never."""
    before, after = _frames(old), _frames(new)
    if _PASSIVE in needs and new.split()[0] in ("be", "have", "get", "become"):
        return None
    gap = 0.0
    for frame in filter(str.isupper, needs):
        if frame not in after and (frame in before or frame == "O") and (frame != "I" or " " in new):
            return None
        if frame == "O" and after["O"] < _RARE_FRAME:
            return None
        gap = max(gap, before.get(frame, 0.0) - after.get(frame, 0.0))
    return min(gap, 1.0)


def _frames(verb: str) -> dict[str, float]:
    usage = usages(verb).get("v")
    words = verb.split()
    if len(words) > 1 and words[-1] in PREPOSITIONS:
        return {"O": 1.0, "G": 0.5}
    if usage:
        return usage.frames
    return (
        {"O": 1.0, "I": 0.5} if len(words) == 1 or words[-1] in PARTICLES else {"I": 1.0, "F": 0.5, "T": 0.5}
    )
