import pytest
import spacy
from typer.testing import CliRunner

from spacy_paraphrase.cli import app
from spacy_paraphrase.errors import ParaphraseError
from spacy_paraphrase.judge import training_labels
from tests.judge.helpers import candidate, numbered, panels, run, write_lines


def graded(text, old, new, passed, kind="seed", **evidence):
    return candidate(text, old, new, kind, evidence=evidence, grammaticality=5, meaning=5 if passed else 1)


def import_rows(tmp_path, rows):
    run(
        "import",
        tmp_path / "study.db",
        write_lines(tmp_path / "labels.jsonl", rows),
        "--judge",
        "m",
        "--by",
        "model",
    )
    return tmp_path / "study.db"


def test_what_mostly_fails_is_listed(tmp_path):
    turn, main = {"pattern": "X years -> turn X"}, {"pattern": "main X -> chief X"}
    rows = [
        graded("Goals matter.", "Goals", "Objectives", False, phrase="goal", paraphrase="objective"),
        graded("A big lid.", "big", "large", True),
        graded("A big sister.", "big", "large", False),
        *(graded(f"For {n} years.", f"{n} years", f"turn {n}", False, "harvested", **turn) for n in range(3)),
        *(
            graded(f"The main road {n}.", "main road", "chief road", False, "pattern", **main)
            for n in range(3)
        ),
        *(one | {"verdict": "incorrect"} for one in numbered(3, rule="any")),
    ]
    db = import_rows(tmp_path, rows)
    listed = [
        line.split("\t")
        for line in run("blocklist", db, "--min-pair", 2, "--class-rules").stdout.splitlines()
    ]
    assert listed == [
        ["phrase", "paraphrase", "rule", "judged", "passed"],
        ["", "", "demo/any", "3", "0"],
        ["X years", "turn X", "", "3", "0"],
        ["main road", "chief road", "", "3", "0"],
    ]
    by_default = run("blocklist", db).stdout
    assert "goal\tobjective" in by_default and "big" not in by_default and "demo" not in by_default


def test_the_component_honours_the_list(tmp_path):
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("paraphraser", config={"kinds": ["custom"]})
    pipe.add_pairs([("buy", "purchase"), ("buy", "bribe")])
    doc = nlp("We buy milk.")
    rows = [
        {
            "text": doc.text,
            **p.to_json(),
            "verdict": "correct" if p.replacement == "purchase" else "incorrect",
        }
        for p in doc._.paraphrases
    ]
    assert len(rows) == 2
    run("blocklist", import_rows(tmp_path, rows), "--output", tmp_path / "blocked.tsv")
    pipe.load_blocked(tmp_path / "blocked.tsv")
    assert [p.apply() for p in nlp("They are buying bread.")._.paraphrases] == ["They are purchasing bread."]


def test_training_labels_are_the_settled_substitutions(tmp_path):
    rows = [
        graded("A big lid.", "big", "large", True),
        graded("A big lid.", "big", "large", False) | {"judge": "other", "meaning": 2},
        candidate("A big box.", "big", "fat", "seed", verdict="incorrect"),
        candidate("A big box.", "big", "great", "seed", verdict="deferred"),
        numbered(1)[0] | {"verdict": "correct"},
    ]
    labels = training_labels(import_rows(tmp_path, rows))
    assert [(one.item.paraphrase, one.meaning, one.passed) for one in labels] == [
        ("A fat box.", None, False),
        ("A large lid.", 3.5, True),
    ]


def test_fitting_on_a_study_that_nobody_has_judged_says_so(make_study):
    arguments = ["evaluate", "fit", "--study", str(make_study(panels(1)).path), "--model", "blank:en"]
    with pytest.raises(ParaphraseError, match="no judged substitution yet"):
        CliRunner().invoke(app, arguments, catch_exceptions=False)
