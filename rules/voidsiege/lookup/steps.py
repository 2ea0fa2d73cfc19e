"""Verdicts on the order of the steps inside one command."""

from engine.common.answers import Choice
from engine.common.language import later
from engine.parts.lookups import Verdict
from engine.timing.events import Event
from rules.voidsiege.lookup.questions import Precedes
from rules.voidsiege.lookup.stage import HIT, KILL, NewStage
from rules.voidsiege.mechanics.special_rules import HORDE
from rules.voidsiege.model import events, special_events
from rules.voidsiege.model.rule_entries import rules
from rules.voidsiege.model.words import tr

_STEPS: dict[str, tuple[type[Event], str]] = {
    "horde": (special_events.HordeReturned, later("the Horde Rule's roll")),
    "toxic": (special_events.ToxicTested, later("the Toxic test")),
    "command": (events.Locked, later("the command's own effect")),
    "move": (events.Moved, later("the move")),
    "lock": (events.Locked, later("Target Lock")),
    "crits": (events.Damaged, later("Critical Damage")),
    "drag": (special_events.Dragged, later("the pull of Drag")),
    "wound": (events.DamageRolled, later("the damage roll")),
}


def precedes(asked: Precedes, new_stage: NewStage) -> Verdict | None:
    # The dice are for the Horde Rule, for Toxic, and then for one critical among ordinary locks.
    horde = {"rules": [HORDE, "Drag"], "models": 4, "lost": 1}
    stage = new_stage(
        HIT, [HIT, KILL, KILL], Attacker=horde, Ally={"rules": ["Toxic"]}, Target={"models": 9, "resolve": 5}
    )
    stage.activate(asked.command, "Attacker", "Target")
    stage.lapse()
    if stage.prompt != "action":
        stage.answer(0, Choice(option="yes"))
    played = [type(each) for each in stage.events]
    (first, one), (second, other) = _STEPS[asked.first], _STEPS[asked.second]
    if first not in played or second not in played:
        return None
    named = {asked.first, asked.second}
    if "drag" in named:
        rule, reason = "vs.gap.drag", tr("Drag comes last, once the damage is applied.")
    elif "toxic" in named:
        rule, reason = "vs.gap.toxic", tr("The Horde Rule comes first, then the Toxic test, and then the command.")
    elif "horde" in named:
        rule, reason = "vs.sr.horde", tr("The Horde Rule is rolled before the unit's command resolves.")
    elif "move" in named:
        rule = stage.command(asked.command).source("move")
        reason = tr("{name} always moves first, and then shoots.", name=asked.command)
    else:
        rule, reason = "vs.shoot.steps", tr("The order is Target Lock, Critical Damage, damage rolls, and then damage.")
    understood = tr("Within one command, does {one} come before {other}?", one=tr(one), other=tr(other))
    return Verdict(played.index(first) < played.index(second), understood, reason, rule, rules()[rule].house)
