"""Filling in a declaration's target, destination and option from what its player typed."""

from engine.common.answers import Declaration
from engine.common.names import find
from engine.common.refusal import Refusal
from rules.nechronica.mechanics import check_and_damage, targeting
from rules.nechronica.mechanics.check_and_damage import hit_on
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import ALL, AREAS, ESCAPE, AreaName, distance, term
from rules.nechronica.model.words import listing, match, tr
from rules.nechronica.views import facts

_HOSTILE = (
    vocabulary.Strike,
    vocabulary.Stagger,
    vocabulary.Drain,
    vocabulary.Break,
    vocabulary.HinderMove,
    vocabulary.Cancel,
    vocabulary.Retype,
)
_PICKS_AS_IT_RESOLVES = (
    vocabulary.Repair,
    vocabulary.Tune,
    vocabulary.Refresh,
    vocabulary.Soothe,
    vocabulary.Madden,
    vocabulary.Retype,
    vocabulary.Break,
)


def combatant(battle: Battle, typed: str) -> Combatant:
    if typed in battle.units and battle.units[typed].status != "reserve":
        return battle.units[typed]
    present = [name for name, unit in battle.units.items() if unit.status != "reserve"]
    return battle.units[match(typed, present, tr("combatant"), other_names)]


def area(typed: str) -> AreaName:
    name = match(term(typed), AREAS, tr("area"))
    return next(each for each in AREAS if each == name)


def hostile(maneuver: Maneuver) -> bool:
    aimed = maneuver.aim in ("combatant", "area", "mover", "pending")
    return aimed and maneuver.target != "fellow" and maneuver.has(*_HOSTILE)


def reaches(battle: Battle, unit: Combatant, maneuver: Maneuver, name: str) -> bool:
    return targeting.range_obstacle(battle, unit, maneuver, battle.units[name]) is None


def targets(battle: Battle, unit: Combatant, maneuver: Maneuver) -> list[str]:
    """All that it could be aimed at, legal or not, likeliest first."""
    match maneuver.aim:
        case "nobody":
            return []
        case "area":
            held = {other.area for other in battle.standing() if other.opposes(unit)}
            return sorted(AREAS, key=lambda each: each not in held)
        case "pending":
            return list(targeting.answerable(battle))
        case "roller":
            return [check.unit for check in battle.checks[-1:]]
        case "victim":
            return [hit.victim for attack in battle.attacks[-1:] for hit in attack.hits]
        case "mover":
            return [other.name for other in battle.standing() if targeting.pending_move(battle, other.name)]
    if maneuver.range == "self":
        return [unit.name]
    friends_first = not hostile(maneuver)
    present = [other for other in battle.units.values() if other.standing or targeting.mendable(unit, maneuver, other)]
    ranked = sorted(present, key=lambda other: (other.opposes(unit) == friends_first, other is unit))
    return [other.name for other in ranked]


def at_own_side(battle: Battle, use: Use, maneuver: Maneuver) -> bool:
    """Legal, but nothing that anyone should be kept waiting for."""
    unit, answered = battle.units[use.unit], battle.find(use.answers)
    if not hostile(maneuver):
        return False
    if answered:
        return not any(battle.units[name].opposes(unit) for name in (answered.unit, use.target or answered.unit))
    victims = [battle.units[use.target]] if use.target else battle.standing(use.area)
    return not any(victim.opposes(unit) for victim in victims)


def aim(battle: Battle, use: Use, maneuver: Maneuver, declaration: Declaration) -> None:
    """Give `use` its target and destination, or refuse."""
    unit = battle.units[use.unit]
    typed = (
        declaration.target or (declaration.to if maneuver.aim == "area" else None) or _natural(battle, use, maneuver)
    )
    if typed:
        _point(battle, use, maneuver, typed)
    elif maneuver.aim == "nobody":
        targeting.check_madness(battle, unit, maneuver, None)
    if move := next((effect for effect in use.effects if isinstance(effect, vocabulary.Move)), None):
        _route(battle, use, move, declaration.to)
    elif declaration.to and use.pushes and use.target:
        _push(use, battle.units[use.target], area(declaration.to))
    elif declaration.to and maneuver.aim != "area":
        places = [effect for effect in use.effects if isinstance(effect, vocabulary.Place)]
        if any(place.rolled for place in places):
            raise Refusal(tr("A die decides where {use} goes, so leave `to` out.", use=use.name), "nc.fx.move")
        allowed = [each for place in places for each in place.areas]
        if not maneuver.manual and area(declaration.to) not in allowed:
            raise Refusal(
                tr("{use} goes only to {areas}.", use=use.name, areas=listing(allowed, "or"))
                if allowed
                else tr("{use} moves nobody, so leave `to` out.", use=use.name),
                "nc.fx.move",
            )
        use.area = area(declaration.to)


def options(battle: Battle, unit: str, target: str | None, maneuver: Maneuver) -> list[str]:
    """The values of `option` that its effects need at declaration."""
    if not battle.attacks:
        return []
    if maneuver.has(vocabulary.Strip) and (hit := hit_on(battle, target)):
        live = [extra.title() for extra in check_and_damage.extras(battle.attacks[-1], hit)]
        return [ALL, *live] if len(live) > 1 else live
    if maneuver.has(vocabulary.Sacrifice) and target and (hit := hit_on(battle, unit)):
        most = min(battle.units[target].members, check_and_damage.damage(battle, battle.attacks[-1], hit))
        return [str(number) for number in range(most, 0, -1)]
    return []


def option(battle: Battle, use: Use, maneuver: Maneuver, words: list[str]) -> str | None:
    if needed := options(battle, use.unit, use.target, maneuver):
        known = [*needed, ALL] if maneuver.has(vocabulary.Strip) else needed
        if len(words) > 1 and not maneuver.has(vocabulary.Strip):
            raise Refusal(tr("{use} takes one option: {needed}.", use=use.name, needed=listing(needed, "or")))
        return (
            ", ".join(match(word, known, tr("option of {use}", use=use.name), other_names) for word in words)
            or needed[0]
        )
    if not words or maneuver.manual:
        return ", ".join(words) or None
    if len(words) > 1 or not (maneuver.has(*_PICKS_AS_IT_RESOLVES) or maneuver.cost_madness or maneuver.cost_part):
        raise Refusal(tr("{use} has no option “{typed}”.", use=use.name, typed=words[-1]))
    units = [unit for name in (use.unit, use.target) if (unit := battle.units.get(name or ""))]
    names = [f.toward for unit in units for f in unit.fetters]
    names += [part.name for unit in units for part in unit.parts if unit is units[0] or not unit.hidden]
    return match(words[0], dict.fromkeys(names), tr("part or fetter"), other_names)


def _natural(battle: Battle, use: Use, maneuver: Maneuver) -> str | None:
    """A target may be left out when only one makes sense."""
    candidates = targets(battle, battle.units[use.unit], maneuver)
    if maneuver.aim == "nobody" or (len(candidates) == 1):
        return candidates[0] if candidates else None
    legal = {name: attempt for name in candidates if (attempt := _pointed(battle, use, maneuver, name))}
    likely = [name for name, attempt in legal.items() if not at_own_side(battle, attempt, maneuver)]
    if use.unit in likely:
        return use.unit
    if len(likely) > 1:
        raise Refusal(tr("Which target? Choose {likely}.", likely=listing(likely, "or")))
    if not candidates:
        lack = {"pending": tr("No Rapid is pending for it to cancel."), "mover": tr("Nobody has a move pending.")}
        raise Refusal(lack.get(maneuver.aim, tr("It has no target.")), "nc.action.legal-at-declare")
    if legal and not likely:
        if maneuver.aim in ("pending", "mover") and len(legal) == 1:
            return next(iter(legal))
        raise Refusal(
            tr("No enemy is in range of {use}. To aim at your own side, name the target.", use=use.name), "nc.map.range"
        )
    return (likely or candidates)[0]


def _pointed(battle: Battle, use: Use, maneuver: Maneuver, name: str) -> Use | None:
    attempt = use.but()
    try:
        _point(battle, attempt, maneuver, name)
    except Refusal:
        return None
    return attempt


def _point(battle: Battle, use: Use, maneuver: Maneuver, typed: str) -> None:
    unit = battle.units[use.unit]
    if maneuver.aim == "pending":
        use.answers = _answered(battle, unit, typed).id
    elif maneuver.aim == "area":
        use.area = (
            combatant(battle, typed).area
            if find(typed, battle.units, other_names) and term(typed) not in AREAS
            else area(typed)
        )
    elif maneuver.manual and not maneuver.attack_type and term(typed) in AREAS and typed not in battle.units:
        use.area = area(typed)
    elif maneuver.aim == "nobody" and not maneuver.manual:
        if combatant(battle, typed) is not unit and maneuver.timing != "damage":
            raise Refusal(tr("{use} takes no target.", use=use.name))
    else:
        use.target = _subject(battle, unit, maneuver, typed).name
    if maneuver.aim == "mover" and use.target:
        move = targeting.pending_move(battle, use.target)
        if move is None:
            raise Refusal(
                tr("{target} has no move pending that could be hindered.", target=use.target), "nc.fx.hinder-move"
            )
        use.answers = move.id
    if maneuver.aim == "roller" and use.target:
        # She may have been destroyed by an Action of this Count, and still be rolling.
        roller = battle.units[use.target]
        obstacle = targeting.kind_obstacle(battle, unit, maneuver, roller)
        obstacle = obstacle or targeting.range_obstacle(battle, unit, maneuver, roller)
    else:
        obstacle = targeting.obstacle(battle, unit, maneuver, use)
    if obstacle:
        raise facts.refusal(obstacle)
    targeting.check_madness(battle, unit, maneuver, battle.units.get(use.target or ""))


def _subject(battle: Battle, unit: Combatant, maneuver: Maneuver, typed: str) -> Combatant:
    target = combatant(battle, typed)
    if maneuver.aim in ("roller", "victim") and target.name not in (those := targets(battle, unit, maneuver)):
        names = listing(those, "or")
        if maneuver.aim == "roller":
            raise Refusal(
                tr("{maneuver} is aimed at whoever is rolling: {names}.", maneuver=maneuver.name, names=names),
                "nc.check.support",
            )
        raise Refusal(
            tr("{maneuver} is aimed at whoever is being damaged: {names}.", maneuver=maneuver.name, names=names),
            "nc.damage.window",
        )
    return target


def _answered(battle: Battle, unit: Combatant, typed: str) -> Use:
    known = targeting.answerable(battle)
    found = next((use for name, use in known.items() if _goes_by(battle, use, name, typed)), None)
    if found is None and any(find(typed, [use.name], other_names) for use in battle.actions):
        raise Refusal(tr("An Action cannot be cancelled."), "nc.timing.strict")
    found = found or known[match(typed, known, tr("pending Rapid"), other_names)]
    if targeting.untouchable(battle, found, unit):
        raise Refusal(tr("An Instantaneous attack cannot be answered by anyone else."), "nc.rapid.declare")
    return found


def _goes_by(battle: Battle, use: Use, label: str, typed: str) -> bool:
    japanese = battle.units[use.unit].parts[use.part or 0].maneuver.japanese
    return bool(find(typed, filter(None, [label, use.name, use.unit, japanese]), other_names))


def _route(battle: Battle, use: Use, move: vocabulary.Move, typed: str | None) -> None:
    unit, mover = battle.units[use.unit], battle.units[use.target or use.unit]
    if typed and find(term(typed), [ESCAPE]):
        targeting.check_escape(battle, unit, mover)
        use.escapes, use.steps = True, -move.by if unit.doll else move.by
        return
    routes = targeting.destinations(battle, unit, move, mover)
    if typed is None and len(routes) != 1:
        raise Refusal(tr("Where to? Give `to`: {routes}.", routes=listing(routes, "or")), "nc.fx.move")
    use.area = area(typed) if typed else next(iter(routes))
    if use.area not in routes:
        raise Refusal(
            tr(
                "From {area}, {use} takes {mover} to {routes}.",
                area=mover.area,
                use=use.name,
                mover=mover.name,
                routes=listing(routes, "or"),
            ),
            "nc.fx.move",
        )
    use.steps = routes[use.area]


def _push(use: Use, victim: Combatant, to: AreaName) -> None:
    """The way of a push may be named ahead, which earns any discount for moving that way."""
    beside = [each for each in AREAS if distance(each, victim.area) == 1]
    if to not in beside:
        raise Refusal(
            tr(
                "From {area}, {use} pushes {victim} to {beside}.",
                area=victim.area,
                use=use.name,
                victim=victim.name,
                beside=listing(beside, "or"),
            ),
            "nc.fx.move",
        )
    use.area, use.steps = to, AREAS.index(to) - AREAS.index(victim.area)
