"""Five ways to play VoidSiege by rote, as rivals for the practice opponent.

Each keeps to its plan, but within it takes the attack with the best exact odds, and wastes no command.
"""

import math
from contextlib import suppress
from functools import partial

from engine import Declaration, Pass, Refusal
from rules.voidsiege.declaring.places import places
from rules.voidsiege.forecast import responses, worth
from rules.voidsiege.forecast.warnings import forecast_of
from rules.voidsiege.mechanics import battlefield, scoring
from rules.voidsiege.model.geometry import spot

DISCARD = Declaration(command="Discard")


def legal(declaring, declarations):
    for declaration in declarations:
        with suppress(Refusal):
            yield declaration, declaring.validate(declaration)


def best_odds(declaring, declarations):
    """The command that gains most, if any gains."""
    battle = declaring.battle
    rated = [
        (worth.balance(battle, forecast_of(declaring, planned), declaring.seat), declaration)
        for declaration, planned in legal(declaring, declarations)
    ]
    gain, declaration = max(rated, key=lambda each: each[0], default=(0, None))
    return declaration if gain > 0 else None


def attacks(declaring, command, units=None, **more):
    battle = declaring.battle
    return [
        Declaration(command=command, unit=unit.name, target=foe.name, **more)
        for unit in units or battle.standing(declaring.seat)
        for foe in battle.standing(1 - declaring.seat)
    ]


def fight(declaring):
    """The best attack from where the units stand, or a Rally that gains more. One that is engaged fights on."""
    battle = declaring.battle
    fresh = [unit for unit in battle.standing(declaring.seat) if "Shoot" not in unit.restrictions]
    spent = [unit for unit in battle.standing(declaring.seat) if "Shoot" in unit.restrictions]
    engaged = [unit for unit in battle.standing(declaring.seat) if battlefield.engaged_with(battle, unit)]
    ways = (("Shoot", fresh, False), ("Snap Fire", spent, False), ("Move", engaged, True))
    found = [each for name, units, charge in ways if units for each in attacks(declaring, name, units, charge=charge)]
    return best_odds(declaring, found + [Declaration(command="Rally", unit=unit.name) for unit in fresh])


def close_in(declaring):
    """With nothing to attack, the freshest unit heads for the enemy, shooting if it can."""
    battle = declaring.battle
    for unit in sorted(battle.standing(declaring.seat), key=lambda unit: unit.tokens):
        foe = min(battle.standing(1 - unit.seat), key=lambda foe: math.dist(foe.at, unit.at), default=None)
        if foe and not battlefield.engaged_with(battle, unit):
            to = f"toward {foe.name}"
            shot = best_odds(declaring, attacks(declaring, "Advance", [unit], to=to))
            return shot or Declaration(command="Move", unit=unit.name, to=to)
    return DISCARD


def take_objective(declaring):
    """Bring a unit to an objective that the side is not on, with a shot on the way if there is one."""
    battle, seat = declaring.battle, declaring.seat
    wanted = [each for each in battle.objectives if not battlefield.near(battle, seat, each, 2)]
    if not wanted:
        return None
    moves = []
    for unit in battle.standing(seat):
        for name, shooting in (("Move", "Advance"), ("Run", "Assault")):
            for place in places(battle, unit, battle.commands[name]):
                gap = min(math.dist(place.at, each.at) for each in wanted)
                if place.reason in ("objective", "toward") and gap < min(math.dist(unit.at, e.at) for e in wanted):
                    move = Declaration(command=name, unit=unit.name, to=spot(place.at))
                    moves += [(max(2, gap), each, shooting, unit) for each, _ in legal(declaring, [move])]
    if not moves:
        return None
    nearest = [move for move in moves if move[0] == min(gap for gap, *_ in moves)]
    shots = [each for _, move, name, unit in nearest for each in attacks(declaring, name, [unit], to=move.to)]
    return best_odds(declaring, shots) or nearest[0][1]


def sitting(declaring):
    return fight(declaring) or close_in(declaring)


def rushing(declaring):
    return take_objective(declaring) or sitting(declaring)


def charging(declaring):
    charges = [*attacks(declaring, "Move", charge=True), *attacks(declaring, "Assault", charge=True)]
    return best_odds(declaring, charges) or rushing(declaring)


def arriving_late(declaring):
    """It shoots first, and goes for the objective with each turn's last CP, or at once in the last turn."""
    battle = declaring.battle
    late = battle.points[declaring.seat] <= (2 if battle.turn == scoring.last_turn(battle) else 1)
    return rushing(declaring) if late else sitting(declaring)


def play(activate, responds_above, table, step, seat, rng):
    if step.kind == "action":
        return activate(step.declaring(table.state))
    if step.kind == "choice":
        return table.ruleset.opponent.play(table.state, step, seat)
    weighed = responses.weigh_window(table.state).responses if responds_above < math.inf else []
    return weighed[0].declaration if weighed and weighed[0].gain > responds_above else Pass()


_PAYS_WELL = 0.3
PLANS = {
    "sit and shoot": partial(play, sitting, _PAYS_WELL),
    "rush and never respond": partial(play, rushing, math.inf),
    "rush and always respond": partial(play, rushing, responses.REAL_GOOD),
    "charge first": partial(play, charging, _PAYS_WELL),
    "take the objective late": partial(play, arriving_late, _PAYS_WELL),
}
