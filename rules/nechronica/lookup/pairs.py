"""Questions about one or two maneuvers: after, in answer, when, twice, cancel and stack."""

from contextlib import suppress
from dataclasses import dataclass

from engine.common.language import later
from engine.common.refusal import Refusal
from engine.parts.lookups import Verdict
from rules.nechronica.declaring.legality import lends
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER, Stage, Staging
from rules.nechronica.lookup.terms import KINDS, WEAPONS, Term, entry_id
from rules.nechronica.model import catalogue, events, vocabulary
from rules.nechronica.model.terms import AREAS, REROLL, WAIT
from rules.nechronica.model.words import tr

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
_ANTICIPATE = "nc.ruling.anticipate-option"


@dataclass(frozen=True)
class Pairs:
    """Each method plays one shape. It gives no verdict if the staging fails for a reason that was not asked about."""

    staging: Staging
    weapon: Term | None = None
    """The attack that they are used on, if the question names one."""

    def stage(self, opener: str, *terms: Term, **changes: dict[str, object]) -> Stage:
        """The pawn stands as far off as the first of them needs."""
        reach = _least_range(terms[0] if terms[0].timing == "action" else self.weapon or terms[0])
        area = AREAS[1 + reach] if reach else None
        dolls = _readied(terms) | ({"area": AREAS[1]} if area else {})
        skills = [self.opening(*terms), *(term.command for term in terms if term.command != REROLL)]
        places: dict[str, dict[str, object]] = {DOLL: dolls, SISTER: dolls, PAWN: {"area": area} if area else {}}
        return self.staging([opener], skills, 9, **{unit: places[unit] | changes.get(unit, {}) for unit in places})

    def opening(self, *terms: Term) -> str:
        """An Action that gives them something to work on."""
        if terms[0].maneuver.aim == "mover" or "sister-moves" in terms[0].maneuver.when:
            return "Bone"
        if self.weapon:
            return self.weapon.command
        if needed := next((term.maneuver.attacks for term in terms if term.maneuver.attacks), None):
            return WEAPONS[needed[0]][1]
        if any(
            isinstance(effect, vocabulary.Defend) and not effect.by
            for term in terms
            for effect in term.maneuver.effects
        ):
            return "Chainsaw"
        return "Lawnmower" if any(term.maneuver.has(vocabulary.Strip) for term in terms) else "Axe"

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
                    stage.use(opener, self.opening(*terms))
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
            stage.refusal(DOLL, "Axe", PAWN)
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
        return in_time(asked, timing) if not refusal or self.play(term) else None

    def answer(self, term: Term, first: Term) -> Verdict | None:
        if first.maneuver.has(vocabulary.Move) and term.word == "hinder":
            return None  # Hinder Move may be meant.
        unhindered = any(getattr(effect, "unhindered", False) for effect in first.maneuver.effects)
        if term.maneuver.has(vocabulary.Cancel) or (term.maneuver.aim == "mover" and unhindered):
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
        return in_time(asked, term.timing) if self.play(first, term, apart=True) else None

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
            return self.twice(term, same_attack)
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
            later_on = "action" in (term.timing, first.timing) and not same_attack
            return self._on_a_later_count(term, first, asked) if later_on else None
        if first.timing == "rapid" and term.step > 1:
            return Verdict(True, asked, tr("Each maneuver is spent by itself, and bars no other."), "nc.use.any-count")
        if first.timing == "action":
            return Verdict(
                True, asked, tr("Taking an Action bars nothing, so long as you have AP left."), "nc.use.any-count"
            )
        alike = term.word in KINDS and term.word == first.word and term.command != REROLL
        if (
            term.timing == first.timing
            and term.step > 1
            and (alike or term.maneuver.aim == first.maneuver.aim == "victim")
        ):
            return _joined(asked)
        return in_time(asked, term.timing)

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
            _within_reach(stage.until().until_due(DOLL), term if term.timing == "action" else Term.of("attack"))
            stage.use(DOLL, term.command if term.timing == "action" else "Jaw")
            if stage.battle.round == 1 and (term.timing == "action" or _declare(stage, term, None)):
                reason = tr("It comes on a later Count of the Round, so long as you have AP left.")
                return Verdict(True, asked, reason, "nc.count.descend")
        return None

    def twice(self, term: Term, same_attack: bool = False) -> Verdict | None:
        asked, rule = tr("Can one combatant use {label} twice in a Round?", label=term.label), "nc.use.once-per-round"
        if term.word in KINDS and term.command != REROLL:
            asked = tr("Can {label} from one part or skill be used twice in a Round?", label=term.label)
        if term.timing == "action" and term.maneuver.uses != "battle":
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
                return Verdict(False, asked, tr("It can be used only once in a battle."), term.entry)
            return Verdict(False, asked, tr("A Rapid, Check or Damage maneuver is spent until the next Round."), rule)
        if term.maneuver.uses == "none":
            return Verdict(True, asked, tr("Its own text lifts the limit of once a Round."), own_rule(term))
        reason = tr("Its own text allows it again, though not on the same occasion.")
        if same_attack:
            asked = tr("Can {label} be used twice on one attack?", label=term.label)
            return Verdict(not stage.refusal(user, term.command), asked, reason, term.entry)
        return Verdict(True, asked, reason, term.entry)

    def next_round(self, term: Term) -> Verdict:
        stage = self.staging(
            [], [term.command], Doll={"ap": 1, "spent": [term.command]}, Sister={"ap": 0}, Pawn={"ap": 0}
        )
        spent = any(part.spent for part in stage.use(DOLL, WAIT).until_due(DOLL).battle.units[DOLL].parts)
        asked = tr("Can {label} be used again in the next Round?", label=term.label)
        if spent:
            return Verdict(False, asked, tr("It can be used only once in a battle."), term.entry)
        reason = tr("A Rapid, Check or Damage maneuver is spent until the next Round.")
        return Verdict(True, asked, reason, "nc.use.once-per-round")

    def on_one_count(self, term: Term, first: Term) -> Verdict | None:
        asked = tr("Can {label} follow {other_label} on the same Count?", label=term.label, other_label=first.label)
        stage = self.stage(DOLL, term, first)
        if stage.refusal(DOLL, first.command):
            return None
        if stage.prompt != "action":
            return Verdict(False, asked, tr("Only an Action that costs 0 leaves you on the Count."), "nc.action.repeat")
        reason = tr("Your AP still matches the Count, so you declare again.")
        return None if stage.refusal(DOLL, term.command) else Verdict(True, asked, reason, "nc.action.repeat")

    def cancel(self, term: Term, first: Term) -> Verdict | None:
        asked = tr("Can {label} cancel {other_label}?", label=term.label, other_label=first.label)
        if term.maneuver.has(vocabulary.HinderMove) and first.maneuver.has(vocabulary.Move):
            stage = self.play(first, term, apart=True)
            if stage and all(event.start == event.end for event in stage.until().told(events.Moved)):
                return Verdict(True, asked, tr("Hinder Move shortens a Move, and can stop it."), "nc.fx.hinder-move")
            if stage and any(getattr(effect, "unhindered", False) for effect in first.maneuver.effects):
                reason = tr("That Move's own text makes it proof against Hinder Move.")
                return Verdict(False, asked, reason, first.entry)
        if not term.maneuver.has(vocabulary.Cancel) or lends(first.maneuver):
            return None
        opener = DOLL if first.maneuver.aim == "mover" else PAWN
        stage = self.stage(opener, first, term)
        with suppress(Refusal):
            stage.use(opener, first.command if first.timing == "action" else self.opening(first))
            if first.maneuver.has(vocabulary.Cancel):
                stage.use(PAWN, "Concentration")
            if first.timing != "action" and not _declare(stage, first, None):
                return None
            user = stage.told(events.Declared)[-1].unit
            stage.refusal(DOLL if user == PAWN else PAWN, term.command)
            told = stage.until().told(events.Affected)
            cancelled = any(event.change == "cancelled" and (event.name == first.command) for event in told)
            if first.timing in ("action", "rapid"):
                return Verdict(cancelled, asked, tr("It cancels a Rapid, and never an Action."), term.entry)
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
        return _joined(asked)


def own_rule(term: Term) -> str:
    """The entry about this maneuver. A few have a rule to themselves."""
    rule = entry_id("fx", term.command)
    return rule if rule in catalogue.rules() else term.entry


def _joined(asked: str) -> Verdict:
    return Verdict(True, asked, tr("Any number of maneuvers may join in, and each applies."), "nc.use.any-count")


def in_time(asked: str, timing: str) -> Verdict:
    reason, rule = _WHEN[timing]
    return Verdict(True, asked, tr(reason), rule)


def _within_reach(stage: Stage, term: Term) -> None:
    """Put the pawn where the Doll can aim this at it."""
    here, reach = AREAS.index(stage.battle.units[DOLL].area), _least_range(term)
    area = AREAS[here + reach if here + reach < len(AREAS) else here - reach]
    if stage.battle.units[PAWN].area != area:
        stage.correct("area", PAWN, area)


def _least_range(term: Term) -> int:
    return int(term.maneuver.range[0]) if term.maneuver.range[0].isdigit() else 0


def _readied(terms: tuple[Term, ...]) -> dict[str, object]:
    """The change that gives a Doll something to repair or refresh, if any of them needs that."""
    if any(term.maneuver.has(vocabulary.Refresh) for term in terms):
        return {"spent": ["Concentration"]}
    if any(term.maneuver.has(vocabulary.Repair, vocabulary.Tune) or "damaged" in term.maneuver.when for term in terms):
        return {"parts": [{"name": "Katana", "location": "Legs"}], "broken": ["Shoulder", "Entrails", "Katana"]}
    return {}


def _declare(stage: Stage, term: Term, barred: str | None) -> str | None:
    """Go on to its timing and declare it for the first who can. That unit's name, if anyone could."""
    count = stage.battle.count

    to: dict[str, str] = {"to": "Elysium"} if term.maneuver.has(vocabulary.Move) else {}
    if to and term.maneuver.range != "self":
        to["target"] = DOLL
    while stage.prompt and stage.battle.count == count:
        if stage.prompt == term.timing:
            for unit in (DOLL, SISTER, PAWN):
                awaited = stage.battle.units[unit].seat in stage.game.waiting
                if unit != barred and awaited and not stage.refusal(unit, term.typed, **to):
                    return unit
        stage.advance()
    return None
