"""How many days a battle by post takes: python -m tests.benchmarks.waiting [GAMES] [RULESET or ROW]..."""

import math
import random
import sys
from collections import Counter
from statistics import mean
from typing import NamedTuple

from engine import Declaration, Pass
from engine.common.durations import DAY, HOUR
from engine.orders.editing import give_set
from engine.parts.standing_orders import ALWAYS_ASK, NEVER_ASK, WHEN_IT_MATTERS, Order
from engine.timing.prompts import DeclareStep
from rules import RULESETS
from rules.nechronica.declaring import fill_target
from rules.nechronica.declaring import options as nechronica
from rules.nechronica.declaring.legality import maneuver_of
from rules.nechronica.model.terms import distance
from tests.benchmarks.waiting_audit import AuditedRun
from tests.benchmarks.waiting_person import Person
from tests.support.engine_game import EngineGame

PEOPLE = {"voidsiege": 2, "nechronica": 5}
ZONES = (0, -8, 9, 0, -8)
LOOKS = (8, 13, 20)


class Row(NamedTuple):
    dial: str
    repeats: bool = False
    plans: bool = False


ROWS = {
    "always": Row(ALWAYS_ASK),
    "matters": Row(WHEN_IT_MATTERS),
    "matters+repeats": Row(WHEN_IT_MATTERS, repeats=True),
    "matters+plans": Row(WHEN_IT_MATTERS, repeats=True, plans=True),
    "never+plans": Row(NEVER_ASK, repeats=True, plans=True),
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


MOVES = {"voidsiege": voidsiege_move, "nechronica": nechronica_move}


def unplanned_answer(name, game, step, seat, rng):
    """Answer the open prompt as these people do when they have no plan."""
    if step.kind == "action":
        return MOVES[name](game.state, step, seat, None, rng)
    return reaction(game, step, seat)


def looks(people, rng):
    for day in range(3650):
        today = [
            (day * DAY + (hour - ZONES[seat] + rng.uniform(-1, 1)) % 24 * HOUR, seat)
            for seat in range(people)
            for hour in LOOKS
        ]
        yield from sorted(today)


class Result(NamedTuple):
    days: float
    people: list[Person]
    run: AuditedRun


def play(name, seed, row, only_if_pinged=False):
    dial, repeats, plans = ROWS[row]
    seats, rng = range(PEOPLE[name]), random.Random(seed)
    table = EngineGame(name, [[] for _ in seats], first=None, seed=str(seed), start=False)
    for seat in reversed(seats):
        table.enlist(seat, "starter")
        give_set(table.ruleset, table.game, seat, dial)
    table.begin()
    run = AuditedRun(table.ruleset, table.game, audits=dial == WHEN_IT_MATTERS and not only_if_pinged)
    people = [Person(run, seat, MOVES[name], reaction, rng, repeats, plans) for seat in seats]
    run.follow_orders(0)
    for now, seat in looks(len(seats), random.Random(seed)):
        if seat in run.game.waiting or not only_if_pinged:
            people[seat].visit()
        if run.game.status == "over":
            return Result(now / DAY, people, run)
    raise AssertionError("The game never ended.")


def report(name, row, games):
    results = [play(name, seed, row) for seed in range(games)]
    # Somebody who makes no plans has nothing to do unless she is awaited.
    pinged = [play(name, seed, row, only_if_pinged=True) for seed in range(games)] if ROWS[row].plans else results
    days = [each.days for each in results]
    stops = mean(sum(person.stops for person in each.people) for each in results)
    print(f"{name}, {row}: {mean(days):.1f} days ({min(days):.1f} to {max(days):.1f}), {stops:.1f} stops")
    print(f"  coming only if pinged: {mean(each.days for each in pinged):.1f} days")

    roles = {"the Necromancer": slice(1), "a player": slice(1, None)}
    for role, seats in (roles if name == "nechronica" else {"a player": slice(None)}).items():
        people = [person for each in results for person in each.people[seats]]
        visits, awaited = mean(each.visits for each in people), mean(each.visits_awaited for each in people)
        print(f"  {role}: {visits:.1f} visits, {awaited:.1f} of them awaited")

    causes = sum((person.awaited_for for each in results for person in each.people), Counter())
    print("  awaited for:", ", ".join(f"{cause} {times / games:.1f}" for cause, times in causes.most_common()))
    if ROWS[row].dial == WHEN_IT_MATTERS:
        runs = [each.run for each in results]
        taken, forgone = sum(run.taken for run in runs), sum(run.forgone for run in runs)
        recounted = sum(run.forgone_in_every_window for run in runs)
        print(f"  value kept: {taken / (taken + forgone):.1%}")
        print(f"  counting a once-a-Round maneuver in every window: {taken / (taken + recounted):.1%}")
        print(f"  best responses passed that the forecast cannot price: {mean(run.unpriced for run in runs):.1f}")
    sys.stdout.flush()


def main(games=10, *only):
    for name in [each for each in PEOPLE if each in only] or PEOPLE:
        for row in [each for each in ROWS if each in only] or ROWS:
            report(name, row, int(games))


if __name__ == "__main__":
    main(*sys.argv[1:])
