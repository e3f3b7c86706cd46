"""Labelled substitutions as the ranker sees them: from the public sets, and from judges."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..collection import Collection
from ..edit import apply_edits
from ..edit.candidate import Candidate
from ..errors import ParaphraseError
from ..files import read_json_lines
from ..judge import Label
from ..propose.protect import Protector
from ..propose.ranker import Ranker
from ..propose.substitute import Substituter, Trial

SWORDS, COINCO = "en_subst_swords.jsonl", "en_subst_coinco.jsonl"
#: The source whose labels are the 2012 paper's test. Scores are calibrated to it.
JUDGED = "judged"


@dataclass
class Example:
    source: str
    doc: Doc
    candidate: Candidate
    odds: float
    features: dict[str, float]
    #: The share of judges who accept it; None if nobody judged it.
    label: float | None
    target: str = ""
    measures: dict[str, dict[str, float]] = field(default_factory=dict)  # by scorer


class Examples:
    """Finds every candidate that the guards let through in labelled texts."""

    def __init__(self, nlp: Language, collection: Collection, ranker: Ranker | None = None) -> None:
        self.nlp, self.lang = nlp, collection.lang
        self._protect = Protector(collection.language)
        self._substituter = Substituter(
            collection.language, collection, min_score=0, max_per_span=100, ranker=ranker
        )

    def _candidates(self, doc: Doc) -> Iterator[tuple[Candidate, Trial]]:
        return self._substituter.explain(doc, self._protect(doc))

    def judged(self, labels: Iterable[Label]) -> list[Example]:
        """An example for each label whose paraphrase the collection gives."""
        verdicts: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
        for label in labels:
            if label.passed is not None:
                verdicts[label.item.text][label.item.paraphrase].append(label.passed)
        return [
            _example(JUDGED, doc, candidate, trial, sum(passed) / len(passed))
            for doc, text in zip(self.nlp.pipe(verdicts), verdicts, strict=True)
            for candidate, trial in self._candidates(doc)
            if (passed := verdicts[text].get(apply_edits(text, candidate.edits)))
        ]

    def swords(self, gold: Path) -> list[Example]:
        records = read_gold(gold / SWORDS)
        examples = []
        for record, doc in zip(records, self.nlp.pipe(record["text"] for record in records), strict=True):
            votes = {lemma.lower(): yes / asked for lemma, yes, asked in record["substitutes"] if asked}
            for place, lemma, candidate, trial in self._lexical(doc):
                if place == (record["start"], record["end"]):
                    examples.append(_example(SWORDS, doc, candidate, trial, votes.get(lemma), record["id"]))
        return examples

    def coinco(self, gold: Path) -> list[Example]:
        """A substitute that nobody proposed counts as a bad one. Sentences that Swords uses are left out."""
        held_out = " ".join(" ".join(record["text"] for record in read_gold(gold / SWORDS)).split())
        records = [one for one in read_gold(gold / COINCO) if " ".join(one["text"].split()) not in held_out]
        examples = []
        for record, doc in zip(records, self.nlp.pipe(record["text"] for record in records), strict=True):
            targets = {(one["start"], one["end"]): dict(one["substitutes"]) for one in record["targets"]}
            for place, lemma, candidate, trial in self._lexical(doc):
                if place in targets:
                    examples.append(
                        _example(COINCO, doc, candidate, trial, min(targets[place].get(lemma, 0) / 2, 1))
                    )
        return examples

    def _lexical(self, doc: Doc) -> Iterator[tuple[tuple[int, int], str, Candidate, Trial]]:
        """Each candidate, with the characters that it changes and the base form of its new words."""
        for candidate, trial in self._candidates(doc):
            edit = candidate.edits[-1]
            yield (edit.start, edit.end), trial.option.change.bases[1], candidate, trial


def read_gold(path: Path) -> list[dict[str, Any]]:
    records = [record for _, record in read_json_lines(path)]
    if not records or not all(isinstance(record, dict) and "text" in record for record in records):
        raise ParaphraseError(f"{path} is no gold set: each line must be a JSON object with a 'text'.")
    return records


def _example(
    source: str, doc: Doc, candidate: Candidate, trial: Trial, label: float | None, target: str = ""
) -> Example:
    return Example(source, doc, candidate, trial.odds, trial.features, label, target)
