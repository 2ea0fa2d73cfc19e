"""Questions about one or two maneuvers: after, in answer, before, when, twice, cancel and stack."""

from contextlib import suppress
from dataclasses import dataclass

from engine.common.language import later, trc
from engine.common.refusal import Refusal
from engine.game.ruleset import AnyRuleset
from engine.parts.lookups import Verdict
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER, Settings, Stage
from rules.nechronica.model import catalogue, events, vocabulary
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import AREAS, REROLL
from rules.nechronica.model.words import shown, tr

KINDS = {  # not shown
    "action": (later("an Action"), "Axe", "Jaw"),
    "attack": (later("an attack"), "Axe", "Jaw"),
    "move": (later("a Move"), "Bone", "Shoulder"),
    "rapid": (later("a Rapid"), "Waltz", "Concentration"),
    "rapid-move": (later("a Rapid Move"), "Wire Reel", "Hopper"),
    "rapid-attack": (later("a Rapid attack"), "Assassin Blade", "Hand Grenade"),
    "hinder-move": (later("Hinder Move"), "Tentacles", "Mecha-Tentacle"),
    "support": (later("Support"), "Forearm", "Albino"),
    "hinder": (later("Hinder"), "Foot", "Blood-Stained"),
    "check": (later("a Check maneuver"), "Forearm", "Albino"),
    "defend": (later("Defend"), "Armor Skin", "Steel Bones"),
    "damage": (later("a Damage maneuver"), "Armor Skin", "Steel Bones"),
    "reroll": (later("a madness reroll"), REROLL, REROLL),
}
"""What players call a kind of maneuver, and two that are typical of it."""
_STEPS = ("action", "rapid", "check", "damage")
_WHEN = {
    "action": (later("An Action is declared on your own Count, before any Rapid."), "nc.action.declare"),
    "rapid": (later("A Rapid answers a declared Action or Rapid, before anything resolves."), "nc.rapid.declare"),
    "check": (later("Check timing stays open after the roll until everyone has passed."), "nc.check.window"),
    "damage": (later("Damage timing follows a hit, and stays open until everyone has passed."), "nc.damage.window"),
}
_ONLY_THEN = {
    "action": later(
        "An Action is declared only on your own Count, unless a maneuver such as Extra Arm lends it a timing."
    ),
    "rapid": later("Rapids are all declared before anything resolves, so never in Check or Damage timing."),
    "check": later("That is declared only in Check timing, after a roll and before any damage."),
    "damage": later("That is declared only in Damage timing, once a hit is settled."),
}
_REROLLING = "Dance of Death"  # not shown
_ANTICIPATE = "nc.ruling.anticipate-option"


@dataclass(frozen=True)
class Term:
    """A maneuver or a kind of maneuver, and the one that is played for it."""

    word: str
    label: str
    command: str

    @classmethod
    def of(cls, word: str, second: bool = False) -> "Term":
        if word in KINDS:
            return cls(word, tr(KINDS[word][0]), KINDS[word][1 + second])
        name = word.replace("_", " ")
        return cls(word, trc("maneuver in a sentence", "{name}", name=shown(name)), name)

    @property
    def maneuver(self) -> Maneuver:
        """A madness reroll is timed like any other reroll."""
        return catalogue.maneuvers()[_REROLLING if self.command == REROLL else self.command]

    @property
    def timing(self) -> str:
        return next((step for step in reversed(_STEPS) if step in self.maneuver.windows), "auto")

    @property
    def step(self) -> int:
        return _STEPS.index(self.timing)

    def beside(self, other: "Term") -> "Term":
        """Two of one kind are played as two different maneuvers."""
        return Term.of(self.word, second=self.command == other.command)


@dataclass(frozen=True)
class Pairs:
    """Each method plays one shape. It gives no verdict if the staging fails for a reason that was not asked about."""

    ruleset: AnyRuleset
    settings: Settings

    def stage(self, opener: str, *terms: Term) -> Stage:
        """The pawn stands as far off as the first of them needs."""
        reach = terms[0].maneuver.range[0]
        area = AREAS[1 + int(reach)] if reach.isdigit() and int(reach) else None
        dolls = {"area": AREAS[1]} if area else {}
        skills = ["Shotgun", *(term.command for term in terms if term.command != REROLL)]
        places = {DOLL: dolls, SISTER: dolls, PAWN: {"area": area} if area else {}}
        return Stage(self.ruleset, self.settings, [opener], skills, 9, **places)

    def play(self, *terms: Term, apart: bool = False) -> Stage | None:
        """Declare them in this order on one Count, each by whoever can. `apart` takes a new unit for each."""
        if terms[0].maneuver.has(vocabulary.Cancel):
            terms = (Term.of("rapid"), *terms)
        shields = any(term.maneuver.aim == "victim" for term in terms) and all(t.command != REROLL for t in terms)
        for opener in (PAWN, DOLL) if shields else (DOLL, PAWN):
            stage, last = self.stage(opener, *terms), None
            with suppress(Refusal):
                if terms[0].timing == "action":
                    stage.use(last := opener, terms[0].command)
                else:
                    stage.use(opener, _opening(terms))
                for term in terms[terms[0].timing == "action" :]:
                    if not (last := _declare(stage, term, last if apart else None)):
                        break
                else:
                    return stage
        return None

    def at(self, term: Term, timing: str) -> Verdict | None:
        asked = tr("Can {label} be declared in {timing} timing?", label=term.label, timing=timing.title())
        if term.timing == "auto":
            return None
        stage = self.stage(DOLL, term) if timing == "action" else self.stage(DOLL, Term.of("attack"), term)
        if timing != "action":
            stage.refusal(DOLL, "Axe")
        if stage.until(timing).prompt != timing:
            return None
        refusal = stage.refusal(DOLL, term.command)
        if refusal and refusal.rule == _ANTICIPATE:
            return self.cancel(term, Term.of(timing))
        if refusal and refusal.rule == "nc.timing.strict":
            if term.maneuver.has(vocabulary.Cancel):
                return self.cancel(term, Term.of(timing))
            return Verdict(False, asked, tr(_ONLY_THEN[term.timing]), "nc.timing.strict")
        if timing == "action" and term.timing == "rapid":
            reason = tr("On your Count a Rapid may stand in for the Action, and is spent as usual.")
            return None if refusal else Verdict(True, asked, reason, "nc.use.rapid-as-action")
        return _in_time(asked, timing) if not refusal or self.play(term) else None

    def answer(self, term: Term, first: Term) -> Verdict | None:
        if first.maneuver.has(vocabulary.Move) and term.word == "hinder":
            return None  # Hinder Move may be meant.
        if term.maneuver.has(vocabulary.Cancel):
            return self.cancel(term, first)
        term, asked = (
            term.beside(first),
            tr("Can {label} answer {other_label}?", label=term.label, other_label=first.label),
        )
        if term.word in ("attack", "move") and (first.timing in ("action", "rapid") or term.word == "attack"):
            reason = tr("It can if its timing fits, as a Rapid's may. An Action answers nothing.")
            return Verdict(None, asked, reason, "nc.rapid.declare")
        if term.timing == "action" or term.step < first.step:
            return self._too_late(term, first, asked)
        if term.timing in ("check", "damage") and first.word in ("action", "rapid"):
            reason = tr("It can if that is an attack, but only after the roll, in Check or Damage timing.")
            return Verdict(None, asked, reason, _WHEN[term.timing][1])
        if term.timing != "rapid" and first.timing in ("action", "rapid") and not first.maneuver.attack_type:
            return None
        if term.timing == "damage" and first.timing == "check":
            return self._too_late(term, first, asked)
        if term.maneuver.aim == "mover" and not first.maneuver.has(vocabulary.Move):
            return None
        return _in_time(asked, term.timing) if self.play(first, term, apart=True) else None

    def _too_late(self, term: Term, first: Term, asked: str) -> Verdict | None:
        """Try it in the window that `first` leaves open."""
        verdict = self.at(term, "rapid" if first.timing == "action" else first.timing)
        if verdict and verdict.yes is False:
            return Verdict(False, asked, verdict.reason, verdict.rule)
        return None

    def after(self, term: Term, first: Term, same_attack: bool = False) -> Verdict | None:
        term, asked = (
            term.beside(first),
            tr("Can {label} follow {other_label}?", label=term.label, other_label=first.label),
        )
        if term.command == first.command and term.command != REROLL:
            return self.twice(term)
        if term.timing == "action" and not same_attack:
            return self._on_a_later_count(term, first, asked)
        if term.step < first.step:
            if same_attack:
                return self._too_late(
                    term,
                    first,
                    tr(
                        "Can {label} follow {other_label} on the same attack?",
                        label=term.label,
                        other_label=first.label,
                    ),
                )
            reason = tr("It cannot on the same attack, where its timing has passed. It can on a later one.")
            return Verdict(None, asked, reason, "nc.timing.strict")
        if term.timing == "action" or not self.play(first, term):
            return None if same_attack else self._on_a_later_count(term, first, asked)
        if first.timing == "action":
            return Verdict(
                True, asked, tr("Taking an Action bars nothing, so long as you have AP left."), "nc.use.any-count"
            )
        return _in_time(asked, term.timing)

    def _on_a_later_count(self, term: Term, first: Term, asked: str) -> Verdict | None:
        """The Doll pays for `first`, and uses `term` when her Count comes again."""
        stage = self.stage(DOLL, first, term)
        with suppress(Refusal):
            if first.timing == "action":
                stage.use(DOLL, first.command)
            else:
                stage.use(DOLL, "Jaw")
                if not _declare(stage, first, None):
                    return None
            if stage.until().until_due(DOLL).told(events.Moved):
                stage.correct("area", PAWN, stage.battle.units[DOLL].area)
            stage.use(DOLL, term.command if term.timing == "action" else "Jaw")
            if stage.battle.round == 1 and (term.timing == "action" or _declare(stage, term, None)):
                reason = tr("It comes on a later Count of the Round, so long as you have AP left.")
                return Verdict(True, asked, reason, "nc.count.descend")
        return None

    def twice(self, term: Term) -> Verdict | None:
        asked, rule = tr("Can one combatant use {label} twice in a Round?", label=term.label), "nc.use.once-per-round"
        if term.word in KINDS and term.command != REROLL:
            asked = tr("Can {label} from one part or skill be used twice in a Round?", label=term.label)
        if term.timing == "action":
            reason = tr("An Action can be repeated as often as your AP allows.")
            return Verdict(True, asked, reason, rule) if self._on_a_later_count(term, term, asked) else None
        stage = self.play(term)
        if stage is None:
            return None
        user = stage.told(events.Declared)[-1].unit if term.command != REROLL else DOLL
        if term.command == REROLL:
            reason = tr("Each reroll costs a Madness Point, on the same fetter for the whole check.")
            return None if stage.refusal(user, REROLL) else Verdict(True, asked, reason, "nc.check.madness-reroll")
        if any(part.spent for part in stage.battle.units[user].parts if part.name == term.command):
            if term.maneuver.uses == "battle":
                return Verdict(False, asked, tr("It can be used only once in a battle."), rule)
            return Verdict(False, asked, tr("A Rapid, Check or Damage maneuver is spent until the next Round."), rule)
        if term.maneuver.uses == "none":
            return Verdict(True, asked, tr("Its own text lifts the limit of once a Round."), rule)
        return Verdict(True, asked, tr("Its own text allows it again, though not on the same occasion."), rule)

    def before(self, term: Term, other: Term) -> Verdict | None:
        asked = tr("Does {label} take effect before {other_label}?", label=term.label, other_label=other.label)
        if term.maneuver.has(vocabulary.Cancel) or other.maneuver.has(vocabulary.Cancel):
            return None  # Its place depends on what it answers.
        if term.timing == other.timing:
            if term.timing in ("action", "rapid"):
                reason = tr("Of two with the same timing, the one declared last resolves first.")
                return Verdict(None, asked, reason, f"nc.{term.timing}.reverse-order")
            reason = tr("Each applies as it is declared, so the one declared first comes first.")
            return Verdict(None, asked, reason, f"nc.{term.timing}.immediate")
        early, late = sorted((term, other), key=lambda each: each.step)
        if early.timing == "action" and late.timing != "rapid":
            return None  # It happens in the middle of the Action.
        stage = self.play(early, late)
        names = [name for _, name in stage.until().order()] if stage else []
        if term.command not in names or other.command not in names:
            return None
        yes = names.index(term.command) < names.index(other.command)
        if "rapid" in (term.timing, other.timing):
            return Verdict(
                yes, asked, tr("Every Rapid resolves before any Action or its roll."), "nc.rapid.reverse-order"
            )
        return Verdict(yes, asked, tr("Check timing closes before Damage timing opens."), "nc.check.resolve")

    def cancel(self, term: Term, first: Term) -> Verdict | None:
        asked = tr("Can {label} cancel {other_label}?", label=term.label, other_label=first.label)
        if term.maneuver.has(vocabulary.HinderMove) and first.maneuver.has(vocabulary.Move):
            stage = self.play(first, term, apart=True)
            if stage and all(event.start == event.end for event in stage.until().told(events.Moved)):
                return Verdict(True, asked, tr("Hinder Move shortens a Move, and can stop it."), "nc.fx.hinder-move")
            if stage and any(getattr(effect, "unhindered", False) for effect in first.maneuver.effects):
                return Verdict(
                    False, asked, tr("That Move's own text makes it proof against Hinder Move."), "nc.fx.hinder-move"
                )
        if not term.maneuver.has(vocabulary.Cancel):
            return None
        stage = self.stage(PAWN, first, term)
        with suppress(Refusal):
            stage.use(PAWN, first.command if first.timing == "action" else "Axe")
            if first.timing != "action" and not _declare(stage, first, None):
                return None
            user = stage.told(events.Declared)[-1].unit
            stage.refusal(DOLL if user == PAWN else PAWN, term.command)
            cancelled = any(event.change == "cancelled" for event in stage.until().told(events.Affected))
            if first.timing in ("action", "rapid"):
                return Verdict(cancelled, asked, tr("It cancels a Rapid, and never an Action."), _ANTICIPATE)
            if first.command == REROLL:
                return None
            if cancelled:
                return Verdict(True, asked, tr("This game has the anticipate setting on."), _ANTICIPATE)
            if not stage.battle.settings.anticipate:
                reason = tr("The Resolution Guide limits it to Rapids. The anticipate setting follows the publisher.")
                return Verdict(False, asked, reason, _ANTICIPATE)
        return None

    def stack(self, term: Term, first: Term) -> Verdict | None:
        term, asked = (
            term.beside(first),
            tr("Can {label} and {other_label} both be used on one attack?", label=first.label, other_label=term.label),
        )
        first, term = sorted((first, term), key=lambda each: each.step)
        if first.timing in ("action", "rapid"):
            return None
        if not self.play(first, term, apart=term.command == first.command):
            return None
        return Verdict(True, asked, tr("Any number of maneuvers may join in, and each applies."), "nc.use.any-count")


def _in_time(asked: str, timing: str) -> Verdict:
    reason, rule = _WHEN[timing]
    return Verdict(True, asked, tr(reason), rule)


def _opening(terms: tuple[Term, ...]) -> str:
    """An Action that gives them something to work on."""
    if terms[0].maneuver.aim == "mover":
        return "Bone"
    return "Shotgun" if any(term.maneuver.has(vocabulary.Strip) for term in terms) else "Axe"


def _declare(stage: Stage, term: Term, barred: str | None) -> str | None:
    """Go on to its timing and declare it for the first who can. That unit's name, if anyone could."""
    count = stage.battle.count
    to: dict[str, str] = {"to": "Elysium", "target": DOLL} if term.maneuver.has(vocabulary.Move) else {}
    while stage.prompt and stage.battle.count == count:
        if stage.prompt == term.timing:
            for unit in (DOLL, SISTER, PAWN):
                awaited = stage.battle.units[unit].seat in stage.game.waiting
                if unit != barred and awaited and not stage.refusal(unit, term.command, **to):
                    return unit
        stage.advance()
    return None
