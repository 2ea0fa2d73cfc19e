"""How often people are stopped, and how many days a battle takes: python -m tests.benchmarks.waiting [GAMES]"""

import math
import random
import sys
from collections import Counter
from statistics import mean, median

from engine import Declaration, Pass, Reply
from engine.common.durations import DAY, HOUR
from engine.orders.autoplay import Run
from engine.orders.editing import give, give_set, orders_of
from engine.orders.plans import enqueue, rehearsal
from engine.parts.standing_orders import Order, Queued
from engine.timing.prompts import DeclareStep
from rules import RULESETS
from rules.nechronica.declaring import fill_target
from rules.nechronica.declaring import options as nechronica
from rules.nechronica.declaring.legality import maneuver_of
from rules.nechronica.forecast.merit import judge
from rules.nechronica.model.terms import distance
from rules.voidsiege.forecast.responses import REAL_GOOD, weigh_window
from tests.support.engine_game import EngineGame

PEOPLE = {"voidsiege": 2, "nechronica": 5}
ZONES = (0, -8, 9, 0, -8)
LOOKS = (8, 13, 20)
MODES = {
    "no orders": ((), 0),
    "recommended": (("recommended",), 0),
    "best response": (("recommended", "best-response"), 0),
    "best response + queue": (("recommended", "best-response"), 3),
    "hands-off + queue": (("hands-off",), 3),
}


def voidsiege_move(state, step, seat, unit, rng):
    if attacks := [each for each in step.options(state, seat) if each.target]:
        return rng.choice(attacks)
    mover = rng.choice(state.standing(seat))
    foe = min(state.standing(1 - seat), key=lambda other: math.dist(other.at, mover.at))
    return Declaration(command="Move", unit=mover.name, to=f"toward {foe.name}")


def nechronica_move(state, step, seat, unit, rng):
    declaring = step.declaring(state, seat)
    actor = state.units[unit] if unit else declaring.due()[0]
    offers = [
        (wish, plan, maneuver_of(state, plan.use))
        for wish, plan in nechronica.legal(declaring, Declaration(unit=actor.name))
    ]
    if attacks := [w for w, p, m in offers if m and m.attack_type and not fill_target.at_own_side(state, p.use, m)]:
        return rng.choice(attacks)

    def gap(area):
        return min((distance(area, other.area) for other in state.standing() if other.opposes(actor)), default=0)

    closer = [
        w
        for w, p, _ in offers
        if p.use.steps and p.use.area and p.use.target == actor.name and gap(p.use.area) < gap(actor.area)
    ]
    return closer[0] if closer else Declaration(command="Wait", unit=actor.name)


def reaction(game, step, seat):
    """In person, people answer as the best-response order would, and follow every Chain."""
    habits = RULESETS[game.ruleset].orders.judgement_orders
    for name in ("best-response", "chain"):
        if name in habits and (answer := habits[name].answer(game.state, step, seat, Order(do="habit"))):
            return answer
    return Pass() if isinstance(step, DeclareStep) else step.default(game.state, seat)


class Watched(Run):
    """Counts the windows that an order passed although an option would have done good, as the forecast judges it."""

    missed = 0

    def play(self, action):
        if action.origin == "order" and isinstance(action.answer, Pass):
            state, step = self.game.state, self.game.asking
            if self.game.ruleset == "voidsiege":
                self.missed += any(each.gain > REAL_GOOD for each in weigh_window(state).responses)
            else:
                self.missed += any(each.good for each in judge(step.declaring(state, action.seat)))
        super().play(action)


def top_up(run, seat, depth, policy, rng):
    """Plan afresh, on what can be seen now."""
    game, ruleset = run.game, run.ruleset
    orders_of(game, seat).queue = []
    units = [None] if game.ruleset == "voidsiege" else [u.name for u in game.state.standing() if u.seat == seat]
    for unit in units:
        for _ in range(1 if unit is None else depth):
            state, step = rehearsal(ruleset, game, seat)
            enqueue(ruleset, game, seat, Queued(declaration=policy(state, step, seat, unit, rng)))


def looks(people, rng):
    for day in range(3650):
        today = [
            (day * DAY + (hour - ZONES[seat] + rng.uniform(-1, 1)) % 24 * HOUR, seat)
            for seat in range(people)
            for hour in LOOKS
        ]
        yield from sorted(today)


def play(name, seed, mode):
    people, (orders, depth), rng = PEOPLE[name], MODES[mode], random.Random(seed)
    table = EngineGame(name, [[]] * people, first=None, seed=str(seed), start=False)
    for seat in reversed(range(people)):
        table.enlist(seat, "starter")
        for each in orders:
            if each in table.ruleset.orders.sets:
                give_set(table.ruleset, table.game, seat, each)
            else:
                give(table.ruleset, table.game, seat, Order(do="habit", name=each))
    table.begin()
    run, policy, stops = Watched(table.ruleset, table.game), globals()[f"{name}_move"], 0
    run.follow_orders(0)
    for now, seat in looks(people, random.Random(seed)):
        if run.game.status == "over":
            break
        planned = not depth
        while seat in run.game.waiting or (not planned and run.game.status == "playing"):
            game = run.game
            if seat in game.waiting:
                step = game.asking.facing(game.state, seat)
                stops += step.kind != "action"
                answer = (
                    policy(game.state, step, seat, None, rng) if step.kind == "action" else reaction(game, step, seat)
                )
                run.play(Reply(seat=seat, answer=answer))
            else:
                top_up(run, seat, depth, policy, rng)
                planned = True
            run.follow_orders(0)
        ended = now
    assert run.game.status == "over"
    return {"stops": stops, "days": ended / DAY, "naive": naive_stops(run, people), "missed": run.missed}


def naive_stops(run, people):
    """Everyone eligible at every window, again after their own declarations, and at each real choice."""
    events = [event for applied, _ in run.played for event in applied.events]
    answers = Counter(applied.action.answer.verb for applied, _ in run.played)
    if run.game.ruleset == "voidsiege":
        return sum(e.event == "command-declared" and not e.response for e in events) + answers["choose"]
    windows = run.game.state.exchange + sum(e.event in ("rolled", "threatened") and e.first for e in events)
    return people * windows + sum(e.event == "declared" and e.timing != "action" for e in events) + answers["choose"]


def main(games=30, *modes):
    for name in PEOPLE:
        for mode in modes or MODES:
            results = [play(name, seed, mode) for seed in range(int(games))]
            stops, naive, days, missed = (
                [each[key] for each in results] for key in ("stops", "naive", "days", "missed")
            )
            print(
                f"{name}, {mode}: {mean(stops):.1f} stops (everyone asked: {mean(naive):.1f}), "
                f"{mean(days):.1f} days (median {median(days):.1f}), {mean(missed):.1f} useful options passed unasked",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
