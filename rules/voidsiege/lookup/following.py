"""Verdicts on one unit's commands: what may follow what, and what adds to what."""

from dataclasses import replace

from engine.common.answers import Declaration
from engine.common.language import sentences
from engine.common.refusal import Refusal
from engine.parts.lookups import Verdict
from rules.voidsiege.lookup.questions import Activates, Carries, Follows, Restricts, Stacks, StopsCriticals
from rules.voidsiege.lookup.stage import KILL, MISS, NewStage, Stage
from rules.voidsiege.lookup.timing_answers import charge_by
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.model import events
from rules.voidsiege.model.commands import Command, standard
from rules.voidsiege.model.rule_entries import rules
from rules.voidsiege.model.words import listing, tr
from rules.voidsiege.views.preview import TRIGGERS


def spellings(name: str) -> list[str]:
    """A Charge has one for each command that can carry it."""
    return [charge_by(each.name) for each in standard().values() if each.carries_charge] if name == "Charge" else [name]


def when_declared(name: str, command: Command) -> str:
    return tr(
        "{name} is declared only {triggers}.",
        name=name,
        triggers=listing((tr(TRIGGERS[each]) for each in command.triggers), "or"),
    )


def _provoke(stage: Stage, response: str, original: str | None) -> None:
    """The enemy does something that Target could answer in this way."""
    triggers = stage.command(response).triggers
    if original:
        stage.activate(charge_by("Assault") if original == "Charge" else original, "Ally", "Target")
    elif "enemy-charges" in triggers:
        stage.activate(charge_by("Advance"), "Ally", "Friend")
    elif "enemy-moves" in triggers:
        stage.activate("Move", "Ally", "Target")
    else:
        stage.activate("Shoot", "Ally", "Target" if "targeted" in triggers else "Friend")


def give(stage: Stage, name: str, enemy: str, as_response: bool = False, original: str | None = None) -> None:
    """Target gives the command, which is played to its end."""
    if as_response or "activation" not in stage.command(name).triggers:
        _provoke(stage, name, original)
        stage.respond(name, "Target")
    else:
        stage.activate(name, "Target", enemy)
    stage.settle()


def _gives(name: str, held: list[str]) -> str:
    if not held:
        return tr("{name} gives no restriction.", name=name)
    if len(held) == 1:
        return tr("{name} gives only the {held} restriction.", name=name, held=held[0])
    return tr("{name} gives the {held} restrictions.", name=name, held=listing(held))


def _follow(stage: Stage, asked: Follows, first: str, understood: str) -> Verdict | None:
    """The verdict after one way of giving the first command. The player may choose how to give the second."""
    give(stage, first, "Attacker")
    stage.face = MISS
    if asked.next_turn:
        stage.end_turn()
    held, begun = list(stage.battle.units["Target"].restrictions), stage.game
    enemy = "Attacker" if stage.battle.units["Attacker"].present else "Ally"
    able, refusals = [], []
    for second in spellings(asked.second):
        stage.game = begun
        try:
            give(stage, second, enemy, asked.as_response, asked.original)
            able.append(second)
        except Refusal as refusal:
            refusals.append(refusal)
    earlier, later = stage.command(first), stage.command((able or spellings(asked.second))[0])
    ruled = [each.source("restrictions") for each in (earlier, later) if "restrictions" in each.ruled]
    rule = ruled[0] if ruled else "vs.restrict.block"
    if not able:
        if shared := sorted(later.restrictions.all.intersection(held)):
            reason = tr(
                "{first} gives the {shared} restriction, which blocks {second} until the turn ends.",
                first=first,
                shared=shared[0],
                second=asked.second,
            )
            return Verdict(False, understood, reason, rule, bool(ruled))
        if refusals[0].rule == "vs.gap.melee":
            reason = tr("While it is engaged, a unit can only Move, Defend or Charge that enemy.")
            return Verdict(False, understood, reason, "vs.gap.melee", house=True)
        if refusals[0].rule == "vs.gap.who-responds":
            return Verdict(False, understood, tr("A response cannot be a Charge."), "vs.gap.who-responds", house=True)
        return None
    if asked.next_turn:
        return Verdict(True, understood, tr("Restrictions end with the turn."), "vs.restrict.when")
    if refusals:
        reason = sentences(_gives(first, held), tr("That leaves {able}.", able=listing(able, "or")))
        return Verdict(True, understood, reason, "vs.gap.charge", house=True)
    if later.never_blocked:
        return Verdict(True, understood, tr("No restriction blocks {later}.", later=later.name), later.rule)
    if not held:
        ours = "restrictions" in earlier.ruled
        return Verdict(True, understood, _gives(first, held), rule if ours else "vs.restrict.block", ours)
    if not later.restrictions.all and "restrictions" not in later.ruled:
        return Verdict(True, understood, tr("No restriction blocks {later}.", later=later.name), "vs.restrict.block")
    reason = (
        _gives(first, held)
        if len(held) == 1
        else sentences(_gives(first, held), tr("Neither blocks {second}.", second=asked.second))
    )
    return Verdict(
        True,
        understood,
        reason if len(held) < 3 else tr("No restriction blocks {later}.", later=later.name),
        rule,
        bool(ruled),
    )


def follows(asked: Follows, new_stage: NewStage) -> Verdict | None:
    first, second = asked.first, asked.second
    if asked.also:
        # Restrictions only add up, so whichever of the two blocks it gives the answer.
        both = [follows(replace(asked, first=each, also=None), new_stage) for each in (asked.also, first)]
        return next((each for each in both if not (each and each.yes)), both[-1])
    if asked.blocks:
        understood = tr(
            "Does {first} keep the same unit from using {second} later in the turn?", first=first, second=second
        )
    elif asked.next_turn:
        understood = tr("May a unit that used {first} use {second} in the next turn?", first=first, second=second)
    elif asked.as_response:
        understood = tr(
            "May a unit that used {first} respond with {second} later in the same turn?", first=first, second=second
        )
    else:
        understood = tr("May a unit that used {first} use {second} later in the same turn?", first=first, second=second)
    # A Charge ends with the unit engaged, unless it destroys its enemy.
    ways = [(name, KILL if name.startswith("Charge") else MISS) for name in spellings(first)]
    ways += [(spellings(first)[0], MISS)] if first.startswith("Charge") else []
    played = [_follow(new_stage(face), asked, name, understood) for name, face in ways]
    verdicts = [each for each in played if each]
    if len(verdicts) < len(played):
        return None
    if len({each.yes for each in verdicts}) > 1:
        reasons = [*{each.rule == "vs.gap.melee": each.reason for each in verdicts if not each.yes}.values()]
        return Verdict(None, understood, sentences(*reasons), "vs.gap.charge", house=True)
    found = verdicts[0]
    if first == "Charge" and found.yes and not asked.next_turn:
        reason = tr(
            "A Charge gives the restrictions of the command that carries it, and {second} is still possible.",
            second=second,
        )
        found = Verdict(True, understood, reason, "vs.gap.charge", house=True)
    return Verdict(found.yes != asked.blocks, understood, found.reason, found.rule, found.house)


def restricts(asked: Restricts, new_stage: NewStage) -> Verdict | None:
    if asked.command.startswith("Charge"):
        return None
    stage = new_stage()
    give(stage, asked.command, "Attacker")
    held, rule = stage.battle.units["Target"].restrictions, stage.command(asked.command).source("restrictions")
    understood = tr("Does {command} give a restriction?", command=asked.command)
    if asked.restrictions:
        understood = tr(
            "Does {command} give the {restriction} restriction?",
            command=asked.command,
            restriction=listing(asked.restrictions),
        )
    yes = bool(held) and {*asked.restrictions} <= {*held}
    return Verdict(yes, understood, _gives(asked.command, held), rule, rules()[rule].house)


def stops_criticals(asked: StopsCriticals, new_stage: NewStage) -> Verdict:
    stage = new_stage(KILL)
    give(stage, asked.command, "Attacker")
    stage.activate(asked.attack, "Attacker", "Target")
    stage.settle()
    stopped = not any(isinstance(event, events.Damaged) and event.critical for event in stage.events)
    understood = tr(
        "Once {command} has resolved, does it stop the Critical Damage of an enemy's {attack}?",
        command=asked.command,
        attack=asked.attack,
    )
    reason = tr("The unit takes no Critical Damage the next time it faces damage.")
    if asked.get_through:
        understood = tr("Does a unit that Defends still take Critical Damage?")
    return Verdict(stopped != asked.get_through, understood, reason, f"vs.{asked.command.lower()}.effect")


def activates(asked: Activates, new_stage: NewStage) -> Verdict:
    stage, name = new_stage(), spellings(asked.command)[0]
    command, understood = (
        stage.command(name),
        tr("May {command} be declared in your own activation?", command=asked.command),
    )
    if asked.never:
        understood = tr("Is {command} declared only as a response?", command=asked.command)
    rule = "vs.cmd.charge" if name.startswith("Charge") else command.source("triggers")
    try:
        stage.activate(name, "Target", "Attacker")
    except Refusal:
        return Verdict(asked.never, understood, when_declared(name, command), rule, rules()[rule].house)
    return Verdict(
        not asked.never,
        understood,
        tr("{command} needs no enemy command to trigger it.", command=asked.command),
        rule,
        rules()[rule].house,
    )


def carries(asked: Carries, new_stage: NewStage) -> Verdict | None:
    if asked.command not in standard() or "activation" not in standard()[asked.command].triggers:
        return None
    understood = tr("May {command} carry a Charge?", command=asked.command)
    reason = tr(
        "A Charge is declared with {standard}.",
        standard=listing((c.name for c in standard().values() if c.carries_charge), "or"),
    )
    try:
        new_stage().answer(0, Declaration(command=asked.command, charge=True, unit="Attacker", target="Target"))
    except Refusal:
        return Verdict(False, understood, reason, "vs.gap.charge", house=True)
    return Verdict(True, understood, reason, "vs.cmd.charge")


def _resolve_with(stage: Stage, names: list[str]) -> int:
    """Target's Resolve after these commands, standing in cover if that is among them."""
    for name in names:
        if name != "cover":
            give(stage, name, "Attacker")
    unit = stage.battle.units["Target"].but(cover=int("cover" in names))
    return battlefield.resolve(stage.battle, unit)


def stacks(asked: Stacks, new_stage: NewStage) -> Verdict | None:
    pair = sorted([asked.one, asked.other])
    if not {*pair} <= {"Defend", "Ditch", "cover"} or pair[0] == "cover":
        return None
    one, other = pair
    understood = tr("Do {one} and {other} add up on one unit?", one=one, other=other)
    if other == "cover":
        understood = tr("Does cover add to the Resolve that {one} gives?", one=one)
    try:
        adds = _resolve_with(new_stage(), pair) > _resolve_with(new_stage(), [one])
    except Refusal:
        return Verdict(False, understood, tr("A unit can use {one} only once in a turn.", one=one), "vs.restrict.block")
    if other != "cover":
        return Verdict(adds, understood, tr("A unit has only one +1 Resolve from the two."), "vs.gap.guard", house=True)
    if one == "Defend":
        return Verdict(adds, understood, tr("A unit that Defends in cover adds its cover bonus."), "vs.defend.cover")
    reason = tr("In this game, cover always counts.") if adds else tr("Cover counts only for a unit that Defends.")
    return Verdict(adds, understood, reason, "vs.gap.cover", house=True)
