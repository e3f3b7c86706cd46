"""English."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..base import Fit, Language, word_key
from .morphology import context
from .morphology.article import article
from .morphology.lexicon import lexicon
from .morphology.spelling import PART_OF_TAG, regular, stems
from .wordnet import usages

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

CLASSES = Path(__file__).parent / "classes"

_CLITIC = re.compile(
    r" (?=(?:n['’]t|['’](?:s|d|m|ll|re|ve))(?!\w))|(?<=s) (?=['’](?: |$))|(?<=\bcan) (?=not\b)", re.I
)
_NO_PLURAL_ENDING = ("ss", "us", "is", "ics")
_CUT_MODALS = {"ca": "can", "wo": "will", "sha": "shall"}
_OFTEN_A_VERB = 0.3
_DEGREES = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
# Bounded, so that a service does not grow with the words that it sees.
_remember = lru_cache(maxsize=1 << 13)


class English(Language):
    article = staticmethod(article)

    def join(self, words: Sequence[str]) -> str:
        if len(words) == 1:
            return words[0]
        text = super().join(words)
        return _CLITIC.sub("", text) if "'" in text or "’" in text or " not" in text.lower() else text

    def agree(self, previous: str, text: str) -> str:
        if previous.lower() not in ("a", "an"):
            return previous
        shouted = previous.isupper() and text.isupper()
        wanted = article(text, shouted)
        return previous[0] + (wanted[1:].upper() if shouted or previous == "AN" else wanted[1:])

    def parts_of_speech(self, base: str) -> str:
        """Letters for what a base form can be: n(oun), v(erb), a(djective), (adve)r(b). Empty if unknown."""
        return lexicon().parts.get(base, "").removesuffix("m")

    def is_mass(self, noun: str) -> bool:
        """Whether a noun takes no plural."""
        return lexicon().is_mass(noun)

    def singular(self, word: str) -> str:
        if word.endswith("s") and word in self.function_words:
            return word
        return _singular(word)

    def plural(self, word: str) -> str:
        return self.inflect_word(word, "NNS")

    def tags(self, word: str, base: str) -> tuple[str, ...]:
        """The Penn tags under which `word` is a form of `base`. An unknown base may be a noun or a verb."""
        return _tags(word, base)

    def base_forms(self, word: str) -> tuple[str, ...]:
        bases = _base_forms(word)
        if word in self.function_words:
            return tuple(base for base in bases if base in ("be", "have", "do")) or (word,)
        return bases

    def base_form(self, word: str, tag: str = "") -> str:
        bases = self.base_forms(word)
        if not tag:
            return bases[0]
        tag = tag.replace("NNPS", "NNS")
        related = {"VBD": "VBN", "VBN": "VBD"}.get(tag)
        return next(
            (base for wanted in (tag, related) for base in bases if wanted in _tags(word, base)), word
        )

    def token_bases(self, token: "Token") -> tuple[str, ...]:
        word = word_key(token.text)
        # Every stem of an unknown word: the user's pairs say which of them is real.
        return self.base_forms(word) + (
            () if word in lexicon().parts or len(word) < 4 else tuple(stems(word))
        )

    def query_tags(self, words: Sequence[str], index: int) -> tuple[str, ...]:
        """Queries are nouns, but may open with a verb: "change password"."""
        word = words[index]
        tags = [tag for base in self.base_forms(word) for tag in _tags(word, base)]
        noun = next((tag for tag in tags if tag.startswith("NN")), "")
        verb = usages(word).get("v") if index == 0 else None
        if verb is None or verb.share < _OFTEN_A_VERB:
            return ("" if "JJ" in tags else noun,)
        return ("VB", noun) if len(words) == 1 else ("VB",)

    def inflect_word(self, base: str, tag: str) -> str:
        """One word, in any case, in the form that a Penn tag names. Comparison may take two words."""
        tag = tag.replace("NNPS", "NNS")
        if not base or tag[:2] not in PART_OF_TAG or tag == "NNP":
            return base
        if base.isupper() and tag == "NNS":
            return base + "s"
        key = base.lower()
        forms = lexicon().forms(key, tag)
        if not forms:
            return f"{_DEGREES[tag]} {base}" if tag in _DEGREES else base
        kept = next(size for size in range(len(key), -1, -1) if forms[0].startswith(key[:size]))
        return base[:kept] + forms[0][kept:]

    def inflect(self, words: Sequence[str], tag: str) -> tuple[str, ...] | None:
        if tag in _DEGREES and len(words) > 1:
            return (_DEGREES[tag], *words)
        index = self.head_index(words, tag)
        head = words[index].lower()
        if tag in ("NNS", "NNPS") and self.is_mass(head):
            return None
        if self._is_inflected(head, tag):
            return tuple(words)
        return (*words[:index], *self.inflect_word(words[index], tag).split(" "), *words[index + 1 :])

    def _is_inflected(self, word: str, tag: str) -> bool:
        """Whether a word that was given as a base form is in the wanted form already."""
        known = PART_OF_TAG.get(tag[:2], "n") in self.parts_of_speech(word)
        return not known and self.base_form(word, tag) != word

    def head_index(self, words: Sequence[str], tag: str) -> int:
        """Which word of a phrase takes the inflection: "carefully LOOK into", "a POINT of view"."""
        keys = [word.lower() for word in words]
        if tag.startswith("VB"):
            for index, key in enumerate(keys[:-1]):
                adverb = key.endswith("ly") and "v" not in self.parts_of_speech(key)
                if not adverb and "-" not in keys[index : index + 2]:
                    return index
            return len(keys) - 1
        for index, key in enumerate(keys[1:-1], 1):
            if key in context.PREPOSITIONS and (keys[index - 1] != "-" or keys[index:] == ["in", "-", "law"]):
                return index - 1 - (keys[index - 1] == "-")
        return len(keys) - 1

    def fit(self, span: "Span", base: Sequence[str], words: Sequence[str]) -> Fit | None:
        tokens = [token for token in span if not token.is_space]
        changed = [i for i, token in enumerate(tokens) if word_key(token.text) != base[i]]
        if len(changed) > 1:
            return None
        index = changed[0] if changed else self.head_index(base, "VB")
        head = tokens[index]
        tag = self._tag_in_place(head, base[index], words)
        if tag is None:
            return None
        if tag == "NNS" and not changed and index != self.head_index(base, tag):
            tag = "NN"
        inflected = self.inflect(words, tag) or tuple(words)
        if words[0] == "be" and tag in ("VBP", "VBD"):
            inflected = (context.form_of_be(head, tag), *words[1:])
        return self._widen(span, tag, inflected)

    def _tag_in_place(self, token: "Token", base: str, words: Sequence[str]) -> str | None:
        """The form of `base` that a token is, or None if it is another word: "the saw" is no form of see."""
        word, given = word_key(token.text), token.tag_.replace("NNP", "NN")
        tags = _tags(word, base)
        if given in tags:
            return given
        if word != base and given[:2] != "VB":
            noun = given == "NN" if given else next(context.words_before(token), "") in context.DETERMINERS
            if noun and "n" in self.parts_of_speech(word) and "NNS" not in tags:
                return None
        if word != base and given in ("VB", "VBP") and "v" in self.parts_of_speech(word):
            return None
        fitting = [
            tag
            for tag in tags
            if PART_OF_TAG[tag[:2]]
            in (self.parts_of_speech(words[self.head_index(words, tag)].lower()) or "nv")
        ]
        if word == base:
            return context.guess_tag(token, fitting) if fitting else ""
        return context.guess_tag(token, fitting or tags) if tags else None

    def _widen(self, span: "Span", tag: str, words: tuple[str, ...]) -> Fit:
        """Take in a neighbour that the new words absorb: "put IT off", and MORE before a short adjective."""
        doc, start, end = span.doc, span.start, span.end
        if start and word_key(span.text) == "n't" and (modal := _CUT_MODALS.get(doc[start - 1].lower_)):
            return Fit(start - 1, end, (modal, *words))
        phrasal = tag.startswith("VB") and len(words) == 2 and words[1] in context.PARTICLES
        if phrasal and end < len(doc) and doc[end].lower_ in context.OBJECT_PRONOUNS:
            if not doc[end].dep_.startswith("nsubj"):
                return Fit(start, end + 1, (words[0], doc[end].lower_, words[1]))
        elif tag in ("JJ", "RB") and len(words) == 1 and start and doc[start - 1].lower_ in ("more", "most"):
            degree = doc[start - 1]
            last = end == len(doc) or self.is_stop(doc[end].lower_)
            form = self.inflect_word(words[0], tag + ("R" if degree.lower_ == "more" else "S"))
            if " " not in form and (degree.head.i == start if degree.dep else last):
                return Fit(start - 1, end, (form,))
        return self.with_possessive(doc, Fit(start, end, words))

    def with_possessive(self, doc: "Doc", fit: Fit) -> Fit:
        """Take in a possessive that the new words spell otherwise: "children's" and "kids'"."""
        if fit.end == len(doc) or not context.is_possessive(mark := doc[fit.end]):
            return fit
        last = fit.words[-1].lower()
        if not last.endswith("s"):
            ending = "s"
        elif self.singular(last) != last:
            ending = ""
        else:
            return fit  # "the boss's" and "the boss'" are both in use
        wanted = mark.text[0] + ending
        return fit if wanted == mark.lower_ else Fit(fit.start, fit.end + 1, (*fit.words, wanted))


@_remember
def _tags(word: str, base: str) -> tuple[str, ...]:
    return lexicon().tags(word, base, lexicon().parts.get(base, "nv"))


@_remember
def _base_forms(word: str) -> tuple[str, ...]:
    words = lexicon()
    bases = words.inflected_from(word)
    if word in words.parts:
        return (word, *bases) if word.endswith("er") or word in ("lay", "feed", "bit") else (*bases, word)
    if bases:
        return tuple(bases)
    prefix, hyphen, last = word.rpartition("-")
    if prefix and last:
        return tuple(prefix + hyphen + base for base in _base_forms(last))
    guessed = _singular(word)
    if guessed == word and word.endswith(("ed", "ing")) and len(word) > 5:
        guessed = next((stem for stem in stems(word) if _tags(word, stem)), word)
    return (word,) if guessed == word else (guessed, word)


@_remember
def _singular(word: str) -> str:
    words = lexicon()
    if "n" in words.parts.get(word, ""):
        return word
    bases = words.inflected_from(word)
    if bases or word in words.parts:
        return next((base for base in bases if "NNS" in _tags(word, base)), word)
    prefix, hyphen, last = word.rpartition("-")
    if prefix and last:
        return prefix + hyphen + _singular(last)
    if len(word) < 4 or not word.isalpha() or word.endswith(_NO_PLURAL_ENDING):
        return word
    return next((stem for stem in stems(word) if regular(stem, "NNS") == word), word)
