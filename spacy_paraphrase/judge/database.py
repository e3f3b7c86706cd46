"""The SQLite file of a study: creating it, and refusing one that is foreign, newer, damaged or altered."""

import math
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from ..errors import ParaphraseError

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"sPjd")
SCHEMA = Path(__file__).with_name("schema.sql")
BUSY_SECONDS = 20


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    connection.create_function("crc", 1, zlib.crc32, deterministic=True)
    for pragma in (
        "trusted_schema = OFF",
        "cell_size_check = ON",
        "synchronous = FULL",
        "cache_size = -65536",
        "temp_store = MEMORY",
    ):
        connection.execute(f"PRAGMA {pragma}")
    return connection


def create(path: Path, uid: str, seed: int, second_share: float) -> None:
    with closing(connect(path)) as connection:
        connection.executescript(
            f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
            + SCHEMA.read_text("utf-8")
        )
        connection.executemany("INSERT INTO checksums VALUES (?, 0)", [(table,) for table in _columns()])
        _keep_checksums(connection)
        connection.execute("INSERT INTO study VALUES (?, ?, ?)", (uid, seed, second_share))
        connection.execute("COMMIT")


def open_checked(path: Path, content: bool = True) -> sqlite3.Connection:
    """Without `content`, the file is safe to read, and `check_content` is left to the caller."""
    if path.is_dir():
        raise ParaphraseError(f"{path} is a folder, and a study is one file, such as {path / 'study.db'}.")
    if not path.is_file():
        raise ParaphraseError(f"There is no study at {path}. `judge add` makes one.")
    try:
        _check_form(path)
        if content:
            check_content(path)
        connection = connect(path)
        # No write-ahead log, so that the one file holds every committed judgement, even after a kill.
        # Reusing the journal makes a commit durable with the fewest waits for the disk.
        connection.execute("PRAGMA journal_mode = PERSIST")
        _keep_checksums(connection)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise explain(path, error) from error
    return connection


def settings(connection: sqlite3.Connection, path: Path) -> tuple[str, int, float]:
    try:
        row = connection.execute("SELECT * FROM study").fetchone()
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise explain(path, error) from error
    if row is None:
        raise _damaged(path, "it has no settings")
    return row


def close(connection: sqlite3.Connection) -> None:
    with suppress(sqlite3.Error):
        # This removes the journal, unless another program needs it.
        connection.execute("PRAGMA journal_mode = DELETE")
    connection.close()


def explain(path: Path, error: Exception) -> ParaphraseError:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_BUSY"):
        return ParaphraseError(
            f"Another program is writing to the study {path}. Try again when it has finished."
        )
    if name.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR")):
        return ParaphraseError(f"Cannot use the study {path}: {error}.")
    if name == "SQLITE_NOTADB":
        return _foreign(path)
    return _damaged(path, str(error))


def _foreign(path: Path) -> ParaphraseError:
    return ParaphraseError(
        f"{path} is not a study. A study is the SQLite file that `judge add STUDY FILE` makes."
    )


def _damaged(path: Path, cause: str) -> ParaphraseError:
    return ParaphraseError(f"The study {path} is damaged, or was changed by another program: {cause}.")


def _check_form(path: Path) -> None:
    with closing(connect(path)) as connection:
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise _foreign(path)
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version != FORMAT_VERSION:
            raise ParaphraseError(
                f"The study {path} has format {version}, and this release of spacy-paraphrase reads format "
                f"{FORMAT_VERSION}. Open it with a later release."
            )
        if path.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0]:
            raise _damaged(path, "it ends in the middle of a page")
        # Before any table is read: a view, trigger or virtual table from a stranger would run as we read.
        if _statements(connection) != _statements(_blank()):
            raise _damaged(path, "its tables are not those of a study")


def check_content(path: Path) -> None:
    """Read all of a study whose form has been checked. Other threads can run meanwhile."""
    try:
        _check_rows(path)
        _check_structure(path)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise explain(path, error) from error


def _check_structure(path: Path) -> None:
    with closing(connect(path)) as connection:
        problem = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if problem != "ok":
        raise _damaged(path, problem.splitlines()[-1])


def _check_rows(path: Path) -> None:
    with closing(connect(path)) as connection:
        connection.execute("BEGIN")
        recorded = dict(connection.execute("SELECT name, value FROM checksums"))
        for table in _columns():
            if sum(map(zlib.crc32, _encoded_rows(connection, table))) != recorded.get(table):
                raise _damaged(path, f"the table {table} does not match its checksum")


def _encoded_rows(connection: sqlite3.Connection, table: str) -> Iterator[bytes]:
    """In blocks, as each row that is fetched on its own waits for Python's lock."""
    lines = f"CAST(group_concat({_encoded(table, 'block')}, char(10)) AS BLOB)"
    if _columns()[table][0][0] != "id":
        yield from (
            connection.execute(f"SELECT {lines} FROM {table} AS block").fetchone()[0] or b""
        ).splitlines()
        return
    query = (
        f"SELECT max(id), {lines} FROM (SELECT * FROM {table} WHERE id > ? ORDER BY id LIMIT 4096) AS block"
    )
    done = -math.inf
    while True:
        last, block = connection.execute(query, (done,)).fetchone()
        if last is None or last <= done:  # A damaged table can give the same rows again.
            return
        yield from block.splitlines()
        done = last


def _keep_checksums(connection: sqlite3.Connection) -> None:
    """A table's checksum is the sum of its rows', which triggers of this connection alone keep up to date."""
    for table in _columns():
        new, old = (f"crc(CAST({_encoded(table, row)} AS BLOB))" for row in ("new", "old"))
        for event, change in (("INSERT", f"+ {new}"), ("UPDATE", f"+ {new} - {old}")):
            connection.execute(
                f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON main.{table} BEGIN"
                f" UPDATE checksums SET value = value {change} WHERE name = '{table}'; END"
            )


def _encoded(table: str, row: str) -> str:
    values = []
    for name, kind in _columns()[table]:
        value = f'{row}."{name}"'
        whole = f"CAST({value} AS INTEGER)"
        # Releases of SQLite print real numbers differently, so a real goes in as two integers.
        values += [whole, f"CAST(({value} - {whole}) * {2**62} AS INTEGER)"] if kind == "REAL" else [value]
    return f"json_array({', '.join(values)})"


@cache
def _blank() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    connection.executescript(SCHEMA.read_text("utf-8"))
    return connection


@cache
def _columns() -> dict[str, list[tuple[str, str]]]:
    tables = [name for kind, name, *_ in _statements(_blank()) if kind == "table" and name != "checksums"]
    return {
        table: _blank().execute("SELECT name, type FROM pragma_table_info(?)", (table,)).fetchall()
        for table in tables
    }


def _statements(connection: sqlite3.Connection) -> list[tuple[str, ...]]:
    return connection.execute("SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY name").fetchall()
