"""English substitutions: fitting the same place, inflection, and what WordNet and the rated pairs say."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...lang.base import Fit
from ...lang.en import English
from ...lang.en.wordnet import usages
from ..guards import Words, word_set
from ..syntax import Change, Site, Syntax, Text
from . import lexical, shapes, sites, tagging

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_INFLECTED = {"NNS", "NNPS", "VBZ", "VBD", "VBN", "VBG", "JJR", "JJS", "RBR", "RBS", shapes.PAST}
_NEVER_LAST = word_set("i we you he she they has have had was were been will would can must should not")
_NEVER_FIRST = _NEVER_LAST | word_set(
    "and or but that which who it is are the this these those our their its my his her your 's - also"
)


class EnglishSyntax(Syntax):
    parse_features = sites.FEATURES
    language: English

    def guess_tags(self, keys: Sequence[str]) -> Sequence[str]:
        return tagging.guess_tags(self.language, keys)

    def bases(self, token: "Token", key: str, tag: str) -> Words:
        # A tagger takes many unknown plurals for singulars.
        if not tag or (tag == "NN" and key.endswith("s") and not self.language.parts_of_speech(key)):
            return super().bases(token, key, tag)
        if tag not in _INFLECTED:
            return ()
        base = self.language.base_form(key, "VBD" if tag == shapes.PAST else tag)
        return (base,) if base != key else ()

    def trim(self, source: Words, target: Words) -> tuple[int, int]:
        left, right = super().trim(source, target)
        shared = source[:left] + source[len(source) - right :]
        # "for example" is replaced as a whole, although "for instance" starts with the same word.
        whole = shared and all(map(self.language.is_stop, shared)) and self.is_unit(source)
        return (0, 0) if whole else (left, right)

    def is_unit(self, words: Words) -> bool:
        verb, noun = self.language.base_form(words[0]), self.language.singular(words[-1])
        return any(
            lexical.is_unit(" ".join(form)) for form in {words, (verb, *words[1:]), (*words[:-1], noun)}
        )

    def knows(self, word: str) -> bool:
        return any(map(self.language.parts_of_speech, self.language.base_forms(word)))

    def taggings(self, keys: Words) -> list[Words]:
        return tagging.taggings(self.language, keys)

    def edges(self, word: str) -> tuple[bool, bool]:
        return word not in _NEVER_FIRST, word not in shapes.DANGLING and word not in _NEVER_LAST

    def forbids(self, old: Words, new: Words, trusted: bool) -> bool:
        if lexical.opposed(self.language, old, new):
            return True
        return not trusted and lexical.respells(" ".join(old), " ".join(new))

    def change(
        self, old: Words, tags: Words, matched: Words, new: Words, pattern: str, trusted: bool
    ) -> Change | None:
        change = shapes.reshape(self.language, old, tags, matched, new)
        if change is None:
            if not trusted or shapes.clashes(self.language, old, tags, new):
                return None
            # "put" may be a past tense or a participle, although it is spelled like its base form.
            past = tags[0] in ("VBD", "VBN", shapes.PAST) and old[0] in self.language.base_forms(old[0])
            unfitted = matched if matched != old or past or not all(tags) else None
            change = Change(old, new, "", (" ".join(matched), " ".join(new)), unfitted=unfitted)
        elif not trusted and change.part == "a" and matched != old:
            return None  # "better" is no "more excellent", nor "largest" "hugest"
        change.features = lexical.features(change.part, *change.bases, pattern)
        return change

    def site(self, text: Text, start: int, end: int, part: str, trusted: bool) -> Site | None:
        # English has its own test of a unit, so only the general test for hyphens is asked for.
        if super().site(text, start, end, part, trusted=True) is None:
            return None
        return sites.site(text, start, end, part, trusted)

    def admit(self, site: Site, change: Change, trusted: bool) -> dict[str, float] | None:
        return sites.admit(site, change, trusted)

    def spell(self, key: str, usual: str) -> str:
        # Parliamentary text writes "Nations" and "General" mostly in names.
        return key if usual.istitle() and any(map(usages, self.language.base_forms(key))) else usual

    def settle(self, doc: "Doc", fit: Fit, change: Change) -> Fit | None:
        if change.part in ("a", "r") and fit.start and doc[fit.start - 1].lower_ in ("more", "most"):
            # "more big" has to become "bigger", which takes knowing what "more" belongs to.
            compared = self.language.fit(doc[fit.start : fit.end], change.old, fit.words)
            short = " " not in self.language.inflect_word(fit.words[0], "JJR")
            return None if compared == fit and short and not doc[fit.start].dep else compared
        if change.unfitted is None:
            return self.language.with_possessive(doc, fit)
        return super().settle(doc, fit, change)

    def evidence(self, change: Change) -> dict[str, Any]:
        grade = next((grade for grade in lexical.GRADES if change.features[grade]), None)
        known = {"rating": grade, "wordnet": "synonym" if change.features["synonym"] else None}
        return {name: value for name, value in known.items() if value}
