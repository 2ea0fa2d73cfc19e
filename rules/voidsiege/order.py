"""The order in which the parts of an exchange resolve."""

from typing import Literal, NamedTuple

from rules.voidsiege import queries
from rules.voidsiege.events import Why
from rules.voidsiege.model import Battle, Declared

PartName = Literal["begin", "retarget", "move", "effect", "aim", "lock", "wound", "apply", "strike-back", "complete"]
EXCEPTIONS = {
    "before-attack": "vs.time.x-defend",
    "before-shooting": "vs.time.x-covering",
    "before-charge": "vs.time.x-intervene",
}


class Part(NamedTuple):
    name: PartName
    of: int
    """0 for the original command, 1 for its response."""
    why: Why = "alone"
    rule: str = "vs.life.resolve"


def parts(battle: Battle, of: int) -> tuple[list[Part], list[Part]]:
    """A command's own parts: up to the recheck of its target, and the rest. Movement is always first."""
    declared: Declared = battle.exchange.declared[of]
    command = battle.commands[declared.command]
    lead: list[PartName] = ["begin"] if command.needs_unit else []
    rest: list[PartName] = []
    if command.move:
        lead.append("move")
    if command.effect:
        lead.append("effect")
    if declared.target:
        lead.append("aim")
        rest += ["lock", "wound", "apply"]
    if declared.charge:
        rest.append("strike-back")
    return [Part(name, of) for name in lead], [*(Part(name, of) for name in rest), Part("complete", of)]


def because(why: Why, rule: str, listed: list[Part]) -> list[Part]:
    """Give a reason to the parts that have none yet."""
    return [part._replace(why=why, rule=rule) if part.why == "alone" else part for part in listed]


def current(battle: Battle, of: int = 0) -> list[Part]:
    """Command Timing: the original in full, then the response, unless that is an explicit exception."""
    declared = battle.exchange.declared
    lead, rest = parts(battle, of)
    if of + 1 == len(declared):
        return lead + rest
    response = current(battle, of + 1)
    timing = queries.timing(battle.commands[declared[of + 1].command], declared[of])
    if timing == "default":
        rule = "vs.time.sequence"
        return because("original-first", rule, lead + rest) + because("after", rule, response)
    rule = EXCEPTIONS[timing]
    response = because("exception", rule, response)
    if timing == "before-charge":
        return response + because("continues", rule, [Part("retarget", of), *lead, *rest])
    return because("movement-first", "vs.time.move-first", lead) + response + because("continues", rule, rest)
