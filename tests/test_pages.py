"""Code on a page is coloured, and stays text."""

import html
import re

from hypothesis import given
from hypothesis import strategies as st

from boostlab.pages import highlighted

PIECES = ["def ", "f", "'", '"', '"""', "#", "\\", "\n", " ", "1.5", "<b>", "&amp;", "if", "α"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_colouring_changes_no_character(source):
    bare = re.sub(r'<span class="\w+">|</span>', "", str(highlighted(source)))
    assert "<" not in bare
    assert html.unescape(bare).rstrip("\n") == source.rstrip("\n")


def test_each_kind_of_word_gets_its_colour():
    page = highlighted("def f2(x1):\n    return '#' * 2.5  # it's\n")
    assert [(kind, html.unescape(word)) for kind, word in re.findall(r'"(\w+)">([^<]+)<', page)] == [
        ("k", "def"),
        ("nf", "f2"),
        ("k", "return"),
        ("s", "'#'"),
        ("m", "2.5"),
        ("c", "# it's"),
    ]
