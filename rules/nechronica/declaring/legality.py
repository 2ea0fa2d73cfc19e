"""Whether a maneuver may be declared. Buttons, autocomplete and validation all rest on `Declaring.plan`."""

from dataclasses import dataclass, field, replace
from typing import Literal

from engine.common import patience
from engine.common.answers import Declaration
from engine.common.language import keyword, keywords, later
from engine.common.names import did_you_mean, find
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import split_list
from rules.nechronica.declaring import fill_target
from rules.nechronica.declaring.no_effect import futile
from rules.nechronica.mechanics import attack_forms, check_and_damage, costs, modifiers, parts_and_fetters, targeting
from rules.nechronica.mechanics.costs import Price
from rules.nechronica.mechanics.modifiers import Scene
from rules.nechronica.model import catalogue, vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Part, Use
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import MAD, MAX_REPEATS, REROLL, WAIT, term
from rules.nechronica.model.words import listing, match, shown, text_of, tr

Timing = Literal["action", "rapid", "check", "damage"]
(EVERYONE,) = keywords("all of them")
_NOT_ON_THIS_CHECK = {
    "attack": later("{part} cannot be used on this attack check."),
    "dismemberment": later("{part} cannot be used on this dismemberment check."),
    "escape": later("{part} cannot be used on this escape check."),
    "action": later("{part} cannot be used on this action check."),
    "madness": later("{part} cannot be used on this madness check."),
    "conversation": later("{part} cannot be used on this conversation check."),
}
_OPEN_CHECKS = ("attack", "dismemberment", "escape", "action")
"""Those that take Support, Hinder and madness rerolls."""


@dataclass(frozen=True)
class Plan:
    """A legal declaration, with all that was left out filled in."""

    use: Use
    price: Price = field(default_factory=Price)
    mode: str | None = None
    via: "Plan | None" = None  # not shown
    """The maneuver, such as Extra Arm, that makes this one a Rapid."""

    @property
    def cost(self) -> int:
        """All the AP that its user pays."""
        return self.price.ap + (self.via.price.ap if self.via else 0)


def maneuver_of(battle: Battle, use: Use) -> Maneuver | None:
    return None if use.part is None else battle.units[use.unit].parts[use.part].maneuver


def volunteered(maneuver: Maneuver) -> bool:
    """A manual Auto with no moment of its own: its player brings it up whenever she is asked anything."""
    has_effect = bool(maneuver.text) and maneuver.category != "treasure"
    return maneuver.manual and maneuver.timing == "auto" and not maneuver.on and has_effect


def lends(maneuver: Maneuver) -> vocabulary.Borrow | None:
    """The effect by which it lets its own user borrow a maneuver."""
    return next((e for e in maneuver.effects if isinstance(e, vocabulary.Borrow) and e.who != "sisters"), None)


def borrowable(borrow: vocabulary.Borrow, maneuver: Maneuver) -> bool:
    if borrow.what == "action":
        return maneuver.timing == "action"
    return bool(maneuver.attack_type) and maneuver.timing != "auto" and maneuver.aim in ("combatant", "area")


def named(unit: Combatant, typed: str) -> list[int]:
    """The places of the parts that go by this name, in English or Japanese."""
    if typed in unit.places:
        return unit.places[typed]
    spelt = [i for i, part in enumerate(unit.parts) if find(typed, [part.name, part.maneuver.japanese or part.name])]
    entry = catalogue.find_maneuver(typed)
    return spelt or [index for index, part in enumerate(unit.parts) if part.maneuver is entry]


@dataclass(frozen=True)
class Declaring:
    """A seat about to declare, in one timing."""

    battle: Battle
    seat: Seat
    timing: Timing

    def units(self) -> list[Combatant]:
        return [unit for unit in self.battle.units.values() if unit.seat == self.seat and unit.status == "field"]

    def due(self) -> list[Combatant]:
        return [unit for unit in due_to_act(self.battle) if unit.seat == self.seat]

    def plan(self, declaration: Declaration) -> Plan:
        """What `wish` amounts to, or a refusal with its rule."""
        patience.check()
        special = find(term(declaration.command), [WAIT, REROLL])
        if special:
            return self._wait(declaration) if special == WAIT else self._reroll(declaration)
        if declaration.unit is None:
            return self.plan(declaration.but(unit=self._only_unit(declaration)))
        unit = self._unit(declaration.unit)
        lender, _, borrowed = declaration.command.partition(":")
        exact = lender in unit.places and declaration.command not in unit.places
        if not exact and named(unit, declaration.command):  # The colon is part of a name.
            lender, borrowed = declaration.command, ""
        index = self.part(unit, lender.strip())
        if borrow := lends(unit.parts[index].maneuver):
            return self._borrow(unit, index, borrow, borrowed.strip(), declaration)
        return self._complete(unit, index, declaration)

    def part(self, unit: Combatant, typed: str, borrowed: bool = False) -> int:
        """The first copy of this maneuver that can be used now."""
        refusal = None
        for index in named(unit, typed):
            try:
                self.check_part(unit, index, borrowed)
            except Refusal as reason:
                refusal = refusal or reason
            else:
                return index
        guess = did_you_mean(typed, dict.fromkeys(part.name for part in unit.parts), shown)
        raise refusal or Refusal(
            tr("{unit} has no maneuver called “{typed}”. {hint}", unit=unit.name, typed=typed, hint=guess).strip()
        )

    def check_part(self, unit: Combatant, index: int, borrowed: bool = False) -> None:
        part = unit.parts[index]
        maneuver = part.maneuver
        borrowed = borrowed or bool(self.order_for(unit, index))
        if not (borrowed or self.timing in maneuver.windows or volunteered(maneuver)):
            if not maneuver.windows:
                raise Refusal(tr("{part} is an Auto: it works by itself.", part=part.name), "nc.auto.immediate")
            if maneuver.has(vocabulary.Cancel) and not self.battle.settings.anticipate:
                raise Refusal(
                    tr(
                        "At this table {part} cancels only Rapids. To let it cancel Check and Damage maneuvers too, "
                        "the Necromancer uses /game settings setting:anticipate value:on.",
                        part=part.name,
                    ),
                    "nc.ruling.anticipate-option",
                )
            own = listing(sorted(window.title() for window in maneuver.windows), "or")
            raise Refusal(
                tr(
                    "{part} is declared in {own} timing; this is {timing}.",
                    part=part.name,
                    own=own,
                    timing=self.timing.title(),
                ),
                "nc.timing.strict",
            )
        if not self.battle.under_way and maneuver.timing != "auto":
            raise Refusal(
                tr("Outside a battle only Autos work, and {part} is not one.", part=part.name), "nc.timing.strict"
            )
        if not (unit.standing or maneuver.when_annihilated):
            raise Refusal(tr("{unit} is destroyed, and can use nothing.", unit=unit.name), "nc.use.annihilated")
        if not modifiers.usable(unit, part):
            raise Refusal(tr("{unit}'s {part} is broken.", unit=unit.name, part=part.name), "nc.use.broken")
        if unit.ap <= 0 and maneuver.timing != "auto":
            raise Refusal(
                tr("{unit} is at AP {ap}, so only Autos work this Round.", unit=unit.name, ap=unit.ap),
                "nc.ap.zero-lockout",
            )
        if part.spent and (not borrowed or maneuver.uses == "battle"):
            raise Refusal(
                tr("{unit} has already used {part} this battle.", unit=unit.name, part=part.name)
                if maneuver.uses == "battle"
                else tr("{unit} has already used {part} this Round.", unit=unit.name, part=part.name),
                "nc.use.once-per-round",
            )
        if maneuver.uses == "count" and (unit.name, index) in self.battle.repeats:
            raise Refusal(
                tr("{unit} has already used {part} this Count.", unit=unit.name, part=part.name),
                "nc.use.once-per-round",
            )
        if maneuver.delay and self.battle.count < maneuver.delay.counts:
            raise Refusal(
                tr("{part} needs {counts} Counts, and fewer are left.", part=part.name, counts=maneuver.delay.counts),
                "nc.fx.delay",
            )
        costs.check_means(unit, maneuver)
        if not volunteered(maneuver):
            {"action": self._as_action, "rapid": self._as_rapid}.get(self.timing, self._in_window)(unit, index)

    def order_for(self, unit: Combatant, index: int) -> Use | None:
        """A pending maneuver, such as Order, under which this sister may still use this one as a Rapid."""
        part, battle = unit.parts[index], self.battle
        if self.timing != "rapid" or ("rapid" in part.maneuver.windows and not part.spent):
            return None
        taken = {use.through for use in battle.rapids if use.unit == unit.name}
        for use in battle.pending:
            if use.id in taken or use.cancelled:
                continue
            for effect in use.effects:
                if (
                    isinstance(effect, vocabulary.Borrow)
                    and effect.who == "sisters"
                    and borrowable(effect, part.maneuver)
                ):
                    ordered = parts_and_fetters.recipients(battle, effect, battle.units[use.unit], None)
                    if any(unit is each for each in ordered):
                        return use
        return None

    def _as_action(self, unit: Combatant, index: int) -> None:
        self._check_due(unit)
        part = unit.parts[index]
        if lends(part.maneuver):
            raise Refusal(
                tr("{part} makes a Rapid of another maneuver, so use it in Rapid timing.", part=part.name),
                "nc.use.retimed",
            )
        self._check_gate(unit, part, Scene(actor=unit, attack=part.maneuver.attack_type, action=True))

    def _as_rapid(self, unit: Combatant, index: int) -> None:
        battle, part = self.battle, unit.parts[index]
        if battle.held and not part.maneuver.has(vocabulary.Cancel):
            raise Refusal(tr("Only a maneuver that cancels can answer this."), "nc.ruling.anticipate-option")
        if not battle.held and all(targeting.untouchable(battle, use, unit) for use in battle.pending):
            raise Refusal(tr("An Instantaneous attack cannot be answered by anyone else."), "nc.rapid.declare")
        if sum((use.unit, use.part) == (unit.name, index) for use in battle.rapids) >= MAX_REPEATS:
            raise Refusal(
                tr("{part} has been used {max_repeats} times in this window.", part=part.name, max_repeats=MAX_REPEATS),
                "nc.ruling.loops",
            )
        self._check_gate(unit, part, Scene(actor=unit, attack=part.maneuver.attack_type))

    def _in_window(self, unit: Combatant, index: int) -> None:
        battle, part = self.battle, unit.parts[index]
        maneuver = part.maneuver
        if self.timing == "check":
            check = battle.checks[-1]
            used, scene = check.used, check_and_damage.check_scene(battle, check)
            if maneuver.when:
                scene = replace(scene, grade=check_and_damage.grade(check_and_damage.results(battle, check)))
            if check.kind not in (maneuver.checks or _OPEN_CHECKS):
                raise Refusal(tr(_NOT_ON_THIS_CHECK[check.kind], part=part.name), "nc.check.kinds")
            if check.kind == "attack" and targeting.untouchable(battle, battle.attacks[-1].use, unit):
                raise Refusal(tr("An Instantaneous attack cannot be answered by anyone else."), "nc.check.window")
        else:
            used, scene = battle.attacks[-1].used, check_and_damage.damage_scene(battle, battle.attacks[-1])
            struck = fill_target.targets(battle, unit, maneuver) if maneuver.has(vocabulary.Strip) else scene.victims
            if not (scene.actor is unit or any(fill_target.reaches(battle, unit, maneuver, name) for name in struck)):
                raise Refusal(
                    tr("No damage is coming to anyone whom {part} reaches.", part=part.name), "nc.damage.window"
                )
        if used.count((unit.name, index)) >= (1 if maneuver.uses == "instance" else MAX_REPEATS):
            rule = "nc.use.once-per-round" if maneuver.uses == "instance" else "nc.ruling.loops"
            raise Refusal(
                tr("{part} cannot be used again on this check.", part=part.name)
                if self.timing == "check"
                else tr("{part} cannot be used again on this damage.", part=part.name),
                rule,
            )
        if maneuver.has(vocabulary.Strike, vocabulary.ExtraAttack) and len(battle.attacks) >= MAX_REPEATS:
            raise Refusal(
                tr("Attacks cannot nest more than {max_repeats} deep.", max_repeats=MAX_REPEATS), "nc.ruling.loops"
            )
        self._check_gate(unit, part, scene)

    def _check_gate(self, unit: Combatant, part: Part, scene: Scene) -> None:
        if not modifiers.holds(self.battle, part.maneuver, unit, scene, part):
            rule = {"action": "nc.action.declare", "rapid": "nc.rapid.declare"}.get(
                self.timing, f"nc.{self.timing}.window"
            )
            raise Refusal(
                tr("{part} does not apply now. {text}", part=part.name, text=text_of(part.maneuver)).strip(),
                rule,
            )

    def _check_due(self, unit: Combatant) -> None:
        if unit.ap < self.battle.count:
            raise Refusal(
                tr(
                    "{unit} has AP {ap}, and the Count is {count}.", unit=unit.name, ap=unit.ap, count=self.battle.count
                ),
                "nc.count.descend",
            )

    def _complete(self, unit: Combatant, index: int, declaration: Declaration) -> Plan:
        battle, part = self.battle, unit.parts[index]
        words = [term(word) for word in split_list(declaration.option)]
        forms = attack_forms.forms(battle, unit, part)
        form = _take(words, list(forms), {}) or attack_forms.UNALTERED
        maneuver = forms[form]
        ways = costs.ways(battle, unit, maneuver, self.timing) if words else []
        way = _take(words, [costs.PLAIN, *ways], costs.short_names(ways))
        mode = _take(words, list(maneuver.modes), {})
        if maneuver.modes and mode is None:
            raise Refusal(
                tr("Which way? Give {part} the option {modes}.", part=part.name, modes=listing(maneuver.modes, "or"))
            )
        order = self.order_for(unit, index)
        use = Use(unit=unit.name, name=part.name, part=index, timing=self.timing, through=order.id if order else None)
        use.effects = maneuver.active_effects(mode)
        fill_target.aim(battle, use, maneuver, declaration)
        if reason := futile(battle, use):
            raise Refusal(
                tr("{part} would do nothing. {reason}", part=part.name, reason=reason),
                "nc.fx.protect" if maneuver.has(vocabulary.Protect) else None,
            )
        use.option = fill_target.option(battle, use, maneuver, words)
        price = costs.price(battle, use, way)
        if price.payer and price.payer[0] == unit.name:
            costs.check_means(unit, maneuver, unit.parts[price.payer[1]].maneuver.cost_madness)
        if self.timing == "action" and not price.ap and battle.repeats.count((unit.name, None)) >= MAX_REPEATS:
            raise Refusal(
                tr(
                    "{unit} has declared {max_repeats} free Actions this Count.",
                    unit=unit.name,
                    max_repeats=MAX_REPEATS,
                ),
                "nc.ruling.loops",
            )
        return Plan(use, price, attack_forms.label(mode, form))

    def _borrow(
        self, unit: Combatant, index: int, borrow: vocabulary.Borrow, typed: str, declaration: Declaration
    ) -> Plan:
        lender = unit.parts[index]
        if not typed and declaration.weapon:
            typed = declaration.weapon
        elif not typed and declaration.option:
            typed, *rest = split_list(declaration.option) or [""]
            declaration = declaration.but(option=", ".join(rest) or None)
        if not any(borrowable(borrow, unit.parts[each].maneuver) for each in named(unit, typed.strip())):
            names = dict.fromkeys(part.name for part in unit.parts if borrowable(borrow, part.maneuver))
            if typed or len(names) != 1:
                raise Refusal(
                    tr(
                        "Give {lender} a maneuver as its option: {names}.",
                        lender=lender.name,
                        names=listing(names, "or"),
                    ),
                    "nc.use.retimed",
                )
            (typed,) = names
        inner = self._complete(unit, self.part(unit, typed.strip(), borrowed=True), declaration)
        use = Use(unit=unit.name, name=lender.name, part=index, timing=self.timing, effects=lender.maneuver.effects)
        return Plan(inner.use, inner.price, inner.mode, via=Plan(use, costs.price(self.battle, use, costs.KEEP_SPINE)))

    def _wait(self, declaration: Declaration) -> Plan:
        if self.timing != "action":
            raise Refusal(tr("Wait takes the place of an Action. To decline this window, /pass."), "nc.count.wait")
        due = [unit.name for unit in self.due()]
        if declaration.unit and find(declaration.unit, [EVERYONE], shown=keyword):
            return Plan(Use(unit=EVERYONE, name=WAIT, timing="action"))
        if declaration.unit is None and len(due) > 1:
            raise Refusal(tr("Who Waits? Choose {names}.", names=listing([*due, f"“{keyword(EVERYONE)}”"], "or")))
        unit = self._unit(declaration.unit or due[0])
        self._check_due(unit)
        return Plan(Use(unit=unit.name, name=WAIT, timing="action"))

    def _reroll(self, declaration: Declaration) -> Plan:
        if self.timing != "check":
            raise Refusal(tr("A madness reroll is declared in Check timing."), "nc.timing.strict")
        check, rule = self.battle.checks[-1], "nc.check.madness-reroll"
        unit = self._unit(declaration.unit or check.unit)
        typed, weapon = declaration.option or declaration.target, check_and_damage.free_reroll(self.battle)
        if weapon and unit.name == check.unit and not check.fixed and find(typed or weapon, [weapon], other_names):
            return Plan(Use(unit=unit.name, name=REROLL, timing="check", option=weapon))
        if unit.name != check.unit or not unit.doll:
            raise Refusal(tr("Only the Doll who rolled can buy a reroll."), rule)
        if check.kind not in _OPEN_CHECKS or check.fixed:
            raise Refusal(tr("This die cannot be rerolled."), "nc.check.kinds")
        if unit.broken_hearted:
            raise Refusal(
                tr("{unit} is Broken-Hearted, and cannot buy rerolls.", unit=unit.name), "nc.mad.broken-hearted"
            )
        open_ = [f.toward for f in parts_and_fetters.with_room(unit) if check.reroll_fetter in (None, f.toward)]
        typed = typed or check.reroll_fetter
        if typed is None and len(open_) != 1:
            raise Refusal(
                tr("Which fetter takes the Madness Point? Those with room: {open}.", open=listing(open_)), rule
            )
        toward = (
            match(term(typed), [fetter.toward for fetter in unit.fetters], tr("fetter"), other_names)
            if typed
            else open_[0]
        )
        if check.reroll_fetter not in (None, toward):
            raise Refusal(
                tr(
                    "Every reroll of this check goes on the same fetter, {reroll_fetter}.",
                    reroll_fetter=check.reroll_fetter,
                ),
                rule,
            )
        if toward not in open_:
            raise Refusal(
                tr("The fetter toward {toward} already holds {mad} Madness Points.", toward=toward, mad=MAD),
                "nc.ruling.madness",
            )
        return Plan(Use(unit=unit.name, name=REROLL, timing="check", option=toward))

    def _unit(self, typed: str) -> Combatant:
        unit = fill_target.combatant(self.battle, typed)
        if unit.seat != self.seat:
            raise Refusal(
                tr(
                    "{unit} is not yours. Yours: {units}.",
                    unit=unit.name,
                    units=listing(each.name for each in self.units()),
                )
            )
        if unit.status != "field":
            raise Refusal(tr("{unit} is not on the field.", unit=unit.name))
        return unit

    def _only_unit(self, declaration: Declaration) -> str:
        """A unit may be left out when only one could declare this."""
        typed, units = declaration.command.partition(":")[0], self.units()
        owners = [unit for unit in units if named(unit, declaration.command) or named(unit, typed)]
        able = [unit.name for unit in owners if self.allows(declaration.but(unit=unit.name))]
        if len(able) > 1:
            raise Refusal(tr("Which unit? Choose {able}.", able=listing(able, "or")))
        likeliest = max(owners or units, key=lambda unit: unit.ap, default=None)
        if likeliest is None:
            raise Refusal(tr("You have nobody on the field."))
        return able[0] if able else likeliest.name

    def allows(self, declaration: Declaration) -> Plan | None:
        try:
            return self.plan(declaration)
        except Refusal:
            return None


def can_act(unit: Combatant) -> bool:
    if unit.standing:
        return True
    afterlife = (part.maneuver for part in unit.parts if part.skill and part.maneuver.when_annihilated)
    return unit.status == "field" and any("action" in maneuver.windows for maneuver in afterlife)


def due_to_act(battle: Battle) -> list[Combatant]:
    return [unit for unit in battle.units.values() if unit.ap >= battle.count and can_act(unit)]


def _take(words: list[str], known: list[str], short: dict[str, str]) -> str | None:
    """Remove and return the one of `known` that is among the words."""
    for word in words:
        if found := find(word, [*known, *short], other_names, costs.shown_way):
            words.remove(word)
            return short.get(found, found)
    return None
