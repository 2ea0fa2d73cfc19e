"""A simulated person at her phone. She does only what a button does, and knows only what is on the table."""

from collections import Counter

from engine import Reply
from engine.orders import groups, plans
from engine.orders.editing import give, orders_of
from engine.parts.standing_orders import Order, Queued

AHEAD = 3
"""She keeps at most this many plans for a unit or, in VoidSiege, for her side."""
LOOKS_FOR_ANOTHER = 4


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
        """Press Keep at it wherever it is offered. A planner also says what she would say if asked about a miss."""
        policy, about = self.ruleset.orders, (state, step, self.seat, declaration)
        offered = [each.value for each in policy.if_missed(*about)] if self.plans_ahead else []
        if_missed = next((each for each in ("turn", "let-miss") if each in offered), "")
        return Queued(declaration=declaration, repeat=policy.may_repeat(*about), if_missed=if_missed)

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
        """Plan as far as an attack to keep at, and one for afterwards. Anything else goes ahead of a repeated Wait."""
        game, seat = self.run.game, self.seat
        planned = [each for each in orders_of(game, seat).queue if unit in (None, each.declaration.unit)]
        attacks = [each.declaration for each in planned if each.repeat and each.declaration.target]
        if len(planned) >= AHEAD or len(attacks) > 1:
            return False
        state, step = plans.rehearsal(self.ruleset, game, seat)
        plan = self._as_plan(state, step, self._pick(state, step, unit, [each.target for each in attacks]))
        idle = plan.repeat and not plan.declaration.target
        if (idle and any(each.repeat for each in planned)) or (attacks and not plan.repeat):
            return False
        plans.enqueue(self.ruleset, game, seat, plan, afterwards=bool(attacks))
        return True

    def _pick(self, state, step, unit, taken):
        """Pick a move, and look a few times for a target that is not taken."""
        for _ in range(LOOKS_FOR_ANOTHER):
            declaration = self.move(state, step, self.seat, unit, self.rng)
            if declaration.target not in taken:
                break
        return declaration
