"""Pipelines for the commands and the augmenter."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..collection import Collection
from ..errors import ParaphraseError, require
from .component import Paraphraser


def usual_model(lang: str) -> str:
    return {"en": "en_core_web_sm", "ja": "ja_core_news_md", "zh": "zh_core_web_sm"}.get(
        lang, f"{lang}_core_news_sm"
    )


def load_model(model: str | None, lang: str | None = None, required: bool = False) -> Language:
    """A pipeline by name or path, or "blank:en". With no name, the language's usual one.

    If that is not installed and not `required`, a blank pipeline stands in, and one line says so.
    """
    name = model or usual_model(lang or "en")
    if name.startswith(("ja_", "blank:ja")):
        require("sudachipy", "ja")
    if name.startswith("blank:") or spacy.util.is_package(name) or Path(name).exists():
        nlp = _load(name)
        if lang and nlp.lang != lang:
            raise ParaphraseError(f"The pipeline {name} is for '{nlp.lang}', not for '{lang}'.")
        return nlp
    install = f"python -m spacy download {name}"
    if not name.isidentifier():
        raise ParaphraseError(f"There is no pipeline at {name}.")
    if model or required:
        raise ParaphraseError(f"The spaCy pipeline {name} is not installed. Install it with: {install}")
    nlp = _load(f"blank:{lang or 'en'}")
    print(
        f"No trained pipeline, so only proposals that are safe without one. For more: {install}",
        file=sys.stderr,
    )
    return nlp


def _load(name: str) -> Language:
    try:
        return spacy.load(name)
    except (OSError, ImportError, TypeError, AttributeError, ValueError) as error:
        raise ParaphraseError(f"spaCy cannot load {name}: {' '.join(str(error).split())}") from error


def paraphrasers(nlp: Language) -> list[Paraphraser]:
    return [pipe for _, pipe in nlp.pipeline if isinstance(pipe, Paraphraser)]


def required_paraphrasers(nlp: Language) -> list[Paraphraser]:
    if found := paraphrasers(nlp):
        return found
    raise ParaphraseError('The pipeline has no paraphraser. Add one with nlp.add_pipe("paraphraser").')


def load_paraphraser(
    model: str | None = None,
    lang: str | None = None,
    *,
    collection: str | Path | None = None,
    glossaries: Iterable[str | Path] = (),
    blocked: Iterable[str | Path] = (),
    rules: Iterable[str | Path] = (),
    ranker: str | Path | None = None,
    encoding: str = "utf-8",
    required: bool = False,
    trained: bool = True,
    **settings: Any,
) -> Language:
    """A pipeline with a paraphraser, its own or a new one, given these files and settings.

    With no `model`, it is the language's usual one, or a blank one if it need not be `trained`.
    """
    collection_lang = Collection.open(collection).lang if collection else None
    code = lang or collection_lang
    nlp = load_model(model or (None if trained else f"blank:{code or 'en'}"), code, required)
    if not paraphrasers(nlp):
        nlp.add_pipe("paraphraser")
    for pipe in paraphrasers(nlp):
        if collection:
            pipe.load_collection(collection)
        if ranker:
            pipe.load_ranker(ranker)
        for path in glossaries:
            pipe.load_glossary(path, encoding)
        for path in blocked:
            pipe.load_blocked(path, encoding)
        for path in rules:
            pipe.add_rules(path, encoding)
        if changed := {name: value for name, value in settings.items() if value is not None}:
            pipe.configure(**changed)
    return nlp
