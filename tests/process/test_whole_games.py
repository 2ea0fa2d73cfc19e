"""A whole game of each ruleset through the real process: typed labels, a private thread and a gateway outage."""

import asyncio
import random

import pytest

from engine import Choice, Pass, load
from engine.common.answers import DRAFT_FIELDS
from engine.timing.prompts import DeclareStep
from rules import RULESETS
from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.live_game import ACCEPTED, LiveGame, as_slash, eventually, rows

pytestmark = pytest.mark.slow
MOST_MOVES, OUTAGE = 1500, 2


class Typists(LiveGame):
    """Players whose phones send the label of each suggestion that they pick."""

    def __init__(self, discord, bot, ruleset):
        super().__init__(discord, bot, discord.channel().private_thread())
        self.ruleset, self.players = ruleset, [self.ann, self.bob, discord.user("Cat")]
        self.rng, self.labels_sent = random.Random(1), 0

    def game(self):
        (row,) = rows(self.bot, "SELECT snapshot FROM games WHERE channel_id = ?", self.channel.id)
        return load(RULESETS[self.ruleset], row["snapshot"])

    async def sit_down(self, seats):
        opened = await self.ann.slash(self.channel, "game new", ruleset=self.ruleset, window="10m")
        assert "mention" in (await opened.follow_up()).text.lower()
        self.channel.mention_bot()
        for player in self.players[:seats]:
            await player.slash(self.channel, "roster starter")
        await self.ann.slash(self.channel, "game start")
        await self.posted()

    async def move(self):
        game = self.game()
        seat = game.waiting[0]
        name, values = as_slash(game, self._answer(game, seat))
        typed = {option: value for option, value in values.items() if option not in DRAFT_FIELDS}
        for option in filter(values.__contains__, DRAFT_FIELDS):
            typed[option] = await self._pick(self.players[seat], name, option, values[option], typed)
        reply = await self.players[seat].slash(self.channel, name, **typed)
        assert reply.text.startswith(ACCEPTED), typed

    def _answer(self, game, seat):
        step = game.asking.facing(game.state, seat)
        if not isinstance(step, DeclareStep):
            picked = step.choices(game.state)[: step.picks(game.state)]
            return Choice(option=", ".join(choice.value for choice in picked))
        if step.kind not in ("action", "choice") and self.rng.random() < 0.7:
            return Pass()
        options = list(step.options(game.state, seat))
        aimed = [option for option in options if option.target]
        return self.rng.choice(aimed or options)

    async def _pick(self, player, name, option, value, typed):
        offered = await player.autocomplete(self.channel, name, option, value, **typed)
        label = next((choice["name"] for choice in offered.choices if choice["value"] == value), value)
        self.labels_sent += label != value
        return label


@pytest.mark.parametrize(("ruleset", "seats", "resume"), [("voidsiege", 2, True), ("nechronica", 3, False)])
async def test_a_whole_game_by_labels_in_a_thread_across_an_outage(ruleset, seats, resume):
    async with FakeDiscord() as discord, BotProcess(discord, "run") as bot:
        table = Typists(discord, bot, ruleset)
        await table.sit_down(seats)
        for _ in range(MOST_MOVES):
            await table.move()
            await table.posted()
            if table.labels_sent >= 5 and all(table.deadlines()):
                break

        before = max(table.deadlines())
        await discord.gateway.begin_outage()
        await asyncio.sleep(OUTAGE)
        await discord.gateway.end_outage(resume=resume)
        await eventually(lambda: max(table.deadlines()) >= before + OUTAGE / 2, "The outage was not given back")

        for _ in range(MOST_MOVES):
            if table.game().status == "over":
                break
            await table.move()
        await table.posted()
        assert table.game().outcome.played_out and table.posts("Game over")
        assert table.labels_sent > 10
        assert "timeout" not in {entry["action"].get("origin") for entry in table.log()}
        assert "Traceback" not in bot.output
