"""Victory points, and who has won."""

from collections.abc import Callable, Iterator

from engine.common.stored import Seat
from engine.timing.events import Outcome
from rules.voidsiege.mechanics.battlefield import holds, near
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import SEATS, SIDES, Battle, opponent

Award = tuple[Seat, int, str]


def award(battle: Battle, seat: Seat, points: int, reason: str) -> events.Scored:
    total = battle.vp[seat] + points
    battle.vp[seat] = total if battle.settings.negative_vp else max(0, total)
    return events.Scored(seat=seat, points=points, total=battle.vp[seat], reason=reason, rule=battle.scenario.rule)


def _hold(battle: Battle, seat: Seat) -> Iterator[Award]:
    return ((seat, 1, f"holds {each.name}") for each in battle.objectives if holds(battle, seat, each, 3))


def _lode(battle: Battle, seat: Seat) -> Iterator[Award]:
    return (
        (seat, each.value, f"works {each.name}")
        for each in battle.objectives
        if each.value and holds(battle, seat, each, 2)
    )


def _hq(battle: Battle, seat: Seat) -> Iterator[Award]:
    threatened = (each for each in battle.objectives if each.owner == seat and near(battle, opponent(seat), each, 6))
    return ((seat, -3, f"has an enemy near {each.name}") for each in threatened)


def _wall(battle: Battle, seat: Seat) -> Iterator[Award]:
    manned = [near(battle, seat, each, 3) for each in battle.objectives]
    if seat != battle.first:
        yield from [(seat, 1, "has reached the wall")] * any(manned)
    elif all(manned):
        yield seat, 1, "mans the whole wall"
    elif not any(manned):
        yield from [(seat, -1, "has left the wall"), (opponent(seat), 1, "steals that point")]


def _citadel(battle: Battle, seat: Seat) -> Iterator[Award]:
    for each in battle.objectives if battle.turn >= last_turn(battle) else ():
        yield from [(seat, 1 if each.owner == seat else 2, f"stands at {each.name}")] * near(battle, seat, each, 3)


_AT_TURN_END: dict[str, Callable[[Battle, Seat], Iterator[Award]]] = {
    "hold": _hold,
    "lode": _lode,
    "hq": _hq,
    "wall": _wall,
    "citadel": _citadel,
}


def score_turn(battle: Battle) -> list[events.Scored]:
    pieces = [_AT_TURN_END[name] for name in battle.scenario.scoring if name in _AT_TURN_END]
    due = pieces if battle.turn >= battle.scenario.scores_from else []
    return [award(battle, *each) for piece in due for seat in SEATS for each in piece(battle, seat)]


def last_turn(battle: Battle) -> int:
    return battle.scenario.turns or battle.settings.turn_limit


def outcome(battle: Battle, winners: list[Seat], reason: str) -> Outcome:
    return Outcome(winners=winners if len(winners) == 1 else [], reason=reason, scores=dict(enumerate(battle.vp)))


def verdict(battle: Battle, turn_over: bool) -> tuple[Outcome, str] | None:
    """The result and its rule, if the game is decided. In table mode the players enter it themselves."""
    scenario, vp = battle.scenario, battle.vp
    if not battle.measured:
        return None
    if scenario.goal:
        if over := [seat for seat in SEATS if scenario.exact and vp[seat] > scenario.goal]:
            names = " and ".join(SIDES[seat] for seat in over)
            return outcome(
                battle, [opponent(seat) for seat in over], f"{names} went over {scenario.goal} VP"
            ), scenario.rule
        if there := [seat for seat in SEATS if vp[seat] >= scenario.goal]:
            return outcome(battle, there, f"{scenario.goal} VP reached"), scenario.rule if len(
                there
            ) == 1 else "vs.gap.score"
    wiped = [seat for seat in SEATS if battle.deployed[seat] and not battle.standing(seat)]
    if wiped and scenario.annihilation:
        reason = "the enemy is annihilated" if len(wiped) == 1 else "both sides are annihilated"
        rule = "vs.scen.annihilation" if scenario.number else "vs.gap.annihilation"
        return outcome(battle, [opponent(seat) for seat in wiped], reason), rule
    if turn_over and scenario.number and battle.turn >= last_turn(battle):
        leaders = [seat for seat in SEATS if vp[seat] == max(vp)]
        rule = scenario.rule if scenario.turns else "vs.gap.turn-limit"
        return outcome(battle, leaders, f"{max(vp)} VP to {min(vp)} after turn {battle.turn}"), rule
    return None
