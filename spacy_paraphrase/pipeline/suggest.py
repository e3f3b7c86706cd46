"""Proposals for a stream of texts."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from spacy.language import Language
from spacy.tokens import Doc

from ..edit import text_of
from .batches import batched, from_docs, map_batches
from .paraphrase import doc_paraphrases
from .render import terminal_lines


def suggestions(
    nlp: Language, texts: Iterable[str], as_json: bool, evidence: bool, workers: int | None, typed: bool
) -> Iterator[str]:
    """What to print for each text. One that is `typed` is answered before the next is read."""
    work = partial(from_docs, nlp, _as_json if as_json else partial(_for_terminal, evidence))
    if typed:
        return chain.from_iterable(work([text]) for text in texts)
    return chain.from_iterable(map_batches(nlp, work, batched(texts), workers))


def _as_json(doc: Doc) -> str:
    paraphrases = [paraphrase.to_json() for paraphrase in doc_paraphrases(doc)]
    return json.dumps(
        {"text": text_of(doc), "lang": doc.lang_, "paraphrases": paraphrases}, ensure_ascii=False
    )


def _for_terminal(evidence: bool, doc: Doc) -> str:
    return "\n".join(terminal_lines(doc, evidence))
