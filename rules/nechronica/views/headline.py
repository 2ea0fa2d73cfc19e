"""A Count's outcome in one sentence, which is true even when it is read alone."""

from dataclasses import dataclass, field

from engine.common.language import commas, later
from rules.nechronica.model import events
from rules.nechronica.model.events import BattleEvent
from rules.nechronica.model.words import listing, tr, trn
from rules.nechronica.views import narration, phrases
from rules.nechronica.views.phrases import labelled

_DAMAGE = ("nc.damage.break", "nc.fx.explosive", "nc.fx.dismember", "nc.enemy.legion")
_MOVE, _MISS, _UNHARMED, _HARM, _DISARMED, _DISMEMBERED, _MAD, _OUT = 1, 2, 3, 4, 30, 40, 50, 100
"""How weighty each outcome is. Harm gains 1 for each part lost."""

Outcome = tuple[int, str]


@dataclass
class _Maneuver:
    unit: str
    name: str
    follow_up: bool = False
    """It is a later attack of a Chain, whose earlier ones are on another card."""
    rolls: list[str] = field(default_factory=list)
    """What its attack check came to, after each change."""
    critical: bool = False
    broke: dict[str, int] = field(default_factory=dict)
    maddened: dict[str, int] = field(default_factory=dict)
    destroyed: list[str] = field(default_factory=list)
    nouns: dict[str, str] = field(default_factory=dict)
    """What each victim's losses are counted in."""
    weights: dict[str, int] = field(default_factory=dict)
    """How weighty its outcome is for each victim."""

    @property
    def title(self) -> str:
        if self.follow_up:
            return tr("{unit}'s follow-up with {maneuver}", unit=self.unit, maneuver=self.name)
        return phrases.users(self.unit, self.name)


def headline(told: list[BattleEvent]) -> tuple[str, BattleEvent | None]:
    """The weightiest thing that happened, and the event whose own line would only repeat it.

    There is none while a die can still be changed.
    """
    if _check_is_open(told):
        return "", None
    found: list[tuple[int, str, BattleEvent | None]] = []
    in_hand: dict[int, _Maneuver] = {}  # By depth, since a response may make an attack inside another.
    for event in told:
        if isinstance(event, events.Resolving) and event.how == "chain":
            in_hand.setdefault(event.depth, _Maneuver(event.unit, event.name, follow_up=True))
        elif isinstance(event, events.Resolving | events.Declared):
            in_hand[event.depth] = _Maneuver(event.unit, event.name)
        elif isinstance(event, events.Affected) and event.change == "strays":
            found = [each for each in found if each[0] != _MISS]
        elif isinstance(event, events.Failed):
            found += [(*_failure(event, each), None) for each in in_hand.values() if each.name == event.name][:1]
        elif isinstance(event, events.WentMad):
            mad = list(dict.fromkeys(each.unit for each in told if isinstance(each, events.WentMad)))
            words = tr("{units} go mad.", units=listing(mad)) if mad[1:] else tr("{unit} goes mad.", unit=event.unit)
            found.append((_MAD, words, None))
        elif outcome := _of_attack(event, in_hand.get(event.depth - 1)) or _by_itself(event):
            found.append((*outcome, None))
        elif weight := _weight_of_own_line(event):
            found.append((weight, narration.sentence(event), None if event.depth else event))
    return max(reversed(found), key=lambda each: each[0], default=(0, "", None))[1:]


def _check_is_open(told: list[BattleEvent]) -> bool:
    depths: set[int] = set()
    for event in told:
        depths = {depth for depth in depths if depth <= event.depth}
        if isinstance(event, events.Rolled):
            depths.add(event.depth)
        elif isinstance(event, events.CheckClosed | events.Failed | events.Threatened):
            depths.discard(event.depth)
    return bool(depths)


def _failure(event: events.Failed, maneuver: _Maneuver) -> Outcome:
    if event.obstacle.cause == "part-broken":
        return _DISARMED, tr("{attack} is stopped: its part breaks first.", attack=maneuver.title)
    return _MISS, tr("{attack} fails.", attack=maneuver.title)


def _of_attack(event: BattleEvent, attack: _Maneuver | None) -> Outcome | None:
    outcome = _for_one_victim(event, attack) if attack else None
    if not (attack and outcome and isinstance(event, events.Broke | events.Affected | events.MadnessChanged)):
        return outcome
    attack.weights[event.unit] = max(outcome[0], attack.weights.get(event.unit, 0))
    return (max(attack.weights.values()), _for_all_victims(attack)) if len(attack.weights) > 1 else outcome


def _for_all_victims(attack: _Maneuver) -> str:
    torn = [
        tr("{lost} from {unit}", lost=phrases.amount(count, attack.nouns[unit]), unit=unit)
        for unit, count in attack.broke.items()
        if unit not in attack.destroyed
    ]
    maddened = [
        trn("{unit} {n} Madness Point", "{unit} {n} Madness Points", points, unit=unit)
        for unit, points in attack.maddened.items()
    ]
    spared = [unit for unit in attack.weights if unit not in attack.broke and unit not in attack.maddened]
    forms = {
        later("destroys {victims}"): attack.destroyed,
        later("tears {victims}"): torn,
        later("gives {victims}"): maddened,
        later("leaves {victims} unharmed"): spared,
    }
    *results, last = (tr(form, victims=listing(victims)) for form, victims in forms.items() if victims)
    if results:
        return tr("{attack} {results}, and {last}.", attack=attack.title, results=commas(results), last=last)
    return tr("{attack} {result}.", attack=attack.title, result=last)


def _for_one_victim(event: BattleEvent, attack: _Maneuver) -> Outcome | None:
    match event:
        case events.Rolled(kind="attack"):
            attack.rolls.append(event.prospect.result)
            attack.critical = any(blow.critical for blow in event.prospect.blows)
        case events.CheckClosed(kind="attack") if event.prospect.result in ("miss", "hits-nobody"):
            if "hits" in attack.rolls:
                return _MISS, tr("{attack} is turned aside.", attack=attack.title)
            return _MISS, tr("{attack} finds nothing.", attack=attack.title)
        case events.Affected(change="unharmed" | "spared-effects"):
            return _UNHARMED, tr("{unit} takes {attack} without a scratch.", unit=event.unit, attack=attack.title)
        case events.MadnessChanged(rule="nc.attack.spirit"):
            points = attack.maddened[event.unit] = attack.maddened.get(event.unit, 0) + 1
            return _HARM + points, trn(
                "{attack} gives {unit} {n} Madness Point.",
                "{attack} gives {unit} {n} Madness Points.",
                points,
                attack=attack.title,
                unit=event.unit,
            )
        case events.Broke() if event.rule in _DAMAGE:
            return _breakage(event, attack)
    return None


def _breakage(event: events.Broke, attack: _Maneuver) -> Outcome:
    count = attack.broke[event.unit] = attack.broke.get(event.unit, 0) + event.count
    lost = phrases.amount(count, event.noun)
    attack.nouns[event.unit] = event.noun
    if not event.left:
        attack.destroyed.append(event.unit)
        return _OUT, tr("{attack} destroys {unit}.", attack=attack.title, unit=event.unit)
    if event.unit == attack.unit and attack.rolls[-1:] == ["critical failure"]:  # not shown
        return _HARM + count, tr("{attack} goes wrong, at the cost of {lost}.", attack=attack.title, lost=lost)
    if event.rule == "nc.fx.dismember":
        return _DISMEMBERED, tr(
            "{attack} takes off {unit}'s {location}.", attack=attack.title, unit=event.unit, location=event.location
        )
    words = tr("{attack} tears {lost} from {unit}.", attack=attack.title, lost=lost, unit=event.unit)
    return _HARM + count, labelled(tr("A critical"), words) if attack.critical else words


def _by_itself(event: BattleEvent) -> Outcome | None:
    match event:
        case events.Broke(left=0):
            return _OUT, tr("{unit} is destroyed.", unit=event.unit)
        case events.Broke():  # Inside an attack this may be a mere cost, so the attack's own outcome leads.
            return _MOVE if event.depth else _HARM, tr(
                "{unit} loses {lost}.", unit=event.unit, lost=phrases.amount(event.count, event.noun)
            )
    return None


def _weight_of_own_line(event: BattleEvent) -> int:
    match event:
        case events.Affected(change="escapes" | "broken-hearted"):
            return _MAD
        case events.Moved() | events.Affected(change="stopped"):
            return _MOVE
    return 0
