"""An open study: its settings, judges, parts and criteria."""

import gc
import hashlib
import json
import secrets
import sqlite3
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, Self

from ..errors import ParaphraseError
from . import database

ROLES = ("first", "second", "third")
AUTHORS = ("person", "model")
DEFAULT_SECOND_SHARE = 0.1
MAX_NAME = 80


class Judge(NamedTuple):
    id: int
    name: str
    by: str
    role: str | None
    seat: int | None


class Part(NamedTuple):
    """The candidates of one kind and language in one task."""

    id: int
    task: str
    lang: str
    kind: str
    description: str
    rules: int | None
    lexicons: dict[str, int]
    name: str  # the kind, with the language where the study has that kind in several


@dataclass
class Criteria:
    criteria: list[str]
    errors: dict[str, str]
    operations: dict[str, str]
    version: int = 1


def now() -> str:
    """Local time with its offset, so that a day of judging is the judges' own day."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def digest(*values: str) -> str:
    return hashlib.blake2b("\0".join(values).encode(), digest_size=8).hexdigest()


@contextmanager
def collector_paused() -> Iterator[None]:
    """A study's rows hold no cycles, and searching them for some takes a quarter of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Study:
    """One SQLite file. Threads may share it, each inside `reading` or `writing`."""

    def __init__(self, path: str | Path, *, _check_content: bool = True) -> None:
        self.path = Path(path)
        self.db = database.open_checked(self.path, _check_content)
        self._lock = threading.RLock()
        self.uid, self.seed, self.second_share = database.settings(self.db, self.path)

    @classmethod
    @contextmanager
    def read_while_checking(cls, path: str | Path) -> Iterator[Self]:
        """Open a study at once. What is read in the block can be trusted only once the block has ended."""
        with cls(path, _check_content=False) as study, ThreadPoolExecutor(1) as pool:
            checked = pool.submit(database.check_content, study.path)
            try:
                yield study
            finally:
                checked.result()  # Damage explains any other error.

    @classmethod
    @contextmanager
    def extend(
        cls, path: str | Path, seed: int | None = None, second_share: float | None = None
    ) -> Iterator[Self]:
        """Open a study for one change, creating it if need be. A change that fails leaves nothing behind."""
        path = Path(path)
        if second_share is not None and not 0 <= second_share <= 1:
            raise ParaphraseError(f"The second judge's share must be from 0 to 1, not {second_share}.")
        new = not path.exists() or (path.is_file() and path.stat().st_size == 0)
        if new:
            path.parent.mkdir(parents=True, exist_ok=True)
            share = DEFAULT_SECOND_SHARE if second_share is None else second_share
            try:
                database.create(path, secrets.token_hex(8), seed or 0, share)
            except sqlite3.Error as error:
                raise database.explain(path, error) from error
        with cls(path) as study:
            try:
                with study.writing(), collector_paused():
                    study._check_settings(seed, second_share)
                    yield study
            except BaseException:
                if new and not study.value("SELECT count(*) FROM sources"):
                    study.close()
                    path.unlink()
                raise

    def _check_settings(self, seed: int | None, second_share: float | None) -> None:
        if seed not in (None, self.seed) or second_share not in (None, self.second_share):
            raise ParaphraseError(
                f"{self.path} was made with --seed {self.seed} --second-share {self.second_share}. "
                "They decide its samples, so they cannot change: leave them out."
            )

    def close(self) -> None:
        database.close(self.db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._lock:
            if self.db.in_transaction:
                yield
                return
            try:
                self.db.execute(begin)
                yield
                self.db.commit()
            except sqlite3.OperationalError as error:
                raise StudyUnavailable(str(database.explain(self.path, error))) from error
            finally:
                self.db.rollback()

    def reading(self) -> Any:
        return self._transaction("BEGIN")

    def writing(self) -> Any:
        """A transaction that is on disk when the block ends, or has changed nothing."""
        return self._transaction("BEGIN IMMEDIATE")

    def rows(self, query: str, *arguments: Any) -> list[Any]:
        return self.db.execute(query, arguments).fetchall()

    def value(self, query: str, *arguments: Any) -> Any:
        row = self.db.execute(query, arguments).fetchone()
        return None if row is None else row[0]

    def insert(self, table: str, *values: Any) -> int:
        cursor = self.db.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(values))})", values)
        return cursor.lastrowid or 0

    def draw(self, key: str) -> float:
        """A number from 0 to 1 that depends on the seed and the key alone, not on order of arrival."""
        return int(digest(str(self.seed), key)[:12], 16) / 16**12

    def judges(self) -> list[Judge]:
        return [Judge(*row) for row in self.rows("SELECT * FROM judges ORDER BY id")]

    def judge(self, name: str) -> Judge | None:
        wanted = _tidy(name).casefold()
        return next((judge for judge in self.judges() if judge.name.casefold() == wanted), None)

    def with_role(self, role: str) -> Judge | None:
        return next((judge for judge in self.judges() if judge.role == role), None)

    def join(self, name: str, by: str = "person") -> Judge:
        """The judge of that name, who is added if new."""
        name = _tidy(name)
        if not 0 < len(name) <= MAX_NAME:
            raise ParaphraseError(f"A judge needs a name of 1 to {MAX_NAME} characters.")
        judge = self.judge(name) or Judge(
            self.insert("judges", None, name, by, None, None), name, by, None, None
        )
        if judge.by != by:
            raise ParaphraseError(
                f"In this study {judge.name} is a {judge.by}, not a {by}. Use another name."
            )
        return judge

    def open_roles(self) -> list[str]:
        return [role for role in ROLES if role == "third" or not self.with_role(role)]

    def idle_roles(self) -> dict[str, Judge]:
        """Roles whose holders have given no verdict, such as someone who only had a look at the page."""
        started = "SELECT 1 FROM progress WHERE judge = ? AND task = 'class'"
        holders = {role: self.with_role(role) for role in ROLES[:2]}
        return {role: one for role, one in holders.items() if one and not self.value(started, one.id)}

    def give_role(self, judge: Judge, role: str | None = None) -> Judge:
        """A judge keeps one role. There is one first judge, one second, and any number of third ones."""
        if judge.role and role not in (None, judge.role):
            raise ParaphraseError(f"{judge.name} is already a {judge.role} judge in this study.")
        if judge.role:
            return judge
        if role in self.idle_roles():
            self.db.execute("UPDATE judges SET role = NULL WHERE role = ?", (role,))
        roles = self.open_roles()
        if role not in (None, *roles):
            raise ParaphraseError(
                f"The role '{role}' is not open in this study. Choose from: {', '.join(roles)}."
            )
        judge = judge._replace(role=role or roles[0])
        self.db.execute("UPDATE judges SET role = ? WHERE id = ?", (judge.role, judge.id))
        return judge

    def give_seat(self, judge: Judge) -> Judge:
        if judge.seat is None:
            judge = judge._replace(seat=self.value("SELECT count(seat) FROM judges"))
            self.db.execute("UPDATE judges SET seat = ? WHERE id = ?", (judge.seat, judge.id))
        return judge

    def parts(self, task: str | None = None) -> dict[int, Part]:
        rows = self.rows("SELECT * FROM parts ORDER BY id")
        languages = Counter((row[1], row[3]) for row in rows)
        return {
            id: Part(
                id, its_task, lang, kind, description, rules, json.loads(lexicons),
                kind if languages[its_task, kind] == 1 else f"{kind}-{lang}",
            )
            for id, its_task, lang, kind, description, rules, lexicons in rows
            if task in (None, its_task)
        }  # fmt: skip

    def criteria(self, part: int) -> Criteria:
        """The criteria now in force."""
        return self.criteria_history(part)[-1]

    def criteria_history(self, part: int) -> Sequence[Criteria]:
        rows = self.rows(
            "SELECT criteria, errors, operations, version FROM criteria WHERE part = ? ORDER BY version", part
        )
        return [Criteria(json.loads(a), json.loads(b), json.loads(c), version) for a, b, c, version in rows]

    def set_criteria(self, part: int, criteria: Criteria, judge: Judge | None = None) -> None:
        """Record a version. It must be the next, so that no judge overwrites a text they have not seen."""
        history = self.criteria_history(part)
        if criteria in history:
            return
        if criteria.version != len(history) + 1:
            raise ParaphraseError(
                f"Another judge has revised these criteria meanwhile, to version {len(history)}. "
                "Copy your changes, and reload the page to see theirs."
            )
        texts = map(to_json, (criteria.criteria, criteria.errors, criteria.operations))
        self.insert("criteria", part, criteria.version, *texts, judge and judge.id, now())


class StudyUnavailable(ParaphraseError):
    """The file is locked, full or out of reach: the same change may succeed later."""


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())
