"""What `suggest` and `expand` print for a stream of texts."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

from spacy.language import Language
from spacy.tokens import Doc

from ..edit import text_of
from ..files import spreadsheet_safe
from .batches import batched, from_docs, map_batches
from .expand import expand
from .paraphrase import doc_paraphrases
from .render import terminal_lines


def in_order(
    nlp: Language,
    work: Callable[[list[str]], list[str]],
    texts: Iterable[str],
    workers: int | None,
    typed: bool,
) -> Iterator[str]:
    """All that `work` gives. A text that is `typed` is answered before the next is read."""
    if typed:
        return chain.from_iterable(work([text]) for text in texts)
    return chain.from_iterable(map_batches(nlp, work, batched(texts), workers))


def suggestions(nlp: Language, as_json: bool, evidence: bool, texts: list[str]) -> list[str]:
    return from_docs(nlp, _as_json if as_json else partial(_for_terminal, evidence), texts)


def _as_json(doc: Doc) -> str:
    paraphrases = [paraphrase.to_json() for paraphrase in doc_paraphrases(doc)]
    return json.dumps(
        {"text": text_of(doc), "lang": doc.lang_, "paraphrases": paraphrases}, ensure_ascii=False
    )


def _for_terminal(evidence: bool, doc: Doc) -> str:
    return "\n".join(terminal_lines(doc, evidence))


def expansion_lines(nlp: Language, n: int, min_score: float, as_json: bool, queries: list[str]) -> list[str]:
    with nlp.memory_zone():
        found = [(query, expand(nlp, query, n, min_score)) for query in queries]
    if as_json:
        records = ({"text": query, "expansions": [one._asdict() for one in all_]} for query, all_ in found)
        return [json.dumps(record, ensure_ascii=False) for record in records]
    return [f"{_cell(query)}\t{_cell(text)}\t{score:.2f}" for query, all_ in found for text, score in all_]


def _cell(text: str) -> str:
    return spreadsheet_safe(" ".join(text.split()))
