"""Faulty rule files, and what a rule file is not allowed to do."""

import re

import pytest

from spacy_paraphrase.errors import ParaphraseError
from spacy_paraphrase.propose.classes import available_kinds, load_classes, read_rules
from spacy_paraphrase.propose.classes.lexicon import Lexicon
from tests.classes.helpers import parse, propose

GOOD = "match: {V: {key: like}}, target: {V.word: love}"


def load(path):
    return load_classes("en", read_rules(path), ["own"])["own"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("match: {V: {key: a}}", "target is missing"),
        ("target: {V: x}", "match is missing"),
        (f"{GOOD}, sugest: []", "unknown field of a rule 'sugest'; did you mean 'suggest'?"),
        ("match: {V: {tagg: a}}, target: {V: x}", "variable V: unknown feature 'tagg'; did you mean 'tag'?"),
        ("match: {V: {in: verbs}}, target: {V: x}", "variable V: unknown lexicon 'verbs'"),
        ("match: {V: {key: a}, N: {head: W}}, target: {V: x}", "variable N: unknown earlier variable 'W'"),
        (
            "match: {V: {key: a}, N: {dep: x}}, target: {V: x}",
            "variable N: each variable but the first needs",
        ),
        ("match: {V: {key: a}}, target: {V: '{N}'}", "target V: unknown variable 'N'"),
        ("match: {V: {key: a}}, target: {V: '{V'}", "target V: the braces in `{V` do not pair up"),
        ("match: {V: {key: a}}, target: {V: {V}}", "target 'V' must be text; put it in quotes"),
        ("match: {V: {key: a}}, target: {V: '{verb(V)}'}", "target V: verb(...): missing a required"),
        (f"{GOOD}, when: V ==", "cannot read `V ==`"),
        (f"{GOOD}, when: loop", "`loop` is defined by itself"),
        (f"{GOOD}, score: 90", "score must be a number from 0 to 1"),
        (f"{GOOD}, like: other", "unknown earlier rule 'other'"),
        (f"{GOOD}, when: open('x')", "unknown function 'open'"),
        (f"{GOOD}, when: V.__class__", "unknown feature '__class__'"),
        (f"{GOOD}, when: V.tree", "unknown feature 'tree'"),
        (f"{GOOD}, when: V.key.upper()", "`V.key.upper()` is not allowed in a rule"),
        (f"{GOOD}, when: 9 ** 9", "`9 ** 9` is not allowed in a rule"),
    ],
)
def test_a_fault_is_reported_with_file_rule_and_cause(write, body, cause):
    path = write("own.yaml", f"kind: own\ndefine: {{loop: loop}}\nrules: [{{name: mine, {body}}}]")
    with pytest.raises(ParaphraseError, match=re.escape(f"own.yaml: rule 'mine': {cause}")):
        load(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "kind is missing"),
        ("- a", "a rule file must be a mapping"),
        ("kind: own", "it has no rules"),
        ("kind: seed", "kind must be one word"),
        ("kind: own\nkind: other", "line 2: 'kind' is given twice"),
        ("kind: own\nrules: [", "line 3: not valid YAML"),
        ("kind: own\nformat: 2", "this release reads format 1"),
        ("kind: own\nlang: ja", "its rules are for 'ja', not for 'en'"),
        ("kind: own\nlexicons: {a: absent}", "lexicon 'a': absent.tsv: no such file"),
        ("kind: own\nlexicons: {a: ../outside}", "lexicon '../outside' must be the name of a .tsv file"),
        ("kind: !!python/name:os.getcwd ''", "kind must be one word"),
    ],
)
def test_a_faulty_file(write, text, cause):
    with pytest.raises(ParaphraseError, match=re.escape(f"own.yaml: {cause}")):
        load(write("own.yaml", text))


def test_definitions_cannot_grow_without_bound(write):
    doubling = "".join(f"\n  d{n + 1}: d{n} and d{n}" for n in range(40))
    path = write(
        "own.yaml", f"kind: own\ndefine:\n  d0: V{doubling}\nrules: [{{name: r, {GOOD}, when: d40}}]"
    )
    with pytest.raises(ParaphraseError, match="too large"):
        load(path)


def test_a_lexicon_cannot_be_a_link_out_of_the_folder(tmp_path, write):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "words.tsv").symlink_to(write("private.tsv", "word\nsecret"))
    with pytest.raises(ParaphraseError, match="link to a file outside its folder"):
        read_rules(write("rules/own.yaml", "kind: own\nlexicons: {a: words}"))


@pytest.mark.parametrize(
    ("table", "cause"),
    [("verb other\na b", "column names with tabs"), ("verb\na\tb", "line 2 has more cells")],
)
def test_a_faulty_lexicon(write, table, cause):
    write("words.tsv", table)
    with pytest.raises(ParaphraseError, match=f"own.yaml: lexicon 'a': words.tsv: .*{cause}"):
        load(write("own.yaml", "kind: own\nlexicons: {a: words}"))


def test_files_as_windows_and_spreadsheets_save_them(write):
    write("words.tsv", '\ufeff"Verb"\t"Other"\r\n"like"\t"love"\r\n\t\r\n')
    path = write(
        "own.yaml", f"\ufeffkind: own\r\nlexicons: {{a: words.tsv}}\r\nrules: [{{name: r, {GOOD}}}]\r\n"
    )
    assert load(path).lexicons["a"].rows == [{"verb": "like", "other": "love"}]


def test_a_file_adds_rules_to_a_shipped_class_and_can_use_its_lexicons(write):
    rules = read_rules(
        write("more.yaml", f"kind: lvc\nlexicons: {{n: event_nouns}}\nrules: [{{name: r, {GOOD}}}]")
    )
    assert available_kinds("en", rules) == available_kinds("en")
    names = [rule.name for rule in load_classes("en", rules, ["lvc"])["lvc"].rules]
    assert (names[0], names[-1]) == ("intransitive", "r")


def test_a_fault_that_only_shows_on_a_match_names_the_rule():
    rules = {
        "own.yaml": "kind: own\nrules: [{name: r, match: {V: {key: a}}, target: {V: '{subject(V.key)}'}}]"
    }
    with pytest.raises(ParaphraseError, match=r"own\.yaml: rule 'r': it failed at the word 'a'"):
        propose(parse("a//DT/ROOT/0"), ["own"], "generate", rules)


def test_an_unknown_class():
    with pytest.raises(ParaphraseError, match="did you mean 'passive'"):
        load_classes("en", kinds=["pasive"])


@pytest.mark.parametrize(
    "text",
    [
        "verb,noun\ngo off,café\n",
        '"Verb";"Noun";\n"go off";"café";\n;;\n',
        "My verbs\t\n\t\nverb\tnoun\ngo\xa0off\tcafe\u0301\n",
    ],
)
def test_a_lexicon_as_a_spreadsheet_saves_it(text):
    assert Lexicon.parse(text).rows == [{"verb": "go off", "noun": "café"}]


def test_a_lexicon_of_one_column_may_hold_commas():
    assert Lexicon.parse("word\nwell, then\n").rows == [{"word": "well, then"}]


def test_a_first_row_of_words_is_not_taken_for_the_header_of_a_lexicon():
    with pytest.raises(ParaphraseError, match="must be column names"):
        Lexicon.parse("go off\tcafé\nrun\trace\n")


def test_the_encoding_is_that_of_the_lexicons(tmp_path):
    (tmp_path / "a.yaml").write_text("kind: a\nlexicons: {words: words}\n")
    (tmp_path / "words.tsv").write_text("word\ncafé\n", "utf-16")
    assert read_rules(tmp_path, "utf-16")["words.tsv"] == "word\ncafé\n"
    (tmp_path / "a.yaml").write_text("kind: a\n", "utf-16")
    with pytest.raises(ParaphraseError, match=r"a\.yaml, line 1: .* Save it as UTF-8\.$"):
        read_rules(tmp_path, "utf-16")
