"""A server that speaks another language is shown no English, and plays the very same games."""

from random import Random

import pytest

from bot.commands import COMMANDS, dispatch, labels
from bot.commands.framework import SUGGESTED, notes
from bot.messages import Button
from bot.terminal.parse_line import user
from engine.common import language
from engine.game import snapshot
from engine.log import chain
from rules import RULESETS
from tests.bot.commands.test_rights_table import TABLE, options
from tests.support import pseudo_language
from tests.support.engine_game import EngineGame
from tests.support.live_game import as_slash
from tests.support.pseudo_language import PSEUDO, Listener
from tests.support.random_play import legal_reply, play_randomly
from tests.support.scenes import EVENT_PEOPLE, GAME_PEOPLE, Stage, rehearsing
from tests.support.tournament import Cup

TYPED = [
    "Cup",
    "Other",
    "substitute",
    "Hooks of",
    "Hook",
    "Doll of",
    "Added",
    "Edited",
    "Filed",
    "Nobody",
    "A stranger",
]
TYPED += ["It rains", "Ash Rifles", "Mire Walkers", "Café Crawler", "latest", *GAME_PEOPLE, *EVENT_PEOPLE]
"""What the players in these tests type themselves."""
ENDS_THINGS = ("game end", "game concede", "game leave", "game pause", "me forget", "agree", "tournament cancel")
LOOKS = ("board", "log", "why", "orders", "inbox", "game list", "game settings", "roster show", "ref", "help", "ladder")


@pytest.fixture(scope="module")
def pseudo_catalogue(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    pseudo_language.write_catalogue(folder)
    language.add_catalogues(folder)
    yield
    pseudo_language.forget_catalogue(folder)


@pytest.fixture
async def listener(local, monkeypatch, pseudo_catalogue):
    await local.start_in(PSEUDO)
    return Listener(local, monkeypatch, TYPED)


async def run(local, player, command, given, press=None):
    call = local.call(player)
    call.game_id, call.prompt = (press.game, press.prompt) if press else (None, None)
    with local.speaking():
        result = await dispatch.run(call, command, given)
    await local.app.sender.idle()
    return result


async def tap_about(local, listener, player, rng):
    """Follow a few buttons and menus at random, from the latest message that has any."""
    for _ in range(4):
        message = next((each for each in reversed(listener.messages) if each.controls), None)
        control = rng.choice(message.controls)
        press = control.press
        if not isinstance(control, Button):
            press = press.given(**{control.field: rng.choice(control.items).value})
        if press.command not in ENDS_THINGS:
            await run(local, player, press.command, press.args, press)


async def complete_everything(local, listener, player):
    for command in COMMANDS.values():
        for option, field in command.options.model_fields.items():
            if SUGGESTED in notes(field) and command.name != "me set":  # Time zones have English names.
                with local.speaking():
                    for each in await dispatch.complete(local.call(player), command.name, option, {}):
                        listener.hear(labels.label(each))


async def play(local, listener, rng, moves):
    """Play at random, with looks, stray taps, timeouts and a restart on the way."""
    for move in range(moves):
        table = await local.game()
        if table.game.status != "playing":
            break
        reply = legal_reply(table.game, rng)
        player = table.players[reply.seat]
        if move % 30 == 10:
            await complete_everything(local, listener, player)
            await local.enter("!restart")
        if reply.origin == "timeout":
            await local.enter("!wait 25h")
        elif rng.random() < 0.3:
            await tap_about(local, listener, player, rng)
        elif rng.random() < 0.2:
            await run(local, player, rng.choice(LOOKS), {})
            await tap_about(local, listener, player, rng)
        else:
            await run(local, player, *as_slash(table.game, reply.answer))


@pytest.mark.slow
@pytest.mark.parametrize(
    "opening",
    [
        "ruleset:voidsiege",
        "ruleset:voidsiege scenario:5",
        "ruleset:voidsiege opponent:bot",
        "ruleset:nechronica",
        "ruleset:nechronica opponent:bot",
    ],
)
async def test_random_games_show_no_english(local, listener, opening):
    rng = Random(opening)
    local.app.scripted_dice = local._draw = lambda sides: rng.randint(1, sides)
    local.dice = []
    await local.do(f"opener: /game new {opening}")
    for name in ["opener"] if "bot" in opening else ["guest", "opener"]:
        await local.do(f"{name}: /roster starter")
    await local.do("opener: /game start")
    await play(local, listener, rng, 90)
    for line in ("/game concede", "/game export", "/game list", "/ladder", "/log"):
        await local.enter(f"opener: {line}")
    listener.check()


async def try_every_command(stage, people):
    scene = await stage.scene()
    async with rehearsing(stage.local.app):
        for command, variant in TABLE:
            for name in people:
                given = options(scene, stage.ruleset, command, variant, name)
                with stage.local.speaking():
                    await dispatch.run(stage.local.call(user(name)), command, given)


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_the_rights_table_shows_no_english(local, listener, ruleset):
    stage, people = Stage(local, ruleset), GAME_PEOPLE[:3]
    await stage.give_saved_rosters(people)
    await stage.lobby()
    await try_every_command(stage, people)
    for line in ("guest: /roster starter\nopener: /game start", "opener: /game concede"):
        await local.do(line)
        await try_every_command(stage, people)
    listener.check()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["rounds:2", "format:league"])
async def test_a_tournament_shows_no_english(local, listener, kind):
    stage, people = Stage(local, "voidsiege"), ("org", "a", "passer-by")
    await stage.give_saved_rosters(EVENT_PEOPLE)
    await stage.event(kind)
    await try_every_command(stage, people)
    await local.do("org: /tournament start")
    if "league" in kind:
        await local.do("a: /tournament play against:b\nb: /tournament play against:a")
    first, _ = await Cup(local).visit()
    await try_every_command(stage, ("org", first))
    await play(local, listener, Random(1), 12)
    await local.do(f"{first}: /game concede\n!channel 1\n!wait 15d")
    for line in ("/tournament standings", "/tournament export", "/inbox", "/ladder", "/ladder player:a"):
        await local.enter(f"org: {line}")
        await tap_about(local, listener, user("org"), Random(line))
    listener.check()


@pytest.mark.parametrize(("ruleset", "seats"), [("voidsiege", 2), ("nechronica", 3)])
def test_a_seeded_game_has_the_same_log_head_in_every_language(ruleset, seats):
    ends = set()
    for spoken in ("en", "ja"):
        with language.speaking(spoken):
            assert language.spoken() == spoken
            table, head = EngineGame(ruleset, ["starter"] * seats, first=None, seed="5eed"), ""
            play_randomly(table, Random(5), 120, scrutiny=0)
            for number, applied in enumerate(table.log, 1):
                head = chain.record(table.ruleset, "5eed", applied, number, head).hash
            ends.add((head, snapshot.dump(table.game)))
    assert len(ends) == 1
