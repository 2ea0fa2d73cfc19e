"""Victory points, and who has won."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from engine.common.stored import Seat
from engine.timing.events import Outcome
from rules.voidsiege.mechanics.battlefield import holds, near
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import SEATS, Battle, Objective, Unit, opponent
from rules.voidsiege.model.geometry import within

Ending = Literal["conceded", "entered", "overshot", "goal", "annihilated", "both-annihilated", "last-turn", "survivors"]
SCORES_WITHIN = {"hold": 3, "lode": 2, "hq": 6, "wall": 3, "citadel": 3, "raid": 3}
"""For each way of scoring, how near to an objective a unit must stand."""


class Award(NamedTuple):
    seat: Seat
    points: int
    deed: events.Deed
    objective: str | None = None


def add(battle: Battle, seat: Seat, points: int) -> int:
    """Return the side's new total."""
    total = battle.vp[seat] + points
    battle.vp[seat] = total if battle.settings.negative_vp else max(0, total)
    return battle.vp[seat]


def award(battle: Battle, given: Award) -> events.Scored:
    total = add(battle, given.seat, given.points)
    return events.Scored(**given._asdict(), total=total, rule=battle.scenario.rule)


def base_to_raid(battle: Battle, unit: Unit) -> Objective | None:
    if "raid" not in battle.scenario.scoring:
        return None
    bases = (each for each in battle.objectives if each.owner != unit.seat)
    return next((base for base in bases if within(unit.at, base.at, SCORES_WITHIN["raid"])), None)


def awards_at_turn_end(battle: Battle) -> Iterator[Award]:
    if not battle.measured or battle.turn < battle.scenario.scores_from:
        return
    for name in battle.scenario.scoring:
        if name in _AT_TURN_END:
            for seat in SEATS:
                yield from _AT_TURN_END[name](battle, seat)


def possible_in_turn(battle: Battle, seat: Seat) -> range:
    """The VP that a side could have gained in this turn, for table mode, where only the players can tell."""
    scenario, objectives = battle.scenario, len(battle.scenario.sites)
    if "raid" in scenario.scoring or "lode" in scenario.scoring:
        # A raid or a Cap scores in the middle of any turn.
        return range((scenario.goal or 0) + 1 + scenario.exact)
    if battle.turn < scenario.scores_from:
        return range(1)
    if "wall" in scenario.scoring:
        return range(-1, 2) if seat == battle.first else range(3)
    if "citadel" in scenario.scoring:
        return range(objectives * 3 // 2 + 1 if battle.turn >= last_turn(battle) else 1)
    return range(-3 if "hq" in scenario.scoring else 0, objectives + 1)


def last_turn(battle: Battle) -> int:
    return battle.scenario.turns or battle.settings.turn_limit


def outcome(
    battle: Battle, winners: list[Seat], cause: Ending, about: list[Seat] | None = None, figure: int = 0
) -> Outcome:
    """Two winners make a draw."""
    winners = winners if len(winners) == 1 else []
    return Outcome(winners=winners, cause=cause, about=about or [], figure=figure, scores=dict(enumerate(battle.vp)))


def verdict(battle: Battle, turn_over: bool) -> tuple[Outcome, str] | None:
    """The result and its rule, if the game is decided. In table mode the players confirm it first."""
    if not battle.measured:
        return None
    return _by_goal(battle) or _by_annihilation(battle) or (_by_last_turn(battle) if turn_over else None)


def by_the_score(battle: Battle) -> tuple[Outcome, str] | None:
    """The result at a turn's end in table mode. A game that its players took past the last turn is theirs to end."""
    return _by_goal(battle) or (_by_last_turn(battle) if battle.turn == last_turn(battle) else None)


def tie_to_break(battle: Battle) -> bool:
    return battle.scenario.survivors_break_ties and battle.vp[0] == battle.vp[1]


def _by_goal(battle: Battle) -> tuple[Outcome, str] | None:
    scenario = battle.scenario
    if not scenario.goal:
        return None
    over = [seat for seat in SEATS if battle.vp[seat] > scenario.goal]
    if over and scenario.exact:
        return outcome(battle, [opponent(seat) for seat in over], "overshot", over, scenario.goal), scenario.rule
    if there := [seat for seat in SEATS if battle.vp[seat] >= scenario.goal]:
        rule = scenario.rule if len(there) == 1 else "vs.gap.score"
        return outcome(battle, there, "goal", figure=scenario.goal), rule
    return None


def _by_annihilation(battle: Battle) -> tuple[Outcome, str] | None:
    wiped = [seat for seat in SEATS if battle.deployed[seat] and not battle.standing(seat)]
    if not wiped or not battle.scenario.annihilation:
        return None
    cause: Ending = "annihilated" if len(wiped) == 1 else "both-annihilated"
    rule = "vs.scen.annihilation" if battle.scenario.number else "vs.gap.annihilation"
    return outcome(battle, [opponent(seat) for seat in wiped], cause), rule


def _by_last_turn(battle: Battle) -> tuple[Outcome, str] | None:
    scenario = battle.scenario
    if not scenario.number or battle.turn < last_turn(battle):
        return None
    leaders = [seat for seat in SEATS if battle.vp[seat] == max(battle.vp)]
    rule = scenario.rule if scenario.turns else "vs.gap.turn-limit"
    health = [sum(unit.health for unit in battle.standing(seat)) for seat in SEATS]
    if battle.measured and tie_to_break(battle) and health[0] != health[1]:
        return outcome(battle, [health.index(max(health))], "survivors"), rule
    return outcome(battle, leaders, "last-turn", figure=battle.turn), rule


def _hold(battle: Battle, seat: Seat) -> Iterator[Award]:
    for objective in battle.objectives:
        if holds(battle, seat, objective, SCORES_WITHIN["hold"]):
            yield Award(seat, 1, "holds", objective.name)


def _lode(battle: Battle, seat: Seat) -> Iterator[Award]:
    for objective in battle.objectives:
        if objective.value and holds(battle, seat, objective, SCORES_WITHIN["lode"]):
            yield Award(seat, objective.value, "works", objective.name)


def _hq(battle: Battle, seat: Seat) -> Iterator[Award]:
    for objective in battle.objectives:
        if objective.owner == seat and near(battle, opponent(seat), objective, SCORES_WITHIN["hq"]):
            yield Award(seat, -3, "threatened", objective.name)


def _wall(battle: Battle, seat: Seat) -> Iterator[Award]:
    manned = [near(battle, seat, objective, SCORES_WITHIN["wall"]) for objective in battle.objectives]
    if seat != battle.first:
        if any(manned):
            yield Award(seat, 1, "reaches-wall")
    elif all(manned):
        yield Award(seat, 1, "mans-wall")
    elif not any(manned):
        yield Award(seat, -1, "leaves-wall")
        yield Award(opponent(seat), 1, "steals")


def _citadel(battle: Battle, seat: Seat) -> Iterator[Award]:
    if battle.turn < last_turn(battle):
        return
    for objective in battle.objectives:
        if near(battle, seat, objective, SCORES_WITHIN["citadel"]):
            yield Award(seat, 1 if objective.owner == seat else 2, "stands", objective.name)


_AT_TURN_END: dict[str, Callable[[Battle, Seat], Iterator[Award]]] = {
    "hold": _hold,
    "lode": _lode,
    "hq": _hq,
    "wall": _wall,
    "citadel": _citadel,
}
