"""The Necromancer's screen: what it keeps from the others, and what she can do from it."""

import json
import re
from itertools import product

import pytest

from bot.commands import COMMANDS, dispatch
from bot.commands.framework import SUGGESTED, notes
from bot.terminal.parse_line import user
from engine.log import verify
from rules import RULESETS
from tests.support.hidden_pawns import PAWNS

OPEN = "nc: /game new ruleset:nechronica"
ADA = "kit: /roster add name:Ada parts:Axe"
LOOKS = [
    "/board", "/log", "/log exchange:0", "/why", "/ref", "/ref unit:Boss", "/ref what:ap unit:Boss value:1",
    "/roster show unit:Ada", "/roster show unit:Boss", "/roster show unit:Zqreserv",
    "/odds command:Axe", "/odds command:Axe unit:Ada target:Boss", "/odds command:Axe unit:Zqreserv",
    "/orders do:pass unit:Boss when:rapid", "/declare command:Axe target:Zqreserv", "/game export",
]  # fmt: skip
GUESSES = ["Boss", "Bos", "Hound", "Zqreserve", "Zqreserv", "Zqarm"]
OTHER_OPTIONS = {"command": "Axe", "unit": "Ada", "do": "use", "what": "converse", "label": "Break parts"}
NOT_ABOUT_THIS_GAME = ("tournament", "me ", "game new", "roster save", "roster add", "rule", "timing")
TWINS = {
    "before": [
        '[[units]]\nname = "Boss"\narea = "Limbo"\nparts = ["Forearm", "Foot", "Axe"]\n'
        '[[units]]\nname = "Bea"\nkind = "legion"\nparts = ["Jaw"]\n',
        '[[units]]\nname = "Hound"\nfrom = "Hound"\narea = "Tartarus"\n',
    ],
    "after": [
        PAWNS,
        PAWNS.partition('[[units]]\nname = "Zqreserve"')[0].replace("Zq", "Xy").replace('"Axe"', '"Katana"'),
    ],
}


def without_chance(text):
    """Each game has its own number, seed and hashes."""
    return re.sub(r"(?i)game[- :=]+\d+|[0-9a-f]{64}|(?:[0-9a-f]{4,8} ){3,}[0-9a-f]{4,8}", "…", text)


async def seen_by_the_others(local):
    seen = []
    for name in ("kit", "eve"):
        for line in LOOKS:
            await local.enter(f"{name}: {line}")
            seen.append(without_chance(local.screen.take()))
            for file in local.answer.files if local.answer else []:
                picture = file.name.endswith(".png")
                seen += [file.alt, file.content if picture else without_chance(file.content.decode())]
        for command in COMMANDS.values():
            for option, field in command.options.model_fields.items():
                if SUGGESTED in notes(field) and command.name not in ("me set", "rule", "timing"):
                    seen.append(await dispatch.complete(local.call(user(name)), command.name, option, {}))
    return seen


async def answers_to_guesses(local):
    """Name each secret in each option of each command, and return the answers and the refusals."""
    answers = []
    for command in COMMANDS.values():
        fields = {} if command.name.startswith(NOT_ABOUT_THIS_GAME) else command.options.model_fields
        others = {option: value for option, value in OTHER_OPTIONS.items() if option in fields}
        naming = [option for option in fields if option in ("unit", "target", "to", "value", "command", "option")]
        for name, option, guess in product(("kit", "eve"), naming, GUESSES):
            result = await dispatch.run(local.call(user(name)), command.name, others | {option: guess})
            answers.append(without_chance(f"{name} {command.name} {option} {guess} {result!r}"))
    return answers


async def in_public(local, script):
    """Return what the channel and the players are shown for these lines, without the Necromancer's private answers."""
    shown = []
    for line in script:
        assert await local.enter(line), local.screen.take()
        shown += local.screen.shown[1:] if line.startswith("nc:") else local.screen.shown
        local.screen.take()
    return [without_chance(text) for text in shown]


async def twins(local, rosters, script, look=seen_by_the_others):
    await local.do(f"!channel 9\n{OPEN}\n{ADA}")  # A first game has hints that later ones lack.
    views = []
    for channel, roster in enumerate(rosters, 1):
        (local.folder / "pawns.toml").write_text(roster)
        await local.do(f"!channel {channel}")
        lines = [OPEN, "nc: /roster import file:pawns.toml", ADA, *script(roster)]
        views.append([*await in_public(local, lines), *await look(local)])
    return views


async def test_before_the_start_any_two_encounters_look_alike(local):
    def script(roster):
        pawn = re.search('name = "(.*)"', roster)[1]
        return [
            f"nc: /ref what:hidden unit:{pawn}",
            f"nc: /ref what:base-ap unit:{pawn} value:{len(pawn)}",
            "kit: /roster add name:Bea parts:Axe",
            "!dice 1 1 5",
            "nc: /ref what:action-check unit:Ada",
        ]

    first, second = await twins(local, TWINS["before"], script)
    assert first == second
    assert "Ada" in str(first) and "behind the screen" in str(first)


async def test_after_the_start_hidden_parts_and_reserves_make_no_difference(local):
    script = ["nc: /game start", "nc: /ref what:area unit:Boss value:Hades", "nc: /ref what:close"]
    first, second = await twins(local, TWINS["after"], lambda roster: script)
    assert first == second
    assert "Boss is in Hades" in str(first)


@pytest.mark.slow
@pytest.mark.parametrize(("when", "script"), [("before", []), ("after", ["nc: /game start"])])
async def test_the_end_of_the_game_gives_nothing_away(local, when, script):
    first, second = await twins(local, TWINS[when], lambda roster: [*script, "nc: /game end"])
    assert first == second
    assert "leaves out the moves" in str(first)


@pytest.mark.slow
@pytest.mark.parametrize(("when", "script"), [("before", []), ("after", ["nc: /game start"])])
async def test_no_guess_at_a_secret_is_answered_differently(local, when, script):
    first, second = await twins(local, TWINS[when], lambda roster: script, answers_to_guesses)
    assert first == second
    assert len(first) > 400


async def test_nobody_can_count_her_preparations(local):
    await local.do(f"{OPEN}\n{ADA}\nnc: /roster add template:Nemesis")
    before = [await local.do(f"kit: {line}") for line in ("/log exchange:0", "/board")]
    await local.do("nc: /roster add template:Hound\nnc: /ref what:remove unit:Hound\nnc: /roster remove unit:Hound")
    assert [await local.do(f"kit: {line}") for line in ("/log exchange:0", "/board")] == before


async def test_a_late_doll_takes_a_reserves_name_unawares(local):
    await local.do(f"{OPEN}\n{ADA}\nnc: /roster add template:Nemesis\nnc: /roster add template:Hound at:reserve")
    await local.do("nc: /game start\nnc: /game join player:pal")
    shown = await local.do("pal: /roster add name:Hound parts:Axe")
    assert "Hound 2" not in shown and "not in the battle yet" not in shown
    units = (await local.game()).game.state.units
    assert (units["Hound"].doll, units["Hound"].fresh, units["Hound 2"].status) == (True, False, "reserve")


async def test_the_start_reveals_the_pawns_where_she_placed_them(local):
    await local.do(f"{OPEN}\n{ADA}\nnc: /roster add template:Nemesis\nnc: /roster edit at:Tartarus")
    assert "Nemesis" not in await local.do("kit: /board")
    assert "Done, behind the screen." in await local.do("nc: /ref what:threat unit:nemesis value:9")
    assert "behind your screen" in await local.refused("nc: /ref what:action-check unit:Nemesis")
    assert "Nemesis" in await local.do("nc: /game start")
    assert "nc brings Nemesis" in await local.do("kit: /log exchange:0")
    assert (await local.state())["units"]["Nemesis"]["area"] == "Tartarus"


async def test_an_import_is_placed_but_its_reserves_stay_back(local):
    (local.folder / "pawns.toml").write_text(PAWNS)
    await local.do(f"{OPEN}\nnc: /roster import file:pawns.toml at:Eden")
    units = (await local.state())["units"]
    assert (units["Boss"]["area"], units["Zqreserve"]["status"]) == ("Eden", "reserve")
    assert "no area called" in await local.refused("nc: /roster edit unit:Boss at:Paris")
    await local.do("nc: /roster edit unit:Boss at:reserve\nnc: /roster edit unit:Zqreserve at:Hades")
    assert [unit["status"] for unit in (await local.state())["units"].values()] == ["reserve", "field"]


async def test_at_is_a_point_in_voidsiege(local):
    await local.do("red: /game new ruleset:voidsiege\nred: /roster starter\nred: /roster export")
    await local.do("red: /roster import file:roster.toml at:5,6")
    name, *_ = (await local.game()).game.state.units
    await local.do(f'red: /roster edit unit:"{name}" at:7,8')
    first, second, *_ = (await local.game()).game.state.units.values()
    assert (first.profile.at, second.profile.at) == ((7, 8), (5, 6))
    assert "Say `what`" in await local.refused("red: /ref")


async def test_she_prepares_and_rules_by_taps_alone(local):
    async def tap(*labels):
        return await local.do("\n".join(f"nc: {label}" for label in labels))

    async def unit(name):
        return (await local.game()).game.state.units[name]

    await local.do(f"{OPEN}\n{ADA}")
    await tap("/ref", "Add a sample enemy", "Nemesis")
    for labels in (["Hold in reserve"], ["Elysium"], ["Hide its parts"]):
        await tap("/ref unit:Nemesis", *labels)
    nemesis = await unit("Nemesis")
    assert (nemesis.status, nemesis.area, nemesis.hidden) == ("field", "Elysium", True)
    assert nemesis.parts[0].name in await tap("/ref")
    await tap("Victory condition", "Reach the door")
    assert "Reach the door" in await tap("/game start")

    await tap("/ref", "Ada", "Break parts", "Axe")
    await tap("/ref unit:Ada", "Remove madness", "Treasure -1")
    ada = await unit("Ada")
    assert [part.name for part in ada.parts if part.broken] == ["Axe"]
    assert ada.fetters[0].madness == 2

    await tap("/ref", "Add a sample enemy", "Hound")
    assert (await unit("Hound")).status == "reserve"
    await tap("/ref unit:Hound", "Hades")
    assert (await unit("Hound")).standing
    await tap("/ref", "End the battle", "victory")
    await local.do("!skip")
    assert (await local.game()).game.outcome.cause == "victory"


async def test_nobody_else_gets_behind_it(local):
    await local.do(f"{OPEN}\n{ADA}\nnc: /roster add template:Nemesis")
    for name in ("kit", "eve"):
        for command, args in [
            ("ref", {"unit": "Nemesis"}),
            ("screen-ask", {"label": "Break parts", "unit": "Nemesis"}),
            ("screen-rule", {"what": "remove", "unit": "Nemesis"}),
            ("screen-add", {"template": "Hound"}),
        ]:
            assert not (await dispatch.run(local.call(user(name)), command, args)).ok


@pytest.mark.parametrize(
    ("preparation", "withheld"),
    [
        ("nc: /ref what:area unit:Nemesis value:Limbo\nnc: /game start", False),
        ("nc: /ref what:hidden unit:Nemesis\nnc: /game start", True),
        ("nc: /roster add template:Hound\nnc: /roster remove unit:Hound\nnc: /game start", True),
        ("", True),
    ],
    ids=["all shown", "hidden", "never fielded", "never started"],
)
async def test_an_export_keeps_what_the_battle_never_showed(local, preparation, withheld):
    await local.do(f"{OPEN}\n{ADA}\nnc: /roster add template:Nemesis\n{preparation}\nnc: /game end")
    for name, expected in (("kit", withheld), ("nc", False)):
        await local.do(f"{name}: /game export")
        content = local.answer.files[0].content
        assert json.loads(content)["withheld"] == expected
        verify.verify(verify.read(content), RULESETS)
