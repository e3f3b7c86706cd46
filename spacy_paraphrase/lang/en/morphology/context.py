"""What the words around a place say about the form that belongs there, with or without a tagger."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ...base import word_key

if TYPE_CHECKING:
    from spacy.tokens import Token


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("a an the my your his its our their every each another no these those some many")
PREPOSITIONS = _words("of in on at for to with from by about against between under over into")
PARTICLES = _words("up off out down away back aside apart together forward")
OBJECT_PRONOUNS = _words("it them him me us you")
_SUBJECTS = _words("i you we they he she it who")
_BEFORE_PARTICIPLE = _words(
    "have has had having 've 'd be is are am was were been being 's 're 'm get gets got"
)
_BEFORE_INFINITIVE = _words(
    "to will would can could shall should may might must do does did 'll ca wo please let"
)
_ADVERBS = _words("not n't never also just already always often still ever even then now all both")
_QUOTE_REACH = 40


def words_before(token: "Token") -> Iterator[str]:
    """The nearest few words to the left, nearest first, without adverbs and up to any punctuation."""
    for index in range(token.i - 1, max(token.i - 6, -1), -1):
        other = token.doc[index]
        word = word_key(other.text)
        if other.is_punct:
            return
        if word and word not in _ADVERBS and not word.endswith("ly"):
            yield word


def is_possessive(token: "Token") -> bool:
    """Whether a token marks the word before it as a possessor. A lone apostrophe may close a quotation."""
    doc, key = token.doc, word_key(token.text)
    if key not in ("'s", "'") or doc[token.i - 1].whitespace_:
        return False
    if key == "'s":
        return token.tag_ in ("POS", "")
    before = doc[max(token.i - _QUOTE_REACH, 0) : token.i]
    quoted = any(word_key(other.text) == "'" and not other.whitespace_ for other in before)
    return doc[token.i - 1].lower_.endswith("s") and not quoted


def guess_tag(token: "Token", tags: Sequence[str]) -> str:
    """The likeliest of the tags that a word's spelling allows."""
    before = list(words_before(token))
    previous = before[0] if before else ""
    # In a question the auxiliary stands before the subject.
    auxiliary = before[1] if previous in _SUBJECTS and len(before) > 1 else previous
    if previous in DETERMINERS:
        order = "NN NNS JJ JJR JJS VBN"
    elif auxiliary in _BEFORE_PARTICIPLE:
        order = "VBN JJ JJR VBG"
    elif auxiliary in _BEFORE_INFINITIVE or not previous:
        order = "VB VBN"
    elif previous in _SUBJECTS:
        order = "VBD VBZ VBP"
    else:
        order = "VBD"
    return next((tag for tag in order.split() if tag in tags), tags[0])


def form_of_be(verb: "Token", tag: str) -> str:
    """The finite form of "be" that agrees with the subject of `verb`."""
    head = verb.head if verb.dep_ == "conj" else verb
    subject = next((child for child in head.children if child.dep_.startswith("nsubj")), None)
    if subject is not None and subject.lower_ in ("who", "which", "that") and "relcl" in head.dep_:
        subject = head.head
    word = subject.lower_ if subject is not None else next(words_before(verb), "")
    if tag == "VBP":
        return "am" if word == "i" else "are"
    if subject is not None and subject.tag_.startswith("NN"):
        plural = subject.tag_.endswith("S") or bool(subject.conjuncts)
    else:
        plural = word in ("we", "you", "they", "people") or (
            word.endswith("s") and word[-2:] not in "ss is us"
        )
    return "were" if plural else "was"
