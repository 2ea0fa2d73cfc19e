"""/timing: may these maneuvers follow each other, and in what order do they take effect? Found by playing it out."""

import re
from typing import Any

from engine.common.answers import Choice, Declaration
from engine.common.language import commas, later, sentences, trc
from engine.common.markup import bold
from engine.common.names import unknown
from engine.common.refusal import Refusal
from engine.common.typed_text import split_list
from engine.explain.sandbox import SandboxGame
from engine.game.ruleset import AnyRuleset
from engine.timing.events import Event
from rules.nechronica.declaring import options
from rules.nechronica.declaring.legality import Declaring
from rules.nechronica.model import catalogue, events
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import AREAS, NECROMANCER
from rules.nechronica.model.words import bracketed, shown, tr
from rules.nechronica.timing.declare import Maneuvering
from rules.nechronica.views import facts, narration

MAX_CHAIN = 6
_SEQUENCE = (
    "nc.action.declare", "nc.rapid.declare", "nc.rapid.reverse-order", "nc.action.reverse-order", "nc.check.window",
    "nc.damage.window", "nc.damage.resolve",
)  # fmt: skip
_SAMPLES = {
    later("an Action"): "Axe",
    later("a Rapid"): "Waltz",
    later("a Check maneuver"): "Forearm",
    later("a Damage maneuver"): "Scales",
}


class _Illegal(Exception):
    def __init__(self, declared: int, refusal: Refusal) -> None:
        self.declared, self.refusal = declared, refusal


def _rosters(chain: list[Maneuver], gap: int) -> list[list[dict[str, Any]]]:
    """Two pawns, a Legion and two Dolls, who all have every maneuver and enough parts to survive them."""
    padding = [
        {"name": "Entrails", "location": place} for place in ("Head", "Arms", "Torso", "Legs") for _ in range(10)
    ]
    body = {
        "ap": 20,
        "parts": [*padding, "Katana"],
        "skills": [each.name for each in chain],
        "broken": ["Spine", "Katana"],
    }
    doll, sister = trc("stand-in", "Doll"), trc("stand-in", "Sister")
    pawn_names = trc("stand-in", "Pawn"), trc("stand-in", "Other Pawn")
    pawns = [body | {"name": name, "kind": "savant", "area": AREAS[1 + gap]} for name in pawn_names]
    legion = {"name": "Legion", "from": "Witch Bird", "members": 9, "ap": 0, "area": AREAS[1 + gap]}  # not shown
    pairs = ((doll, sister), (sister, doll))
    dolls = [
        body | {"name": a, "area": AREAS[1], "fetters": [{"toward": b, "type": "Friendly", "madness": 1}]}
        for a, b in pairs
    ]
    return [[*pawns, legion], dolls]


def _declare(sandbox: SandboxGame, maneuver: Maneuver, opener: int | None) -> Refusal | None:
    """Declare it for whoever can in the open prompt, or say why nobody can."""
    step, state = sandbox.game.asking, sandbox.game.state
    refusal = Refusal(tr("{maneuver} cannot be declared at that point.", maneuver=maneuver.name), "nc.timing.strict")
    if not isinstance(step, Maneuvering):
        return refusal
    if step.timing == "action" and opener is None and maneuver.timing == "rapid":
        return refusal  # Later in a chain, it is meant as an answer rather than as somebody's Action.
    last = next(
        (state.units[event.unit].seat for event in reversed(sandbox.events) if isinstance(event, events.Declared)), None
    )
    for seat in sorted(sandbox.game.waiting, key=lambda seat: seat == last):
        if step.timing == "action" and seat != (1 if opener is None else opener):
            continue
        declaring = Declaring(state, seat, step.timing)
        for declaration, _ in options.worth_asking(declaring):
            if declaration.command == maneuver.name or declaration.command.startswith(f"{maneuver.name}: "):
                sandbox.answer(seat, declaration)
                return None
    if step.timing not in maneuver.windows:
        return refusal
    for unit in state.units.values():
        try:
            Declaring(state, unit.seat, step.timing).plan(Declaration(command=maneuver.name, unit=unit.name))
        except Refusal as reason:
            refusal = reason if reason.rule and unit.kind != "legion" else refusal
    return refusal


def _play(ruleset: AnyRuleset, chain: list[Maneuver], opener: int, gap: int) -> SandboxGame:
    sandbox = SandboxGame(ruleset, _rosters(chain, gap), 9, {})
    while sandbox.prompt != "action" and sandbox.lapse():
        pass
    sandbox.events.clear()
    for number, maneuver in enumerate(chain):
        late = tr(
            "{maneuver} is declared in {timing} timing, and none comes after that point.",
            maneuver=maneuver.name,
            timing=maneuver.timing.title(),
        )
        why = Refusal(late, "nc.timing.strict")
        while refusal := _declare(sandbox, maneuver, None if number else opener):
            why = refusal if sandbox.prompt in maneuver.windows and refusal.rule != "nc.timing.strict" else why
            if not _advance(sandbox):
                raise _Illegal(number, why)
    while _advance(sandbox):
        pass
    return sandbox


def _advance(sandbox: SandboxGame) -> bool:
    """Let the open prompt go by. False once the Count is over."""
    if sandbox.game.state.count < 20 or sandbox.prompt is None:
        return False
    if not sandbox.lapse():
        sandbox.answer(NECROMANCER, Choice(option="done"))
    return bool(sandbox.game.state.count == 20)


def _step(event: Event) -> tuple[str, str | None] | None:
    """The sentence for an event that shows the order, and the rule behind it."""
    match event:
        case events.Resolving():
            maneuver = facts.with_aim(bold(bracketed(event.name)), event.aim)
            return tr("{unit}'s {maneuver} resolves.", unit=event.unit, maneuver=maneuver), event.rule
        case events.Declared(timing="check" | "damage"):
            return tr("{unit}'s **{name}** applies at once.", unit=event.unit, name=event.name), event.rule
        case events.Failed():
            return tr("{name} fails: {reason}", name=event.name, reason=facts.reason(event.obstacle)), event.rule
        case events.Affected(change="cancelled"):
            return tr("{unit}'s **{name}** is cancelled.", unit=event.unit, name=event.name), event.rule
        case events.Affected(change="unharmed" | "spared-effects"):
            return narration.sentence(event), event.rule
        case events.Broke(rule="nc.damage.break"):
            return tr("The damage is applied to {unit}.", unit=event.unit), "nc.damage.resolve"
    return None


def _cite(rule: str | None) -> str:
    return tr("Rule: {citation}", citation=catalogue.rules()[rule or ""].citation)


def _steps(sandbox: SandboxGame) -> list[str]:
    found = filter(None, map(_step, sandbox.events))
    return [f"{number}. {words}\n{_cite(rule)}" for number, (words, rule) in enumerate(found, 1)]


def _chain(typed: str) -> list[Maneuver]:
    chain = []
    for name in split_list(typed, also=">→"):
        if (maneuver := catalogue.find_maneuver(name)) is None:
            raise unknown(name, catalogue.maneuvers(), tr("maneuver"), shown=shown)
        chain.append(maneuver)
    if not 0 < len(chain) <= MAX_CHAIN:
        raise Refusal(tr("Give 1 to {max_chain} maneuvers, with commas.", max_chain=MAX_CHAIN))
    return chain


def _attempt(ruleset: AnyRuleset, chain: list[Maneuver]) -> SandboxGame | _Illegal:
    """Either side may open, and they stand as far apart as the first maneuver needs."""
    gap, failures = int(chain[0].range[0]) if chain[0].range[0].isdigit() else 0, []
    for opener in (NECROMANCER, 1):
        try:
            return _play(ruleset, chain, opener, gap)
        except _Illegal as illegal:
            failures.append(illegal)
    return max(failures, key=lambda failure: failure.declared)


def overview(ruleset: AnyRuleset) -> str:
    rules = [catalogue.rules()[each] for each in _SEQUENCE]
    lines = [
        f"{number}. " + tr("**{title}**. {text}", title=tr(rule.title), text=tr(rule.text))
        for number, rule in enumerate(rules, 1)
    ]
    credits = dict.fromkeys(credit for rule in rules for credit in re.split("; |、", rule.credit))
    lines += [
        tr("Source: {credits}", credits="; ".join(credits)),
        "",
        bold(tr("What can still be declared after what")),
    ]
    for kind, sample in _SAMPLES.items():
        lead = "Axe" if sample == "Axe" else f"Axe,{sample}"
        able = [
            tr(other)
            for other, name in _SAMPLES.items()
            if isinstance(_attempt(ruleset, _chain(f"{lead}, {name}")), SandboxGame)
        ]
        lines.append(tr("• After {kind}: {able}", kind=tr(kind), able=commas(able)))
    return "\n".join(lines)


def answer(ruleset: AnyRuleset, command: str | None, response: str | None) -> str:
    if command is None:
        return overview(ruleset)
    chain, lead = _chain(f"{command},{response or ''}"), ""
    if auto := next((each for each in chain if not each.windows), None):
        rule = catalogue.rules()["nc.auto.immediate"]
        reason = tr("{auto} is an Auto, so it is never declared.", auto=auto.name)
        return f"{sentences(bold(tr('No.')), reason, tr(rule.text))}\n{_cite(rule.id)}"
    if "action" not in chain[0].windows or (
        len(chain) > 1 and "rapid" in chain[1].windows and chain[0].timing == "rapid"
    ):
        opening = "Bone" if chain[0].aim == "mover" else "Axe"
        chain = [catalogue.maneuvers()[opening], *chain]
        lead = tr("Taking {opening} as the Action that starts it.", opening=opening)
    played = _attempt(ruleset, chain)
    if isinstance(played, _Illegal):
        return f"{sentences(bold(tr('No.')), lead, played.refusal.reason)}\n{_cite(played.refusal.rule)}"
    heading = sentences(bold(tr("Yes.")), lead, tr("With every die showing 9, in this order:"))
    return "\n".join([heading, *_steps(played)])
