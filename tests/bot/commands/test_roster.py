"""Importing, mending and keeping rosters, as a player does it."""

from tests.support.sheets import BODY, CLASSES, DOLL, HOUND, site
from tests.support.simulated_discord import simulated, words_of

LOBBY = "nc: /game new ruleset:nechronica"
UNCLEAR = site(f"{BODY} 腕/ドリル", shuzoku="ホラー")


async def test_an_unclear_sheet_waits_for_a_button_and_is_then_mended_and_exported(local):
    (local.folder / "a.json").write_text(UNCLEAR, encoding="utf-8")
    assert "a Horror or a Savant?" in await local.do(f"{LOBBY}\nnc: /roster import file:a.json threat:3")
    assert (await local.state())["units"] == {}
    assert "名無し is read as a Horror: 13 parts, max AP 9, Threat 3." in await local.do("nc: Horror")
    await local.refused("nc: /roster edit kind:savant remove:Axe")
    await local.do("nc: /roster edit kind:savant rename:Driller add:Heart\nnc: /roster export")
    units = (await local.state())["units"]
    assert [(name, unit["kind"], unit["max_ap"]) for name, unit in units.items()] == [("Driller", "savant", 10)]
    await local.do(f"!channel 2\n{LOBBY}\nnc: /roster import file:roster.toml")
    assert (await local.state())["units"] == units


async def test_sisters_from_sheets_roll_fetters_toward_each_other_and_answer_to_english_names(local):
    await local.do(f"{LOBBY}\nnc: /roster add template:Ghoul at:Limbo")
    for name in ("Ada", "Bea"):
        await local.do(f"{name}: /roster import\n{name}: {site(DOLL, pc_name=name, **CLASSES)}")
    await local.do("nc: /game start\nAda: /declare command:Katana")
    units = (await local.state())["units"]
    assert (list(units["Ada"]["madness"]), list(units["Bea"]["madness"])) == (["Treasure", "Bea"], ["Treasure", "Ada"])


@simulated
async def test_a_sheet_is_pasted_across_the_boxes_of_a_form(server):
    nc, sheet = server.add_player("nc"), site(HOUND)
    await nc.slash("game new", ruleset="nechronica")
    form = await nc.actor.slash(nc.channel, "roster import", number=2)
    cut = sheet.index("けもあし") + 2
    answer = await nc.actor.submit_modal(form, {"text": sheet[:cut], "text1": sheet[cut:]})
    assert words_of(answer.response.message).startswith("名無し is read as a Horror, the book's Hound")
    assert list((await server.game()).state.units) == ["名無し", "名無し 2"]


@simulated
async def test_a_button_of_the_question_works_after_a_restart(server):
    nc = server.add_player("nc")
    await nc.slash("game new", ruleset="nechronica")
    question = await nc.slash("roster import", file=("a.json", UNCLEAR.encode()))
    await server.restart()
    assert "read as a Savant" in words_of(await nc.press(question, "Savant"))


@simulated
async def test_an_encounter_is_built_in_a_direct_message_and_brought_to_a_game(server):
    nc = server.add_player("nc")
    assert "/roster draft" in words_of(await nc.dm("roster add", template="Ghoul"))
    await nc.dm("roster draft", ruleset="voidsiege")
    assert "Your draft: " in words_of(await nc.dm("roster starter"))
    await nc.dm("roster draft", ruleset="nechronica", encounter=True)
    await nc.dm("roster add", template="Ghoul", number=2)
    await nc.dm("roster add", template="Zombie", number=20)
    await nc.dm("roster remove", unit="Ghoul 2")
    await nc.dm("roster edit", unit="Ghoul", rename="Boss", add="Heart")
    assert "max AP 9" in words_of(await nc.dm("roster show", unit="Boss"))
    await nc.dm("roster save", name="Cellar")
    assert (await nc.dm("roster export", name="Cellar")).attachments[0].filename == "roster.toml"
    await nc.slash("game new", ruleset="nechronica")
    assert set(await nc.suggestions("roster load", "name")) == {"Cellar", "latest"}
    await nc.slash("roster load", name="Cellar")
    units = (await server.game()).state.units
    assert {name: (unit.strength, unit.template) for name, unit in units.items()} == {
        "Zombie": (20, "Zombie"),
        "Boss": (6, "Ghoul"),
    }
