"""Paraphrase classes from rule files: those that packages register, and the user's own."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import catalogue

from ...errors import ParaphraseError
from ...files import read_lines
from ...lang import get_language
from . import schema
from .expressions import Scope, unknown
from .grammar import Grammar
from .lexicon import Lexicon, read_lexicon
from .rule import RULE_FIELDS, Extraction, Rule, inherit

FORMAT = "1"
_SUFFIXES = (".yaml", ".yml")
_NAME = re.compile(r"\w[\w-]*")
_RESERVED = ("seed", "harvested", "pattern", "custom")
_FILE_FIELDS = (
    *("format", "kind", "lang", "description", "criteria", "errors", "revisions"),
    *("lexicons", "define", "rules", "extract"),
)
_EXTRACT_FIELDS = ("name", "match", "when", "list", "lexicon")

grammars = catalogue.create("spacy_paraphrase", "grammars", entry_points=True)


@dataclass
class ParaphraseClass:
    """The rules of one kind, from one file or several, with what judges need to know."""

    kind: str
    description: str = ""
    criteria: list[str] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)
    revisions: dict[str, str] = field(default_factory=dict)
    lexicons: dict[str, Lexicon] = field(default_factory=dict)
    rules: list[Rule] = field(default_factory=list)
    extractions: list[Extraction] = field(default_factory=list)


@dataclass
class _File:
    name: str
    fields: dict[str, Any]
    beside: Callable[[str], Lexicon | None]  # finds a lexicon in the file's own folder


@cache
def get_grammar(lang: str) -> Grammar:
    return (grammars.get(lang) if lang in grammars else Grammar)(get_language(lang))


def available_kinds(lang: str, rules: Mapping[str, str] | None = None) -> list[str]:
    """The kinds of a language's classes, with those of the user's `rules` (see `read_rules`)."""
    return list(dict.fromkeys(file.fields["kind"] for file in _files(lang, rules)))


def load_classes(
    lang: str, rules: Mapping[str, str] | None = None, kinds: Iterable[str] | None = None
) -> dict[str, ParaphraseClass]:
    """A language's classes by kind: all, or those named."""
    known = available_kinds(lang, rules)
    classes = {}
    for kind in known if kinds is None else kinds:
        if kind not in known:
            raise unknown(f"paraphrase class for the language '{lang}':", kind, known)
        classes[kind] = ParaphraseClass(kind)
    for file in _files(lang, rules):
        if file.fields["kind"] in classes:
            with schema.within(file.name):
                _add_file(classes[file.fields["kind"]], file, get_grammar(lang))
    return classes


def read_rules(paths: str | Path | Iterable[str | Path], encoding: str = "utf-8") -> dict[str, str]:
    """The text of rule files, or of the rule files in folders, and of their lexicons, by file name.

    `encoding` is that of the lexicons. A rule file is UTF-8.
    """
    texts: dict[str, str] = {}
    for path in map(Path, [paths] if isinstance(paths, str | Path) else paths):
        files = _rule_files(path) if path.is_dir() else [path]
        if not files or files[0].suffix.lower() not in _SUFFIXES:
            raise ParaphraseError(f"{path} is neither a .yaml rule file nor a folder that holds one.")
        for file in files:
            source = _read(file)
            tables = [_table(file.parent, name) for name in _lexicon_names(file.name, source)]
            for name, text in [(file.name, source), *((t.name, _read(t, encoding)) for t in tables if t)]:
                if texts.setdefault(name, text) != text:
                    raise ParaphraseError(f"Two different files are named {name}. Rename one.")
    return texts


def _files(lang: str, rules: Mapping[str, str] | None) -> list[_File]:
    files = list(_registered(lang))
    for name, source in (rules or {}).items():
        if name.lower().endswith(_SUFFIXES):
            file = _File(name, _fields(name, source), partial(_given_lexicon, rules or {}))
            if file.fields.get("lang", lang) != lang:
                raise ParaphraseError(f"{name}: its rules are for '{file.fields['lang']}', not for '{lang}'")
            files.append(file)
    return files


@cache
def _registered(lang: str) -> list[_File]:
    """Each entry point that is named for the language gives a folder; several packages may use one name."""
    points = entry_points(group="spacy_paraphrase_classes", name=lang)
    folders = dict.fromkeys(Path(point.load()) for point in sorted(points, key=_ours_first))
    return [
        _File(str(file), _fields(str(file), _read(file)), partial(_folder_lexicon, folder))
        for folder in folders
        for file in _rule_files(folder)
    ]


def _ours_first(point: Any) -> tuple[bool, str]:
    return not point.value.startswith("spacy_paraphrase."), point.value


def _rule_files(folder: Path) -> list[Path]:
    files = [file for file in sorted(folder.glob("[!.]*")) if file.suffix.lower() in _SUFFIXES]
    return [_inside(folder, file) for file in files]


def _table(folder: Path, name: str) -> Path | None:
    path = folder / f"{name}.tsv"
    return _inside(folder, path) if path.is_file() else None


def _inside(folder: Path, path: Path) -> Path:
    if path.resolve().parent != folder.resolve():
        raise ParaphraseError(f"{path} is a link to a file outside its folder. Put a copy there instead.")
    return path


def _read(path: Path, encoding: str | None = None) -> str:
    return "".join(f"{line}\n" for line in read_lines(path, encoding))


def _fields(name: str, source: str) -> dict[str, Any]:
    with schema.within(name):
        fields = schema.mapping(schema.parse_yaml(source), "a rule file")
        if fields.get("format", FORMAT) != FORMAT:
            raise ParaphraseError(f"this release reads format {FORMAT}; a newer one may read this file")
        schema.mapping(fields, "a rule file", _FILE_FIELDS)
        kind = fields["kind"] = schema.text(fields.get("kind"), "kind").lower()
        if not _NAME.fullmatch(kind) or kind in _RESERVED:
            raise ParaphraseError(f"kind must be one word, and none of {', '.join(_RESERVED)}")
        for value in schema.mapping(fields.get("lexicons"), "lexicons").values():
            if isinstance(value, str) and not _NAME.fullmatch(value.removesuffix(".tsv")):
                raise ParaphraseError(f"lexicon '{value}' must be the name of a .tsv file in the same folder")
    return fields


def _lexicon_names(name: str, source: str) -> list[str]:
    values = schema.mapping(_fields(name, source).get("lexicons"), "lexicons").values()
    return [value.removesuffix(".tsv") for value in values if isinstance(value, str)]


def _given_lexicon(rules: Mapping[str, str], name: str) -> Lexicon | None:
    return Lexicon.parse(rules[f"{name}.tsv"]) if f"{name}.tsv" in rules else None


def _folder_lexicon(folder: Path | None, name: str) -> Lexicon | None:
    path = _table(folder, name) if folder else None
    return read_lexicon(path) if path else None


def _lexicon(value: Any, file: _File, grammar: Grammar) -> Lexicon:
    if isinstance(value, list):
        return Lexicon(["word"], [[word] for word in schema.texts(value, "a word")])
    if isinstance(value, dict):
        return Lexicon(["word", "value"], list(schema.named_texts(value, "the value of").items()))
    name = value.removesuffix(".tsv")
    with schema.within(f"{name}.tsv"):
        lexicon = file.beside(name)
        if lexicon is None:
            lexicon = _folder_lexicon(grammar.lexicons, name)
        if lexicon is None:
            raise ParaphraseError("no such file beside the rule file, nor among the shipped lexicons")
    return lexicon


def _add_file(target: ParaphraseClass, file: _File, grammar: Grammar) -> None:
    fields = file.fields
    target.description = target.description or schema.text(fields.get("description", ""), "description")
    target.criteria += schema.texts(fields.get("criteria"), "a criterion")
    target.errors |= schema.named_texts(fields.get("errors"), "errors")
    target.revisions |= schema.named_texts(fields.get("revisions"), "revisions")
    lexicons = {}
    for name, value in schema.mapping(fields.get("lexicons"), "lexicons").items():
        with schema.within(f"lexicon '{name}'"):
            lexicons[name] = _lexicon(value, file, grammar)
    target.lexicons |= lexicons
    scope = partial(
        Scope, file.name, grammar, lexicons, schema.named_texts(fields.get("define"), "define"), {}
    )
    for name, rule in _entries(fields.get("rules"), "rule", RULE_FIELDS).items():
        with schema.within(f"rule '{name}'"):
            if any(name == other.name for other in target.rules):
                raise ParaphraseError(f"the class {target.kind} already has a rule of this name")
            target.rules.append(Rule(target.kind, rule, scope()))
    for name, pattern in _entries(fields.get("extract"), "extraction pattern", _EXTRACT_FIELDS).items():
        with schema.within(f"extraction pattern '{name}'"):
            target.extractions.append(Extraction(pattern, scope()))
    if not target.rules and not target.extractions:
        raise ParaphraseError("it has no rules")


def _entries(value: Any, what: str, allowed: tuple[str, ...]) -> dict[str, dict[str, Any]]:
    """Rules or extraction patterns by name, with what they inherit filled in."""
    entries: dict[str, dict[str, Any]] = {}
    for number, item in enumerate(schema.listed(value), 1):
        with schema.within(f"{what} {number}"):
            name = schema.text(schema.mapping(item, f"a {what}").get("name"), "name")
        with schema.within(f"{what} '{name}'"):
            fields = schema.mapping(item, f"a {what}", allowed)
            if name in entries:
                raise ParaphraseError("its name is used twice")
            if "like" in fields:
                if schema.text(fields["like"], "like") not in entries:
                    raise unknown("earlier rule", fields["like"], entries)
                fields = inherit(fields, entries[fields["like"]])
            entries[name] = fields
    return entries
