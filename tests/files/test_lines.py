import bz2
import gzip
import io
import lzma
import random
import tarfile
from collections import Counter

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_paraphrase.errors import ParaphraseError
from spacy_paraphrase.files import open_output, read_lines, read_records, read_texts, streams

LINES = ["Un café\u2028noir", "", "  two\x0c\x85 ", "語"]
TEXT = "\n".join(LINES) + "\n"
PACKERS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress}


@pytest.mark.parametrize(
    "content",
    [TEXT, TEXT[:-1], "\ufeff" + TEXT, *(TEXT.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n"))],
)
def test_saved_forms_give_the_same_lines(save, content):
    assert list(read_lines(save("a.txt", content))) == LINES


def test_a_stray_carriage_return_ends_no_line(save):
    assert list(read_lines(save("a.txt", "a\rb\nc\n"))) == ["a\rb", "c"]


@pytest.mark.parametrize("suffix", PACKERS)
def test_compressed_files(save, suffix):
    packed = PACKERS[suffix](TEXT.encode())
    assert list(read_lines(save(f"a.txt.{suffix.upper()}", packed))) == LINES
    with pytest.raises(ParaphraseError, match="cut short"):
        list(read_lines(save(f"cut.{suffix}", packed[:-5])))


@pytest.mark.parametrize("seed", range(20))
def test_block_boundaries_change_nothing(save, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(streams, "_BLOCK", rng.randint(1, 9))
    monkeypatch.setattr(streams, "MAX_LINE", 12)
    lines = ["".join(rng.choices("aé語😀\u2028 ", k=rng.randint(0, 16))) for _ in range(30)] + ["end"]
    encoding, skipped = rng.choice(["utf-8", "utf-8-sig", "utf-16"]), Counter()
    path = save("a.txt", rng.choice(["\n", "\r\n"]).join(lines).encode(encoding))
    read = list(read_lines(path, encoding.removesuffix("-sig"), skipped))
    assert read == [line if len(line) <= 12 else "" for line in lines]
    assert skipped.total() == sum(len(line) > 12 for line in lines)


@pytest.mark.parametrize("before", [0, 2, 100_000])
def test_bad_bytes_are_named_with_their_line(save, before):
    path = save("a.txt", "café\n".encode() * before + b"caf\xe9 noir\n")
    with pytest.raises(
        ParaphraseError, match=rf"a\.txt, line {before + 1}: the byte 0xe9 is not valid UTF-8.*--encoding"
    ):
        list(read_lines(path, "utf-8"))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_need_the_option(save, encoding):
    text = "cafe\n" if encoding == "utf-16-le" else "café\n"
    path = save("a.txt", text.encode(encoding))
    assert list(read_lines(path, encoding)) == [text[:-1]]
    with pytest.raises(ParaphraseError, match="--encoding"):
        list(read_lines(path, "utf-8"))


def test_mistakes_are_named(save):
    path = save("a.txt", "a\n" + "x" * (streams.MAX_LINE + 1))
    for arguments, message in [
        ((path,), "line 2: longer than the limit of 1,000,000"),
        ((path, "rot13"), "no text encoding"),
        ((save("a.xlsx", b"PK\x03\x04"),), "save it as CSV"),
        ((save("a.tsv", gzip.compress(b"a")),), "compressed with gzip"),
        ((path.parent,), "is a folder"),
        ((path.with_name("b.txt"),), "does not exist"),
    ]:
        with pytest.raises(ParaphraseError, match=message):
            list(read_lines(*arguments))


def test_texts_from_a_folder_of_every_kind(save):
    docs = DocBin(docs=[spacy.blank("en")("Four words in all.")])
    save("texts/a.txt", "One.\n\n \n")
    save("texts/b.jsonl.gz", gzip.compress(b'{"id": 1, "Text": "Two\\nlines."}\n\n"Three."\n'))
    save("texts/more/c.spacy", docs.to_bytes())
    folder = save("texts/.DS_Store", b"\0\xff").parent
    assert list(read_texts(folder)) == ["One.", "Two\nlines.", "Three.", "Four words in all."]


@pytest.mark.parametrize(
    ("data", "texts"), [(b'\n{"text": "a"}\n', ["a"]), (b"{name} is here\n\nb", ["{name} is here", "b"])]
)
def test_standard_input(monkeypatch, data, texts):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert list(read_texts("-")) == texts


def test_records_keep_their_fields_and_lines(save):
    assert list(read_records(save("a.jsonl", '\n{"text": "a", "label": 1}'))) == [
        (2, {"text": "a", "label": 1})
    ]
    assert list(read_records(save("a.txt", "\n\nb\n"))) == [(3, {"text": "b"})]


@pytest.mark.parametrize(
    "line", ['{"text": ', '{"body": "a"}', '{"text": 1}', '"\\ud800"', "[" * 100_000], ids=len
)
def test_bad_json_names_its_line(save, line):
    with pytest.raises(ParaphraseError, match=r"a\.jsonl, line 2"):
        list(read_texts(save("a.jsonl", '{"text": "a"}\n' + line)))


def test_output_is_whole_or_absent(save):
    path = save("out.txt", "old")
    with pytest.raises(KeyboardInterrupt), open_output(path) as file:
        file.write("new")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [("out.txt", "old")]
    with pytest.raises(ParaphraseError, match="also an input"), open_output(path, [path]):
        pass
    with open_output(path.with_suffix(".xz")) as file:
        file.write(TEXT)
    assert list(read_lines(path.with_suffix(".xz"))) == LINES


def test_joined_files_have_a_byte_order_mark_each(save):
    for end in ("", "\n"):
        assert list(read_texts(save("a.jsonl", '\ufeff{"text": "a"}\n\ufeff{"text": "b"}' + end))) == [
            "a",
            "b",
        ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,Text,label\r\n1,"Well, ""no"".",x\r\n,,\r\n2,Yes.,y\r\n'),
        ("a.csv", 'Reviews;\n"label";"sentence"\nx;"Well, ""no""."\ny;Yes.\n'),
        ("a.csv", '"text","label"\n"Well, ""no"".","x"\n"Yes.","y"\n'),
        ("a.tsv", 'text\tlabel\nWell, "no".\tx\nYes.\ty\n'),
        ("a.csv", 'Text\n"Well, ""no""."\nYes.\n'),
        ("a.csv", 'Well, "no".\nYes.\n'),
    ],
)
def test_texts_from_a_table(save, name, content):
    assert list(read_texts(save(name, content))) == ['Well, "no".', "Yes."]


def test_a_sentence_is_no_header(save):
    assert list(read_texts(save("a.csv", "Edit titles, text, links.\n"))) == ["Edit titles, text, links."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "text,label\nWell, no.,x\n", "line 2: more cells than the header"),
        ("a.csv", 'id,review,label\n1,"Well, no.",bad\n', "several columns"),
        ("a.csv", "Well.;1\nYes.;0\n", "several columns"),
        ("a.tsv", "1\tWell, no.\tbad\n2\tYes.\tgood\n", "several columns"),
        ("a.tmx", "<tmx/>", "a translation memory"),
        ("a.txt", rb"{\rtf1\ansi Hello}", "an office document"),
        ("a.txt", bz2.compress(b"Hello"), "compressed with bzip2"),
        ("a.tar", tarfile.TarInfo("a.txt").tobuf(), "tar archive"),
    ],
)
def test_what_is_no_running_text_is_named(save, name, content, cause):
    with pytest.raises(ParaphraseError, match=cause):
        list(read_texts(save(name, content)))
