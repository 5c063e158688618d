import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onto_enrich.corpus.read import read_corpus
from onto_enrich.corpus.read.markdown import prose
from tests.corpus.read.reading import blocks_of, written


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("markdown", "blocks"),
    [
        ("---\ntitle: x\n---\n# Tin ##\nIt fell\nagain.", ["Tin", "It fell again."]),
        ("Tin\n===\nIt fell.\n***\nZinc", ["Tin", "It fell.", "Zinc"]),
        ("Metals:\n- tin\n  ore\n* [x] zinc\n1. lead", ["Metals:", "tin ore", "zinc", "lead"]),
        ("> Tin\n> fell.\n>\n> Zinc", ["Tin fell.", "Zinc"]),
        ("A\n```py\nx = 1\n\n# y\n```\nB\n\n    code\n\nC", ["A", "B", "C"]),
        ("- A\n\n    more of it", ["A", "more of it"]),
        ("**cocoa** *butter* ***is*** _a_ `fat` ~~too~~", ["cocoa butter is a fat too"]),
        ("**a *b* c**", ["a b c"]),
        ("[raw sugar](http://x/a_(b)) [![b](c)](d) [tin][1] ore[^2]\n\n[1]: http://x", ["raw sugar tin ore"]),
        ("a | b\n--|--\ntin | zinc\n\nC", ["a", "b", "tin", "zinc", "C"]),
        ('<p align="x">A <b>tin</b></p>B <!-- no -->\n<script>\nx\n</script>', ["A tin", "B"]),
        (
            "2 * 3 * 4, snake_case_name, C#, a < b > c, A* [sic]",
            ["2 * 3 * 4, snake_case_name, C#, a < b > c, A* [sic]"],
        ),
    ],
)
def test_only_the_prose_is_left(tmp_path, markdown, blocks, line_end):
    assert blocks_of(tmp_path / "a.md", markdown.replace("\n", line_end)) == blocks


def test_the_file_is_kept_for_quoting(tmp_path):
    markdown = "# 😀 Côte\r\n**Tin** fell."
    (document,) = read_corpus(written(tmp_path / "a.md", markdown))
    assert (document.original, document.text.index("Tin")) == (markdown, markdown.index("Tin"))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"*_`[]()<>|#-!\\\n\r é😀", "tin", "```", "\n\n", "    ", "# ", "<p>", "\n|-|\n"])))
def test_no_character_moves(parts):
    markdown = "".join(parts)
    assert all(new == old or new.isspace() for new, old in zip(prose(markdown), markdown, strict=True))
