"""Every candidate of the paraphrase classes in a text collection (Fujita and Inui 2005, step 2)."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..edit import text_of
from ..files import read_texts, text_files
from .batches import batched, from_docs, map_batches
from .paraphrase import doc_paraphrases

Record = dict[str, Any]


class Line(NamedTuple):
    file: str
    number: int
    text: str


def read_numbered(path: str | Path, encoding: str = "utf-8") -> Iterator[Line]:
    """The texts of a file or folder that are not blank, each with its line or record number."""
    for file in text_files(path):
        name = file.relative_to(path).as_posix() if Path(path).is_dir() else file.name
        for number, text in enumerate(read_texts(file, encoding, keep_blank=True), 1):
            if text.strip():
                yield Line(name, number, text)


def generate(nlp: Language, lines: Iterable[Line], workers: int | None = None) -> Iterator[list[Record]]:
    """The candidates of each line, in the order of the input and in constant memory.

    An id depends on the text, the rewrite, and how often that text came before: not on its place in the
    file, the other candidates or the number of workers.
    """
    found = map_batches(nlp, partial(_records, nlp), batched(lines, attrgetter("text")), workers)
    # An unnamed SQLite database spills to a temporary file, so counting texts takes no memory.
    with closing(sqlite3.connect("")) as seen:
        seen.execute("CREATE TABLE texts (digest TEXT PRIMARY KEY, times INTEGER) WITHOUT ROWID")
        for records in chain.from_iterable(found):
            earlier = _count(seen, records[0]["text"]) if records else 0
            yield [{"id": _digest(r["text"], r["kind"], r["paraphrase"], earlier), **r} for r in records]


def _digest(*values: object) -> str:
    return hashlib.blake2b(json.dumps(values).encode(), digest_size=8).hexdigest()


def _count(seen: sqlite3.Connection, text: str) -> int:
    digest = _digest(text)
    (earlier,) = seen.execute("SELECT times FROM texts WHERE digest = ?", (digest,)).fetchone() or (0,)
    seen.execute("REPLACE INTO texts VALUES (?, ?)", (digest, earlier + 1))
    return earlier


def _records(nlp: Language, batch: list[Line]) -> list[list[Record]]:
    found = from_docs(nlp, _candidates, [line.text for line in batch])
    return [
        [record | {"file": line.file, "line": line.number} for record in records]
        for records, line in zip(found, batch, strict=True)
    ]


def _candidates(doc: Doc) -> list[Record]:
    return [
        {
            "kind": paraphrase.kind,
            "rule": paraphrase.evidence.get("rule"),
            "text": text_of(doc),
            "paraphrase": paraphrase.apply(),
            "lossy": paraphrase.evidence.get("lossy"),
            **paraphrase.to_json(),
            "lang": doc.lang_,
        }
        for paraphrase in sorted(doc_paraphrases(doc), key=lambda p: (p.span.start, p.kind, p.replacement))
    ]
