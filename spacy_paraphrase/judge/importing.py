"""Putting a file of labels into a study."""

import secrets
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from ..errors import ParaphraseError
from .intake import Intake, Split, load_items
from .judgements import Action, Judgement, drop_unchanged, record, standing
from .labels import COLUMNS, is_labelled, parse_label, with_texts
from .records import Item, identifier, integer, located, number, parse_item, string
from .sheets import Record, read_sheet
from .study import AUTHORS, Judge, Study, now

#: Starts the uid of a judgement that was not given in the page.
IMPORTED = "import:"


@dataclass
class Defaults:
    """What the rows of a file do not say themselves."""

    judge: str = ""
    by: str = ""
    role: str | None = None
    lang: str = "en"


def import_labels(
    intake: Intake, path: Path, defaults: Defaults, corpora: Path | None = None, encoding: str = "utf-8"
) -> Counter[str]:
    """Record each row as a judgement, adding the candidates that the study lacks."""
    every = list(read_sheet(path, COLUMNS, encoding))
    rows = [(line, row) for line, row in every if is_labelled(row)]
    if not rows:
        raise ParaphraseError(f"{path} has no labels: no row has a verdict, or grammaticality and meaning.")
    candidates = _Candidates(intake, defaults.lang)
    unknown = [(line, row) for line, row in rows if corpora or identifier(row) not in candidates.named]
    completed = dict(with_texts(path, unknown, corpora, encoding))
    judged = []
    for line, row in rows:
        with located(path, line):
            judgement = parse_label(row)
            judgement.item = candidates.find(completed.get(line, row), _task(judgement))
            if "revisions" in judgement.details:
                drop_unchanged(judgement, candidates.item(judgement.item))
            judged.append((line, row, judgement))
    intake.deal(Split())
    actions = _actions(intake.study, path, judged, defaults)
    counts = Counter(unlabelled=len(every) - len(rows), repeated=len(rows) - len(actions))
    touched = {unit for (unit,) in intake.study.rows("SELECT DISTINCT unit FROM judgements")}
    counts.update(_store(intake.study, judge, action, action.unit in touched) for judge, action in actions)
    return counts


class _Candidates:
    """Finds the candidate that a row is about."""

    def __init__(self, intake: Intake, lang: str) -> None:
        self.intake, self.study, self.lang = intake, intake.study, lang
        self.named: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for name, id, task in self.study.rows(
            "SELECT name, items.id, task FROM items JOIN parts ON parts.id = part"
        ):
            self.named[name].append((id, task))

    def item(self, id: int) -> Item:
        return load_items(self.study, "items.id = ?", id)[id]

    def find(self, row: Record, task: str) -> int:
        name, text = identifier(row), string(row, "text")
        named = [id for id, its_task in self.named.get(name, ()) if its_task == task]
        # Ids such as 1, 2, 3 recur from file to file, so the rest of the row has to agree.
        if len(agreeing := [id for id in named if self._agrees(row, id)]) == 1:
            return agreeing[0]
        if text and not string(row, "kind") and (same := self._by_wording(row, task)):
            return same
        if named and not agreeing and not (text and string(row, "kind")):
            raise ParaphraseError(
                f"the study's candidate {name} has another text or paraphrase than this row"
            )
        if text or not name:
            return self.intake.add(parse_item(row, self.lang), task)
        if named:
            raise ParaphraseError(
                f"several candidates have the id {name}: give the row its text and paraphrase"
            )
        if name in self.named:
            wanted = "a verdict" if task == "substitution" else "grammaticality and meaning"
            raise ParaphraseError(f"the candidate {name} takes {wanted}")
        raise ParaphraseError(f"the study has no candidate with the id {name}")

    def _agrees(self, row: Record, id: int) -> bool:
        given = {name: string(row, name) for name in ("text", "paraphrase", "system")}
        if not given["paraphrase"] and given["text"] and (row.get("edits") or row.get("replacement")):
            given["paraphrase"] = parse_item({**row, "kind": "any"}, self.lang).paraphrase
        if not any(given.values()):
            return True
        item = self.item(id)
        return all(not value or _plain(value) == _plain(getattr(item, name)) for name, value in given.items())

    def _by_wording(self, row: Record, task: str) -> int | None:
        """A spreadsheet turns an id such as 1234e56 into a number, but keeps the sentences."""
        found = self._wordings.get((task, _plain(row["text"]), _plain(string(row, "paraphrase"))), ())
        return found[0] if len(found) == 1 else None

    @cached_property
    def _wordings(self) -> dict[tuple[str, str, str], list[int]]:
        wordings = defaultdict(list)
        for task in ("class", "substitution"):
            for id, item in load_items(self.study, "task = ?", task).items():
                wordings[task, _plain(item.text), _plain(item.paraphrase)].append(id)
        return wordings


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _task(judgement: Judgement) -> str:
    return "class" if judgement.verdict else "substitution"


def _actions(
    study: Study, path: Path, judged: Sequence[tuple[int, Record, Judgement]], defaults: Defaults
) -> list[tuple[Judge, Action]]:
    """Each judge's last label on each candidate."""
    places = {id: (part, panel) for id, part, panel in study.rows("SELECT id, part, panel FROM items")}
    judges: dict[tuple[str, ...], Judge] = {}
    actions = {}
    for line, row, judgement in judged:
        with located(path, line):
            who = (*(string(row, name).strip() for name in ("judge", "by", "role")), _task(judgement))
            judge = judges[who] = judges.get(who) or _judge(study, defaults, *who)
            action = _action(row, judgement, *places[judgement.item])
            actions[judge.id, action.task, judgement.item] = judge, action
    return list(actions.values())


def _judge(study: Study, defaults: Defaults, name: str, by: str, role: str, task: str) -> Judge:
    name, by = name or defaults.judge, (by or defaults.by).lower()
    if not name:
        raise ParaphraseError("the label has no judge: add a column 'judge', or pass --judge NAME")
    if by not in AUTHORS:
        raise ParaphraseError(
            "say whether a person or a model gave the label: put person or model in 'by', or pass --by"
        )
    judge = study.join(name, by)
    return study.give_role(judge, defaults.role or role.lower() or None) if task == "class" else judge


def _action(row: Record, judgement: Judgement, part: int, panel: int) -> Action:
    seconds, at = max(number(row, "seconds") or 0.0, 0.0), _time(row)
    uid = f"{IMPORTED}{secrets.token_hex(8)}"
    if _task(judgement) == "substitution":
        return Action(uid, "substitution", 0, panel, [judgement], None, seconds, at)
    task = "discussion" if string(row, "task") == "discussion" else "class"
    return Action(uid, task, part, judgement.item or 0, [judgement], integer(row, "criteria"), seconds, at)


def _time(row: Record) -> str:
    given = string(row, "at").strip()
    try:
        return datetime.fromisoformat(given).isoformat(timespec="seconds") if given else now()
    except ValueError:
        raise ParaphraseError(f"'at' must be a time such as 2027-01-31T09:30:00, not {given!r:.60}") from None


def _store(study: Study, judge: Judge, action: Action, was_judged: bool) -> str:
    (judgement,) = action.judgements
    before = standing(study, judge, action.task, action.unit).get(judgement.item) if was_judged else None
    if before == judgement:
        return "known"
    record(study, judge, action)
    return "changed" if before else "new"
