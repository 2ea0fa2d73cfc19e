"""Players who plan ahead and have their units keep at it, so that the bot declares for them across crashes."""

from collections import Counter
from contextlib import suppress

from engine import Declaration, Refusal
from engine.orders import editing, groups, plans
from engine.parts.standing_orders import Unqueued
from tests.soak.findings import expect
from tests.soak.languages import label
from tests.soak.players import ACCEPTED, Move, Players
from tests.soak.sending import send
from tests.support.live_game import as_slash

PLANNED = ("Planned.", "It was due, so I have played it.")


def gist(seat, declaration):
    """What is left of a plan once its words have been used."""
    return seat, declaration.command, declaration.unit


class Planners(Players):
    kind, thinking, silence = "planning", 0.3, 0.1

    def __init__(self, soak, rng, ruleset, channel):
        super().__init__(soak, rng, ruleset, channel)
        self.automatic = set(self.users)
        self.plans = {}
        """The gist of each plan that was sent, by its words."""
        self.promised = set()
        """The words of the plans that were acknowledged."""
        self.repeats = set()
        self.stopped = set()
        """The gist of whatever the bot has said that it dropped."""

    def _played_for_them(self):
        actions = [entry["action"] for entry in self.log() if entry["action"].get("origin") == "order"]
        return [(each["seat"], Declaration.model_validate(each["answer"])) for each in actions]

    def tally(self):
        played = Counter("plans played" if each.say else "repeats played" for _, each in self._played_for_them())
        made = {"planning games": bool(self.row()), "plans made": len(self.promised), "repeats set": len(self.repeats)}
        return played + Counter(made)

    async def check(self, sql):
        await super().check(sql)
        if not (game := self.game()):
            return
        where, played = f"game {self.row()['id']}", self._played_for_them()
        for seat, each in played:
            wanted = {self.plans.get(each.say)} if each.say else self.repeats
            expect(gist(seat, each) in wanted, f"{where}: {each!r} was played for seat {seat}, who never asked for it")
        queued = [plan.declaration for orders in game.orders.values() for plan in orders.queue if not plan.repeat]
        found = Counter(each.say for each in [*queued, *(each for _, each in played)] if each.say)
        expect(set(found.values()) <= {1}, f"{where}: a plan was queued or played twice: {found}")
        if game.status != "playing" or self.gone:
            return
        self._look(game)
        lost = [words for words in self.promised if words not in found and self.plans[words] not in self.stopped]
        expect(not lost, f"{where}: the plans {lost} were lost without a word")
        asked = [seat for seat in game.waiting if seat in game.orders and game.prompt.kind == "action"]
        expect(not any(plans.next_due(self.ruleset, game, seat) for seat in asked), f"{where}: a due plan waits")

    def _look(self, game):
        """A notice lasts only until its player's next move."""
        turn = editing.period(self.ruleset, game, "turn")
        for seat, orders in game.orders.items():
            dropped = [plan for notice in orders.notices if isinstance(notice, Unqueued) for plan in notice.dropped]
            self.stopped |= {gist(seat, plan.declaration) for plan in dropped}
            in_time = all(plan.turn in (None, turn) for plan in orders.queue)
            expect(in_time, f"game {self.row()['id']}: a repeat outlasted its turn")

    async def _move(self, game, row):
        if game.answering:
            return
        self._look(game)
        if game.prompt.kind != "action":
            await super()._move(game, row)
        elif self.rng.random() < 0.4 and (early := self._early(game)):
            await self._plan(game, *early)
        else:
            await self._declare(game, self.rng.choice(game.waiting))

    def _pinned(self, state, step, seat, declaration):
        """With a plan in play, the log names a declaration's unit and target in full."""
        pinned = groups.checked(state, self.ruleset, step, seat, declaration)[0]
        return pinned.but(say=self.soak.fresh_words())

    def _early(self, game):
        """A seat that is not awaited, and what it might do next."""
        for seat in self.rng.sample(game.seats, len(game.seats)):
            with suppress(Refusal):
                state, step = plans.rehearsal(self.ruleset, game, seat)
                if seat not in game.waiting and (options := list(step.options(state, seat))):
                    return seat, self._pinned(state, step, seat, self.rng.choice(options))
        return None

    async def _plan(self, game, seat, declaration):
        """Declare too early, and press the button on the refusal."""
        channel, user, sent = self.channel, self.users[seat], []
        name, options = as_slash(game, declaration)

        def declare():
            sent.append(user.slash(channel, name, **options))
            return sent[0]

        self.moves.append(move := Move(seat, "player", declaration.model_dump(mode="json")))
        move.fate = await send(self.soak, self.rng, channel, declare, ACCEPTED)
        button = label(channel, "Queue it")
        if button not in getattr(sent[0], "buttons", ()):
            return
        self.plans[declaration.say] = gist(seat, declaration)
        if await send(self.soak, self.rng, channel, lambda: user.press(sent[0], button), PLANNED) == "acknowledged":
            self.promised.add(declaration.say)

    async def _declare(self, game, seat):
        state, step = game.state, game.asking.facing(game.state, seat)
        options = list(step.options(state, seat))
        repeatable = [each for each in options if self.ruleset.orders.may_repeat(state, step, seat, each)]
        repeat = bool(repeatable) and self.rng.random() < 0.5
        declaration = self._pinned(state, step, seat, self.rng.choice(repeatable if repeat else options))
        name, typed = as_slash(game, declaration)
        if repeat:
            self.repeats.add(gist(seat, declaration))
        move = Move(seat, "player", declaration.model_dump(mode="json"))
        if await self._try(move, ACCEPTED, name, **typed, repeat=repeat) == "acknowledged" and repeat:
            self._check_kept(gist(seat, declaration), editing.period(self.ruleset, game, "turn"))

    def _check_kept(self, repeat, turn):
        game = self.game()
        if game.status == "playing" and editing.period(self.ruleset, game, "turn") == turn:
            self._look(game)
            kept = {gist(seat, plan.declaration) for seat, each in game.orders.items() for plan in each.queue}
            expect(repeat in kept | self.stopped, f"game {self.row()['id']}: the repeat {repeat} was lost")
