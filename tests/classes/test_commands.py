import json

import pytest
from typer.testing import CliRunner

from spacy_paraphrase.cli import app
from spacy_paraphrase.errors import ParaphraseError
from spacy_paraphrase.pipeline import batches

TEXTS = ["Jo took a walk.", "", "Nothing here.", "She melted the butter.", "Jo took a walk."]


def run(*arguments, status=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status
    return result.stdout


def records(*arguments):
    return [
        json.loads(line) for line in run("generate", "--kinds", "lvc,transitivity", *arguments).splitlines()
    ]


def test_generate_gives_the_same_records_in_any_number_of_processes(write, monkeypatch):
    monkeypatch.setattr(batches, "CHARACTERS", 10)
    path = write("text.txt", "\n".join(TEXTS))
    found = records("--input", path, "--workers", 1)
    assert [(r["line"], r["kind"], r["rule"], r["paraphrase"], r["lossy"]) for r in found] == [
        (1, "lvc", "intransitive", "Jo walked.", None),
        (4, "transitivity", "drop-agent", "The butter melted.", "the agent"),
        (5, "lvc", "intransitive", "Jo walked.", None),
    ]
    assert found[0]["edits"] == [[3, 14, "walked"]] and found[0]["file"] == "text.txt"
    assert len({record["id"] for record in found}) == 3
    assert records("--input", path, "--workers", 2) == found

    (alone,) = records("--input", write("other.jsonl", json.dumps({"text": TEXTS[3]})))
    assert alone["id"] == found[1]["id"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--kinds", "lvcs"], "no kind 'lvcs'"),
        (["--kinds", ","], "names no class"),
        (["--kinds", "seed"], "no paraphrase class"),
        (["--model", "blank:en"], "needs a parser"),
        (["--model", "blank:en", "--workers", "0"], "at least 1"),
        (["--model", "blank:en", "--output", "text.txt"], "input"),
    ],
)
def test_generate_names_a_mistake_and_keeps_the_input(write, monkeypatch, tmp_path, arguments, message):
    monkeypatch.chdir(tmp_path)
    path = write("text.txt", TEXTS[0])
    with pytest.raises(ParaphraseError, match=message):
        run("generate", "--input", path, "--model", "blank:en", *arguments)
    assert path.read_text() == TEXTS[0]


def test_extract_counts_words_and_flags_those_that_a_lexicon_lacks(write):
    path = write("text.txt", "She gave him a book.\nI gave her a pen.\nThey denied him a visa.")
    assert run("classes", "extract", "--input", path, "--kinds", "dative").splitlines() == [
        "kind\tpattern\twords\tcount\tmissing\texample1",
        "dative\tdouble-object\tgive\t2\tno\tShe gave him a book.",
        "dative\tdouble-object\tdeny\t1\tyes\tThey denied him a visa.",
    ]


def test_list():
    assert "rules: cause-to-subject, cause-from-subject, drop-agent*" in run("classes", "list")


def test_check_fails_on_a_rule_without_examples(write):
    path = write("own.yaml", "kind: own\nrules: [{name: r, match: {V: {key: a}}, target: {V: b}}]")
    assert "own.yaml: rule 'r': it has no example" in run(
        "classes", "check", path, "--model", "blank:en", status=1
    )


def test_evaluate_classes(write, tmp_path):
    walk = {
        "id": "1",
        "text": "Jo took a walk.",
        "mwes": [{"category": "LVC.full", "spans": [[3, 7], [10, 14]]}],
    }
    fun = {"id": "2", "text": "We had fun.", "mwes": [{"category": "LV", "spans": [[3, 6], [7, 10]]}]}
    for name in ("parseme", "streusle", "propbank"):
        write(f"en_lvc_{name}.jsonl", f"{json.dumps(walk)}\n{json.dumps(fun)}")
    pairs = [
        ("spray_load", "she loaded hay onto the cart .", "she loaded the cart with hay .", True),
        ("spray_load", "she poured water into the cup .", "she poured the cup with water .", False),
        ("dative", "she yeeted the ball to me .", "she yeeted me the ball .", True),
    ]
    fava = [{"alternation": kind, "a": a, "a_ok": True, "b": b, "b_ok": ok} for kind, a, b, ok in pairs]
    write("en_alternations_fava.jsonl", "\n".join(map(json.dumps, fava)))
    labels = write("labels.tsv", "set\tid\tstart\tverb\nen_lvc_parseme\t1\t3\twalk\nen_lvc_parseme\t2\t3\t\n")
    lines = run("evaluate", "classes", tmp_path, "--paraphrasable", labels).splitlines()
    counts = dict(line.split("\t")[:2] for line in lines)
    assert counts["en_lvc_parseme: found, of all"] == "1/2"
    assert counts["en_lvc_parseme: found, of those with a verb paraphrase"] == "1/1"
    assert counts["en_alternations_fava: produced"] == "2/4"
    assert counts["en_alternations_fava: unacceptable suggested"] == "0/1"


def test_a_pipeline_of_another_language_is_refused(tmp_path):
    options = ("--sources", tmp_path, "--output", tmp_path / "out", "--model", "blank:de")
    with pytest.raises(ParaphraseError, match="is for 'de', not for 'en'"):
        run("classes", "lexicons", *options, "--lang", "en")


def test_a_check_or_a_score_of_nothing_is_an_error(write):
    with pytest.raises(ParaphraseError, match="no rules to check"):
        run("classes", "check", "--model", "blank:de")
    with pytest.raises(ParaphraseError, match="no labels in"):
        run("evaluate", "samples", write("labels.jsonl", ""))
