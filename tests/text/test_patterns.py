"""Python's `re` is the oracle for what a table matches."""

import json
import re
from itertools import product
from random import Random

import pytest

from keras_nlu.errors import NLUError
from keras_nlu.text.patterns import Pattern, compile_pattern
from keras_nlu.text.unicode import characters_of

AS_PEOPLE_WRITE_THEM = [
    r"[A-Z]-\d{5}",
    r"^[0-9]{5}(-[0-9]{4})?$",
    r"\b\d{3}[-. ]?\d{4}\b",
    r"[\w.+-]+@[\w-]+\.[a-z]{2,}",
    r"hey[^\s]*",
    r"(?i)\b(ORD|INV)\-\d+\b",
    r"^ab$|^\d\d$",
    r"(?P<area>\(\d{3}\))\s?\d+?",
    r"(?x) \d{2} \/ \d{2}  # a month and a year",
    r"[^\W\d]{2}.",
    r"(?a:\w)\w",
    r"[а-яё]{2}\d|straße|[\u4e00-\u9fff]号|😀+",
]


def spans_of(text):
    return list(characters_of([text]).words(text))


def found(regex, text):
    spans = spans_of(text)
    return [
        (text[spans[match.start][0] : spans[match.end - 1][1]], match.value)
        for match in compile_pattern(regex).find(text, spans)
    ]


def random_regex(random, depth=3):
    if depth == 0:
        return random.choice(["a", "B", "c", "[ab]", "[^a]", ".", "()"])
    first, second = random_regex(random, depth - 1), random_regex(random, depth - 1)
    repeat = random.choice(["", "", "?", "*", "+", "{2}", "{0,2}", "{1,2}?"])
    return f"({first}{random.choice(['', '|'])}{second}){repeat}"


@pytest.mark.parametrize("regex", AS_PEOPLE_WRITE_THEM)
def test_samples_fit_and_their_near_misses_are_judged_as_re_judges_them(regex):
    pattern, random = compile_pattern(regex), Random(0)
    oracle = re.compile(regex, re.IGNORECASE)
    samples = [pattern.sample(random) for _ in range(100)]
    assert len(set(samples)) > 20
    for sample in samples:
        assert oracle.fullmatch(sample)
        at = random.randrange(len(sample))
        for other in ["", *"aZ7 -.@_éЖſ٣号\n😀"]:
            for text in (sample[:at] + other + sample[at + 1 :], sample.swapcase() + other):
                assert pattern.fits(text) == bool(oracle.fullmatch(text)), text


def test_random_expressions_match_what_re_matches():
    texts = ["".join(letters) for length in range(5) for letters in product("aBc", repeat=length)]
    random = Random(0)
    for _ in range(100):
        regex = random_regex(random, 2) + random.choice(["a", "c?"]) + random_regex(random, 1)
        pattern = compile_pattern(regex)
        assert [text for text in texts if pattern.fits(text)] == [
            text for text in texts if re.fullmatch(regex, text, re.IGNORECASE)
        ], regex


def test_the_search_finds_the_leftmost_longest_matches():
    random = Random(1)
    for _ in range(100):
        regex = random_regex(random, 2) + "[ab]" + random_regex(random, 1)
        text = "".join(random.choices("abc", k=8))
        expected, start = [], 0
        while start < len(text):
            ends = range(start + 1, len(text) + 1)
            fitting = [end for end in ends if re.fullmatch(regex, text[start:end], re.IGNORECASE)]
            expected += [(start, end) for end in fitting[-1:]]
            start = max(fitting, default=start + 1)
        matches = compile_pattern(regex).find(text, [(at, at + 1) for at in range(len(text))])
        assert [(match.start, match.end) for match in matches] == expected, (regex, text)


def test_the_search_reads_each_word_a_bounded_number_of_times(monkeypatch):
    pattern, reads, read = compile_pattern(r"(a )+b"), [], Pattern._read
    monkeypatch.setattr(Pattern, "_read", lambda *given: reads.append(1) or read(*given))
    text = "a " * 500
    assert pattern.find(text, spans_of(text)) == []
    assert 500 <= len(reads) <= 2000


@pytest.mark.parametrize(
    "heard", ["A-12345", "a-12345", "a 12345", "a12345", "A - 1 2 3 4 5", "a 1 2 3 4 5"]
)
def test_a_recognisers_spelling_gives_the_patterns_spelling(heard):
    assert found(r"[A-Z]-\d{5}", f"where is order {heard} now") == [(heard, "A-12345")]


@pytest.mark.parametrize(
    ("regex", "text", "expected"),
    [
        (r"\d{3}-\d{4}", "call 5551234 or 555 9876", ["555-1234", "555-9876"]),
        (r"[A-Z]{2}\d{3}", "flight b a 117", ["BA117"]),
        (r"\w+@\w+\.com", "write to Ann @ example . com today", ["Ann@example.com"]),
        (r"\d{5}", "not 123456 or 1234", []),
        (r"\d{4,6}", "order 2 1234", ["1234"]),
        (r"[a-z0-9]+", "order 123 please", ["order", "123", "please"]),
        (r"[\w-]+", "order 123 please", ["order", "123", "please"]),
        (r"\w+son", "call Wilson", ["Wilson"]),
        (r"[a-z]{2}-[a-z]{2}", "play", []),
        (r"\d*", "no digits", []),
    ],
)
def test_matches_are_whole_words_and_leave_their_neighbours_alone(regex, text, expected):
    assert [value for _, value in found(regex, text)] == expected


def test_a_group_may_be_named_as_dialogflow_and_luis_name_it():
    assert compile_pattern(r"(?<code>\d{2})x").fits("12X")


def test_samples_are_plain_and_in_the_expressions_case():
    random = Random(0)
    for _ in range(20):
        assert re.fullmatch(r"[A-Z]{2}-[0-9]+", compile_pattern(r"[A-Z]{2}-\d+").sample(random))
        assert re.fullmatch(r"[a-z0-9]{1,25}", compile_pattern(r"\S*").sample(random))


def test_a_table_survives_json():
    pattern = compile_pattern(r"[A-Z]-\d{5}")
    assert Pattern.from_json(json.loads(json.dumps(pattern.to_json()))) == pattern


@pytest.mark.parametrize("damage", [{"transitions": [[5, 0]]}, {"columns": [9]}, {"starts": []}])
def test_a_damaged_table_is_refused(damage):
    with pytest.raises(ValueError, match="malformed"):
        Pattern.from_json(compile_pattern(r"\d").to_json() | damage)


@pytest.mark.parametrize(
    ("regex", "cause"),
    [
        (r"(\d)\1", "back-reference"),
        (r"\d+(?=kg)", "look-ahead"),
        (r"(?<!\d)\d{5}", "look-behind"),
        (r"a\bb", "inside the value"),
        (r"a^b", "inside the value"),
        (r"[A-Z", "unterminated character set"),
        (r"\p{L}+", "bad escape"),
        (r"[[:digit:]]+", "POSIX"),
        (r"^$", "matches no text"),
        (r"a[^\w\W]", "matches no text"),
        (r"[ab]*a[ab]{40}", "1,000 states"),
        (r"\d{1001}", "1,000 states"),
        (r"(((){999}){999}){999}", "1,000 states"),
        (r"a{99999999999999999999}", "too large"),
        ("a" * 1001, "1,000 characters"),
        ("(" * 499 + "a" + ")" * 499, "too many groups"),
    ],
    ids=lambda value: value[:30],
)
def test_what_no_table_can_hold_is_refused_with_the_cause(regex, cause):
    with pytest.raises(NLUError, match=cause):
        compile_pattern(regex)
