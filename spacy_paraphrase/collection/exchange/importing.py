"""A table of pairs becomes a collection."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from ...errors import ParaphraseError
from ...lang import Language, get_language, word_key
from ..folder import check_target
from ..tables import KINDS, PAIR, Ragged, Tables
from ..trie import MAX_LENGTH, build_nodes
from ..writer import write_collection
from .formats import READERS, format_name
from .pattern_table import PatternTable
from .records import PatternRecord, Record
from .tokens import Numbers, Splitter, usual_spellings

#: In characters. It keeps a stray paragraph from the tokeniser.
MAX_PHRASE = 1000
#: Few enough records to be freed before they set off the garbage collector.
_BATCH = 250


def import_table(
    file: str | Path, path: str | Path, format: str | None = None, lang: str = "en", encoding: str = "utf-8"
) -> None:
    """Make the collection in `path` from another tool's table, or from one that was exported."""
    file, name = Path(file), format_name(format, Path(file))
    if name is None:
        raise ParaphraseError(f"Say what {file} is with --format: {', '.join(READERS)} or moses.")
    check_target(path)
    language = get_language(lang)
    tokenizer = language.tokenizer_info()
    dropped: Counter[str] = Counter()
    tables = _tables(READERS[name](file, encoding, dropped), language, dropped)
    dropped = +dropped
    kept = len(tables.pairs) or len(tables.patterns)
    if not kept:
        causes = "".join(f" Skipped, {reason}: {count}." for reason, count in dropped.items())
        raise ParaphraseError(f"{file} holds no paraphrase pairs.{causes}")
    step = {
        "step": "import",
        "unit": "pairs" if len(tables.pairs) else "patterns",
        "read": kept + dropped.total(),
        "kept": kept,
        "dropped": dropped,
    }
    info = {
        "inputs": [_describe(file, name)],
        "settings": {"format": name},
        "tokenizer": tokenizer,
        "steps": [step],
    }
    write_collection(path, tables, info)


def _describe(file: Path, format: str) -> dict[str, object]:
    described: dict[str, object] = {"role": format, "name": file.name}
    if file.is_file():
        with open(file, "rb") as stream:
            described |= {
                "bytes": file.stat().st_size,
                "sha256": hashlib.file_digest(stream, "sha256").hexdigest(),
            }
    return described


def _tables(records: Iterable[Record | PatternRecord], language: Language, dropped: Counter[str]) -> Tables:
    splitter, texts = Splitter(language), Numbers()
    patterns = PatternTable(splitter)
    pair_records = _pair_records(records, patterns, dropped)
    batches = iter(lambda: list(islice(pair_records, _BATCH)), [])
    pairs = np.concatenate(
        [np.zeros(0, PAIR), *(_pair_rows(batch, texts, patterns, language) for batch in batches)]
    )
    phrases = splitter.rows(texts)
    del texts
    forms, words = list(splitter.forms), Numbers()
    word_of_form = np.array([words[word_key(form)] for form in forms], np.int32)
    tables = Tables(language.code, list(words), *_distinct(phrases, word_of_form, pairs, dropped))
    tables.patterns, tables.templates, pattern_numbers = patterns.arrays(word_of_form.tolist())
    tables.pairs["pattern"] = np.append(pattern_numbers, -1)[tables.pairs["pattern"]]
    tables.shapes = tuple(splitter.shapes)
    tables.spellings = patterns.spellings(forms) | usual_spellings(forms, phrases)
    return tables


def _pair_records(
    records: Iterable[Record | PatternRecord], patterns: PatternTable, dropped: Counter[str]
) -> Iterator[Record]:
    for record in records:
        if len(record.phrase) > MAX_PHRASE or len(record.paraphrase) > MAX_PHRASE:
            dropped["too long"] += 1
        elif isinstance(record, Record):
            yield record
        else:
            patterns.add(record)


def _pair_rows(
    records: list[Record], texts: Numbers, patterns: PatternTable, language: Language
) -> np.ndarray:
    columns = dict(zip(Record._fields, zip(*records, strict=True), strict=True))
    rows = np.empty(len(records), PAIR)
    for column, side in (("source", "phrase"), ("target", "paraphrase")):
        phrases = columns[side]
        if any(columns[f"{side}_words"]):
            # Someone may have edited the text and left its tokens.
            given = zip(phrases, columns[f"{side}_words"], strict=True)
            phrases = tuple(
                words if all(map(word_key, words)) and language.join(words) == text else text
                for text, words in given
            )
        rows[column] = list(map(texts.__getitem__, phrases))
    for name in ("score", "probability", "inverse", "similarity"):
        rows[name] = columns[name]
    rows["shared"] = np.minimum(columns["shared"], np.iinfo(np.uint16).max)
    rows["kind"], rows["pattern"] = list(map(KINDS.index, columns["kind"])), -1
    if any(columns["pattern"]):
        rows["pattern"] = list(map(patterns.number_for, records))
    return rows


def _distinct(
    phrases: Ragged, word_of_form: np.ndarray, pairs: np.ndarray, dropped: Counter[str]
) -> tuple[Ragged, np.ndarray]:
    """Merge the texts that are one phrase, and keep the best of the pairs that then repeat."""
    lengths = phrases.lengths
    usable = np.flatnonzero((lengths > 0) & (lengths <= MAX_LENGTH))
    nodes = np.full(phrases.size, -1, np.int32)
    nodes[usable] = build_nodes(
        phrases if len(usable) == phrases.size else phrases.take(usable), word_of_form
    ).ends
    source, target = nodes[pairs["source"]], nodes[pairs["target"]]
    whole = (source >= 0) & (target >= 0)
    dropped["empty or too many words"] += int(np.count_nonzero(~whole))
    dropped["same on both sides"] += int(np.count_nonzero(whole & (source == target)))
    candidates = np.flatnonzero(whole & (source != target))
    candidates = candidates[np.argsort(-pairs["score"][candidates], kind="stable")]
    _, best = np.unique(source[candidates].astype(np.int64) << 32 | target[candidates], return_index=True)
    dropped["repeated"] += len(candidates) - len(best)
    pairs = np.take(pairs, candidates[best])
    is_used = np.zeros(nodes.max(initial=0) + 1, bool)
    text_of_node = np.zeros(len(is_used), np.int32)
    text_of_node[nodes[usable]] = usable
    for side in ("source", "target"):
        is_used[nodes[pairs[side]]] = True
    numbers = np.cumsum(is_used, dtype=np.int32) - 1
    for side in ("source", "target"):
        pairs[side] = numbers[nodes[pairs[side]]]
    kept = phrases.take(text_of_node[is_used])
    return Ragged(word_of_form[kept.values], kept.offsets), pairs
