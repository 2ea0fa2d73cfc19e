"""One player against the practice opponent. Some give standing orders, which makes for long runs of answers."""

from collections import Counter

from tests.soak.findings import expect
from tests.soak.players import Players


class Practice(Players):
    kind, thinking, silence = "practice", 0.5, 0.3

    def __init__(self, soak, rng, ruleset, channel):
        # In Nechronica the bot takes the Necromancer's seat.
        self.seat, self.opponent = (0, 1) if ruleset == "voidsiege" else (1, 0)
        super().__init__(soak, rng, ruleset, channel, {self.seat: soak.discord.user("Ann")})
        self.automatic = {self.opponent}
        self.orders = rng.choice([None, *self.ruleset.orders.sets])

    def tally(self):
        actions = [entry["action"] for entry in self.log()]
        answers = Counter(each["seat"] for each in actions if each.get("origin") == "order")
        counts = {
            "games": bool(actions),
            "moves": self.acknowledged("player"),
            "answers by the bot": answers[self.opponent],
            "answers by orders": answers[self.seat],
        }
        return Counter({f"{self.ruleset.name} practice {name}": count for name, count in counts.items()})

    async def check(self, sql):
        await super().check(sql)
        if (game := self.game()) and game.status != "over" and not self.gone:
            expect(game.practice_seat == self.opponent, f"game {self.row()['id']} has lost its opponent")
            expect(self.opponent not in game.waiting, f"game {self.row()['id']} is left waiting for the bot")

    async def _open(self):
        await self._send(self.seat, "game new", ruleset=self.ruleset.name, window="2h", opponent="bot")

    async def _move(self, game, row):
        if self.opponent in game.waiting:
            return  # Its answers may come in later transactions than her move, or only after a restart.
        if self.orders and self.seat not in self.automatic:
            self.automatic.add(self.seat)
            await self._send(self.seat, "orders", do=self.orders)
        else:
            await super()._move(game, row)
