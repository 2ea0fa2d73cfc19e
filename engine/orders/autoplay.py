"""Playing standing orders and queued activations. Each is an ordinary `Reply`, logged by itself."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from engine.common.actions import Action, Agree, Reply
from engine.common.answers import Answer, Pass
from engine.common.memo import unchanging
from engine.common.patience import OutOfTime
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game.applying import Applied, apply
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.orders import editing, plans, wording
from engine.parts.standing_orders import (
    ANY,
    IF_MISSED,
    Notice,
    Order,
    Orders,
    Queued,
    StopCause,
    Suspended,
    SwitchedOff,
    Unqueued,
)
from engine.timing.dice import Roller
from engine.timing.prompts import DeclareStep

_MOST = 400
"""Automatic answers in a row. Whoever is awaited after that is simply asked."""
_NOTICES = editing.MAX_ORDERS + plans.MAX_QUEUE
"""Enough for every order to switch itself off, since the direct message about it may be refused."""
_HINTS = 2
"""Hints at once. Urgent ones may go over it, and the rest wait until they come up again."""


@dataclass
class Run:
    """A game being played forward. `game` is changed in place only where it holds orders."""

    ruleset: AnyRuleset
    game: AnyGame
    scripted_dice: Roller | None = None
    played: list[tuple[Applied, int]] = field(default_factory=list)
    """Each action, with the exchange that it belongs to."""
    notices: list[tuple[Seat, str]] = field(default_factory=list)
    """Worded for direct messages, and never saved."""
    hints: list[str] = field(default_factory=list)

    def play(self, action: Action) -> None:
        suspended = {seat: _suspended(orders) for seat, orders in self.game.orders.items()}
        before = self.game
        self.game, applied = apply(self.ruleset, before, action, self.scripted_dice)
        self.played.append((applied, self.ruleset.exchange(self.game.state)))
        if isinstance(action, Reply) and action.origin == "order" and action.seat in self.game.orders:
            self._count_as_done(action, before)
        for seat, orders in self.game.orders.items():
            if _suspended(orders) > suspended.get(seat, 0):
                self._tell(seat, Suspended())
        if self.game.status == "playing" and any(orders.in_force for orders in self.game.orders.values()):
            self._review(applied)

    def _count_as_done(self, reply: Reply, before: AnyGame) -> None:
        """A pass that keeps placements is left out, since its player would not know it as a pass."""
        step = before.asking
        if not (isinstance(reply.answer, Pass) and step and self.ruleset.orders.to_place(before.state, step)):
            self.game.orders[reply.seat].done.count(reply.answer)

    def follow_orders(self, now: int, enough: Callable[[int], bool] = lambda answers: False) -> None:
        """Play automatic answers until somebody must be asked, or until this call has played `enough`.

        If it stops early, for that or for `OutOfTime`, `game.answering` says so and another call carries on.
        """
        earlier = max(0, self.game.answering - 1)
        for answers in range(_MOST - earlier):
            if not (self.game.proposal or self._with_orders()):
                break
            self.game.answering = earlier + answers + 1
            if enough(answers):
                return
            with unchanging(self.game.state):
                if not (self._consent(now) or self._answer_for_anyone(now)):
                    break
        self.game.answering = 0
        self._note_hints()

    def stop_following(self, now: int) -> None:
        """For an answer that takes too long to find. The practice opponent falls silent, and anyone else is asked."""
        seat, step = self.game.practice_seat, self.game.asking
        if step and seat in self.game.waiting and self._try(seat, step.default(self.game.state, seat), now):
            self.game.answering = self.game.answering + 1 if self.game.asking else 0
        else:
            self.game.answering = 0

    def _answer_for_anyone(self, now: int) -> bool:
        return any(self._answer_for(seat, now) for seat in self._with_orders())

    def _with_orders(self) -> list[Seat]:
        """The awaited seats that something might answer for."""
        orders = self.game.orders
        return [seat for seat in self.game.waiting if seat in orders and orders[seat].in_force]

    def _consent(self, now: int) -> bool:
        """The practice opponent agrees to whatever it is asked."""
        seat, proposal = self.game.practice_seat, self.game.proposal
        if seat is None or proposal is None or seat in proposal.agreed:
            return False
        try:
            self.play(Agree(seat=seat, at=now))
        except Refusal:
            self.play(Agree(seat=seat, yes=False, at=now))
        return True

    def _answer_for(self, seat: Seat, now: int) -> bool:
        if self.game.prompt and self.game.prompt.kind == "action":
            answered = self._take_queued(seat, now)
        else:
            answered = self._take_placements(seat, now) or self._try(seat, next(self._answers(seat), None), now)
        return answered or self._by_judgement(seat, now)

    def _try(self, seat: Seat, answer: Answer | None, now: int) -> bool:
        if answer is None:
            return False
        try:
            self.play(Reply(seat=seat, answer=answer, origin="order", at=now))
        except Refusal:
            return False
        return True

    def _by_judgement(self, seat: Seat, now: int) -> bool:
        opponent, state, orders = self.ruleset.opponent, self.game.state, self.game.orders[seat]
        piloted = [order.unit for order in orders.standing if order.do == "autopilot"]
        if self.game.asking is None or not (orders.practice or piloted):
            return False
        step = self.game.asking.facing(state, seat)
        if orders.practice:
            # It never stalls: what silence would do is always legal.
            return self._try(seat, opponent.play(state, step, seat), now) or self._try(
                seat, step.default(state, seat), now
            )
        advice = opponent.advise(state, step, seat, None if None in piloted else list(filter(None, piloted)))
        return self._try(seat, advice.answer if advice else None, now)

    def _note_hints(self) -> None:
        """This comes after the automatic answers, so that no hint is spent on a question that nobody will see."""
        game = self.game
        practice = next((orders.practice for orders in game.orders.values() if orders.practice), None)
        if practice is None or game.status != "playing" or game.asking is None:
            return
        events = [event for applied, _ in self.played for event in applied.events]
        asked = {seat: game.asking.facing(game.state, seat) for seat in game.waiting if seat != game.practice_seat}
        hints = list(self.ruleset.opponent.teach(game.state, events, asked))
        for hint in sorted(hints, key=lambda each: not each.urgent):
            if hint.topic not in practice.hinted and (hint.urgent or len(self.hints) < _HINTS):
                practice.hinted.append(hint.topic)
                self.hints.append(hint.text)

    def _answers(self, seat: Seat) -> Iterator[Answer]:
        policy, state, standing = self.ruleset.orders, self.game.state, self.game.orders[seat].standing
        step: Any = self.game.asking and self.game.asking.facing(state, seat)
        state = step.seen_from(state, seat)

        def arises(order: Order) -> bool:
            in_window = isinstance(step, DeclareStep) and step.kind != "choice"
            return in_window and (order.when == ANY or policy.arises(state, step, seat, order.when, order.unit))

        for order in sorted(standing, key=_generality):
            if order.do == "habit":
                judgement = policy.judgement_orders[order.name]
                if judgement.asks and judgement.asks(state, step, seat, order):
                    return
                yield from filter(None, [judgement.answer(state, step, seat, order)])
            elif order.do != "autopilot" and arises(order):
                yield from filter(None, [policy.response(state, step, seat, order) if order.do == "use" else Pass()])

    def _take_queued(self, seat: Seat, now: int) -> bool:
        """Play or drop the plan that is due. Returns whether another might follow it."""
        plan = plans.next_due(self.ruleset, self.game, seat)
        if plan is None:
            return False
        if cause := plans.why_stop(self.ruleset, self.game, seat, plan):
            self._drop(seat, plan, cause)
            return True

        orders = self.game.orders[seat]
        as_they_were = orders.model_copy(deep=True)
        plans.begin(self.ruleset, self.game, seat, plan)
        declaration = plan.declaration
        plan.declaration = declaration.but(say=None)
        orders.queue = [each for each in orders.queue if each is not plan or plan.repeat]
        try:
            self.play(Reply(seat=seat, answer=declaration, origin="order", at=now))
        except OutOfTime:
            self.game.orders[seat] = as_they_were
            raise
        except Refusal as refusal:
            orders.standing = as_they_were.standing
            self._drop(seat, plan, "refused", refusal)
        return True

    def _take_placements(self, seat: Seat, now: int) -> bool:
        """Play the placements that are due, and close the prompt if they settle it. Returns whether any were due."""
        names = self.ruleset.orders.to_place(self.game.state, self.game.asking) if self.game.asking else []
        planned = [each for each in self.game.orders[seat].queue if each.placement]
        if not names or any(each.suspended for each in planned):
            return False
        due = [each for each in planned if each.declaration.unit in names]
        keeping = [each for each in planned if each.declaration.unit is None]
        complete = bool(keeping) or {each.declaration.unit for each in due} == set(names)
        # While she is still laying out what she has been asked for, nothing is shown.
        if not (complete or (due and self.played)):
            return False
        for plan in due:
            try:
                self.play(Reply(seat=seat, answer=plan.declaration, origin="order", at=now))
            except Refusal as refusal:
                self._tell(seat, Unqueued(dropped=[plan, *keeping], cause="refused", rule=refusal.rule), refusal)
                complete = False
        orders = self.game.orders[seat]
        orders.queue = [each for each in orders.queue if each not in due and (complete or each not in keeping)]
        if complete:
            self.play(Reply(seat=seat, answer=Pass(), origin="order", at=now))
        return True

    def _drop(self, seat: Seat, plan: Queued, cause: StopCause, refusal: Refusal | None = None) -> None:
        """What was to follow a plan goes with it, unless it was meant for when a repeat had run its course."""
        queue = self.game.orders[seat].queue
        later = [each for each in queue if each is not plan and plans.same_lane(self.ruleset, each, plan.declaration)]
        dropped = [plan] if plan.repeat and cause != "hurt" else [plan, *later]
        self._unqueue(seat, Unqueued(dropped=dropped, cause=cause, rule=refusal.rule if refusal else None), refusal)

    def _review(self, applied: Applied) -> None:
        attacked = self.ruleset.orders.attacked(self.game.state, applied.events)
        for seat, orders in self.game.orders.items():
            if seat in attacked and (careful := [each for each in orders.queue if each.careful]):
                self._unqueue(seat, Unqueued(dropped=careful, cause="attacked"))
            if any(plan.placement for plan in orders.queue) and not plans.placing(self.ruleset, self.game, seat):
                orders.queue = [plan for plan in orders.queue if not plan.placement]
            if any(plan.turn is not None for plan in orders.queue):
                turn = editing.period(self.ruleset, self.game, "turn")
                orders.queue = [plan for plan in orders.queue if plan.turn in (None, turn)]
            for order in list(orders.standing):
                if self._expired(seat, order):
                    orders.standing.remove(order)
                elif self._impossible(order):
                    orders.standing.remove(order)
                    self._tell(seat, SwitchedOff(order=order))

    def _expired(self, seat: Seat, order: Order) -> bool:
        prompt = self.game.prompt
        if order.lasts == "activation":
            ask = prompt.asks.get(seat) if prompt and prompt.kind == "action" else None
            return bool(ask and ask.opened > order.period)
        return order.period != editing.period(self.ruleset, self.game, order.lasts)

    def _impossible(self, order: Order) -> bool:
        policy, state = self.ruleset.orders, self.game.state
        if order.unit is None:
            return False
        if order.do == "autopilot" or order.name == IF_MISSED:
            return False
        if order.do == "habit":
            ranks = policy.judgement_orders[order.name].ranks
            if not ranks:
                return not policy.responses(state, order.unit)
            return not set(order.values).intersection(ranks(state, order.unit))
        responses = policy.responses(state, order.unit)
        return order.name not in responses if order.do == "use" else not responses

    def _unqueue(self, seat: Seat, notice: Unqueued, refusal: Refusal | None = None) -> None:
        orders = self.game.orders[seat]
        orders.queue = [each for each in orders.queue if not any(each is gone for gone in notice.dropped)]
        self._tell(seat, notice, refusal)

    def _tell(self, seat: Seat, notice: Notice, refusal: Refusal | None = None) -> None:
        orders = self.game.orders[seat]
        orders.notices = [*orders.notices, notice][-_NOTICES:]
        self.notices.append((seat, wording.notice(self.ruleset, notice, refusal)))


def _generality(order: Order) -> tuple[bool, ...]:
    """Put first what was said of one attack, then a response, an order for one unit, a judgement and other passes."""
    return order.name != IF_MISSED, order.do != "use", order.unit is None, order.do == "pass"


def _suspended(orders: Orders) -> int:
    return sum(plan.suspended for plan in orders.queue)
