"""Past a limit comes a quick refusal, and an altered file gives a result or a message, never a crash."""

import contextlib
import gzip
import random
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_paraphrase import files
from spacy_paraphrase.errors import ParaphraseError
from tests.files.test_lines import PACKERS

SAMPLES = Path(__file__).parent / "samples"
CAPPED = """
import resource, sys
from collections import deque
from spacy_paraphrase import files, ParaphraseError
resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
for path in sys.argv[1:]:
    try:
        deque(files.read_bitext(files.Bitext.parse("fr=" + path), "en"), 0)
        print("accepted")
    except ParaphraseError as error:
        print(" ".join(str(error).split()))
"""


def bomb(start, filler, megabytes):
    """Gzip members follow one another, so a huge file is cheap to make."""
    return gzip.compress(start) + gzip.compress(filler * ((1 << 20) // len(filler))) * megabytes


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
def test_refusals_under_a_cap_on_memory_and_time(save):
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 11))
    end = gzip.compress(b"</seg></tuv></tu></tmx>")
    cases = {
        save("line.tsv.gz", bomb(b"", b"a", 2000)): "expands to more than 200 times",
        save("laughs.tmx", f'<!DOCTYPE tmx [<!ENTITY e0 "ha">{entities}]><tmx>&e10;</tmx>'): "past a limit",
        save("deep.tmx", "<tmx><tu>" + "<hi>" * 100_000): "past a limit",
        save("text.tmx.gz", bomb(b"<tmx><tu>", b"a", 2000)): "limit",
        save("wide.tmx.gz", bomb(b"<tmx><tu>", b"<a/>", 2000)): "with no end of a unit",
        save("long.tmx.gz", bomb(b'<tmx><tu><tuv lang="en"><seg>', b"ab\n", 50) + end): "no unit in both",
        save("line.po.gz", bomb(b'msgid "', b"a", 2000)): "longer than the limit",
        save("entry.po.gz", bomb(b'msgid ""\n', b'"aaaaaaa"\n', 2000)): "limit",
        save("lines.tsv.gz", bomb(b"", b"a\t" * 400_000 + b"\n", 2000)): "limit",
        save("cell.csv.gz", bomb(b'a,b\nc,"', b"aaaaaaa\n", 2000)): "field larger than",
    }
    run = subprocess.run([sys.executable, "-c", CAPPED, *cases], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    for (path, expected), message in zip(cases.items(), run.stdout.splitlines(), strict=True):
        assert expected in message and path.name in message


def test_a_doc_bin_that_expands_too_far(save, monkeypatch):
    monkeypatch.setattr(files.streams, "FREE_EXPANSION", 1000)
    with pytest.raises(ParaphraseError, match="expands to more than"):
        list(files.read_texts(save("a.spacy", zlib.compress(bytes(20 << 20)))))


def altered(data, rng):
    at = rng.randrange(len(data))
    change = rng.choice([b"", b'"', b"\t", b"\n", b"<", b"\0", b"[", b"\\", bytes([rng.randrange(256)])])
    return rng.choice([data[:at], data[:at] + change + data[at + rng.randint(0, 9) :]])


def bitext(path):
    return files.read_bitext(files.Bitext("fr", (path,)), "en")


@pytest.mark.parametrize(
    ("name", "data", "reader"),
    [
        *((path.name, path.read_bytes(), bitext) for path in sorted(SAMPLES.iterdir())),
        ("a.tsv", 'en\tfr\n"a\nb"\tc\né\t"f"""\n'.encode(), bitext),
        ("a.csv", b'1,"a, b",c\n2,d,e\n', bitext),
        ("a.txt", b"a ||| b\n ||| c\n", bitext),
        ("a.tsv", b"Title\nphrase\tparaphrase\tp\na\tb\t0.5\nc\td\n", files.read_pairs),
        ("a.csv", b'word\n"a",\nb\n', files.read_word_list),
        ("a.jsonl", b'{"text": "a\\u00e9"}\n"b"\n', files.read_texts),
        ("table", b"a ||| b ||| 1 1 1 1 ||| 0-0 ||| 1 1 1\n", files.read_phrase_table),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_altered_files_never_crash_a_reader(save, capsys, name, data, reader):
    rng, refused = random.Random(0), 0
    assert list(reader(save(name, data)))
    for _ in range(250):
        try:
            list(reader(save(name, altered(data, rng))))
        except ParaphraseError as error:
            refused += name in str(error)
    assert refused
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("suffix", [*PACKERS, "spacy"])
def test_altered_archives_give_an_error_or_the_right_text(save, suffix):
    texts = [f"Line {n}." for n in range(20)]
    if suffix == "spacy":
        data = DocBin(docs=map(spacy.blank("en"), texts)).to_bytes()
    else:
        data = PACKERS[suffix]("\n".join(texts).encode())
    rng = random.Random(0)
    for _ in range(150):
        with contextlib.suppress(ParaphraseError):
            assert list(files.read_texts(save(f"a.{suffix}", altered(data, rng) or b"x"))) == texts
