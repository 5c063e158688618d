from itertools import pairwise

import pytest

from onto_enrich.language.tokens import sentence_starts, token_bounds


def sentences(text):
    starts, ends = token_bounds(text)
    words = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    return [" ".join(words[first:last]) for first, last in pairwise([*sentence_starts(text, starts), len(words)])]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("Tin fell\nagain. Zinc rose", ["Tin fell again .", "Zinc rose"]),
        ("Tin\n \nzinc\u2029lead", ["Tin", "zinc", "lead"]),
        ('"Tin fell." It rose approx. twice', ['" Tin fell . "', "It rose approx . twice"]),
        ("St. Louis is in the U.S. Midwest", ["St. Louis is in the U.S. Midwest"]),
        ("TIN &lt;X> FALLS\n  Prices fell\nAT ONCE\nthen", ["TIN &lt; X > FALLS", "Prices fell AT ONCE", "then"]),
        ("Metals:\n- tin\n- zinc", ["Metals :", "- tin", "- zinc"]),
        ("😀 Co\u0302te's C++, AT&T, oil-rich 1,200.5", ["😀 Co\u0302te 's C++ , AT&T , oil-rich 1,200.5"]),
    ],
)
def test_tokens_and_sentences(text, expected, line_end):
    assert sentences(text.replace("\n", line_end)) == expected


def test_a_text_with_no_full_stop_has_sentences_of_bounded_length():
    assert [len(each.split()) for each in sentences("UK " + "tin " * 399)] == [150, 150, 100]
