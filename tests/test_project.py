"""The workflows of project.yml, run in a copy."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_paraphrase import Collection

ROOT = Path(__file__).parents[1]


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "a project"
    for name in ("assets", "configs"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("downloads"))
    shutil.copy(ROOT / "project.yml", folder)
    return folder


def run(project, workflow, *overrides):
    command = [sys.executable, "-m", "spacy", "project", "run", workflow, ".", *overrides]
    result = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_demo_prints_paraphrases_and_other_commands_use_them(project):
    printed = run(project, "demo")
    assert [word for word in ("postponed", "purchase", "date of arrival") if word not in printed] == []
    collection = Collection.open(project / "collections" / "demo")
    for phrase, paraphrase, kind in [
        ("buy", "purchase", "seed"),
        ("looks like", "resembles", "seed"),
        ("delivery date", "date of delivery", "seed"),
        ("big house", "large house", "harvested"),
        ("lack of water", "water shortage", "harvested"),
    ]:
        assert (paraphrase, kind) in [(entry.paraphrase, entry.kind) for entry in collection.lookup(phrase)]
    (project / "mine.txt").write_text("They want to buy it.\n")
    for command in ("suggest", "augment", "export"):
        run(project, command, "--vars.sentences=mine.txt", "--vars.train=mine.txt")
    output = project / "output"
    assert json.loads((output / "proposals.jsonl").read_text())["paraphrases"]
    docs = DocBin().from_disk(output / "augmented.spacy").get_docs(Vocab())
    assert "They want to purchase it." in [doc.text for doc in docs]
    assert "\nbuy\tpurchase\tseed" in (output / "paraphrases.tsv").read_text()


def test_the_europarl_workflow_takes_local_copies(project):
    files = {"en": "demo.en", "fr": "demo.fr", "mono": "demo-mono.en"}
    run(project, "europarl", *(f"--vars.europarl_{name}=assets/{file}" for name, file in files.items()))
    collection = Collection.open(project / "collections" / "europarl")
    assert collection.manifest["settings"]["harvest"]["max_slots"] == 1
    assert collection.lookup("buy")[0].paraphrase == "purchase"


def test_candidates_go_from_text_to_a_study(project):
    (project / "my text.txt").write_text("She makes a decision every day.\n")
    run(project, "candidates", "--vars.sentences=my text.txt")
    lines = (project / "output" / "candidates.jsonl").read_text().splitlines()
    assert "She decides every day." in [json.loads(line)["paraphrase"] for line in lines]
    assert (project / "output" / "study.db").exists()
