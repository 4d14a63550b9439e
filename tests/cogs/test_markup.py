from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cogs.ui.markup import length, markdown
from cogs.ui.messages import message
from rules.core.events import Event
from rules.core.text import block, clean, mention, plain, shorten, strong

_PIECES = [*"\\*_~|`[]()<>@#-+.:/ 1a🙂\n\ufdd0\ufdd4", "https://a.b", "@everyone", "<@5>", "<#5>", "1. ", "# ", "```"]
TYPED = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=12).map("".join).map(clean).filter(bool)


@given(TYPED)
def test_whatever_is_typed_is_read_back_as_the_same_plain_text(typed):
    _open, inline, _close = MarkdownIt("commonmark").enable("strikethrough").parse(markdown(typed))
    assert [(token.type, token.content) for token in inline.children] == [("text", typed)]


def test_small_print_cannot_open_a_quote_a_heading_or_a_list():
    content = message([Event("Roll", ">>> a\n# b\n- c\n+ d\n1. e\n-# f")], 0)["content"]
    assert content.split("\n-# ")[1:] == [r"\>>> a", r"\# b", r"\- c", r"\+ d", r"1\. e", r"\-# f"]


def test_only_the_bots_own_marks_become_markup():
    assert markdown(f"{strong('*a*')} {mention(5)} <@5> ||b||") == r"**\*a\*** <@5> \<\@5> \|\|b\|\|"


@given(
    st.lists(st.tuples(TYPED, st.integers(1, 400), st.sampled_from([str, strong, lambda t: block([t, t])])), max_size=9)
)
def test_any_reply_fits_a_message_with_no_mark_left_in_it(lines):
    content = message([Event(mark(typed * times)) for typed, times, mark in lines], 0)["content"]
    assert length(content) <= 2_000
    assert plain(content) == content


def test_shortening_keeps_whole_marks_and_drops_a_cut_one():
    assert shorten(f"{strong(12)} {strong('abcdef')}", 9) == f"{strong(12)} ab…"
