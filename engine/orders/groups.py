"""One declaration for several units at once. Each unit's is an ordinary declaration of its own."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from engine.common.answers import Declaration, Suggestion
from engine.common.language import listing, tr
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.parts.standing_orders import Unqueued
from engine.timing.prompts import DeclareStep


def members(state: Any, step: DeclareStep[Any], seat: Seat, declaration: Declaration) -> list[Declaration]:
    """Return a declaration for each unit that is named. A player's own words go with the first."""
    if declaration.unit is None:
        return [declaration]
    first, *others = step.units_named(state, seat, declaration.unit)
    return [declaration.but(unit=first), *(declaration.but(unit=unit, say=None) for unit in others)]


def checked(
    state: Any, ruleset: AnyRuleset, step: DeclareStep[Any], seat: Seat, declaration: Declaration
) -> list[Declaration]:
    """Return the same, pinned down. If one unit cannot do it, the refusal says which."""
    group = members(state, step, seat, declaration)
    pinned = []
    for each in group:
        try:
            pinned.append(ruleset.orders.pinned(state, step, seat, each))
        except Refusal as refusal:
            if len(group) == 1:
                raise
            reason = tr(
                "Nothing was done, since {unit} cannot do that. {reason}",
                unit=ruleset.views.shown(each.unit or ""),
                reason=refusal.reason,
            )
            raise Refusal(reason, refusal.rule) from None
    return pinned


def suggest(state: Any, step: DeclareStep[Any], seat: Seat, draft: Declaration, field: str) -> list[Suggestion]:
    """List the values of one field that suit every unit of the group, in the order that suits the first."""
    first, *others = members(state, step, seat, draft)
    offered = step.suggest(state, seat, first, field)
    for other in others:
        its_own = {each.value for each in step.suggest(state, seat, other, field)}
        offered = [each for each in offered if each.value in its_own]
    return offered


def single_units(state: Any, step: DeclareStep[Any], seat: Seat, offered: list[Suggestion]) -> list[Suggestion]:
    """Leave out any suggestion that already stands for several units."""
    return [each for each in offered if step.units_named(state, seat, each.value) == [each.value]]


def ready(state: Any, step: DeclareStep[Any], seat: Seat, commands: list[Suggestion]) -> list[Declaration]:
    """Return each command that several units could aim at one target, given to them all and aimed at the first."""
    found = []
    for command in commands:
        draft = Declaration(command=command.value)
        with suppress(Refusal):
            units = single_units(state, step, seat, step.suggest(state, seat, draft, "unit"))
            draft = draft.but(unit=", ".join(each.value for each in units))
            if len(units) > 1 and (targets := suggest(state, step, seat, draft, "target")):
                found.append(draft.but(target=targets[0].value))
    return found


def aims(state: Any, step: DeclareStep[Any], seat: Seat, draft: Declaration) -> list[Declaration]:
    """Return the draft with each target, or else each destination, that the whole group has a choice of."""
    for field in ("target", "to"):
        with suppress(Refusal):
            if not getattr(draft, field) and len(offered := suggest(state, step, seat, draft, field)) > 1:
                return [draft.but(**{field: each.value}) for each in offered]
    return []


def interrupted(game: AnyGame, ruleset: AnyRuleset, step: DeclareStep[Any], seat: Seat) -> list[Declaration]:
    """List the repeats that stopped only because their units were hurt, and that could be declared again now."""
    notices = game.orders[seat].notices if seat in game.orders else []
    found = []
    for notice in notices:
        if isinstance(notice, Unqueued) and notice.cause == "hurt":
            declaration = notice.dropped[0].declaration
            with suppress(Refusal):
                step.preview(game.state, seat, declaration)
                if declaration not in found and not ruleset.orders.why_stop(game.state, step, seat, declaration):
                    found.append(declaration)
    return found


class Preview(NamedTuple):
    text: str
    may_repeat: bool = False
    if_missed: Sequence[Suggestion] = ()


def preview(state: Any, ruleset: AnyRuleset, step: DeclareStep[Any], seat: Seat, draft: Declaration) -> Preview:
    """Say what declaring this would mean and what can be said along with it, or raise its refusal."""
    first, *others = members(state, step, seat, draft)
    if others:
        first, *others = checked(state, ruleset, step, seat, draft)
    text = step.preview(state, seat, first)
    if others:
        names = listing(ruleset.views.shown(each.unit or "") for each in others)
        text += "\n" + tr("The same goes for {others}.", others=names)
    if step.kind != "action":
        return Preview(text)
    policy = ruleset.orders
    return Preview(text, policy.may_repeat(state, step, seat, first), policy.if_missed(state, step, seat, first))
