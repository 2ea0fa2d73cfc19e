"""One channel's players. They play at random, and keep their own record of what they were told."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass

from engine import Declaration, load
from rules import RULESETS
from tests.support.live_game import ACCEPTED, as_slash, rows
from tests.support.random_play import legal_reply


@dataclass
class Move:
    seat: int
    origin: str
    answer: dict
    fate: str = "unknown"
    """Or "acknowledged", or "refused"."""

    @property
    def key(self):
        return self.seat, self.origin, self.answer


class Players:
    def __init__(self, soak, rng, ruleset, channel):
        self.soak, self.rng, self.ruleset, self.channel = soak, rng, RULESETS[ruleset], channel
        self.users = [soak.discord.user(name) for name in ("Ann", "Bob", "Cat")[: 2 if ruleset == "voidsiege" else 3]]
        self.moves = []
        self.silent = None
        """The seat that is letting its deadline come."""

    def row(self):
        return next(iter(rows(self.soak.bot, "SELECT * FROM games WHERE channel_id = ?", self.channel.id)), None)

    async def play(self):
        while not (self.soak.ending or self.channel.deleted):
            await asyncio.sleep(self.rng.uniform(0, 1))
            await self.soak.up.wait()
            row = self.row()
            game = row and load(self.ruleset, row["snapshot"])
            if not game or game.status == "lobby":
                await self._set_up(game)
            elif game.status == "over":
                return
            else:
                await self._move(game, row)

    def bring_deadline_forward(self):
        """While the bot is dead. A clock that has not started is left alone."""
        if self.silent:
            game_id, seat, entries = self.silent
            lapsed = "due = 1, detail = json_set(detail, '$.deadline', 1, '$.remind_at', NULL)"
            where = "game_id = ?1 AND subject = ?2 AND due AND (SELECT entries FROM games WHERE id = ?1) = ?3"
            rows(self.soak.bot, f"UPDATE deadlines SET {lapsed} WHERE {where}", game_id, seat, entries)

    async def _set_up(self, game):
        if not game:
            return await self._send(0, "game new", ruleset=self.ruleset.name, window="2h")
        unready = [
            s for s in range(len(self.users)) if s not in game.seats or not self.ruleset.rosters.units(game.state, s)
        ]
        return await (self._send(unready[0], "roster starter") if unready else self._send(0, "game start"))

    async def _move(self, game, row):
        reply = legal_reply(game, self.rng)
        if reply.origin == "timeout" and game.prompt.kind != "action":
            await self._keep_silent(reply, row)
            return
        if isinstance(reply.answer, Declaration):
            reply.answer.say = f"move{len(self.moves)}x"
        name, options = as_slash(game, reply.answer)
        move = Move(reply.seat, "player", reply.answer.model_dump(mode="json"))
        self.moves.append(move)
        told = await self._send(reply.seat, name, **options)
        if told:
            move.fate = "acknowledged" if told.startswith(ACCEPTED) else "refused"

    async def _keep_silent(self, lapse, row):
        move = Move(lapse.seat, "timeout", lapse.answer.model_dump(mode="json"))
        self.moves.append(move)
        self.silent = row["id"], lapse.seat, row["entries"]
        while self.row()["entries"] == row["entries"] and not self.channel.deleted:
            await asyncio.sleep(0.2)
        self.silent = None
        if self.channel.deleted:
            return
        # On a busy machine her last command, which was never answered, may land only now.
        overtaken = self.log()[row["entries"]]["action"].get("origin") == "player"
        move.fate = "refused" if overtaken else "acknowledged"

    async def _send(self, seat, name, **options):
        """What the player was told, if anything. Some interactions come twice: at once, or after a crash."""
        life, sent = self.soak.life, self.users[seat].slash(self.channel, name, **options)
        again = self.rng.choice([None] * 6 + ["at once", "later"])
        if again == "at once":
            sent.replay()
        while self.soak.life == life and not sent.callbacks:
            await asyncio.sleep(0.05)
        if again == "later":
            await self.soak.up.wait()
            life, answers = self.soak.life, len(sent.callbacks)
            sent.replay()
            while self.soak.life == life and len(sent.callbacks) == answers:
                await asyncio.sleep(0.05)
        while self.soak.life == life and sent.callbacks[-1]["type"] == 5 and not self._finished(sent):
            await asyncio.sleep(0.05)
        self.soak.repeats += bool(again)
        with suppress(AttributeError):
            if sent.text and (not again or sent.text.startswith(ACCEPTED)):
                return sent.text
        return None

    def _finished(self, sent):
        """After a deferral. The bot's log is the only sign when the deferral itself was lost."""
        said = f"interaction={sent.id} could not be answered" in self.soak.bot.output
        return said or bool(sent.message and not sent.message.loading)

    def log(self):
        found = rows(self.soak.bot, "SELECT entry FROM log WHERE game_id = ? ORDER BY number", self.row()["id"])
        return [json.loads(row["entry"]) for row in found]
