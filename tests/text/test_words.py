import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keras_nlu.text.pieces import WordPiece
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.text.unicode import build_characters

CHARACTERS = build_characters()
VOCABULARY = ["[CLS]", "[SEP]", "[UNK]", "play", "p", "##lay", "##ing", "##i", "a", "sep", "[", "]"]


def tokenizer(max_pieces=16):
    return Tokenizer(CHARACTERS, WordPiece(VOCABULARY, 2), 0, 1, max_pieces)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("pick row d. thanks", "pick row d . thanks"),
        ("ring Noor's phone", "ring Noor ' s phone"),
        ("heat to 21c", "heat to 21 c"),
        ("  🎉 play\tjazz\u00a0now\r\n", "🎉 play jazz now"),
        ("in 🌧️paris?", "in 🌧️ paris ?"),
        ("बत्ती बुझाओ", "बत्ती बुझाओ"),
        ("打开厨房的灯", "打 开 厨 房 的 灯"),
        ("ไฟที่ห้อง", "ไ ฟ ที่ ห้ อ ง"),
        ("\ufeff\u200ekit\u00adchen\u200d\u200blight", "kit\u00adchen light"),
        ("a\x00b\ud800c", "a b c"),
    ],
)
def test_words_follow_one_rule(text, words):
    assert [text[start:end] for start, end in CHARACTERS.words(text)] == words.split()


@pytest.mark.parametrize("strip_accents", [False, True])
@pytest.mark.parametrize(
    "spellings",
    [
        ["what's on", "what’s on", "WHAT`S ON"],
        ["Küche", "Ku\u0308che", "KÜCHE", "Kü\u00adche"],
        ["straße", "STRASSE"],
        ["tv 21", "ＴＶ ２１"],
    ],
)
def test_spellings_of_one_text_fold_alike(spellings, strip_accents):
    characters = build_characters(strip_accents=strip_accents)
    assert len({tuple(characters.folded_words(text)) for text in spellings}) == 1


def test_accents_go_only_for_an_encoder_that_drops_them():
    assert unicodedata.normalize("NFC", CHARACTERS.fold("AÑO बत्ती")) == "año बत्ती"
    assert build_characters(strip_accents=True).fold("İzmir") == "izmir"


def test_pieces_are_the_longest_matches_and_special_names_are_text():
    utterance = tokenizer(32)("Playing [SEP] playx " + "a" * 500)
    assert [VOCABULARY[index] for index in utterance.piece_ids] == (
        ["[CLS]", "play", "##ing", "[", "sep", "]", "[UNK]", "[UNK]", "[SEP]"]
    )
    assert utterance.first_pieces == [1, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(
    ("text", "kept", "truncated"), [("a a a", 3, False), ("a a playing", 2, True)]
)
def test_truncation_keeps_whole_words(text, kept, truncated):
    utterance = tokenizer(5)(text)
    assert (len(utterance.words), utterance.truncated) == (kept, truncated)


def test_the_excess_of_a_long_text_is_never_read(monkeypatch):
    lengths, words = [], CHARACTERS.words
    monkeypatch.setattr(CHARACTERS, "words", lambda text: lengths.append(len(text)) or words(text))
    assert tokenizer()("a " * 600).truncated and tokenizer()("a " * 600_000).truncated
    assert lengths[0] == lengths[1] < 1_000


@given(st.text(st.characters(exclude_categories=()), max_size=40))
def test_offsets_are_ordered_and_leave_out_nothing_visible(text):
    utterance, end = tokenizer(200)(text), 0
    for start, stop in [*utterance.spans, (len(text), None)]:
        assert all(unicodedata.category(c)[0] in "ZCM" or c in "ﾞﾟ" for c in text[end:start])
        if stop is not None:
            assert end <= start < stop
            assert not any(character.isspace() for character in text[start:stop])
            end = stop
    rejoined = " ".join(text[start:stop] for start, stop in utterance.spans)
    assert tokenizer(200)(rejoined).piece_ids == utterance.piece_ids


def test_capitals_fold_even_where_the_vocabulary_lacks_their_letters():
    fold = build_characters(alphabet=set("abcdefghijklmnopqrstuvwxyz")).fold
    assert fold("Ørsted") == fold("ørsted") and fold("ЙОРК") == fold("йорк")
    assert fold("한") == "한"
