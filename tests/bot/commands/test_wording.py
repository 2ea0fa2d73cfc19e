"""Messages as they read to somebody who has seen no manual: the outcome, and then what to do."""

import pytest

from tests.support.scripts import BEGIN, RUN, SHOOT
from tests.support.tournament import Cup

ARMED = "ann: /game new ruleset:{}\nann: /roster starter\nbob: /roster starter"


@pytest.mark.parametrize("ruleset", ["voidsiege", "nechronica"])
async def test_an_empty_roster_file_is_called_empty(local, ruleset):
    await local.do(f"ann: /game new ruleset:{ruleset}")
    files = {"a.toml": "", "a.csv": "", "a.json": "", "a.txt": " \n\n", "fence.txt": "```\n```", "note.toml": "# Mine"}
    for name, text in files.items():
        (local.folder / name).write_text(text)
        assert f"{name} is empty" in await local.refused(f"ann: /roster import file:{name}")


async def test_units_that_make_way_are_named(local):
    await local.do("nc: /game new ruleset:nechronica\nann: /roster add name:Ada parts:Axe")
    assert "This takes the place of Ada." in await local.do("ann: /roster starter")
    for line in ("/roster starter", "/roster edit rename:Bea", "/roster add name:Cy parts:Axe"):
        assert "takes the place" not in await local.do(f"ann: {line}")


async def test_the_known_keys_are_listed_once(local):
    (local.folder / "a.toml").write_text('[[units]]\nname = "Ada"\nkind = "doll"\nskills = []\nfetters = []')
    await local.do("ann: /game new ruleset:voidsiege")
    told = await local.refused("ann: /roster import file:a.toml")
    assert (told.count("unknown key"), told.count("Choose name, models")) == (3, 1)


@pytest.mark.parametrize(("script", "step"), [
    ("ann: /game new ruleset:voidsiege\nann: /roster starter", "Press Join, then Starter force"),
    ("ann: /game new ruleset:voidsiege\nbob: /game join", "Press Starter force"),
    (ARMED.format("voidsiege"), "Everyone has units. Press Start.\n"),
    (ARMED.format("nechronica"), "Everyone has units. The Necromancer presses Start. More players can still Join."),
    ("ann: /game new ruleset:nechronica opponent:bot\nann: /roster starter", "Everyone has units. Press Start.\n"),
    ("ann: /game new ruleset:voidsiege mode:table\nbob: /game join", "Press Start.\n"),
])  # fmt: skip
async def test_a_lobby_asks_only_for_what_is_still_to_do(local, script, step):
    assert f"lobby. {step}" in await local.do(script)


async def test_between_battles_against_the_bot_the_player_is_told_to_press_for_it(local):
    told = await local.do("""
        ann: /game new ruleset:nechronica opponent:bot
        ann: /roster starter
        ann: /game start
        ann: /ref what:break unit:Wren value:Jaw
        ann: /ref what:end value:victory
        ann: /game next
    """)
    assert "\nEnd Phase" in told and "Unspent repairs are lost" in told and "press her buttons for me" in told
    await local.do("ann: Adventure Phase")
    assert "that the party has a repair left for" in await local.refused("ann: /campaign what:repair")
    assert "The game is on" in await local.do("ann: /game start")


async def test_a_free_response_is_not_said_to_cost_ap(local):
    told = await local.do("""
        ann: /game new ruleset:nechronica opponent:bot
        ann: /roster starter
        ann: /game start
        !dice 5
        ann: /declare command:"Meat Cleaver" target:Ghoul
        ann: Suggest
    """)
    assert "It costs no AP" in told and "costs no madness and no part" in told


async def test_the_goal_is_named_as_such_while_setting_up(local):
    told = await local.do(ARMED.format("voidsiege scenario:War-zone") + "\nann: /game start")
    assert "To win: most VP" in told


async def test_quiet_hours_come_with_an_example_that_works(local):
    example = (await local.refused("ann: /me set quiet:23-7")).partition("as in: ")[2]
    assert example in await local.do("ann: /me set")
    assert "Quiet hours: 23:00-07:00" in await local.do(f"ann: {example}")


async def test_the_terminal_shows_where_quotes_go(local):
    assert 'as in name:"two words"' in await local.refused("ann: /tournament create name:Winter Open")
    assert 'as in query:"two words"' in await local.refused("ann: /rule snap fire")
    assert "“dice” is given twice" in await local.refused("ann: /roll dice:d6 dice:d6")


@pytest.mark.parametrize(("mode", "how"), [("full", "changes it"), ("elsewhere", "brings one")])
async def test_an_entrant_is_told_what_to_do_about_a_roster(local, mode, how):
    told = await local.do(f"org: /tournament create name:Cup mode:{mode}\na: /tournament join")
    assert f"/tournament roster {how}, until the start." in told


async def test_nobody_is_singled_out_when_all_have_starter_forces(local):
    await Cup(local).open()
    told = await local.do("org: /tournament start")
    assert "Everyone has a starter force" in told and "Only a starter force" not in told


async def test_a_report_a_dispute_and_a_concession_read_plainly(local):
    first, second = await Cup(local).start()
    assert f"reports: {first} beats {second}.\n" in await local.do(f"{first}: /tournament report result:win")
    assert "To set the result, use /tournament report" in await local.do(f"{second}: Dispute")
    assert f"{first} beats {second} (conceded)" in await local.do(f"{second}: /game concede")


async def test_why_leaves_out_a_move_that_was_taken_back(local):
    await local.do(f"{BEGIN}\n{RUN}\nred: /undo\n{SHOOT}\nblue: /pass")
    told = await local.do("red: /why exchange:1")
    assert "Shoot" in told and "Run" not in "".join(line for line in told.splitlines() if "↳" not in line)


async def test_a_file_of_another_kind_is_told_which_kinds_are_read(local):
    (local.folder / "party.csv").write_text("name,parts\nAda,Axe\n")
    await local.do("ann: /game new ruleset:nechronica")
    assert "from CCFOLIA, or a roster in TOML" in await local.refused("ann: /roster import file:party.csv")


async def test_a_tables_first_card_does_not_list_the_events_settings(local):
    cup = Cup(local)
    await cup.open("rounds:1")
    opening = await local.do("org: /tournament start")
    first, _ = await cup.visit()
    assert "setting is now" in await local.do(f"{first}: /log exchange:0")
    assert "Dice seal" in opening and "setting is now" not in opening


async def test_the_last_card_does_not_address_the_bot(local):
    await local.do("ann: /game new ruleset:nechronica opponent:bot\nann: /roster starter\nann: /game start")
    told = await local.do("ann: /game end")
    assert "Game over." in told and "\nann: /game export game:1 gives" in told
