"""A small refereed tournament, whose games are conceded early so that its rounds go by."""

import asyncio
import re
from collections import Counter

from bot.services.tournaments import open_tables, wording
from engine.tournament.state import Tournament
from tests.soak.checks import check_channel
from tests.soak.findings import carrying_on, expect
from tests.soak.languages import label, pattern, speaking_in
from tests.soak.players import Move, Players
from tests.soak.sending import send
from tests.support.live_game import rows

SHAPES = [
    (4, {"rounds": 2}),
    (4, {"format": "elimination"}),
    (5, {"rounds": 2, "cut": 2}),
    (3, {"format": "round-robin"}),
]
"""Entrants and terms. The shortest come first, so that a short run sees one to its end."""


class Cup:
    kind = "tournament"

    def __init__(self, soak, rng, hall, shape=None):
        self.soak, self.rng, self.hall = soak, rng, hall
        size, self.terms = shape or SHAPES[sum(type(each) is Cup for each in soak.groups) % len(SHAPES)]
        self.organiser = soak.discord.user("Org")
        self.entrants = [soak.discord.user(f"P{number}") for number in range(size)]
        self.joined = set()
        """Those who were told that they are in."""
        self.tables = {}
        soak.halls.append(hall)

    def row(self):
        return next(iter(rows(self.soak.bot, "SELECT * FROM tournaments WHERE channel_id = ?", self.hall.id)), None)

    def state(self):
        row = self.row()
        return row and Tournament.model_validate_json(row["snapshot"])

    def _rows(self, table):
        query = f"SELECT * FROM {table} WHERE tournament_id IN (SELECT id FROM tournaments WHERE channel_id = ?)"
        return rows(self.soak.bot, query, self.hall.id)

    def _users(self):
        """By their numbers in the tournament."""
        numbers = {row["user_id"]: row["number"] for row in self._rows("entrants")}
        return {numbers[user.id]: user for user in self.entrants if user.id in numbers}

    async def play(self):
        async with asyncio.TaskGroup() as group:
            while not self.soak.ending:
                await asyncio.sleep(self.rng.uniform(0.1, 0.3))
                await self.soak.reachable(self.hall)
                state = self.state()
                if not state:
                    await self._send(self.organiser, "create", name="Cup", settings="window=2h", **self.terms)
                elif state.status == "open":
                    await self._fill()
                elif state.status == "over":
                    return
                else:
                    for table in self._new_tables():
                        group.create_task(table.play())
                    await self._keep_going(state)

    async def _fill(self):
        if absent := [user for user in self.entrants if user not in self._users().values()]:
            await asyncio.gather(*map(self._join, absent))
        else:
            await self._send(self.organiser, "start")

    async def _join(self, user):
        if await self._send(user, "join", ("You are in.",)) == "acknowledged":
            self.joined.add(user)

    def _new_tables(self):
        opened = [row for row in self._rows("matches") if row["game_id"] and row["match"] not in self.tables]
        for row in opened:
            users = [self._users()[entrant] for entrant in self.state().match(row["match"]).players]
            self.tables[row["match"]] = Table(self, row["game_id"], dict(enumerate(users)))
        return [self.tables[row["match"]] for row in opened]

    async def _keep_going(self, state):
        """A table that failed to open would be tried again in a minute. The organiser is less patient."""
        query = "SELECT 1 FROM deadlines WHERE kind = ? AND subject = ?"
        button = label(self.hall, "Try again now")
        reports = [message for message in self.hall.messages if button in message.buttons]
        if reports and rows(self.soak.bot, query, open_tables.RETRY, self.row()["id"]):
            report = reports[-1].copy()
            await send(self.soak, self.rng, self.hall, lambda: self.organiser.press(report, button))

    async def _send(self, user, name, accepted=(), /, **options):
        def interact():
            return user.slash(self.hall, f"tournament {name}", **options)

        return await send(self.soak, self.rng, self.hall, interact, accepted)

    def tally(self):
        if not (state := self.state()):
            return Counter()
        return Counter(
            {
                f"{self.kind}s": 1,
                f"{self.kind}s finished": state.status == "over",
                f"{self.kind} rounds": len(state.rounds),
                f"{self.kind} results": sum(bool(each.result and not each.result.unplayed) for each in state.matches()),
                f"{self.kind} moves": sum(table.acknowledged("player") for table in self.tables.values()),
                f"{self.kind} tables moved": sum(len(table.threads) > 1 for table in self.tables.values()),
            }
        )

    async def check(self, sql):
        if not (state := self.state()):
            return
        self._new_tables()  # Those that opened after the players had left.
        for table in self.tables.values():
            with carrying_on():
                await table.check(sql)
        cup = f"{self.kind} {self.row()['id']}"
        expect(self.joined <= {self._users()[each] for each in state.active}, f"{cup} lost an entry")
        expect(not (state.to_pair or state.cancelled), f"{cup} is stuck between rounds, or was called off")
        winner = pattern(self.hall, "{player} wins **{tournament}**!", tournament="Cup")
        expect(state.status != "over" or self._said_once(winner), f"{cup} did not name its winner once")
        self._check_openings(cup, state)
        matches = [match for match in state.matches() if len(match.players) == 2 and not match.unready]
        self._check_tables(cup, matches)
        for match in matches:
            with carrying_on():
                self._check_result(f"{cup}, match {match.id}", state, match)

    def _check_openings(self, cup, state):
        for number in range(1, len(state.rounds) + 1):
            with speaking_in(self.hall):
                heading = wording.headed("Cup", wording.round_title(state, number))
            expect(self._said_once(re.escape(f"**{heading}**")), f"{cup} did not open round {number} once")

    def _check_tables(self, cup, matches):
        expect(sorted(self.tables) == sorted(match.id for match in matches), f"{cup} has a table that never opened")
        games = sorted(row["id"] for row in self._rows("games"))
        expect(games == sorted(table.game_id for table in self.tables.values()), f"{cup} opened a game twice")
        # A thread cannot be found again if its pairing is deleted before the bot has noted the thread.
        threads = {each for each in self.hall.threads if each.stored or not self.hall.stored[each.id].deleted}
        known = {row["thread_id"] for row in self._rows("matches")}
        strays = [thread for thread in threads if thread.id not in known]
        expect(all(thread.deleted for thread in strays), f"{cup} opened a thread twice")
        for table in self.tables.values():
            seats = rows(self.soak.bot, "SELECT seat, user_id FROM seats WHERE game_id = ?", table.game_id)
            expect(dict(seats) == {seat: user.id for seat, user in table.users.items()}, f"{cup} seated somebody else")
            expect(table.game().status == "over" or not table.channel.deleted, f"{cup} lost a table with its thread")

    def _check_result(self, where, state, match):
        table = self.tables[match.id]
        outcome, result = table.game().outcome, match.result
        expect(bool(outcome) == bool(result), f"{where}: the game ended in {outcome}, and the record says {result}")
        if not (result and outcome):
            return
        winner = next((match.players[seat] for seat in outcome.winners), None)
        expect(result.winner == winner, f"{where} has the wrong winner")
        expect(result.how in ("played", "conceded"), f"{where} was decided {result.how}")
        with speaking_in(self.hall):
            title = re.escape(wording.headed(wording.table_title(state, match), ""))
        how = label(self.hall, "conceded" if result.how == "conceded" else "played out")
        score = pattern(self.hall, "{score} ({how})", how=how)
        expect(self._said_once(f"{title}{score}.?$"), f"{where} was not announced once")

    def _posts(self, words):
        return [each for each in self.hall.stored.values() if not each.is_reply and re.search(words, each.text)]

    def _said_once(self, words):
        """A message that somebody has deleted may be posted again."""
        found = self._posts(words)
        return bool(found) and sum(not each.deleted for each in found) <= 1


class Table(Players):
    """Its game moves to a new thread if the old one is deleted."""

    thinking, silence = 0.2, 0.15
    gone = False

    def __init__(self, cup, game_id, users):
        super().__init__(cup.soak, cup.rng, "voidsiege", None, users)
        self.kind, self.game_id, self.threads = cup.kind, game_id, []
        self.length = self.soak.short_game(self.rng)

    @property
    def channel(self):
        ((thread_id,),) = rows(self.soak.bot, "SELECT channel_id FROM games WHERE id = ?", self.game_id)
        thread = self.soak.discord.channels[thread_id]
        if thread not in self.threads:
            self.threads.append(thread)
        return thread

    def row(self):
        return rows(self.soak.bot, "SELECT * FROM games WHERE id = ?", self.game_id)[0]

    async def check(self, sql):
        last = self.channel
        await check_channel(sql, [self], [*self.threads[:-1], last])

    async def _move(self, game, row):
        if self.channel.deleted:
            return
        if self.acknowledged("player", "timeout") < self.length:
            await super()._move(game, row)
        else:
            await self._try(Move(self.rng.choice(game.seats), "concede", {}), ("You have conceded.",), "game concede")
