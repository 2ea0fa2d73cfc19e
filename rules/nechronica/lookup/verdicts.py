"""/rule's yes or no: finds the shape of a question, and has it played."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from engine.common.language import later, spoken
from engine.common.refusal import Refusal
from engine.game.ruleset import AnyRuleset
from engine.parts.lookups import Verdict
from rules.nechronica.lookup import reading
from rules.nechronica.lookup.pairs import KINDS, Pairs, Term
from rules.nechronica.lookup.plays import open_check
from rules.nechronica.lookup.scenes import SCENES, Scene
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER, Settings, Stage
from rules.nechronica.model import catalogue
from rules.nechronica.model.settings import NechronicaSettings
from rules.nechronica.model.terms import REROLL
from rules.nechronica.model.words import tr

_PARTS = {  # not shown
    "X": r"@(?P<x>\S+)",
    "Y": r"(?:(?:we|enemy|ally) )?(?:another )?@(?P<y>\S+)",
    "SAME": r"(?P<span> same (?:roll|hit|damage|@attack))?(?: round)?",
    "SPAN": r"(?P<span> (?:same )?(?:roll|hit|damage|@attack))?(?: round)?",
}
_SHAPES = (  # not shown
    ("twice", "(?:same )?X twice(?: same)?(?: round)?(?: same weapon)?|twice (?:same )?X(?: round)?"),
    (
        "twice",
        "same X (?:two|different)(?: @attack| roll| hit)? round",
    ),
    ("again", "(?:@attack )?(?:already )?Y(?: already)?(?: round)? can (?:same (?:X )?)?twice(?: round)?"),
    ("at", r"X(?: declare)? %(?P<timing>\w+)|X %(?P<timing>action) keep|declare X %(?P<timing>\w+)|%(?P<timing>\w+) X"),
    ("state", "(?:declare )?X (?:after )?(?P<state>no-ap|off-count|annihilated|broken-hearted|broken)"),
    ("state", "(?P<state>no-ap|off-count|annihilated|broken-hearted|broken) (?:declare )?X"),
    ("state", "(?P<state>broken)-part(?: earlier-count)?|declare (?P<state>no-ap|annihilated)"),
    (
        "state",
        "free (?P<state>no-ap)|(?P<state>no-ap) free",
    ),
    ("state", "(?:free )?(?:answer|X) (?:free )?(?P<state>no-ap)(?: free)?"),
    ("state", "(?P<state>no-ap) (?:free )?(?:answer|X)(?: free)?"),
    ("hit", "(?:ally |enemy |@attack )*hit can X(?: ally)?"),
    ("rolled", "(?:ally |enemy )?roll can X(?: after)?"),
    ("early", "(?:declare )?X early"),
    ("check", r"X (?:ally |enemy )?#(?P<kind>\w+)(?: ally)?"),
    ("escape", r"flee (?:straight )?\^(?P<area>\w+)"),
    ("after", "(?:declare )?(?:another )?X (?:after|already)(?: already)? Y(?: already| roll)?SAME"),
    ("after", "(?:after |already )?Y(?: already)?(?: round)? can (?:another )?X(?: after| then)?SAME"),
    ("after", "Y(?: first)? (?:then|&) X (?:after|then)SAME|Y(?: first)? then XSAME"),
    ("both", "X & YSPAN"),
    ("different", "different XSPAN"),
    ("roll", "X (?:enemy|ally) roll"),
    ("answer", "(?:declare )?X answer Y(?: roll)?|answer Y (?:another )?X"),
    ("answer", "Y can answer (?:another )?X|Y can X answer"),
    ("reaction", "X answer"),
    ("on", "X Y(?: roll)?"),
    (
        "before",
        "X resolve before Y(?: resolve)?(?: enemy)?(?: answer| same-count)?|X before Y resolve|X first before Y",
    ),
    ("later", "X resolve after Y(?: resolve)?"),
    ("ahead", "X before Y(?: answer| same-count)?"),
    ("cancel", "X cancel Y|cancel Y X"),
    ("stack", "(?:two (?:we|ally)) (?:stack )?X(?: stack)?SPAN"),
    ("stack", "X stack Y(?: stack)?SPAN|(?:stack )?X &? ?Y stackSPAN|stack X (?:& )?YSPAN"),
    ("stack", "(?:two (?:we |ally )?)?(?:stack )?(?:two )?X(?: stack)?SPAN"),
)
_STATES = {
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
    "off-count": (
        later("Can {label} be declared when it is not your Count?"),
        later("Only an Action has to wait for your Count."),
        "nc.use.any-count",
    ),
}
_BODY = ["Brain", "Eyeballs", "Jaw", "Fist", "Forearm", "Shoulder", "Spine", "Foot", *["Entrails", "Bone"] * 2]


def decide(ruleset: AnyRuleset, question: str, settings: NechronicaSettings) -> Verdict | None:
    words = reading.read(question)
    if not words:
        return None
    changed = settings.model_dump(exclude_defaults=True, exclude={"level", "odds"})
    spelt = {True: "on", False: "off"}
    table = tuple((k.replace("_", "-"), spelt.get(v, v)) for k, v in changed.items())
    return _decide(ruleset, words, table, spoken())


@lru_cache(maxsize=1024)
def _decide(ruleset: AnyRuleset, words: str, settings: Settings, language: str) -> Verdict | None:
    """The language is only a key, since a verdict is worded."""
    with suppress(Refusal):  # The table's settings may rule the staging out.
        scene, shape = scene_of(words), _shape_of(words)
        if scene is None and shape and (verdict := _play(Pairs(ruleset, settings), *shape)):
            # Protect's own entry covers its repeats, and Defend beside it.
            protects = verdict.yes and re.search("@Protect.*(twice|@defend)|@defend.*@Protect", words)
            return replace(verdict, rule="nc.fx.protect") if protects else verdict
        if scene := scene or next(filter(None, map(scene_of, _rephrased(words))), None):
            yes = scene.play(partial(Stage, ruleset, settings))
            reason = scene.reason if yes else scene.otherwise or scene.reason
            return Verdict(yes, tr(scene.understood), tr(reason), scene.rule, catalogue.rules()[scene.rule].house)
    return None


def _bare(words: str) -> str:
    return " ".join(word for word in words.split() if word != "can")


def scene_of(words: str) -> Scene | None:
    bare = _bare(words)
    return next((scene for scene, pattern in _scenes() if pattern.fullmatch(bare)), None)


@lru_cache
def _scenes() -> list[tuple[Scene, re.Pattern[str]]]:
    return [(scene, re.compile(scene.pattern)) for scene in SCENES]


def _rephrased(words: str) -> list[str]:
    """A sister is as good as oneself, and “Y happened, can I X” is “can I X, after Y”."""
    if "@reroll" not in words:
        words = re.sub(r"\bcan (?:we|ally) ", "can ", words)
    told, _, asked = words.rpartition(" can ")  # not shown
    # What the asker did is seldom what is being answered: "I waited, can I rapid?"
    if not re.search(r"(enemy|ally|aim) |free|zero|no-damage|@reroll|two |same-count", told):
        return [words]
    return [words, f"{asked} {told}", f"{asked} after {told}"]  # not shown


def _shape_of(words: str) -> tuple[str, dict[str, str | None], str] | None:
    """The shape, what fills it, and the words that it was found in."""
    # Both sides play by the same rules, but for rerolls.
    anyone = "we" if "@reroll" in words else "we|ally|enemy"
    if "twice" not in words:
        words = re.sub(rf"\bcan (?:{anyone}) ", "can ", words)
    elif "@reroll" not in words:
        words = re.sub("^can ally ", "can ", words)
    # Where "can" stands between two maneuvers, it says which of them has happened.
    if not re.search(r"(@.*|hit|roll) can ", words):
        words = _bare(words)
    for shape, pattern in _SHAPES:
        for form in _forms(pattern):
            if found := form.fullmatch(words):
                return shape, found.groupdict(), words
    return None


@lru_cache
def _forms(pattern: str) -> list[re.Pattern[str]]:
    """One expression for each alternative outside brackets, since each names its own X and Y."""
    forms = [""]
    for piece in pattern.split("|"):
        inside = forms[-1].count("(") > forms[-1].count(")")
        forms[-1:] = [f"{forms[-1]}|{piece}"] if inside else [*filter(None, forms[-1:]), piece]
    return [re.compile(re.sub("SAME|SPAN|X|Y", lambda part: _PARTS[part[0]], form)) for form in forms]


def _play(pairs: Pairs, shape: str, found: dict[str, str | None], words: str) -> Verdict | None:
    if shape == "escape":
        return _escape(pairs, found["area"] or "")
    if {found.get("x"), found.get("y")} & {"auto", "wait"}:
        return None
    x = Term.of(found.get("x") or found.get("y") or ("rapid" if re.search("answer|free", words) else "action"))
    y = Term.of(found.get("y") or x.word)
    if "auto" in (x.maneuver.timing, y.maneuver.timing):
        return None
    same_attack = bool(found.get("span"))
    match shape:
        case "twice":
            verdict = pairs.twice(x)
            if verdict and verdict.yes is False and x.word in KINDS and "same" not in words:
                reason = tr("Each part or skill works once a Round, so it takes a second one.")
                return Verdict(
                    None, tr("Can one combatant use {label} twice in a Round?", label=x.label), reason, verdict.rule
                )
            return verdict
        case "again":
            return pairs.twice(y) if x.timing == y.timing else None
        case "at":
            return pairs.at(x, found["timing"] or "") if x.word not in ("attack", "move") else None
        case "hit" if x.word in ("Scales", "Protect") and ("ally" in words) == (x.word == "Protect"):
            return pairs.at(x, "damage")
        case "early" if x.timing in ("check", "damage"):
            early = pairs.at(x, "rapid")
            return (
                replace(early, understood=tr("Can {label} be declared before the roll?", label=x.label))
                if early
                else None
            )
        case "state" if found["state"] == "broken" and found.get("x") in KINDS:
            return None  # Some other part may be the broken one.
        case "state":
            return _in_state(pairs, x, found["state"] or "")
        case "check":
            return _on_check(pairs, x, found["kind"] or "")
        case "after":
            # What someone else has just done in a window is taken to be about the same attack.
            theirs = y.timing in ("check", "damage") and x.timing != "action" and re.search("enemy|ally", words)
            return pairs.after(x, y, same_attack or bool(theirs and "round" not in words))
        case "both":
            first, second = sorted((x, y), key=lambda term: term.step)
            return pairs.after(second, first, same_attack)
        case "different" if x.word in KINDS:
            return pairs.after(x, x, same_attack)
        case "roll" | "rolled" if x.word in ("support", "hinder"):
            return pairs.at(x, "check")
        case "answer":
            return pairs.answer(x, y)
        case "reaction" if x.word == "action" or x.timing == "rapid":
            return pairs.at(x, "rapid")
        case "on" if x.timing != "action" and x.word not in ("check", "damage"):
            return pairs.answer(x, y) if x.command != REROLL or y.maneuver.attack_type else None
        case "before":
            return pairs.before(x, y)
        case "later":
            return pairs.before(y, x)
        case "ahead" if {x.timing, y.timing} == {"action", "rapid"}:
            return pairs.before(x, y)
        case "ahead" if {x.timing, y.timing} <= {"check", "damage"}:
            return pairs.after(y, x, True)
        case "cancel":
            return pairs.cancel(x, y)
        case "stack" if re.search(r"\b(stack|two)\b", words):
            return pairs.stack(x, y) if "stack" in words or same_attack else None
    return None


def _in_state(pairs: Pairs, term: Term, state: str) -> Verdict | None:
    """A sister opens the Count, and the Doll tries it in that state. A no must come from the state's own rule."""
    asked, reason, rule = _STATES[state]
    if term.command == REROLL or (state == "off-count" and term.word in ("attack", "move")):
        return None
    fitted = [{"name": term.command, "location": "Head"}]
    states: dict[str, dict[str, object]] = {
        "no-ap": {"ap": 0},
        "broken": {
            "basic": False,
            "skills": ["Concentration", "Metal Case"],  # not shown
            "parts": [*fitted, {"name": "Entrails", "location": "Torso"}],
            "broken": [term.command],
        },
        "annihilated": {"broken": _BODY},
        "broken-hearted": {"broken_hearted": True},
        "off-count": {},
    }
    changes = states[state]
    if state == "broken-hearted" and term.timing == "action":
        stage = Stage(pairs.ruleset, pairs.settings, [DOLL], [term.command], 9, Doll=changes)
    else:
        opener, target = (
            (PAWN, DOLL if state != "annihilated" else SISTER) if term.timing == "damage" else (SISTER, PAWN)
        )
        stage = Stage(pairs.ruleset, pairs.settings, [opener], [term.command, "Protect"], 9, Doll=changes)
        if term.timing != "action":
            stage.use(opener, "Axe", target).until(term.timing)
    refusal = stage.refusal(DOLL, term.command)
    if refusal and refusal.rule != ("nc.count.descend" if state == "off-count" else rule):
        return None
    return Verdict(not refusal, tr(asked, label=term.label), tr(reason), rule)


def _on_check(pairs: Pairs, term: Term, kind: str) -> Verdict | None:
    if term.word not in ("support", "hinder", "reroll", "Forearm", "Foot"):
        return None
    stage = open_check(partial(Stage, pairs.ruleset, pairs.settings), kind)
    if stage is None:
        return None
    yes = stage.prompt == "check" and not stage.refusal(DOLL, term.command)
    reason = tr("Support, Hinder and rerolls work on every check but a madness or conversation check.")
    return Verdict(
        yes,
        tr("Can {label} be used on {checks}?", label=term.label, checks=tr(_CHECKS[kind])),
        reason,
        "nc.check.kinds",
    )


_CHECKS = {
    "madness": later("a madness check"),
    "conversation": later("a conversation check"),
    "dismemberment": later("a dismemberment check"),
    "escape": later("an escape check"),
    "action": later("an action check"),
}


def _escape(pairs: Pairs, area: str) -> Verdict:
    stage = Stage(pairs.ruleset, pairs.settings, [DOLL], Doll={"area": area})
    yes, settings = not stage.refusal(DOLL, "Bone", to="escape"), stage.battle.settings
    reason = tr(
        "A Doll escapes by a Move from {escape_from}, if the Necromancer allows escape.",
        escape_from=settings.escape_from,
    )
    return Verdict(yes, tr("Can a Doll escape from {area}?", area=area), reason, "nc.end.escape")
