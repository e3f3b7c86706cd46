"""Follows each page of docs/ from top to bottom. The sentences and labels here are model-written."""

import csv
import gzip
import json
import re
import shutil
from pathlib import Path

import catalogue
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_paraphrase import Collection
from spacy_paraphrase.build import Settings
from tests.manual import ROOT, Reader, blocks, copy_clone, examples, read, shell, write

DEMO = "--bitext fr=assets/demo.en,assets/demo.fr --mono assets/demo-mono.en --workers 1"


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A clone in which the README's collection has been built."""
    folder = tmp_path_factory.mktemp("clone")
    copy_clone(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        shell(f"spacy-paraphrase build collections/mine {DEMO}")
    return folder


@pytest.fixture
def reader(request, clone, tmp_path, monkeypatch):
    """Reads the page that the test is named after, and must reach its end."""
    shutil.copytree(clone, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    name = request.node.name.removeprefix("test_").replace("_", "-")
    reader = Reader(f"docs/{name}.md")
    yield reader
    assert reader.left == []


def records(path):
    return [json.loads(line) for line in read(path).splitlines()]


def rows(text, delimiter=","):
    return list(csv.DictReader(text.splitlines(), delimiter=delimiter))


def table(page, heading):
    """The cells of the first table under a heading, without its header."""
    section = read(ROOT / page).split(f"# {heading}\n")[1]
    lines = re.search(r"(^\|.*\n)+", section, re.M)[0].splitlines()[2:]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def paraphrases(nlp, text):
    return [paraphrase.apply() for paraphrase in nlp(text)._.paraphrases]


def with_paraphraser(model):
    nlp = spacy.load(model)
    return nlp, nlp.add_pipe("paraphraser")


def fill_in(path, label):
    sheet = [row | label(row) for row in rows(read(path))]
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, sheet[0])
        writer.writeheader()
        writer.writerows(sheet)


def grade(study, failing):
    """Stand in for a judge who fails only the paraphrases that bring in a certain word."""
    shell(f"spacy-paraphrase judge export {study} sheet")

    def label(row):
        if row["task"] == "class":
            return {}
        brought_in = failing in row["paraphrase"] and failing not in row["text"]
        return {"grammaticality": 5, "meaning": 1 if brought_in else 5}

    fill_in("sheet/study/unsettled.csv", label)
    shell(f"spacy-paraphrase judge import {study} sheet/study/unsettled.csv --judge test --by model")


def test_every_page_with_examples_is_followed():
    pages = [page.stem for page in ROOT.glob("docs/*.md") if any(examples(page))]
    assert pages
    assert [page for page in pages if f"test_{page.replace('-', '_')}" not in globals()] == []


def test_translation_memories(reader):
    reader.run("memory.tmx")
    reader.run("build")
    team, mine = (Collection.open(f"collections/{name}") for name in ("team", "mine"))
    assert team.manifest["counts"] == mine.manifest["counts"]
    assert "memory.tmx: kept 492 of 492" in reader.run("info")
    reader.run("lookup")
    reader.run("suggest")

    reader.run("export")
    lines = read("team.csv").splitlines(keepends=True)
    assert min(float(row["score"]) for row in rows(read("team.csv"))) >= 0.2
    checked = [line for line in lines if not line.startswith("put,postpone,")]
    assert len(checked) == len(lines) - 1
    write("team.csv", "".join(checked))
    reader.run("--glossary")


def test_suggesting(reader):
    assert "lvc The board carefully analyzed the main problems." in reader.run("add_pipe")
    reader.run("add_pairs")

    write("pipeline.cfg", *blocks(reader.page, "ini"))
    write("terms.tsv", "phrase\tparaphrase\nmeeting\tsession\n")
    reader.run("assemble")
    reader.run("package", "--build none")
    shutil.rmtree("collections")
    Path("terms.tsv").unlink()
    packaged = spacy.load("en_team-1.0.0/en_team/en_team-1.0.0")
    requirements = json.loads(read("en_team-1.0.0/meta.json"))["requirements"]
    assert any(name.startswith("spacy-paraphrase") for name in requirements)
    assert paraphrases(packaged, "She made a decision to put off the meetings.") == [
        "She made a decision to put off the sessions.",
        "She decided to put off the meetings.",
        "She made a decision to postpone the meetings.",
    ]

    assert "probability" in reader.run("--evidence")
    reader.run("--json")
    lines = records("proposals.jsonl")
    assert [line["text"] for line in lines] == read("assets/demo-mono.en").splitlines()
    fields = {tuple(sorted(proposal)) for line in lines for proposal in line["paraphrases"]}
    assert fields == {("edits", "end", "evidence", "kind", "moves", "replacement", "score", "start")}

    assert "cut energy consumption" in reader.run("import expand")
    assert "reduce energy consumption\tcut energy consumption\t" in reader.run("expand")


def test_augmenting(reader):
    lines = reader.run("variants").splitlines()
    assert len(set(lines)) == 3 and all(line.endswith("(Ann Lee, Oslo)") for line in lines)
    doc = reader.names["doc"]
    assert reader.names["new"].text == doc._.paraphrases[0].apply()
    for name in ("train", "dev"):
        DocBin(docs=[doc]).to_disk(f"{name}.spacy")

    reader.run("init config")
    config = read("config.cfg").replace("augmenter = null\n", "", 1)
    write("config.cfg", "\n".join([config, *blocks(reader.page, "ini")]))
    reader.run("spacy train", "--training.max_steps 2")
    trained = spacy.load("trained/model-last")
    corpus = spacy.registry.resolve(
        {"train": trained.config.interpolate()["corpora"]["train"] | {"path": "train.spacy"}}
    )
    epochs = [example.reference for _ in range(12) for example in corpus["train"](trained)]
    assert {reference.text == doc.text for reference in epochs} == {True, False}

    reader.run("augment train.spacy")
    variants = list(DocBin().from_disk("variants.spacy").get_docs(trained.vocab))
    assert len({variant.text for variant in variants} - {doc.text}) == 3
    assert {str(variant.ents) for variant in variants + epochs} == {"(Ann Lee, Oslo)"}

    write("train.jsonl", json.dumps({"text": "We bought a big house in Oslo.", "spans": [[25, 29, "GPE"]]}))
    reader.run("augment train.jsonl")
    more = records("more.jsonl")
    assert len({record["text"] for record in more}) == 3
    assert [record["text"][slice(*record["spans"][0][:2])] for record in more] == ["Oslo"] * 3


def test_building(reader):
    shutil.rmtree("collections")
    reader.run("build")
    assert re.match(r"date of arrival\t.*\tharvested\t.*X Y -> Y of X", reader.run("lookup"))
    reader.run("report")
    assert "demo-mono.en" in read("report.html")
    reader.run("build_collection")
    assert Collection.open("collections/mine").manifest["settings"]["seeds"]["th_p"] == 0.05
    reader.skip("--scheduler")


def test_the_tables_of_settings_give_the_defaults_and_the_papers_values():
    def differing(cells, config):
        """The settings for which the page's value would change what the config gives."""
        return [
            name
            for names, values in cells
            if values
            for name, value in zip(names.split(", "), values.split(", "), strict=True)
            if Settings.load(config, (f"{name}={value}".replace("`", ""),)) != Settings.load(config)
        ]

    building = table("docs/building.md", "Settings")
    aligning = [(f"align.{name}", value) for name, value, _ in table("docs/aligning.md", "Settings")]
    assert building and aligning
    assert differing([row[:2] for row in building] + aligning, None) == []
    assert differing([(row[0], row[2]) for row in building], ROOT / "configs" / "paper.cfg") == []


def test_aligning(reader):
    reader.run("align")
    links, tokens = (read(f"demo.{suffix}").splitlines() for suffix in ("links", "tokens"))
    assert len(links) == len(tokens) == len(read("assets/demo.en").splitlines())
    english, french = (side.split() for side in tokens[0].split(" ||| "))
    words = [(english[int(i)], french[int(j)]) for i, j in re.findall(r"(\d+)-(\d+)", links[0])]
    assert ("bottle", "bouteille") in words


def test_report(reader):
    reader.run("report")
    sections = [section for section, _ in table(reader.page, "A report on a collection")]
    assert [section for section in sections if f">{section}<" not in read("report.html")] == []
    reader.run("curves", "--points 2 --workers 1")
    assert read("curves.html").count("<svg") >= 12


def test_ranking(reader, monkeypatch):
    suggest = "spacy-paraphrase suggest --collection collections/mine --input assets/demo-mono.en"
    shell(f"{suggest} --json | spacy-paraphrase judge add test.db -")
    grade("test.db", failing="large")
    reader.run("evaluate fit")
    assert reader.run("--ranker") not in ("", shell(suggest))
    reader.skip("--scorer neural")

    monkeypatch.setattr(catalogue, "REGISTRY", dict(catalogue.REGISTRY))
    printed = reader.run("scorers.register")
    best = reader.names["nlp"]("They bought a house.")._.paraphrases[0]
    assert float(printed) == pytest.approx(0.1 * (len(best.span.text) - len(best.replacement)))


def test_classes(reader):
    nlp, _ = with_paraphraser("en_core_web_sm")
    kind = None
    for name, source, target in table(reader.page, "Paraphrase classes"):
        kind = name.strip("`") or kind
        assert (kind, target) in [(found.kind, found.apply()) for found in nlp(source)._.paraphrases]
        assert (source in paraphrases(nlp, target)) == (kind not in ("lvc", "compound"))

    reader.run("generate", "--workers 1")
    candidates = records("candidates.jsonl")
    assert {candidate["kind"] for candidate in candidates} == {"lvc", "transitivity"}
    fields = [row[0] for row in table(reader.page, "Generate candidates")]
    assert set(candidates[0]) == set(re.findall(r"\w+", " ".join(fields)))

    write("news.ja.txt", "委員会は原因の調査を行った。\n")
    reader.run("ja_core_news_md", "--workers 1")
    assert "委員会は原因を調査した。" in [record["paraphrase"] for record in records("candidates.ja.jsonl")]

    assert {(row["kind"], row["missing"]) for row in rows(reader.run("extract"), "\t")} == {("lvc", "yes")}
    reader.skip("classes lexicons")


def test_japanese(reader):
    reader.run("suggest")
    reader.skip("apt-get", "dpkg-deb", "xzcat", "classes lexicons")

    nlp, pipe = with_paraphraser("ja_core_news_md")
    for _, sources, targets, _ in table(reader.page, "Classes"):
        for source, target in zip(sources.split(", "), targets.split(", "), strict=True):
            assert target in paraphrases(nlp, source)
    for pair, text, result in table(reader.page, "Your own pairs"):
        pipe.add_pairs([pair.split(", ")])
        assert result in paraphrases(nlp, text)


def test_writing_a_class(reader):
    # The reader's own files, typed in from the page, take the place of the finished ones.
    write("docs/examples/class/converse.yaml", "".join(blocks(reader.page, "yaml")))
    write("docs/examples/class/converses.tsv", *blocks(reader.page, "tsv"))
    reader.run("classes check")
    reader.run("add_rules")
    write("corpus.txt", "She rented a flat from her aunt.\nHe bought a car from his friend.\n")
    assert [row["words"] for row in rows(reader.run("classes extract"), "\t")] == ["rent"]
    reader.skip("CLASSES")  # tests/classes/test_tutorial.py installs the plug-in.


def test_judging(reader):
    reader.run("generate", "--workers 1")
    candidates = [record for record in records("candidates.jsonl") if record["kind"] == "lvc"]
    reader.run("judge add")
    assert re.search(rf"Candidates +{len(candidates)} ", reader.run("judge stats"))
    assert "lvc" in read("statistics.html")
    reader.run("judge export")

    reader.run("judge add test.db")
    reader.run("judge sample")
    shell("spacy-paraphrase judge export sample.db sample")
    drawn = records("sample/study/unsettled.jsonl")
    assert drawn and len(drawn) % 5 == 0

    fill_in("corpus/study/unsettled.csv", lambda row: {"verdict": "correct"})
    reader.run("judge import")
    shell("spacy-paraphrase judge export study.db judged")
    exported = sorted(record["paraphrase"] for record in records("judged/lvc.jsonl"))
    assert exported == sorted(record["paraphrase"] for record in candidates)

    grade("test.db", failing="huge")
    reader.run("judge blocklist")
    assert ("big", "huge") in [(row["phrase"], row["paraphrase"]) for row in rows(read("blocked.tsv"), "\t")]
    reader.run("evaluate fit")
    corrected = reader.run("--blocked")
    assert "large" in corrected and "huge" not in corrected


def test_formats(reader):
    Path("paraphrase-en.gz").write_bytes(gzip.compress(b"0.5\ndelivery date\ndate of delivery\n"))
    shutil.copy("assets/demo-mono.en", "corpus.txt")
    reader.run("import")
    reader.run("--seeds")
    assert Collection.open("collections/larger").lookup("arrival date")[0].paraphrase == "date of arrival"

    reader.run("pairs.tsv")
    assert ("buy", "purchase") in [
        (row["phrase"], row["paraphrase"]) for row in rows(read("pairs.tsv"), "\t")
    ]
    patterns = rows(shell("spacy-paraphrase export collections/mine --patterns"), "\t")
    supported = [row for row in patterns if int(row["support"]) >= 3]
    assert supported and rows(reader.run("--min-support 3"), "\t") == supported != patterns
    reader.run("solr")
    assert "buy => buy, purchase" in read("synonyms.txt")
    assert re.match(r"postpone .* seed ", reader.run("Collection.open"))
