"""/timing: may this answer that, and what resolves first? Found by playing it out."""

from typing import Any

from engine.common.answers import Declaration
from engine.common.markup import bold, listing
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.explain.sandbox import SandboxGame
from engine.game.ruleset import AnyRuleset
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import Declared
from rules.voidsiege.model.commands import standard
from rules.voidsiege.model.rule_entries import house, rules
from rules.voidsiege.views import obstacles

_WEAPONS = [{"name": "Gun", "range": 48, "rof": 1, "force": 1}, {"name": "Blade", "att": 1, "force": 1}]


def _unit(name: str, x: float, y: float) -> dict[str, Any]:
    return {"name": name, "models": 3, "move": 6, "resolve": 3, "hp": 1, "lock": 3, "at": (x, y), "weapons": _WEAPONS}


def names() -> list[str]:
    commands = [command for command in standard().values() if not command.mines]
    return [
        *(each.name for each in commands),
        "Charge",
        *(f"Charge ({each.name})" for each in commands if each.carries_charge),
    ]


def play(ruleset: AnyRuleset, command: str, response: str | None, edition: str) -> SandboxGame:
    """Red's Attacker declares, and Blue's Target or its Friend answers. Every die misses."""
    rosters = [[_unit("Attacker", 20, 24)], [_unit("Target", 26, 24), _unit("Friend", 28, 28)]]
    sandbox = SandboxGame(ruleset, rosters, 6, {"edition": edition})
    sandbox.answer(0, _wish(Declaring(sandbox.game.state, 0), command, "Attacker", "Target"))
    if response:
        battle = sandbox.game.state
        original: Declared = battle.exchange.declared[0]
        declaring = Declaring(battle, 1, original)
        triggers = declaring.command(Declaration(command=_spelt(response)))[0].triggers
        declaration = _wish(
            declaring, response, "Target" if {"targeted", "enemy-moves"} & {*triggers} else "Friend", "Attacker"
        )
        if sandbox.prompt != "response":
            raise Refusal(
                f"Nothing can answer {original.title}: it neither targets a unit nor draws Snap Fire.",
                "vs.react.matrix",
            )
        sandbox.answer(1, declaration)
    while sandbox.prompt != "action" and sandbox.lapse():
        pass
    return sandbox


def _spelt(name: str) -> str:
    return "Charge (Move)" if find(name, ["Charge"]) else name


def _wish(declaring: Declaring, name: str, unit: str, enemy: str) -> Declaration:
    declaration = Declaration(command=_spelt(name), unit=unit)
    command, charge = declaring.command(declaration)
    to = f"away from {enemy} 2" if command.move and not charge else None
    return declaration.but(to=to, target=enemy if command.attack or charge else None)


def steps(sandbox: SandboxGame) -> list[str]:
    lines: list[str] = []
    doings = {
        events.Moved: "moves",
        events.Guarded: "guards",
        events.Rallied: "rallies",
        events.Locked: "attacks",
        events.StruckBack: "is struck back at",
    }
    blocks: list[tuple[events.Resolving, list[str]]] = []
    for event in sandbox.events:
        if isinstance(event, events.Resolving):
            blocks.append((event, []))
        elif isinstance(event, events.Failed):
            blocks[-1][1].append(f"fails{house(event.rule)} ({obstacles.reason(event.obstacle).rstrip('.')})")
        elif isinstance(event, events.Restricted):
            blocks[-1][1].append(f"is restricted from {listing(event.restrictions)}{house(event.rule)}")
        elif type(event) in doings and doings[type(event)] not in blocks[-1][1]:
            blocks[-1][1].append(doings[type(event)])
    for head, done in blocks:
        cited = rules()[head.rule or ""].citation
        lines.append(f"{head.number}. {bold(head.command)}: {head.unit} {listing(done)}.\nRule: {cited}")
    return lines


def verdict(ruleset: AnyRuleset, command: str, response: str, edition: str) -> str:
    """first, together, after, or "" if it is illegal."""
    try:
        sandbox = play(ruleset, command, response, edition)
    except Refusal:
        return ""
    told = [event for event in sandbox.events if isinstance(event, events.Resolving)]
    if any(event.why == "together" and event.unit != "Attacker" for event in told):
        return "together"
    return "first" if any(event.why in ("exception", "moves-first", "snap-first") for event in told) else "after"


def row(ruleset: AnyRuleset, command: str, edition: str) -> str:
    found = {name: verdict(ruleset, command, name, edition) for name in names() if not name.startswith("Charge")}
    groups = [(when, [name for name in found if found[name] == when]) for when in ("first", "together", "after")]
    return "; ".join(f"{when}: {', '.join(answers)}" for when, answers in groups if answers) or "no response"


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
    table = (f"• {bold(', '.join(same))} → {answers}" for answers, same in alike.items())
    return "\n".join(
        [bold(sequence.citation), sequence.text, "", bold("What answers what, and when it resolves"), *table]
    )


def answer(ruleset: AnyRuleset, command: str | None, response: str | None, edition: str) -> str:
    if command is None:
        return overview(ruleset, edition)
    try:
        lines = steps(play(ruleset, command, response, edition))
    except Refusal as refusal:
        if refusal.rule is None:
            raise
        return f"{bold('No.')} {refusal.reason}\nRule: {rules()[refusal.rule].citation}"
    if response is None:
        return "\n".join([*lines, f"Responses → {row(ruleset, command, edition)}."])
    return "\n".join([bold("Yes.") + " In this order:", *lines])
