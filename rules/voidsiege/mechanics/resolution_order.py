"""The order in which the parts of an exchange resolve."""

from typing import Literal, NamedTuple

from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.model.battle import Battle, Declared
from rules.voidsiege.model.events import Why

PhaseName = Literal[
    "begin", "survive", "retarget", "remeasure", "move", "effect", "aim", "lock", "wound", "apply", "follow-on",
    "strike-back", "complete",
]  # fmt: skip
EXCEPTIONS = {
    "before-attack": "vs.time.x-defend",
    "before-shooting": "vs.time.x-covering",
    "before-charge": "vs.time.x-intervene",
}
OLDER = "vs.time.older-order"


class Phase(NamedTuple):
    name: PhaseName
    of: int
    """0 for the original command, 1 for its response."""
    why: Why = "alone"
    rule: str = "vs.life.resolve"


def parts(battle: Battle, of: int) -> tuple[list[Phase], list[Phase]]:
    """A command's own parts: up to the recheck of its target, and the rest. Movement is always first."""
    declared: Declared = battle.exchange.declared[of]
    command = battle.commands[declared.command]
    lead: list[PhaseName] = ["begin"] if command.needs_unit else []
    rest: list[PhaseName] = []
    if command.move:
        lead.append("move")
    if command.effect:
        lead.append("effect")
    if declared.target:
        lead.append("aim")
        rest += ["lock", "wound", "apply"]
    if declared.charge:
        rest.append("strike-back")
    return [Phase(name, of) for name in lead], [*(Phase(name, of) for name in rest), Phase("complete", of)]


def because(why: Why, rule: str, listed: list[Phase]) -> list[Phase]:
    """Give a reason to the parts that have none yet."""
    return [part._replace(why=why, rule=rule) if part.why == "alone" else part for part in listed]


def current(battle: Battle, of: int = 0) -> list[Phase]:
    """Command Timing: the original in full, then the response, unless that is an explicit exception."""
    declared = battle.exchange.declared
    lead, rest = parts(battle, of)
    if of + 1 == len(declared):
        return lead + rest
    response = current(battle, of + 1)
    timing = battlefield.timing(battle.commands[declared[of + 1].command], declared[of])
    if timing == "default":
        rule = "vs.time.sequence"
        return because("original-first", rule, lead + rest) + because("after", rule, response)
    rule = battle.commands[declared[of + 1].command].source("timing", EXCEPTIONS.get(timing))
    response = because("exception", rule, response)
    if timing == "before-original":
        return response + because("continues", rule, lead + rest)
    if timing == "before-charge":
        return response + because("continues", rule, [Phase("retarget", of), *lead, *rest])
    return because("movement-first", "vs.time.move-first", lead) + response + because("continues", rule, rest)


def rulebook(battle: Battle) -> list[Phase]:
    """The living rulebook: the original's move, the response's move, and then all shooting together."""
    declared = battle.exchange.declared
    if len(declared) != 2 or "timing" in (answer := battle.commands[declared[1].command]).ruled:
        return current(battle)
    (lead, rest), (reply_lead, reply_rest) = (
        [[p for p in half if p.name != "aim"] for half in parts(battle, of)] for of in (0, 1)
    )
    original = battle.commands[declared[0].command]
    if answer.effect == "rally" or (original.effect and not declared[0].target):
        return because("original-first", OLDER, lead + rest) + because("after", OLDER, reply_lead + reply_rest)
    if answer.attack == "snap" and original.draws_snap_fire:
        return because("snap-first", OLDER, reply_lead + reply_rest) + because("continues", OLDER, lead + rest)
    if declared[0].charge:
        again = Phase("retarget" if answer.timing == "before-charge" else "remeasure", 0)
        charge = because(
            "continues" if answer.move or answer.effect else "original-first", OLDER, [again, *lead, *rest]
        )
        return because("moves-first", OLDER, reply_lead) + charge + because("after", OLDER, reply_rest)
    moves = because("movement-first", OLDER, lead) + because("moves-first", OLDER, reply_lead)
    if not declared[1].target:
        return moves + because("moves-first", OLDER, reply_rest) + because("continues", OLDER, rest)
    if not declared[0].target or declared[1].charge:
        return moves + because("continues", OLDER, rest) + because("after", OLDER, reply_rest)
    return moves + because("together", OLDER, [part for pair in zip(rest, reply_rest, strict=True) for part in pair])


def sequence(battle: Battle) -> list[Phase]:
    return {"current": current, "rulebook": rulebook}[battle.settings.edition](battle)
