import gzip
import json

import pytest

from spacy_paraphrase.collection import write_collection
from spacy_paraphrase.errors import ParaphraseError
from spacy_paraphrase.judge import Study
from spacy_paraphrase.judge.intake import load_items
from spacy_paraphrase.propose.classes import load_classes
from tests.collection.samples import make_tables
from tests.judge.helpers import Worker, candidate, numbered, panels, run, stats, write_lines

TEXT = "It is a big house."


def test_adding_the_same_candidates_twice_changes_nothing(make_study, tmp_path):
    records = [*numbered(3), *panels(2)]
    sources = write_lines(tmp_path / "texts.jsonl", records)
    study = make_study(records, "--sources", sources)
    Worker(study, "A").save("correct")
    before = study.path.read_bytes()
    again = run(
        "add", study.path, write_lines(tmp_path / "again.jsonl", records[::-1] * 2), "--sources", sources
    )
    assert "Added 0 candidates" in again.stderr
    assert study.path.read_bytes() == before


@pytest.mark.parametrize(
    "change",
    [
        {"paraphrase": "It is an enormous house."},
        {"edits": [[6, 7, "an"], [8, 11, "enormous"]], "start": 8, "end": 11, "replacement": "enormous"},
        {"start": 6, "end": 11, "replacement": "an enormous"},
        {"paraphrases": [{"start": 6, "end": 11, "replacement": "an enormous", "kind": "seed", "score": 1}]},
    ],
)
def test_each_form_of_record_gives_the_same_candidate(make_study, change):
    study = make_study([{"text": TEXT, "kind": "seed", **change}, {"text": "Nothing.", "paraphrases": []}])
    assert [item.paraphrase for item in load_items(study, "1").values()] == ["It is an enormous house."]
    assert Worker(study, "A", view="substitution").show()["content"]["candidates"] == [
        ["It is ", "an enormous", " house."]
    ]


def test_overlapping_phrases_keep_their_own_panels(make_study):
    records = [
        candidate(TEXT, "big", "large", "seed"),
        candidate(TEXT, "big house", "large house", "Seed", lang="en-GB"),
    ]
    assert make_study(records).rows("SELECT count(DISTINCT panel), count(DISTINCT part) FROM items") == [
        (2, 1)
    ]


def test_a_file_as_people_save_it(tmp_path):
    record = candidate("A\u2028cafe\u0301 made a decision.", "made a decision", "decided")
    path = tmp_path / "my candidates.jsonl.gz"
    path.write_bytes(gzip.compress(f"\ufeff\r\n{json.dumps(record, ensure_ascii=False)}".encode()))
    run("add", tmp_path / "a study.db", path)
    with Study(tmp_path / "a study.db") as study:
        assert load_items(study, "1")[1].paraphrase == "A\u2028cafe\u0301 decided."


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ([1], "one record a line"),
        ({"text": TEXT, "paraphrase": "x"}, "no 'kind'"),
        ({"kind": "seed", "paraphrase": "x"}, "no 'text'"),
        ({"text": TEXT, "kind": "seed"}, "no 'paraphrase'"),
        ({"text": TEXT, "paraphrases": ["x"]}, "list of objects"),
        (candidate(TEXT, "big", "large") | {"end": 99}, "not in the text"),
        (candidate("Zoë is big.", "big", "tall") | {"text": "Zoe\u0308 is big."}, "decomposed accents"),
        (candidate(TEXT, "big", "large", score="high"), "'score' must be a number"),
        (candidate(TEXT, "big", "large", line=1e30), "too large"),
        (candidate(TEXT, "big", "large", edits=[[8, 11, "a"], [6, 7, "b"]]), "in order"),
        (candidate(TEXT, "big", "large", edits=[[8, 11, "large"]], paraphrase="Other."), "do not turn"),
    ],
)
def test_a_faulty_record_is_named_and_nothing_is_added(make_study, tmp_path, record, message):
    study = make_study(numbered(1))
    path = write_lines(tmp_path / "faulty.jsonl", [numbered(2)[1], record])
    for db in (study.path, tmp_path / "new.db"):
        with pytest.raises(ParaphraseError, match=f"faulty.jsonl, line 2: .*{message}"):
            run("add", db, path)
    assert stats(study.path)["candidates"] == 1
    assert not (tmp_path / "new.db").exists()


def test_mistakes_in_the_command(make_study, tmp_path):
    study, file = make_study(numbered(1)), tmp_path / "candidates.jsonl"
    before = file.read_bytes()
    (tmp_path / "other.txt").write_text("Some other text.\n")
    (tmp_path / "empty.jsonl").touch()
    for arguments, message in [
        ((file, study.path), "is not a study"),
        ((tmp_path, file), "is a folder"),
        ((study.path, tmp_path / "empty.jsonl"), "no candidates"),
        ((study.path, file, "--seed", 7), "cannot change"),
        ((study.path, file, "--sources", tmp_path / "other.txt"), "lacks 1 of their texts"),
        ((tmp_path / "new.db", file, "--second-share", 10), "from 0 to 1"),
    ]:
        with pytest.raises(ParaphraseError, match=message):
            run("add", *arguments)
    assert file.read_bytes() == before


def test_a_class_brings_its_criteria_and_sizes(make_study):
    study = make_study([candidate("説明を行った。", "を行った", "した", "lvc", lang="ja")])
    described, shown = load_classes("ja", kinds=["lvc"])["lvc"], Worker(study, "A").show()["content"]["class"]
    assert shown["criteria"] == described.criteria
    assert shown["operations"] == list(described.revisions.items())
    assert list(dict(shown["errors"])) == [*described.errors, "other"]
    figures = stats(study.path)["classes"]["lvc"]
    assert figures["patterns"] == len(described.rules) and sum(figures["lexicons"].values()) > 1000


def test_substitutions_can_get_plain_verdicts(make_study):
    assert list(stats(make_study(panels(1), "--task", "class").path)["classes"]) == ["seed", "harvested"]


@pytest.fixture
def sample(tmp_path):
    big = [("big", word, 0.5) for word in ("large", "enormous", "huge", "great", "vast")]
    house = [("house", word, 0.5) for word in ("home", "building", "dwelling", "residence", "abode")]
    few = [("old", "aged", 0.5, 0), ("old", "ancient", 0.5)]
    pairs = [*big, ("big", "immense", 0.25, 0), *house, *few]
    write_collection(tmp_path / "collection", make_tables(pairs, [("X of Y", "Y X", 0.5)]), {})
    lines = [f"We saw a big old house at number {n}, quite empty." for n in range(20)]
    (tmp_path / "news.txt").write_text("\n".join([*lines, *lines, TEXT, "A big " + "word " * 30]))

    def draw(name, *options):
        db = tmp_path / name
        told = run(
            "sample", db, "--input", tmp_path / "news.txt", "--collection", tmp_path / "collection", *options
        )
        with Study(db) as study:
            return list(load_items(study, "1").values()), told.stderr

    return draw


def test_the_papers_sample(sample):
    items, told = sample("a.db", "--phrases", 8)
    assert "Drew 8 of 20 phrase tokens (1 distinct) in 20 sentences" in told
    assert len({(item.text, item.paraphrase) for item in items}) == len(items) == 40
    assert {item.text[item.start : item.end] for item in items} == {"big"}
    harvested = next(item for item in items if item.kind == "harvested")
    assert "saw an immense old" in harvested.paraphrase
    assert (harvested.evidence["pattern"], harvested.evidence["similarity"]) == ("X of Y -> Y X", 0.25)
    assert sample("a.db", "--phrases", 8)[0] == items
    assert sample("b.db", "--phrases", 8, "--seed", 1)[0] != items
    assert (
        "of 40 phrase tokens (2 distinct) in 20 sentences. That is fewer than the 80"
        in sample("c.db", "--any-phrase")[1]
    )
    with pytest.raises(ParaphraseError, match="no line of 40 to 50 words"):
        sample("d.db", "--min-words", 40, "--max-words", 50)
