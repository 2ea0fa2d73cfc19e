"""Events into words. What happens inside an attack or a check is set in by one bar for each."""

from collections.abc import Sequence
from typing import assert_never

from engine.common.markup import bold, listing, player, plural
from engine.timing.events import Event
from rules.nechronica.model import events
from rules.nechronica.model.events import BattleEvent, Change
from rules.nechronica.views.descriptions import arithmetic, house

ENDINGS = {
    "victory": "the Dolls have met the victory condition",
    "defeat": "no sister can fight on",
    "helpless": "no sister has any means left to attack or to move",
    "escape": "the Dolls have escaped",
    "necromancer-concedes": "the Necromancer concedes",
    "dolls-concede": "the Dolls concede",
}
_CHANGES: dict[Change, str] = {
    "arrives": "{unit} enters {detail}",
    "asks": "{unit} asks {detail} to pay for her",
    "barred": "{unit} cannot try to escape again this Round",
    "boon": "{unit} has {detail}",
    "broken-hearted": "{unit} has no room for more madness, and is Broken-Hearted",
    "cancelled": "{unit}'s {detail} is cancelled",
    "discount": "{unit}'s next Action costs {detail} less",
    "escapes": "{unit} escapes from the battle",
    "fetter": "{unit}'s fetter toward {detail}",
    "hindered": "{unit}'s move is cut by {detail}",
    "ignores": "{unit} ignores {detail}",
    "inspired": "{unit} may give +{detail} to a sister making the same check; the Necromancer applies it with /ref",
    "manual": "The Necromancer has applied {unit}'s {detail}",
    "misfire": "The attack lands on {unit}{detail}",
    "no-room": "There is no room on the field for another {unit}",
    "pays": "{unit} pays with {detail}",
    "refreshed": "{unit} can use {detail} again",
    "refuses": "{unit} does not give {detail}",
    "repaired": "{unit} repairs {detail}",
    "spine": "{unit} has a discount of {detail} on the next Count",
    "stopped": "{unit} stays in {detail}",
    "too-few": "{unit} had too few members, so nothing arrives",
    "transforms": "{unit} gives way to {detail}",
    "tuned": "{unit} can use {detail} this Round",
    "unharmed": "{unit} takes no damage{detail}",
    "went-mad": "{unit} goes mad: {detail}",
    "withdraws": "{unit} leaves the field",
}


def narrate(told: Sequence[Event]) -> list[str]:
    return ["│ " * event.depth + _line(event) for event in told if isinstance(event, BattleEvent)]


def _line(e: BattleEvent) -> str:
    mark = house(e.rule)
    match e:
        case events.RoundBegan():
            return f"{bold(f'Round {e.round}.')} AP: {', '.join(f'{name} {ap}' for name, ap in e.ap.items())}."
        case events.RoundEnded():
            return bold(f"Round {e.round} ends.")
        case events.CountBegan():
            return bold(f"Count {e.count}.")
        case events.Declared():
            verb = {"action": "declares", "rapid": "answers with"}.get(e.timing, "uses")
            option, paid = f" ({e.option})" if e.option else "", f" AP {e.ap + e.cost} → {e.ap}." if e.cost else ""
            return f"{e.unit} {verb} {bold(e.name)}{mark}{option}{e.aimed}.{paid}{_said(e.say)}"
        case events.Waited():
            return f"{e.unit} {f'has no Action to use, and Waits{mark}' if mark else 'Waits'}. AP {e.ap}.{_said(e.say)}"
        case events.Passed():
            return f"{player(e.seat)} passes."
        case events.Resolving():
            return _resolving(e, mark)
        case events.Failed():
            return f"{e.name} fails{mark}. {e.reason} Its cost stays paid."
        case events.Rolled():
            lead = f"{e.unit}'s {e.kind} check:" if e.first else "Now"
            return f"{lead} {arithmetic(e.dice, e.bonuses)}, {e.prospect}."
        case events.Threatened():
            return f"{'Coming' if e.first else 'Now'}{mark}: {'; '.join(e.harm)}."
        case events.Broke():
            lost = listing(e.parts) if e.parts else plural(e.count, e.noun)
            cause = {"nc.fx.explosive": "Explosive: ", "nc.fx.dismember": "Dismember: "}.get(e.rule or "", "")
            left = f"{plural(e.left, e.noun)} left" if e.left else bold("destroyed")
            return f"{cause}{e.unit} loses {lost}{f' ({e.location})' if e.location else ''}{mark}; {left}."
        case events.Moved():
            return f"{e.unit} goes from {e.start} to {e.end}."
        case events.ApLost():
            return f"{e.cause}: {e.unit} drops to AP {e.ap}."
        case events.MadnessChanged():
            return f"{e.unit}'s madness toward {e.toward}{mark}: {e.before} → {e.after}."
        case events.Affected():
            return _CHANGES[e.change].format(unit=e.unit, detail=e.detail).rstrip(".") + f"{mark}."
        case events.Corrected():
            return f"{bold('The Necromancer rules:')} {e.words}{mark if e.rule != 'nc.ruling.correction' else ''}."
        case events.VictoryStated():
            return f"{bold('To win:')} {e.condition.rstrip('.')}."
        case events.RepairsEarned():
            return (
                f"Threat {e.threat} earns {e.basic} basic and {e.reinforcements} reinforcement repairs{mark}. In the "
                "next lobby, /roster carry brings your Dolls back and the Necromancer makes the repairs with /ref."
            )
        case _:
            assert_never(e)


def _said(words: str | None) -> str:
    return f" “{words}”" if words else ""


def _resolving(e: events.Resolving, mark: str) -> str:
    title = bold(f"{e.unit}: {e.name}") + e.aimed
    if e.how in ("auto", "chain", "follow-up"):
        return f"▸ {title} ({e.how.title()}{mark})."
    why = ""
    if e.ahead_of:
        why = " Rapids resolve first, newest first." if e.how == "rapid" else " The newest Action resolves first."
    return f"▸ {title}.{why}"
