"""What a player should know before confirming. A warning never refuses anything."""

from collections.abc import Iterator

from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast.exchange import forecast
from rules.voidsiege.mechanics import battlefield, scoring, special_rules
from rules.voidsiege.model.battle import Battle, Declared, opponent
from rules.voidsiege.model.forecast import Forecast, Warned
from rules.voidsiege.model.geometry import within

_NO_DISTANCE = 0.05


def so_far(declaring: Declaring) -> list[Declared]:
    """The commands that a new one would follow in its exchange."""
    return declaring.battle.exchange.declared if declaring.original else []


def forecast_of(declaring: Declaring, planned: Declared) -> Forecast:
    """If nobody responds to it."""
    earlier = so_far(declaring)
    return forecast(declaring.battle, [*earlier, planned], paid=len(earlier))


def warnings(declaring: Declaring, planned: Declared) -> list[Warned]:
    battle = declaring.battle
    if not (battle.measured and planned.unit):
        return []
    found = [Warned("loses")] if loses(battle, planned) else []
    found += _futility(declaring, planned)
    if not battle.commands[planned.command].mines:
        found += [Warned("toxic", source.name) for source in special_rules.poisoners(battle, battle.actor(planned))[:1]]
    return found


def is_pointless(declaring: Declaring, planned: Declared) -> bool:
    if not (declaring.battle.measured and planned.unit):
        return False
    # Any command sets off a raid or the Horde Rule, however little else it does.
    unit = declaring.battle.actor(planned)
    regrows = special_rules.has(special_rules.HORDE, unit) and unit.models < unit.profile.models
    if regrows or scoring.base_to_raid(declaring.battle, unit):
        return False
    return any(warning.pointless for warning in _futility(declaring, planned))


def loses(battle: Battle, planned: Declared) -> bool:
    """Whether the VP that it scores would lose the game at once."""
    points = 0
    if battle.commands[planned.command].effect == "cap":
        points = next(each.value or 0 for each in battle.objectives if each.name == planned.objective)
    elif scoring.base_to_raid(battle, battle.actor(planned)):
        points = 1
    after = battle.model_copy(update={"vp": list(battle.vp)})
    after.vp[planned.seat] += points
    decided = scoring.verdict(after, turn_over=False) if points else None
    return decided is not None and decided[0].winners == [opponent(planned.seat)]


def _futility(declaring: Declaring, planned: Declared) -> Iterator[Warned]:
    battle, original = declaring.battle, declaring.original
    command, unit = battle.commands[planned.command], battle.actor(planned)
    only_moves = command.move and not (planned.target or command.effect) and command.timing == "default"
    if only_moves and planned.to and within(unit.at, planned.to, _NO_DISTANCE):
        yield Warned("goes-nowhere", planned.stopped_by or "")
    under_attack = original is not None and original.target == unit.name
    if command.effect == "rally" and not under_attack and unit.health == unit.profile.models * unit.profile.hp:
        yield Warned("full-strength")
    if command.effect == "defend" and unit.guarded and unit.dug_in:
        yield Warned("already-guarded")
    if planned.charge and not battlefield.weapons(unit, melee=True):
        yield Warned("unarmed")
    elif planned.target and original and not command.move:
        if obstacle := forecast_of(declaring, planned).spoiled(len(so_far(declaring))):
            yield Warned("spoiled", obstacle=obstacle)
    elif original and original.to and command.timing == "default":
        # A Charge may engage it before it can begin. Where it meant to go is no matter, so one forecast serves.
        outcome, of = forecast_of(declaring, planned.but(to=unit.at)), len(so_far(declaring))
        if of not in outcome.begun:
            yield Warned("spoiled", obstacle=outcome.obstacles[of])
