"""Variants of a whole file of training data."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import srsly
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from tqdm import tqdm

from ..edit import text_of
from ..edit.alignment import Change, Range
from ..edit.choice import check_counts, distinct_rewritings
from ..errors import ParaphraseError
from ..files import TABLES, atomic_path, error_at, open_output, read_docs, read_records, suffix_of, text_files
from ..lang import get_language
from .batches import batched, map_batches, packed, unpacked
from .paraphrase import proposal_groups
from .records import Record, mentions_of, record_to_doc, rewritten_record, spans_of
from .rewrite import propose, sample_variants, with_entities


class _Batch(NamedTuple):
    file: Path
    originals: bytes | list[tuple[int, Record]]  # packed Docs, or records with their lines


@dataclass
class Augmentation:
    nlp: Language
    n: int = 1
    seed: int = 0
    max_edits: int | None = None
    keep_originals: bool = False

    def run(
        self,
        source: Path,
        target: Path,
        encoding: str = "utf-8",
        inputs: Iterable[Path] = (),
        workers: int | None = None,
    ) -> Counter[str]:
        """Write variants of `source`. Count the texts read, those left unchanged, and the variants.

        Like `source`, the other `inputs` are never replaced.
        """
        check_counts(self.n, self.max_edits)
        if suffix_of(target) in TABLES:
            raise ParaphraseError(
                f"{target}: variants are written as .spacy, .jsonl or .txt, not as a table."
            )
        files = text_files(source)
        if target.resolve().is_relative_to(source.resolve()) and source.is_dir():
            raise ParaphraseError(f"{target} is inside the input folder. Write to another place.")
        as_docs = suffix_of(target) == ".spacy"
        if as_docs and target.suffix.lower() != ".spacy":
            raise ParaphraseError(f"A .spacy file is compressed already. Write to {target.with_suffix('')}.")
        batches = (batch for file in files for batch in self._batches(file, encoding))
        counts: Counter[str] = Counter()
        parts = _counted(
            map_batches(self.nlp, partial(self._part, as_docs), batches, workers), counts, source
        )
        (_write_docs if as_docs else _write_lines)(parts, target, [*files, *inputs])
        return counts

    def _batches(self, file: Path, encoding: str) -> Iterator[_Batch]:
        if suffix_of(file) in TABLES:
            raise ParaphraseError(
                f"{file} is a table, whose labels would be reworded too. Convert it to JSON Lines."
            )
        if suffix_of(file) == ".spacy":
            for docs in batched(read_docs(file, self.nlp.vocab), text_of):
                yield _Batch(file, packed(docs))
        else:
            for records in batched(read_records(file, encoding), lambda numbered: numbered[1]["text"]):
                yield _Batch(file, records)

    def _part(self, as_docs: bool, batch: _Batch) -> tuple[Counter[str], bytes | list[Record]]:
        """A batch's counts, and its part of the output."""
        counts: Counter[str] = Counter()
        items: list[Any] = []
        for original, *found in self._groups(batch, as_docs):
            counts.update(read=1, unchanged=int(not found), variants=len(found))
            items += [original, *found] if self.keep_originals else found
        if not as_docs:
            return counts, [_as_record(item) if isinstance(item, Doc) else item for item in items]
        try:
            return counts, packed(items)
        except OverflowError as error:
            raise ParaphraseError(
                "A .spacy file cannot hold a number of over 64 bits. Write .jsonl."
            ) from error

    def _groups(self, batch: _Batch, as_docs: bool) -> Iterator[list[Doc | Record]]:
        """Each original, followed by its variants."""
        if isinstance(batch.originals, list):
            yield from self._record_groups(batch.file, batch.originals, as_docs)
            return
        docs = list(unpacked(batch.originals).get_docs(self.nlp.vocab))
        for doc, changes in zip(docs, propose(self.nlp, docs), strict=True):
            yield [doc, *sample_variants(self.nlp, doc, changes, self.n, self.seed, self.max_edits)]

    def _record_groups(
        self, file: Path, batch: list[tuple[int, Record]], as_docs: bool
    ) -> Iterator[list[Doc | Record]]:
        docs, extents = [], []
        for line, record in batch:
            with _at(file, line):
                spans = spans_of(record)
                extents.append([span.extent for span in spans])
                kept = [span.extent for span in spans if span.field != "sents"]
                docs.append(with_entities(self.nlp, record["text"], [*kept, *mentions_of(record)]))
        for (line, record), labels, changes in zip(batch, extents, propose(self.nlp, docs), strict=True):
            found = self._rewritten(record, labels, changes)
            with _at(file, line):
                if as_docs:
                    yield [record_to_doc(self.nlp, record), *islice(self._as_docs(found), self.n)]
                else:
                    yield [record, *islice(found, self.n)]

    def _rewritten(self, record: Record, labels: list[Range], changes: list[Change]) -> Iterator[Record]:
        language, text = get_language(self.nlp.lang or "xx"), record["text"]
        for new in distinct_rewritings(language, text, changes, labels, self.n, self.seed, self.max_edits):
            if all(new.follow(*label) for label in labels):
                yield rewritten_record(record, new)

    def _as_docs(self, records: Iterable[Record]) -> Iterator[Doc]:
        for record in records:
            with suppress(ParaphraseError):  # The tokeniser has joined a label's edge to a new word.
                yield record_to_doc(self.nlp, record)


@contextmanager
def _at(file: Path, line: int) -> Iterator[None]:
    try:
        yield
    except ParaphraseError as error:
        raise error_at(file, line, str(error)) from error


def _counted(
    results: Iterable[tuple[Counter[str], Any]], counts: Counter[str], source: Path
) -> Iterator[Any]:
    with tqdm(unit=" texts", disable=None, leave=False) as progress:
        for more, part in results:
            counts.update(more)
            progress.update(more["read"])
            yield part
    if not counts:
        raise ParaphraseError(f"{source} holds no text.")


def _write_docs(parts: Iterable[bytes], target: Path, inputs: list[Path]) -> None:
    with atomic_path(target, inputs) as draft:
        docs = DocBin(store_user_data=True)
        for part in parts:
            docs.merge(unpacked(part))
        docs.to_disk(draft)


def _write_lines(parts: Iterable[list[Record]], target: Path, inputs: list[Path]) -> None:
    with open_output(target, inputs) as file:
        for record in chain.from_iterable(parts):
            if suffix_of(target) != ".txt":
                print(json.dumps(record, ensure_ascii=False), file=file)
            elif len(record) == 1 and not re.search("[\r\n]", record["text"]):
                print(record["text"], file=file)
            else:
                raise ParaphraseError(
                    f"{target} could not hold the labels or line breaks. Write .jsonl or .spacy."
                )


def _as_record(doc: Doc) -> Record:
    """`Doc.to_json` with the user's own fields, and without proposals or tokens that say nothing."""
    record = doc.to_json()
    for name in proposal_groups(doc):
        record["spans"].pop(name, None)
    if not record.get("spans"):
        record.pop("spans", None)
    if all(token.keys() <= {"id", "start", "end"} for token in record["tokens"]):
        del record["tokens"]
    fields = {
        key: value for key, value in doc.user_data.items() if isinstance(key, str) and key not in record
    }
    return record | {key: value for key, value in fields.items() if srsly.is_json_serializable(value)}
