"""Maneuvers that resolve now and go off some Counts later, unless they are interrupted."""

from engine.timing.agenda import Play, Step
from rules.nechronica.declaring.legality import maneuver_of
from rules.nechronica.mechanics import prospects
from rules.nechronica.model import events
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.facts import Obstacle
from rules.nechronica.model.maneuvers import Delay
from rules.nechronica.timing.effects.apply_effects import carry_out

_RULE = "nc.fx.delay"


def postpone(play: Play[Battle], use: Use, delay: Delay) -> None:
    use.due = max(1, play.state.count - delay.counts + 1)
    play.state.delayed.append(use)
    tell(play, events.Affected(unit=use.unit, change="delayed", name=use.name, amount=use.due, rule=_RULE))
    interrupt(play, play.state.units[use.unit])


def interrupt(play: Play[Battle], unit: Combatant, cause: str | None = None) -> None:
    """Drop what she was waiting on, if this cause stops it or if it needed a part that is now broken."""
    for use in list(play.state.delayed):
        maneuver = maneuver_of(play.state, use)
        if use.unit != unit.name or not (maneuver and maneuver.delay):
            continue
        unless = maneuver.delay.unless
        if cause in unless or ("it-breaks" in unless and unit.parts[use.part or 0].broken):
            play.state.delayed.remove(use)
            tell(play, events.Affected(unit=use.unit, change="interrupted", name=use.name, rule=_RULE))


def next_due(battle: Battle, coming: int) -> Use | None:
    """The first that goes off before this Count begins. A Count on which nobody acts still passes."""
    return max((use for use in battle.delayed if (use.due or 0) > coming), key=lambda use: use.due or 0, default=None)


def go_off(play: Play[Battle], use: Use) -> list[Step[Battle]]:
    battle = play.state
    interrupt(play, battle.units[use.unit])  # A correction may have broken the part.
    if use not in battle.delayed:
        return []
    battle.delayed.remove(use)
    battle.count = min(battle.count, use.due or battle.count)
    aim, target = prospects.aim(battle, use), battle.units.get(use.target or "")
    tell(play, events.Resolving(unit=use.unit, name=use.name, aim=aim, how="delayed", rule=_RULE))
    if battle.units[use.unit].status != "field":
        obstacle = Obstacle(cause="user-out", user=use.unit)
    elif target and not target.standing:
        obstacle = Obstacle(cause="destroyed" if target.status == "field" else "off-field", target=target.name)
    else:
        # It is no longer an Action of the Count, so what it breaks does not linger.
        return carry_out(battle, use.but(timing="auto"))
    tell(play, events.Failed(name=use.name, obstacle=obstacle, rule=_RULE))
    return []
