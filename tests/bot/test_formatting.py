import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.commands import COMMANDS
from bot.formatting import MESSAGE_LIMIT, content, markdown, plain, size_of, split
from bot.messages import User
from bot.services.lookup import answers
from engine.common.markup import bold, tidy


def test_bold_is_set_apart_where_only_its_punctuation_parts_it_from_a_word():
    assert markdown(f"レンが{bold('【あご】')}を宣言。") == "レンが**\u200b【あご】\u200b**を宣言。"
    assert markdown(f"{bold('終了。')} {bold('レン')}の{bold('勝ち')}") == "**終了。** **レン**の**勝ち**"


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


def test_only_whoever_is_pinged_is_mentioned_and_other_names_stay_text():
    ann, bob = User(id=1, name="Ann"), User(id=2, name="*[Bob]")
    assert markdown(f"{ann.mention} and {bob.mention}(x)", ping=[1]) == "<@1> and \\*[Bob]\u200b(x)"


def test_a_message_fits_whoever_is_pinged():
    text = " ".join([User(id=10**18, name="A").mention, User(id=2, name="*" * 32).mention] * 100)
    assert all(len(markdown(piece, ping)) <= MESSAGE_LIMIT for piece in split(text) for ping in ([], [2], [10**18]))


def test_a_stored_post_that_was_measured_with_mentions_still_fits():
    text = User(id=10**18, name="*" * 32).mention * 90
    assert len(content(text, [])) <= MESSAGE_LIMIT and "<@" not in content(text, [])


@pytest.mark.parametrize(
    "typed",
    [
        "<@1>",
        "<@!1>",
        "<@&1>",
        "<#1>",
        "<t:1:R>",
        "<:x:1>",
        "<a:x:1>",
        "</roll:1>",
        "<id:guide>",
        "<1@a.example>",
        "<+123>",
        "@everyone",
        "@here",
        "https://a.example",
        "discord.gg/x",
        "[x](y)",
    ],
)
def test_typed_mentions_and_links_are_broken(typed):
    assert typed not in markdown(typed)


def test_no_text_of_the_bots_own_gains_an_invisible_character():
    """A player who copies an example must get what they see."""
    texts = ["6d6<=3", "2d6<7", "2d6<>7", "3d6<=4 and 2d6>=7", "first:@Ann", "Claw@arms"]
    for command in COMMANDS.values():
        texts += [command.description, *(field.description or "" for field in command.options.model_fields.values())]
    for entry in answers.index().by_id.values():
        texts += [entry.rule.text, entry.rule.stats]
    assert [text for text in texts if "\u200b" in markdown(text)] == []
