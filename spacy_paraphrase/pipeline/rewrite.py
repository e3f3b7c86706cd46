"""Docs with paraphrases made, and their annotations carried over."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans

from ..edit import text_of
from ..edit.alignment import Alignment, Change, Range
from ..edit.carry import carry, labels
from ..edit.choice import Selection, check_counts, distinct_rewritings
from ..errors import ParaphraseError
from ..lang import get_language
from .load import paraphrasers, required_paraphrasers
from .paraphrase import Paraphrase, doc_paraphrases, proposal_groups


def rewrite(nlp: Language, doc: Doc, paraphrases: Iterable[Paraphrase], *, resolve: bool = False) -> Doc:
    """A new Doc with the paraphrases made. Overlapping ones are refused; with `resolve`, the best is made."""
    _check_doc(doc)
    selection = Selection(get_language(nlp.lang or "xx"), text_of(doc))
    for paraphrase in sorted(paraphrases, key=lambda found: -found.score):
        if text_of(paraphrase.span.doc) != selection.text:
            raise ParaphraseError(f"{paraphrase} was proposed for another text.")
        if not selection.add(paraphrase.change) and not resolve:
            raise ParaphraseError(
                f"{paraphrase} overlaps another of the paraphrases. Pass one for each place, "
                "or resolve=True to make the best of those that overlap."
            )
    return _rewritten(nlp, doc, Alignment(selection.text, selection.changes))


def variants(
    nlp: Language, doc: Doc, n: int = 5, seed: int = 0, *, max_edits: int | None = None
) -> list[Doc]:
    """Up to `n` distinct rewritten Docs, each with all the labels of `doc`.

    A Doc that has no proposals yet is analysed by `nlp` first, and is itself left as it is.
    """
    _check_doc(doc)
    check_counts(n, max_edits)
    changes = [paraphrase.change for paraphrase in doc_paraphrases(doc)]
    if not changes and (paraphrasers(nlp) or not proposal_groups(doc)):
        (changes,) = propose(nlp, [doc])
    return sample_variants(nlp, doc, changes, n, seed, max_edits)


def _check_doc(doc: object) -> None:
    if not isinstance(doc, Doc):
        raise ParaphraseError(f"Expected a Doc, not a {type(doc).__name__}. Pass nlp(text) or span.as_doc().")


def propose(nlp: Language, docs: Sequence[Doc]) -> Iterator[list[Change]]:
    """What the pipeline proposes for the text of each Doc, with the Doc's own entities protected."""
    components = required_paraphrasers(nlp)
    analysed = nlp.pipe(
        with_entities(nlp, text_of(doc), [(span.start_char, span.end_char) for span in doc.ents])
        for doc in docs
        if not _is_analysed(nlp, doc)
    )
    for doc in docs:
        if _is_analysed(nlp, doc):
            copy = doc.copy()
            for component in components:
                component(copy)
        else:
            copy = next(analysed)
        yield [paraphrase.change for paraphrase in doc_paraphrases(copy)]


def with_entities(nlp: Language, text: str, entities: Iterable[Range]) -> Doc:
    """A Doc in which these characters are entities, and a recogniser may find more."""
    check_length(nlp, text)
    doc = nlp.make_doc(text)
    spans = (doc.char_span(start, end, "MISC", alignment_mode="expand") for start, end in entities)
    doc.set_ents(filter_spans(span for span in spans if span), default="missing")
    return doc


def check_length(nlp: Language, text: str) -> None:
    if len(text) > nlp.max_length:
        raise ParaphraseError(
            f"A text of {len(text):,} characters is over the limit of {nlp.max_length:,}. Split it."
        )


def sample_variants(
    nlp: Language, doc: Doc, changes: Sequence[Change], n: int, seed: int, max_edits: int | None = None
) -> list[Doc]:
    extents = [(span.start_char, span.end_char) for span in labels(doc, proposal_groups(doc))]
    language = get_language(nlp.lang or "xx")
    changes = _sparing_entities(doc, changes)
    alignments = distinct_rewritings(language, text_of(doc), changes, extents, n, seed, max_edits)
    rewritten = (_rewritten(nlp, doc, alignment) for alignment in alignments)
    # The tokeniser may still join a label's edge to its neighbour.
    return list(islice((new for new in rewritten if len(list(labels(new, ()))) == len(extents)), n))


def _sparing_entities(doc: Doc, changes: Sequence[Change]) -> list[Change]:
    """Entities can have been set after the proposals were made."""
    text, entities = text_of(doc), [(span.start_char, span.end_char) for span in doc.ents]
    kept = []
    for change in changes:
        start, end = change.reach
        first = bisect_right(entities, start, key=lambda entity: entity[1])
        last = bisect_left(entities, end, key=lambda entity: entity[0])
        alignment = Alignment(text, [change]) if first < last else None
        if alignment is None or all(alignment.keeps(*entity) for entity in entities[first:last]):
            kept.append(change)
    return kept


def _is_analysed(nlp: Language, doc: Doc) -> bool:
    """Whether the pipeline has nothing to add. A treebank has parses, but no entities to protect."""
    finds_entities = any("doc.ents" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)
    return (doc.has_annotation("ENT_IOB") or not finds_entities) and all(
        doc.has_annotation(name, require_complete=True) for name in ("DEP", "TAG", "POS", "LEMMA")
    )


def _rewritten(nlp: Language, doc: Doc, alignment: Alignment) -> Doc:
    new = nlp.make_doc(alignment.new)
    carry(doc, new, alignment, proposal_groups(doc))
    return new
