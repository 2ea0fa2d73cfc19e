"""Whether a maneuver can be declared in some state, on some kind of check, or from some area."""

from engine.common.language import later
from engine.parts.lookups import Verdict
from rules.nechronica.lookup.pairs import Pairs
from rules.nechronica.lookup.stage import BODY, COUNT, DOLL, PAWN, SISTER, Stage, Staging, having
from rules.nechronica.lookup.terms import Term
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.terms import REROLL
from rules.nechronica.model.words import tr

STATES = {
    "no-ap": (
        later("Can {label} be declared at 0 AP or less?"),
        later("At 0 AP or less only Autos work, even if it costs nothing."),
        "nc.ap.zero-lockout",
    ),
    "broken": (
        later("Can {label} be declared from a part that broke on an earlier Count?"),
        later("A broken part's maneuver cannot be used."),
        "nc.use.broken",
    ),
    "annihilated": (
        later("Can an Annihilated Doll declare {label}?"),
        later("She can use only what says that it works in that state."),
        "nc.use.annihilated",
    ),
    "broken-hearted": (
        later("Can a Broken-Hearted Doll declare {label}?"),
        later("She fights on, though she buys no rerolls."),
        "nc.mad.broken-hearted",
    ),
    "overspend": (
        later("Can {label} be declared with only 1 AP left?"),
        later("With at least 1 AP you can afford any maneuver."),
        "nc.ap.negative",
    ),
    "off-count": (
        later("Can {label} be declared when it is not your Count?"),
        later("Only an Action has to wait for your Count."),
        "nc.use.any-count",
    ),
}
CHECKS = {
    "madness": later("a madness check"),
    "conversation": later("a conversation check"),
    "dismemberment": later("a dismemberment check"),
    "escape": later("an escape check"),
    "action": later("an action check"),
}


def in_state(staging: Staging, term: Term, state: str) -> Verdict | None:
    """Another unit opens the Count, and the Doll tries it in that state. A no must come from the state's own rule."""
    asked, reason, rule = STATES[state]
    if term.command == REROLL or (state == "off-count" and term.word in ("attack", "move")):
        return None
    pairs, changes = Pairs(staging), _changes(term, state)
    for opener in _openers(term, state):
        opening = pairs.opening(term)
        stage = pairs.stage(opener, term, **{DOLL: changes, **_others(term, state)})
        if term.timing != "action":
            victim = (
                PAWN
                if opener != PAWN
                else SISTER
                if state == "annihilated" or term.maneuver.target == "other"
                else DOLL
            )
            if stage.refusal(opener, opening, *[victim] * (opening != "Bone")):
                continue
        if term.maneuver.has(vocabulary.Cancel):
            stage.use(opener, "Concentration")
        refusal = stage.until(term.timing).refusal(DOLL, term.typed)
        if not refusal or refusal.rule == ("nc.count.descend" if state == "off-count" else rule):
            if not refusal and state == "annihilated":
                return term.by_its_text(True, tr(asked, label=term.label))
            return Verdict(not refusal, tr(asked, label=term.label), tr(reason), rule)
    return None


def _openers(term: Term, state: str) -> list[str]:
    if term.timing != "action":
        return [PAWN, SISTER]
    return [SISTER] if state in ("no-ap", "off-count") else [DOLL]


def _others(term: Term, state: str) -> dict[str, dict[str, object]]:
    """An Action at 1 AP has to wait for Count 1, and a window opens only if somebody can use it."""
    if term.timing != "action":
        return {SISTER: having("Protect")}
    if state == "annihilated":
        return {SISTER: {"ap": COUNT}}
    return {SISTER: {"ap": 0}, PAWN: {"ap": 0}} if state == "overspend" else {}


def _changes(term: Term, state: str) -> dict[str, object]:  # not shown
    fitted = [{"name": term.command, "location": "Head"}, {"name": "Entrails", "location": "Torso"}]
    changes: dict[str, dict[str, object]] = {
        "no-ap": {"ap": 0},
        "overspend": {"ap": 1},
        "broken": {
            "basic": False,
            "skills": ["Concentration", "Metal Case"],
            "parts": fitted,
            "broken": [term.command],
        },
        "annihilated": {"parts": [], "broken": BODY},
        "broken-hearted": {"broken_hearted": True},
    }
    return changes.get(state, {})


def on_check(staging: Staging, term: Term, kind: str) -> Verdict | None:
    stage = _open_check(staging, kind, term)
    if stage is None or term.timing != "check":
        return None
    asked = tr("Can {label} be used on {checks}?", label=term.label, checks=tr(CHECKS[kind]))
    refusal = stage.refusal(DOLL, term.command)
    if term.named and term.maneuver.checks:
        return term.by_its_text(not refusal, asked) if not refusal or kind not in term.maneuver.checks else None
    if refusal and stage.prompt == "check" and refusal.rule != "nc.check.kinds":
        return None
    reason = tr("Support, Hinder and rerolls work on every check but a madness or conversation check.")
    return Verdict(stage.prompt == "check" and not refusal, asked, reason, "nc.check.kinds")


def _open_check(staging: Staging, kind: str, term: Term) -> Stage | None:
    """The Doll has just rolled a check of this kind."""
    skills = ["Katana", "Maiden", *[term.command] * (term.command != REROLL)]
    if kind in ("madness", "action"):
        return staging([DOLL], skills, 3).correct(f"{kind}-check", DOLL)
    if kind == "dismemberment":
        stage = staging([PAWN], skills).use(PAWN, "Katana", DOLL)
    elif kind == "escape":
        edge = {"area": staging([DOLL]).battle.settings.escape_from}
        stage = staging([DOLL], skills, Doll=edge, Sister=edge, Pawn=edge).use(DOLL, "Bone", to="escape")
    else:
        stage = staging([DOLL], skills).use(DOLL, "Maiden", SISTER)
    while stage.same_count and not any(event.kind == kind for event in stage.told(events.Rolled)):
        stage.advance()
    return stage if stage.told(events.Rolled) else None


def escape_from(staging: Staging, area: str) -> Verdict:
    stage = staging([DOLL], Doll={"area": area})
    yes, settings = not stage.refusal(DOLL, "Bone", to="escape"), stage.battle.settings
    reason = tr(
        "A Doll escapes by a Move from {escape_from}, if the Necromancer allows escape.",
        escape_from=settings.escape_from,
    )
    return Verdict(yes, tr("Can a Doll escape from {area}?", area=area), reason, "nc.end.escape")
