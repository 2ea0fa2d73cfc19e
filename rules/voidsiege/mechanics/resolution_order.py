"""The order in which the phases of an exchange resolve. This is where Defend jumps ahead of an attack."""

from typing import Literal, NamedTuple

from rules.voidsiege.mechanics import triggers
from rules.voidsiege.model.battle import Battle, Declared
from rules.voidsiege.model.events import Why

PhaseName = Literal[
    "begin", "survive", "retarget", "remeasure", "move", "effect", "aim", "lock", "wound", "apply", "follow-on",
    "strike-back", "complete",
]  # fmt: skip
Turn = Literal["first", "together", "after"]

_EXCEPTIONS = {
    "before-attack": "vs.time.x-defend",
    "before-shooting": "vs.time.x-covering",
    "before-charge": "vs.time.x-intervene",
}
_OLDER = "vs.time.older-order"


class Phase(NamedTuple):
    name: PhaseName
    of: int
    """0 for the original command, 1 for its response."""
    why: Why = "alone"
    rule: str = "vs.life.resolve"


def sequence(battle: Battle) -> tuple[Phase, ...]:
    """Every phase of the open exchange, in order."""
    return _order(battle, battle.exchange.declared)


def through_original(battle: Battle) -> tuple[Phase, ...]:
    phases = sequence(battle)
    return phases[: _end_of_original(phases)]


def after_original(battle: Battle) -> tuple[Phase, ...]:
    phases = sequence(battle)
    return phases[_end_of_original(phases) :]


def when_it_resolves(battle: Battle, original: Declared, response: Declared) -> Turn:
    """Whether a response that has yet to be declared would act before the original, with it or after it."""
    phases = _order(battle, [original, response])
    acting = [phase for phase in phases if phase.name in ("move", "effect", "lock")]
    if any(phase.why == "together" and phase.of for phase in acting):
        return "together"
    return "first" if acting and acting[-1].of == 0 else "after"


def _order(battle: Battle, declared: list[Declared]) -> tuple[Phase, ...]:
    work_out = _current_order if battle.settings.edition == "current" else _rulebook_order
    return tuple(work_out(battle, declared))


def _current_order(battle: Battle, declared: list[Declared], of: int = 0) -> list[Phase]:
    """The original in full and then the response, unless the response is an explicit timing exception."""
    lead, rest = _phases(battle, declared[of], of)
    if of + 1 == len(declared):
        return lead + rest
    response = _current_order(battle, declared, of + 1)
    answer = battle.commands[declared[of + 1].command]
    timing = triggers.timing(answer, declared[of])
    if timing == "default":
        # Command Timing lets Covering Fire cut into shooting. That it waits for a Charge is our ruling.
        rule = "vs.gap.exception-slot" if answer.timing == "before-shooting" else "vs.time.sequence"
        return _because("original-first", rule, lead + rest) + _because("after", rule, response)

    rule = answer.source("timing", _EXCEPTIONS.get(timing))
    response = _because("exception", rule, response)
    if timing == "before-original":
        return response + _because("continues", rule, lead + rest)
    if timing == "before-charge":  # Intervene
        return response + _because("continues", rule, [Phase("retarget", of), *lead, *rest])
    # Defend and Covering Fire come after the original's movement, and before its Target Lock.
    return _because("movement-first", "vs.time.move-first", lead) + response + _because("continues", rule, rest)


def _rulebook_order(battle: Battle, declared: list[Declared]) -> list[Phase]:
    """The living rulebook: the original's move, the response's move, and then all shooting together."""
    if len(declared) != 2:
        return _current_order(battle, declared)
    original, response = declared
    command, answer = battle.commands[original.command], battle.commands[response.command]
    if "timing" in answer.ruled:
        return _current_order(battle, declared)
    lead, rest = _phases(battle, original, 0, rechecks=False)
    reply_lead, reply_rest = _phases(battle, response, 1, rechecks=False)

    if answer.effect == "rally" or (command.effect and not original.target):
        return _because("original-first", _OLDER, lead + rest) + _because("after", _OLDER, reply_lead + reply_rest)
    if answer.attack == "snap" and command.draws_snap_fire:
        return _because("snap-first", _OLDER, reply_lead + reply_rest) + _because("continues", _OLDER, lead + rest)
    if original.charge:
        again = Phase("retarget" if answer.timing == "before-charge" else "remeasure", 0)
        why: Why = "continues" if answer.move or answer.effect else "original-first"
        charge = _because(why, _OLDER, [again, *lead, *rest])
        return _because("moves-first", _OLDER, reply_lead) + charge + _because("after", _OLDER, reply_rest)

    moves = _because("movement-first", _OLDER, lead) + _because("moves-first", _OLDER, reply_lead)
    if not response.target:
        return moves + _because("moves-first", _OLDER, reply_rest) + _because("continues", _OLDER, rest)
    if not original.target or response.charge:
        return moves + _because("continues", _OLDER, rest) + _because("after", _OLDER, reply_rest)
    interleaved = [phase for pair in zip(rest, reply_rest, strict=True) for phase in pair]
    return moves + _because("together", _OLDER, interleaved)


def _phases(battle: Battle, declared: Declared, of: int, rechecks: bool = True) -> tuple[list[Phase], list[Phase]]:
    """A command's own phases: those before Target Lock, and the rest. Movement is always first."""
    command = battle.commands[declared.command]
    lead: list[PhaseName] = ["begin"] if command.needs_unit else []
    rest: list[PhaseName] = []
    if command.move:
        lead.append("move")
    if command.effect:
        lead.append("effect")
    if declared.target and rechecks:
        lead.append("aim")
    if declared.target:
        rest += ["lock", "wound", "apply"]
    if declared.charge:
        rest.append("strike-back")
    rest.append("complete")
    return [Phase(name, of) for name in lead], [Phase(name, of) for name in rest]


def _because(why: Why, rule: str, phases: list[Phase]) -> list[Phase]:
    """Give a reason to the phases that have none yet."""
    return [Phase(phase.name, phase.of, why, rule) if phase.why == "alone" else phase for phase in phases]


def _end_of_original(phases: tuple[Phase, ...]) -> int:
    return [(phase.name, phase.of) for phase in phases].index(("complete", 0)) + 1
