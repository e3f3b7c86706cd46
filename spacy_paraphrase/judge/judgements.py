"""Recording and undoing judgements, and the 2005 paper's procedure that turns them into an item's status."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import ParaphraseError
from .records import Item, integer, string, structure
from .sheets import Record
from .study import Judge, Study, now, to_json

VERDICTS = ("correct", "incorrect", "deferred")
ASIDE = "aside"
MISSED_BECAUSE = ("pattern", "lexicon", "parse")
#: The 2012 paper's binary classes.
GRAMMATICAL, SAME_MEANING = 4, 3
#: It has one standing record for both judges, where other tasks have one for each.
JOINT_TASK = "discussion"


@dataclass(slots=True)
class Judgement:
    item: int | None = None
    verdict: str | None = None
    grammaticality: int | None = None
    meaning: int | None = None
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(slots=True)
class Action:
    """What a judge saves at once. Saving the same `uid` again changes nothing, so a save can be retried."""

    uid: str
    task: str
    part: int
    unit: int
    judgements: Sequence[Judgement]
    criteria: int | None = None
    seconds: float = 0.0
    at: str = field(default_factory=now)


def record(study: Study, judge: Judge, action: Action) -> None:
    earlier = _history(study, judge, action.task, action.unit)
    if any(row.uid == action.uid for row in earlier):
        return
    live = {row.item: row.id for row in earlier if row.state == "live"}
    for one in action.judgements:
        if one.item in live:
            _set_state(study, live[one.item], "replaced")
        study.insert(
            "judgements", None, action.uid, "live", judge.id, action.task, action.part, action.unit, one.item,
            one.verdict, one.grammaticality, one.meaning, to_json(one.details) if one.details else None,
            action.criteria, action.seconds / len(action.judgements), action.at,
        )  # fmt: skip
    if not live:
        _count(study, judge, action.task, action.part, 1)
    _settle(study, action.task, action.unit)


def undo(study: Study, judge: Judge, task: str, unit: int, uid: str) -> None:
    """Withdraw one of a judge's actions, and let what it replaced stand again. Both stay in the history."""
    history = _history(study, judge, task, unit)
    withdrawn = [row for row in history if (row.uid, row.state, row.judge) == (uid, "live", judge.id)]
    if not withdrawn:
        return
    replaced = {row.item: row.id for row in history if row.state == "replaced"}
    for row in withdrawn:
        _set_state(study, row.id, "undone")
        if row.item in replaced:
            _set_state(study, replaced[row.item], "live")
    if not standing(study, judge, task, unit):
        _count(study, judge, task, withdrawn[0].part, -1)
    _settle(study, task, unit)


def standing(study: Study, judge: Judge, task: str, unit: int) -> dict[int | None, Judgement]:
    """What now stands for a judge on one unit, by item."""
    return {
        row.item: Judgement(row.item, row.verdict, row.grammaticality, row.meaning, load(row.details))
        for row in _history(study, judge, task, unit)
        if row.state == "live"
    }


class _Row(NamedTuple):
    id: int
    uid: str
    state: str
    judge: int
    part: int
    item: int | None
    verdict: str | None
    grammaticality: int | None
    meaning: int | None
    details: str | None


def _history(study: Study, judge: Judge, task: str, unit: int) -> list[_Row]:
    query = (
        f"SELECT {', '.join(_Row._fields)} FROM judgements"
        " WHERE unit = ? AND task = ? AND (judge = ? OR ?) ORDER BY id"
    )
    return list(map(_Row._make, study.rows(query, unit, task, judge.id, task == JOINT_TASK)))


def _count(study: Study, judge: Judge, task: str, part: int, change: int) -> None:
    study.db.execute(
        "INSERT INTO progress VALUES (?, ?, ?, ?)"
        " ON CONFLICT (judge, task, part) DO UPDATE SET done = done + excluded.done",
        (judge.id, task, part, change),
    )


def _set_state(study: Study, judgement: int, state: str) -> None:
    study.db.execute("UPDATE judgements SET state = ? WHERE id = ?", (state, judgement))


def status_of(first: str | None, second: str | None, discussion: str | None, sampled: bool) -> str:
    """Figure 2 of the 2005 paper. A settled item's status is its verdict."""
    if discussion:
        return discussion
    if first is None:
        return "new"
    if ASIDE in (first, second):
        return ASIDE
    if second is None:
        return "checking" if first == "correct" or sampled else first
    return first if first == second else "disputed"


def _settle(study: Study, task: str, item: int) -> None:
    if task not in ("class", "discussion"):
        return
    rows = study.rows(
        "SELECT CASE task WHEN 'class' THEN role ELSE task END, verdict, judgements.id"
        " FROM judgements CROSS JOIN judges ON judges.id = judge WHERE unit = ? AND +state = 'live'"
        " AND (task = 'discussion' OR task = 'class' AND role != 'third')",
        item,
    )
    verdicts = {voice: verdict for voice, verdict, _ in rows}
    sampled = study.value("SELECT draw FROM items WHERE id = ?", item) < study.second_share
    status = status_of(verdicts.get("first"), verdicts.get("second"), verdicts.get("discussion"), sampled)
    last = max((id for *_, id in rows), default=None)
    study.db.execute("UPDATE items SET status = ?, settled_by = ? WHERE id = ?", (status, last, item))


def load(details: str | None) -> dict[str, Any]:
    return json.loads(details) if details else {}


def parse_verdict(given: Record, allowed: Collection[str] = VERDICTS) -> Judgement:
    verdict = string(given, "verdict").strip().lower()
    if verdict not in allowed:
        raise ParaphraseError(f"the verdict must be one of {', '.join(allowed)}, not {verdict!r:.60}")
    errors = _names(given, "errors")
    if errors and verdict == "correct":
        raise ParaphraseError(f"a correct candidate has no error types, but this one has {', '.join(errors)}")
    revisions = [
        {"text": string(revision, "text"), "operations": _names(revision, "operations")}
        for revision in _objects(given, "revisions")
    ]
    if string(given, "revision"):
        revisions.append({"text": given["revision"], "operations": _names(given, "operations")})
    revisions = [revision for revision in revisions if str(revision["text"]).strip()]
    return Judgement(verdict=verdict, details=_details(given, errors=errors, revisions=revisions))


def drop_unchanged(judgement: Judgement, item: Item) -> None:
    """A revision that is the candidate or the source is none, and would enter the corpus as an example."""
    seen = {item.text.strip(), item.paraphrase.strip()}
    changed = [one for one in judgement.details.pop("revisions", ()) if one["text"].strip() not in seen]
    if changed:
        judgement.details["revisions"] = changed


def parse_grades(given: Record) -> Judgement:
    grades = [integer(given, name) for name in ("grammaticality", "meaning")]
    if not all(grade in range(1, 6) for grade in grades):
        raise ParaphraseError(
            f"grammaticality and meaning must both be from 1 to 5, not {grades[0]} and {grades[1]}"
        )
    return Judgement(grammaticality=grades[0], meaning=grades[1], details=_details(given))


def parse_reading(given: Record, candidates: Collection[int]) -> Judgement:
    """Which of a sentence's candidates count as found, and the paraphrases that were missed."""
    found = structure(given, "found", list)
    if not all(isinstance(item, int) and item in candidates for item in found):
        raise ParaphraseError("only a sentence's own candidates can count as found")
    missed = [{name: string(one, name) for name in ("text", "because")} for one in _objects(given, "missed")]
    if not all(one["text"].strip() and one["because"] in MISSED_BECAUSE for one in missed):
        raise ParaphraseError(f"a missed paraphrase needs its text and one of: {', '.join(MISSED_BECAUSE)}")
    return Judgement(details=_details(given, found=sorted(set(found)), missed=missed))


def _details(given: Record, **lists: list[Any]) -> dict[str, Any]:
    details = {**lists, "comment": string(given, "comment").strip()}
    return {name: value for name, value in details.items() if value}


def _names(given: Record, name: str) -> list[str]:
    """A list of names, which a table's cell joins with |."""
    if (value := given.get(name)) is None:
        return []
    values = value.split("|") if isinstance(value, str) else structure(given, name, list)
    names = (string({name: one}, name).strip() for one in values)
    return list(dict.fromkeys(filter(None, names)))


def _objects(given: Record, name: str) -> list[Record]:
    values = structure(given, name, list)
    if not all(isinstance(value, dict) for value in values):
        raise ParaphraseError(f"'{name}' must be a list of objects")
    return values
