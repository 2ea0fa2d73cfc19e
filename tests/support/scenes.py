"""Games and events at the local table, stopped where a command can be tried by everyone in turn."""

from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from random import Random

from bot.services.games import playing
from bot.services.games.loaded_game import LoadedGame
from bot.services.players import saved_rosters
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.transaction import Place
from bot.terminal.parse_line import user
from engine.common.actions import Pause
from engine.common.answers import Choice, Declaration
from engine.uploads.user_files import Upload
from rules import RULESETS
from tests.support.random_play import legal_reply
from tests.support.tournament import Cup, read

GAME_PEOPLE = ("opener", "guest", "passer-by", "moderator")
EVENT_PEOPLE = ("org", "judge", "a", "b", "c", "d", "passer-by", "moderator")
HOOKS = "Name,Models,Move,Resolve,HP,Lock,Weapon,Range,RoF,Force,Weapon rules\nHooks of {},8,5,3,2,3,Hook,48,1,2,Drag"
"""Drag soon gives a player a choice to make, which the starter forces seldom do."""


@dataclass
class Scene:
    table: LoadedGame | None
    event: LoadedTournament | None = None
    answer: Declaration | Choice | None = None
    """Something that `mover` may answer."""
    mover: int | None = None


class _Rehearsed(Exception):
    pass


@asynccontextmanager
async def rehearsing(app):
    """Roll every transaction back, so that one scene serves for every command."""
    real = app.transaction

    @asynccontextmanager
    async def work(guild_id):
        with suppress(_Rehearsed):
            async with real(guild_id) as opened:
                yield opened
                raise _Rehearsed

    app.transaction = work
    try:
        yield
    finally:
        del app.transaction


class Stage:
    def __init__(self, local, ruleset):
        self.local, self.ruleset, self.rng = local, RULESETS[ruleset], Random(1)
        self.in_event = False
        local.app.scripted_dice = lambda sides: self.rng.randint(1, sides)

    async def give_saved_rosters(self, people):
        async with self.local.app.transaction(1) as tx:
            for name in people:
                await saved_rosters.save(
                    tx.sql, user(name).id, self.ruleset.name, saved_rosters.LATEST, self._units(name)
                )

    def _units(self, owner):
        if self.ruleset.name == "voidsiege":
            return self.ruleset.rosters.read(Upload("hooks.csv", HOOKS.format(owner).encode())).units
        (doll, *_) = self.ruleset.rosters.starter(self.ruleset.new_state(), 1, None).units
        return [doll | {"name": f"Doll of {owner}"}]

    async def lobby(self):
        await self.local.do(f"opener: /game new ruleset:{self.ruleset.name}\nopener: /roster starter")

    async def event(self, options="rounds:2"):
        self.in_event = True
        await Cup(self.local).open(f"judge:judge {options}", "a b c d")
        for name in "abcd":
            await self.local.do(f"{name}: /tournament roster roster:latest")

    async def scene(self, **more):
        event = (await read(self.local.app, Place(1, 1)))[0] if self.in_event else None
        return Scene(await self.local.game(), event, **more)

    async def play_until(self, wanted):
        """Play at random until `wanted(game, reply)`, and stop before that reply."""
        async with self.local.call(user("opener")).changing_game() as change:
            table = change.loaded
            while not wanted(table.game, reply := legal_reply(table.game, self.rng)):
                await playing.play(self.local.app, change, reply)
        await self.local.app.sender.idle()
        return await self.scene(answer=reply.answer, mover=reply.seat)

    async def pause(self):
        async with self.local.call(user("opener")).changing_game() as change:
            await playing.play(self.local.app, change, Pause())
        return await self.scene()
