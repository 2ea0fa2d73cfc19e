"""The table in docs/rights.md, tried cell by cell as every role."""

import re
from pathlib import Path

import pytest

from bot.commands import COMMANDS, dispatch
from bot.terminal.parse_line import user
from engine.common.answers import Choice, Declaration
from engine.uploads.user_files import Upload
from rules import RULESETS
from tests.support.scenes import EVENT_PEOPLE, GAME_PEOPLE, Stage, rehearsing
from tests.support.tournament import Cup

PAGE = Path(__file__).parents[3] / "docs" / "rights.md"
ROLES = {
    *("nobody", "anyone", "players", "VoidSiege players", "awaited", "outsiders", "opener", "referee", "moderators"),
    *("Nechronica players", "organiser", "judges", "playing judges", "entrants", "non-entrants", "challenged"),
    "any moderator",
}


def read_table(text):
    """Each command and the words after it, with its cell in each column."""
    lines = [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("| ")]
    (_, *columns), *rows = lines
    table = {}
    for commands, *cells in rows:
        variant = commands.rpartition("`")[2].strip()
        for command in re.findall("`/?(.+?)`", commands):
            table[command, variant] = dict(zip(columns, cells, strict=True))
    return table


TABLE, LEAGUE = map(read_table, PAGE.read_text().split("At a league's table"))


def promised(cell, roles):
    alone, _, asking = cell.partition("; ")
    doers, askers = set(alone.split(", ")), {asking.removesuffix(" ask")} - {""}
    assert doers | askers <= ROLES, cell
    if doers & roles:
        return "done"
    return "asked" if askers & roles else "refused"


def roles_of(scene, name, moderator):
    table, event = scene.table, scene.event
    seat = table.seat_of(user(name).id) if table else None
    member = event.member(user(name).id) if event else None
    entered = member is not None and member.number in event.state.active
    judge, seated = member is not None and member.judge, seat is not None
    holds = {
        "anyone": True,
        "players": seated,
        "outsiders": not seated,
        "VoidSiege players": seated and table.ruleset.name == "voidsiege",
        "Nechronica players": seated and table.ruleset.name == "nechronica",
        "awaited": seated and seat in table.game.waiting,
        "challenged": bool(table and table.challenged and table.challenged.name == name),
        "opener": name == "opener",
        "referee": seated and seat == table.ruleset.referee,
        "moderators": moderator and not seated and not entered,
        "any moderator": moderator,
        "organiser": name == "org",
        "judges": judge and not entered,
        "playing judges": judge and entered,
        "entrants": entered,
        "non-entrants": not entered,
    }
    return {role for role, held in holds.items() if held}


def another(scene, name):
    """Some other player: the awaited one, if there is a choice."""
    if scene.table is None:
        return user("b" if name == "a" else "a")
    others = {seat: player for seat, player in scene.table.players.items() if player.name != name}
    return others.get(scene.mover) or next(iter(others.values()), user("guest"))


def options(scene, ruleset, command, variant, name):
    """Options that are right in themselves, so that only a lack of rights can refuse them."""
    table, other = scene.table, another(scene, name)
    seat = table.seat_of(user(name).id) if table else None
    unit = ruleset.rosters.units(table.game.state, seat or 0)[0] if table else "Nobody"
    voidsiege = ruleset.name == "voidsiege"
    answer = scene.answer.model_dump(exclude_defaults=True) if scene.answer else {}
    addition = {"template": "Kiln Rifles"} if voidsiege else {"parts": "Axe"}
    given = {
        "game new": {"ruleset": ruleset.name},
        "game replace": {"player": user(name), "substitute": user("substitute")},
        "ref": {"what": "vp" if voidsiege else "ap", "unit": unit, "value": "5"},
        "undo": {"player": other},
        "declare": answer or {"command": "Wait"},
        "respond": answer or {"command": "Wait"},
        "choose": answer or {"option": "1"},
        "odds": {"command": "Discard"} if voidsiege else nechronica_what_if(scene, seat, unit),
        "orders": {"do": "recommended"},
        "dial": {"to": "when-it-matters"},
        "plan": {"command": "Discard"} if voidsiege else {"command": "Wait", "unit": unit},
        "withdraw": {"plan": "all"},
        "roster add": {"name": "Added", **addition},
        "roster import": {"file": roster_file(voidsiege, seat)},
        "roster draft": {"ruleset": ruleset.name},
        "roster edit": {"unit": unit, "rename": "Edited"},
        "roster remove": {"unit": unit},
        "roster show": {"unit": unit if voidsiege else nechronica_doll(table, 0)},
        "campaign": {"what": "new-fetter", "unit": nechronica_doll(table, seat), "value": "A stranger"},
        "narrate": {"words": "It rains."},
        "rule": {"query": "Defend"},
        "roll": {"dice": "1d6"},
        "tournament create": {"name": "Other"},
        "tournament judge": {"user": user("substitute")},
        "tournament add": {"player": user("substitute")},
        "tournament play": {"against": "c" if name == "d" else "d"},
        "tournament extend": {"by": "1d"},
        "tournament reject": {"player": other, "reason": "x"},
        "tournament disqualify": {"player": other, "reason": "x"},
        "tournament report": {"player": other, "result": "loss"},
    }.get(command, {})
    if variant == "in a thread":
        return given | {"thread": True}
    if variant == "for a late player":
        return {"player": user("substitute")}
    if variant.startswith("for another"):
        return given | {"player": other}
    if variant == "to change the language":
        return {"language": "en"}
    if variant == "to change one":
        return {"setting": "window", "value": "5h"}
    if variant == "to change one's own":
        return {"roster": "latest"}
    return given


def nechronica_doll(table, seat):
    dolls = table.game.state.dolls() if table and table.ruleset.name == "nechronica" else []
    return next((doll.name for doll in dolls if seat in (doll.seat, 0)), "Nobody")


def nechronica_what_if(scene, seat, unit):
    game = scene.table and scene.table.game
    if game and seat in game.waiting and game.prompt.kind != "choice":
        return next(game.asking.options(game.state, seat)).model_dump(exclude_defaults=True)
    return {"command": "Wait", "unit": unit}


def roster_file(voidsiege, seat):
    if voidsiege:
        return Upload("roster.csv", (PAGE.parent / "examples" / "roster.csv").read_bytes())
    kind = "savant" if seat == 0 else "doll"
    return Upload("roster.toml", f"[[units]]\nname = 'Filed'\nkind = '{kind}'\narea = 'Limbo'".encode())


class Trial:
    """Tries one column. Some commands need a scene of their own, and are tried first."""

    def __init__(self, stage, column, people, moderating):
        self.stage, self.column, self.left, self.wrong = stage, column, dict(TABLE), []
        self.callers = [(name, name == "moderator") for name in people] + [(moderating, True)]

    async def attempt(self, scene, *commands):
        rows = [row for row in self.left if row[0] in commands or not commands]
        async with rehearsing(self.stage.local.app):
            for row in rows:
                cell = self.left.pop(row)[self.column]
                for name, moderator in self.callers:
                    await self._attempt(scene, row, cell, name, moderator)

    async def _attempt(self, scene, row, cell, name, moderator):
        command, variant = row
        expected = promised(cell, roles_of(scene, name, moderator))
        if variant == "for another" and scene.mover is not None and scene.table.players[scene.mover].name == name:
            return  # The awaited player has nobody else to answer for.
        if (
            command == "roster carry"
            and expected == "done"
            and (self.stage.ruleset.referee is None or name == "opener")
        ):
            return  # Only Dolls are carried over.
        call = self.stage.local.call(user(name))
        call.moderator, call.has_threads = moderator, not (scene.event and scene.table)
        result = await dispatch.run(call, command, options(scene, self.stage.ruleset, command, variant, name))
        outcome = "done" if result.ok else "refused"
        if result.ok and result.response.text.startswith(("I have asked the others", "Reported.")):
            outcome = "asked"
        if outcome != expected:
            self.wrong.append(
                f"/{command} {variant} by {name}: {outcome}, not {expected}: {result.response.text[:150]}"
            )

    async def attempt_in_play(self):
        stage = self.stage

        def answers(kind, shape):
            return lambda game, reply: (
                kind(game.prompt.kind) and isinstance(reply.answer, shape) and reply.seat != stage.ruleset.referee
            )

        await self.attempt(await stage.play_until(answers(lambda kind: True, Choice)), "choose")
        await self.attempt(await stage.play_until(answers(lambda kind: kind == "action", Declaration)), "declare")
        in_window = answers(lambda kind: kind not in ("action", "choice"), Declaration)
        window = await stage.play_until(lambda game, reply: in_window(game, reply) and len(game.waiting) == 1)
        await self.attempt(window, "respond", "game extend")
        window.answer = None
        await self.attempt(window, "pass")

        def both_have_rolled(game, reply):
            return len([each for each in game.checkpoints.values() if each.drawn != game.dice.drawn]) == 2

        await stage.play_until(both_have_rolled)
        await self.attempt(await stage.scene(), *{command for command, _ in self.left} - {"game resume"})
        await self.attempt(await stage.pause())

    def check(self):
        assert not self.left
        assert not self.wrong, "\n".join(self.wrong)


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    """They are slow to draw, and have tests of their own."""
    for ruleset in RULESETS.values():
        monkeypatch.setattr(type(ruleset.views), "picture", lambda self, state: None)


@pytest.fixture(params=RULESETS)
async def stage(request, local):
    stage = Stage(local, request.param)
    await stage.give_saved_rosters(GAME_PEOPLE)
    return stage


@pytest.fixture
async def event_stage(local):
    stage = Stage(local, "voidsiege")
    await stage.give_saved_rosters(EVENT_PEOPLE)
    await stage.event()
    return stage


def test_every_slash_command_is_in_the_table():
    slash = {name for name, command in COMMANDS.items() if command.slash}
    buttons = {
        "accept",
        "decline",
        "dial",
        "plan",
        "withdraw",
        "resume-plans",
    }
    assert {command for command, _ in TABLE} == slash | buttons


async def test_a_lobby(stage):
    if stage.ruleset.referee is not None:
        await stage.lobby()
        for name in GAME_PEOPLE[1:]:
            await stage.local.do(f"{name}: /roster add name:{name}-doll parts:Axe")
        await stage.local.do("opener: /game start\nopener: /game concede")
        await stage.give_saved_rosters(GAME_PEOPLE)
    trial = Trial(stage, "Lobby", GAME_PEOPLE, moderating="guest")
    await stage.local.do(f"opener: /game new ruleset:{stage.ruleset.name} against:guest\nopener: /roster starter")
    await trial.attempt(await stage.scene(), "accept", "decline")
    await stage.local.do("opener: /game end")
    await stage.lobby()
    bringing = [f"roster {how}" for how in ("starter", "add", "import", "load", "carry")]
    await trial.attempt(await stage.scene(), "game join", *bringing)
    await stage.local.do("guest: /roster starter")
    await trial.attempt(await stage.scene())
    trial.check()


@pytest.mark.slow
async def test_a_running_game_and_then_a_finished_one(stage):
    await stage.lobby()
    guest_brings = "load" if stage.ruleset.name == "voidsiege" else "starter"
    await stage.local.do(f"guest: /roster {guest_brings}\nopener: /game start")
    running = Trial(stage, "Running game", GAME_PEOPLE, moderating="guest")
    await running.attempt_in_play()
    running.check()

    await stage.local.do("opener: /game concede")
    finished = Trial(stage, "Finished game", GAME_PEOPLE, moderating="guest")
    await finished.attempt(await stage.scene())
    finished.check()


async def test_an_open_event(event_stage):
    await event_stage.local.do("org: /tournament judge user:c")
    trial = Trial(event_stage, "Event, open", ("org", "judge", "a", "c", "passer-by", "moderator"), moderating="a")
    await trial.attempt(await event_stage.scene())
    trial.check()


@pytest.mark.slow
async def test_a_table_of_an_event(event_stage):
    local = event_stage.local
    await local.do("org: /tournament start")
    playing_judge, _ = await Cup(local).visit(1)
    first, second = await Cup(local).visit(0)
    await local.do(f"org: /tournament judge user:{playing_judge}")
    people = ("org", "judge", first, second, playing_judge, "passer-by", "moderator")
    trial = Trial(event_stage, "Event, at a table", people, moderating=first)
    await trial.attempt_in_play()
    trial.check()


@pytest.mark.slow
async def test_a_table_of_a_league(local):
    stage, column = Stage(local, "voidsiege"), "League, at a table"
    await stage.give_saved_rosters(EVENT_PEOPLE)
    await stage.event("format:league")
    await local.do("org: /tournament start\na: /tournament play against:b\nb: /tournament play against:a")
    await Cup(local).visit(0)
    await local.do("org: /tournament judge user:c")
    trial = Trial(stage, column, ("org", "judge", "a", "b", "c", "passer-by", "moderator"), moderating="a")
    as_elsewhere = {row: {column: cells["Event, at a table"]} for row, cells in TABLE.items()}
    late = {row: cells for row, cells in LEAGUE.items() if row[0] == "tournament write-off"}
    trial.left = {row: cells for row, cells in (as_elsewhere | LEAGUE).items() if row not in late}
    await trial.attempt_in_play()
    trial.check()

    await local.do("!wait 15d")
    trial.left = late
    await trial.attempt(await stage.scene())
    trial.check()
