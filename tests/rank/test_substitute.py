import pickle

import pytest
import spacy

from spacy_paraphrase.build import Sources, build_collection
from spacy_paraphrase.collection import Collection, bundled_path
from spacy_paraphrase.errors import ParaphraseError
from spacy_paraphrase.propose import lookup
from spacy_paraphrase.propose.scorers import scorers
from spacy_paraphrase.propose.substitute import Substituter
from spacy_paraphrase.propose.trust import Trust


@pytest.mark.parametrize(
    ("phrase", "paraphrase", "text", "expected"),
    [
        ("big", "enormous", "It is a big house.", "It is an enormous house."),
        ("buy", "purchase", "She bought it.", "She purchased it."),
        ("buy", "purchase", "Buy it today.", "Purchase it today."),
        ("start", "begin", "It has started.", "It has begun."),
        ("start", "begin", "It started well.", "It began well."),
        ("get rid of", "discard", "She got rid of it.", "She discarded it."),
        ("discard", "get rid of", "She discards it.", "She gets rid of it."),
        ("look like", "resemble", "The roof looks\nlike a spine.", "The roof resembles a spine."),
        ("control system", "controller", "The control systems failed.", "The controllers failed."),
        ("put off", "postpone", "They have put off the meeting.", "They have postponed the meeting."),
        ("kid", "child", "The kids  left.", "The children  left."),
        ("big", "large", "It is a bigger box.", "It is a larger box."),
        ("enormous", "big", "That one is more enormous.", "That one is bigger."),
        ("child", "kid", "The children's cars left.", "The kids' cars left."),
        ("kid", "child", "The kids’ cars left.", "The children’s cars left."),
        ("kid", "child", "The kid's car left.", "The child's car left."),
        ("kid", "child", "He told 'the kids' to go.", "He told 'the children' to go."),
        ("flib", "quonk", "Zorblat sees the flib.", "Zorblat sees the quonk."),
    ],
)
def test_a_small_collection_is_proposed_by_default(
    either, collect, propose, phrase, paraphrase, text, expected
):
    assert list(propose(either, collect([(phrase, paraphrase)]), text)) == [expected]


@pytest.mark.parametrize(
    ("text", "is_size"),
    [
        ("She feeds the little dog.", True),
        ("They sell little boxes.", True),
        ("It needs very little water.", False),
        ("We used the little information that we had.", False),
        ("It matters little.", False),
    ],
)
def test_little_as_an_amount_is_left_alone(parser, collect, propose, text, is_size):
    assert bool(propose(parser, collect([("little", "small")]), text)) == is_size


def test_a_phrase_does_not_run_over_an_empty_line(untrained, collect, propose):
    assert not propose(
        untrained, collect([("control system", "controller")]), "Stay in control\n\nsystem two"
    )


def test_a_pattern_applies_to_a_word_that_it_never_saw(either, collect, propose):
    collection = collect(
        [("restraint system", "restraint apparatus")], patterns=[("X system", "X apparatus", 0.5)]
    )
    found = propose(either, collection, "The restraint system and a zorbing system failed.")
    assert {text: (one.kind, one.replacement) for text, one in found.items()} == {
        "The restraint apparatus and a zorbing system failed.": ("seed", "restraint apparatus"),
        "The restraint system and a zorbing apparatus failed.": ("pattern", "zorbing apparatus"),
    }
    assert [one.evidence.get("pattern") for one in found.values()] == [None, "X system -> X apparatus"]
    assert len(propose(either, collection, "The restraint system and a zorbing system.", kinds=["seed"])) == 1


@pytest.mark.parametrize(("seeds", "tried"), [(10, True), (200_000, False)])
def test_a_large_collection_does_not_try_a_loose_pattern_of_one_seed(collect, seeds, tried):
    collection = collect(
        [("big", "large")], patterns=[("the X", "the X agent", 0.5), ("X system", "X set", 0.5)]
    )
    collection.counts["seed"] = seeds
    worth = {
        one.phrase: Trust(collection).generalises(one._replace(support=1)) for one in collection.patterns()
    }
    assert worth == {"the X": tried, "X system": True}


def test_the_best_come_first_and_a_place_keeps_few(untrained, collect, propose):
    collection = collect([("big", "huge", 0.1), ("big", "large", 0.6), ("big", "great", 0.05)])
    found = propose(untrained, collection, "a big box", min_score=0, max_per_span=2)
    assert list(found) == ["a large box", "a huge box"]


def test_ngrams_prefer_the_usual_collocation(parser, collect, propose):
    counts = {"the": 2_000_000, "fierce": 900, "intense": 900, "severe": 900, "fierce competition": 200}
    pairs = [("fierce", "intense"), ("fierce", "severe")]
    for usual in ("intense", "severe"):
        known, unknown = (
            propose(
                parser, collect(pairs, True, counts=counts | more), "We face fierce competition.", min_score=0
            )
            for more in ({f"{usual} competition": 200}, {})
        )
        text = f"We face {usual} competition."
        assert known[text].score > unknown[text].score


def test_japanese_is_unspaced_and_keeps_negation(collect, propose):
    pairs = [("購入", "買い入れ"), ("問題", "問題 ない"), ("方法", "やり方")]
    found = propose(spacy.blank("ja"), collect(pairs, lang="ja"), "この方法に問題がある。")
    assert list(found) == ["このやり方に問題がある。"]


def test_results_survive_pickling_and_forgetting(untrained, collect, monkeypatch):
    collection = collect([("big", "large"), ("look like", "resemble")])
    substituter = Substituter(collection.language, collection)
    doc = untrained("It looks like a big box.")
    first = substituter(doc, [False] * len(doc))
    assert len(first) == 2
    monkeypatch.setattr(lookup, "CAPACITY", 0)
    assert substituter(doc, [False] * len(doc)) == first
    assert pickle.loads(pickle.dumps(substituter))(doc, [False] * len(doc)) == first


@scorers.register("test_short")
def make_short_scorer():
    return lambda doc, candidates: [{"brevity": 5.0 - len(one.replacement)} for one in candidates]


def test_a_scorer_reorders_and_drops(untrained, collect, propose):
    collection = collect([("big", "enormous", 0.6), ("big", "vast", 0.2)])
    assert list(propose(untrained, collection, "a big box")) == ["an enormous box", "a vast box"]
    found = propose(untrained, collection, "a big box", scorers=["test_short"])
    assert {text: one.evidence["brevity"] for text, one in found.items()} == {"a vast box": 1.0}


def test_an_unknown_scorer_is_named(collect):
    collection = collect([("big", "large")])
    with pytest.raises(ParaphraseError, match=r"no scorer 'nural'.*neural"):
        Substituter(collection.language, collection, scorers=["nural"])


def test_patterns_of_a_seed_file_apply_by_default(tmp_path, either, propose):
    seeds = tmp_path / "seeds.tsv"
    seeds.write_text("movement against racism\tanti-racism movement\nfailure of the engine\tengine failure\n")
    build_collection(tmp_path / "built", Sources(lang="en", seeds=[seeds]), workers=1)
    collection = Collection.open(tmp_path / "built")
    found = propose(either, collection, "The campaign against poverty grew.")
    assert "The anti-poverty campaign grew." in found
    assert "We saw a zPU failure." in propose(either, collection, "We saw a failure of the zPU.")


def test_the_bundled_collection_knows_senses_and_phrases(parser, propose):
    bundled = Collection.open(bundled_path("en"))
    found = propose(parser, bundled, "In spite of the rain, they took part in the race.")
    assert "Despite the rain, they took part in the race." in found
    assert "In spite of the rain, they participated in the race." in found
    assert not any("objective" in text for text in propose(parser, bundled, "He scored the decisive goal."))
    assert len(bundled.to_bytes()) < 20e6


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize(
    ("phrase", "paraphrase", "text", "expected"),
    [
        ("put off", "postpone", "The meeting was put off.", "The meeting was postponed."),
        ("cut", "reduce", "He cut the costs last year.", "He reduced the costs last year."),
        ("cut", "reduced", "The costs were cut.", "The costs were reduced."),
        ("cut", "reduce", "They will cut the costs.", "They will reduce the costs."),
        ("set up", "establish", "She set up a firm in 1990.", "She established a firm in 1990."),
        ("come back", "return", "They have come back.", "They have returned."),
        ("read", "study", "He has read the book.", "He has studied the book."),
    ],
)
def test_past_spelled_like_the_base(parser, collect, propose, large, phrase, paraphrase, text, expected):
    assert list(propose(parser, collect([(phrase, paraphrase)], large), text, min_score=0)) == [expected]


def test_listed_base_form_is_not_read_as_another_verbs_past(parser, collect, propose):
    proposed = propose(parser, collect([("set", "lay down")]), "They had set the rules.")
    assert list(proposed) == ["They had laid down the rules."]
