"""The language protocol, shared by building and run time, with defaults that suit any spaCy language."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import ParaphraseError
from ..files import read_word_list

if TYPE_CHECKING:
    import spacy
    from spacy.tokens import Span, Token

FUNCTION_WORDS = Path(__file__).parent / "function_words"

_PLAIN = str.maketrans("’‘ʼ“”‐‑", "'''\"\"--")
_NO_SPACE = re.compile(r" (?=[-/,.;:!?%)\]}](?: |$))|(?:(?<=^[-/(\[{])|(?<= [-/(\[{])) ")


def word_key(text: str) -> str:
    """A token as collections key it: composed, lower case, plain quotes and hyphens, and no spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_PLAIN)
    return "_".join(text.lower().split())


class Fit(NamedTuple):
    """Inflected words, and the tokens of the Doc whose place they take."""

    start: int
    end: int
    words: tuple[str, ...]


class Language:
    """Words of one language. Subclass it, and register the class under the spaCy language code.

    Methods take and return word keys (see `word_key`) unless they say otherwise.
    """

    #: Whether words are written with spaces between them.
    spaced = True

    #: Matches a token of the language where it is only a pivot, if spaCy's tokeniser is slow to load.
    pivot_token: re.Pattern[str] | None = None

    def __init__(self, code: str) -> None:
        self.code = code
        if code in ("zh", "th"):
            self.spaced = False

    def __reduce__(self) -> tuple[Any, ...]:
        from . import get_language

        return get_language, (self.code,)

    @cached_property
    def blank(self) -> "spacy.Language":
        import spacy

        try:
            return spacy.blank(self.code)
        except ImportError as error:
            raise ParaphraseError(f"spaCy cannot tokenise the language '{self.code}': {error}") from error

    def tokenize(self, text: str) -> list[str]:
        """The token texts of a Doc made from `text`, in their own case, white space left out."""
        return [token.text for token in self.blank.tokenizer(text) if not token.is_space]

    def keys(self, text: str) -> tuple[str, ...]:
        """The phrase that `text` is in a collection."""
        return tuple(map(word_key, self.tokenize(text)))

    def tokenizer_info(self) -> dict[str, str]:
        """What decides how text is split, for a collection's manifest."""
        from importlib.metadata import version

        return {"lang": self.code, "spacy": version("spacy")}

    def join(self, words: Sequence[str]) -> str:
        """Running text from tokens in any case."""
        joined = "".join(words)
        if not self.spaced:
            return joined
        return " ".join(words) if joined.isalnum() else _NO_SPACE.sub("", " ".join(words))

    @cached_property
    def function_words(self) -> frozenset[str]:
        """Our own list where we have one: spaCy's stop lists also hold content words."""
        path = FUNCTION_WORDS / f"{self.code}.txt"
        words = read_word_list(path) if path.exists() else self.blank.Defaults.stop_words
        return frozenset(map(word_key, words))

    def is_stop(self, word: str) -> bool:
        """Whether a word is a function word or punctuation."""
        return word in self.function_words or is_punctuation(word)

    def singular(self, word: str) -> str:
        """The singular of a word that looks like a plural noun; any other word as it is."""
        return word

    def plural(self, word: str) -> str:
        """The plural of a singular noun."""
        return word

    def variant_key(self, word: str) -> str:
        """A key shared by the forms whose difference makes no paraphrase: number, and gender or case."""
        return self.singular(word)

    def base_forms(self, word: str) -> tuple[str, ...]:
        """Every base form that a word can be a form of, the likeliest first."""
        return (word,)

    def base_form(self, word: str, tag: str = "") -> str:
        """The base form of a word with a fine-grained tag, or the likeliest one if there is no tag."""
        return self.base_forms(word)[0]

    def token_bases(self, token: "Token") -> tuple[str, ...]:
        """The base forms under which a token is looked up. `fit` rejects those that its context rules out."""
        return self.base_forms(word_key(token.text))

    def inflect(self, words: Sequence[str], tag: str) -> tuple[str, ...] | None:
        """A base-form phrase, in any case, in the form that a tag names; None if it has no such form."""
        return tuple(words)

    def fit(self, span: "Span", base: Sequence[str], words: Sequence[str]) -> Fit | None:
        """The base-form `words`, inflected as `span` inflects the phrase `base`; None if it does not."""
        return Fit(span.start, span.end, tuple(words))

    def query_tags(self, words: Sequence[str], index: int) -> tuple[str, ...]:
        """The tags under which to read one word of a search query; an empty tag leaves that open."""
        return ("",)

    def agree(self, previous: str, text: str) -> str:
        """The word `previous`, in its own case, as it is written before `text`."""
        return previous


def is_punctuation(word: str) -> bool:
    return all(unicodedata.category(char)[0] in "PZC" or char in "`´^|~<>=+" for char in word)
