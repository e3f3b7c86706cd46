import gzip
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from spacy_paraphrase.errors import ParaphraseError
from spacy_paraphrase.judge import Study, statistics
from tests.judge.helpers import Worker, numbered, read_lines, run, stats

#: Written by release 0.1.0. Never write it anew: every later release must open it.
FORMAT_1 = gzip.decompress((Path(__file__).parent / "study-format-1.db.gz").read_bytes())


@pytest.fixture
def db(tmp_path):
    (tmp_path / "study.db").write_bytes(FORMAT_1)
    return tmp_path / "study.db"


def content(db):
    with Study(db) as study:
        return list(study.db.iterdump()), statistics(study)


def test_a_study_of_format_1_opens_whole_and_takes_more_work(db, tmp_path):
    figures = stats(db)
    lvc = figures["classes"]["lvc"]
    table = (
        "source_sentences",
        "candidates",
        "correct",
        "incorrect",
        "examples",
        "set_aside",
        "criteria_version",
    )
    assert [lvc[name] for name in table] == [5, 4, 1, 1, 2, 1, 2]
    assert (lvc["agreement"][0]["agreement"], lvc["coverage"][0]["sentences"]) == (0.5, 1)
    assert figures["substitution"]["total"]["meaning"] == 3
    assert db.read_bytes() == FORMAT_1
    run("export", db, tmp_path / "corpus")
    assert read_lines(tmp_path / "corpus" / "lvc.jsonl")[1]["paraphrase"] == "映画に刺激された。"
    assert len(read_lines(tmp_path / "corpus" / "study" / "history.jsonl")) == 13
    with Study(db) as study:
        Worker(study, "A").save("incorrect")
    assert stats(db)["classes"]["lvc"]["awaiting_first"] == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["corpus", "study.db"]


def test_a_study_cut_short_is_refused(db):
    for size in (0, 10, 100, 4096, *random.Random(0).sample(range(len(FORMAT_1)), 20), len(FORMAT_1) - 1):
        db.write_bytes(FORMAT_1[:size])
        with pytest.raises(ParaphraseError, match=r"damaged|not a study"):
            Study(db)


def test_an_altered_study_is_refused_or_says_the_same(db):
    expected, chance, refused = content(db), random.Random(0), 0
    for position in chance.sample([at for at, byte in enumerate(FORMAT_1) if byte], 250):
        altered = bytearray(FORMAT_1)
        altered[position] ^= 1 << chance.randrange(8)
        db.write_bytes(altered)
        try:
            assert content(db) == expected
        except ParaphraseError:
            refused += 1
    assert refused > 150


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("UPDATE judgements SET verdict = 'correct'", "judgements does not match its checksum"),
        ("DELETE FROM items", "items does not match its checksum"),
        ("DELETE FROM study", "damaged"),
        ("DELETE FROM disputes", "disputes does not match its checksum"),
        ("CREATE TRIGGER t AFTER INSERT ON judgements BEGIN DELETE FROM items; END", "not those of a study"),
        ("DROP TABLE study; CREATE VIEW study AS SELECT 'a', 1, 0.5", "not those of a study"),
        ("PRAGMA user_version = 2", "has format 2"),
        ("PRAGMA application_id = 0", "is not a study"),
    ],
)
def test_a_study_changed_by_another_program_is_refused(db, statement, message):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(statement)
    for read in (Study, stats):
        with pytest.raises(ParaphraseError, match=message):
            read(db)


def test_sqlites_own_backup_and_vacuum_keep_a_study_valid(db, tmp_path):
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("VACUUM INTO ?", (str(tmp_path / "backup.db"),))
    assert stats(tmp_path / "backup.db")["classes"] == stats(db)["classes"]


def test_a_missing_study_is_not_created_by_reading(tmp_path):
    with pytest.raises(ParaphraseError, match="no study at"):
        run("stats", tmp_path / "absent.db")
    assert not list(tmp_path.iterdir())


def test_every_block_of_a_large_study_is_checked(make_study):
    study = make_study(numbered(4200))
    assert stats(study.path)["candidates"] == 4200
    with closing(sqlite3.connect(study.path)) as connection:
        connection.executescript("UPDATE items SET score = 1 WHERE id = 4200")
    with pytest.raises(ParaphraseError, match="items does not match"):
        stats(study.path)
