"""Questions about a file, and what an import may replace."""

import pytest

from bot.commands import dispatch
from bot.commands.framework import Call
from bot.terminal.local_table import GUILD
from bot.terminal.parse_line import user
from engine.uploads.user_files import Upload

HEADER = "Name,Models,Move,Resolve,HP,Lock,Weapon,Range,RoF,Force\n"


def table(name, weapons=("Rifle",)):
    return HEADER + "".join(f"{name},4,5,3,1,3,{weapon},18,1,2\n" for weapon in weapons)


async def run(local, command, locale="", who="red", **args):
    return (await dispatch.run(Call(local.app, user(who), GUILD, 1, locale=locale), command, args)).response


async def press(local, message, label, who="red"):
    button = next(button for button in message.controls if button.label.startswith(label))
    return await run(local, button.press.command, who=who, **button.press.args)


async def test_the_players_own_language_comes_first(local):
    await local.do("red: /game new ruleset:voidsiege")
    before = await local.game()
    for name, page, locale in [
        ("Überläufer", "cp1252", "de"), ("狙撃兵", "cp932", "ja"), ("Пехота", "cp1251", "ru"),
        ("Żołnierz", "cp1250", "pl"), ("步兵", "cp950", "zh-TW"), ("보병", "cp949", "ko"),
    ]:  # fmt: skip
        question = await run(local, "roster import", locale, file=Upload("a.csv", table(name).encode(page)))
        assert question.controls[0].label.startswith(f"{name} (")
    assert await local.game() == before
    assert "no longer have that file" in (await press(local, question, "보병", who="blue")).text
    assert "Your roster: 보병." in (await press(local, question, "보병")).text


async def test_encoding_answers_ahead(local):
    await local.do("red: /game new ruleset:voidsiege")
    for saved, encoding, answer in [
        ("cp932", "Shift-JIS", "Your roster: 兵①"), ("utf-8", "cp932", "Your roster: 兵①"),
        ("cp932", "ascii", "is not ascii text"), ("cp932", "unicode_escape", "no encoding called"),
    ]:  # fmt: skip
        file = Upload("a.csv", table("兵①").encode(saved))
        assert answer in (await run(local, "roster import", file=file, encoding=encoding)).text


async def test_a_settings_file_is_asked_about(local):
    await local.do("red: /game new ruleset:voidsiege")
    file = Upload("a.toml", '[[commands]]\nname = "Rückzug"\nmove = 1\n'.encode("cp1252"))
    await press(local, await run(local, "game settings", file=file), "Rückzug")
    assert "Rückzug" in (await local.game()).game.state.house_commands


async def test_a_tournament_roster_is_asked_both_questions(local):
    await local.do("red: /tournament create name:Cup")
    file = Upload("a.csv", table("Jäger", ["Rifle", "Gun"]).encode("cp1252"))
    question = await press(local, await run(local, "tournament join", file=file), "Jäger")
    assert "Jäger and Jäger 2" in (await press(local, question, "Separate")).text


@pytest.mark.parametrize(("save", "name"), [("name:Main", "main"), ("", "Roster")])
async def test_an_import_never_replaces_a_saved_roster(local, save, name):
    await local.do(f"red: /game new ruleset:voidsiege\nred: /roster starter\nred: /roster save {save}")
    reply = await run(local, "roster import", file=Upload(f"{name}.csv", table("Ash").encode()))
    assert f"Your saved roster {name} is unchanged" in reply.text
    assert "Your roster: Ash" in await local.do("red: /roster load")
    assert "Your roster: Kiln Rifles" in await local.do(f"red: /roster load name:{name}")


async def test_a_new_draft_does_not_cost_the_last(local):
    async def privately(command, **args):
        return (await dispatch.run(Call(local.app, user("red"), None, 9), command, args)).response.text

    await privately("roster draft", ruleset="voidsiege")
    await privately("roster starter")
    assert "saved as Draft." in await privately("roster draft", ruleset="voidsiege")
    assert "Kiln Rifles" in await privately("roster load", name="Draft")
    assert "saved as" not in await privately("roster draft", ruleset="voidsiege")


@pytest.mark.parametrize(("ruleset", "who", "units", "key"), [
    ("voidsiege", "red", table("กองร้อย"), "In the picture: Red #1 = กองร้อย"),
    ("nechronica", "blue", '[[units]]\nname = "กมล"\nkind = "doll"\n', "In the picture: #1 = กมล"),
], ids=["map", "board"])  # fmt: skip
async def test_the_board_names_what_its_picture_numbers(local, ruleset, who, units, key):
    await local.do(f"red: /game new ruleset:{ruleset}")
    await run(local, "roster import", who=who, file=Upload("a.txt", units.encode()))
    assert key in (await run(local, "board")).text
