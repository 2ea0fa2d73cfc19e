"""Explaining what happened, and what cannot, rule by rule."""

from collections.abc import Sequence

from engine.common.answers import Declaration
from engine.common.language import labelled, sentences, tr
from engine.common.refusal import Refusal
from engine.common.rule_entries import Rule
from engine.common.stored import Seat
from engine.explain.narration import footnote, narrate
from engine.game.applying import possible_now
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.log.chain import Entry
from engine.orders.plans import rehearsal
from engine.timing.prompts import DeclareStep


def explain(ruleset: AnyRuleset, entries: Sequence[Entry]) -> str:
    """The trace, with each rule spelt out where it first applies."""
    lines, seen = [], set()
    for event in (event for entry in entries for event in entry.told(ruleset)):
        said = [line.strip() for line in narrate(ruleset, [event]) if line.strip()]
        lines += said
        if said and event.rule in ruleset.rules and event.rule not in seen:
            seen.add(event.rule)
            lines.append(_spelt_out(ruleset.rules[event.rule or ""]))
    return "\n".join([*lines, *footnote("".join(lines))])


def why_not(ruleset: AnyRuleset, game: AnyGame, seat: Seat, declaration: Declaration) -> str:
    state, step, lead = game.state, game.asking, ""
    if seat not in game.waiting or not isinstance(step, DeclareStep):
        not_now = sentences(tr("**Not now.**"), possible_now(game, seat))
        lead = not_now + "\n" + tr("In your own activation, as things stand:")
        state, step = rehearsal(ruleset, game, seat)
    # A question about a move need not say where to.
    complete = (declaration.but(to=each.value) for each in step.suggest(state, seat, declaration, "to")[:1])
    try:
        preview = step.preview(state, seat, next(complete, declaration))
    except Refusal as refusal:
        rule = [_spelt_out(ruleset.rules[refusal.rule])] if refusal.rule else []
        return "\n".join([sentences(lead, refusal.reason), *rule])
    return "\n".join([sentences(lead, tr("**You can.**")), preview])


def _spelt_out(rule: Rule) -> str:
    return f"↳ {labelled(rule.citation, tr(rule.text))}"
