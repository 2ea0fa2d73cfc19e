"""A simulated person at her phone. She does only what a button does, and knows only what is on the table."""

from collections import Counter

from engine import Reply
from engine.orders import groups, plans
from engine.orders.editing import give, orders_of
from engine.parts.standing_orders import Order, Queued

AHEAD = 3
"""She keeps at most this many plans for a unit or, in VoidSiege, for her side."""


class Person:
    def __init__(self, run, seat, move, reaction, rng, repeats, plans_ahead):
        self.run, self.ruleset, self.seat = run, run.ruleset, seat
        self.move, self.reaction, self.rng = move, reaction, rng
        self.repeats, self.plans_ahead = repeats, plans_ahead
        self.stops = self.visits = self.visits_awaited = 0
        self.awaited_for = Counter()

    def visit(self):
        """Answer for as long as she is asked, and then plan. A look that changes nothing is not counted."""
        awaited = busy = self.seat in self.run.game.waiting
        if awaited:
            self.awaited_for[self.run.game.asking.step] += 1
        while self.run.game.status == "playing":
            if self.seat in self.run.game.waiting:
                self._answer()
            elif self.plans_ahead and self._plan():
                busy = True
            else:
                break
            self.run.follow_orders(0)
        self.visits += busy
        self.visits_awaited += awaited

    def _answer(self):
        game, seat = self.run.game, self.seat
        step = game.asking.facing(game.state, seat)
        if step.kind == "action":
            answer = self.move(game.state, step, seat, None, self.rng)
            if self.repeats:
                (answer,) = groups.checked(game.state, self.ruleset, step, seat, answer)
                plans.declared(self.ruleset, game, seat, [answer], self._as_plan(game.state, step, answer))
        else:
            self.stops += 1
            if self.plans_ahead and step.offered_order:  # Keep all my placements.
                give(self.ruleset, game, seat, Order(do="habit", name=step.offered_order, lasts="activation"))
            answer = self.reaction(game, step, seat)
        self.run.play(Reply(seat=seat, answer=answer))

    def _as_plan(self, state, step, declaration):
        """Press Keep at it wherever it is offered."""
        return Queued(
            declaration=declaration, repeat=self.ruleset.orders.may_repeat(state, step, self.seat, declaration)
        )

    def _plan(self):
        """Withdraw what is aimed at the fallen, and fill up her plans. Return whether she did anything."""
        game, orders = self.run.game, orders_of(self.run.game, self.seat)
        strength = self.ruleset.orders.strength
        fallen = {unit for unit in game.state.units if not strength(game.state, unit)}
        mine = [name for name, unit in game.state.units.items() if unit.seat == self.seat and name not in fallen]
        if not mine or (game.ruleset == "voidsiege" and not game.state.turn):
            return False
        before = list(orders.queue)
        orders.queue = [each for each in before if each.declaration.target not in fallen]
        for unit in [None] if game.ruleset == "voidsiege" else mine:
            for _ in range(AHEAD):
                if not self._plan_one(unit):
                    break
        return orders.queue != before

    def _plan_one(self, unit):
        """Plan as far as something to keep at, and one thing for afterwards."""
        game, seat = self.run.game, self.seat
        planned = [each for each in orders_of(game, seat).queue if unit in (None, each.declaration.unit)]
        kept_at = [each.declaration for each in planned if each.repeat]
        if len(planned) >= AHEAD or len(kept_at) > 1:
            return False
        state, step = plans.rehearsal(self.ruleset, game, seat)
        plan = self._as_plan(state, step, self.move(state, step, seat, unit, self.rng))
        if kept_at and not (plan.repeat and plan.declaration.target):
            return False
        plans.enqueue(self.ruleset, game, seat, plan, afterwards=bool(kept_at))
        return True
