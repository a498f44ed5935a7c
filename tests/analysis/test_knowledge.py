import pytest

from keras_nlu import NLUError
from keras_nlu.analysis import match_titles, probe_slots
from tests.toys import marked


@pytest.mark.parametrize(
    ("text", "title", "matches"),
    [
        ("tampa", "Tampa,_Florida", True),
        ("st. louis", "St Louis", True),
        ("boeing 737", "Boeing 747", True),
        ("colour", "Color", True),
        ("color", "Colour", True),
        ("denver", "Benver", True),
        ("año", "An\u0303o nuevo", True),
        ("denver", "Danvar", False),
        ("tam", "Tampa", False),
        ("new york city", "New York", False),
    ],
)
def test_a_title_matches_by_the_papers_rules(text, title, matches):
    assert match_titles([marked(f"to [{text}](place)")], [title]).overall == matches


def test_titles_come_from_a_file_and_each_occurrence_counts(tmp_path):
    data = [marked("[oslo](city) [oslo](city) [xanadu](city) [noon](time)")]
    (path := tmp_path / "titles.txt").write_bytes("\ufeffOslo\r\n\r\nRome".encode())
    assert match_titles(data, path) == (0.5, {"city": 2 / 3, "time": 0})
    path.write_bytes("Oslo".encode("utf-16"))
    with pytest.raises(NLUError, match="not UTF-8"):
        match_titles(data, path)
    with pytest.raises(NLUError, match="is empty"):
        match_titles(data, ["", " "])


@pytest.mark.slow
def test_bert_knows_a_capital_and_not_a_made_up_code():
    ranks = probe_slots([marked("the capital of france is [paris](city) . use code [zq](code) .")])
    assert ranks.by_slot["city"] == 1 and ranks.by_slot["code"] < 0.2


def test_the_probe_needs_a_pretraining_head(encoder):
    with pytest.raises(NLUError, match="masked language modelling"):
        probe_slots([marked("play [jazz](genre)")], encoder)
