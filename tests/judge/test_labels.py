import json
import lzma

import pytest

from spacy_paraphrase.errors import ParaphraseError
from spacy_paraphrase.judge import compact_edits, read_labels
from tests.judge.helpers import Worker, numbered, panels, run, stats, write_lines

PASSIVE = (
    "The committee of experts approved the very long plan.",
    "The very long plan was approved by the committee of experts.",
)


def write(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def test_labels_that_refer_to_a_corpus_by_line(tmp_path):
    (tmp_path / "mono").mkdir()
    (tmp_path / "mono" / "news.en.xz").write_bytes(
        lzma.compress(f"\nIt is a big house.\n{PASSIVE[0]}\n".encode())
    )
    write_lines(tmp_path / "reviews.jsonl", [{"text": "A big lid."}])
    edits = json.dumps(compact_edits(*PASSIVE))
    assert "committee" not in edits and "long plan" not in edits
    labels = write(
        tmp_path / "labels.tsv",
        "file\tline\tstart\tend\treplacement\tedits\tkind\tsystem\tjudge\tby\tverdict\tgrammaticality\tmeaning\n"
        "mono/news.en.xz\t2\t6\t11\tan enormous\t\tseed\tours\tm\tmodel\t\t5\t3\n"
        "reviews.jsonl\t1\t2\t5\tfat\t\tseed\tpeer\tm\tmodel\t\t5\t2\n"
        f"mono/news.en.xz\t3\t\t\t\t{edits}\tdemo\t\tm\tmodel\tcorrect\t\t\n",
    )
    assert [(label.item.paraphrase, label.passed) for label in read_labels(labels, tmp_path)] == [
        ("It is an enormous house.", True),
        ("A fat lid.", False),
        (PASSIVE[1], True),
    ]
    run("import", tmp_path / "study.db", labels, "--corpora", tmp_path)
    figures = stats(tmp_path / "study.db")
    assert {name: row["passed"] for name, row in figures["substitution"]["by_system"].items()} == {
        "ours": 1,
        "peer": 0,
    }
    assert (figures["classes"]["demo"]["precision"], figures["judges"][0]["by"]) == (1, "model")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("id,verdict,errors,revision\nc1,correct,,\n"
         "c2,incorrect,grammar|meaning,\"Team 2, décidé.\"\nc3,,,\n", "utf-8"),
        ("\ufeffMy labels\r\n\r\nID;Verdict;Errors;Revision\r\nc1;Correct;;\r\n"
         "c2 ;INCORRECT;grammar | meaning;Team 2, décidé.", "utf-8"),
        ("verdict\tid\terrors\trevision\tmine\ncorrect\tc1\n"
         "incorrect\tc2\tgrammar|meaning\tTeam 2, décidé.\tx\n", "utf-16"),
    ],
)  # fmt: skip
def test_a_sheet_as_people_save_it(make_study, tmp_path, text, encoding):
    study = make_study(numbered(3))
    sheet = write(tmp_path / "my labels.csv", text, encoding)
    run("import", study.path, sheet, "--judge", "A", "--by", "person", "--encoding", encoding)
    figures = stats(study.path)["classes"]["demo"]
    assert [figures[name] for name in ("correct", "incorrect", "examples", "awaiting_first")] == [1, 1, 2, 1]
    assert figures["errors"] == {"grammar": 1, "meaning": 1}
    assert Worker(study, "A").show(unit=2)["content"]["answer"]["revisions"][0]["text"] == "Team 2, décidé."


def test_importing_again_changes_nothing_and_a_correction_is_kept_in_history(make_study, tmp_path):
    study = make_study(numbered(1))

    def give(verdict):
        sheet = write(tmp_path / "labels.csv", f"id,verdict\nc1,{verdict}\n")
        return run("import", study.path, sheet, "--judge", "m", "--by", "model").stderr

    assert "m is a first judge" in give("correct")
    before = study.path.read_bytes()
    assert "Imported 0 labels" in give("correct") and study.path.read_bytes() == before
    assert "1 rows replaced" in give("incorrect")
    assert study.rows("SELECT verdict, state FROM judgements") == [
        ("correct", "replaced"),
        ("incorrect", "live"),
    ]
    with pytest.raises(ParaphraseError, match="m is a model"):
        Worker(study, "m")


def test_an_id_that_recurs_with_another_text_is_another_candidate(make_study, tmp_path):
    study = make_study(numbered(1))
    row = {
        "id": "c1",
        "text": "Jo took a walk.",
        "paraphrase": "Jo walked.",
        "kind": "demo",
        "verdict": "correct",
    }
    run("import", study.path, write_lines(tmp_path / "labels.jsonl", [row]), "--judge", "m", "--by", "model")
    assert study.rows("SELECT id, status FROM items ORDER BY id") == [(1, "new"), (2, "checking")]


PLACE = {"kind": "seed", "line": 1, "start": 0, "end": 1, "replacement": "x", "id": None}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"by": None}, "person or a model"),
        ({"judge": None}, "no judge"),
        ({"id": "c9"}, "no candidate with the id c9"),
        ({"id": "s1-0"}, "takes grammaticality and meaning"),
        ({"verdict": "yes"}, "one of correct, incorrect, deferred"),
        ({"verdict": None, "revision": "Team 1 has decided."}, "one of correct"),
        ({"meaning": 3}, "not both"),
        ({"id": "s1-0", "verdict": None, "meaning": 3}, "must both be from 1 to 5"),
        ({"at": "01/02/2027"}, "'at' must be a time"),
        (PLACE | {"file": "../news.txt"}, "inside the corpora folder"),
        (PLACE | {"file": "absent.txt"}, "no file"),
        (PLACE | {"file": "news.txt", "line": 2}, "has no line 2"),
        (PLACE | {"file": "news.txt", "line": "1,000"}, "without separators"),
    ],
)
def test_a_faulty_label_is_named_and_nothing_is_imported(make_study, tmp_path, row, message):
    study = make_study([*numbered(2), *panels(1)])
    write(tmp_path / "news.txt", "One line.\n")
    good = {"id": "c1", "verdict": "correct", "judge": "A", "by": "model"}
    labels = write_lines(tmp_path / "labels.jsonl", [good | {"id": "c2"}, good | row])
    with pytest.raises(ParaphraseError, match=f"labels.jsonl, line 2: .*{message}"):
        run("import", study.path, labels, "--corpora", tmp_path)
    assert stats(study.path)["judges"] == []


def test_a_label_never_lands_on_another_candidate_with_the_same_id(make_study, tmp_path):
    study = make_study(numbered(1))
    (tmp_path / "other.txt").write_text("A big lid.\n")
    label = {"id": "c1", "kind": "demo", "verdict": "incorrect", "judge": "m", "by": "model"}
    rows = [
        label | {"text": "Team 1 made a decision.", "paraphrase": "Team 1 chose."},
        label | {"file": "other.txt", "line": 1, "paraphrase": "A fat lid."},
    ]
    run("import", study.path, write_lines(tmp_path / "labels.jsonl", rows), "--corpora", tmp_path)
    figures = stats(study.path)["classes"]["demo"]
    assert [figures[name] for name in ("candidates", "incorrect", "awaiting_first")] == [3, 2, 1]


def test_a_row_whose_id_a_spreadsheet_has_changed_is_found_by_its_sentences(make_study, tmp_path):
    study = make_study(numbered(2))
    header, options = "id,text,paraphrase,verdict\n", ("--judge", "A", "--by", "person")
    sheet = write(tmp_path / "a.csv", f"{header}1.23E+15,Team 2 made a decision.,Team 2 decided.,correct\n")
    run("import", study.path, sheet, *options)
    assert Worker(study, "A").show(unit=2)["content"]["answer"]["verdict"] == "correct"
    write(sheet, f"{header}c1,Team 1 made a decision.,Team 1 chose.,correct\n")
    with pytest.raises(ParaphraseError, match=r"line 2.*c1 has another text or paraphrase"):
        run("import", study.path, sheet, *options)
