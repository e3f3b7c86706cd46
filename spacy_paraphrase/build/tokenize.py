"""Step 1: read corpora, and turn them into rows of word ids."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from ..batching import by_size
from ..collection.tables import Ragged
from ..errors import ParaphraseError
from ..files import BLANKED, Bitext, read_bitext, read_texts
from ..lang import get_language, word_key
from .accounts import account, sift, total
from .arrays import keep_values
from .settings import CorpusSettings
from .shards import Parts, Shard, Stream
from .sources import File
from .splitter import as_block, split_block
from .vocabulary import Vocabulary
from .workspace import Tasks

SIDES = ("left", "right")
BLOCK_CHARACTERS = 8_000_000
MAX_TOKENS = 2**31 - 1  # positions are int32
_LINES_NAMED = 20


@dataclass(frozen=True)
class Corpus:
    """A bitext, with two languages, or monolingual text, with one."""

    langs: tuple[str, ...]
    files: tuple[File, ...]
    encoding: str = "utf-8"
    limit: int | None = None
    #: The second language is only a pivot, so its tokens need not be a Doc's.
    is_pivoted: bool = False

    @property
    def name(self) -> str:
        return ",".join(file.path.name for file in self.files)


def tokenize(tasks: Tasks, corpora: Sequence[Corpus], settings: CorpusSettings, keep_chunks: bool) -> Shard:
    """Pool corpora of the same languages.

    For each side the result has its rows ("left", "right"), with ids by falling frequency, and its
    "_words", "_counts" and "_spellings". A skipped line is an empty row, so rows count like lines.
    With `keep_chunks` there are also "_chunks", to carry over alignments of the text between spaces.
    """
    langs = corpora[0].langs
    tokenizers = [get_language(lang).tokenizer_info() for lang in langs]
    texts = tasks.map("reading", _read, [(corpus,) for corpus in corpora])
    jobs = [
        (text, block, tokenizers, settings, keep_chunks)
        for text in texts
        for block in range(len(text["sizes"]))
    ]
    blocks = iter(tasks.map("tokenising", _split, jobs))
    by_corpus = [list(islice(blocks, len(text["sizes"]))) for text in texts]
    accounts = [_account(*parts) for parts in zip(corpora, texts, by_corpus, strict=True)]
    return tasks.run("pooling", _pool, by_corpus, len(langs), keep_chunks, accounts)


def _read(corpus: Corpus) -> Iterator[tuple[str, Any]]:
    skipped: Counter[str] = Counter()
    paths = tuple(file.path for file in corpus.files)
    records: Iterator[tuple[str, ...]]
    if len(corpus.langs) == 2:
        records = read_bitext(Bitext(corpus.langs[1], paths), corpus.langs[0], corpus.encoding, skipped)
    else:
        records = zip(read_texts(paths[0], corpus.encoding, skipped))
    sizes: list[int] = []
    wanted = islice(records, corpus.limit)
    for block in by_size(wanted, lambda record: len(record[0]) + len(record[-1]), 2 * BLOCK_CHARACTERS):
        for side, lines in zip(SIDES, zip(*block, strict=True), strict=False):
            yield f"{side}-{len(sizes)}", np.frombuffer(as_block(lines).encode(), np.uint8)
        sizes.append(len(block))
    yield from {
        "sizes": sizes,
        "dropped": skipped,
        "langs": corpus.langs,
        "is_pivoted": corpus.is_pivoted,
    }.items()


def _split(
    text: Shard, block: int, tokenizers: list[dict[str, str]], settings: CorpusSettings, keep_chunks: bool
) -> Parts:
    """`tokenizers` is here so that another tokeniser version makes another task."""
    sides = {
        side: split_block(
            text[f"{side}-{block}"].tobytes().decode(),
            lang,
            settings.pretokenized,
            keep_chunks,
            side == "right" and text["is_pivoted"],
        )
        for side, lang in zip(SIDES, text["langs"], strict=False)
    }
    lengths = np.array([tokens.lines.lengths for tokens in sides.values()])
    empty = lengths.min(axis=0) == 0
    too_long = ~empty & (lengths.max(axis=0) > settings.max_sentence_length) & (len(sides) == 2)
    dropped: Counter[str] = Counter()
    keep = sift(len(empty), dropped, {"empty": empty, "too long": too_long})
    parts = {"dropped": dropped, "kept": int(keep.sum()), "too_long": np.flatnonzero(too_long)}
    for side, tokens in sides.items():
        lines = keep_values(tokens.lines, np.repeat(keep, tokens.lines.lengths))
        counts = np.bincount(lines.values, minlength=len(tokens.forms))
        first = np.bincount(lines.values[lines.offsets[:-1][keep]], minlength=len(counts))
        parts |= {side: lines, f"{side}_forms": tokens.forms, f"{side}_counts": np.array([counts, first])}
        if keep_chunks:
            parts[f"{side}_chunks"] = tokens.chunk_sizes
    return parts


def _account(corpus: Corpus, text: Shard, blocks: list[Shard]) -> dict[str, Any]:
    kept, dropped = sum(block["kept"] for block in blocks), total([text, *blocks])
    if len(corpus.langs) == 2:  # the reader left these lines empty, and has counted them
        dropped["empty"] -= sum(text["dropped"].get(reason, 0) for reason in BLANKED)
    if not kept:
        causes = ", ".join(f"{reason}: {count}" for reason, count in dropped.items() if count)
        skipped = f" Lines skipped: {causes}." if causes else ""
        raise ParaphraseError(f"The corpus {corpus.name} is empty: it has no usable line.{skipped}")
    starts = np.cumsum([1, *text["sizes"]])
    too_long = np.concatenate(
        [block["too_long"] + start for block, start in zip(blocks, starts, strict=False)]
    )
    return account(
        "tokenize",
        "sentence pairs" if len(corpus.langs) == 2 else "lines",
        kept,
        dropped,
        corpus=corpus.name,
        rows=sum(text["sizes"]),
        tokens=[sum(len(block[side].values) for block in blocks) for side in SIDES[: len(corpus.langs)]],
        first_too_long=too_long[:_LINES_NAMED].tolist(),
        **({} if len(corpus.files) == 2 else {"numbered_by": "pair"}),
    )


def _pool(
    by_corpus: list[list[Shard]], sides: int, keep_chunks: bool, accounts: list[dict[str, Any]]
) -> Iterator[tuple[str, Any]]:
    blocks = [block for corpus in by_corpus for block in corpus]
    yield "accounts", accounts
    for side in SIDES[:sides]:
        forms = Vocabulary()
        form_ids = [forms.ids(block[f"{side}_forms"]) for block in blocks]
        form_counts = np.zeros((2, len(forms)), np.int64)
        for block, ids in zip(blocks, form_ids, strict=True):
            form_counts[:, ids] += block[f"{side}_counts"]
        words, counts, word_of_form = by_frequency(list(map(word_key, forms)), form_counts[0])
        yield f"{side}_words", words
        yield f"{side}_counts", counts
        inner = (form_counts[0] - form_counts[1]).tolist()
        # A capital at the start of a line says nothing about how a word is spelled.
        yield f"{side}_spellings", {f: n for f, n in zip(forms, inner, strict=True) if n}
        yield side, _joined(blocks, side, [word_of_form[ids] for ids in form_ids])
        if keep_chunks:
            yield f"{side}_chunks", _joined(blocks, f"{side}_chunks", None)


def _joined(blocks: list[Shard], part: str, new_ids: list[np.ndarray] | None) -> Ragged:
    lengths = np.concatenate([block[part].lengths for block in blocks])
    check_size(int(lengths.sum()) + len(lengths))
    values = (b[part].values if new_ids is None else new_ids[i][b[part].values] for i, b in enumerate(blocks))
    return Ragged.from_lengths(Stream(int(lengths.sum()), values), lengths)  # type: ignore[arg-type]


def check_size(tokens: int) -> None:
    if tokens > MAX_TOKENS:
        raise ParaphraseError(f"A language's text has {tokens:,} tokens, and a build takes {MAX_TOKENS:,}.")


def by_frequency(keys: list[str], counts: np.ndarray) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct keys that occur, after the empty word, by falling count; their counts; each key's id."""
    distinct = Vocabulary()
    ids = distinct.ids(keys)
    sums = np.bincount(ids, counts, len(distinct)).astype(np.int64)
    order = np.concatenate([[0], np.argsort(-sums[1:], kind="stable")[: np.count_nonzero(sums[1:])] + 1])
    rank = np.zeros(len(distinct), np.int32)
    rank[order] = np.arange(len(order))
    words = list(distinct)
    return [words[i] for i in order.tolist()], sums[order], rank[ids]
