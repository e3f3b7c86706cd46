"""suggest, expand and augment, and the augmenter for training."""

import json
import zlib
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin, Span
from spacy.training import Example
from spacy.vocab import Vocab
from typer.testing import CliRunner

from spacy_paraphrase import ParaphraseError, expand
from spacy_paraphrase.cli import app
from spacy_paraphrase.pipeline import batches, load
from spacy_paraphrase.pipeline.records import record_to_doc
from tests.pipeline.helpers import pipeline


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "terms.tsv").write_text("buy\tpurchase\nbig\tenormous\n")
    (tmp_path / "in.txt").write_text("We buy it.\n")
    (tmp_path / "b.txt").write_text("phrase\tparaphrase\ncar\tauto\n")
    real = spacy.load
    # Making a tokeniser takes longer than any of these tests.
    monkeypatch.setattr(spacy, "load", lambda name: pipeline() if name == "blank:en" else real(name))


def run(*arguments, stdin=None, model=("--model", "blank:en"), color=False):
    options = [*model, "--glossary", "terms.tsv"]
    return CliRunner().invoke(app, [*arguments, *options], input=stdin, catch_exceptions=False, color=color)


def lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def test_suggest_shows_before_and_after():
    assert run("suggest", "It is a big \x1b house.").stdout == (
        "It is a big \\x1b house.\n  1.00  custom  It is [a big → an enormous] \\x1b house.\n"
    )
    assert "\x1b[32m" in run("suggest", "big", color=True).stdout
    assert "phrase 'big', paraphrase 'enormous'" in run("suggest", "big", "--evidence").stdout


def test_suggest_writes_a_json_line_for_each_input():
    first, blank, last = lines(run("suggest", "--json", stdin="😀 We bought it.\n\nNothing.\n").stdout)
    (found,) = first["paraphrases"]
    assert [found[key] for key in ("start", "end", "replacement", "score", "kind")] == [
        5,
        11,
        "purchased",
        1.0,
        "custom",
    ]
    assert (blank["text"], last["text"], last["paraphrases"]) == ("", "Nothing.", [])


def test_suggest_takes_a_collection_and_settings(collection):
    options = [
        "--collection",
        str(collection),
        "--kinds",
        "seed",
        "--protect",
        "house",
        "--max-per-span",
        "1",
    ]
    (record,) = lines(run("suggest", "We buy the big house.", "--json", *options).stdout)
    assert [found["replacement"] for found in record["paraphrases"]] == ["large"]


def test_without_a_trained_pipeline_one_line_says_so(monkeypatch):
    monkeypatch.setattr(load, "usual_model", lambda lang: "en_not_installed")
    result = run("suggest", "We buy it.", model=())
    assert "purchase" in result.stdout
    assert result.stderr.count("\n") == 1 and "python -m spacy download en_not_installed" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["suggest", "x", "--model", "en_core_web_xl"], "python -m spacy download en_core_web_xl"),
        (["suggest", "x", "--model", "no/such"], "no pipeline at no/such"),
        (["suggest", "x", "--model", "numpy"], "spaCy cannot load numpy"),
        (["suggest", "x", "--input", "terms.tsv"], "not both"),
        (["suggest", "--input", "missing.txt"], "missing.txt does not exist"),
        (["suggest", "x" * 1_000_001, "--model", "blank:en"], "over the limit"),
        (["suggest", "x", "--output", "terms.tsv", "--model", "blank:en"], "also an input"),
        (["augment", "in.txt", "in.txt", "--model", "blank:en"], "also an input"),
        (["augment", "in.txt", "out.spacy.gz", "--model", "blank:en"], "compressed already"),
        (["augment", "in.txt", "b.txt", "--blocked", "b.txt", "--model", "blank:en"], "also an input"),
        (["augment", "in.txt", "out.csv", "--model", "blank:en"], "not as a table"),
        (["augment", "terms.tsv", "out.jsonl", "--model", "blank:en"], "is a table"),
        (["augment", ".", "out.jsonl", "--model", "blank:en"], "inside the input folder"),
    ],
    ids=range(13),
)
def test_mistakes(arguments, message):
    with pytest.raises(ParaphraseError, match=message):
        run(*arguments, model=())


def test_likely_slips_get_a_hint():
    assert "--input" in run("suggest", "in.txt").stderr
    assert "--lang ja" in run("suggest", "映画に刺激を受けた。").stderr
    assert run("suggest", "We buy it.").stderr == ""


def test_expand(collection):
    result = run("expand", "cheap houses", "--json", "--collection", str(collection), "--kinds", "seed")
    (record,) = lines(result.stdout)
    assert record["text"] == "cheap houses"
    assert {found["text"] for found in record["expansions"]} == {
        "inexpensive houses",
        "cheap homes",
        "inexpensive homes",
    }
    assert run("expand", stdin="buy shoes\nnothing\n").stdout == "buy shoes\tpurchase shoes\t1.00\n"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("purchase tickets", "buy tickets"),
        ("online shop", "online store"),
        ("car insurance", "vehicle insurance"),
    ],
)
def test_expand_with_the_bundled_collection(query, expected):
    found = expand(pipeline(kinds=None), query)
    assert expected in [text for text, _ in found]
    assert [score for _, score in found] == sorted((score for _, score in found), reverse=True)


def test_a_query_does_not_become_a_formula():
    assert run("expand", "=buy").stdout == "'=buy\t'=purchase\t1.00\n"


@pytest.mark.parametrize(
    ("query", "expected"),
    [("Big Apple hotels", []), ("Big hotels", ["Large hotels"]), ("Big Hotels", ["Large Hotels"])],
)
def test_expand_leaves_names_alone(query, expected):
    assert [text for text, _ in expand(pipeline([("big", "large")]), query)] == expected


def gold():
    doc = pipeline().make_doc("We buy from Big Oak.")
    doc.ents, doc.cats = [Span(doc, 3, 5, "ORG")], {"TRADE": 1.0}
    return doc


def read(path):
    docs = DocBin().from_disk(path).get_docs(Vocab())
    return [(doc.text, [(e.text, e.label_) for e in doc.ents], doc.cats, list(doc.spans)) for doc in docs]


ORIGINAL = ("We buy from Big Oak.", [("Big Oak", "ORG")], {"TRADE": 1.0}, [])
YEARS = {"start": 1999, "end": 2003}
VARIANT = ("We purchase from Big Oak.", *ORIGINAL[1:])


def test_augment_a_docbin(tmp_path):
    DocBin(docs=[gold(), pipeline().make_doc("Nothing.")]).to_disk("in.spacy")
    assert "1 variant of 2 texts; 1 had none" in run("augment", "in.spacy", "out.spacy", "--n", "3").stderr
    assert read("out.spacy") == [VARIANT]
    run("augment", "in.spacy", "out.spacy", "--keep-originals")
    assert read("out.spacy")[:2] == [ORIGINAL, VARIANT]
    (record,) = lines(run("augment", "in.spacy", "-").stdout)
    assert record["ents"] == [{"start": 17, "end": 24, "label": "ORG"}]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"entities": [[12, 19, "ORG"]], "id": 4}, {"entities": [[17, 24, "ORG"]], "id": 4}),
        ({"ents": [{"start": 12.0, "end": "19"}]}, {"ents": [{"start": 17, "end": 24}]}),
        ({"ents": [[12, 19]], "years": YEARS}, {"ents": [[17, 24]], "years": YEARS}),
        ({"label": [[12, 19, "ORG"]], "classes": [0, 2]}, {"label": [[17, 24, "ORG"]], "classes": [0, 2]}),
        (
            {
                "spans": [{"start": 12, "end": 19, "token_start": 3, "label": "ORG"}],
                "tokens": [],
                "_task_hash": 1,
            },
            {"spans": [{"start": 17, "end": 24, "label": "ORG"}]},
        ),
        (
            {"a": [{"value": {"start_offset": 12, "end_offset": 19}}], "sents": [{"start": 0, "end": 20}]},
            {"a": [{"value": {"start_offset": 17, "end_offset": 24}}], "sents": [{"start": 0, "end": 25}]},
        ),
        ({"x": [{"begin": 12, "end": 19}]}, {"x": [{"begin": 17, "end": 24}]}),
        ({"x": [{"startOffset": 12, "endOffset": 19}]}, {"x": [{"startOffset": 17, "endOffset": 24}]}),
        ({"x": [{"offset": 12, "length": 7}]}, {"x": [{"offset": 17, "length": 7}]}),
        ({"x": [{"offsets": [[12, 19]]}]}, {"x": [{"offsets": [[17, 24]]}]}),
        ({"x": [["ORG", 12, 19], [12, 19, "ORG", 0.9]]}, {"x": [["ORG", 17, 24], [17, 24, "ORG", 0.9]]}),
        ({"entities": ["Big Oak"], "words": ["We", "buy", "from", "Big", "Oak."]}, {"entities": ["Big Oak"]}),
    ],
)
def test_augment_json_lines(given, expected):
    result = run("augment", "-", "-", stdin=json.dumps({"text": ORIGINAL[0], **given}))
    assert lines(result.stdout) == [{"text": VARIANT[0], **expected}]


def test_augment_from_json_lines_to_a_docbin_and_from_lines_to_lines(tmp_path):
    record = {"text": ORIGINAL[0], "ents": [{"start": 12, "end": 19, "label": "ORG"}], "cats": {"TRADE": 1.0}}
    run("augment", "-", "out.spacy", stdin=json.dumps(record))
    assert read("out.spacy") == [VARIANT]
    run("augment", "-", "out.txt", stdin="We buy it.\n")
    assert (tmp_path / "out.txt").read_text() == "We purchase it.\n"


def test_a_faulty_record_is_named_and_leaves_the_output_as_it_was(tmp_path):
    (tmp_path / "in.jsonl").write_text(
        '{"text": "We buy."}\n{"text": "big", "spans": [{"start": 0, "end": 9}]}\n'
    )
    (tmp_path / "out.jsonl").write_text("earlier")
    with pytest.raises(ParaphraseError, match=r"line 2.*0-9 under 'spans' is outside the text"):
        run("augment", "in.jsonl", "out.jsonl")
    assert (tmp_path / "out.jsonl").read_text() == "earlier"


@pytest.mark.parametrize(
    "labels",
    [
        {"tokens": ["We", "buy"], "tags": [0, 1]},
        {"words": ["We", "buy"], "labels": [0, 1]},
        {"tags": ["O", "B-ACT"]},
        {"ner_tags": [0, 1]},
        {"relations": [{"head": 1, "child": 0, "label": "A"}]},
    ],
)
def test_labels_that_go_by_token_are_refused(labels):
    with pytest.raises(ParaphraseError, match="goes by token"):
        run("augment", "-", "-", stdin=json.dumps({"text": "We buy", **labels}))


@pytest.mark.parametrize(
    "labels",
    [
        {"answers": {"answer_start": [7], "text": ["tea"]}},
        {"aspect": "tea", "from": 7, "to": 10},
        {"entities": {"DRINK": [[7, 10]]}},
        {"label": {"drink": {"tea": [[7, 9]]}}},
    ],
)
def test_offsets_that_would_go_stale_are_refused(labels):
    with pytest.raises(ParaphraseError, match=r"line 1.*is an offset"):
        run("augment", "-", "-", stdin=json.dumps({"text": "We buy tea.", **labels}))


def test_a_record_keeps_its_fields_through_a_docbin():
    record = {
        "text": "We buy. Oslo sells.",
        "ents": [{"start": 8, "end": 12, "type": "GPE", "kb_id": "Q585"}],
        "sents": [{"start": 0, "end": 7}, {"start": 8, "end": 19}],
        "spans": {"sc": []},
        "topics": ["trade"],
        "meta": {"page": 3},
    }
    run("augment", "-", "out.spacy", stdin=json.dumps(record))
    (doc,) = DocBin(store_user_data=True).from_disk("out.spacy").get_docs(Vocab())
    assert [sentence.text for sentence in doc.sents] == ["We purchase.", "Oslo sells."]
    assert (doc.ents[0].label_, doc.ents[0].kb_id_, list(doc.spans)) == ("GPE", "Q585", ["sc"])
    (back,) = lines(run("augment", "out.spacy", "-", "--keep-originals").stdout)
    assert (back["topics"], back["meta"]) == (["trade"], {"page": 3})


def test_unlabelled_docs_can_be_written_as_lines(tmp_path):
    DocBin(docs=[pipeline().make_doc("We buy it.")]).to_disk("in.spacy")
    run("augment", "in.spacy", "out.txt")
    assert (tmp_path / "out.txt").read_text() == "We purchase it.\n"


def test_the_augmenter_in_a_training_corpus():
    DocBin(docs=[gold()] * 40).to_disk("train.spacy")
    augmenter = {"@augmenters": "spacy_paraphrase.augmenter.v1", "model": "blank:en", "glossary": "terms.tsv"}
    config = {
        "corpus": {
            "@readers": "spacy.Corpus.v1",
            "path": "train.spacy",
            "gold_preproc": False,
            "augmenter": augmenter,
        }
    }
    examples = list(spacy.registry.resolve(config)["corpus"](pipeline()))
    assert len(examples) == 40 and all(isinstance(example, Example) for example in examples)
    assert {example.text for example in examples} == {ORIGINAL[0], VARIANT[0]}
    assert {tuple(example.get_aligned_ner()) for example in examples} == {
        ("O", "O", "O", "B-ORG", "L-ORG", "O")
    }
    assert not any(example.predicted.ents for example in examples)


@pytest.mark.parametrize(
    "arguments",
    [
        ("suggest", "--input", "many.jsonl", "--output", "out.txt"),
        ("suggest", "--json", "--input", "many.jsonl", "--output", "out.jsonl"),
        ("expand", "--input", "many.jsonl", "--output", "out.txt"),
        ("augment", "many.jsonl", "out.jsonl"),
        ("augment", "many.jsonl", "out.spacy"),
        ("augment", "many.spacy", "out.jsonl"),
    ],
)
def test_workers_and_batches_change_nothing(monkeypatch, arguments):
    records = [{"text": f"Firm{i} will buy a big van.", "ents": [[0, 5, "ORG"]], "id": i} for i in range(9)]
    Path("many.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    docs = [record_to_doc(pipeline(), record) for record in records]
    DocBin(store_user_data=True, docs=docs).to_disk("many.spacy")
    run(*arguments, "--workers", "1")
    whole = Path(arguments[-1]).read_bytes()
    monkeypatch.setattr(batches, "CHARACTERS", 40)
    run(*arguments, "--workers", "2")
    assert Path(arguments[-1]).read_bytes() == whole
    assert b"Firm8" in (zlib.decompress(whole) if arguments[-1] == "out.spacy" else whole)


def test_a_faulty_record_in_a_worker_is_named_and_nothing_is_written(monkeypatch):
    monkeypatch.setattr(batches, "CHARACTERS", 10)
    stdin = '{"text": "We buy it."}\n' * 5 + '{"text": "We buy", "ents": [[0, 99, "X"]]}\n'
    with pytest.raises(ParaphraseError, match=r"line 6.*outside the text"):
        run("augment", "-", "out.jsonl", "--workers", "2", stdin=stdin)
    assert not Path("out.jsonl").exists()
