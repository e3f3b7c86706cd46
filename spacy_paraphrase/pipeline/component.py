"""The `paraphraser` component."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..batching import by_size
from ..collection import Collection, bundled_path
from ..edit.candidate import Candidate
from ..errors import ParaphraseError
from ..files import open_output, read_pairs, read_rows
from ..lang import get_language
from ..propose.classes import read_rules
from ..propose.custom import Pair
from ..propose.ranker import Ranker
from .blocked import Block
from .finder import Finder
from .paraphrase import store
from .resources import Resources
from .settings import Settings

MAX_TOKENS = 1_000_000
_BATCH_TOKENS = 2_000
_STATE = "paraphraser.json"


class Paraphraser(Pipe):
    """Proposes paraphrases in `doc._.paraphrases`. All that is loaded or added is saved with the pipeline."""

    resources: Resources
    _finder: Finder

    def __init__(self, nlp: Language, name: str, settings: Settings) -> None:
        self.name = name
        self.language = get_language(nlp.lang or "xx")
        self.settings = settings
        self._tokenizer = nlp.tokenizer
        bundled = bundled_path(self.language.code)
        self._use(Resources(Collection.open(bundled) if bundled else None))

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations(doc, self.match(doc))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:  # type: ignore[override]
        for docs in by_size(stream, len, _BATCH_TOKENS, batch_size):
            found = None
            with suppress(Exception):
                found = self._finder.batch([_within_limit(doc) for doc in docs])
            if found is None:
                # One by one, the error handler gets the faulty Doc alone, and the others are not lost.
                yield from super().pipe(docs)
                continue
            for doc, candidates in zip(docs, found, strict=True):
                self.set_annotations(doc, candidates)
            yield from docs

    def match(self, doc: Doc) -> list[Candidate]:
        """The candidates for a Doc, best first. The Doc is left as it is."""
        return self._finder(_within_limit(doc))

    def query_finder(self, min_score: float) -> Finder:
        """What finds the substitutions for `expand`: no classes, and a threshold of its own."""
        return self._finder.for_queries(min_score)

    def set_annotations(self, doc: Doc, candidates: Iterable[Candidate]) -> None:
        store(doc, candidates, self.name, self.settings.spans_key)

    @property
    def collection(self) -> Collection | None:
        return self.resources.collection

    @property
    def kinds(self) -> list[str]:
        """The kinds that are proposed."""
        return list(self._finder.kinds)

    def load_collection(self, path: str | Path) -> None:
        """Use a collection in place of the bundled one."""
        self._update(collection=Collection.open(path, self.language.code))

    def add_pairs(self, pairs: Iterable[tuple[str, str]] | Mapping[str, str]) -> None:
        """Always propose the second phrase of each pair for the first. Give both in their base form."""
        added = [Pair(phrase, paraphrase, self._tokens(phrase)) for phrase, paraphrase in _checked(pairs)]
        self._update(pairs=tuple(dict.fromkeys([*self.resources.pairs, *added])))

    def load_glossary(self, path: str | Path, encoding: str = "utf-8") -> None:
        """Add the pairs of a TSV or CSV file with the columns phrase and paraphrase."""
        pairs = [(phrase, paraphrase) for phrase, paraphrase, _ in read_pairs(path, encoding)]
        if not pairs:
            raise ParaphraseError(f"The glossary {path} holds no pairs.")
        self.add_pairs(pairs)

    def block(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Never propose these pairs or patterns. An empty paraphrase blocks all those of its phrase."""
        self._block(Block(*pair) for pair in _checked(pairs, may_be_open=True))

    def load_blocked(self, path: str | Path, encoding: str = "utf-8") -> None:
        """Block the rows of a table of phrase, paraphrase and rule, as `judge blocklist` writes it."""
        blocks = []
        for row in read_rows(path, Block._fields, encoding, required=0):
            if not row["phrase"] and not row["rule"]:
                raise row.error("no phrase and no rule. Expected the columns phrase, paraphrase, rule.")
            blocks.append(Block(**row))
        self._block(blocks)

    def load_ranker(self, path: str | Path) -> None:
        """Rank with the weights that `evaluate fit` wrote, in place of the shipped ones."""
        self._update(ranker=Ranker.load(path))

    def add_rules(self, path: str | Path, encoding: str = "utf-8") -> None:
        """Add the classes and rules of a rule file, or of a folder of them. `encoding` is their lexicons'."""
        self._update(rules=self.resources.rules | read_rules(path, encoding))

    def configure(self, **settings: Any) -> None:
        """Change settings in this process. A saved pipeline has those of its config."""
        changed = replace(self.settings, **settings)
        self._finder = Finder(self.language, changed, self.resources, self._finder)
        self.settings = changed

    def initialize(  # type: ignore[override]
        self,
        get_examples: Callable[[], Iterable[Any]] | None = None,
        *,
        nlp: Language | None = None,
        collection: str | None = None,
        pairs: list[Any] | None = None,
        glossary: str | None = None,
        blocked: str | None = None,
        ranker: str | None = None,
        rules: str | None = None,
    ) -> None:
        """Load what `[initialize.components.paraphraser]` names, on top of what the component has."""
        steps: list[tuple[Any, Callable[[Any], None]]] = [
            (collection, self.load_collection),
            (pairs, self.add_pairs),
            (glossary, self.load_glossary),
            (blocked, self.load_blocked),
            (ranker, self.load_ranker),
            (rules, self.add_rules),
        ]
        for given, load in steps:
            if given is not None:
                load(given)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        if self.collection is not None:
            self.collection.save(Path(path) / "collection")
        with open_output(Path(path) / _STATE) as file:
            json.dump(self.resources.to_json(self.language.code), file, ensure_ascii=False, indent=1)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        with _reading(str(path)):
            state = json.loads((Path(path) / _STATE).read_text("utf-8"))
            return self._restore(
                state, lambda: Collection.open(Path(path) / "collection", self.language.code)
            )

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        data = self.collection.to_bytes() if self.collection is not None else None
        return srsly.msgpack_dumps({"state": self.resources.to_json(self.language.code), "collection": data})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        with _reading("these bytes"):
            saved: Any = srsly.msgpack_loads(data)
            return self._restore(
                saved["state"], lambda: Collection.from_bytes(saved["collection"], self.language.code)
            )

    def __reduce__(self) -> tuple[Any, ...]:
        state = {name: value for name, value in vars(self).items() if name != "_finder"}
        return Paraphraser.__new__, (type(self),), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._use(self.resources)

    def _restore(self, state: dict[str, Any], open_collection: Callable[[], Collection]) -> Self:
        resources = Resources.from_json(state, self.language.code)
        self._use(replace(resources, collection=open_collection() if state["collection"] else None))
        return self

    def _use(self, resources: Resources) -> None:
        """Switch to other resources at once, or not at all if they are faulty."""
        self._finder = Finder(self.language, self.settings, resources, getattr(self, "_finder", None))
        self.resources = resources

    def _update(self, **changes: Any) -> None:
        self._use(replace(self.resources, **changes))

    def _block(self, blocks: Iterable[Block]) -> None:
        self._update(blocked=tuple(dict.fromkeys([*self.resources.blocked, *blocks])))

    def _tokens(self, phrase: str) -> tuple[str, ...]:
        return tuple(token.text for token in self._tokenizer(phrase) if not token.is_space)


def _within_limit(doc: Doc) -> Doc:
    if len(doc) > MAX_TOKENS:
        raise ParaphraseError(f"A Doc of {len(doc):,} tokens is over the limit of {MAX_TOKENS:,}. Split it.")
    return doc


def _checked(pairs: Iterable[Any], may_be_open: bool = False) -> Iterator[tuple[str, str]]:
    if isinstance(pairs, str | Path):
        raise ParaphraseError("Expected a list of pairs. To read a file, use load_glossary or load_blocked.")
    for pair in pairs.items() if isinstance(pairs, Mapping) else pairs:
        is_pair = (
            isinstance(pair, list | tuple) and len(pair) == 2 and all(isinstance(side, str) for side in pair)
        )
        if not is_pair or not pair[0].strip() or not (pair[1].strip() or may_be_open):
            raise ParaphraseError(
                f'Expected pairs of two phrases, such as [("buy", "purchase")], but found {pair!r}.'
            )
        yield " ".join(pair[0].split()), " ".join(pair[1].split())


@contextmanager
def _reading(source: str) -> Iterator[None]:
    try:
        yield
    except ParaphraseError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise ParaphraseError(
            f"The paraphraser saved in {source} is missing or damaged: {error!r}"
        ) from error
