"""Players who play a whole game through the real process."""

import random

from engine import Choice, Pass, load
from engine.common.answers import DRAFT_FIELDS
from engine.timing.prompts import DeclareStep
from rules import RULESETS
from tests.support.live_game import ACCEPTED, LiveGame, as_slash, rows

MOST_MOVES, OUTAGE = 1500, 2
SEED = "1" * 64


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
        self._fix_dice()
        for player in self.players[:seats]:
            await player.slash(self.channel, "roster starter")
        await self.ann.slash(self.channel, "game start")
        await self.posted()

    def _fix_dice(self):
        """With the same seed and the same answers, every run plays the same game."""
        change = "UPDATE games SET snapshot = replace(snapshot, ?, ?) WHERE channel_id = ?"
        rows(self.bot, change, self.game().dice.seed, SEED, self.channel.id)
        assert self.game().dice.seed == SEED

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
