import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from spacy_paraphrase import Collection
from spacy_paraphrase.collection import blocks, matching, phrases
from spacy_paraphrase.collection.tables import Ragged, split_slot_code
from tests.collection.samples import make_tables, plain, random_tables, sample_tables


def test_lookup(folder):
    collection = Collection.open(folder)
    assert [(e.paraphrase, e.score, e.kind) for e in collection.lookup(" Look\u00a0LIKE ")] == [
        ("resemble", 0.75, "seed"),
        ("seem", 0.5, "seed"),
    ]
    assert collection.lookup("the EU")[0].paraphrase == "the European Union"
    assert collection.lookup("cafe\u0301")[0].words == ("coffee", "house")
    assert collection.lookup("the") == collection.lookup("") == collection.lookup("resemble") == []
    (entry,) = collection.lookup("vote against war")
    assert (entry.paraphrase, entry.kind) == ("anti-war vote", "harvested")
    assert entry.evidence == {
        "probability": 0.3125,
        "similarity": 0.25,
        "shared": 3,
        "pattern": "X against Y -> anti-Y X",
    }
    assert [collection.counts[name] for name in ("seed", "patterns", "harvested")] == [5, 4, 1]


def test_lookup_loads_a_tokeniser_only_where_it_is_needed(stored):
    collection = stored(make_tables([("look like", "resemble", 0.5), ("do n't", "do not", 0.5)]))
    code = (
        "import sys; from spacy_paraphrase import Collection; c = Collection.open(sys.argv[1])\n"
        "for text in sys.argv[2:]: print(c.lookup(text)[0].paraphrase, 'spacy' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, collection.path, "Look like", "don't"])
    assert printed.decode().splitlines() == ["resemble False", "do not True"]


def test_the_first_format_still_opens():
    """The folder was written by release 0.1.0. Never write it again: add another beside it."""
    collection = Collection.open(Path(__file__).parent / "fixtures" / "version-1")
    assert collection.manifest["format_version"] == 1
    assert plain(collection.tables()) == plain(sample_tables())
    assert collection.lookup("look like")[0].paraphrase == "resemble"
    assert collection.count(["one", "of", "the"]) == 40
    assert collection.pattern_matches(["ten", "years"])[0].words == ("turn", "ten")


def test_an_empty_collection(stored):
    collection = stored(make_tables())
    assert collection.matches(["a"]) == collection.pattern_matches(["a"]) == collection.lookup("a") == []
    assert plain(collection.tables()) == plain(make_tables())


@pytest.mark.parametrize("seed", range(10))
def test_random_tables_read_back_and_answer_like_dictionaries(stored, monkeypatch, seed):
    monkeypatch.setattr(phrases, "_CHUNK", 8)
    monkeypatch.setattr(blocks, "MAX_MAPPED", seed % 2 << 30)
    rng = random.Random(seed)
    tables = random_tables(rng, rng.choice([5, 400]))
    collection, expected = stored(tables), plain(tables)
    assert plain(collection.tables()) == expected
    sources = {pair[0] for pair in expected["pairs"]}
    keys = [*rng.choices([*tables.words, "unknown", ""], k=200), *" ".join(sorted(sources)).split()]
    spans = [
        (start, end) for start in range(len(keys)) for end in range(start + 1, min(start + 5, len(keys) + 1))
    ]
    found = collection.matches(keys)
    assert collection.sources() == {collection.words(match[2]): match[2] for match in found}
    assert [match[:2] for match in found] == [
        span for span in spans if " ".join(keys[slice(*span)]) in sources
    ]
    for start, end, phrase in found:
        assert collection.words(phrase) == tuple(keys[start:end])
        state = (0, False, *collection.first_words())
        for key in keys[start:end]:
            state = collection.step(*state[2:], collection.word_number(key))
        assert state[:2] == (phrase, True)
        entries, text = collection.entries(phrase), " ".join(keys[start:end])
        assert sorted(" ".join(e.words) for e in entries) == [
            pair[1] for pair in expected["pairs"] if pair[0] == text
        ]
        assert [e.score for e in entries] == sorted((e.score for e in entries), reverse=True)
        assert collection.entries(phrase, 2) == entries[:2]
    counts = expected["phrases"] | expected["words"] | dict(expected["ngrams"])
    for start, end in spans:
        text = " ".join(keys[start:end])
        assert collection.count(keys[start:end]) == counts.get(text, 0)
        assert (collection.find(keys[start:end]) is not None) == (text in expected["phrases"])


def test_the_data_does_not_depend_on_order(stored):
    tables = random_tables(random.Random(0), 300)
    first = stored(tables, "first")
    rng = np.random.default_rng(0)
    order = rng.permutation(tables.phrases.size)
    tables.phrases = tables.phrases.take(order)
    tables.phrase_counts = tables.phrase_counts[order]
    tables.pairs, tables.bigrams = rng.permutation(tables.pairs), rng.permutation(tables.bigrams)
    for side in ("source", "target"):
        tables.pairs[side] = np.argsort(order)[tables.pairs[side]]
    tables.pairs.flags.writeable = False
    assert (
        stored(tables, "second").to_bytes() == first.to_bytes() == stored(first.tables(), "third").to_bytes()
    )


def test_inconsistent_tables_are_not_written(stored):
    tables = make_tables([("a", "b", 0.5)])
    tables.phrases = Ragged.of([(0,), (0,)])
    with pytest.raises(ValueError, match="distinct"):
        stored(tables)
    with pytest.raises(ValueError, match="from 0 to 1"):
        stored(make_tables([("a", "b", float("nan"))]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("laws against crime", {"anti - crime laws"}),
        ("rates of growth", {"growth rates"}),
        ("rate of growth", set()),
        ("payment of taxes", {"paying taxes"}),
        ("laws against it", set()),
        ("ten years", set()),
    ],
)
def test_patterns_with_shapes(folder, text, expected):
    matches = Collection.open(folder).pattern_matches(text.split(), min_reliability=0.5)
    assert {" ".join(match.words) for match in matches} == expected


def test_a_plural_is_not_made_plural_again(stored):
    collection = stored(make_tables(patterns=[("every X", "all X:pl", 1), ("every X", "each X", 0.5)]))
    assert [m.words for m in collection.pattern_matches(["every", "child"], limit=1)] == [("all", "children")]
    assert [m.words for m in collection.pattern_matches(["every", "days"])] == [("each", "days")]
    (match,) = collection.pattern_matches(
        ["every", "child"], where=lambda pattern: "each" in pattern.paraphrase
    )
    assert match[:4] == (0, 2, ("each", "child"), ("child",))


def slow_pattern_matches(tables, keys, floor):
    sides = tables.templates.rows()
    for source, target, *_, reliability in tables.patterns.tolist():
        for start in range(len(keys) - len(sides[source]) + 1):
            end, fillers = start + len(sides[source]), {}
            for code, key in zip(sides[source], keys[start:end], strict=True):
                if code < 0:
                    slot, shape = split_slot_code(code)
                    if (filler := key.removeprefix(tables.shapes[shape].prefix)) != key or not shape:
                        fillers.setdefault(slot, filler)
            if reliability >= floor and fill(tables, sides[source], fillers) == tuple(keys[start:end]):
                yield start, end, fill(tables, sides[target], fillers), reliability


def fill(tables, side, fillers):
    return tuple(
        tables.words[code] if code >= 0 else tables.shapes[shape].prefix + fillers.get(slot, "?")
        for code in side
        for slot, shape in [split_slot_code(code)]
    )


@pytest.mark.parametrize("seed", range(8))
def test_pattern_matching_agrees_with_trying_every_pattern_everywhere(stored, monkeypatch, seed):
    monkeypatch.setattr(matching, "_MAX_HELD", 1)
    rng = random.Random(seed)
    tables, floor = random_tables(rng), rng.choice([0, 0.5])
    keys = rng.choices(["w0", "w1", "w2", "w3", "new", "wnew"], k=40)
    found = [(*match[:3], match.pattern.reliability) for match in stored(tables).pattern_matches(keys, floor)]
    assert found
    assert sorted(found) == sorted(slow_pattern_matches(tables, keys, floor))


def test_threads_share_a_collection(stored):
    rng = random.Random(0)
    tables = random_tables(rng, 2000)
    texts = [rng.choices(tables.words, k=12) for _ in range(40)]

    def answers(collection):
        return [[collection.entries(match[2], 3) for match in collection.matches(keys)] for keys in texts]

    expected, shared, interval = answers(stored(tables)), stored(tables), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(answers, [shared] * 4)) == [expected] * 4
    finally:
        sys.setswitchinterval(interval)
