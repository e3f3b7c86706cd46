"""A build's settings, one group a step, read from spaCy-style files."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from ..collection.tables import SLOT_NAMES
from ..errors import ParaphraseError
from ..files import read_lines
from .align import AlignSettings

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1)]

MAX_PHRASE_LENGTH = len(SLOT_NAMES)


@dataclass(frozen=True)
class CorpusSettings:
    #: Sentence pairs with more tokens on a side are skipped. Links hold a position in a byte.
    max_sentence_length: Annotated[int, Field(ge=1, le=255)] = 100
    #: The text is already split into tokens by spaces.
    pretokenized: bool = False


@dataclass(frozen=True)
class PhraseSettings:
    max_length: Annotated[int, Field(ge=1, le=MAX_PHRASE_LENGTH)] = 8


@dataclass(frozen=True)
class SeedSettings:
    th_p: Share = 0.01
    subsequence_filters: bool = True
    #: Limits on pivoted pairs: words on a side, and translations that the sides share.
    max_length: Count = MAX_PHRASE_LENGTH
    min_shared: Count = 1
    #: Also drop pairs that differ only in inflection, hold punctuation, or only add or omit words.
    strict: bool = True


@dataclass(frozen=True)
class ContextSettings:
    #: Seeds and harvested pairs need a similarity above this.
    th_s: Share = 0.0
    #: Bigrams and trigrams that occur this often are kept for ranking.
    min_ngram_count: Count = 3


@dataclass(frozen=True)
class PatternSettings:
    #: Slots for words that share a stem and differ in an affix.
    lexical_variants: bool = True
    #: The distinct stems on which the seeds must show a pair of affixes.
    min_affix_stems: Count = 3


@dataclass(frozen=True)
class HarvestSettings:
    max_slots: Annotated[int, Field(ge=0, le=2)] = 2
    max_filler_length: Annotated[int, Field(ge=1, le=8)] = 3
    min_reliability: Share = 0.005
    #: Lexical variants often differ in part of speech, which shows in their contexts, so they need more.
    variant_th_s: Share = 0.2


@dataclass(frozen=True)
class Settings:
    __pydantic_config__: ClassVar = ConfigDict(extra="forbid")

    corpus: CorpusSettings = field(default_factory=CorpusSettings)
    align: AlignSettings = field(default_factory=AlignSettings)
    phrases: PhraseSettings = field(default_factory=PhraseSettings)
    seeds: SeedSettings = field(default_factory=SeedSettings)
    contexts: ContextSettings = field(default_factory=ContextSettings)
    patterns: PatternSettings = field(default_factory=PatternSettings)
    harvest: HarvestSettings = field(default_factory=HarvestSettings)

    @classmethod
    def load(cls, path: Path | None = None, overrides: tuple[str, ...] = ()) -> "Settings":
        """The defaults, changed by a config file and then by overrides such as "seeds.th_p=0.05"."""
        sections = _read_sections(path) if path else {}
        for override in overrides:
            name, equals, value = override.partition("=")
            section, dot, key = name.strip().partition(".")
            if not (equals and dot):
                raise ParaphraseError(f"Write a setting as section.name=value, not '{override}'.")
            sections.setdefault(section, {})[key] = value.strip()
        try:
            return TypeAdapter(cls).validate_python(sections)
        except ValidationError as error:
            first = error.errors()[0]
            name = ".".join(map(str, first["loc"]))
            if first["type"] == "unexpected_keyword_argument":
                known = getattr(cls(), str(first["loc"][0]), cls())
                raise ParaphraseError(
                    f"Unknown setting '{name}'. The choices there are: {', '.join(vars(known))}."
                ) from None
            raise ParaphraseError(f"Wrong setting {name} = {first['input']}. {first['msg']}.") from None


def _read_sections(path: Path) -> dict[str, dict[str, object]]:
    import configparser

    from confection import Config, ConfigValidationError

    # No name or value has a capital, a comment sign or a second line.
    lines = (re.sub(r"\s[#;].*", "", line).strip().lower() for line in read_lines(path))
    try:
        return dict(Config().from_str("\n".join(lines)))
    except (configparser.Error, ConfigValidationError) as error:
        cause = " ".join(str(error).split())
        raise ParaphraseError(f"{path} is not a valid config file: {cause}") from None
