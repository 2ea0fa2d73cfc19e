from hypothesis import given, settings
from hypothesis import strategies as st

from bot.markup import MESSAGE_LIMIT, markdown, plain, size_of, split
from engine.text import bold, tidy


def test_our_emphasis_survives_and_a_players_does_not():
    assert markdown(bold("a*b") + " _c_") == r"**a\*b** \_c\_"


def test_typed_control_characters_cannot_forge_a_mention():
    assert "<@" not in markdown(tidy("\x02user:1:x\x03"))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(["word ", "*", "😀", "\n", "あ", bold("b")]), st.integers(1, 2500)), max_size=5)
)
def test_a_long_text_is_split_and_never_cut(runs):
    text = "".join(piece * times for piece, times in runs)
    pieces = split(text)
    assert all(size_of(piece) <= MESSAGE_LIMIT for piece in pieces)
    assert "".join(plain("".join(pieces)).split()) == "".join(plain(text).split())


@given(st.text("@<>#-*_:/.]()ab\n😀", max_size=40))
def test_escaping_at_most_doubles_a_text(text):
    assert size_of(text) <= 2 * len(text)
