"""Dependency patterns with variables, matched outwards from one anchor word."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass
from fnmatch import translate
from operator import itemgetter
from typing import Any

from ...errors import ParaphraseError
from ...lang import word_key
from . import schema
from .draft import Draft
from .expressions import Expression, Scope, all_of, unknown
from .lexicon import Row
from .tree import Tree, Word

_RELATIONS: dict[str, Callable[[Word], list[Word]]] = {
    "head": lambda word: word.children,
    "child": lambda word: [word.head] if word.head else [],
    "after": lambda word: [word.next] if word.next else [],
    "before": lambda word: [word.previous] if word.previous else [],
}
_QUANTIFIERS = ("optional", "absent", "many")
_MAX_REMEMBERED = 5_000
_NO_ROW: list[Row | None] = [None]


@dataclass(slots=True)
class Node:
    name: str
    relatives: list[str]  # the earlier variables that this one is found from
    neighbours: Callable[[Word], list[Word]]
    deps: frozenset[str] | None
    keys: Collection[str] | None
    index: dict[str, list[Row]] | None
    tests: list[Callable[[Word], bool]]
    tag: Callable[[Word], bool] | None  # the one of those that looks at the tag alone
    condition: Expression | None
    quantifier: str
    signature: Hashable  # the same for nodes that accept the same words

    def options(self, draft: Draft, words: Iterable[Word]) -> list[tuple[Word, Row | None]]:
        """Each of these words that fits, once for each of its rows."""
        found = []
        for word in words:
            if self.deps is not None and word.dep not in self.deps:
                continue
            if self.keys is not None and word.key not in self.keys:
                continue
            if word in draft.words.values():
                continue
            for test in self.tests:
                if not test(word):
                    break
            else:
                for row in _NO_ROW if self.index is None else self.index[word.key]:
                    if self.condition is None or self._holds(draft, word, row):
                        found.append((word, row))
        return found

    def _holds(self, draft: Draft, word: Word, row: Row | None) -> bool:
        draft.words[self.name], draft.rows[self.name] = word, row
        holds = self.condition(draft)  # type: ignore[misc]
        draft.words[self.name] = None
        return holds


class Pattern:
    """The `match` and `when` of a rule."""

    def __init__(self, match: Any, when: Any, scope: Scope) -> None:
        self.nodes: list[Node] = []
        for name, fields in schema.mapping(match, "match").items():
            with schema.within(f"variable {name}"):
                self.nodes.append(_node(name, schema.mapping(fields, "a variable"), scope))
        if not self.nodes:
            raise ParaphraseError("match is missing")
        self.anchor = self.nodes[0]
        self.condition = all_of([scope.compile(source) for source in schema.texts(when, "when")])

    def matches(self, word: Word, row: Row | None, named: Collection[str] = ()) -> Iterator[Draft]:
        """Each way to bind the variables, given a word that fits the anchor. A draft lasts until the next."""
        draft = Draft(word.tree, named)
        draft.words[self.anchor.name], draft.rows[self.anchor.name] = word, row
        return self._extend(draft, 1)

    def _extend(self, draft: Draft, depth: int) -> Iterator[Draft]:
        words, rows = draft.words, draft.rows
        for node in self.nodes[depth:]:
            words[node.name] = None
        for node in self.nodes[depth:]:
            depth += 1
            options = []
            for name in node.relatives:
                if words[name]:
                    options += node.options(draft, node.neighbours(words[name]))
            if node.quantifier == "many":
                words[node.name] = list(dict.fromkeys(word for word, _ in options))
            elif not options:
                if not node.quantifier:
                    return
                rows[node.name] = None
            elif node.quantifier == "absent":
                return
            elif len(options) == 1:
                words[node.name], rows[node.name] = options[0]
            else:
                for word, row in options:
                    words[node.name], rows[node.name] = word, row
                    yield from self._extend(draft, depth)
                return
        if self.condition(draft):
            yield draft


#: A first node, and the numbers of the patterns that start with it.
_Group = tuple[Node, list[int]]


class AnchorIndex:
    """Finds where patterns can start. Patterns with the same first node share the test of it."""

    def __init__(self, patterns: list[Pattern]) -> None:
        groups: dict[Hashable, _Group] = {}
        for number, pattern in enumerate(patterns):
            groups.setdefault(pattern.anchor.signature, (pattern.anchor, []))[1].append(number)
        self._groups = list(groups.values())
        self._keys = frozenset().union(*[anchor.keys or () for anchor, _ in self._groups])
        self._possible: dict[tuple[str, str], tuple[list[_Group], list[_Group]]] = {}

    def find(self, tree: Tree) -> Iterator[tuple[Word, list[tuple[int, Row | None]]]]:
        """Each anchor word, with the patterns that start there, in order, and the word's row in each."""
        draft, known, keys = Draft(tree), self._possible.get, self._keys
        for i, word in enumerate(tree.words):
            key = word.key
            groups = (known((word.dep, word.tag)) or self._learn(word))[key in keys]
            if not groups or word.i != i:
                continue
            found: list[tuple[int, Row | None]] = []
            for anchor, numbers in groups:
                if anchor.keys is None or key in anchor.keys:
                    for _, row in anchor.options(draft, (word,)):
                        found += [(number, row) for number in numbers]
            if found:
                found.sort(key=itemgetter(0))
                yield word, found

    def _learn(self, word: Word) -> tuple[list[_Group], list[_Group]]:
        """The anchors that a word's label and tag allow: those that take any key, and all of them."""
        if len(self._possible) > _MAX_REMEMBERED:
            self._possible.clear()
        groups = [
            (anchor, numbers)
            for anchor, numbers in self._groups
            if (anchor.deps is None or word.dep in anchor.deps) and (anchor.tag is None or anchor.tag(word))
        ]
        both = self._possible[word.dep, word.tag] = [one for one in groups if one[0].keys is None], groups
        return both


def _node(name: str, fields: dict[str, Any], scope: Scope) -> Node:
    if not name.isidentifier() or name in scope.lexicons or name in scope.definitions:
        raise ParaphraseError("its name must be one word, and not that of a lexicon or a definition")
    signature = (name, repr(fields), scope.file)
    fields = dict(fields)
    relation, relatives = _relation(fields, scope)
    quantifiers = [key for key in _QUANTIFIERS if schema.flag(fields.pop(key, None), key)]
    if len(quantifiers) > (1 if relatives else 0):
        raise ParaphraseError("give at most one of optional, absent and many, and none on the first variable")
    lexicon, index = (
        scope.lexicon_index(schema.text(fields.pop("in"), "in")) if "in" in fields else (None, None)
    )
    scope.variables[name] = lexicon
    conditions = [scope.compile(source) for source in schema.texts(fields.pop("if", None), "if")]
    values = {feature: schema.texts(value, feature) or [""] for feature, value in fields.items()}
    deps = frozenset(values.pop("dep")) if "dep" in values and not _globbed(values["dep"]) else None
    keys: Collection[str] | None = index
    if index is None and "key" in values and not _globbed(values["key"]):
        keys = frozenset(map(word_key, values.pop("key")))
    by_feature = {feature: _test(scope.feature(feature), allowed) for feature, allowed in values.items()}
    tests, tag = list(by_feature.values()), by_feature.get("tag")
    condition = all_of(conditions) if conditions else None
    neighbours, quantifier = _RELATIONS[relation], "".join(quantifiers)
    return Node(name, relatives, neighbours, deps, keys, index, tests, tag, condition, quantifier, signature)


def _relation(fields: dict[str, Any], scope: Scope) -> tuple[str, list[str]]:
    relations = [key for key in _RELATIONS if key in fields]
    if not scope.variables and not relations:
        return "head", []
    if len(relations) != 1 or not scope.variables:
        raise ParaphraseError(
            "each variable but the first needs exactly one of head, child, after and before"
        )
    relatives = schema.texts(fields.pop(relations[0]), relations[0]) or [""]
    for relative in relatives:
        if relative not in scope.variables:
            raise unknown("earlier variable", relative, scope.variables)
    return relations[0], relatives


def _globbed(values: list[str]) -> bool:
    return any("*" in value for value in values)


def _test(feature: Callable[[Word], Any], allowed: list[str]) -> Callable[[Word], bool]:
    if allowed == ["true"]:
        return feature
    if allowed == ["false"]:
        return lambda word: not feature(word)
    if _globbed(allowed):
        fits = re.compile("|".join(map(translate, allowed))).match
        return lambda word: fits(feature(word) or "") is not None
    values = frozenset(allowed)
    return lambda word: (feature(word) or "") in values
