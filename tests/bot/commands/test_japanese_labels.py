"""In Japanese, labels show the translated names, while values and buttons stay as they are."""

from bot.commands import dispatch, labels
from bot.messages import Button
from bot.terminal.parse_line import user
from engine.common.language import speaking
from tests.bot.commands.test_labels import LOBBY

SIEGE = LOBBY.format("voidsiege") + "\nred: /game start first:red"


async def test_a_name_is_found_and_labelled_in_japanese_and_its_label_is_accepted(local):
    await local.do(SIEGE)
    with speaking("ja"):
        first, *_ = await dispatch.complete(local.call(user("red")), "declare", "command", {"command": "疾走"})
        assert first.value == "Run" and labels.label(first).startswith("疾走")
        typed = {"command": labels.label(first)}
        offered = await dispatch.complete(local.call(user("red")), "declare", "unit", typed)
    assert "Kiln Rifles" in [each.value for each in offered]


async def test_an_order_is_given_in_japanese_words(local):
    await local.do(SIEGE)
    with speaking("ja"):
        result = await dispatch.run(local.call(user("blue")), "orders", {"do": "パス", "lasts": "ターン"})
    assert result.ok
    assert [(each.do, each.lasts) for each in (await local.game()).game.orders[1].standing] == [("pass", "turn")]


async def test_the_screens_buttons_are_the_same_in_either_language(local):
    await local.do(LOBBY.format("nechronica") + "\nred: /game start")
    pages = []
    for language in ("en", "ja"):
        with speaking(language):
            pages.append((await dispatch.run(local.call(user("red")), "ref", {})).response.controls)
    english, japanese = pages
    assert [each.press for each in english] == [each.press for each in japanese]
    assert not any(each.label.isascii() for each in japanese if isinstance(each, Button))
