"""One game's players. They play at random, and keep their own record of what they were told."""

import asyncio
import json
from collections import Counter
from dataclasses import dataclass

from engine import Declaration, load
from engine.orders import groups
from rules import RULESETS
from tests.soak.checks import check_channel
from tests.soak.sending import send
from tests.support.live_game import as_slash, rows
from tests.support.random_play import legal_reply

ACCEPTED = ("Declared.", "Your response is in.", "You pass.", "Chosen.", "{declining}: done.")


@dataclass
class Move:
    seat: int
    origin: str
    """Of an answer, "player" or "timeout". Otherwise the kind of action, such as "deed"."""
    answer: dict
    fate: str = "unknown"
    """Or "acknowledged", or "refused"."""

    @property
    def key(self):
        return self.seat, self.origin, self.answer


class Players:
    """An ordinary game, and what the other kinds build on."""

    kind = "ordinary"
    thinking = 1
    """The most seconds between two commands."""
    silence = 1
    """Of the defaults that they pick, the share that they leave to the clock. That takes until the next crash."""

    def __init__(self, soak, rng, ruleset, channel, users=None):
        self.soak, self.rng, self.ruleset, self._channel = soak, rng, RULESETS[ruleset], channel
        names = ("Ann", "Bob", "Cat")[: 2 if ruleset == "voidsiege" else 3]
        self.users = users or {seat: soak.discord.user(name) for seat, name in enumerate(names)}
        self.moves = []
        self.automatic = set()
        """The seats that Referee may answer for."""
        self.silent = None
        """The seat that is letting its deadline come."""
        soak.tables.append(self)

    @property
    def channel(self):
        return self._channel

    @property
    def gone(self):
        return self.channel.deleted

    def row(self):
        return next(iter(rows(self.soak.bot, "SELECT * FROM games WHERE channel_id = ?", self.channel.id)), None)

    def game(self):
        row = self.row()
        return row and load(self.ruleset, row["snapshot"])

    def log(self):
        row = self.row()
        found = rows(self.soak.bot, "SELECT entry FROM log WHERE game_id = ? ORDER BY number", row and row["id"])
        return [json.loads(each["entry"]) for each in found]

    def acknowledged(self, *origins):
        return sum(move.origin in origins and move.fate == "acknowledged" for move in self.moves)

    def tally(self):
        counts = {
            "games": bool(self.row()),
            "moves": self.acknowledged("player"),
            "lapses": self.acknowledged("timeout"),
        }
        return Counter({f"ordinary {name}": count for name, count in counts.items()})

    async def check(self, sql):
        await check_channel(sql, [self], [self.channel])

    async def play(self):
        while not (self.soak.ending or self.gone):
            await asyncio.sleep(self.rng.uniform(0, self.thinking))
            if self.kind in self.soak.resting:
                continue
            await self.soak.reachable(self.channel)
            row = self.row()
            game = row and load(self.ruleset, row["snapshot"])
            if not game:
                await self._open()
            elif game.status == "over":
                return
            elif game.prompt:
                await self._move(game, row)
            else:
                await self._set_up(game)

    def bring_deadline_forward(self):
        """While the bot is dead. A clock that has not started is left alone."""
        if self.silent:
            game_id, seat, entries = self.silent
            lapsed = "due = 1, detail = json_set(detail, '$.deadline', 1, '$.remind_at', NULL)"
            where = "kind = 'wait' AND game_id = ?1 AND subject = ?2 AND due"
            unmoved = "(SELECT entries FROM games WHERE id = ?1) = ?3"
            rows(self.soak.bot, f"UPDATE deadlines SET {lapsed} WHERE {where} AND {unmoved}", game_id, seat, entries)

    async def _open(self):
        await self._send(0, "game new", ruleset=self.ruleset.name, window="2h")

    async def _set_up(self, game):
        unready = [s for s in self.users if s not in game.seats or not self.ruleset.rosters.units(game.state, s)]
        await (self._send(unready[0], "roster starter") if unready else self._send(min(self.users), "game start"))

    async def _move(self, game, row):
        reply = legal_reply(game, self.rng)
        if reply.origin == "timeout" and game.prompt.kind != "action" and self.rng.random() < self.silence:
            await self._keep_silent(reply, row)
            return
        if isinstance(reply.answer, Declaration):
            # A group would be logged as one move for each unit, so only its first unit declares.
            step = game.asking.facing(game.state, reply.seat)
            reply.answer = groups.members(game.state, step, reply.seat, reply.answer)[0]
            reply.answer.say = self.soak.fresh_words()
        name, options = as_slash(game, reply.answer)
        await self._try(Move(reply.seat, "player", reply.answer.model_dump(mode="json")), ACCEPTED, name, **options)

    async def _keep_silent(self, lapse, row):
        move = Move(lapse.seat, "timeout", lapse.answer.model_dump(mode="json"))
        self.moves.append(move)
        self.silent = row["id"], lapse.seat, row["entries"]
        while self.row()["entries"] == row["entries"] and not self.gone:
            await asyncio.sleep(0.2)
        self.silent = None
        if self.gone:
            return
        # On a busy machine her last command, which was never answered, may land only now.
        overtaken = self.log()[row["entries"]]["action"].get("origin") != "timeout"
        move.fate = "refused" if overtaken else "acknowledged"

    async def _try(self, move, accepted, name, /, **options):
        """Send a command that the log must show if it is accepted."""
        self.moves.append(move)
        move.fate = await self._send(move.seat, name, accepted, **options)
        return move.fate

    async def _send(self, seat, name, accepted=(), /, **options):
        channel, user = self.channel, self.users[seat]
        return await send(self.soak, self.rng, channel, lambda: user.slash(channel, name, **options), accepted)
