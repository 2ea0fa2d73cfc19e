"""/timing: may this answer that, and what resolves first? Found by playing it out."""

from typing import Any

from engine.common.answers import Declaration
from engine.common.language import commas, later, sentences, trc
from engine.common.markup import HOUSE, bold
from engine.common.names import find, match
from engine.common.refusal import Refusal
from engine.explain.sandbox import SandboxGame
from engine.game.ruleset import AnyRuleset
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import Declared
from rules.voidsiege.model.commands import Command, standard
from rules.voidsiege.model.rule_entries import house, rules
from rules.voidsiege.model.words import clauses, listing, shown, tr
from rules.voidsiege.views import obstacles

_WEAPONS = [{"name": "Gun", "range": 48, "rof": 1, "force": 1}, {"name": "Blade", "att": 1, "force": 1}]
_PLACES = {
    "first": later("first: {commands}"),
    "together": later("together: {commands}"),
    "after": later("after: {commands}"),
}


def unit_at(name: str, x: float, y: float) -> dict[str, Any]:
    return {"name": name, "models": 3, "move": 6, "resolve": 3, "hp": 1, "lock": 3, "at": (x, y), "weapons": _WEAPONS}


def charge_by(carrier: str) -> str:
    return f"Charge ({carrier})"  # not shown


def other_names(name: str) -> list[str]:
    """A command can also be typed as it is shown."""
    return [shown(name)] if shown(name) != name else []


def _attacker() -> str:
    return trc("stand-in", "Attacker")


def names() -> list[str]:
    commands = [command for command in standard().values() if not command.mines]
    return [
        *(each.name for each in commands),
        "Charge",
        *(charge_by(each.name) for each in commands if each.carries_charge),
    ]


def play(ruleset: AnyRuleset, command: str, response: str | None, edition: str) -> SandboxGame:
    """Red's Attacker declares, and Blue's Target or its Friend answers. Every die misses."""
    attacker, target, friend = _attacker(), trc("stand-in", "Target"), trc("stand-in", "Friend")
    rosters = [[unit_at(attacker, 20, 24)], [unit_at(target, 26, 24), unit_at(friend, 28, 28)]]
    sandbox = SandboxGame(ruleset, rosters, 6, {"edition": edition})
    sandbox.answer(0, wish(Declaring(sandbox.game.state, 0), command, attacker, target))
    if response:
        battle = sandbox.game.state
        original: Declared = battle.exchange.declared[0]
        declaring = Declaring(battle, 1, original)
        triggers = declaring.command(Declaration(command=_spelt(response)))[0].triggers
        declaration = wish(
            declaring, response, target if {"targeted", "enemy-moves"} & {*triggers} else friend, attacker
        )
        if sandbox.prompt != "response":
            raise Refusal(
                tr(
                    "Nothing can answer {original}: it neither targets a unit nor draws Snap Fire.",
                    original=original.title,
                ),
                "vs.react.matrix",
            )
        sandbox.answer(1, declaration)
    while sandbox.prompt != "action" and sandbox.lapse():
        pass
    return sandbox


def _in_english(typed: str) -> str:
    return find(typed, names(), other_names) or typed


def _spelt(name: str) -> str:
    return charge_by("Move") if find(name, ["Charge"]) else name


def wish(declaring: Declaring, name: str, unit: str, enemy: str) -> Declaration:
    declaration = Declaration(command=_spelt(name), unit=unit)
    command, charge = declaring.command(declaration)
    to = f"away from {enemy} 2" if command.move and not charge else None  # not shown
    return declaration.but(to=to, target=enemy if command.attack or charge else None)


def _command(name: str) -> tuple[Command, bool]:
    """The standard command behind a name, and whether it carries a Charge."""
    known = match(_spelt(name), {*names(), *standard()} - {"Charge"}, tr("command"))
    return standard()[known.removeprefix("Charge (").removesuffix(")")], known.startswith("Charge")  # not shown


def allowing(command: str, response: str, edition: str) -> str | None:
    """The house ruling, if any, that lets this response be declared."""
    charge, answer = _command(command)[1], _command(response)[0]
    if "triggers" in answer.ruled:
        return answer.ruling
    return "vs.gap.who-responds" if charge and answer.attack == "snap" and edition == "current" else None


def ordering(command: str, response: str, edition: str) -> str | None:
    """The entry, if any, whose house ruling settles where this response resolves."""
    original, answer = _command(command)[0], _command(response)[0]
    if edition != "current":
        return "vs.gap.older-slot" if answer.timing == "before-shooting" or answer.effect == "rally" else None
    slotted = answer.timing == "before-shooting" or (answer.timing == "before-attack" and original.move)
    return "vs.gap.exception-slot" if slotted else None


def _credits(head: events.Resolving, command: str, response: str | None, edition: str) -> list[str]:
    """The rules behind one step's place in the order."""
    ruling = ordering(command, response, edition) if response else None
    if ruling is None:
        return [head.rule or ""]
    # Command Timing's exceptions hold, and our ruling only narrows them. Otherwise the ruling alone decides.
    narrowed = edition == "current" and head.rule not in ("vs.time.sequence", ruling)
    return [head.rule or "", ruling] if narrowed else [ruling]


def _forbidding(refusal: Refusal, command: str, response: str | None) -> tuple[str, str]:
    """The reason and its rule. Command Lifecycle demands a valid trigger, but does not say what the triggers are."""
    if refusal.rule != "vs.life.declare":
        return refusal.reason, refusal.rule or ""
    original, charge = _command(command)
    if response is None or "activation" not in original.triggers:
        return refusal.reason, original.source("triggers")
    answer = _command(response)[0]
    reason = refusal.reason[:-1] + house(answer.source("triggers")) + refusal.reason[-1]  # Before the full stop.
    return reason, "vs.react.untargeted" if original.draws_snap_fire and not charge else answer.source("triggers")


def _cite(rule: str) -> str:
    return tr("Rule: {citation}", citation=rules()[rule].citation)


def steps(sandbox: SandboxGame, command: str, response: str | None, edition: str) -> list[str]:
    lines: list[str] = []
    doings = {
        events.Moved: trc("step", "moves"),
        events.Guarded: trc("step", "guards"),
        events.Rallied: trc("step", "rallies"),
        events.Locked: trc("step", "attacks"),
        events.StruckBack: tr("is struck back at†"),
    }
    blocks: list[tuple[events.Resolving, list[str]]] = []
    for event in sandbox.events:
        if isinstance(event, events.Resolving):
            blocks.append((event, []))
        elif isinstance(event, events.Failed):
            blocks[-1][1].append(
                tr(
                    "fails{house} ({reason})",
                    house=house(event.rule),
                    reason=obstacles.reason(event.obstacle).rstrip(".。"),
                )
            )
        elif isinstance(event, events.Restricted):
            blocks[-1][1].append(
                tr(
                    "is restricted from {restrictions}{house}",
                    restrictions=listing(event.restrictions),
                    house=house(event.rule),
                )
            )
        elif type(event) in doings and doings[type(event)] not in blocks[-1][1]:
            blocks[-1][1].append(doings[type(event)])
    for head, done in blocks:
        acting, charge = _command(head.command)
        # All of melee is ours, and so is everything that Advance does.
        moves, attacks = doings[events.Moved], doings[events.Locked]
        ours = {attacks} if charge else {moves, attacks} if {"move", "attack"} <= {*acting.ruled} else set()
        told = listing(each + HOUSE * (each in ours) for each in done)
        step = tr("**{command}**: {unit} {doings}.", command=head.command, unit=head.unit, doings=told)
        lines.append(f"{head.number}. {step}")
        lines += map(_cite, _credits(head, command, response, edition))
    return lines


def verdict(ruleset: AnyRuleset, command: str, response: str, edition: str) -> str:
    """first, together, after, or "" if it is illegal."""
    try:
        sandbox = play(ruleset, command, response, edition)
    except Refusal:
        return ""
    told = [event for event in sandbox.events if isinstance(event, events.Resolving)]
    if any(event.why == "together" and event.unit != _attacker() for event in told):
        return "together"
    return "first" if any(event.why in ("exception", "moves-first", "snap-first") for event in told) else "after"


def _mark(command: str, response: str, when: str, edition: str) -> str:
    """That Defend and Covering Fire go first is published, though their exact place is not."""
    ruled = allowing(command, response, edition) or (when != "first" and ordering(command, response, edition))
    return HOUSE if ruled else ""


def row(ruleset: AnyRuleset, command: str, edition: str) -> str:
    found = {name: verdict(ruleset, command, name, edition) for name in names() if not name.startswith("Charge")}
    groups = [
        (when, [shown(name) + _mark(command, name, when, edition) for name in found if found[name] == when])
        for when in _PLACES
    ]
    places = [tr(_PLACES[when], commands=commas(answers)) for when, answers in groups if answers]
    return clauses(places) if places else tr("no response")


def overview(ruleset: AnyRuleset, edition: str) -> str:
    originals = [
        name
        for name in names()
        if name != "Charge"
        and "activation" in Declaring(ruleset.new_state(), 0).command(Declaration(command=name))[0].triggers
    ]
    alike: dict[str, list[str]] = {}
    for name in originals:
        alike.setdefault(row(ruleset, name, edition), []).append(name)
    sequence = rules()["vs.time.sequence" if edition == "current" else "vs.time.older-order"]
    table = (f"• {bold(commas(map(shown, same)))} → {answers}" for answers, same in alike.items())
    heading = bold(tr("What answers what, and when it resolves"))
    return "\n".join([bold(sequence.citation), tr(sequence.text), "", heading, *table, "", _cite("vs.react.matrix")])


def answer(ruleset: AnyRuleset, command: str | None, response: str | None, edition: str) -> str:
    if command is None:
        return overview(ruleset, edition)
    command, response = _in_english(command), _in_english(response) if response else None
    try:
        lines = steps(play(ruleset, command, response, edition), command, response, edition)
    except Refusal as refusal:
        if refusal.rule is None:
            raise
        reason, rule = _forbidding(refusal, command, response)
        return f"{sentences(bold(tr('No.')), reason)}\n{_cite(rule)}"
    if response is None:
        return "\n".join([*lines, tr("Responses → {row}.", row=row(ruleset, command, edition))])
    if ruling := allowing(command, response, edition):
        lines.append(tr("Allowed by: {citation}", citation=rules()[ruling].citation))
    return "\n".join([sentences(bold(tr("Yes.")), tr("In this order:")), *lines])
