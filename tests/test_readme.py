"""The README's examples, read from the README, and the links between the docs."""

import re
import subprocess
import sys

from tests.manual import ROOT, Reader, blocks, copy_clone, read


def test_the_python_example_prints_what_is_shown(tmp_path):
    # A process of its own, so that spaCy has to find the component by its entry point.
    (code,), (shown,) = blocks("README.md", "python"), blocks("README.md", "text")
    result = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout == shown, result.stderr


def test_the_commands_run(tmp_path, monkeypatch):
    copy_clone(tmp_path)
    monkeypatch.chdir(tmp_path)
    reader = Reader("README.md")
    reader.skip("import spacy")
    assert "decided" in reader.run("suggest")
    reader.run("build")
    assert "large house" in reader.run("lookup")
    assert reader.left == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_links_lead_to_a_file_and_a_heading():
    links = [
        (page, page.parent / path if path else page, anchor)
        for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"))
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", read(page))
    ]
    assert any(anchor for *_, anchor in links)
    assert [
        (page.name, target.name, anchor)
        for page, target, anchor in links
        if not target.exists() or (anchor and anchor not in anchors(target))
    ] == []
