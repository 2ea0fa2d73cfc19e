"""A Nechronica party that goes from battle to battle in one channel, with deeds between them."""

from collections import Counter
from contextlib import suppress

from engine import Refusal
from engine.common.actions import Deed
from rules.nechronica.model.terms import NECROMANCER
from tests.soak.checks import as_move, check_channel
from tests.soak.findings import expect
from tests.soak.languages import label
from tests.soak.players import Move, Players
from tests.soak.sending import send
from tests.support.live_game import rows

DONE = ("Done, and on the record.", "Repaired. The party has {pools} left to share. Another?")


class Campaign:
    def __init__(self, soak, rng, channel):
        self.soak, self.rng, self.channel = soak, rng, channel
        self.battles = []

    async def play(self):
        for _ in range(self.rng.randint(3, 5)):
            self.battles.append(battle := Battle(self))
            await battle.play()
            # A party that has been wiped out cannot fight on.
            if self.soak.ending or self.channel.deleted or battle.game().outcome.cause != "victory":
                return

    def rows(self):
        return rows(self.soak.bot, "SELECT * FROM games WHERE channel_id = ? ORDER BY id", self.channel.id)

    def tally(self):
        later = [battle for battle in self.battles[1:] if battle.row()]
        return Counter(
            {
                "campaigns": bool(self.rows()),
                "next battles opened": len(later),
                "next battles fought": sum(battle.game().state.under_way for battle in later),
                "deeds": sum(battle.acknowledged("deed") for battle in later),
            }
        )

    async def check(self, sql):
        await check_channel(sql, self.battles, [self.channel])
        where = f"campaign in {self.channel.id}"
        expect(len(self.rows()) <= len(self.battles), f"{where}: a battle was opened that nobody asked for")
        for last, battle in zip(self.battles, self.battles[1:], strict=False):
            expect(battle.promised <= 1, f"{where}: the party went on twice from one battle")
            if not battle.row():
                expect(not battle.promised, f"{where}: the next battle was promised and lost")
                continue
            ended = last.game()
            record = last.ruleset.campaigns.record(ended.state, ended.outcome)
            carried = [each["action"]["record"] for each in battle.log() if each["action"]["action"] == "carry-on"]
            expect(carried == [record], f"{where}: battle {battle.number + 1} does not go on from the one before")
            expect(battle.game().seats == ended.seats, f"{where}: somebody was left behind")


class Battle(Players):
    """One game of a campaign: the End and Adventure Phases in its lobby, and then a short fight."""

    kind, thinking, silence = "campaign", 0.2, 0.15

    def __init__(self, campaign):
        self.campaign, self.number = campaign, len(campaign.battles)
        users = campaign.battles[0].users if self.number else None
        super().__init__(campaign.soak, campaign.rng, "nechronica", campaign.channel, users)
        self.length = self.soak.short_game(self.rng)
        self.deeds = self.rng.randint(2, 3) if self.number else 0
        self.promised = 0
        """How often they were told that this game had been opened."""

    def row(self):
        return next(iter(self.campaign.rows()[self.number :]), None)

    async def _open(self):
        if not self.number:
            await super()._open()
            return
        # Two players go on at the same moment. Some press the card of an earlier battle, which must do nothing.
        typing, pressing = self.rng.sample([*self.users], 2)
        button = label(self.channel, "Next battle")
        cards = [message for message in self.channel.messages if button in message.buttons]
        if cards and self.rng.random() < 0.8:
            card = self.rng.choice(cards).copy()

            def press():
                return self.users[pressing].press(card, button)

            if self.rng.random() < 0.5:
                await send(self.soak, self.rng, self.channel, press)
                return
            press()
        self.promised += await self._send(typing, "game next", ("The party goes on.",)) == "acknowledged"

    async def _set_up(self, game):
        if self.deeds:
            self.deeds -= 1
            await (self._do(deed) if (deed := self._pick_deed(game.state)) else self._narrate())
        elif game.state.campaign.phase == "end":
            await self._rule("phase", "adventure")
        elif self.number and not any(move.origin == "narrate" for move in self.moves):
            await self._narrate()
        else:
            await super()._set_up(game)

    async def _move(self, game, row):
        """The Necromancer cuts the fight short, with a part broken so that there is something to repair."""
        fighting = game.state.under_way and not game.state.ending
        if not fighting or self.acknowledged("player", "timeout") < self.length:
            await super()._move(game, row)
            return
        logged = filter(None, (as_move(entry["action"]) for entry in self.log()))
        ruled = [what["what"] for _, kind, what in logged if kind == "correct"]
        whole = [(doll.name, part.name) for doll in game.state.dolls() for part in doll.parts if not part.broken]
        if "break" in ruled or not whole:
            await self._rule("end", "victory")
        else:
            doll, part = self.rng.choice(whole)
            await self._rule("break", part, doll)

    def _pick_deed(self, state):
        """One that the menus offer. The Necromancer calls a conversation herself, so that nobody need agree to it."""
        doll, campaigns = self.rng.choice([*state.dolls()]), self.ruleset.campaigns
        for what, seat in self.rng.sample([("repair", doll.seat), ("converse", NECROMANCER), ("favor", doll.seat)], 3):
            with suppress(Refusal):
                deed, question = campaigns.complete(state, Deed(seat=seat, what=what, unit=doll.name))
                while question and question.offered:
                    picked = {question.about: self.rng.choice(question.offered).value}
                    deed, question = campaigns.complete(state, deed.model_copy(update=picked))
                if not question and (seat == NECROMANCER or not campaigns.needs_consent(deed)):
                    return deed
        return None

    async def _do(self, deed):
        await self._ask(deed.seat, "deed", "campaign", deed.model_dump(include={"what", "unit", "value", "to"}))

    async def _rule(self, what, value, unit=None):
        await self._ask(NECROMANCER, "correct", "ref", {"what": what, "unit": unit, "value": value, "to": None})

    async def _ask(self, seat, kind, command, wish):
        options = {name: value for name, value in wish.items() if value}
        await self._try(Move(seat, kind, wish), DONE, command, **options)

    async def _narrate(self):
        scene = {"words": self.soak.fresh_words()}
        await self._try(Move(NECROMANCER, "narrate", scene), ("It is on the record.",), "narrate", **scene)
