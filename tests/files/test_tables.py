import csv
import io
import random

import pytest

from spacy_paraphrase.errors import ParaphraseError
from spacy_paraphrase.files import read_pairs, read_phrase_table, read_rows, read_word_list, write_table

PAIRS = [("look like", "resemble", 0.5), ("café", "coffee house", None)]
BODY = "look like\tresemble\t0.5\ncafé\tcoffee house\n"


@pytest.mark.parametrize("name", ["pairs.tsv", "pairs.csv", "pairs.txt"])
@pytest.mark.parametrize(
    "content",
    [
        BODY,
        BODY.replace("\t", ","),
        BODY.replace("\t", ", "),
        BODY.replace("\t", " ||| "),
        BODY.replace("\t", ";").replace("0.5", "0,5"),
        BODY.replace("0.5", "50%").replace("é", "e\u0301").replace("k l", "k\u00a0l"),
        BODY.replace("house", "house\tNA"),
        "en-GB\ten-US\tweight\n" + BODY,
        "sep=;\n" + BODY.replace("\t", ";"),
        "Phrase\tParaphrase\tProbability\n" + BODY,
        "source\ttarget\tscore\n\t\t\n" + BODY + "\n\n",
        "Our glossary\t\t\n\n" + BODY,
        "Our glossary\nSaved\ttoday\n\nphrase\tparaphrase\tprobability\n" + BODY,
        "# a note, and more\n" + BODY,
        "id,probability,paraphrase,phrase\n1,0.5,resemble,look like\n2,,coffee house,café\n",
        '"look like"\t"resemble"\t"0.5"\n"café"\t"coffee\nhouse"\t""\n',
        ",look like,resemble,0.5\n,café,coffee house,\n",
    ],
)
def test_saved_forms_give_the_same_pairs(save, name, content):
    assert list(read_pairs(save(name, content))) == PAIRS


def test_a_pair_that_looks_like_a_header_is_kept_below_other_pairs(save):
    pairs = list(read_pairs(save("a.tsv", "big\tlarge\nsource\ttarget\n")))
    assert [pair[:2] for pair in pairs] == [("big", "large"), ("source", "target")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\tb\nc\n", "line 2: no paraphrase"),
        ("buy purchase\n", "line 1: no paraphrase"),
        ("a\tb\t1.5\n", "line 1: the probability '1.5'"),
        ("a\tb\tinf\n", "line 1: the probability 'inf'"),
        ("a\t0.5\nb\t0.25\n", "holds numbers, not paraphrases"),
        ("phrase,paraphrase\na,b\nwell, then,so\n", "line 3: more cells"),
        ('a,b\nc,d\n"e,f\ng,h\n', "line 3: not valid CSV"),
    ],
)
def test_bad_rows_are_named(save, content, message):
    with pytest.raises(ParaphraseError, match=message):
        list(read_pairs(save("a.tsv", content)))


@pytest.mark.parametrize("separator", ["\t", ","])
@pytest.mark.parametrize("seed", range(10))
def test_written_tables_read_back_and_hold_no_formula(save, separator, seed):
    rng = random.Random(seed)
    marks = [*"\"'=+-@,;#aé", "# a", "|||", "\tb", " a", "b "]
    rows = [["".join(rng.choices(marks, k=rng.randint(1, 4))) for _ in range(2)] for _ in range(40)]
    file = io.StringIO()
    write_table(file, ["one", "two"], rows, separator)
    path = save("a.csv" if separator == "," else "a.tsv", file.getvalue())
    assert [list(row.values()) for row in read_rows(path, ["one", "two"], verbatim=["one", "two"])] == rows
    cells = csv.reader(io.StringIO(file.getvalue()), delimiter=separator)
    assert not any(cell[0] in "=+-@\t" for row in cells for cell in row)


def test_optional_columns_by_header(save):
    path = save("a.csv", "Labels\nVerdict,note,ID\ncorrect,x,7\n")
    (row,) = read_rows(path, ["text", "id", "verdict"], required=0, header=True)
    assert (row, row.line) == ({"text": "", "id": "7", "verdict": "correct"}, 3)
    with pytest.raises(ParaphraseError, match="expected a header"):
        list(read_rows(path, ["a", "b"], header=True))


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", "\ufeff# note\r\nthe \r\n\r\na\u0300\r\n#\r\n"), ("a.csv", 'Stop words,\n"the",\nà,\n"#",\n')],
)
def test_word_lists(save, name, content):
    assert read_word_list(save(name, content)) == ["the", "à", "#"]


def test_phrase_tables(save):
    path = save(
        "table",
        "it &apos;s ||| c&apos; est ||| 0.5 0.1 0.25 0.2 2.718 ||| 0-0 ||| 8 16 4 ||| |||\n"
        "a ||| b ||| 1 1 0.5 1\n",
    )
    assert list(read_phrase_table(path)) == [
        ("it 's", "c' est", 0.5, 0.25, 16, 8, 4),
        ("a", "b", 1, 0.5, None, None, None),
    ]
    with pytest.raises(ParaphraseError, match="line 1: expected"):
        list(read_phrase_table(save("table", "a ||| b ||| -3.2 1 1 1\n")))


def test_a_snowball_stop_list(save):
    assert read_word_list(save("stop.txt", " | Articles\na      | indefinite\nthe\n")) == ["a", "the"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "a, the, of\n", "one line"),
        ("a.csv", "a,the,of", "one line"),
        ("a.json", '["a"]', "is JSON"),
    ],
)
def test_a_word_list_in_another_shape_is_refused(save, name, content, cause):
    with pytest.raises(ParaphraseError, match=cause):
        read_word_list(save(name, content))
