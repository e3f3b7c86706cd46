import json
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from spacy_paraphrase.errors import ParaphraseError
from spacy_paraphrase.judge import Study, desk, statistics
from tests.judge.helpers import Worker, candidate, numbered, panels, run, write_lines


def demo(study, viewer=None):
    return statistics(study, viewer and study.judge(viewer))["classes"]["demo"]


def two_judges(study):
    return Worker(study, "A"), Worker(study, "B")


def test_second_judge_sees_all_accepted_and_a_seeded_sample_of_the_rest(make_study):
    def rejected_but_seen(records, seed):
        study = make_study(records, "--second-share", 0.25, "--seed", seed)
        first, second = two_judges(study)
        names = dict(study.rows("SELECT id, name FROM items"))
        accepted = {id for id, name in names.items() if int(name[1:]) <= 10}
        assert len(first.judge_all(lambda unit: "correct" if unit in accepted else "incorrect")) == 70
        seen = set(second.judge_all(lambda unit: "correct"))
        assert accepted <= seen
        return {names[unit] for unit in seen - accepted}

    sample = rejected_but_seen(numbered(70), 1)
    assert 7 <= len(sample) <= 23
    assert rejected_but_seen(numbered(70)[::-1], 1) == sample
    assert rejected_but_seen(numbered(70), 2) != sample


def test_no_verdict_or_origin_reaches_a_judge_before_their_own(make_study):
    study = make_study(numbered(3, rule="secret-rule", score=0.4321), "--second-share", 1)
    first, second = two_judges(study)
    third = Worker(study, "C")
    first.save("incorrect", errors=["grammar"], comment="secret", revision="A secret revision.")
    first.save("correct")
    for judge in (second, third):
        for view in ("judge", "aside", "discussion", "coverage"):
            for where in ({}, {"unit": 1}, {"before": 2}, {"after": 0}):
                shown = json.dumps(judge.show(view=view, **where))
                assert not any(word in shown for word in ("secret", "correct", "4321"))
        assert demo(study, judge.name)["errors"] == {}
    second.save("incorrect")
    second.save("incorrect")
    assert [voice["verdict"] for voice in second.show(view="discussion")["content"]["voices"]] == [
        "correct",
        "incorrect",
    ]
    assert third.show(view="discussion", unit=2)["content"] is None
    with pytest.raises(ParaphraseError, match="Only the first and second"):
        third.call(desk.save, view="discussion", uid="x", unit=2, criteria=1, answer={"verdict": "correct"})
    assert (demo(study, "C")["incorrect"], demo(study, "B")["incorrect"]) == (0, 1)


def test_disagreements_end_agreed_or_deferred(make_study):
    study = make_study(numbered(3))
    first, second = two_judges(study)
    first.judge_all(lambda unit: "correct")
    assert (demo(study)["awaiting_second"], demo(study)["judged"]) == (3, 0)
    second.judge_all(lambda unit: "correct" if unit == 1 else "incorrect")
    assert (demo(study)["disputed"], first.show()["badges"]["discussion"]) == (2, 2)
    first.save("incorrect", view="discussion", errors=["meaning"], revision="Team 2 has decided.")
    second.save("deferred", view="discussion")
    figures = demo(study)
    assert [figures[name] for name in ("correct", "incorrect", "deferred", "examples", "disputed")] == [
        1,
        1,
        1,
        2,
        0,
    ]
    assert figures["errors"] == {"meaning": 1}
    second.undo()
    assert (demo(study)["deferred"], demo(study)["disputed"]) == (0, 1)


def test_a_verdict_changed_after_seeing_the_other_does_not_raise_agreement(make_study):
    study = make_study(numbered(2))
    first, second = two_judges(study)
    first.judge_all(lambda unit: "correct")
    second.judge_all(lambda unit: "incorrect")
    second.show(view="discussion", unit=1)
    second.save("correct", unit=1)
    second.save("correct", unit=2)  # a slip put right, with no look at the discussion
    assert demo(study)["correct"] == 2
    assert demo(study)["agreement"][0]["agreement"] == 0.5


def test_a_lone_judges_verdicts_stand(make_study):
    study = make_study(numbered(2))
    Worker(study, "A").judge_all(lambda unit: "correct")
    assert (demo(study)["correct"], demo(study)["awaiting_second"]) == (2, 0)


def test_third_judge_goes_through_everything_and_changes_no_outcome(make_study):
    study = make_study(numbered(4), "--second-share", 0)
    first, third = Worker(study, "A"), Worker(study, "C", role="third")
    first.judge_all(lambda unit: "incorrect")
    third.save("correct", unit=3)
    assert third.judge_all(lambda unit: "incorrect") == [4, 1, 2]
    figures = demo(study)
    assert figures["incorrect"] == 4
    assert [(row["judges"], row["agreement"]) for row in figures["agreement"]] == [
        (["A", "C"], 0.75),
        (["the corpus", "C"], 0.75),
    ]


def test_a_role_is_taken_once_and_a_name_is_one_judge(make_study):
    study = make_study(numbered(1))
    assert [Worker(study, name).role for name in ("Zoé", "B", " zoe\u0301 ", "C", "D")] == [
        "first", "second", "first", "third", "third",
    ]  # fmt: skip
    Worker(study, "Zoé").save("correct")
    with pytest.raises(ParaphraseError, match="not open"):
        Worker(study, "E", role="first")
    assert study.judge("E") is None
    assert (Worker(study, "E", role="second").role, Worker(study, "B").role) == ("second", "third")


def test_marginal_cases_wait_for_a_second_look(make_study):
    study = make_study(numbered(3))
    first, second = two_judges(study)
    first.save("aside", comment="unsure")
    first.save("aside")
    assert first.save("correct")["unit"] is None
    assert second.judge_all(lambda unit: "correct") == [3]
    again = first.show(view="aside")
    assert (again["unit"], again["remaining"], again["content"]["answer"]["comment"]) == (1, 2, "unsure")
    assert first.save("correct", view="aside")["unit"] == 2
    assert (demo(study)["set_aside"], second.show()["unit"]) == (1, 1)


def test_undo_restores_the_earlier_judgement_and_history_keeps_both(make_study):
    study = make_study(numbered(2))
    first = Worker(study, "A")
    first.save("correct")
    original = first.last
    first.save("incorrect", unit=1)
    assert first.undo()["content"]["answer"]["verdict"] == "correct"
    assert first.undo()["content"]["answer"]["verdict"] == "correct"  # a retried undo
    assert Worker(study, "B").undo(original)["content"]["answer"] is None
    assert first.show(unit=1)["content"]["answer"]["verdict"] == "correct"
    assert first.undo(original)["content"]["answer"] is None
    assert study.rows("SELECT verdict, state FROM judgements") == [
        ("correct", "undone"),
        ("incorrect", "undone"),
    ]
    assert demo(study)["awaiting_first"] == 2


def test_a_retried_save_counts_once_and_does_not_overrule_a_later_one(make_study):
    study = make_study(numbered(2))
    first = Worker(study, "A")
    first.save("correct", seconds=36)
    retry = first.request
    first.save("incorrect", unit=1, seconds=36)
    assert first.call(desk.save, **retry)["unit"] == 2
    assert (demo(study)["incorrect"], demo(study)["hours"]) == (1, 0.02)


def test_going_back_and_forward(make_study):
    first = Worker(make_study(numbered(4)), "A")
    for _ in range(3):
        first.save("correct")
    assert [first.show(before=unit)["unit"] for unit in (4, 3, 2, 1)] == [3, 2, 1, 1]
    assert [first.show(after=unit)["unit"] for unit in (1, 2, 3, 4)] == [2, 3, 4, 4]
    assert first.save("deferred", unit=2)["unit"] == 4


def test_classes_are_judged_one_after_another(make_study):
    study = make_study([*numbered(1), *numbered(1, kind="other"), *numbered(1, kind="other", lang="xx")])
    first = Worker(study, "A")
    assert [name for _, name in first.show()["classes"]] == ["demo", "other-en", "other-xx"]
    assert first.save("correct")["content"]["class"]["name"] == "other-en"
    assert first.show(part=1)["unit"] is None
    assert first.show(part=3)["unit"] == 3


def test_each_judgement_records_the_criteria_that_were_on_the_page(make_study):
    study = make_study(numbered(3))
    first, second = two_judges(study)
    revision = {
        "part": 1,
        "version": 1,
        "criteria": "Keep the agent.\n\n",
        "errors": "agent: It is lost.\n格：助詞が違う",
    }
    first.save("correct")
    assert second.call(desk.revise_criteria, **revision) == {"version": 2}
    assert second.call(desk.revise_criteria, **revision) == {"version": 2}
    first.call(desk.save, **first.request | {"uid": "stale page", "unit": 2})
    assert first.show()["content"]["class"]["errors"] == [("agent", "It is lost."), ("格", "助詞が違う")]
    first.save("correct")
    assert study.rows("SELECT criteria FROM judgements") == [(1,), (1,), (2,)]
    with pytest.raises(ParaphraseError, match="Another judge has revised"):
        first.call(desk.revise_criteria, **revision | {"criteria": "Something else."})


def test_an_unchanged_revision_is_no_example(make_study):
    study = make_study(numbered(1))
    texts = ["Team 1 decided.", "Team 1 made a decision.", " ", "Team 1 has decided.", "Team 1 has decided."]
    Worker(study, "A").save("incorrect", revisions=[{"text": text} for text in texts])
    assert demo(study)["examples"] == 1


def test_coverage_is_estimated_from_sampled_sentences(make_study, tmp_path):
    records = numbered(3)
    sources = tmp_path / "news.txt"
    sources.write_text("\n".join([*(one["text"] for one in records * 2), "Jo had a rest.", "", "It rains."]))
    study = make_study(records, "--sources", sources)
    reader = Worker(study, "A", view="coverage")
    while content := reader.show()["content"]:
        missed = [{"text": "Jo rested.", "because": "lexicon"}] * ("rest" in content["text"])
        reader.save(found=[one["id"] for one in content["candidates"]], missed=missed)
    figures = demo(study)
    (row,) = figures["coverage"]
    assert (figures["source_sentences"], row["sentences"], row["found"], row["coverage"]) == (5, 5, 3, 0.75)
    assert row["missed"] == {"pattern": 0, "lexicon": 1, "parse": 0}
    assert Worker(study, "B", view="coverage").show()["remaining"] == 5
    assert demo(study, "B")["coverage"] == []
    assert (
        make_study(records, "--sources", sources, "--sentences", 2).value("SELECT count(*) FROM readings")
        == 2
    )


def test_substitutions_are_split_with_a_shared_part_as_in_the_paper(make_study):
    study = make_study(panels(80), "--judges", 6)
    shares = []
    for seat in range(6):
        judge, seen = Worker(study, f"J{seat}", view="substitution"), set()
        while unit := judge.show()["unit"]:
            seen.add(unit)
            judge.save(grades=[{"grammaticality": 5, "meaning": 4}] * 5)
        shares.append(seen)
    assert len(set().union(*shares)) == 80
    assert [len(a & b) for a, b in pairwise(shares)] == [2] * 5
    assert sum(map(len, shares)) == 90
    rows = statistics(study)["substitution"]["agreement"]
    assert [row["items"] for row in rows] == [10, 10, 10, 10, 10, 50]


def test_a_panel_hides_origin_and_rank(make_study):
    judge = Worker(make_study(panels(6)), "A", view="substitution")
    orders = set()
    while content := judge.show()["content"]:
        assert set(content) == {"lang", "source", "candidates", "answer"}
        assert all(len(segments) == 3 for segments in content["candidates"])
        orders.add(tuple(segments[1] for segments in content["candidates"]))
        judge.save(grades=[{"grammaticality": 1, "meaning": 1}] * 5)
    assert len(orders) > 3


@pytest.mark.parametrize(
    ("view", "answer", "message"),
    [
        ("judge", {"verdict": "fine"}, "one of correct"),
        ("judge", {"verdict": "correct", "errors": ["grammar"]}, "no error types"),
        ("substitution", {"grades": [{"grammaticality": 5, "meaning": 5}]}, "Each of the 5"),
        ("substitution", {"grades": [{"grammaticality": 6, "meaning": 5}] * 5}, "from 1 to 5"),
    ],
)
def test_a_faulty_answer_is_refused(make_study, view, answer, message):
    study = make_study([*numbered(1), *panels(1)])
    with pytest.raises(ParaphraseError, match=message):
        Worker(study, "A", view=view).save(**answer)
    assert study.value("SELECT count(*) FROM judgements") == 0


def test_two_judges_and_an_import_work_at_once_on_one_file(make_study, tmp_path):
    study = make_study(numbered(30))
    first = Worker(study, "A")
    more = write_lines(
        tmp_path / "more.jsonl", [candidate("Jo took a walk.", "took a walk", "walked", "later")]
    )
    with Study(study.path) as other, ThreadPoolExecutor(3) as pool:
        judges = (first, Worker(other, "C", role="third"))
        work = [pool.submit(lambda one=one: [one.save("correct") for _ in range(30)]) for one in judges]
        run("add", study.path, more)
        for future in work:
            future.result()
    with Study(study.path) as reopened:
        assert demo(reopened)["agreement"][0]["items"] == 30
        assert statistics(reopened)["candidates"] == 31


def test_undoing_what_was_never_saved_changes_nothing(make_study):
    judge = Worker(make_study(numbered(1)), "A")
    screen = judge.undo({"unit": 99, "uid": "lost"})
    assert (screen["unit"], screen["done"]) == (1, 0)
