"""Runs what docs/writing-a-class.md shows."""

import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from functools import partial

import pytest
import spacy

from tests import manual
from tests.classes.helpers import DOCS, TUTORIAL
from tests.classes.test_commands import run

blocks = partial(manual.blocks, "docs/writing-a-class.md")


@pytest.fixture(autouse=True)
def in_the_clone(monkeypatch):
    monkeypatch.chdir(DOCS.parent)


def test_the_page_quotes_the_example_files():
    files = "".join(path.read_text("utf-8") for path in sorted(TUTORIAL.iterdir()))
    quoted = blocks("yaml") + blocks("tsv")
    assert len(quoted) >= 4 and all(block in files for block in quoted)


def test_the_commands_print_what_the_page_says():
    (session,) = blocks("console")
    command, *output = session.splitlines()
    assert run(*shlex.split(command)[2:]).splitlines() == output


def test_the_python_example_and_its_saved_pipeline(tmp_path):
    names = {}
    exec(blocks("python")[0], names)
    names["nlp"].to_disk(tmp_path)
    doc = spacy.load(tmp_path)("He lent the ladder to us.")
    assert "We borrowed the ladder from him." in [paraphrase.apply() for paraphrase in doc._.paraphrases]


def test_the_plug_in(tmp_path):
    (group, points), *_ = tomllib.loads(blocks("toml")[0])["project"]["entry-points"].items()
    shutil.copytree(TUTORIAL, tmp_path / "converses" / "classes")
    (tmp_path / "converses" / "__init__.py").write_text(blocks("python")[1])
    metadata = tmp_path / "converses-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: converses\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[{group}]\nen = {points['en']}\n")
    code = (
        "import spacy; nlp = spacy.load('en_core_web_sm');"
        "nlp.add_pipe('paraphraser', config={'kinds': ['converse', 'lvc']});"
        "print(*sorted(p.apply() for p in nlp('She sells cars to them.')._.paraphrases))"
    )
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    result = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert result.stdout == "They buy cars from her.\n", result.stderr
