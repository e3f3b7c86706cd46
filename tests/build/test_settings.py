import pytest

from spacy_paraphrase.build import Settings
from spacy_paraphrase.errors import ParaphraseError


def load(folder, text):
    (folder / "a.cfg").write_bytes(text.encode())
    return Settings.load(folder / "a.cfg")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff[seeds]\r\nth_p = 0.5\r\nstrict = false",
        "[seeds]  # pivoting\nth_p = 0.5  # was 0.01\nstrict = false ; all\n",
        "[Seeds]\nTH_P = 0.5\n  Strict = False\n",
    ],
)
def test_a_config_as_people_type_it(tmp_path, text):
    assert load(tmp_path, text) == Settings.load(None, ("seeds.th_p=0.5", "seeds.strict=false")) != Settings()


@pytest.mark.parametrize(
    "text",
    [
        "th_p = 0.5",
        "[seeds]\nth_p = 0,5",
        "[seeds]\nth_p = 0.5\nth_p = 0.6",
        "[seeds]\nth_p = ${a.b}",
        "[seeds]\nth_p = $",
        "[seeds.more]\na = 1",
        "[seeds]\nth_p = NaN",
    ],
)
def test_a_wrong_config_is_refused(tmp_path, text):
    with pytest.raises(ParaphraseError, match=r"a\.cfg|th_p"):
        load(tmp_path, text)
