"""A league of three, whose players arrange their own games."""

import asyncio
import re
from collections import Counter

from tests.soak.findings import expect
from tests.soak.languages import pattern
from tests.soak.tournament import Cup

READY = (
    "I have asked {player}. The table opens when they are ready too.",
    "You are both ready, so your table is opening.",
)
BEGUN = "**{tournament}** has begun, and ends {moment}. Play everyone once, in any order."


class League(Cup):
    kind = "league"

    def __init__(self, soak, rng, hall):
        super().__init__(soak, rng, hall, (3, {"format": "league"}))
        self.asked, self.ready = set(), set()
        """Each match and entrant who has asked for it, and those of them who were acknowledged."""

    async def _keep_going(self, state):
        arranging = [match for match in state.unfinished if match.unready]
        await asyncio.gather(*(self._ask(match, self.rng.choice(match.unready)) for match in arranging))
        await super()._keep_going(state)

    async def _ask(self, match, entrant):
        users = self._users()
        self.asked.add((match.id, entrant))
        if (
            await self._send(users[entrant], "play", READY, against=users[match.opponent(entrant)].name)
            == "acknowledged"
        ):
            self.ready.add((match.id, entrant))

    def tally(self):
        return super().tally() + Counter({"league requests": len(self.ready)})

    def _check_openings(self, cup, state):
        ready = {(match.id, each) for match in state.matches() for each in match.players if each not in match.unready}
        expect(self.ready <= ready, f"{cup} forgot that a player was ready")
        expect(ready <= self.asked, f"{cup} took a player for ready who had not asked")
        if not state.rounds:
            return
        pairs = {frozenset(match.players) for match in state.matches()}
        expect(len(pairs) == len([*state.matches()]) == 3, f"{cup} does not have each pair meet once")
        expect(self._said_once(pattern(self.hall, BEGUN)), f"{cup} did not say once that it had begun")
        score = "Results in: {finished} of {games}."
        expect(self._said_once(pattern(self.hall, score)), f"{cup} does not have one standings message")
        current = pattern(self.hall, score, finished=3 - len(state.unfinished), games=3)
        standing = [each for each in self._posts(pattern(self.hall, score)) if not each.deleted]
        expect(all(re.search(current, each.text) for each in standing), f"{cup} shows old standings: {standing}")
